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
        ("old/queue.py", "broken("),
        ("setup.py", "print('1 FILL(1)')"),
        ("myenv/pyvenv.cfg", ""),
        ("myenv/bin/tool.py", ""),
    ]);
    assert_eq!(programs, ["old/queue.py CE", "src/solve.py AC"]);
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

#[test]
fn c_files_operators_and_helpers_with_a_disabled_main_are_linked_too() {
    if !is_installed("g++") {
        return;
    }
    let main = "extern \"C\" char *text(); struct N {}; void operator<(N, const char *); void operator>(N, N) {}\nint main() { N() < text(); }";
    let programs = grade(&[
        ("main.cpp", main),
        (
            "text.c",
            "#include <stdlib.h>\n#include <string.h>\nchar *text() { char *new = malloc(99); return strcpy(new, \"1 FILL(1)\"); }",
        ),
        (
            "print.cpp",
            "#include <cstdio>\nstruct N {}; void operator<(N, const char *text) { puts(text); }\n#if 0\nint main() {}\n#endif",
        ),
        ("stdafx.cpp", ""),
    ]);
    assert_eq!(programs, ["main.cpp AC", "print.cpp CE"]);
}

#[test]
fn a_java_class_of_the_authors_own_outranks_the_librarys_unless_it_is_broken() {
    if !is_installed("javac") {
        return;
    }
    let main = |body| {
        format!(
            "import java.util.*; class Main {{ public static void main(String[] a) {{ {body} }} }}"
        )
    };
    let programs = grade(&[
        ("a/Main.java", &main("System.out.println(new Stack().toString());")),
        ("a/Stack.java", "class Stack { public String toString() { return \"1 FILL(1)\"; } }"),
        ("b/Main.java", &main("new Vector(); System.out.println(\"1 FILL(1)\");")),
        ("b/Vector.java", "class Vector { broken"),
        ("c/Main.java", &main("new Node();")),
        ("c/old/Main.java", &(main("System.out.println(\"1 FILL(1)\");") + " class Node {}")),
    ]);
    assert_eq!(
        programs,
        ["a/Main.java AC", "b/Main.java AC", "c/Main.java CE", "c/old/Main.java AC"]
    );
}

#[test]
fn a_python_program_is_graded_even_if_its_test_imports_it() {
    if !is_installed("python3") {
        return;
    }
    let programs = grade(&[
        (
            "pots.py",
            "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/lib')\nfrom work import solve\nsolve()",
        ),
        ("lib/work.py", "def solve():\n    print('1 FILL(1)')"),
        ("test_pots.py", "import pots\nassert False"),
    ]);
    assert_eq!(programs, ["pots.py AC", "test_pots.py RE"]);
}
