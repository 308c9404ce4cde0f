//! A beginner can mend each of these mistakes from the report alone.

use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{Report, TestEnv, is_installed};

fn stress(name: &str, source: &str) -> Report {
    let env = TestEnv::new(&[(name, source)]);
    let report = env.judge(&format!("stress {name} -f poj"));
    assert!(report.text.lines().all(|line| line.chars().count() <= 80), "{}", report.text);
    assert!(!report.text.contains("pots-judge-"), "{}", report.text);
    report
}

/// A C++ program that reads its case and makes the mistake on line 6.
fn cpp(globals: &str, mistake: &str) -> String {
    format!(
        "#include <cstdio>\n#include <vector>\n{globals}\nint main() {{\n  int a, b, c; scanf(\"%d %d %d\", &a, &b, &c);\n  {mistake}\n}}\n"
    )
}

#[test]
fn an_index_out_of_bounds_is_shown_with_its_line_whatever_the_verdict() {
    if !is_installed("g++") {
        return;
    }
    let report =
        stress("hw.cpp", &cpp("int vis[100][100];", "vis[a + 99][b] = 1; puts(\"impossible\");"));
    report.assert(1, "hw.cpp:6: index 100 out of bounds").assert(1, "| vis[a + 99][b] = 1;");
    assert_eq!(report.json["verdict"], "WA");
    stress("hw.cpp", &cpp("", "std::vector<int> seen; seen[a] = 1;"))
        .assert(1, "SIGSEGV")
        .assert(1, "hw.cpp:6: ")
        .assert(1, "index 1,");
    let heap =
        "#include <stdlib.h>\nint main() {\n  volatile int *queue = malloc(8);\n  queue[2] = 1;\n}";
    stress("hw.c", heap).assert(1, "hw.c:4: ").assert(1, "| queue[2] = 1;");
}

#[test]
fn endless_recursion_is_shown_with_its_line() {
    if is_installed("g++") {
        let recursion = "int f(int n) { volatile int v[9] = {n}; return f(n + 1) + v[0]; }";
        stress("hw.cpp", &cpp(recursion, "f(a);")).assert(1, "hw.cpp:3: the stack overflowed");
    }
}

#[test]
fn a_missing_return_gets_the_compilers_warning() {
    if is_installed("g++") {
        stress("hw.cpp", &cpp("int f() {}", "f();"))
            .assert(1, "warning hw.cpp:3: no return statement");
    }
}

#[test]
fn a_line_is_only_ever_read_from_the_students_own_files() {
    if is_installed("g++") {
        let env = TestEnv::new(&[("notes.txt", "private text")]);
        let forged = format!(
            "#line 1 {:?}\nint v[1]; int main() {{ volatile int i = 5; v[i] = 1; }}",
            env.path("notes.txt")
        );
        let report = stress("hw.cpp", &forged);
        assert!(report.code == 1 && !report.text.contains("private text"), "{}", report.text);
    }
}

#[test]
fn files_in_place_of_the_standard_streams_are_noticed() {
    if !is_installed("g++") {
        return;
    }
    let reads_a_file = cpp("", "puts(\"impossible\");")
        .replace("int a,", "freopen(\"pots.in\", \"r\", stdin); int a,");
    stress("hw.cpp", &reads_a_file).assert(1, "it never read its input");
    let report =
        stress("hw.cpp", &cpp("", "freopen(\"pots.out\", \"w\", stdout); puts(\"1 FILL(1)\");"));
    assert!(!report.assert(1, "wrote the file `pots.out` instead").text.contains("never read"));
    let through_a_path =
        cpp("", "puts(\"impossible\");").replace("scanf(", "fscanf(fopen(\"/dev/stdin\", \"r\"), ");
    assert!(
        !stress("hw.cpp", &through_a_path).assert(1, "wrong answer").text.contains("never read")
    );
}

#[test]
fn a_right_answer_with_a_wrong_exit_code_is_noticed() {
    if is_installed("gcc") {
        stress("hw.c", "#include <stdio.h>\nvoid main() { printf(\"1\\nFILL(1)\\n\"); }")
            .assert(1, "the answer is right")
            .assert(1, "return 0");
    }
}

