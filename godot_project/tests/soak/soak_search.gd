class_name SoakSearch
## Runs cases one after another, and shrinks their faults to small scenes.

var _parent: Node


func _init(parent: Node) -> void:
	_parent = parent


## Returns the `faults`, the `mover_ticks`, the `worst_depth` and the `slowest_tick_usec`.
func run(case: Dictionary) -> Dictionary:
	var room := SoakRoom.new()
	room.case = case
	_parent.add_child(room)
	await room.finished
	var result := {
		faults = room.faults,
		mover_ticks = case.saves.size() * (case.last_tick - case.first_tick),
		worst_depth = room.oracles.values().map(func(oracle): return oracle.worst_depth).max(),
		slowest_tick_usec = room.slowest_tick_usec,
	}
	room.queue_free()
	await _parent.get_tree().physics_frame
	return result


## The fault's case, with as few movers and parts as still show it.
func shrink(fault: Dictionary) -> Dictionary:
	var case: Dictionary = fault.case
	if not await _shows(case, fault):
		return case
	var alone := case.merged({saves = {fault.index: case.saves[fault.index]}}, true)
	if await _shows(alone, fault):
		case = alone
	var chunk: int = case.parts.size()
	while chunk > 1:
		chunk = (chunk + 1) / 2
		for start in range((case.parts.size() - 1) / chunk * chunk, -1, -chunk):
			var parts: Array = case.parts.slice(0, start) + case.parts.slice(start + chunk)
			if await _shows(case.merged({parts = parts}, true), fault):
				case = case.merged({parts = parts}, true)
	return case


static func save_scene(case: Dictionary, path: String) -> Error:
	var room := SoakRoom.new()
	room.name = "SoakRoom"
	room.case = case
	var scene := PackedScene.new()
	scene.pack(room)
	room.free()
	return ResourceSaver.save(scene, path)


func _shows(case: Dictionary, fault: Dictionary) -> bool:
	var is_same := func(other):
		return other.kind == fault.kind and other.position.distance_to(fault.position) < 0.5
	return (await run(case)).faults.any(is_same)
