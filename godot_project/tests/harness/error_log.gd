extends Logger
## Collects the engine's errors and warnings, from any thread.

## Jolt says this, waits and carries on, when a busy machine starves its threads in fast-forward.
const STARVED_JOLT = "Jolt Physics job system exceeded the maximum number of jobs"

var _entries: Array[Dictionary] = []
var _mutex := Mutex.new()


## Returns what was logged since the last call, as {kind, text}.
func take() -> Array[Dictionary]:
	_mutex.lock()
	var entries := _entries
	_entries = []
	_mutex.unlock()
	return entries


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var kind := "warning" if error_type == ERROR_TYPE_WARNING else "error"
	var message := ("%s %s" % [code, rationale]).strip_edges()
	if message.begins_with(STARVED_JOLT):
		return
	_mutex.lock()
	_entries.append({kind = kind, text = message, place = "%s:%d" % [file, line]})
	_mutex.unlock()
