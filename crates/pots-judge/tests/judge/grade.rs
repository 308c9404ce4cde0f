//! Source files, as students name and save them.

use std::env;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{TestEnv, is_installed};

const GRADE: &str = "grade class --suite s --csv grades.csv";
const RUST: &str = r#"fn main() { if cfg!(ONLINE_JUDGE) { println!("1 FILL(1)") } }"#;
const C: &str =
    "#include <stdio.h>\n#ifdef ONLINE_JUDGE\nint main() { puts(\"1 FILL(1)\"); }\n#endif";

/// Puts a script called `gcc` first on the path.
fn with_fake_gcc(env: &TestEnv, script: &str) -> Command {
    env.write_program("bin/gcc", &format!("#!/bin/sh\n{script}\n"));
    let mut command = env.command(GRADE);
    command.env("PATH", format!("{}:{}", env.path("bin").display(), env::var("PATH").unwrap()));
    command
}

#[test]
fn one_bad_submission_never_stops_the_rest_and_the_folder_is_untouched() {
    let env = TestEnv::with_one_case();
    for (name, source) in [
        (
            "=1+1.rs",
            r#"fn main() { std::fs::write("litter", "").unwrap(); println!("impossible") }"#,
        ),
        ("broken.rs", "fn main( {"),
        ("loops.rs", "fn main() { loop {} }"),
        ("张 三/hw 1.RS", RUST),
        ("notes.pdf", ""),
        ("__MACOSX/._hw.rs", ""),
    ] {
        env.write(&format!("class/{name}"), source);
    }
    let before = env.files("class");
    let report = env.judge(&format!("{GRADE} --time-limit 200ms"));
    report.assert(0, "not graded: notes.pdf").assert(0, "unclosed delimiter");
    assert_eq!(report.column("submissions", "verdict"), "WA CE TLE AC");
    assert_eq!(report.column("submissions", "passed"), "0 0 0 1");
    assert_eq!(report.column("ungraded", "file"), "notes.pdf");
    assert!(env.files("class") == before && !env.path("litter").exists());

    let mut csv = csv::Reader::from_path(env.path("grades.csv")).unwrap();
    let rows: Vec<_> = csv
        .records()
        .map(|row| row.unwrap())
        .map(|row| format!("{}: {}", &row[1], &row[2]))
        .collect();
    assert_eq!(rows, ["'=1+1.rs: WA", "broken.rs: CE", "loops.rs: TLE", "张 三/hw 1.RS: AC"]);
}