#[test]
fn a_trace_gives_the_line_in_the_other_languages() {
    let java = "import java.util.*;\nclass Pots {\n  public static void main(String[] a) {\n    new Scanner(\"\").nextInt();\n  }\n}";
    for (compiler, name, source, place, code) in [
        (
            "python3",
            "my_hw.py",
            "import json\ndef f():\n    return json.loads('')\nf()",
            "my_hw.py:3: json.decoder.JSONDecodeError",
            "| return json.loads('')",
        ),
        (
            "javac",
            "hw1.java",
            java,
            "hw1.java:4: java.util.NoSuchElementException",
            "| new Scanner",
        ),
        (
            "rustc",
            "hw.rs",
            "fn main() {\n    Vec::<u8>::new().pop().unwrap();\n}",
            "hw.rs:2: called `Option::unwrap()`",
            "| Vec::<u8>",
        ),
    ] {
        if is_installed(compiler) {
            let env = TestEnv::new(&[(name, source)]);
            env.judge(&format!("stress {name} -f poj")).assert(1, place).assert(1, code);
        }
    }
}

#[test]
fn a_missing_sanitizer_only_leaves_the_line_out() {
    let language =
        "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']\ndebug-build = ['false']";
    let env = TestEnv::new(&[("l.toml", language), ("a.sh", "echo impossible")]);
    env.judge("stress a.sh -f poj --languages l.toml")
        .assert(1, "wrong answer on this minimal input");
}

#[test]
fn a_long_plan_is_shown_around_the_wrong_move() {
    let env = TestEnv::new(&[("s/1.in", "19 20 10\n")]);
    let solver = format!("'{}' solver poj", env!("CARGO_BIN_EXE_pots-judge"));
    insta::assert_snapshot!(
        env.script("run s -f poj", &format!("{solver} | sed '32s/.*/FILL(2)/'")).without_figures()
    );
}

#[test]
fn the_right_answer_goes_on_from_the_students_own_right_moves() {
    let env = TestEnv::new(&[("a/1.in", "4 1 2\n"), ("b/1.in", "1 4 2\n1 4 2\n")]);
    env.script("run a -f poj", r"printf '4\nFILL(2)\nPOUR(2,1)\nPOUR(2,1)\nFILL(2)'")
        .assert(1, "where a shortest plan has `FILL(2)`")
        .assert(1, "right 4 FILL(2) POUR(2,1) FILL(2) <- here POUR(2,1)");
    let from_a = "fill A pour A B fill A pour A B success";
    env.script("run b -f pour-water", &format!("echo {from_a} fill B pour B A success"))
        .assert(1, &format!("right {from_a} fill B pour B A"));
}

#[test]
fn the_terminal_report_of_stress() {
    let env = TestEnv::new(&[]);
    let reports =
        ["poj stack", "pour1 stale", "jugs wrong-pot", "pour-water none"].map(|student| {
            let format = student.split(' ').next().unwrap();
            env.example(
                &format!("stress -f {format} --for 0s --max 9"),
                &format!("student {student}"),
            )
            .without_figures()
        });
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn ctrl_c_while_shrinking_prints_the_best_failure_so_far() {
    let env = TestEnv::new(&[]);
    let solver = format!("'{}' solver poj", env!("CARGO_BIN_EXE_pots-judge"));
    // After its first failure, it waits on any smaller input until it is told to go on.
    let script = format!(
        "read a b c; [ $a = 100 ] && touch failed && exit 1
         [ -e failed -a $a$b$c = 111 ] && touch shrinking && until [ -e go ]; do sleep 0.01; done
         echo $a $b $c | {solver}"
    );
    let mut command = env.command("stress -f poj -j 1 --time-limit 60s -- sh -c");
    let mut judge = command.arg(script).stdout(std::process::Stdio::piped()).spawn().unwrap();
    env.wait_for("shrinking", &mut judge);
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    sleep(Duration::from_millis(200));
    env.write("go", "");
    let output = judge.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1)
            && printed.contains("(interrupted)")
            && printed.contains("input   100 "),
        "{printed}"
    );
    env.assert_no_scratch();
}

