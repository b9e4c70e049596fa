extends TestCase
## What a game does to any node: load it on a thread, duplicate it, reparent it and pause it.

const THREADED = true
## Each node, with the setting that sets its pace or reach.
const NODES = {
	RigidMover3D = "move_speed",
	CharacterMover3D = "move_speed",
	ShapeSlider3D = "move_speed",
	TileStepper2D = "cells_per_second",
	CameraRig3D = "distance",
}
const TUNED = 3.0


class Walker:
	extends Node3D
	## Carries a rig along +X at the tuned speed.

	func _physics_process(delta):
		position.x += TUNED * delta


func before_each():
	var ground := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(200, 1, 200)
	ground.position.y = -1.4
	ground.add_child(shape)
	world.add_child(ground)


func test_a_scene_loads_through_load_threaded_request():
	for type in NODES:
		var path := "user://lifecycle_%d_%s.tscn" % [OS.get_process_id(), type]
		ResourceSaver.save(_packed(type), path)
		ResourceLoader.load_threaded_request(path, "", true, ResourceLoader.CACHE_MODE_IGNORE)
		var scene: PackedScene = ResourceLoader.load_threaded_get(path)
		DirAccess.remove_absolute(path)
		await _check_works(_add(scene.instantiate()))


func test_scenes_are_instanced_and_freed_on_worker_threads():
	for type in NODES:
		var scene := _packed(type)
		var kept := []
		var build := func(index):
			var node := scene.instantiate()
			if index == 0:
				kept.append(node)
			else:
				node.free()
		WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(build, 200))
		await _check_works(_add(kept[0]))


func test_a_duplicate_of_a_running_node_works_by_itself():
	for type in NODES:
		var original := _add(_make(type))
		await seconds(0.5)
		var copy := original.duplicate()
		check_eq(copy.get_child_count(), 0, type + ": children copied")
		var children := original.get_child_count(true)
		original.get_parent().free()
		_add(copy)
		await ticks(5)
		check_eq(copy.get_child_count(true), children, type + ": internal children")
		await _check_works(copy)


func test_a_reparented_node_carries_on_from_where_it_was():
	for type in NODES:
		var node := _add(_make(type))
		await seconds(0.5)
		var children := node.get_child_count(true)
		var place := _place(node)
		var old_parent := node.get_parent()
		var new_parent := _new_parent(node)
		new_parent.position = old_parent.position
		node.reparent(new_parent)
		old_parent.free()
		await ticks(2)
		# A stepper that leaves the tree drops its step, and carries on from the nearest cell.
		var leeway := 0.8 if node is TileStepper2D else 0.3
		check_near(_place(node), place, leeway, type + ": place after reparenting")
		check_eq(node.get_child_count(true), children, type + ": internal children")
		await _check_works(node)


func test_a_paused_node_waits_and_then_carries_on():
	for type in NODES:
		var node := _add(_make(type))
		await seconds(0.5)
		get_tree().paused = true
		await ticks(2)
		var place := _place(node)
		await seconds(0.5)
		check_near(_place(node), place, 1e-5, type + ": place while paused")
		get_tree().paused = false
		await ticks(2)
		check_near(_place(node), place, 0.3, type + ": place just after the pause")
		await _check_works(node)


func _make(type: String) -> Node:
	var node: Node = ClassDB.instantiate(type)
	node.set(NODES[type], TUNED)
	return node


func _packed(type: String) -> PackedScene:
	var node := _make(type)
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


func _new_parent(node: Node) -> Node:
	var parent: Node = Node2D.new() if node is Node2D else Node3D.new()
	if node is CameraRig3D:
		parent.set_script(Walker)
	world.add_child(parent)
	return parent


## Puts a node under a parent of its own, and holds the key for +X.
func _add(node: Node) -> Node:
	_new_parent(node).add_child(node)
	press_key(KEY_D)
	return node


## Along X, in metres or cells.
func _place(node: Node) -> float:
	if node is TileStepper2D:
		return node.global_position.x / node.cell_size.x
	return (node.get_camera() if node is CameraRig3D else node).global_position.x


## Checks that a node kept its tuning and moves at that pace, then frees it.
func _check_works(node: Node):
	var type := node.get_class()
	check_eq(node.get(NODES[type]), TUNED, type + ": tuning")
	await seconds(1.0)
	var start := _place(node)
	await seconds(1.0)
	check_near(_place(node) - start, TUNED, TUNED * 0.02, type + ": distance in a second")
	release_key(KEY_D)
	node.get_parent().free()
	await ticks(2)
