//! Solutions written for other judges' compilers, and languages that a user adds.

use crate::{C_ANSWER, TestEnv, has_sandbox, is_installed};

#[test]
fn a_source_is_built_in_the_first_dialect_that_takes_it() {
    if !is_installed("g++") {
        return;
    }
    let cpp = |globals: &str, body: &str| {
        format!(
            "#include <iostream>\nusing namespace std;\n{globals}\nint main() {{ {body} cout << \"1 FILL(1)\"; }}"
        )
    };
    let sources = [
        ("a.cpp", cpp("", ""), "C++"),
        ("b.cpp", cpp("int next, end, hash;", "next = end = hash;"), "C++98"),
        ("c.cpp", cpp("int data, visit;", "data = visit;"), "C++11"),
        ("d.cpp", cpp("#include <cstdio>", "char line[99]; gets(line);"), "C++11"),
        ("e.cpp", cpp("", "int a[1]; memset(a, 0, 4);"), "C++, with <cstring> added"),
        (
            "f.cpp",
            cpp("int next;", "memset(&next, 0, 4); scanf(\"%d\", &next);"),
            "C++98, with <cstring> and <cstdio> added",
        ),
        ("g.cpp", cpp("int data; auto f() { return data; }", ""), "C++14"),
        ("h.cpp", cpp("", "string().contains('a');"), "C++23"),
        ("i.c", cpp("", ""), "C++"),
        (
            "j.c",
            format!("#include <stdio.h>\nint restrict = 1;\nmain() {{ {C_ANSWER} return 0; }}"),
            "C89",
        ),
    ];
    let env = TestEnv::with_one_case();
    for (name, source, _) in &sources {
        env.write(&format!("class/{name}"), source);
    }
    env.write("class/k.cpp", cpp("", "typo; auto later = 1;"));
    let report = env.judge("grade class --suite s");
    report.assert(0, "10 AC, 1 CE").assert(0, "built as C++98").assert(0, "k.cpp:4:14: error");
    for (index, (name, _, dialect)) in sources.iter().enumerate() {
        let built_as = report.json["submissions"][index]["built_as"].as_str().unwrap();
        assert_eq!(
            built_as.replace("<cstdio> and <cstring>", "<cstring> and <cstdio>"),
            *dialect,
            "{name}"
        );
    }
    assert!(!report.json["submissions"][10]["message"].as_str().unwrap().contains("later’"));
    env.judge("run s --source class/e.cpp").assert(0, "built as C++, with <cstring> added");
}

#[test]
fn c_from_before_the_latest_standards_builds_on_a_compiler_that_refuses_it() {
    if !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write(
        "a.c",
        format!("#include <stdio.h>\ntypedef int bool;\nmain() {{ {C_ANSWER} return 0; }}"),
    );
    // Like gcc 15, this one refuses such a program unless it is asked for an older standard.
    let gcc = "#!/bin/sh\nPATH=${PATH#*/fake:}\ncase \"$*\" in *-std=*) exec gcc \"$@\";; esac\nexec gcc -Dbool=_Bool -Werror=implicit-int \"$@\"";
    env.write_program("fake/gcc", gcc);
    let path = format!("{}:{}", env.path("fake").display(), std::env::var("PATH").unwrap());
    env.finish(env.command("run s --source a.c").env("PATH", path)).assert(0, "built as C11");
}

