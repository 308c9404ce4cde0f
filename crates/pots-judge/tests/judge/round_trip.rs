//! From a download and an exported sheet to the grades and the feedback that go back.

use std::fs::File;
use std::os::unix::fs::symlink;

use crate::classes::{RIGHT, WRONG, class, grade, zip};
use crate::{Report, TestEnv};

const MOODLE_SHEET: &str = "\u{feff}ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden\n\
    Teilnehmer/in11,Zoë O'Neil,z1@example.com,\"Abgegeben, spät\",,\"10,00\",Ja\n\
    Teilnehmer/in12,. Sukarno,s2@example.com,Abgegeben,,\"10,00\",Ja\n\
    Teilnehmer/in111,Cy Ng,c3@example.com,Keine Abgabe,,\"10,00\",Ja\n";

const ENGLISH_HEADER: &str =
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed\n";

const CANVAS_SHEET: &str = "Student,ID,SIS User ID,Section,Essay (7),Pots (1234)\r\n    Points Possible,,,,5.00,10.00\r\n\
    \"Doe, Jane\",101,s1,A,4.00,\r\n\"Lee, Bo\",102,s2,A,=1,\r\n\"Ng, Cy\",103,s3,A,,\r\n";

fn moodle() -> TestEnv {
    let download = zip(&[
        ("Zoe\u{308} ONeil_11_assignsubmission_file/a.sh", RIGHT),
        (". Sukarno_12_assignsubmission_file/a.sh", WRONG),
    ]);
    class(&[("c.zip", &download), ("sheet.csv", MOODLE_SHEET.as_bytes())])
}

fn upload(env: &TestEnv, options: &str) -> Report {
    env.judge(&format!(
        "grade c.zip --suite s --languages l.toml --roster sheet.csv --gradebook up.csv {options}"
    ))
}

fn names_in(env: &TestEnv, zip: &str) -> Vec<String> {
    let archive = zip::ZipArchive::new(File::open(env.path(zip)).unwrap()).unwrap();
    archive.file_names().map(|name| name.unwrap().into_owned()).collect()
}

#[test]
fn a_moodle_class() {
    let env = moodle();
    upload(&env, "").assert(2, "no column `Grade`").assert(2, "Status Bewertung Bestwertung");
    upload(&env, "--column Bewertung --out-of 11").assert(2, "maximum is 10");
    upload(&env, "--column Bewertung --out-of 10 --feedback back.zip")
        .assert(0, "handed in nothing: Cy Ng (111) review: . Sukarno (12):")
        .assert(0, "Upload the sheet first");
    let filled = MOODLE_SHEET.replace("spät\",,", "spät\",10,");
    assert_eq!(env.read("up.csv"), filled);
    assert_eq!(
        names_in(&env, "back.zip"),
        [
            "Sukarno_12_assignsubmission_file_feedback.txt",
            "Zoe\u{308} ONeil_11_assignsubmission_file_feedback.txt"
        ]
    );
}

#[test]
fn a_sheet_is_known_by_its_shape_in_any_language() {
    let moodle = "Ann Lee_9_assignsubmission_file_a.sh";
    for (file, column, sheet) in [
        (
            moodle,
            "Grade",
            &*format!("{ENGLISH_HEADER}Participant 9,Ann Lee,a@example.com,Submitted,#,1.00,Yes\n"),
        ),
        (
            moodle,
            "評点",
            "ID,フルネーム,メールアドレス,ステータス,評点,最大評点\n参加者9,Ann Lee,a@example.com,提出済み,#,1.00\n",
        ),
        (
            moodle,
            "Grade",
            "Identifier,Full name,ID number,Status,Grade,Maximum grade\nParticipant 9,Ann Lee,77,Submitted,#,1.00\n",
        ),
        ("ann_9_5_a.sh", "Pots", "Étudiant,Identifiant,Section,Pots\nStudent 1,9,A,#\n"),
        (
            "ann_9_5_a.sh",
            "Pots",
            "LastName,FirstName,ID,Pots\n    Points Possible,,,1.00\nLee 2,Ann,9,#\n",
        ),
    ] {
        let empty = sheet.replace('#', "");
        let env = class(&[("c.zip", &zip(&[(file, RIGHT)])), ("sheet.csv", empty.as_bytes())]);
        upload(&env, &format!("--column {column}")).assert(0, "1 AC");
        assert_eq!(env.read("up.csv"), sheet.replace('#', "1"));
    }
}

