//! Programs of several files, among scratch files and litter.

use crate::{TestEnv, is_installed};

/// Grades one student's files beside a second student's, and returns each program with its verdict.
fn grade(files: &[(&str, &str)]) -> Vec<String> {
    let env = TestEnv::with_one_case();
    env.write("class/other/notes.pdf", "");
    for (name, text) in files {
        env.write(&format!("class/ann/{name}"), text);
    }
    let report = env.judge("grade class --suite s");
    let rows = report.json["submissions"].as_array().unwrap_or_else(|| panic!("{}", report.text));
    println!("{}", report.text);
    rows.iter()
        .map(|row| {
            format!(
                "{} {}",
                &row["submission"].as_str().unwrap()[4..],
                row["verdict"].as_str().unwrap()
            )
        })
        .collect()
}

#[test]
fn c_and_cpp_are_linked_with_only_the_files_that_they_need() {
    if !is_installed("g++") {
        return;
    }
    let programs = grade(&[
        ("src/main.cpp", "#include \"jug.h\"\nint main() { Jug().answer(); }"),
        ("include/jug.h", "struct Jug { void answer(); };"),
        ("src/a_draft.cpp", "#include \"jug.h\"\nvoid Jug::answer() { this does not compile }"),
        (
            "src/real.cpp",
            "#include \"jug.h\"\n#include <cstdio>\nextern const char *text;\nvoid Jug::answer() { puts(text); }",
        ),
        ("src/text.cpp", "const char *text = \"1 FILL(1)\";"),
        ("src/unused.cpp", "broken("),
        ("alone.c", "#include \"part.c\"\nint main() { say(); }"),
        ("part.c", "#include <stdio.h>\nvoid say(void) { puts(\"1 FILL(1)\"); }"),
        ("Makefile", "all:\n\tfalse"),
        ("build/CMakeFiles/3.1/CMakeCCompilerId.c", "int main() {}"),
    ]);
    assert_eq!(programs, ["alone.c AC", "src/main.cpp AC", "src/unused.cpp CE"]);
}

#[test]
fn java_classes_are_compiled_together() {
    if !is_installed("javac") {
        return;
    }
    let programs = grade(&[
        (
            "src/app/Main.java",
            "package app; import model.*; public class Main { public static void main(String[] a) { new Jug().answer(); } }",
        ),
        (
            "src/model/Jug.java",
            "package model; public class Jug { public void answer() { System.out.println(Text.LINE); } }",
        ),
        (
            "src/model/strings.java",
            "package model; class Text { static String LINE = \"1 FILL(1)\"; }",
        ),
        ("src/app/Scratch.java", "class Scratch { broken"),
    ]);
    assert_eq!(programs, ["src/app/Main.java AC", "src/app/Scratch.java CE"]);
}

#[test]
fn python_imports_its_authors_modules_and_runs_no_setup_file() {
    if !is_installed("python3") {
        return;
    }
    let programs = grade(&[
        (
            "src/solve.py",
            "import queue\nfrom pkg import (\n    text,\n)\nimport src.main\nqueue.Queue()\nprint(text.LINE + src.main.END)",
        ),
        ("src/main.py", "END = ''"),
        ("src/pkg/__init__.py", ""),
        ("src/pkg/text.py", "from .inner import LINE"),
        ("src/pkg/inner.py", "LINE = '1 FILL(1)'"),
        ("queue.py", "broken("),
        ("setup.py", "print('1 FILL(1)')"),
        ("myenv/pyvenv.cfg", ""),
        ("myenv/bin/tool.py", ""),
    ]);
    assert_eq!(programs, ["queue.py CE", "src/solve.py AC"]);
}

#[test]
fn rust_finds_its_modules_and_runs_no_build_script() {
    let programs = grade(&[
        ("src/main.rs", "mod jug;\nfn main() { println!(\"{}\", jug::text::LINE) }"),
        ("src/jug.rs", "pub mod text;"),
        ("src/jug/text/mod.rs", "pub const LINE: &str = \"1 FILL(1)\";"),
        ("build.rs", "fn main() {}"),
        ("target/debug/build/out.rs", "fn main() {}"),
    ]);
    assert_eq!(programs, ["src/main.rs AC"]);
}

#[test]
fn the_precompiled_library_changes_no_result() {
    if !is_installed("g++") {
        return;
    }
    let env = TestEnv::with_one_case();
    for (name, rest) in [
        ("a", ""),
        ("b", "#include <bits/stdc++.h>"),
        ("c", "int data, x = data;"),
        ("d", "#define int long long"),
    ] {
        let main = "signed main() { cout << \"1 FILL(1)\"; }";
        env.write(
            &format!("class/{name}.cpp"),
            format!("#include <bits/stdc++.h>\nusing namespace std;\n{rest}\n{main}"),
        );
    }
    let report = env.judge("grade class --suite s");
    assert_eq!(report.assert(0, "4 AC").column("submissions", "built_as"), "C++ C++ C++11 C++");
}
