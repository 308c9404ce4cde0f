//! Every student is found exactly once, and a doubtful one is on the review list.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::classes::{RIGHT, WRONG, class, grade, review_of, students, zip};

/// A program that is right if it has `say.sh` beside it.
const NEEDS_HELPER: &[u8] = b"read line; . \"${0%/*}/say.sh\"; say";
const HELPER: &[u8] = b"say() { echo 1 'FILL(1)'; }";

/// Grades a folder of these files. Each row is `student|id|late|score|`, and then `listed` if the
/// student is on the review list.
fn rows(files: &[(&str, &[u8])], options: &str) -> Vec<String> {
    let env = class(&[]);
    for (name, contents) in files {
        env.write(&format!("c/{name}"), contents);
    }
    let mut rows = Vec::new();
    for row in grade(&env, &format!("c {options}")).1 {
        let start: Vec<_> = row.split('|').take(4).collect();
        rows.push(format!(
            "{}|{}",
            start.join("|"),
            if row.ends_with('|') { "" } else { "listed" }
        ));
    }
    rows
}

/// Replaces some bytes with as many others.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(index) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[index..][..old.len()].copy_from_slice(new);
    }
    bytes
}

#[test]
fn canvas() {
    let project = zip(&[("a.sh", RIGHT)]);
    let rows = rows(
        &[
            ("alice_11_1001_a.sh", RIGHT),
            ("bob_LATE_12_1002_x_11_assignsubmission_file_sum.sh", RIGHT),
            ("cy_LATE_13_1003_a.sh", RIGHT),
            ("cy_LATE_13_1003_a.sh~", WRONG),
            ("di_LATE_14_1004_hw.zip", &project),
            ("di_LATE_14_1004_hw/a.sh", RIGHT),
            ("ed_15_1005_3414_main.sh", NEEDS_HELPER),
            ("ed_15_1006_say-0f8fad5b-d9cb-469f-a165-70867728950e.sh", HELPER),
            ("flo_16_1007_main.sh", NEEDS_HELPER),
            ("flo_16_1008_say.sh", HELPER),
            ("flo_LATE_16_1009_say-1.sh", b"broken("),
            ("seca_group_1_211_5550011_main.sh", RIGHT),
            ("secb_group_1_212_5550012_main.sh", RIGHT),
            ("stray.sh", RIGHT),
        ],
        "",
    );
    assert_eq!(
        rows,
        [
            "alice|11|false|1|",
            "bob|12|true|1|",
            "cy|13|true|1|",
            "di|14|true|1|",
            "ed|15|false|1|",
            "flo|16|true|0|listed",
            "seca_group_1|211|false|1|",
            "secb_group_1|212|false|1|",
            "stray.sh|||1|listed",
        ]
    );
}

#[test]
fn anonymous_canvas_moodle_groups_and_blackboard() {
    let anonymous =
        [("anon_Ab3xK_88001_main.sh", NEEDS_HELPER), ("anon_Ab3xK_88002_say.sh", HELPER)];
    assert_eq!(rows(&anonymous, ""), ["Ab3xK|Ab3xK|false|1|"]);
    let moodle = [
        (". Sukarno_123_assignsubmission_file/a.sh", RIGHT),
        ("Default group_assignsubmission_file_main.sh", NEEDS_HELPER),
        ("Default group_assignsubmission_file_say.sh", HELPER),
        (".Default group_assignsubmission_file_say.sh.swp", b""),
    ];
    assert_eq!(rows(&moodle, ""), [". Sukarno|123||1|", "Default group|||1|"]);
    let blackboard = [
        ("HW2_alee_attempt_2019-08-27-10-52-33_main.sh", NEEDS_HELPER),
        ("HW2_alee_attempt_2019-08-27-10-52-33_say.sh", HELPER),
        ("HW2_alee_attempt_2019-08-26-23-00-00_say.sh", b""),
        ("HW2_alee_attempt_2019-08-27-10-52-33.txt", b""),
    ];
    assert_eq!(rows(&blackboard, ""), ["alee|||1|"]);
}

