//! A student has the marks that their work earns, or else is on the review list with the cause.

use std::process::Command;

use crate::classes::{RIGHT, WRONG, class, grade, review_of, zip};
use crate::{TestEnv, is_installed};

const MAIN: &str = "#include <stdio.h>\n#include \"num.h\"\nint add(int, int);\n\
                    int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", ONE * add(a, b)); }";
const NUM: &str = "#define ONE 1";
const ADD: &str = "int add(int a, int b) { return a + b; }";
/// It passes one of the two tests.
const BUGGY_ADD: &str = "int add(int a, int b) { return a * b; }";
const BROKEN: &str = "int add(int a, int b) { return typo; }";
const JAVA_MAIN: &str = "class Main { public static void main(String[] x) { java.util.Scanner in = new \
                         java.util.Scanner(System.in); System.out.println(Add.of(in.nextInt(), in.nextInt())); } }";
const SCRIPT: &str = "read a b; echo $((a + b))";
const BUGGY_SCRIPT: &str = "read a b; echo $((a * b))";

/// A class that was asked to add two numbers. The answer to one test is 0.
fn sums(files: &[(&str, &str)]) -> TestEnv {
    let env = class(&[
        ("s/suite.toml", b"compare = 'tokens'"),
        ("s/1.in", b"0 0\n"),
        ("s/1.ans", b"0"),
        ("s/2.in", b"2 3\n"),
        ("s/2.ans", b"5"),
        ("c/zed.sh", SCRIPT.as_bytes()),
    ]);
    for (name, text) in files {
        env.write(&format!("c/{name}"), text);
    }
    env
}

/// Checks the score out of 2 of a student with these files, and that their review has each of
/// `parts`. Without any, they must not be listed.
#[track_caller]
fn assert_review(files: &[(&str, &str)], score: u32, parts: &[&str]) {
    let env = sums(&[]);
    for (name, text) in files {
        env.write(&format!("c/ann/{name}"), text);
    }
    assert_anns_review(&env, score, parts);
}

/// Like [`assert_review`], for a class that is in place. Returns her row.
#[track_caller]
fn assert_anns_review(env: &TestEnv, score: u32, parts: &[&str]) -> String {
    let rows = grade(env, "c").1;
    let review = review_of(&rows, "ann");
    assert_eq!(rows[0].split('|').nth(3), Some(&*score.to_string()), "{rows:#?}");
    assert!(parts.iter().all(|part| review.contains(part)), "{review}");
    assert_eq!(review.is_empty(), parts.is_empty(), "{review}");
    rows[0].clone()
}

/// Checks that these uploads to Canvas get full marks, and are listed only if there is a `reason`.
#[track_caller]
fn assert_canvas_review(files: &[(&str, &str)], reason: Option<&str>) {
    let env = sums(&[]);
    for (name, text) in files {
        env.write(&format!("c/ann_1_{name}"), text);
    }
    let row = assert_anns_review(&env, 2, reason.as_slice());
    assert!(row.contains("|2|2|AC|"), "{row}");
}

#[test]
fn a_source_that_was_not_linked_is_named() {
    if !is_installed("g++") {
        return;
    }
    for (buggy, mended) in [
        ("add.c", "add (1).c"),
        ("add.c", "add_fixed.c"),
        ("add.c", "add.cpp"),
        ("old/add.c", "source/sum.c"),
    ] {
        let files = [("main.c", MAIN), ("num.h", NUM), (buggy, BUGGY_ADD), (mended, ADD)];
        assert_review(
            &files,
            1,
            &[&format!("ann/{buggy}"), &format!("without ann/{mended}. Check")],
        );
    }
    let main = "#include <cstdio>\nint (*add)(int, int);\n\
                int main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", add ? add(a, b) : 0); }";
    let plugin =
        "extern int (*add)(int, int); bool done = (add = [](int a, int b) { return a + b; });";
    assert_review(&[("main.cpp", main), ("plugin.cpp", plugin)], 1, &["without ann/plugin.cpp"]);
}

#[test]
fn files_of_one_name_are_named_whatever_the_score_unless_they_are_alike() {
    if is_installed("gcc") {
        let project = [("main.c", MAIN), ("add.c", ADD), ("include/num.h", "#define ONE 1\n")];
        let with = |file| [&project[..], &[file]].concat();
        let both = "different contents: ann/bak/num.h, ann/include/num.h. Check";
        assert_review(&with(("bak/num.h", "#define ONE 2")), 1, &[both]);
        assert_review(&with(("old/NUM.H", "#define ONE 2")), 2, &["ann/old/NUM.H"]);
        assert_review(&with(("bak/num.h", "#define ONE 1\r\n")), 2, &[]);
        let files = [("main.c", MAIN), ("num.h", NUM), ("add.c", BROKEN), ("old/add.c", ADD)];
        assert_review(&files, 2, &["ann/add.c, ann/old/add.c"]);
    }
    if is_installed("javac") {
        let add = |sum| format!("class Add {{ static int of(int a, int b) {{ return {sum}; }} }}");
        let (broken, buggy, right) = (add("a +"), add("a * b"), add("a + b"));
        let files = [("Main.java", JAVA_MAIN), ("Add.java", &broken), ("old/Add.java", &right)];
        assert_review(&files, 2, &["ann/Add.java, ann/old/Add.java"]);
        let files = [("Main.java", JAVA_MAIN), ("Add.java", &broken), ("old/Sum.java", &buggy)];
        assert_review(&files, 1, &["left out of the build: ann/Add.java (Add.java:1: error"]);
    }
}

