//! Classes as they arrive, and what a teacher gets back.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Report, TestEnv, is_installed};

/// The students write shell scripts, which need no compiler.
pub const LANGUAGES: &str = "[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']";
pub const RIGHT: &[u8] = b"read line; echo 1 'FILL(1)'";
pub const WRONG: &[u8] = b"read line; echo impossible";

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Changes the size that a zip of one file states for it.
fn stating_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let header = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[header + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

pub fn class(files: &[(&str, &[u8])]) -> TestEnv {
    let env = TestEnv::with_one_case();
    env.write("l.toml", LANGUAGES);
    for (name, contents) in files {
        env.write(name, contents);
    }
    env
}

/// The report, and the gradebook's rows with `|` between the cells.
pub fn grade(env: &TestEnv, args: &str) -> (Report, Vec<String>) {
    let _ = std::fs::remove_file(env.path("book.csv"));
    let report =
        env.judge(&format!("grade {args} --suite s --languages l.toml --gradebook book.csv"));
    let mut book =
        csv::Reader::from_path(env.path("book.csv")).unwrap_or_else(|_| panic!("{}", report.text));
    assert_eq!(
        book.headers().unwrap(),
        vec![
            "student",
            "id",
            "late",
            "score",
            "max_score",
            "verdict",
            "submission",
            "note",
            "review"
        ]
    );
    let rows =
        book.records().map(|row| row.unwrap().iter().collect::<Vec<_>>().join("|")).collect();
    (report, rows)
}

/// The review column of one student's row.
pub fn review_of<'a>(rows: &'a [String], student: &str) -> &'a str {
    let row = rows.iter().find(|row| row.starts_with(&format!("{student}|")));
    row.unwrap_or_else(|| panic!("{student} is not in {rows:#?}")).rsplit('|').next().unwrap()
}

/// Each row without its review column.
fn without_review(rows: &[String]) -> Vec<&str> {
    rows.iter().map(|row| row.rsplit_once('|').unwrap().0).collect()
}