#[test]
fn a_whole_name_or_id_chooses_only_that_student() {
    let files = [("liann_31_1_a.sh", RIGHT), ("lianna_310_2_a.sh", RIGHT)];
    let (ann, anna) = ("liann|31|false|1|", "lianna|310|false|1|");
    assert_eq!(rows(&files, "--student LiAnn"), [ann]);
    assert_eq!(rows(&files, "--student 31"), [ann]);
    assert_eq!(rows(&files, "--student ann"), [ann, anna]);
}

#[test]
fn a_pattern_serves_any_other_system_and_one_student_can_be_regraded() {
    let files = [("s7-main.sh", NEEDS_HELPER), ("s7-say.sh", HELPER), ("s8-late-a.sh", RIGHT)];
    let pattern = r"--student-pattern ^(?<id>s\d+)-(?<late>late-)?(?<file>.+)";
    assert_eq!(rows(&files, pattern), ["s7|s7|false|1|", "s8|s8|true|1|"]);
    assert_eq!(rows(&files, &format!("{pattern} --student S8")), ["s8|s8|true|1|"]);

    let brightspace =
        include_str!("../../../../docs/grading.md").split("--student-pattern '").nth(1);
    let brightspace = brightspace.unwrap().split('\'').next().unwrap();
    let env = class(&[
        ("c/12-67 - Ann Lee - Jan 5, 2026 1130 AM - a.sh", RIGHT),
        ("c/13-67 - Bo Ng - Jan 5, 2026 930 PM/a.sh", RIGHT),
    ]);
    let mut command = env.command("grade c --suite s --languages l.toml --student-pattern");
    let report = env.finish(command.arg(brightspace));
    assert_eq!(report.assert(0, "2 AC").column("submissions", "student"), "Ann Lee Bo Ng");

    let env = class(&[("c/a.sh", RIGHT)]);
    for (option, cause) in [
        ("--student-pattern (?<file>.*)", "a group named `student` or `id`"),
        ("--student-pattern (?<name>.*)", "`name` is not one of"),
        ("--student-pattern (?<id>", "--student-pattern"),
        ("--student-pattern (?<id>9)", "no name fits"),
        ("--student zoe", "no name or id contains `zoe`"),
    ] {
        env.judge(&format!("grade c --suite s --languages l.toml {option}")).assert(2, cause);
    }
}

#[test]
fn an_ignored_file_is_as_if_it_had_not_been_handed_in() {
    let project = zip(&[("a.sh", RIGHT), ("tests/Test_Ä.sh", WRONG), ("unit.sh", WRONG)]);
    let canvas: [(&str, &[u8]); _] = [
        ("test_11_100_a.sh", RIGHT),
        ("test_LATE_11_101_TEST_ä.sh", WRONG),
        ("test_11_102_unit-1.sh", WRONG),
        ("bo_12_103_hw.zip", &project),
        ("cy_13_104_unit.sh", RIGHT),
    ];
    let options = "--ignore test_?.* --ignore unit.sh --ignore *_1*";
    assert_eq!(
        rows(&canvas, options),
        ["bo|12|false|1|", "cy|13|false|0|listed", "test|11|false|1|"]
    );
    assert!(rows(&canvas[..4], "").iter().all(|row| row.ends_with("listed")));

    let plain = [("unit.sh", WRONG), ("all/ann/a.sh", RIGHT), ("all/unit.sh/a.sh", RIGHT)];
    assert_eq!(rows(&plain, options), ["ann|||1|", "unit.sh|||1|"]);
    let env = class(&[("c/ann.sh", RIGHT), ("c/testa.sh", RIGHT)]);
    grade(&env, "c --ignore test*").0.assert(0, "not graded: testa.sh: it matches --ignore");
    class(&[]).judge("grade . --suite s --ignore tests/*").assert(2, "has no `/`");
}

#[test]
fn folders_are_sections_only_if_they_hold_more_students() {
    let own_names = [("ann/lab_3_2023_a.sh", RIGHT), ("bo/lab_3_2023_a.sh", RIGHT)];
    assert_eq!(rows(&own_names, ""), ["ann|||1|", "bo|||1|"]);
    let sections = [("x/ann_1_5_a.sh", RIGHT), ("x/bo_2_6_a.sh", RIGHT), ("y/cy_3_7_a.sh", RIGHT)];
    assert_eq!(rows(&sections, ""), ["ann|1|false|1|", "bo|2|false|1|", "cy|3|false|1|"]);

    let names = [1, 2, 3].map(|id| format!("X_{id}_assignsubmission_file/a.txt"));
    let inner: Vec<_> =
        names.iter().map(|name| (&**name, RIGHT)).chain([("a.sh", RIGHT)]).collect();
    let zips = [("ann.zip", &*zip(&inner)), ("bo.zip", &zip(&[("a.sh", RIGHT)]))];
    assert_eq!(rows(&zips, ""), ["ann.zip|||1|", "bo.zip|||1|"]);
}

