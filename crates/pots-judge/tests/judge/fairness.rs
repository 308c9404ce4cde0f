//! A verdict depends on the solution and the case, and not on the machine's load or on how a
//! fixture was saved.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, hint, thread};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules,
};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::needs::skip;
use crate::{ANSWER, C_ANSWER, TestEnv, has_sandbox, is_installed};

#[test]
fn waiting_for_a_core_is_not_sleeping() {
    if !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    // With a twentieth of a core, this takes about twice the 1.4 s for which a program may sleep.
    let work = "while (clock() < CLOCKS_PER_SEC / 8) { clock_t from = clock(); while (clock() < from + 9000); usleep(100); }";
    env.write("a.c", format!("#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\nint main() {{ {work} {C_ANSWER} }}"));
    assert!(
        std::process::Command::new("gcc")
            .arg("a.c")
            .current_dir(env.path("."))
            .status()
            .unwrap()
            .success()
    );

    let is_over = AtomicBool::new(false);
    let on_one_busy_core = || {
        let mut one_core = CpuSet::new();
        one_core.set(sched_getcpu());
        sched_setaffinity(None, &one_core).unwrap();
        thread::scope(|scope| {
            for _ in 0..20 {
                scope.spawn(|| {
                    while !is_over.load(Ordering::Relaxed) {
                        hint::spin_loop()
                    }
                });
            }
            let output = env.command("run s --time-limit 200ms -- ./a.out").output();
            is_over.store(true, Ordering::Relaxed);
            String::from_utf8(output.unwrap().stdout).unwrap()
        })
    };
    let printed = thread::scope(|scope| scope.spawn(on_one_busy_core).join().unwrap());
    assert!(printed.contains("1 AC"), "{printed}");
}

#[test]
fn a_confined_program_that_sleeps_or_stops_itself_runs_out_of_time() {
    if !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    for (name, body) in [("a.c", "for (;;) usleep(20000);"), ("b.c", "raise(SIGSTOP);")] {
        env.write(
            &format!("class/{name}"),
            format!("#include <signal.h>\n#include <unistd.h>\nint main() {{ {body} }}"),
        );
    }
    let report = env.judge("grade class --suite s --time-limit 100ms");
    assert_eq!(
        report.column("submissions", "message").matches("mostly idle").count(),
        2,
        "{}",
        report.text
    );
}

#[test]
fn children_that_nobody_waits_for_still_count() {
    if !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    let headers = ["signal", "stdio", "sys/wait", "time", "unistd"]
        .map(|name| format!("#include <{name}.h>\n"))
        .concat();
    let child = "if (!fork()) { while (clock() < CLOCKS_PER_SEC / 10); _exit(0); } wait(0);";
    env.write("a.c", format!("{headers}int main() {{ signal(SIGCHLD, SIG_IGN); for (int i = 0; i < 12; i++) {{ {child} }} {C_ANSWER} }}"));
    env.judge("run s --source a.c --no-sandbox --time-limit 200ms").assert(1, "200ms of CPU time");
}

#[test]
fn a_busy_loop_is_not_called_idle_where_processes_cannot_be_observed() {
    if !has_sandbox() {
        return;
    }
    let env = TestEnv::with_one_case();
    let without_proc = || {
        let roots = fs::read_dir("/")
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path != std::path::Path::new("/proc"));
        let all = AccessFs::from_all(ABI::V1);
        let ruleset = Ruleset::default().handle_access(all).unwrap().create().unwrap();
        ruleset.add_rules(path_beneath_rules(roots, all)).unwrap().restrict_self().unwrap();
        env.script("run s --time-limit 10ms", "while :; do :; done").assert(1, "10ms of CPU time");
        env.judge("run s --source a.rs").assert(2, "cannot read /proc");
    };
    thread::scope(|scope| drop(scope.spawn(without_proc)));
}

#[test]
fn an_input_is_cleaned_first_and_run_once() {
    let env = TestEnv::new(&[("s/1.in", "\n1 1 1\n\n\n"), ("t/1.in", "1 1 1 # a comment\n")]);
    env.script("run s t -f poj", &format!("[ \"$(tr '\\n' /)\" = '1 1 1/' ] && {ANSWER}"))
        .assert(0, "2 AC");
    env.script("run t -f poj", &format!("mkdir crashed && exit 1; {ANSWER}")).assert(1, "1 RE");
}

#[test]
fn a_failure_says_if_its_input_is_outside_the_official_limits() {
    let env = TestEnv::new(&[
        ("s/1.in", "3 5 4\n2 7 5\n"),
        ("s/2.in", "300 500 400\n"),
        ("s/3.in", "3 5 4\n"),
    ]);
    let report = env.script("run s -f poj", "cat");
    report
        .assert(1, "official limits: a poj input has at most 1 case")
        .assert(1, "official limits: A must be from 1 to 100");
    assert_eq!(report.words().matches("official limits").count(), 2);
}

#[test]
fn a_confined_program_has_the_same_addresses_on_every_run() {
    if !has_sandbox() || !is_installed("gcc") || !is_installed("setarch") {
        return;
    }
    if !std::process::Command::new("setarch").args(["-R", "true"]).status().unwrap().success() {
        return skip("this system does not let a process fix its addresses");
    }
    let env = TestEnv::with_one_case();
    env.write("a.c", "#include <stdio.h>\nint main() { int local; printf(\"%p\", &local); }");
    let [first, second] =
        [(); 2].map(|()| env.judge("run s --source a.c").column("cases", "message"));
    assert!(first.contains("0x") && first == second, "{first} {second}");
}
