//! How many runs of a compiler a class takes, and how much disk and memory.

use crate::{C_ANSWER, TestEnv, is_installed};

/// Grades `class` with a compiler that logs its arguments, after running `before`.
fn compiler_log(env: &TestEnv, before: &str) -> String {
    let log = env.path("log").display().to_string();
    env.write_program(
        "cc",
        &format!("#!/bin/sh\n{before}\necho \"$@\" >> '{log}'\nexec g++ \"$@\""),
    );
    let build = format!("[{:?}, '-o', '{{program}}', '{{source}}']", env.path("cc"));
    env.write(
        "l.toml",
        format!("[cpp]\nextensions = ['cpp']\nbuild = {build}\nrun = ['{{program}}']"),
    );
    let report = env.judge("grade class --suite s --languages l.toml --no-sandbox -j 1");
    assert!(
        report.column("submissions", "verdict").split(' ').all(|code| code == "AC"),
        "{}",
        report.text
    );
    env.read("log")
}

#[test]
fn each_file_is_compiled_once_and_a_single_source_takes_one_run() {
    if !is_installed("g++") {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write("class/solo.cpp", format!("#include <stdio.h>\nint main() {{ {C_ANSWER} }}"));
    assert_eq!(compiler_log(&env, "").lines().count(), 1);

    let env = TestEnv::with_one_case();
    for number in 0..15 {
        env.write(
            &format!("class/ann/h{number}.cpp"),
            format!("#include <stdio.h>\nvoid f{number}() {{ {C_ANSWER} }}"),
        );
    }
    for number in 0..5 {
        env.write(
            &format!("class/ann/p{number}.cpp"),
            format!("void f{number}(); int main() {{ f{number}(); }}"),
        );
    }
    env.write("class/bo/notes.txt", "");
    assert_eq!(compiler_log(&env, "").matches(".cpp").count(), 20);
}

#[test]
fn each_version_of_a_project_compiles_only_its_own_helpers() {
    if !is_installed("g++") {
        return;
    }
    let env = TestEnv::with_one_case();
    for version in 0..4 {
        let folder = format!("class/ann/v{version}");
        env.write(&format!("{folder}/src/main.cpp"), "void say(); int main() { say(); }");
        env.write(
            &format!("{folder}/lib/say.cpp"),
            format!("#include <stdio.h>\nvoid say() {{ {C_ANSWER} }}"),
        );
    }
    env.write("class/bo/notes.txt", "");
    assert_eq!(compiler_log(&env, "").matches(".cpp").count(), 8);
}

#[test]
fn large_programs_do_not_all_wait_on_the_disk() {
    if !is_installed("g++") {
        return;
    }
    let env = TestEnv::with_one_case();
    for number in 0..4 {
        env.write(
            &format!("class/ann/{number}.cpp"),
            format!("#include <stdio.h>\nint main() {{ {C_ANSWER} }}"),
        );
    }
    env.write("class/bo/notes.txt", "");
    // Each build leaves 200 MiB, so only the first is kept from its trial until it is graded.
    let count_programs = format!(
        "dd if=/dev/null of=large bs=1048576 seek=200; find .. -name solution-program | wc -l >> '{}'",
        env.path("kept").display()
    );
    compiler_log(&env, &count_programs);
    assert_eq!(env.read("kept").split_whitespace().collect::<String>(), "0111000");
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_header_that_nothing_includes_costs_little_memory() {
    if !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write(
        "class/ann/words.h",
        (0..1_700_000).map(|number| format!("w{number} ")).collect::<String>(),
    );
    env.write("class/ann/a.c", format!("#include <stdio.h>\nint main() {{ {C_ANSWER} }}"));
    env.write("class/bo/notes.txt", "");
    // A checker's parent is a warden, and the warden's is the judge.
    env.write_program(
        "check",
        "#!/bin/sh\njudge=$(cut -d' ' -f4 /proc/$PPID/stat)\ngrep VmHWM /proc/$judge/status > peak",
    );
    env.judge("grade class --suite s --checker check").assert(0, "1 AC");
    let peak_kib: u64 = env.read("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(peak_kib < 100 * 1024, "{peak_kib}");
}

#[test]
fn the_library_is_precompiled_once_and_then_used() {
    if !is_installed("g++") {
        return;
    }
    let env = TestEnv::with_one_case();
    for number in 0..4 {
        env.write(
            &format!("class/{number}.cpp"),
            format!("#include <bits/stdc++.h>\nint main() {{ {C_ANSWER} }}"),
        );
    }
    // With `-H`, the compiler marks a precompiled header that it uses with `!`.
    let list_headers = format!("exec 2>> '{}'; set -- -H \"$@\"", env.path("headers").display());
    assert_eq!(compiler_log(&env, &list_headers).lines().count(), 5);
    assert_eq!(env.read("headers").lines().filter(|line| line.starts_with("! ")).count(), 4);
}

#[test]
fn each_script_is_copied_once_however_many_are_tried() {
    let env = TestEnv::with_one_case();
    for number in 0..8 {
        env.write(&format!("class/ann/{number}.sh"), "# a helper");
    }
    env.write("class/bo/notes.txt", "");
    // A copy that is made anew for each build would lack the lines that earlier builds added.
    let build = format!("echo >> 7.sh; wc -l < 7.sh >> {}", env.path("lines").display());
    let run = "run = ['sh', '{source}']";
    env.write(
        "l.toml",
        format!("[sh]\nextensions = ['sh']\nbuild = ['sh', '-c', '{build}']\n{run}"),
    );
    env.judge("grade class --suite s --languages l.toml --no-sandbox").assert(0, "8 PE");
    let counts: Vec<u32> = env.read("lines").split_whitespace().flat_map(str::parse).collect();
    assert_eq!(counts, Vec::from_iter(1..=16));
}