#[test]
fn students_who_were_read_as_one_are_on_the_review_list() {
    let like_canvas = [("lab_2_2019001_zhang.sh", RIGHT), ("lab_2_2019002_li.sh", RIGHT)];
    assert_eq!(rows(&like_canvas, ""), ["lab|2|false|1|listed"]);
    let starter =
        [("starter.sh", WRONG), ("submissions/ann/a.sh", RIGHT), ("submissions/bo/a.sh", RIGHT)];
    assert_eq!(rows(&starter, ""), ["starter.sh|||0|listed", "submissions|||1|listed"]);
}

#[test]
fn an_archive_that_cannot_be_opened_has_a_row_until_it_is_unpacked() {
    // The two bytes after a central header's flags give the method, and 14 is LZMA.
    let mut lzma = zip(&[("a.sh", RIGHT)]);
    let header = lzma.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    (lzma[8], lzma[header + 10]) = (14, 14);
    let files: [(&str, &[u8]); _] = [
        ("a.tar.gz", b""),
        ("b.rar", b""),
        ("c.7z", b""),
        ("d.zip", &lzma),
        ("e.tar.gz", b""),
        ("e/a.sh", RIGHT),
    ];
    let rows = grade(&class(&[("c.zip", &zip(&files))]), "c.zip").1;
    assert!(rows[..4].iter().all(|row| row.contains("|0|") && row.contains("unpack")), "{rows:?}");
    assert_eq!(rows[4..], ["e|||1|1|AC|e/a.sh||"]);
}

#[test]
fn a_zips_names_are_decoded_from_the_code_page_of_its_windows() {
    for (encoding, names) in [
        (encoding_rs::GBK, &["张三/a.sh", "李四/a.sh"][..]),
        // The second of these is valid UTF-8 too.
        (encoding_rs::GBK, &["张三/a.sh", "谢伟/a.sh"]),
        (encoding_rs::UTF_8, &["Zoë/a.sh", "张三/a.sh"]),
        (encoding_rs::SHIFT_JIS, &["能登/a.sh", "能見/a.sh"]),
        (encoding_rs::EUC_KR, &["김민준/a.sh", "이서연/a.sh"]),
        (encoding_rs::IBM866, &["Иванов/a.sh", "Петрова/a.sh"]),
        (encoding_rs::BIG5, &["陳成功.sh"]),
    ] {
        let encoded: Vec<_> = names.iter().map(|name| encoding.encode(name).0).collect();
        let stand_ins: Vec<_> = encoded
            .iter()
            .zip(["Q", "Z"])
            .map(|(name, letter)| letter.repeat(name.len()))
            .collect();
        let mut download = zip(&stand_ins.iter().map(|name| (&**name, RIGHT)).collect::<Vec<_>>());
        for (stand_in, name) in stand_ins.iter().zip(&encoded) {
            download = patched(download, stand_in.as_bytes(), name);
        }
        let expected: Vec<_> = names.iter().map(|name| name.trim_end_matches("/a.sh")).collect();
        assert_eq!(students(&class(&[("c.zip", &download)]), "c.zip"), expected.join(", "));
    }
}

#[test]
fn a_limit_or_a_judge_error_puts_a_student_on_the_review_list() {
    let names: Vec<_> = (0..51).map(|number| format!("ann/{number}.sh")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (&**name, WRONG)).collect();
    let large = vec![b' '; 16 << 20];
    files[0].1 = RIGHT;
    files.extend([("bo/a.sh", RIGHT), ("bo/b.sh", &large), ("cy/a.sh", RIGHT), ("cy/b.py", b"")]);
    let env = class(&[]);
    for (name, contents) in files {
        env.write(&format!("c/{name}"), contents);
    }
    env.write(
        "l.toml",
        env.read("l.toml") + "\n[python]\nextensions = ['py']\nrun = ['not-installed']",
    );
    env.write("c/notes.pdf", "");
    let words = grade(&env, "c").0.words();
    for part in [
        "review: ann: not graded: ann/50.sh: it is past the limit of 50 programs a student. Check",
        "ann/19.sh (score 0) and 30 more.",
        "review: bo: a limit stopped the build of bo/b.sh. Check",
        "review: cy: cy/b.py has a judge error: cannot start `not-installed`",
        "not graded: notes.pdf",
    ] {
        assert!(words.contains(part), "{words}");
    }
}