#[test]
fn an_older_canvas_version_does_not_stand_in_for_a_broken_one_in_silence() {
    if !is_installed("gcc") {
        return;
    }
    for older_name in ["7_add.c", "7_add-1.c"] {
        let passed_over =
            format!("had ann_1_{older_name}, and did without the newer ann_1_8_add-2.c");
        for (older, newer, reason) in [
            (ADD, BROKEN, Some(&*passed_over)),
            (ADD, "int unfinished;", Some(&passed_over)),
            (
                ADD,
                &format!("{BUGGY_ADD}\n#ifdef TEST\nint main() {{}}\n#endif"),
                Some(&passed_over),
            ),
            (BROKEN, ADD, None),
            (BUGGY_ADD, ADD, None),
        ] {
            let files =
                [("5_main.c", MAIN), ("6_num.h", NUM), (older_name, older), ("8_add-2.c", newer)];
            assert_canvas_review(&files, reason);
        }
    }
}

#[test]
fn nor_does_an_older_java_class() {
    if !is_installed("javac") {
        return;
    }
    let add = |members| {
        format!("class Add {{ static int of(int a, int b) {{ return a + b; }} {members} }}")
    };
    let passed_over = "had ann_1_7_Add.java, and did without the newer ann_1_8_Add-1.java";
    for (members, reason) in [
        ("typo", Some(passed_over)),
        ("typo public static void main(String[] x) {}", Some(passed_over)),
        ("public static void main(String[] x) {}", None),
    ] {
        let (older, newer) = (add(""), add(members));
        let files = [("6_Main.java", JAVA_MAIN), ("7_Add.java", &older), ("8_Add-1.java", &newer)];
        assert_canvas_review(&files, reason);
    }
}

#[test]
fn modules_of_one_name_are_named_if_points_were_lost() {
    let main = r#"read a b; . "${0%/*}/add.sh"; add"#;
    let (right, buggy) = ("add() { echo $((a + b)); }", "add() { echo $((a * b)); }");
    let both = "different contents: ann/add.sh, ann/new/add.sh";
    assert_review(&[("a.sh", main), ("add.sh", buggy), ("new/add.sh", right)], 1, &[both]);
    assert_review(&[("a.sh", main), ("add.sh", right), ("old/add.sh", buggy)], 2, &[]);
}

#[test]
fn a_file_that_is_too_large_to_build_is_not_passed_over_for_a_draft() {
    if !is_installed("gcc") {
        return;
    }
    let table = "int t[8400][8400] = {-1};\n";
    let (add, main) = (format!("{table}{ADD}"), format!("{table}{MAIN}\n{ADD}"));
    let files = [("main.c", MAIN), ("num.h", NUM), ("add.c", &add), ("draft.c", BUGGY_ADD)];
    assert_review(&files, 1, &["left out of the build: ann/add.c ("]);
    let draft = format!("{MAIN}\n{BUGGY_ADD}");
    assert_review(&[("main.c", &main), ("num.h", NUM), ("draft.c", &draft)], 1, &["ann/main.c"]);
}

#[test]
fn a_program_that_does_not_build_or_start_is_named_only_if_points_were_lost() {
    if is_installed("gcc") {
        for (file, text, reason) in [
            ("final.c", "int main() { typo; }", "did not build: ann/final.c (final.c:1:14: error"),
            ("final.c", "int main() { return 3; }", "or printed: ann/final.c (exit code 3)"),
            ("unit.c", "#include <check.h>\nint main() {}", "did not build: ann/unit.c"),
        ] {
            assert_review(&[("first.sh", BUGGY_SCRIPT), (file, text)], 1, &[reason]);
            assert_review(&[("first.sh", SCRIPT), (file, text)], 2, &[]);
        }
    }
}

