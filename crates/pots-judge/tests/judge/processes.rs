//! Solutions that misbehave.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::{ANSWER, TestEnv, example};

const SPIN: &str = "while :; do :; done";

/// A child that ignores SIGTERM, holds standard output open, and leaves its id in `pid`.
const LINGER: &str = "trap '' TERM; sleep 600 & echo $! > pid.tmp; mv pid.tmp pid";

fn wait_until(condition: impl Fn() -> bool) {
    assert!(
        (0..3000).any(|_| condition() || {
            sleep(Duration::from_millis(10));
            false
        }),
        "gave up waiting"
    );
}

fn is_alive(env: &TestEnv) -> bool {
    test_kill_process(Pid::from_raw(env.read("pid").trim().parse().unwrap()).unwrap()).is_ok()
}

fn number(report: &crate::Report, field: &str) -> u64 {
    report.json["cases"][0][field].as_u64().unwrap()
}

#[test]
fn a_case_ends_with_its_main_process_and_its_children_die_on_every_path() {
    let env = TestEnv::with_one_case();
    for (ending, verdict) in [(ANSWER, "AC"), ("exit 3", "RE"), (SPIN, "TLE")] {
        assert_eq!(
            env.script("run s --time-limit 300ms", &format!("{LINGER}; {ending}")).verdicts(),
            verdict
        );
        assert!(!is_alive(&env), "{verdict}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_process_group_dies_too() {
    let env = TestEnv::with_one_case();
    let script = format!(
        "'{}' escape 0 & until [ -s pid ]; do :; done; {ANSWER}",
        example("greedy").display()
    );
    assert_eq!(env.script("run s", &script).verdicts(), "AC");
    assert!(!is_alive(&env));
}

#[test]
fn a_signal_to_any_command_leaves_no_process_and_no_scratch_file() {
    for args in ["run s", "stress -f poj -j 1"] {
        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let env = TestEnv::with_one_case();
            let mut command = env.command(&format!("{args} --time-limit 600s -- sh -c"));
            let mut judge = command.arg(format!("{LINGER}; wait")).spawn().unwrap();
            wait_until(|| env.path("pid").exists());
            kill_process(Pid::from_child(&judge), signal).unwrap();
            assert_eq!(judge.wait().unwrap().signal(), Some(signal.as_raw()));
            if signal == Signal::KILL {
                wait_until(|| !is_alive(&env));
            } else {
                assert!(!is_alive(&env) && !env.path("report.json").exists());
                env.assert_no_scratch();
            }
        }
    }
}

#[test]
fn time_is_cpu_time_to_the_millisecond_with_a_backstop_for_sleepers() {
    let env = TestEnv::with_one_case();
    for script in [SPIN.to_owned(), format!("({SPIN}) & wait")] {
        let report = env.script("run s --time-limit 200ms", &script);
        report.assert(1, "more than 200ms of CPU time");
        assert!(number(&report, "cpu_ms") >= 200);
    }
    env.script("run s --time-limit 100ms", "sleep 600").assert(1, "still running after 1.2s");
    env.script("run s --time-limit 900ms", &format!("sleep 1; {ANSWER}")).assert(0, "1 AC");
}

#[test]
fn floods_and_unread_input_block_nothing() {
    let env = TestEnv::with_one_case();
    env.write("s/1.in", format!("1 1 1\n{}", "\n".repeat(1 << 20)));
    let flood = |stream| format!("yes '' | head -n 1000000 >&{stream}; {ANSWER}");
    assert_eq!(env.script("run s", &flood(1)).verdicts(), "AC");
    assert_eq!(env.script("run s --output-limit 1KiB", &flood(2)).verdicts(), "AC");
}

#[test]
fn endless_output_is_ole_even_if_the_signal_is_ignored() {
    let env = TestEnv::with_one_case();
    for script in ["yes", "exec yes", "trap '' XFSZ; while :; do echo 1234567890; done"] {
        env.script("run s --output-limit 64KiB", script).assert(1, "wrote more than 64KiB");
    }
    assert_eq!(env.script("run s --output-limit 10B", ANSWER).verdicts(), "AC");
    assert_eq!(env.script("run s --output-limit 9B", ANSWER).verdicts(), "OLE");
}

#[test]
fn memory_is_what_is_resident_during_the_run_and_at_its_peak() {
    let env = TestEnv::with_one_case();
    let run = |line| env.example("run s --memory-limit 48MiB --time-limit 60s", line);
    assert_eq!(run("greedy reserve 1024").verdicts(), "AC");
    assert_eq!(run("greedy heap 48").verdicts(), "MLE");
    assert!(
        (30 * 1024..48 * 1024).contains(&number(run("greedy heap 30").assert(0, ""), "memory_kib"))
    );
    if cfg!(target_os = "linux") {
        run("greedy hold 100").assert(1, "more than 48MiB of memory");
        let both = format!("'{0}' hold 30 & '{0}' hold 30", example("greedy").display());
        assert_eq!(
            env.script("run s --memory-limit 48MiB --time-limit 60s", &both).verdicts(),
            "MLE"
        );
    }
}

#[test]
fn the_judges_memory_is_never_charged_to_the_solution() {
    // Long names make the judge itself hold tens of megabytes.
    let env = TestEnv::with_one_case();
    let folder = vec!["x".repeat(200); 4].join("/");
    fs::create_dir_all(env.path(&format!("s/{folder}"))).unwrap();
    for number in 0..30_000 {
        fs::hard_link(env.path("s/1.in"), env.path(&format!("s/{folder}/{number}.in"))).unwrap();
    }
    let report = env.script("run s --memory-limit 16MiB --filter s/1", ANSWER);
    assert!(number(report.assert(0, "1 AC"), "memory_kib") < 16 * 1024);
}

#[test]
fn the_stack_is_the_memory_limit_unless_set_and_is_in_force_from_the_start() {
    let env = TestEnv::with_one_case();
    assert_eq!(env.example("run s", "greedy stack 13").verdicts(), "AC");
    env.example("run s --stack-limit 8MiB", "greedy stack 13").assert(1, "RE  s/1");
    for number in 2..=100 {
        env.write(&format!("s/{number}.in"), "1 1 1");
    }
    env.script("run s --stack-limit 3MiB", &format!("[ $(ulimit -s) = 3072 ] && {ANSWER}"))
        .assert(0, "100 AC");
}

#[test]
fn a_crash_outranks_the_answer_and_shows_the_end_of_stderr() {
    let env = TestEnv::with_one_case();
    let report = env
        .script("run s", &format!("{ANSWER}; yes early | head -n 9000 >&2; echo last >&2; exit 7"));
    let message = report.column("cases", "message");
    assert!(
        message.starts_with("exit code 7")
            && message.ends_with("early\nlast")
            && message.len() < 200
    );
    env.script("run s", "kill -SEGV $$").assert(1, "SIGSEGV");
    env.judge("run s -- ./missing").assert(2, "cannot start `./missing`");
}

#[test]
fn paths_and_arguments_never_pass_through_a_shell() {
    let env = TestEnv::new(&[
        ("张 三/$(a b).in", "1 1 1"),
        ("my sol;.sh", &format!("[ $1 = poj ] && {ANSWER}")),
    ]);
    let report =
        env.finish(env.command("run -f poj").args(["张 三", "--", "sh", "my sol;.sh", "{format}"]));
    assert_eq!((report.column("cases", "name"), report.verdicts()), ("$(a b)".into(), "AC".into()));
}

#[test]
fn a_failing_run_fails_even_if_nobody_reads_its_output() {
    let env = TestEnv::with_one_case();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        env.command("run s -- true").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn pages_shared_with_a_forked_child_count_once() {
    let fork = "for n in 1 2 3 4 5 6 7 8; do (sleep 0.2; :) & done";
    let script = format!("big=$(yes 123456789 | head -n 2000000); {fork}; wait; {ANSWER}");
    TestEnv::with_one_case()
        .script("run s --memory-limit 150MiB --time-limit 60s", &script)
        .assert(0, "1 AC");
}
