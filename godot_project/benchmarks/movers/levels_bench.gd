extends "mover_benchmark.gd"
## Harder levels, against a script with the same features.

const FeaturedMover := preload("featured_mover.gd")


func _versus_script(label: String, arena: Callable, options := {}) -> void:
	options = options.merged({goal = 1.0})
	await race("character, " + label, arena, CharacterMover3D.new, FeaturedMover.new, options)


func bench_stairs() -> void:
	await _versus_script("stairs", Arenas.stairs, {height = 1.85})


func bench_dungeon() -> void:
	await _versus_script("GridMap dungeon", Arenas.dungeon)


func bench_height_map() -> void:
	await _versus_script("height map", Arenas.height_map)


func bench_dense_crowd() -> void:
	await _versus_script("dense crowd", Arenas.flat, {spacing = 1.2, solid = true})


func bench_platforms() -> void:
	await _versus_script("platforms", Arenas.platforms)
