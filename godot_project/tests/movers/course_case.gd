class_name CourseCase
extends MoverCase
## Base of the hazards that must be passed at every tick rate, and with physics on its own thread.

const RATES = [30, 60, 144]
const THREADED = true
