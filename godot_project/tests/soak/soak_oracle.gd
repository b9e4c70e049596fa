class_name SoakOracle
## Judges one mover, tick by tick, from its positions alone.

## Metres. The rigid mover may be twice as deep.
const MAX_DEPTH = 0.01
## What Jolt rounds off a box, or loses in packing a mesh or a height map, in metres.
const ENGINE_ROUNDING = 0.002
const GRAVITY = 20.0
const JUMP_HEIGHT = 1.0
const STEP_HEIGHT = 0.35
## The slider passes over what is lower than this.
const SLIDER_CLEARANCE = 0.03
## A mover that gains less than this in half a second stands still, and a stock body that gains
## `GETS_ON` from there does not.
const STANDS_STILL = 0.02
const GETS_ON = 0.5
## Metres that one tick may add to a move, for a push out of a corner.
const MAX_JOLT = 0.06

var mover: PhysicsBody3D
var worst_depth := 0.0

var _room: SoakRoom
var _before: Vector3
## The height that it last stood at, and the highest of the last second or since then.
var _stood := INF
var _peak := -INF
var _peak_age := 0.0
## Seconds since it last touched anything that moves.
var _since_touched := 0.0
var _still_from: Vector3
var _still_time := 0.0
var _hang_time := 0.0


func _init(room: SoakRoom, body: PhysicsBody3D) -> void:
	_room = room
	mover = body
	_before = body.position


## Call when the heading changes.
func turn() -> void:
	_still_time = 0
	_still_from = mover.position


## Returns [kind of fault, its size], or nothing.
func judge(delta: float) -> Array:
	var before := _before
	_before = mover.position
	if not _before.is_finite() or _room.geometry.enters(before, _before):
		return ["through", before.distance_to(_before)]
	_since_touched = 0.0 if _room.is_near_moving_body(mover) else _since_touched + delta
	for fault in [_depth(), _energy(_before - before, delta), _progress(_before - before, delta)]:
		if fault:
			return fault
	return []


func depth_at(centre: Vector3) -> float:
	var axis := Vector3.UP * (Lane.HEIGHT / 2 - Lane.RADIUS)
	var lift := Vector3.UP * (SLIDER_CLEARANCE if mover is ShapeSlider3D else 0.0)
	return _room.geometry.depth(centre - axis + lift, centre + axis, Lane.RADIUS, MAX_DEPTH / 2)


func _depth() -> Array:
	var limit := MAX_DEPTH * (2 if mover is RigidBody3D else 1) + ENGINE_ROUNDING
	var depth := depth_at(_before)
	# Between a door and a wall there may be no room at all.
	if _since_touched < 0.1 and _room.can_crush:
		return []
	worst_depth = maxf(worst_depth, depth)
	return ["depth", depth] if depth > limit else []


func _energy(moved: Vector3, delta: float) -> Array:
	var height := _before.y
	var is_grounded: bool = mover is ShapeSlider3D or mover.is_grounded()
	var rise := height - _stood
	_peak_age += delta
	if height >= _peak or is_grounded and _peak_age > 1:
		_peak = height
		_peak_age = 0
	if is_grounded or _since_touched < 2:
		_stood = height
	if _since_touched < 2:
		return []
	var allowed := sqrt(SoakRoom.TOP_SPEED ** 2 + 2 * GRAVITY * (_peak - height)) * delta + MAX_JOLT
	if moved.slide(Vector3.UP).length() > allowed:
		return ["speed", moved.slide(Vector3.UP).length() / delta]
	# A jump up the steepest slope at top speed leaves it at half a jump's speed.
	var take_off := SoakRoom.TOP_SPEED * 1.04 + sqrt(2 * GRAVITY * JUMP_HEIGHT) / 2
	if (
		rise > take_off ** 2 / (2 * GRAVITY) + STEP_HEIGHT
		or moved.y > take_off * delta + STEP_HEIGHT + Lane.RADIUS
	):
		return ["height", rise]
	return []


func _progress(moved: Vector3, delta: float) -> Array:
	var hangs: bool = (
		not mover is ShapeSlider3D and not mover.is_grounded() and moved.length() < 1e-4
	)
	_hang_time = _hang_time + delta if hangs else 0.0
	if _hang_time > 1:
		_hang_time = 0
		return ["held", 1.0]
	_still_time += delta
	if _before.distance_to(_still_from) > STANDS_STILL:
		turn()
	if _still_time < 0.5:
		return []
	turn()
	var gained := _room.stock_progress(mover)
	return ["progress", gained] if gained > GETS_ON else []
