extends TestCase

const PHYSICS_3D = false


func after_each():
	get_tree().unload_current_scene()


func test_every_level_is_on_the_menu_opens_from_it_and_leads_back():
	await open_menu()
	for level in DirAccess.get_directories_at("res://levels"):
		if not ResourceLoader.exists(LevelList.scene_path(level)):
			continue
		var button := get_tree().current_scene.find_child(level, true, false)
		if not check(button is Button, level + " has a button"):
			continue
		button.grab_focus()
		tap_key(KEY_ENTER)
		await ticks(5)
		check_eq(get_tree().current_scene.scene_file_path, LevelList.scene_path(level))
		tap_key(KEY_BACKSPACE)
		await ticks(3)
		check_eq(get_viewport().gui_get_focus_owner().name, level, "focus on return")


func open_menu():
	get_tree().change_scene_to_file(Hud.MENU)
	await ticks(3)
