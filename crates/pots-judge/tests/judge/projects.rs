//! Programs of several files, among scratch files and litter.

use crate::{C_ANSWER, TestEnv, is_installed};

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
    assert_eq!(programs, ["alone.c AC", "src/main.cpp AC"]);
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
    assert_eq!(programs, ["src/app/Main.java AC"]);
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

#[test]
fn a_file_of_globals_and_a_long_chain_of_files_are_linked() {
    if !is_installed("g++") {
        return;
    }
    let main = |declaration| {
        format!("#include <stdio.h>\n{declaration}\nint main() {{ if (!seen[7]) {C_ANSWER} }}")
    };
    let mut files = vec![
        ("a/main.c".to_owned(), main("extern int seen[];")),
        ("a/globals.c".to_owned(), "#define MAX 100\nint seen[(MAX+1)*(MAX+1)];".to_owned()),
        ("b/main.cpp".to_owned(), main("#include <vector>\nextern std::vector<int> seen;")),
        ("b/globals.cpp".to_owned(), "#include <vector>\nstd::vector<int> seen(10201);".to_owned()),
        ("c/main.c".to_owned(), "void f1(void); int main() { f1(); }".to_owned()),
        ("c/16.c".to_owned(), format!("#include <stdio.h>\nvoid f16(void) {{ {C_ANSWER} }}")),
    ];
    for (own, next) in (1..16).zip(2..) {
        files.push((
            format!("c/{own}.c"),
            format!("void f{next}(void); void f{own}(void) {{ f{next}(); }}"),
        ));
    }
    let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    assert_eq!(grade(&files), ["a/main.c AC", "b/main.cpp AC", "c/main.c AC"]);
}

#[test]
fn a_draft_that_compiles_does_no_harm_either() {
    if !is_installed("gcc") {
        return;
    }
    let programs = grade(&[
        (
            "alone.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { printf(\"%ld FILL(1)\", 1 + strtol(*v, 0, 10)); }",
        ),
        ("draft.c", "long strtol() { return 7; }"),
        ("main.c", "void say(void); int main() { say(); }"),
        ("say_draft.c", "void unwritten(void); void say(void) { unwritten(); }"),
        ("say_final (1).c", "void say(void) {}"),
        ("say_final.c", "#include <stdio.h>\nvoid say(void) { puts(\"1 FILL(1)\"); }"),
    ]);
    assert_eq!(programs, ["alone.c AC", "main.c AC"]);
}

#[test]
fn a_failed_build_shows_the_error_of_a_file_that_was_left_out() {
    let java = "class Main { public static void main(String[] a) { Say.it(); } }";
    for (compiler, files, error) in [
        (
            "gcc",
            [
                ("p/a.c", "void say(void); int main() { say(); }"),
                ("p/say.c", "void say(void) { typo; }"),
            ],
            "say.c:1:18: error",
        ),
        (
            "javac",
            [("p/a.java", java), ("p/say.java", "class Say { static void it() { typo; } }")],
            "say.java:1: error",
        ),
    ] {
        if is_installed(compiler) {
            let env = TestEnv::new(&files);
            let report = env.judge("stress p -f poj");
            assert!(!report.assert(1, "CE").assert(1, error).text.contains("pots-judge-"));
        }
    }
}

#[test]
fn python_finds_its_modules_however_it_names_them() {
    if !is_installed("python3") {
        return;
    }
    let programs = grade(&[
        ("a/pots.py", "import sys\ndef main():\n    print('1 FILL(1)')\nif True: sys.exit(main())"),
        ("a/test_pots.py", "def test():\n    import pots"),
        ("b/main.py", "import importlib\nimportlib.import_module('work').solve()"),
        ("b/work.py", "import queue\nqueue.Queue()\ndef solve(): print('1 FILL(1)')"),
        ("queue.py", "raise SystemExit(3)"),
        ("{format}/x:y/main.py", "import top\nprint(top.LINE)"),
        ("{format}/top.py", "LINE = '1 FILL(1)'"),
    ]);
    assert_eq!(programs, ["a/pots.py AC", "b/main.py AC", "{format}/x:y/main.py AC"]);
    assert_eq!(grade(&[("a.py", "X = 1"), ("b.py", "import missing")]), ["b.py RE"]);
}

#[test]
fn a_header_may_be_named_in_another_letter_case() {
    if is_installed("gcc") {
        let programs = grade(&[
            ("src/main.c", "#include \"add.h\"\n#include \"../LIB/say.h\"\nint main() { say(); }"),
            ("src/Add.h", "#pragma once\n#include <stdio.h>\nint once = 1;"),
            ("lib/Say.h", "#include \"Add.h\"\nvoid say(void) { puts(\"1 FILL(1)\"); }"),
        ]);
        assert_eq!(programs, ["src/main.c AC"]);
    }
}

