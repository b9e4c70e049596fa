extends RefCounted
## Measures the process's memory. The engine's own count leaves out the extension's.

const SETTLING_TICKS = 10_000
const CHURN_TICKS = 100_000
const ALIVE = 20


## This asks Linux. Elsewhere it is 0.
static func resident_bytes() -> int:
	var file := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(file.get_line().get_slice(" ", 1)) * 4096 if file else 0


## The kilobytes gained while `spawn()` adds a node, and the oldest is freed, every ten ticks.
static func growth(benchmark: Benchmark, spawn: Callable) -> float:
	var nodes: Array[Node] = []
	var settled := 0
	for tick in SETTLING_TICKS + CHURN_TICKS:
		if tick == SETTLING_TICKS:
			settled = resident_bytes()
		if tick % 10 == 0:
			nodes.append(spawn.call())
		if nodes.size() > ALIVE:
			nodes.pop_front().free()
		await benchmark.ticks()
	return (resident_bytes() - settled) / 1024.0


## The bytes that each of `count` nodes from `spawn(index)` takes, once it has run.
static func cost(benchmark: Benchmark, count: int, spawn: Callable) -> float:
	var before := resident_bytes()
	for index in count:
		spawn.call(index)
	await benchmark.ticks(10)
	return (resident_bytes() - before) / float(count)
