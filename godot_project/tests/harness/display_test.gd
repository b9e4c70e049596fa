extends TestCase

const DISPLAY = true
const PHYSICS_3D = false


func test_real_keys_reach_the_window():
	await seconds(0.3)
	OS.execute("xdotool", ["keydown", "w"])
	await seconds(0.3)
	check(Input.is_physical_key_pressed(KEY_W), "the key is held")
	OS.execute("xdotool", ["keyup", "w"])
