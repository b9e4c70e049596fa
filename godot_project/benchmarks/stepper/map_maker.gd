class_name MapMaker
## Seeded, game-like maps, as rows for [TileKit].


static func from_noise(side: int, frequency: float, symbol_at: Callable) -> Array[String]:
	var noise := FastNoiseLite.new()
	noise.frequency = frequency
	var rows: Array[String] = []
	for y in side:
		var row := ""
		for x in side:
			row += symbol_at.call(noise.get_noise_2d(x, y))
		rows.append(row)
	return rows


static func caves(side: int) -> Array[String]:
	return from_noise(
		side, 0.04, func(height: float) -> String: return "#" if height > 0.12 else "."
	)


## Lakes and scattered trees.
static func overworld(side: int) -> Array[String]:
	seed(1)
	return from_noise(
		side,
		0.015,
		func(height: float) -> String: return "#" if height > 0.3 or randf() < 0.04 else "."
	)


## Swamps, roads and rocks.
static func weighted(side: int) -> Array[String]:
	return from_noise(
		side,
		0.03,
		func(height: float) -> String: return "~~~..=..###"[clampi(floori(height * 9 + 5.5), 0, 10)]
	)


## Houses with one door each, on open ground.
static func town(side: int) -> Array[String]:
	seed(2)
	var rows := TileKit.field(side, side)
	for top in range(1, side - 16, 16):
		for left in range(1, side - 16, 16):
			var size := Vector2i(randi_range(5, 12), randi_range(5, 12))
			var house := Rect2i(Vector2i(left + randi() % 3, top + randi() % 3), size)
			_fill(rows, house, "#")
			_fill(rows, house.grow(-1), ".")
			rows[house.end.y - 1][house.get_center().x] = "."
	return rows


## Rooms in rock, each joined to its neighbours by a corridor.
static func dungeon(side: int) -> Array[String]:
	seed(3)
	var rows := TileKit.field(side, side)
	_fill(rows, Rect2i(0, 0, side, side), "#")
	for y in range(10, side - 10, 20):
		for x in range(10, side - 10, 20):
			var half := Vector2i(randi_range(3, 8), randi_range(3, 8))
			_fill(rows, Rect2i(Vector2i(x, y) - half, half * 2), ".")
			if x > 10 and randf() < 0.75:
				_fill(rows, Rect2i(x - 20, y, 20, 1), ".")
			if y > 10 and randf() < 0.75:
				_fill(rows, Rect2i(x, y - 20, 1, 20), ".")
	return rows


static func _fill(rows: Array[String], area: Rect2i, symbol: String) -> void:
	for y in range(area.position.y, area.end.y):
		rows[y] = (
			rows[y].left(area.position.x) + symbol.repeat(area.size.x) + rows[y].substr(area.end.x)
		)