#[test]
fn each_language_builds_as_people_save_it() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let java = |class: &str, body: &str| {
        let main = format!(
            r#"public static void main(String[] a) {{ {body} System.out.println("1 FILL(1)"); }}"#
        );
        [b"// \xb5\xb9\xcb\xae\n", format!("{class} {{ {main} }}").as_bytes()].concat()
    };
    let garbage =
        "int[][] k = new int[9][]; for (int i = 0; i < 200; i++) k[i % 9] = new int[999999];";
    let caught =
        "try { long[] all = new long[99000000]; } catch (Error e) { e.printStackTrace(); }";
    let in_a_thread = "new Thread(() -> { long[] all = new long[99000000]; }).start();";
    let deep_throw = "if (a.length < 50) main(new String[a.length + 1]); else throw new Error();";
    let sources: [(&str, &str, Vec<u8>, &str); _] = [
        ("gcc", "A.C", format!("int class;\n{C}").into(), "AC"),
        ("g++", "b.CPP", utf16(&format!("#include <vector>\n{C}")), "AC"),
        ("g++", "c.cc", format!("template <class T> concept Any = true;\n{C}").into(), "AC"),
        ("g++", "d.cpp", "int main() { return x; }".into(), "CE"),
        ("g++", "e.cpp", format!("int vast[40001][40001];\n{C}").into(), "AC"),
        ("python3", "gbk.py", b"# \xb5\xb9\xcb\xae\nprint('1 FILL(1)')".into(), "AC"),
        ("python3", "queue.py", utf16("import queue; queue.Queue(); print('1 FILL(1)')"), "AC"),
        ("python3", "r.py", "print(1".into(), "CE"),
        ("python3", "s.py", "raise SystemExit(1)".into(), "RE"),
        ("javac", "t 1.java", java("public class Main", ""), "AC"),
        ("javac", "u.java", java("package hw; public class Pots", ""), "AC"),
        ("javac", "v.java", java("class Main", "long[] all = new long[99000000];"), "MLE"),
        ("javac", "v2.java", java("class Main", "long[] most = new long[23000000];"), "AC"),
        ("javac", "v3.java", java("class Main", garbage), "AC"),
        ("javac", "v3b.java", java("class Main", caught), "AC"),
        ("javac", "v3c.java", java("class Main", in_a_thread), "MLE"),
        ("javac", "v4.java", java("class Main", deep_throw), "RE"),
        (
            "rustc",
            "w.rs",
            format!("fn f() {{ if let Some(_) = Some(1) && true {{}} }} {RUST}").into(),
            "AC",
        ),
    ];
    let (env, mut expected) = (TestEnv::with_one_case(), Vec::new());
    for (_, name, source, verdict) in sources.iter().filter(|(compiler, ..)| is_installed(compiler))
    {
        env.write(&format!("class/{name}"), source);
        expected.push(*verdict);
    }
    let report = env.judge(GRADE);
    assert_eq!(report.column("submissions", "verdict"), expected.join(" "), "{}", report.text);
    assert_eq!(report.text.contains("java.lang.Error"), env.path("class/v4.java").exists());
}

#[test]
fn a_missing_or_broken_compiler_is_the_judges_trouble() {
    let env = TestEnv::with_one_case();
    env.write("class/a.c", C);
    env.finish(env.command(GRADE).env("PATH", "/nonexistent"))
        .assert(2, "cannot start `gcc`")
        .assert(2, "1 JE");
    env.finish(&mut with_fake_gcc(&env, "echo no cc1; exit 1"))
        .assert(2, "`gcc` does not work: no cc1");
}

#[test]
fn a_source_that_hangs_the_compiler_is_a_compile_error() {
    let env = TestEnv::with_one_case();
    env.write("class/a.c", "hang");
    env.write("class/b.rs", RUST);
    // Of a compiler's limits, the one on output is the quickest to reach.
    let script = "grep -q hang main.c || exit 0; yes 'error: and another thing'";
    let report = env.finish(&mut with_fake_gcc(&env, script));
    assert_eq!(
        report.assert(0, "the compiler was stopped").column("submissions", "verdict"),
        "CE AC"
    );
}

#[test]
fn an_interrupted_build_leaves_no_temporary_file() {
    let env = TestEnv::with_one_case();
    env.write("class/a.c", C);
    let script = format!("touch $TMPDIR/cc.s '{}'; sleep 600", env.path("started").display());
    let mut judge =
        with_fake_gcc(&env, &script).arg("--no-sandbox").stdout(Stdio::null()).spawn().unwrap();
    env.wait_for("started", &mut judge);
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    assert_eq!(judge.wait().unwrap().code(), None);
    env.assert_no_scratch();
}

#[test]
fn run_and_stress_take_a_source_file_too() {
    let env = TestEnv::with_one_case();
    env.write("a.rs", RUST);
    env.write("b.rs", "fn");
    env.judge("run s --source a.rs").assert(0, "1 AC");
    assert_eq!(
        env.judge("stress -f poj --source b.rs").assert(1, "compile error").json["verdict"],
        "CE"
    );
    env.write("bad/1.in", "x");
    assert_eq!(env.judge("run bad s -f poj --source b.rs").verdicts(), "JE CE");
    env.judge("run s --source s/1.in").assert(2, "not a C, C++");
    env.judge("run s --source c.rs").assert(2, "cannot read c.rs");
    env.judge("grade . -f poj").assert(0, "built-in/01-sample");
}
