//! Ordinary programs and toolchains work, confined.

use crate::{ANSWER, TestEnv, has_sandbox, is_installed};

/// Judges a right, a wrong and a broken solution in a language from the manual's examples. `template`
/// reads the first number into `variable`, and prints the expression `WORD` as its count of moves.
fn assert_right_and_wrong(compiler: &str, extension: &str, template: &str, variable: &str) {
    if !is_installed(compiler) {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write("l.toml", include_str!("../../../../docs/examples/languages.toml"));
    env.write(&format!("class/a.{extension}"), template.replace("WORD", variable));
    env.write(
        &format!("class/b.{extension}"),
        template.replace("WORD", &format!("{variable} - 1")),
    );
    env.write(&format!("class/c.{extension}"), template.replace("WORD", ") ) ("));
    let report = env.judge("grade class --suite s --languages l.toml");
    assert_eq!(report.column("submissions", "verdict"), "AC WA CE", "{}", report.text);
}

#[test]
fn go() {
    let source = "package main\nimport \"fmt\"\nfunc main() { var a int; fmt.Scan(&a); fmt.Println(WORD, \"FILL(1)\") }";
    assert_right_and_wrong("go", "go", source, "a");
}

#[test]
fn c_sharp() {
    let source = "class A { static void Main() { var a = new System.Numerics.BigInteger(System.Console.Read() - '0'); System.Console.WriteLine((WORD) + \" FILL(1)\"); } }";
    assert_right_and_wrong("mcs", "cs", source, "a");
}

#[test]
fn pascal() {
    assert_right_and_wrong(
        "fpc",
        "pas",
        "var a: integer; begin read(a); writeln(WORD, ' FILL(1)') end.",
        "a",
    );
}

#[test]
fn delphi() {
    let source = "{$APPTYPE CONSOLE} function next: integer; begin read(Result) end; begin writeln(WORD, ' FILL(1)') end.";
    assert_right_and_wrong("fpc", "dpr", source, "next");
}

#[test]
fn php() {
    assert_right_and_wrong(
        "php",
        "php",
        "<?php $a = (int) fgets(STDIN); echo WORD, ' FILL(1)';",
        "$a",
    );
}

#[test]
fn ruby() {
    assert_right_and_wrong("ruby", "rb", "a = gets.to_i; puts WORD, 'FILL(1)'", "a");
}

#[test]
fn javascript() {
    let source =
        "const a = parseInt(require('fs').readFileSync(0)); console.log('%d FILL(1)', WORD);";
    assert_right_and_wrong("node", "js", source, "a");
}

#[test]
fn python_can_copy_and_move_files_and_use_sqlite_in_its_own_folder() {
    if is_installed("python3") {
        let env = TestEnv::with_one_case();
        env.write(
            "a.py",
            "import shutil, sqlite3\nopen('a', 'w').write('1 FILL(1)')\nshutil.copy('a', 'b')\nshutil.copy2('b', 'c')\n\
             shutil.move('c', 'd')\ndb = sqlite3.connect('db')\ndb.execute('create table t (x)')\n\
             db.execute('insert into t values (?)', [open('d').read()])\ndb.commit()\nprint(*db.execute('select x from t').fetchone())",
        );
        env.judge("run s --source a.py").assert(0, "1 AC");
    }
}

#[test]
fn cpp_can_start_a_thread() {
    if is_installed("g++") {
        let env = TestEnv::with_one_case();
        env.write("a.cpp", "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { puts(\"1 FILL(1)\"); }).join(); }");
        env.judge("run s --source a.cpp").assert(0, "1 AC");
    }
}

#[test]
fn a_toolchain_that_the_sandbox_breaks_is_a_judge_error_that_readable_mends() {
    if !has_sandbox() {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write("class/a.x", ANSWER);
    env.write("class/b.x", format!("read line < {:?} && {ANSWER}", env.path("s/1.in")));
    env.write("class/c.x", format!("read line < {:?} && {ANSWER}", env.path("class/a.x")));
    env.write("elsewhere/settings", "");
    env.write_program(
        "shim",
        &format!("#!/bin/sh\n. {:?}\n. \"$1\"", env.path("elsewhere/settings")),
    );
    let shim = env.path("shim");
    for build in [String::new(), format!("build = [{shim:?}, '/dev/null']")] {
        env.write(
            "l.toml",
            format!(
                "[x]\nextensions = ['x']\n{build}\nrun = [{shim:?}, '{{source}}']\nprobe = ':'"
            ),
        );
        let grade = "grade class --suite s --languages l.toml";
        env.judge(grade).assert(2, "3 JE").assert(2, "the sandbox").assert(2, "--readable PATH");
        assert_eq!(
            env.judge(&format!("{grade} --readable . --readable elsewhere"))
                .column("submissions", "verdict"),
            "AC RE RE"
        );
    }
    env.judge("grade class --suite s --readable missing").assert(2, "--readable missing");
}

#[test]
fn the_runtime_of_an_old_jdk_is_part_of_its_installation() {
    let env = TestEnv::with_one_case();
    env.write("jdk/jre/lib/answer", ANSWER);
    env.write_program(
        "jdk/bin/java",
        &format!("#!/bin/sh\n. {:?}", env.path("jdk/jre/lib/answer")),
    );
    env.write("l.toml", format!("[x]\nextensions = ['x']\nrun = [{:?}]", env.path("jdk/bin/java")));
    env.write("class/a.x", "");
    env.judge("grade class --suite s --languages l.toml").assert(0, "1 AC");
}