#[test]
fn a_worksheet_with_a_scale_is_refused_before_grading() {
    let header = ENGLISH_HEADER.replace("Maximum grade", "Scale");
    for scale in ["Fail   Pass   Merit", "1   2   3"] {
        let sheet = format!("{header}Participant 9,Ann,a@example.com,Submitted,,{scale},Yes\n");
        let download = zip(&[("Ann_9_assignsubmission_file_a.sh", RIGHT)]);
        let env = class(&[("c.zip", &download), ("sheet.csv", sheet.as_bytes())]);
        let report = upload(&env, "");
        assert!(
            !report.assert(2, "under a scale").text.contains("Found")
                && !env.path("up.csv").exists()
        );
    }
}

#[test]
fn under_blind_marking_an_absent_participant_is_named_by_their_identifier() {
    let sheet = "Identifier,Status,Grade,Maximum grade,Grade can be changed\n\
                 Participant 9,Submitted,,1.00,Yes\nParticipant 10,No submission,,1.00,Yes\n";
    let download = zip(&[("Participant_9_assignsubmission_file_a.sh", RIGHT)]);
    let env = class(&[("c.zip", &download), ("sheet.csv", sheet.as_bytes())]);
    upload(&env, "").assert(0, "handed in nothing: Participant 10\n");
    assert_eq!(env.read("up.csv"), sheet.replace("Submitted,", "Submitted,1"));
}

#[test]
fn a_canvas_class() {
    let download = zip(&[
        ("doejane_101_5550000_report.pdf", b""),
        ("doejane_101_5550001_a.sh", RIGHT),
        ("team_group_1_LATE_102_5550002_a.sh", WRONG),
    ]);
    for delimiter in [",", ";"] {
        let sheet = CANVAS_SHEET.replace(',', delimiter).replace("; ", ", ");
        let env = class(&[("c.zip", &download), ("sheet.csv", sheet.as_bytes())]);
        let mut command = env.command("grade c.zip --suite s --languages l.toml --roster sheet.csv --gradebook up.csv --out-of 7.5 --feedback back.zip");
        let report = env.finish(command.args(["--column", "Pots (1234)"]));
        report.assert(0, "handed in nothing: Ng, Cy (103)").assert(0, "--out-of 10 scales");
        assert!(!report.text.contains("Upload"));
        let filled = sheet.replace(&format!("4.00{delimiter}\r"), &format!("4.00{delimiter}7.5\r"));
        assert_eq!(
            env.read("up.csv"),
            if delimiter == "," { filled } else { filled.replace('"', "") }
        );
        assert_eq!(
            names_in(&env, "back.zip"),
            ["doejane_101_5550001_feedback.txt", "teamgroup1_102_5550002_feedback.txt"]
        );
    }
    let env = class(&[("c/LATE_anon_Ab3xK_88001_a.sh", RIGHT)]);
    grade(&env, "c --feedback back.zip");
    assert_eq!(names_in(&env, "back.zip"), ["anon_Ab3xK_88001_feedback.txt"]);
}

