extends Node3D
## Many movers among pillars, ours or scripted, with the time that a tick takes.

const ScriptedMover := preload("scripted_mover.gd")
const FIELD_RADIUS := 26.0
const TICKS_PER_TURN := 90
## The crowd collides with the level but not with itself.
const CROWD_LAYER := 2
const COLORS: Array[Color] = [Color("f0782c"), Color("7a6ff0")]

var is_scripted := false
## Smoothed, and including the physics engine's own step.
var tick_milliseconds := 0.0

var _movers: Array[PhysicsBody3D] = []
var _shape := CapsuleShape3D.new()
var _tick_started := 0

@onready var _count: Slider = %Count
@onready var _bodies: MultiMeshInstance3D = $Bodies


func _ready() -> void:
	_shape.radius = 0.35
	_shape.height = 1.8
	_bodies.multimesh.instance_count = int(_count.max_value)
	get_tree().physics_frame.connect(_on_tick_started)
	get_tree().process_frame.connect(_on_tick_ended)
	_populate()


func _physics_process(_delta: float) -> void:
	var first := Engine.get_physics_frames() % TICKS_PER_TURN
	for index: int in range(first, _movers.size(), TICKS_PER_TURN):
		_steer(_movers[index])


## One MultiMesh draws them all, so that drawing does not hide the cost of moving.
func _process(_delta: float) -> void:
	_bodies.multimesh.visible_instance_count = _movers.size()
	for index: int in _movers.size():
		var place := _movers[index].get_global_transform_interpolated()
		_bodies.multimesh.set_instance_transform(index, place)
	var kind := "move_and_slide() scripts" if is_scripted else "CharacterMover3D"
	($Hud as Hud).note = "%d × %s   ·   tick %.2f ms" % [_movers.size(), kind, tick_milliseconds]


func _populate() -> void:
	while _movers.size() > _count.value:
		_movers.pop_back().free()
	while _movers.size() < _count.value:
		var mover: PhysicsBody3D = ScriptedMover.new() if is_scripted else CharacterMover3D.new()
		mover.set(&"player_controlled", false)
		mover.collision_layer = CROWD_LAYER
		mover.position = _random_point() + Vector3.UP
		var collision := CollisionShape3D.new()
		collision.shape = _shape
		mover.add_child(collision)
		$Movers.add_child(mover)
		_steer(mover)
		_movers.append(mover)
	(_bodies.material_override as StandardMaterial3D).albedo_color = COLORS[int(is_scripted)]


func _steer(mover: Node3D) -> void:
	mover.set(&"move_direction", (_random_point() - mover.position).slide(Vector3.UP).normalized())


func _random_point() -> Vector3:
	return Vector3(randf_range(-1, 1), 0, randf_range(-1, 1)) * FIELD_RADIUS


func _on_tick_started() -> void:
	_on_tick_ended()
	_tick_started = Time.get_ticks_usec()


func _on_tick_ended() -> void:
	if _tick_started > 0:
		var milliseconds := (Time.get_ticks_usec() - _tick_started) / 1000.0
		tick_milliseconds = lerpf(tick_milliseconds, milliseconds, 0.05)
	_tick_started = 0


func _on_kind_toggled(scripted: bool) -> void:
	is_scripted = scripted
	while _movers:
		_movers.pop_back().free()
	_populate()
