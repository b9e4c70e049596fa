extends "mover_benchmark.gd"
## Crowds of 400 against the bare scripts that they replace.

const ForceMover := preload("force_mover.gd")


func bench_character() -> void:
	var ratios := []
	for arena: Callable in [Arenas.flat, Arenas.pillars, Arenas.terrain]:
		var label := "character, %s" % arena.get_method()
		var options := {goal = 2.0 if is_jolt else 1.5}
		ratios.append(await race(label, arena, CharacterMover3D.new, PlainMover.new, options))
	add_ratio("character, geometric mean", geometric_mean(ratios), 2)


func bench_at_rest() -> void:
	var options := {goal = 4.0, at_rest = true}
	await race("character at rest", Arenas.flat, CharacterMover3D.new, PlainMover.new, options)


func bench_slider() -> void:
	for arena: Callable in [Arenas.flat, Arenas.pillars]:
		var options := {goal = 2.0 if is_jolt else 1.5}
		await race(
			"slider, %s" % arena.get_method(), arena, ShapeSlider3D.new, PlainMover.new, options
		)


func bench_rigid() -> void:
	await race("rigid mover, flat", Arenas.flat, RigidMover3D.new, ForceMover.new, {goal = 1.5})
