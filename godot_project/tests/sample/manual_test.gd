extends TestCase

const PHYSICS_3D = false


## The levels' own tests run those scripts.
func test_each_recipe_in_the_manual_is_part_of_a_levels_script():
	var scripts := ""
	for level in ["abilities", "navigation", "animation"]:
		for file in DirAccess.get_files_at("res://levels/" + level):
			if file.ends_with(".gd"):
				scripts += FileAccess.get_file_as_string("res://levels/%s/%s" % [level, file])
	for recipe in Manual.examples("extending"):
		check(recipe in scripts, "no level has:\n" + recipe)