#[test]
fn python_runs_despite_warnings_legacy_comments_and_the_users_locale() {
    if !is_installed("python3") {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write("s/1.in", "1 1 1\n\n");
    env.write("class/a.py", "x = 1\n".to_owned() + &"x is 1\n".repeat(300) + "print('1 FILL(1)')");
    env.write("class/b.py", b"# coding homework\n# \xb5\xb9\xcb\xae\nprint('1 FILL(1)')");
    env.write(
        "class/c.py",
        "import sys\nfor line in sys.stdin:\n    a, b, c = line.split()\n    print('1 FILL(1)')",
    );
    env.write("class/d.py", "import sys\nprint('倒水', file=sys.stderr)\nprint('1 FILL(1)')");
    env.finish(env.command("grade class --suite s").env("LC_ALL", "C")).assert(0, "4 AC");
}

#[test]
fn a_python_2_source_is_run_by_python_2_or_left_in_doubt() {
    let env = TestEnv::with_one_case();
    env.write("a.py", "#!/usr/bin/env python2\nprint \"1 FILL(1)\"");
    // A version manager's stand-in, for a version that is not installed.
    env.write_program("bin/python2", "#!/bin/sh\necho 'python2: command not found' >&2; exit 127");
    env.finish(env.command("run s --source a.py").env("PATH", env.path("bin")))
        .assert(2, "cannot start `python2`");
    env.write("b.py", "print \"1 FILL(1)\"");
    if is_installed("python3") {
        let path = format!("{}:{}", env.path("bin").display(), std::env::var("PATH").unwrap());
        env.finish(env.command("run s --source b.py").env("PATH", path))
            .assert(1, "1 CE")
            .assert(1, "Python 2 is not installed");
    }
    if is_installed("python2") && is_installed("python3") {
        env.judge("run s --source a.py").assert(0, "1 AC");
        env.judge("run s --source b.py").assert(0, "built as Python 2");
    }
}

#[test]
fn a_java_class_may_have_any_name_in_any_locale() {
    if !is_installed("javac") {
        return;
    }
    let env = TestEnv::with_one_case();
    let body = r#"java.io.File.createTempFile("tmp", null); System.out.println("1 FILL(1)");"#;
    env.write("a.java", format!("public class 倒水 {{ public static void main(String[] a) throws Exception {{ {body} }} }}"));
    env.finish(env.command("run s --source a.java").env("LC_ALL", "C")).assert(0, "1 AC");
}

#[test]
fn a_user_can_add_a_language_and_it_runs_confined() {
    let env = TestEnv::with_one_case();
    env.write("l.toml", "[shell]\nextensions = ['.SH']\nrun = ['sh', '{source}']");
    env.write("class/a.sh", "echo 1 'FILL(1)'");
    env.write("class/b.sh", format!("read line < {:?} && echo 1 'FILL(1)'", env.path("s/1.in")));
    for args in ["grade class --suite s", "run s --source class/a.sh"] {
        env.judge(args).assert(2, "--languages FILE").assert(2, "`-- COMMAND`");
    }
    let verdicts = |option| {
        env.judge(&format!("grade class --suite s --languages l.toml {option}"))
            .column("submissions", "verdict")
    };
    assert_eq!(verdicts("--no-sandbox"), "AC AC");
    if has_sandbox() {
        assert_eq!(verdicts(""), "AC RE");
    }

    for (table, cause) in [
        ("[x]\nextensions = ['x']", "missing field `run`"),
        ("[x]\nextensions = ['x']\nrun = []", "`run` is empty"),
        ("[x]\nextensions = ['x']\nrun = ['x', '{src}']", "`{src}` is not one of"),
    ] {
        env.write("l.toml", table);
        env.judge("run s --source class/a.sh --languages l.toml")
            .assert(2, "l.toml")
            .assert(2, cause);
    }
}

#[test]
fn a_user_can_replace_a_language() {
    let env = TestEnv::with_one_case();
    env.write("l.toml", "[rust]\nextensions = ['rs']\nbuild = ['rustc', '--cfg=MINE', '-o', '{program}', '{source}']\nrun = ['{program}']");
    env.write("a.rs", r#"fn main() { if cfg!(MINE) { println!("1 FILL(1)") } }"#);
    env.judge("run s --source a.rs --languages l.toml").assert(0, "1 AC");
}

#[test]
fn a_visual_studio_project_builds() {
    if !is_installed("g++") {
        return;
    }
    let body = r#"__int64 a = -1, b; int c; scanf_s("%I64d %I64d %d", &a, &b, &c); printf("%I64d FILL(%d)", a, c);"#;
    let env = TestEnv::with_one_case();
    for (name, text) in [
        (
            "a/main.cpp",
            format!("#include \"stdafx.h\"\nint _tmain(int n, _TCHAR *v[]) {{ {body} return 0; }}"),
        ),
        (
            "a/stdafx.h",
            "#include \"targetver.h\"\n#include <stdio.h>\n#include <tchar.h>".to_owned(),
        ),
        ("a/targetver.h", "#include <SDKDDKVer.h>".to_owned()),
        ("a/stdafx.cpp", "#include \"stdafx.h\"".to_owned()),
        (
            "b.cpp",
            format!(
                "#include \"pch.h\"\n#include <Windows.h>\n#include <iostream>\nvoid main() {{ {body} }}"
            ),
        ),
        (
            "c.c",
            format!(
                "#include <conio.h>\n#include <stdio.h>\nint main(void) {{ {body} _getch(); }}"
            ),
        ),
        (
            "d.cpp",
            format!(
                "#include <iostream>\nusing namespace std;\nint next;\nint main() {{ next = 0; {body} }}"
            ),
        ),
    ] {
        env.write(&format!("class/{name}"), text);
    }
    let report = env.judge("grade class --suite s");
    let dialects = report.assert(0, "4 AC").column("submissions", "built_as");
    assert_eq!(dialects, "Visual C++ Visual C++ Visual C Visual C++98");
}

#[test]
fn a_global_that_a_header_defines_does_not_cost_main_its_exit_code() {
    if is_installed("gcc") {
        let env = TestEnv::with_one_case();
        env.write("p/total.h", "#include <stdio.h>\nint total; void add(void);");
        env.write("p/add.c", "#include \"total.h\"\nvoid add(void) { total++; }");
        env.write(
            "p/main.c",
            "#include \"total.h\"\nint main() { add(); printf(\"%d FILL(1)\", total); }",
        );
        env.judge("run s --source p").assert(0, "built as C11");
    }
}

/// From gcc 14, both of these are errors unless it is asked to allow them.
#[test]
fn visual_c_is_as_lenient_as_the_other_dialects() {
    if is_installed("gcc") {
        let env = TestEnv::with_one_case();
        let headers = "#include <conio.h>\n#include <stdio.h>\n#include <stdlib.h>";
        let sort = "int v[1]; int less(int *a, int *b) { return *a - *b; }";
        env.write("class/a.c", format!("{headers}\nmain() {{ {C_ANSWER} }}"));
        env.write(
            "class/b.c",
            format!("{headers}\n{sort}\nint main() {{ qsort(v, 1, 4, less); {C_ANSWER} }}"),
        );
        env.judge("grade class --suite s").assert(0, "2 AC");
    }
}

#[test]
fn a_template_with_endless_errors_is_an_ordinary_compile_error() {
    if is_installed("g++") {
        let env = TestEnv::with_one_case();
        let source =
            "template <class T> class A { A<T *> operator->(); };\nint main() { A<int> a; a->x; }";
        env.write("a.cpp", source);
        let report = env.judge("run s --source a.cpp");
        assert!(!report.assert(1, "1 CE").assert(1, "is private").text.contains("was stopped"));
    }
}

#[test]
fn the_teachers_language_does_not_translate_the_linkers_messages() {
    if is_installed("gcc") {
        let env = TestEnv::with_one_case();
        let say = format!("#include <stdio.h>\nvoid say(void) {{ {C_ANSWER} }}");
        env.write("p/main.c", "void say(void), stop(void); int main() { say(); stop(); }");
        env.write("p/a.c", &say);
        env.write("p/both.c", say + "\nvoid stop(void) {}");
        env.write("p/only_stop.c", "void stop(void) {}");
        env.finish(env.command("run s --source p --no-sandbox").env("LANGUAGE", "fr"))
            .assert(0, "1 AC");
    }
}

#[test]
fn a_java_main_outside_any_class_is_a_program() {
    if !is_installed("javac") {
        return;
    }
    let env = TestEnv::with_one_case();
    let main = r#"void main() { System.out.println("1 FILL(1)"); }"#;
    env.write("class/a.java", main);
    env.write("class/b.java", format!("record Jug(int level) {{}} {main}"));
    env.write("class/c/Final.java", main);
    env.write("class/c/Main.java", "public class Main { public static void main(String[] a) {} }");
    // Before Java 25, it does not compile.
    let mut javac = std::process::Command::new("javac");
    let is_allowed =
        javac.args(["-d", "."]).arg("class/a.java").current_dir(env.path(".")).output();
    let expected = if is_allowed.unwrap().status.success() { "AC AC AC PE" } else { "CE CE CE PE" };
    assert_eq!(env.judge("grade class --suite s").column("submissions", "verdict"), expected);
}

#[test]
fn warnings_change_neither_what_builds_nor_the_error_that_is_shown() {
    if is_installed("g++") {
        let env = TestEnv::with_one_case();
        let flood = "{ char *text = \"a\"; }\n".repeat(1000);
        let source =
            |last| format!("#include <cstdio>\nint main() {{ {C_ANSWER} {flood} {last}; }}");
        env.write("class/a.cpp", source("char narrow[] = {300}"));
        env.write("class/b.cpp", source("strlen(\"\")"));
        env.write("class/c.cpp", source("typo"));
        let report = env.judge("grade class --suite s");
        assert_eq!(report.column("submissions", "built_as"), "C++ C++, with <cstring> added ");
        assert!(!report.assert(0, "typo").text.contains("warning"), "{}", report.text);
    }
}