#[test]
fn an_endless_loop_is_shown_with_its_line() {
    for (compiler, name, source, place) in [
        (
            "g++",
            "hw.cpp",
            &*cpp("", "for (volatile int i = 0; i < a;) {}"),
            "hw.cpp:6: it was still here",
        ),
        ("python3", "hw.py", "input()\nwhile True: pass", "hw.py:2: it was still here"),
    ] {
        if is_installed(compiler) {
            TestEnv::new(&[(name, source)])
                .judge(&format!("stress {name} -f poj --time-limit 300ms"))
                .assert(1, place);
        }
    }
}

#[test]
fn a_loop_that_never_sees_the_end_of_the_input_is_noticed() {
    if is_installed("gcc") {
        let source = "#include <stdio.h>\nint main() { int a, b, c; while (scanf(\"%d %d %d\", &a, &b, &c)) puts(\"fill B success\"); }";
        for limit in ["--output-limit 64KiB", "--time-limit 100ms"] {
            let report =
                TestEnv::new(&[("a.c", source)]).judge(&format!("stress a.c -f jugs {limit}"));
            assert!(
                !report
                    .assert(1, "the answer is right, and the program then repeats")
                    .assert(1, "== 3")
                    .text
                    .contains("bug")
            );
        }
    }
}

#[test]
fn another_format_or_a_prompt_is_named_only_if_that_is_all_that_is_wrong() {
    let env = TestEnv::new(&[]);
    env.example("stress -f jugs", "student poj none")
        .assert(1, "another format: `poj` (POJ 3414 Pots)");
    for (output, is_hinted) in [
        ("Enter a:fill B success", true),
        ("Enter 3 numbers: fill B success Enter 3 numbers:", true),
        ("Enter a: fill A success", false),
        ("fill jug B success", false),
    ] {
        let report = env.script("stress -f jugs --max 1", &format!("read line; echo {output}"));
        assert_eq!(report.assert(1, "PE").text.contains("note"), is_hinted, "{}", report.text);
        assert_eq!(report.words().contains("print nothing but the answer"), is_hinted);
    }
}

#[test]
fn a_python_error_gets_no_hint_that_is_meant_for_something_else_and_is_shown_once() {
    if is_installed("python3") {
        let report = stress("hw.py", "import numpyy\ninput()");
        assert!(
            !report.text.contains("note") && report.text.matches("No module").count() == 1,
            "{}",
            report.text
        );
        let report = stress("hw.py", "while True:\n    input()\n    print('1 FILL(1)')");
        report.assert(1, "the answer is right").assert(1, "EOFError");
        assert!(
            !report.text.contains("int main") && !report.text.contains("right   "),
            "{}",
            report.text
        );
    }
}

#[test]
fn an_endless_loop_is_not_blamed_on_a_struct() {
    if is_installed("g++") {
        let source = cpp(
            "struct Node { volatile int v[5000]; std::vector<int> w; };",
            "for (Node n = {};;) { Node m = n; n = m; }",
        );
        TestEnv::new(&[("hw.cpp", &source)])
            .judge("stress hw.cpp -f poj --time-limit 300ms")
            .assert(1, "hw.cpp:6: it was still here");
    }
}

#[test]
fn ctrl_c_while_looking_for_the_line_prints_the_failure() {
    let env = TestEnv::new(&[("a.sh", "read line; echo impossible")]);
    let slow_build =
        format!("['sh', '-c', 'touch {}; exec sleep 600']", env.path("building").display());
    env.write("l.toml", format!("[sh]\nextensions = ['sh']\nrun = ['sh', '{{source}}']\nbuild = ['true']\ndebug-build = {slow_build}"));
    let mut command = env.command("stress a.sh -f poj --languages l.toml --no-sandbox");
    let mut judge = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    env.wait_for("building", &mut judge);
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    let output = judge.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && output.stdout.starts_with(b"WA  wrong answer on this minimal")
    );
}

#[test]
fn feedback_says_a_compile_error_once() {
    let env = TestEnv::new(&[("class/a.rs", "fn main( {")]);
    env.judge("grade class -f poj --feedback f").assert(0, "1 CE");
    assert_eq!(env.read("f/a.rs.txt").matches("compile error").count(), 1);
}