#[test]
fn javas_main_may_be_in_a_nested_class() {
    if is_installed("javac") {
        let source = "public class A { static class B { public static void main(String[] a) { System.out.println(\"1 FILL(1)\"); } } }";
        assert_eq!(grade(&[("A.java", source)]), ["A.java AC"]);
    }
}

#[test]
fn a_shared_header_never_hides_the_systems() {
    if is_installed("gcc") {
        let env = TestEnv::with_one_case();
        env.write("class/stdio.h", "#error not this one");
        env.write("class/a.c", format!("#include \"stdio.h\"\nint main() {{ {C_ANSWER} }}"));
        env.judge("grade class --suite s").assert(0, "1 AC");
    }
}

#[test]
fn a_folder_with_one_program_is_a_source_and_one_with_several_lists_them() {
    let env = TestEnv::with_one_case();
    env.write("l.toml", "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']");
    env.write("p/src/main.rs", "mod jug;\nfn main() { println!(\"{}\", jug::LINE) }");
    env.write("p/src/jug.rs", "pub const LINE: &str = \"1 FILL(1)\";");
    env.write("p/helper.sh", "x=1");
    env.judge("run s --source p --languages l.toml").assert(0, "1 AC");
    env.judge("stress p -f poj --max 1 --for 0s").assert(0, "accepted");
    env.judge("run s --source p/src/main.rs").assert(1, "1 CE");
    env.write("p/old.sh", "echo impossible");
    env.judge("run s --source p --languages l.toml")
        .assert(2, "2 programs")
        .assert(2, "old.sh src/main.rs");
    env.judge("run s --source p --languages l.toml --main old").assert(1, "1 WA");
    env.judge("run s --source s").assert(2, "s holds no program");
}

#[test]
fn only_files_of_the_name_that_was_set_are_graded() {
    let env = TestEnv::with_one_case();
    env.write("l.toml", "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']");
    env.write("class/ann/src/Pots.sh", "echo impossible");
    env.write("class/ann/reference.sh", "echo 1 'FILL(1)'");
    env.write("class/bo/pots.old.sh", "echo 1 'FILL(1)'");
    for name in ["pots", "pots.sh", "src/pots"] {
        let report = env.judge(&format!("grade class --suite s --languages l.toml --main {name}"));
        assert_eq!(
            report.assert(0, "only files named").column("submissions", "submission"),
            "ann/src/Pots.sh"
        );
    }
}

#[test]
fn an_empty_test_does_not_make_a_helper_a_program() {
    let env = TestEnv::new(&[
        ("l.toml", "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']"),
        ("c/ann/main.sh", "read a b; echo $((a + b))"),
        ("c/ann/helper.sh", "x=1"),
        ("c/bo/notes.txt", ""),
        ("s/suite.toml", "compare = 'exact'"),
        ("s/1.in", ""),
        ("s/1.ans", "0"),
        ("s/2.in", "\u{feff}"),
        ("s/2.ans", "0"),
    ]);
    for count in [2, 3] {
        env.judge("run s --source c/ann --languages l.toml").assert(0, &format!("{count} AC"));
        let report = env.judge("grade c --suite s --languages l.toml");
        assert_eq!(report.column("submissions", "submission"), "ann/main.sh");
        assert!(!report.text.contains("review: ann"), "{}", report.text);
        env.write("s/3.in", "10 20\n");
        env.write("s/3.ans", "30");
    }
}

#[test]
fn a_shared_helper_is_built_with_each_programs_own_header() {
    if is_installed("gcc") {
        let main = "void say(void); int main() { say(); }";
        let programs = grade(&[
            (
                "lib/say.c",
                "#include <stdio.h>\n#include \"config.h\"\nvoid say(void) { puts(TEXT); }",
            ),
            ("v1/config.h", "#define TEXT \"impossible\""),
            ("v1/main.c", main),
            ("v2/config.h", "#define TEXT \"1 FILL(1)\""),
            ("v2/main.c", main),
        ]);
        assert_eq!(programs, ["v1/main.c WA", "v2/main.c AC"]);
    }
}

#[test]
fn the_report_names_the_script_that_was_judged_and_one_that_failed() {
    if is_installed("python3") {
        let env =
            TestEnv::new(&[("p/solution.py", "sys.stdin.read()"), ("p/scratch.py", "print(1)")]);
        env.judge("stress p -f poj")
            .assert(1, "Judging scratch.py. note solution.py: it failed before it read")
            .assert(1, "NameError: name 'sys' is not defined")
            .assert(1, "--main solution.py");
    }
}
