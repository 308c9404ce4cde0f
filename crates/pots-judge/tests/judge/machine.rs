//! No student pays for the machine or for a classmate.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::classes::{RIGHT, class, grade, zip};
use crate::needs::skip;
use crate::sandbox::{run_program, write_program};
use crate::{C_ANSWER, Report, TestEnv, has_sandbox, is_installed};

/// Runs the judge from a shell, which `launcher` starts and which first runs `setup`.
fn judge_after(env: &TestEnv, launcher: &[&str], setup: &str, args: &str) -> Report {
    let judge = env.command(args);
    let mut shell = Command::new(launcher[0]);
    shell.args(&launcher[1..]).args(["-c", &format!(r#"{setup} && exec "$0" "$@""#)]);
    shell.arg(judge.get_program()).args(judge.get_args());
    env.finish(shell.current_dir(env.path(".")).env("TMPDIR", env.scratch.path()))
}

fn can_mount() -> bool {
    let mount = ["-Urm", "mount", "-t", "tmpfs", "none", "/mnt"];
    let can = is_installed("unshare")
        && Command::new("unshare").args(mount).output().unwrap().status.success();
    if !can {
        skip("this system allows no mount namespace");
    }
    can
}

fn judge_on_small_disk(env: &TestEnv, size: &str, args: &str) -> Report {
    let mount = format!("mount -t tmpfs -o size={size} none $TMPDIR");
    judge_after(env, &["unshare", "-Urm", "sh"], &mount, args)
}

#[test]
fn a_disk_that_fills_during_a_build_is_a_judge_error() {
    if is_installed("g++") && can_mount() {
        let env = TestEnv::with_one_case();
        env.write(
            "class/a.cpp",
            format!(
                "#include <cstdio>\nint memo[1000][1000] = {{-1}};\nint main() {{ {C_ANSWER} }}"
            ),
        );
        judge_on_small_disk(&env, "6m", "grade class --suite s")
            .assert(2, "1 JE")
            .assert(2, "No space left");
    }
}

#[test]
fn a_student_who_fills_the_disk_costs_no_classmate_their_result() {
    if !can_mount() {
        return;
    }
    // The first holds the disk full while the second, who has waited for that, tries to write.
    let env = class(&[
        ("c/a.sh", b"read line; while printf %4000s >> big; do :; done; while :; do :; done"),
        ("c/b.sh", b"read line; n=0; while [ $n -lt 20000 ]; do n=$((n+1)); echo x > own || exit 1; : > own; done; echo 1 'FILL(1)'"),
    ]);
    let report = judge_on_small_disk(&env, "2m", "grade c --suite s --languages l.toml -j 2");
    assert_eq!(report.column("submissions", "verdict"), "TLE AC", "{}", report.text);
}

#[test]
fn after_a_shortage_everyone_who_lost_points_is_listed() {
    if !can_mount() {
        return;
    }
    // The disk has room again when this ends, so none of the runs fails for want of it.
    let filler = b"read line; while printf %4000s >> big; do :; done 2> /dev/null
                   n=0; while [ $n -lt 50000 ]; do n=$((n+1)); done; : > big; echo 1 'FILL(1)'";
    let env = class(&[("c/a.sh", filler), ("c/b.sh", RIGHT), ("s/2.in", b"2 2 2")]);
    env.write("c/c.sh", "read a b c; [ $a = 1 ] && echo 1 'FILL(1)' || echo impossible");
    let args = "grade c --suite s --languages l.toml -j 1";
    let report = judge_on_small_disk(&env, "2m", args);
    report.assert(0, "2 AC, 1 WA review: c.sh: the machine ran short of disk or processes");
    env.write("c/a.sh", RIGHT);
    assert!(!judge_on_small_disk(&env, "2m", args).assert(0, "1 WA").text.contains("review"));
}

#[test]
fn an_error_that_only_sounds_like_a_shortage_lists_no_classmate() {
    let env = class(&[
        ("c/a.sh", b"read line; echo Resource temporarily' 'unavailable >&2; exit 1"),
        ("c/b.sh", b"read a b c; [ $a = 1 ] && echo 1 'FILL(1)' || echo impossible"),
        ("s/2.in", b"2 2 2"),
    ]);
    let (report, rows) = grade(&env, "c");
    report.assert(2, "1 WA, 1 JE");
    assert_eq!(rows[1], "b.sh|||1|2|WA|b.sh||");
}

#[test]
fn a_students_own_words_for_a_shortage_are_not_the_machines() {
    if is_installed("gcc") {
        let env = TestEnv::with_one_case();
        env.write("class/a.c", r#"int main() { perror("Cannot fork") return 0; }"#);
        env.write("class/b.c", "#error No space left on device\nint main() {}");
        env.write(
            "class/c.c",
            "#include <stdio.h>\nint main() { perror(\"Cannot fork\"); return 1; }",
        );
        assert_eq!(env.judge("grade class --suite s").column("submissions", "verdict"), "CE CE RE");
    }
}

#[test]
fn a_low_ulimit_is_a_judge_error_that_names_it() {
    let env = TestEnv::with_one_case();
    env.write("a.c", format!("#include <stdio.h>\nint main() {{ {C_ANSWER} }}"));
    env.write(
        "A.java",
        "class A { public static void main(String[] a) { System.out.println(\"1 FILL(1)\"); } }",
    );
    for (compiler, file, limit, cause) in [
        ("gcc", "a.c", "ulimit -f 100", "`ulimit -f`"),
        ("javac", "A.java", "ulimit -v 1500000", "`ulimit -v`"),
    ] {
        if is_installed(compiler) {
            judge_after(&env, &["sh"], limit, &format!("run s --source {file}"))
                .assert(2, "1 JE")
                .assert(2, cause);
        }
    }
}

#[test]
fn limits_that_no_program_could_keep_are_a_judge_error() {
    if is_installed("python3") {
        let env = TestEnv::with_one_case();
        env.write("a.py", "print('1 FILL(1)')");
        env.judge("run s --source a.py --time-limit 1ms")
            .assert(2, "even a trivial Python program");
    }
}

#[test]
fn a_deleted_file_cannot_hide_in_a_memory_map() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    let map = r#"int f = open("x", O_RDWR | O_CREAT, 0600); write(f, "x", 1); mmap(0, 1, PROT_READ, MAP_SHARED, f, 0); unlink("x");"#;
    run_program(&env, "", &format!("{map} close(f); pause();")).assert(1, "1 OLE");
    run_program(&env, "", &format!("{map} usleep(99000); {C_ANSWER}")).assert(0, "1 AC");
}

#[test]
fn the_size_of_an_answer_cannot_be_seen() {
    if !has_sandbox() || !is_installed("gcc") || !can_mount() {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write("s/1.ans", "1\nFILL(1)\n");
    env.write("s/2.in", "1 1 1\n");
    env.write("linked.txt", "1\nFILL(1)\n");
    symlink("../linked.txt", env.path("s/2.ans")).unwrap();
    let by_the_warden = r#"({ char *p; asprintf(&p, "/proc/%d/cwd/s/1.ans", getppid()); p; })"#;
    for path in [
        format!("{:?}", env.path("s/1.ans")),
        format!("{:?}", env.path("linked.txt")),
        by_the_warden.to_owned(),
    ] {
        let look = format!("struct stat s; if (!stat({path}, &s) && s.st_size == 10) {C_ANSWER}");
        run_program(&env, "", &look).assert(1, "2 PE");
        run_program(&env, "--no-sandbox", &look).assert(0, "2 AC");
    }
    // A suite that holds the scratch folder cannot be covered, and must still work.
    write_program(&env, C_ANSWER);
    env.finish(env.command("run s --source a.c").env("TMPDIR", env.path("s"))).assert(0, "2 AC");
}

#[test]
fn a_flood_of_blank_lines_is_only_whitespace() {
    let env = TestEnv::new(&[("s/1.in", ""), ("s/1.ans", "7")]);
    let flood = "echo 7; yes '' | head -n 26000000";
    env.script("run s --compare exact --time-limit 60s", flood).assert(0, "1 AC");
    env.script("run s --compare exact", "echo 7; echo; echo 8").assert(1, "line 3 differs");
}

#[test]
fn folders_of_any_depth_are_removed() {
    if is_installed("gcc") {
        let env = TestEnv::with_one_case();
        write_program(&env, r#"for (int i = 0; i < 30000; i++) { mkdir("1", 0700); chdir("1"); }"#);
        judge_after(&env, &["sh"], "ulimit -n 256", "run s --source a.c").assert(1, "1 OLE");
    }
}

#[test]
fn a_students_time_is_bounded_and_programs_that_pass_the_smallest_test_go_first() {
    let env = class(&[
        ("c/ann/z.sh", RIGHT),
        ("c/bo.sh", RIGHT),
        ("s/suite.toml", b"format = 'poj'\ntime-limit = '50ms'"),
    ]);
    for number in 1..=4 {
        env.write(&format!("s/{number}.in"), "1 1 1");
    }
    for number in 1..=8 {
        env.write(&format!("c/ann/{number}.sh"), "read line; exec sleep 600");
    }
    let (report, rows) = grade(&env, "c -j 4");
    assert!(
        rows[0].starts_with("ann|||4|4|AC") && rows[0].contains("past the limit of 23s"),
        "{rows:?}"
    );
    assert!(report.column("submissions", "verdict").matches("TLE").count() < 8);
}

#[test]
fn a_zip_with_too_long_a_list_of_files_is_refused() {
    let names: Vec<_> = (0..300).map(|number| format!("{number}{}", "x".repeat(60_000))).collect();
    let long = zip(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>());
    let env = class(&[("c/ann.zip", &long), ("c/bo.sh", RIGHT)]);
    grade(&env, "c").0.assert(0, "1 AC").assert(0, "the limit of 16MiB");
    env.judge("grade c/ann.zip --suite s").assert(2, "the limit of 16MiB");
}