#[test]
fn a_java_file_with_two_mains_is_named_if_points_were_lost() {
    if !is_installed("javac") {
        return;
    }
    let class = |name, sign| {
        format!(
            "class {name} {{ public static void main(String[] x) {{ java.util.Scanner in = new \
             java.util.Scanner(System.in); System.out.println(in.nextInt() {sign} in.nextInt()); }} }}"
        )
    };
    let source = class("Sum", '+') + &class("Draft", '*');
    let reason = "ann/hw.java has several classes with a `main`, and only `Draft` was run. Check";
    assert_review(&[("hw.java", &source)], 1, &[reason]);
    for name in ["Sum.java", "Sum (1).java", "older1-Sum.java"] {
        assert_review(&[(name, &source)], 2, &[]);
    }
}

#[test]
fn feedback_shows_the_compile_error_of_a_program_that_does_not_count() {
    let env = sums(&[("ann/first.sh", BUGGY_SCRIPT), ("ann/final.rs", "fn main( {")]);
    grade(&env, "c --feedback f");
    let text = env.read("f/ann.txt");
    let parts = ["program ann/first.sh", "ann/final.rs did not compile", "unclosed delimiter"];
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn a_point_won_by_luck_without_reading_takes_nobody_off_the_list() {
    let files = [("stub.sh", "echo 0"), ("Main.kt", ""), ("report.pdf", "")];
    assert_review(&files, 1, &["ann/stub.sh never read its input", "takes ann/Main.kt. Check"]);
    let reads_a_file = "read a b < input.txt; echo $((a + b))";
    assert_review(&[("a.sh", reads_a_file)], 1, &["ann/a.sh never read its input. Check"]);
}

#[test]
fn a_missing_return_in_cpp_is_named_if_points_were_lost() {
    if !is_installed("g++") {
        return;
    }
    let main = "#include <cstdio>\nint show(int);\n\
                int main() { int a, b; scanf(\"%d %d\", &a, &b); if (a) show(a + b); else puts(\"0\"); }";
    let show = "#include <cstdio>\nint show(int x) { printf(\"%d\", x); }";
    let reason = "may end without a `return`, at";
    assert_review(&[("a.cpp", main), ("show.cpp", show)], 1, &[reason, " show.cpp:2. Check"]);
    let in_one_file = format!("{main}\n{show}");
    assert_review(&[("a.cpp", &in_one_file)], 1, &[reason, " a.cpp:5. Check"]);
    let flood = "{ char *text = \"a\"; }\n".repeat(1000);
    let after_a_flood = format!("void noisy() {{ {flood} }}\n{in_one_file}");
    assert_review(&[("a.cpp", &after_a_flood)], 1, &[reason]);
    let env = sums(&[("ann.cpp", &in_one_file)]);
    let mut table = include_str!("../../../../docs/examples/unoptimised.toml").to_owned();
    let newer =
        Command::new("g++").args(["-fno-unreachable-traps", "-E", "-xc++", "/dev/null"]).output();
    if newer.unwrap().status.success() {
        table = table.replace("\"-O0\"", "\"-O0\", \"-fno-unreachable-traps\"");
    }
    env.write("l.toml", table);
    assert_eq!(grade(&env, "c/ann.cpp").1, ["ann.cpp|||2|2|AC|ann.cpp||"]);
    let never_called = format!("{MAIN}\n{ADD}\nint unused(int x) {{ if (x) return 1; }}");
    assert_review(&[("a.cpp", &never_called), ("num.h", NUM)], 2, &[]);
}

/// C's `void main` exits with whatever its last call returned.
#[test]
fn a_right_answer_that_a_stray_exit_code_fails_is_named() {
    let reason = "ann/a.sh failed a test that it answered rightly";
    assert_review(&[("a.sh", &format!("{SCRIPT}; exit $a"))], 1, &[reason]);
    assert_review(&[("a.sh", &format!("{BUGGY_SCRIPT}; exit $a"))], 1, &[]);
}

#[test]
fn students_who_were_read_as_one_are_listed_with_each_program() {
    for names in [
        ["lab_1_2024_ann.sh", "lab_1_2024_bob.sh", "lab_1_2024_cyd.sh"],
        ["monday/ann/a.sh", "monday/bob/a.sh", "monday/cyd/a.sh"],
    ] {
        let env = class(&[("c/tuesday/a.sh", RIGHT)]);
        for (name, text) in names.iter().zip([RIGHT, WRONG, WRONG]) {
            env.write(&format!("c/{name}"), text);
        }
        let [ann, bob, cyd] = names;
        let reason = format!("3 programs read the input: {ann} (score 1), {bob} (score 0), {cyd}");
        grade(&env, "c").0.assert(0, &reason);
    }
}

#[test]
fn a_zip_beside_a_folder_of_its_name_is_named_unless_it_was_only_unpacked_there() {
    let (newer, unpacked) = (zip(&[("a.sh", RIGHT)]), zip(&[("bo/b.sh", RIGHT), ("x.pdf", b"")]));
    let files: [(&str, &[u8]); _] = [
        ("c/ann.zip", &newer),
        ("c/ann/a.sh", WRONG),
        ("c/bo.zip", &unpacked),
        ("c/bo/b.sh", RIGHT),
    ];
    // With one student, their folder is stepped into.
    for (files, ann) in [(&files[..], "ann"), (&files[..2], "a.sh")] {
        let env = class(&[files, &[("c.zip", &zip(files))]].concat());
        for path in ["c", "c.zip"] {
            let (report, rows) = grade(&env, path);
            assert!(
                review_of(&rows, ann).contains("ann.zip/a.sh. Check which is newer"),
                "{rows:?}"
            );
            assert_eq!(report.text.matches("review:").count(), 1, "{}", report.text);
        }
    }
}

#[test]
fn passing_no_test_comes_with_the_verdict_and_its_cause() {
    let crash = format!("{SCRIPT}; kill -SEGV $$");
    let cause =
        "ann/a.sh passed no test, with RE: killed by signal 11 (SIGSEGV); the answer is right";
    assert_review(&[("a.sh", &crash)], 0, &[cause]);
    assert_review(&[("a.sh", "echo Hello")], 0, &["with WA: line 1: expected `0`, found `Hello`"]);
}

#[test]
fn a_misfit_mixed_lateness_and_nothing_to_grade_each_have_their_reason() {
    let env = class(&[
        ("c/ann_11_100_a.sh", RIGHT),
        ("c/ann_LATE_11_101_notes.txt", b""),
        ("c/bo_12_102_README", b""),
        ("c/cy_13_103_Main.kt", b""),
        ("c/stray.sh", RIGHT),
    ]);
    let rows = grade(&env, "c --feedback f").1;
    for (student, reason) in [
        ("ann", "some files were on time, but not ann_LATE_11_101_notes.txt. Check"),
        ("bo", "nothing to grade: bo_12_102_README: it is a document. Check"),
        (
            "cy",
            "nothing to grade: cy_13_103_Main.kt: not a C, C++, Rust, Python or Java source file; add",
        ),
        ("stray.sh", "the name does not fit the download's layout. Check"),
    ] {
        assert!(review_of(&rows, student).starts_with(reason), "{rows:#?}");
    }
    assert!(review_of(&grade(&env, "c --student bo").1, "bo").starts_with("nothing to grade"));
    assert!(!env.read("f/cy_13.txt").contains("--languages"));
}

#[test]
fn ordinary_work_is_not_listed() {
    assert_review(&[("a.sh", BUGGY_SCRIPT), ("README.md", ""), ("report.pdf", "")], 1, &[]);
    assert_review(&[("a.sh", BUGGY_SCRIPT), ("helper.sh", "x=1")], 1, &[]);
    assert_review(&[("a.sh", SCRIPT), ("driver.sh", "echo 0")], 2, &[]);
    if is_installed("gcc") {
        let files = [("main.c", MAIN), ("num.h", NUM), ("add.c", BUGGY_ADD), ("stdafx.cpp", "")];
        assert_review(&files, 1, &[]);
    }
}

#[test]
fn leftovers_never_cost_points_in_silence() {
    if !is_installed("gcc") {
        return;
    }
    let buggy_main = MAIN.replace("ONE *", "2 *");
    let project = [
        ("main", "c", MAIN, [&*buggy_main, "int main() { typo; }"]),
        ("add", "c", ADD, [BUGGY_ADD, BROKEN]),
        ("num", "h", NUM, ["#define ONE 2", "#error unfinished"]),
    ];
    let (env, mut random) = (sums(&[]), fastrand::Rng::with_seed(1));
    let folders = ["", "src/", "old/", "a/", "src/bak/"];
    for student in 0..40 {
        for _ in 0..random.usize(1..4) {
            let (own, extension, _, faulty) = random.choice(project).unwrap();
            let stems = [own, &own.to_uppercase(), &format!("{own} (1)"), &own[..1], "num"];
            let (folder, stem) = (random.choice(folders).unwrap(), random.choice(stems).unwrap());
            env.write(
                &format!("c/{student}/{folder}{stem}.{extension}"),
                random.choice(faulty).unwrap(),
            );
        }
        for (stem, extension, text, _) in project {
            let folder = random.choice(["", "src/", "src/deep/"]).unwrap();
            env.write(&format!("c/{student}/{folder}{stem}.{extension}"), text);
        }
    }
    let rows = grade(&env, "c").1;
    let lost_points: Vec<_> = rows.iter().filter(|row| !row.contains("|2|2|AC|")).collect();
    assert!(lost_points.iter().all(|row| !row.ends_with('|')), "{lost_points:#?}");
    let unlisted = rows.iter().filter(|row| row.ends_with('|')).count();
    assert!(lost_points.len() >= 5 && unlisted >= 5, "{rows:#?}");
}
