extends Node3D
## Defines every callback that could replace a 3D node's own.

var calls := {}


func _enter_tree():
	calls.enter_tree = true


func _ready():
	calls.ready = true


func _exit_tree():
	calls.exit_tree = true


func _process(_delta):
	calls.process = true


func _physics_process(_delta):
	calls.physics_process = true


func _input(_event):
	calls.input = true


func _unhandled_input(_event):
	calls.unhandled_input = true


func _unhandled_key_input(_event):
	calls.unhandled_key_input = true


func _notification(_what):
	calls.notification = true


func _integrate_forces(_state):
	calls.integrate_forces = true
