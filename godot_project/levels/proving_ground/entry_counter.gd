extends Area3D
## Counts the bodies that enter.

var _entries := 0


func _on_body_entered(_body: Node3D) -> void:
	_entries += 1
	($Count as Label3D).text = "Entries: %d" % _entries
