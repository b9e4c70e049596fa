class_name StepperCase
extends TestCase
## A map and steppers on it, whose signals are noted.

const PHYSICS_3D = false
const SIGNALS = [
	"step_started",
	"step_finished",
	"bumped",
	"path_finished",
	"path_failed",
	"walk_started",
	"walk_finished",
]

var map: TileMapLayer
## Each signal as [stepper, name, arguments...].
var heard := []


func build(rows: Array, origin := Vector2i.ZERO, tiles := TileKit.tile_set()) -> TileMapLayer:
	map = TileKit.layer(rows, origin, tiles)
	world.add_child(map)
	return map


func spawn(cell := Vector2i.ZERO, properties := {}, stepper := TileStepper2D.new()):
	stepper.tile_map = map
	stepper.player_controlled = false
	stepper.cell = cell
	for property in properties:
		stepper.set(property, properties[property])
	for signal_name in SIGNALS:
		stepper.connect(signal_name, func(...args): heard.append([stepper, signal_name] + args))
	world.add_child(stepper)
	return stepper


func count(signal_name: String, stepper: Node = null) -> int:
	var matches := func(entry): return entry[1] == signal_name and stepper in [null, entry[0]]
	return heard.filter(matches).size()


## The cells stepped onto so far.
func trail() -> Array:
	return heard.filter(func(it): return it[1] == "step_started").map(func(it): return it[3])


func centre(cell: Vector2i) -> Vector2:
	return map.to_global(map.map_to_local(cell))


func paint(cell: Vector2i, symbol: String) -> void:
	TileKit.paint(map, cell, symbol)


func scripted(source: String) -> TileStepper2D:
	var script := GDScript.new()
	script.source_code = "extends TileStepper2D\n" + source
	script.reload()
	return script.new()