#[test]
fn nothing_that_one_student_names_or_packs_changes_anothers_row() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces = [
        "ann",
        "_11",
        "_1001",
        "_",
        "LATE_",
        "_assignsubmission_file",
        "say",
        "-1",
        "..",
        ".",
        " ",
        "_ann_attempt_2019-08-27-10-52-33_",
        "pyvenv.cfg",
        "group_1",
        "anon_",
    ];
    let layouts = [
        ("ann_11_1001_", "zed_12_1002_", "bo_13_1003_"),
        (
            "Ann_11_assignsubmission_file_",
            "Zed_12_assignsubmission_file/",
            "Bo_13_assignsubmission_file_",
        ),
        (
            "HW_ann_attempt_2019-08-27-10-52-33_",
            "HW_zed_attempt_2019-08-27-10-52-33_",
            "HW_bo_attempt_2019-08-27-10-52-33_",
        ),
        ("ann/", "zed/", "bo/"),
    ];
    for (ann, zed, bo) in layouts {
        let honest = [
            (format!("{ann}main.sh"), NEEDS_HELPER),
            (format!("{ann}say.sh"), HELPER),
            (format!("{bo}a.sh"), NEEDS_HELPER),
        ];
        let honest: Vec<_> = honest.iter().map(|(name, text)| (&**name, *text)).collect();
        let alone = rows(&honest, "");
        for _ in 0..10 {
            let names = [(); 4].map(|()| {
                let stem: String =
                    (0..random.usize(1..6)).map(|_| random.choice(pieces).unwrap()).collect();
                stem + random.choice([".sh", ".h", ".zip"]).unwrap()
            });
            let (theirs, outside) = (format!("{bo}say.sh"), format!("../{ann}say.sh"));
            let packed =
                zip(&[(&theirs, HELPER), (&outside, WRONG), (&format!("x/{}", names[0]), WRONG)]);
            let names = names.map(|name| format!("{zed}{name}"));
            let mut files = honest.clone();
            files.extend(
                names
                    .iter()
                    .map(|name| (&**name, if name.ends_with("zip") { &packed } else { HELPER })),
            );
            let together = rows(&files, "");
            assert!(together.len() == 3 && together[..2] == alone, "{names:?}\n{together:#?}");
        }
    }
}

#[test]
fn rows_are_printed_as_students_finish() {
    let env = class(&[("c/a.sh", b"read line; while :; do :; done"), ("c/b.sh", RIGHT)]);
    let mut command = env.command("grade c --suite s --languages l.toml -j 2 --time-limit 600s");
    let mut judge = command.stdout(Stdio::piped()).spawn().unwrap();
    let row = BufReader::new(judge.stdout.take().unwrap()).lines().nth(2).unwrap().unwrap();
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    assert!(
        judge.wait().unwrap().code().is_none() && row.starts_with("AC") && row.ends_with("b.sh")
    );
}

#[test]
fn a_script_that_fails_before_it_reads_is_named_unless_the_score_is_full() {
    let crash: &[u8] = b"exit 1";
    let env = class(&[
        ("c/ann/main.sh", crash),
        ("c/ann/test.sh", RIGHT),
        ("c/bo/draft.sh", crash),
        ("c/bo/main.sh", b"read a b c; [ $a = 1 ] && echo 1 'FILL(1)' || echo impossible"),
        ("s/2.in", b"2 2 1"),
    ]);
    let rows = grade(&env, "c").1;
    let reason = "failed before it read or printed: ann/main.sh (exit code 1). Check";
    assert!(review_of(&rows, "ann").starts_with(reason), "{rows:?}");
    assert_eq!(rows[1], "bo|||2|2|AC|bo/main.sh||");
}
