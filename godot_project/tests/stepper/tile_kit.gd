class_name TileKit
## Makes tile maps from text, for tests and benchmarks.

## Floor, a wall by collision polygon, a wall by custom data, mud, road, and a ledge to drop down.
const LEGEND = ".#S~=v"
const COSTS: Dictionary[String, float] = {"~": 3.0, "=": 0.5}
const SIZE = Vector2i(32, 32)


static func tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = SIZE
	tiles.add_physics_layer()
	add_data(tiles, "solid", TYPE_BOOL)
	add_data(tiles, "cost", TYPE_FLOAT)
	add_data(tiles, "one_way", TYPE_VECTOR2I)
	var atlas := TileSetAtlasSource.new()
	var texture := PlaceholderTexture2D.new()
	texture.size = Vector2(16 * LEGEND.length(), 16)
	atlas.texture = texture
	tiles.add_source(atlas, 0)
	for symbol: String in LEGEND:
		atlas.create_tile(coords(symbol))
		data(tiles, symbol).set_custom_data("cost", COSTS.get(symbol, 0.0))
	data(tiles, "#").add_collision_polygon(0)
	data(tiles, "S").set_custom_data("solid", true)
	data(tiles, "v").set_custom_data("one_way", Vector2i.DOWN)
	return tiles


static func add_data(tiles: TileSet, data_name: String, type: Variant.Type) -> void:
	var index := tiles.get_custom_data_layers_count()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(index, data_name)
	tiles.set_custom_data_layer_type(index, type)


static func coords(symbol: String) -> Vector2i:
	return Vector2i(LEGEND.find(symbol), 0)


static func data(tiles: TileSet, symbol: String) -> TileData:
	return (tiles.get_source(0) as TileSetAtlasSource).get_tile_data(coords(symbol), 0)


## A space is an empty cell.
static func layer(rows: Array, origin := Vector2i.ZERO, tiles := tile_set()) -> TileMapLayer:
	var made := TileMapLayer.new()
	made.tile_set = tiles
	for y in rows.size():
		var row: String = rows[y]
		for x in row.length():
			paint(made, origin + Vector2i(x, y), row[x])
	return made


static func paint(on: TileMapLayer, cell: Vector2i, symbol: String) -> void:
	if symbol == " ":
		on.erase_cell(cell)
	else:
		on.set_cell(cell, 0, coords(symbol))


static func field(width: int, height: int) -> Array[String]:
	var rows: Array[String] = []
	rows.resize(height)
	rows.fill(".".repeat(width))
	return rows