#[test]
fn a_second_round_undoes_nothing_and_feedback_states_only_a_posted_score() {
    // Each has a program, a cell, and the cell in the upload without and with `--replace-grades`.
    let students = [
        ("Empty", Some(RIGHT), "", [Some("10"), Some("10")]),
        ("Same", Some(RIGHT), "10.00", [None, Some("10")]),
        ("Other", Some(RIGHT), "7.50", [None, Some("10")]),
        ("Excused", Some(RIGHT), "EX", [None, None]),
        ("Listed", Some(WRONG), "", [Some(""), Some("")]),
        ("Reviewed", Some(WRONG), "4.00", [None, None]),
        ("Absent", None, "", [Some(""), Some("")]),
        ("Paper", None, "9.00", [None, None]),
    ];
    for (is_moodle, replaces) in [(true, false), (true, true), (false, false), (false, true)] {
        let canvas_header = "Student,ID,Section,Grade\n    Points Possible,,,10.00\n";
        let mut sheet = if is_moodle { ENGLISH_HEADER } else { canvas_header }.to_owned();
        let (mut expected, mut files) = (sheet.clone(), Vec::new());
        for (id, (name, program, cell, uploaded)) in (1..).zip(students) {
            let (file, row) = if is_moodle {
                let row = format!("Participant {id},{name},a@example.com,Submitted,#,10.00,Yes\n");
                (format!("{name}_{id}_assignsubmission_file_a.sh"), row)
            } else {
                (format!("{name}_{id}_5_a.sh"), format!("{name},{id},A,#\n"))
            };
            files.extend(program.map(|program| (file, program)));
            sheet += &row.replace('#', cell);
            expected.extend(uploaded[usize::from(replaces)].map(|cell| row.replace('#', cell)));
        }
        let files: Vec<_> = files.iter().map(|(name, program)| (&**name, *program)).collect();
        let env = class(&[("c.zip", &zip(&files)), ("sheet.csv", sheet.as_bytes())]);
        let option = if replaces { "--replace-grades" } else { "" };
        let report = upload(&env, &format!("--out-of 10 --feedback f {option}"));
        assert_eq!(env.read("up.csv"), expected);

        let mut kept = vec!["Excused (4) has EX, and the tests give 10"];
        if !replaces {
            kept.push("Other (3) has 7.50, and the tests give 10");
        }
        kept.push("Reviewed (6) has 4.00, and the tests give 0 (to review)");
        if !replaces {
            kept.push("Same (2) has 10.00");
        }
        let lines = report.text.lines().filter_map(|line| line.strip_prefix("grade kept: "));
        assert_eq!(lines.collect::<Vec<_>>(), kept);

        for (id, (name, ..)) in (1..=6).zip(students) {
            let has_score = ["Empty", "Same"].contains(&name) || (name == "Other" && replaces);
            let line =
                if has_score { "score   10 of 10" } else { "score   your teacher will confirm it" };
            assert!(env.read(&format!("f/{name}_{id}.txt")).contains(line), "{name}");
        }
        assert!(!report.text.contains("Upload the sheet first"));
    }
}

#[test]
fn a_regrade_names_no_absent_row() {
    let env = moodle();
    env.write("sheet.csv", format!("{MOODLE_SHEET}  \n"));
    assert!(
        !upload(&env, "--column Bewertung --student 11").assert(0, "1 AC").text.contains("nothing")
    );
}

#[test]
fn a_student_without_a_row_of_their_own_stops_the_grading() {
    let canvas = CANVAS_SHEET.replace("Pots (1234)", "Bewertung");
    for (file, sheet, cause) in [
        (
            "Group A_11_assignsubmission_file_a.sh",
            MOODLE_SHEET,
            "Group A (11): the row with this id has another name",
        ),
        ("Al_1_assignsubmission_file_a.sh", MOODLE_SHEET, "Al (1): no row has this id"),
        ("Al_101_assignsubmission_file_a.sh", &canvas, "another kind of id"),
        ("anon_101_5_a.sh", &canvas, "another kind of id"),
        ("al_101_5_a.sh", &canvas.replace("102", "101"), "several rows"),
        ("al.sh", &canvas, "al.sh: the download gives no id"),
    ] {
        let env = class(&[("c.zip", &zip(&[(file, RIGHT)])), ("sheet.csv", sheet.as_bytes())]);
        let report = upload(&env, "--column Bewertung");
        assert!(!report.assert(2, cause).text.contains("Found") && !env.path("up.csv").exists());
    }
}

