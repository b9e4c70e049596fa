extends SceneTree
## The engine's half of `cargo xtask soak`. Its one argument is a JSON request:
## {kinds, first_seed, rooms, shrinks, folder}. It prints a record for each room.


func _initialize() -> void:
	var request: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])
	var search := SoakSearch.new(root)
	await physics_frame
	for kind: String in request.kinds:
		var shrinks := 0 if kind == "stock" else int(request.shrinks)
		for level_seed in range(request.first_seed, request.first_seed + request.rooms):
			var case := SoakRoom.new_case(level_seed, kind)
			var result := await search.run(case)
			var faults := []
			for fault: Dictionary in result.faults:
				var story := "%s, %s in %s, seed %d, tick %d: %s %.3f"
				story %= [
					kind,
					case.shape,
					SoakLevel.theme_of(level_seed),
					level_seed,
					fault.tick,
					fault.kind,
					fault.size
				]
				if shrinks > 0 and faults.is_empty():
					shrinks -= 1
					var small := await search.shrink(fault)
					var path: String = request.folder.path_join("%s_%d.tscn" % [kind, level_seed])
					if SoakSearch.save_scene(small, path) == OK:
						story += " (%d parts in %s)" % [small.parts.size(), path]
				faults.append({kind = fault.kind, story = story})
			print("@footwork ", JSON.stringify(result.merged({kind = kind, faults = faults}, true)))
	quit()
