class_name LevelList
## The menu's contents. A level named "a_b" is the scene levels/a_b/a_b.tscn, shown as "A B".

## Section title, then level name, then the line that describes it.
const SECTIONS: Dictionary[String, Dictionary] = {
	"3D movers and the camera": MOVERS,
	"Tile maps": TILE_MAPS,
	"In your game": RECIPES,
	"Replays and multiplayer": NETWORK,
}

const MOVERS: Dictionary[String, String] = {}

const TILE_MAPS: Dictionary[String, String] = {
	"tile_town": "Walls, doors, ledges, mud, villagers and a dog that follows you.",
	"tile_isometric": "The same node on diamonds, with keys that lead where you expect.",
	"tile_hex": "Six neighbours, costly terrain and a movement range.",
}

const RECIPES: Dictionary[String, String] = {}

const NETWORK: Dictionary[String, String] = {}


static func scene_path(level: String) -> String:
	return "res://levels/%s/%s.tscn" % [level, level]
