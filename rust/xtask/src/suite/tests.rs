//! Proves that the harness fails what it should, by running it on tests that are broken on purpose.

use super::*;
use crate::files;
use crate::godot::Godot;

const BROKEN: &str = r#"extends TestCase
const PHYSICS_3D = false
const TIMEOUT = 4
signal never
func test_a_false_check():
	check_eq(1, 2)
func test_unrelated_types():
	check_eq("1", 1)
func test_nan():
	check_near(NAN, 0.0, INF)
func test_no_check():
	pass
func test_engine_error():
	check(true)
	get_node("Nothing")
func test_warning():
	check(true)
	push_warning("careful")
func test_script_error_after_await():
	check(true)
	await ticks(1)
	var nothing = null
	nothing.call("boom")
func test_error_on_a_thread():
	check(true)
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): push_error("elsewhere")))
func test_missing_error():
	expect_error("promised")
func test_repeated_error():
	expect_error("twice")
	push_error("twice")
	push_error("twice")
func test_endless_wait():
	check(true)
	await never
func test_endless_loop():
	while true:
		pass
func test_quit():
	get_tree().quit()
	await never
func test_crash():
	OS.kill(OS.get_process_id())
	await never
func test_leak_but_otherwise_sound():
	check(Node.new() != null)
"#;

const EXPECTED: [(&str, &str); 17] = [
    ("test_a_false_check", "broken_test.gd:6: value: expected 2, got 1"),
    ("test_unrelated_types", "expected 1, got 1"),
    ("test_nan", "got nan"),
    ("test_no_check", "checked nothing"),
    ("test_engine_error", "unexpected error"),
    ("test_warning", "unexpected warning: careful"),
    ("test_script_error_after_await", "unexpected error"),
    ("test_error_on_a_thread", "unexpected error: elsewhere"),
    ("test_missing_error", "was not logged"),
    ("test_repeated_error", "unexpected error: twice"),
    ("test_endless_wait", "hung"),
    ("test_endless_loop", "hung"),
    ("test_quit", "quit before"),
    ("test_crash", "Godot"),
    ("on exit", "not silent"),
    ("empty_test.gd", "no test_ method"),
    ("unparsable_test.gd", "does not load"),
];

#[test]
fn every_kind_of_broken_test_fails_and_so_does_running_none() -> Result<()> {
    let folder = tempfile::Builder::new().prefix("a project").tempdir()?;
    for name in ["project.godot", "tests/harness/runner.gd", "tests/harness/test_case.gd", "tests/harness/error_log.gd"]
    {
        files::copy(&files::repo("godot_project").join(name), &folder.path().join(name))?;
    }
    let project = Project::open(Godot::find()?, folder.path().into())?;
    let run = || -> Result<Tally> {
        let tally = Tally::new(false);
        Suite { folder: "tests", word: "test", workers: 1 }.run(&project, &Selection::default(), &tally)?;
        Ok(tally)
    };
    assert!(!run()?.is_success(), "there are no tests yet");

    for (name, source) in [("broken", BROKEN), ("empty", "extends TestCase\n"), ("unparsable", "func (\n")] {
        files::write(&folder.path().join(format!("tests/{name}_test.gd")), source)?;
    }
    let tally = run()?;
    let failures = tally.failures();
    for (test, reason) in EXPECTED {
        assert!(failures.iter().any(|(name, why)| name.contains(test) && why.contains(reason)), "{test}: {reason}");
    }
    assert!(!tally.is_success());
    assert!(tally.summary().ends_with("\n1 passed, 17 failed"));
    Ok(())
}
