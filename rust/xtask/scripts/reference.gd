extends SceneTree
## Prints the reference as one record: {pages: {file: Markdown}, undocumented: [names]}.
## Signatures and defaults come from ClassDB, and the words from the addon's F1 help.

const INTRODUCTION = """# Reference

Written by `cargo xtask docs` from the same text as F1 in the editor. Angles are radians in scripts
and presets, and degrees in the inspector.
"""

var _undocumented: Array[String] = []
var _type: String
## The current class's help, by "tag name".
var _help: Dictionary[String, String]


func _initialize() -> void:
	var help_pages: Dictionary = ClassDB.class_call_static("FootworkEditor", "get_help_pages")
	help_pages.sort()
	var pages := {}
	var index: Array[Array] = []
	for type: String in help_pages:
		# Only internal classes have the prefix.
		if type.begins_with("Footwork"):
			continue
		_type = type
		_help = _read_help(help_pages[type])
		var file := type.to_snake_case() + ".md"
		pages[file] = _page()
		index.append(["[%s](%s)" % [type, file], _cell("brief_description", "")])
	pages["README.md"] = INTRODUCTION + _table("", ["Node", "What it is"], index)
	print("@footwork ", JSON.stringify({pages = pages, undocumented = _undocumented}))
	quit()


func _read_help(xml: String) -> Dictionary[String, String]:
	var help: Dictionary[String, String] = {}
	var parser := XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var open: Array[String] = []
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_ELEMENT and not parser.is_empty():
			open.append(
				parser.get_node_name() + " " + parser.get_named_attribute_value_safe("name")
			)
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT_END:
			open.pop_back()
		elif parser.get_node_type() == XMLParser.NODE_TEXT and open.size() > 1:
			# Below <class><methods>, the text belongs to the named element.
			var key := open[mini(open.size() - 1, 2)]
			help[key] = help.get(key, "") + parser.get_node_data().strip_edges()
	return help


func _page() -> String:
	var page := "# %s\n\nInherits `%s`.\n\n" % [_type, ClassDB.get_parent_class(_type)]
	page += "%s\n\n%s\n" % [_words("brief_description", ""), _words("description", "")]
	page += "\n## Properties\n" + _properties()
	page += _table("## Methods", ["Method", "Returns", "Description"], _methods())
	var signals := ClassDB.class_get_signal_list(_type, true).map(
		func(info: Dictionary) -> Array: return [_signature(info), _cell("signal", info.name)]
	)
	page += _table("## Signals", ["Signal", "Description"], signals)
	var constants := Array(ClassDB.class_get_integer_constant_list(_type, true)).map(
		func(name: String) -> Array:
			var value := ClassDB.class_get_integer_constant(_type, name)
			return ["`%s`" % name, str(value), _cell("constant", name)]
	)
	return page + _table("## Constants", ["Constant", "Value", "Description"], constants)


func _properties() -> String:
	var node: Node = ClassDB.instantiate(_type)
	var groups := {}
	var heading := ""
	for info in ClassDB.class_get_property_list(_type, true):
		if info.usage & PROPERTY_USAGE_GROUP:
			heading = "### " + info.name if info.name else ""
			continue
		var row := [
			"`%s`" % info.name,
			_type_name(info),
			_default(info, node.get(info.name)),
			_range(info),
			_cell("member", info.name)
		]
		groups.get_or_add(heading, []).append(row)
	node.free()
	var tables := ""
	for group: String in groups:
		tables += _table(
			group, ["Property", "Type", "Default", "Range", "Description"], groups[group]
		)
	return tables


func _methods() -> Array[Array]:
	var accessors: Array[StringName] = []
	for info in ClassDB.class_get_property_list(_type, true):
		accessors.append(ClassDB.class_get_property_getter(_type, info.name))
		accessors.append(ClassDB.class_get_property_setter(_type, info.name))
	var rows: Array[Array] = []
	for info in ClassDB.class_get_method_list(_type, true):
		var is_private: bool = info.name.begins_with("_") and not info.flags & METHOD_FLAG_VIRTUAL
		if not is_private and info.name not in accessors:
			rows.append([_signature(info), _type_name(info["return"]), _cell("method", info.name)])
	rows.sort()
	return rows


func _signature(info: Dictionary) -> String:
	var parameters: Array = info.args.map(
		func(argument: Dictionary) -> String: return argument.name + ": " + _type_name(argument)
	)
	for back: int in range(-info.default_args.size(), 0):
		parameters[back] += " = " + var_to_str(info.default_args[back])
	return "`%s(%s)`" % [info.name, ", ".join(parameters)]


func _type_name(info: Dictionary) -> String:
	if info.class_name:
		return info.class_name
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else ""
	if info.type == TYPE_ARRAY and info.hint_string:
		return "Array[%s]" % info.hint_string.rsplit(":")[-1]
	return type_string(info.type)


func _default(info: Dictionary, value: Variant) -> String:
	if info.hint == PROPERTY_HINT_ENUM and value is int:
		return info.hint_string.get_slice(",", value).get_slice(":", 0)
	if info.hint == PROPERTY_HINT_LAYERS_3D_PHYSICS and value == 0xFFFFFFFF:
		return "every layer"
	if value is int:
		return str(value) + _unit(info)
	if value is float:
		return _number(rad_to_deg(value) if _is_angle(info) else value) + _unit(info)
	if value == null or value is Array:
		return ""
	return "`%s`" % var_to_str(value).trim_prefix("&") + _unit(info)


func _range(info: Dictionary) -> String:
	if info.hint != PROPERTY_HINT_RANGE or "or_greater" in info.hint_string:
		return ""
	var limits: PackedFloat64Array = info.hint_string.split_floats(",")
	return "%s to %s" % [_number(limits[0]), _number(limits[1])]


func _is_angle(info: Dictionary) -> bool:
	return "radians_as_degrees" in info.hint_string


func _unit(info: Dictionary) -> String:
	var unit: String = (
		info.hint_string.get_slice("suffix:", 1) if "suffix:" in info.hint_string else ""
	)
	if _is_angle(info):
		return unit if unit else "°"
	return " " + unit if unit else ""


func _number(value: float) -> String:
	return String.num(value, 4).trim_suffix(".0")


## A member's help as Markdown.
func _words(tag: String, name: String) -> String:
	var text: String = _help.get(tag + " " + name, "")
	if text.is_empty():
		_undocumented.append("%s: %s %s" % [_type, tag, name])
	var replacements := {
		r"\[/?code\]": "`",
		r"\[/?b\]": "**",
		r"\[/?i\]": "*",
		r"\[(?:member|method|signal|constant|param) ([\w.]+)\]": "`$1`",
		r"\s*\n\s*": " ",
		r"(\s*\[br\]\s*)+": "\n\n",
	}
	for pattern: String in replacements:
		text = RegEx.create_from_string(pattern).sub(text, replacements[pattern], true)
	return text


func _cell(tag: String, name: String) -> String:
	return _words(tag, name).replace("\n\n", " ").replace("|", "\\|")


func _table(heading: String, columns: Array[String], rows: Array) -> String:
	if rows.is_empty():
		return ""
	var table := "\n%s\n" % heading if heading else ""
	table += "\n| %s |\n|%s\n" % [" | ".join(columns), "---|".repeat(columns.size())]
	for row: Array in rows:
		table += "| %s |\n" % " | ".join(row)
	return table
