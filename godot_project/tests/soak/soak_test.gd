extends MoverCase
## A short part of `cargo xtask soak`, and proof that its oracles and its shrinker work.

const TIMEOUT = 300
const TICKS = 600
const SCENE = "user://soak_test.tscn"


func test_a_room_of_each_theme_has_no_fault():
	var search := SoakSearch.new(world)
	for kind in ALL:
		for level_seed in SoakLevel.THEMES.size():
			# Loose props fall differently in each run.
			if SoakLevel.theme_of(level_seed) == "props":
				continue
			var case := SoakRoom.new_case(level_seed, kind).merged({last_tick = TICKS}, true)
			var faults: Array = (await search.run(case)).faults
			var stories := faults.map(func(fault): return [fault.kind, fault.size, fault.tick])
			check(faults.is_empty(), "%s, seed %d: %s" % [kind, level_seed, stories])


func test_a_fault_is_found_and_shrunk_to_a_scene():
	var case := SoakRoom.new_case(SoakLevel.THEMES.find("boxes"), "character")
	case.merge({last_tick = 200, saves = {0: "", 1: ""}, is_blind = true}, true)
	var search := SoakSearch.new(world)
	var faults: Array = (await search.run(case)).faults
	if not check(not faults.is_empty(), "a mover that collides with nothing has a fault"):
		return
	var small := await search.shrink(faults[0])
	check(
		small.parts.size() == 1 and small.saves.size() == 1, "only the floor and a mover are left"
	)
	check(SoakSearch.save_scene(small, SCENE) == OK, "saved")
	var room: SoakRoom = load(SCENE).instantiate()
	world.add_child(room)
	await room.finished
	check(room.faults.any(func(fault): return fault.kind == faults[0].kind), "the scene shows it")
	DirAccess.remove_absolute(SCENE)
