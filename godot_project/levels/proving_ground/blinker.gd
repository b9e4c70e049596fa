extends Timer
## Switches its parent, a body, off and on again.


func _on_timeout() -> void:
	var body: Node3D = get_parent()
	body.visible = not body.visible
	body.process_mode = PROCESS_MODE_INHERIT if body.visible else PROCESS_MODE_DISABLED