pub fn students(env: &TestEnv, args: &str) -> String {
    grade(env, args)
        .1
        .iter()
        .map(|row| row.split('|').next().unwrap())
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_moodle_zip() {
    let project = zip(&[
        ("hw/inner.zip", &zip(&[("main.sh", RIGHT)])),
        ("__MACOSX/hw/._main.sh", b""),
        ("hw/venv/x.sh", b""),
    ]);
    let download = zip(&[
        ("Ann Lee_11_assignsubmission_file_/a.sh", RIGHT),
        ("Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html", b""),
        ("Ann Lee_12_assignsubmission_file/a.sh", WRONG),
        ("张三_13_assignsubmission_file_作业.zip", &project),
        ("=Bo_14_assignsubmission_file/report.pdf", b""),
    ]);
    let env = class(&[("class.zip", &download), ("downloads/section.zip", &download)]);
    let (report, rows) = grade(&env, "class.zip -j 1 --feedback feedback --csv programs.csv");
    insta::assert_snapshot!(
        [report.without_figures(), rows.join("\n"), env.read("feedback/Ann_Lee_12.txt")]
            .join("\n\n")
    );
    let names: Vec<_> = env.files("feedback").into_keys().collect();
    assert_eq!(names, ["Ann_Lee_11.txt", "Ann_Lee_12.txt", "_Bo_14.txt", "张三_13.txt"]);
    assert!(
        env.read("programs.csv").contains(",message,student,id,late,score,max_score,built_as\n")
    );
    assert_eq!(report.column("submissions", "student"), "Ann Lee Ann Lee 张三");
    assert_eq!(report.column("submissions", "late"), "null null null");
    assert!(env.read("programs.csv").contains(r#""Ann Lee",11,"",1,1,"#));
    assert_eq!(students(&env, "downloads --student-depth 2"), "'=Bo, Ann Lee, Ann Lee, 张三");

    let before = env.files(".");
    for (option, cause) in [
        ("--feedback feedback", "feedback is never replaced"),
        ("--gradebook book.csv", "a gradebook is never replaced"),
        ("--csv book.csv", "not an earlier output"),
    ] {
        let report = env.judge(&format!(
            "grade class.zip --suite s --languages l.toml --json /dev/null {option}"
        ));
        assert!(!report.assert(2, cause).text.contains("Found"));
    }
    assert!(env.files(".").iter().all(|(name, contents)| before[name] == *contents));
}

#[test]
fn a_canvas_folder_counts_the_highest_score_and_then_the_punctual_one() {
    let env = class(&[
        ("c/leeann_11_100_main.sh", RIGHT),
        ("c/leeann_LATE_11_101_main-1.sh", RIGHT),
        ("c/leeann_12_102_main.sh", WRONG),
        ("c/leeann_LATE_12_103_main-1.sh", RIGHT),
        ("c/ngbo_LATE_13_104_main.exe", b""),
        ("c/ozcy_14_text.html", b""),
    ]);
    let (report, rows) = grade(&env, "c");
    report.assert(0, "Found 4 students by Canvas name");
    assert_eq!(
        without_review(&rows[..2]),
        [
            "leeann|11|false|1|1|AC|leeann_11_100_main.sh|1 other program",
            "leeann|12|true|1|1|AC|leeann_LATE_12_103_main-1.sh|1 other program"
        ]
    );
    assert!(
        rows[2].starts_with("ngbo|13|true|0|1|||nothing to grade") && rows[3].contains("text.html"),
        "{rows:?}"
    );
    assert_eq!(
        without_review(&grade(&env, "c/leeann_12_102_main.sh").1),
        ["leeann|12|false|0|1|WA|leeann_12_102_main.sh|"]
    );
}

#[test]
fn canvas_helpers_get_their_names_back_and_the_newest_wins() {
    if !is_installed("gcc") {
        return;
    }
    let env = class(&[
        ("c/ann_11_100_main.c", b"#include \"say.h\"\nint main() { say(); }"),
        ("c/ann_11_101_say.h", b"void say(void);"),
        ("c/ann_11_102_say.c", b"void say(void) {}"),
        (
            "c/ann_LATE_11_103_say-1.c",
            b"#include <stdio.h>\nvoid say(void) { puts(\"1 FILL(1)\"); }",
        ),
        ("c/bo_12_104_main.c", b"void say(void); int main() { say(); }"),
    ]);
    assert_eq!(
        without_review(&grade(&env, "c").1),
        ["ann|11|true|1|1|AC|ann_11_100_main.c|", "bo|12|false|0|1|CE|bo_12_104_main.c|"]
    );
}

#[test]
fn a_canvas_file_keeps_its_name_and_also_gets_its_earlier_one() {
    if !is_installed("gcc") {
        return;
    }
    let env = class(&[
        ("c/ann_11_100_main.c", b"void one(void), two(void); int main() { one(); two(); }"),
        ("c/ann_11_101_part-1.c", b"#include \"text-1.h\"\nvoid one(void) { puts(TEXT); }"),
        ("c/ann_11_102_part-2.c", b"#include \"text.h\"\nvoid two(void) { puts(TEXT); }"),
        ("c/ann_11_103_text-1.h", b"#include <stdio.h>\n#define TEXT \"1\""),
        ("c/ann_11_104_text-2.h", b"#include <stdio.h>\n#define TEXT \"FILL(1)\""),
        ("c/bo_12_105_hw-1.sh", RIGHT),
        ("c/bo_12_106_hw-2.sh", WRONG),
        ("c/cy_13_107_main.c", b"void one(void), two(void); int main() { one(); two(); }"),
        ("c/cy_13_108_part.c", b"#include <stdio.h>\nvoid one(void) { puts(\"1\"); }"),
        ("c/cy_13_109_part-1.c", b"#include <stdio.h>\nvoid two(void) { puts(\"FILL(1)\"); }"),
    ]);
    for (option, verdicts) in [
        ("", "AC AC WA AC"),
        ("--main hw-1.sh", "AC"),
        ("--main hw-2", "WA"),
        ("--main hw", "AC WA"),
    ] {
        let report = grade(&env, &format!("c {option}")).0;
        assert_eq!(report.column("submissions", "verdict"), verdicts, "{option}");
    }
}

#[test]
fn without_such_names_a_student_is_a_file_a_zip_or_a_folder() {
    let env = class(&[
        ("a/repos/ann/src/hw_1_2_final.sh", RIGHT),
        ("a/repos/ann/.git/hook.sh", RIGHT),
        ("a/repos/bo.sh", RIGHT),
        ("a/repos/cy.zip", &zip(&[("x.sh", RIGHT)])),
        ("a/repos/di/target/x.sh", RIGHT),
        ("a/repos/given.h", b""),
        ("a/README.txt", b""),
        ("b/one/ann/x.sh", RIGHT),
        ("b/two/ann/x.sh", RIGHT),
        ("b/two/bo.sh", RIGHT),
        ("c/hw_1_2_ann.sh", RIGHT),
        ("c/hw_1_2_bo.sh", RIGHT),
    ]);
    assert_eq!(students(&env, "a"), "ann, bo.sh, cy.zip, di");
    assert_eq!(students(&env, "b"), "one, two");
    assert_eq!(students(&env, "b --student-depth 2"), "one/ann, two/ann, two/bo.sh");
    assert_eq!(students(&env, "c --plain-names"), "hw_1_2_ann.sh, hw_1_2_bo.sh");
    assert_eq!(students(&env, "b --student-depth 0"), "b");
    assert_eq!(students(&env, "a/repos/cy.zip --student-depth 0"), "cy.zip");
    assert_eq!(students(&env, "b/two/bo.sh"), "bo.sh");
}

#[test]
fn a_bad_archive_is_refused_for_its_student_alone() {
    let one = zip(&[("x.sh", RIGHT)]);
    let names: Vec<_> = (0..10_001).map(|number| number.to_string()).collect();
    let many = zip(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>());
    let files: [(&str, &[u8]); _] = [
        ("a.zip", b"not a zip"),
        ("b.zip", &zip(&[("../../escaped.sh", RIGHT)])),
        ("c.zip", &zip(&[("/absolute.sh", RIGHT)])),
        ("d.zip", &stating_size(one.clone(), 1 << 30)),
        ("e.zip", &stating_size(one.clone(), 1)),
        ("f.zip", &(0..3).fold(one.clone(), |inner, _| zip(&[("in.zip", &inner)]))),
        ("g.zip", &many),
        ("h.zip", &one),
    ];
    let env = class(&[("class.zip", &zip(&[&files[..], &[("../loose.sh", RIGHT)]].concat()))]);
    for (name, contents) in files {
        env.write(&format!("class/{name}"), contents);
    }
    for path in ["class", "class.zip"] {
        let (report, rows) = grade(&env, path);
        let causes = [
            "not a readable zip",
            "points outside",
            "points outside",
            "256 MiB",
            "x.sh: ",
            "3 deep",
            "10000 files",
            "|1|1|AC|",
        ];
        assert!(
            rows.len() == 8 && rows.iter().zip(causes).all(|(row, cause)| row.contains(cause)),
            "{rows:#?}"
        );
        report.assert(0, "1 submission in");
    }
    env.judge("grade class/a.zip --suite s").assert(2, "not a readable zip");
}

#[test]
fn a_grade_in_doubt_has_no_score() {
    let env = class(&[
        ("c/ann/a.x", b""),
        ("c/ann/b.sh", WRONG),
        ("c/bo/a.x", b""),
        ("c/bo/b.sh", RIGHT),
    ]);
    env.write("l.toml", format!("{LANGUAGES}\n[x]\nextensions = ['x']\nrun = ['not-installed']"));
    let (report, rows) = grade(&env, "c");
    report.assert(2, "2 JE");
    assert!(
        rows[0].starts_with("ann||||1|JE|ann/a.x|cannot start")
            && rows[1].starts_with("bo|||1|1|AC"),
        "{rows:?}"
    );
}

#[test]
fn points_are_shared_among_the_cases_that_have_no_nearer_points() {
    let env = class(&[("a.sh", RIGHT)]);
    for (name, text) in [
        ("s/big/suite.toml", "points = 10"),
        ("s/big/1.in", "1 1 1"),
        ("s/big/x/1.in", "1 1 1"),
        ("s/big/x/2.in", "3 5 4"),
        ("s/big/bonus/suite.toml", "points = 0.5"),
        ("s/big/bonus/1.in", "1 1 1"),
    ] {
        env.write(name, text);
    }
    assert_eq!(grade(&env, "a.sh").1, ["a.sh|||8.17|11.5|WA|a.sh||"]);
}

#[test]
fn feedback_shows_the_smallest_failure_with_its_line_and_nothing_of_other_students() {
    if !is_installed("gcc") {
        return;
    }
    let source = b"#include <stdio.h>\nint v[1];\nint main() { int a; scanf(\"%d\", &a); v[a] = 1; puts(\"impossible\"); }";
    let env = class(&[
        ("c/ann/pots.c", source),
        ("c/Ann/x.sh", WRONG),
        ("c/-\x1b$(x)/bob.sh", RIGHT),
        ("s/0.in", b"10 10 10\n"),
    ]);
    grade(&env, "c --feedback f");
    assert_eq!(
        env.files("f").into_keys().collect::<Vec<_>>(),
        ["Ann.txt", "_u_1b___x_.txt", "ann_2.txt"]
    );
    let text = env.read("f/ann_2.txt");
    for part in [
        "your teacher will confirm it",
        "failed is s/1",
        "yours   impossible",
        "pots.c:3: index 1 out of bounds",
        "right   1",
        "WA  s/0",
    ] {
        assert!(text.contains(part) && !text.contains(".sh"), "{text}");
    }
}

#[test]
fn names_that_only_look_like_canvas_neither_split_nor_merge_students() {
    let section = |name| zip(&[(name, RIGHT)]);
    let env = class(&[
        ("a/ann/pots_20241001_101500_final.sh", RIGHT),
        ("a/bo/x.sh", RIGHT),
        ("a/bo/scan_12_3456789_page.jpg", b""),
        ("b/lab_3_20231001_ann.sh", RIGHT),
        ("b/lab_3_20231002_bo.sh", RIGHT),
        ("lab_3_20231001_all.zip", &zip(&[("ann.sh", RIGHT), ("bo.sh", RIGHT)])),
        (
            "c.zip",
            &zip(&[
                ("one.zip", &section("ann_11_1000001_x.sh")),
                ("two.zip", &section("bo_12_1000002_x.sh")),
            ]),
        ),
    ]);
    assert_eq!(students(&env, "a"), "ann, bo");
    assert_eq!(students(&env, "b --plain-names"), "lab_3_20231001_ann.sh, lab_3_20231002_bo.sh");
    assert_eq!(students(&env, "lab_3_20231001_all.zip --plain-names"), "ann.sh, bo.sh");
    assert_eq!(students(&env, "c.zip"), "one.zip, two.zip");
    assert_eq!(students(&env, "c.zip --student-depth 2"), "ann, bo");
}

#[test]
fn a_virtual_environment_is_skipped_and_the_work_beside_it_is_not() {
    let files: [(&str, &[u8]); 9] = [
        ("c/ann/pyvenv.cfg", b""),
        ("c/ann/bin/activate.sh", RIGHT),
        ("c/ann/src/a.sh", RIGHT),
        ("c/bo/b.sh", RIGHT),
        ("c/cy/env/pyvenv.cfg", b""),
        ("c/cy/env/Scripts/activate.sh", RIGHT),
        ("c/tools/pyvenv.cfg", b""),
        ("c/tools/bin/activate.sh", RIGHT),
        ("c/tools/lib/python3/x.sh", RIGHT),
    ];
    let zipped = zip(&files);
    let env = class(&[&files[..], &[("c.zip", &zipped)]].concat());
    for path in ["c", "c.zip"] {
        assert_eq!(students(&env, path), "ann, bo, cy", "{path}");
        let text = grade(&env, path).0.text;
        assert!(text.contains("a.sh") && !text.contains("activate"), "{text}");
    }
}

#[test]
fn an_entry_that_no_disk_could_hold_is_refused_alone() {
    let [long, deep] = ["x".repeat(300) + ".sh", "folder/".repeat(140) + "in.zip"];
    let nested = zip(&[(&deep, &zip(&[(&("folder/".repeat(140) + "b.sh"), RIGHT)]))]);
    let clash =
        zip(&[("a.sh", RIGHT), ("a.h", b""), ("a.h/b.h", b""), (&long, RIGHT), ("n.zip", &nested)]);
    let env = class(&[("c/ann.zip", &clash), ("c/bo.sh", RIGHT)]);
    let (report, _) = grade(&env, "c");
    report.assert(0, "2 AC").assert(0, "review: ann.zip: not graded:");
    assert!(report.column("ungraded", "reason").contains("a file and a folder have the same name"));
    assert_eq!(report.column("ungraded", "reason").matches("its name is too long").count(), 2);
}
