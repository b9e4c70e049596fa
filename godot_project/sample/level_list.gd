class_name LevelList
## The menu's contents. A level named "a_b" is the scene levels/a_b/a_b.tscn, shown as "A B".

## Section title, then level name, then the line that describes it.
const SECTIONS: Dictionary[String, Dictionary] = {
	"3D movers and the camera": MOVERS,
	"Tile maps": TILE_MAPS,
	"In your game": RECIPES,
	"Replays and multiplayer": NETWORK,
}

const MOVERS: Dictionary[String, String] = {
	"first_person": "RigidMover3D: a true rigid body, seen through its own eyes.",
	"ground_layers": "CharacterMover3D on two ground layers, beside a floor that is not ground.",
	"open_field": "CharacterMover3D with an orbit camera. Two nodes and no script.",
	"kitchen": "ShapeSlider3D among counters, in both of its slide modes.",
	"camera_modes": "Every mode of CameraRig3D, among pillars, corridors and low roofs.",
	"proving_ground": "One station for each hazard, with a switch between the three movers.",
}

const TILE_MAPS: Dictionary[String, String] = {
	"tile_town": "Walls, doors, ledges, mud, villagers and a dog that follows you.",
	"tile_isometric": "The same node on diamonds, with keys that lead where you expect.",
	"tile_hex": "Six neighbours, costly terrain and a movement range.",
}

const RECIPES: Dictionary[String, String] = {
	"abilities": "A dash, a ladder and swimming, each a short script.",
	"navigation": "A crowd steered by NavigationAgent3D, with avoidance.",
	"animation": "An AnimationTree that follows a mover, and one that drives a mover.",
	"split_screen": "Two local players, each with their own actions, gamepad and camera.",
	"tuning": "Change the feel while you play, watch the plot, and save a preset.",
	"crowd": "Thousands of movers, ours or scripted, with the tick time on screen.",
}

const NETWORK: Dictionary[String, String] = {
	"ghost_race": "Race a replay of your best run.",
	"multiplayer": "A server that decides, and clients that predict. Opens a second window.",
}


static func scene_path(level: String) -> String:
	return "res://levels/%s/%s.tscn" % [level, level]