#[test]
fn a_sheet_that_cannot_be_read_gets_its_cause() {
    let env = moodle();
    for (sheet, cause) in [
        (&b""[..], "it is empty"),
        (b"PK\x03\x04\xff", "not CSV text in UTF-8"),
        (b"Student,ID,Grade\nAl,1\n", "row 2 has 2 cells, but the header has 3"),
        (b"Name,Mail,Grade\nAl,a@b,\n", "no row has an id"),
        (b"Student,ID,Grade,Grade\nAl,1,,\n", "several columns"),
    ] {
        env.write("sheet.csv", sheet);
        upload(&env, "").assert(2, "sheet.csv").assert(2, cause);
    }
}

#[test]
fn feedback_and_a_report_cannot_share_a_name() {
    let env = class(&[("c/a.sh", RIGHT)]);
    for name in ["same", "same.zip"] {
        let report = env.judge(&format!(
            "grade c --suite s --languages l.toml --gradebook {name} --feedback ./{name}"
        ));
        assert!(
            !report.assert(2, "cannot share").text.contains("Found") && !env.path(name).exists()
        );
    }
}

#[test]
fn feedback_gives_only_the_names_and_verdicts_of_hidden_tests() {
    let leak = b"read a b c; [ $a = 100 ] && echo 1 'FILL(1)' && exit; echo $a $b; echo $a $b >&2; exit $a";
    let env = class(&[
        ("c/ann.sh", leak),
        ("c/bo.sh", WRONG),
        ("s/1.in", b"100 100 100\n"),
        ("s/secret/suite.toml", b"hidden = true"),
        ("s/secret/more/1.in", b"73 79 6\n"),
    ]);
    grade(&env, "c --feedback f").0.assert(0, "73 79");
    let [ann, bo] = ["f/ann.sh.txt", "f/bo.sh.txt"].map(|name| env.read(name));
    assert!(ann.contains("are hidden") && ann.contains("RE  s/secret/more/1"), "{ann}");
    assert!(bo.contains("failed is s/1:") && !(ann + &bo).contains("73"), "{bo}");
}

#[test]
fn feedback_does_not_say_where_the_tests_are_kept() {
    let env = class(&[
        ("c/ann.sh", WRONG),
        ("c/bo.sh", RIGHT),
        ("x7k2/tests/1.in", b"1 1 1"),
        ("x7k2/tests/more/2.in", b"2 2 2"),
        ("x7k2/tests/more/2.ans", b"a wrong answer file"),
    ]);
    let mut command = env.command("grade c -f poj --languages l.toml --feedback f --suite");
    env.finish(command.arg(env.path("x7k2/tests"))).assert(2, "x7k2/tests/more/2.ans");
    let text = env.read("f/ann.sh.txt") + &env.read("f/bo.sh.txt");
    let parts = ["failed is tests/1:", "JE  tests/more/2", "not your fault"];
    assert!(parts.iter().all(|part| text.contains(part)) && !text.contains("x7k2"), "{text}");
}

#[test]
fn settings_follow_the_path_of_a_linked_folder() {
    let env = class(&[
        ("c/ann.sh", b"read a b c; [ $a = 1 ] && echo 1 'FILL(1)' || echo $a"),
        ("s/secret/suite.toml", b"hidden = true\npoints = 10"),
        ("s/secret/1.in", b"1 1 1"),
        ("elsewhere/more/1.in", b"73 79 6"),
    ]);
    symlink("../../elsewhere/more", env.path("s/secret/more")).unwrap();
    symlink("more", env.path("s/secret/twice")).unwrap();
    assert_eq!(grade(&env, "c --feedback f").1, ["ann.sh|||6|11|PE|ann.sh||"]);
    env.judge("grade c --languages l.toml --suite c/../s/secret/more --feedback g")
        .assert(0, "0/1");
    for text in [env.read("f/ann.sh.txt"), env.read("g/ann.sh.txt")] {
        assert!(text.contains("are hidden") && !text.contains("73"), "{text}");
    }

    // What the walked path leaves unset still comes from above the folder's real place.
    env.write("elsewhere/suite.toml", "format = 'poj'");
    symlink("elsewhere/more", env.path("alone")).unwrap();
    env.judge("run alone").assert(0, "1 AC");
}
