class_name Manual
## Reads the GDScript examples out of a page of docs/, so that tests run what users read.


static func examples(page: String) -> Array:
	var text := FileAccess.get_file_as_string("res://../docs/%s.md" % page)
	var blocks := Array(text.split("```gdscript\n")).slice(1)
	return blocks.map(func(block): return block.get_slice("```", 0))


## A node with the page's first example as its script.
static func example_node(page: String) -> Variant:
	var script := GDScript.new()
	script.source_code = examples(page)[0]
	script.reload()
	return script.new()
