extends TestCase
## Opens a level of the sample and plays it by its keys.

var level: Node
var hud: Hud
## Untyped, as the level's subject may be any of the movers.
var player:
	get:
		return hud.subject


func open(level_name: String):
	seed(1)
	level = load(LevelList.scene_path(level_name)).instantiate()
	world.add_child(level)
	hud = level.get_node("Hud")
	await seconds(0.4)


func hold(key: Key, duration: float):
	press_key(key)
	await seconds(duration)
	release_key(key)


## Returns how far the player rose.
func try_jump() -> float:
	var start: float = player.position.y
	var highest := start
	press_key(KEY_SPACE)
	for tick in roundi(rate * 0.5):
		await ticks()
		highest = maxf(highest, player.position.y)
	release_key(KEY_SPACE)
	await seconds(0.5)
	return highest - start


func place(point: Vector3):
	player.teleport(point)
	await seconds(0.2)
