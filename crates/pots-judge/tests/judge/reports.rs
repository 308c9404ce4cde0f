//! Every report gives the same verdict, and keeps users' text as text.

use std::fs::File;
use std::os::unix::fs::symlink;

use crate::{ANSWER, TestEnv};

#[test]
fn the_terminal_json_and_junit_agree_and_escape_what_solutions_print() {
    let env = TestEnv::new(&[
        ("s/1.in", "1 1 1"),
        ("s/2<&\x1b.in", "2 2 2"),
        ("s/3.in", "3 3 3"),
        ("s/4.in", "4 4 4"),
        ("s/5.in", ""),
    ]);
    let script = format!(
        r"read a rest; case $a in
            1) printf '1\r\nFILL(1)\r\n';;
            2) printf '\033[2J\377]]>\001\357\277\277';;
            3) {ANSWER}; printf '\033]0;x\007<' >&2; exit 1;;
            *) echo impossible;;
        esac"
    );
    let report = env.finish(
        env.command("run s -f poj --junit r.xml -- sh -c").arg(script).env("NO_COLOR", "1"),
    );
    assert_eq!(report.verdicts(), "AC PE RE WA JE");
    report
        .assert(2, "1 AC, 1 WA, 1 PE, 1 RE, 1 JE")
        .assert(2, r"\u{1b}[2J\xff]]>")
        .assert(2, "input   4 4 4");

    let xml = env.read("r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let verdicts: Vec<_> = cases
        .map(|case| {
            case.first_element_child().map_or("AC", |fault| fault.attribute("type").unwrap())
        })
        .collect();
    assert_eq!(verdicts.join(" "), report.verdicts());
    let count = |name| document.root_element().attribute(name).unwrap();
    assert_eq!([count("tests"), count("failures"), count("errors")], ["5", "3", "1"]);
    for text in [&report.text, &xml, &report.column("cases", "message")] {
        assert!(
            !text.contains(|character: char| character.is_control() && character != '\n'),
            "{text}"
        );
    }
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_the_work() {
    let env = TestEnv::with_one_case();
    env.write("s/1.out", "1\nFILL(1)\n");
    env.write("mine.json", r#"{"cases": [], "remarks": "last week's"}"#);
    env.write("solution", "\x7fELF");
    env.write("jug.h", "int x;");
    symlink("s/1.in", env.path("link.json")).unwrap();
    let before = env.files(".");
    env.script("run s --json new.json --junit no/r.xml", "touch ran")
        .assert(2, "cannot write no/r.xml");
    env.script("stress -f poj --json s", "touch ran").assert(2, "cannot write s");
    for file in ["s/1.in", "s/1.out", "s/suite.toml", "link.json", "mine.json", "solution", "jug.h"]
    {
        for option in ["--json", "--junit"] {
            env.script(&format!("run s {option} {file}"), "touch ran")
                .assert(2, "not an earlier output");
        }
    }
    for (reports, cause) in [
        ("--json x --junit ./x", "cannot share a file"),
        ("--json -", "not a file name"),
        ("--json no/", "cannot write no/"),
        ("--snapshots mine.json", "cannot use mine.json"),
    ] {
        env.script(&format!("run s {reports}"), "touch ran").assert(2, cause);
    }
    assert_eq!(env.files("."), before);
    if cfg!(target_os = "linux") {
        env.judge("run s --json /dev/full").assert(2, "No space left");
    }
}

#[test]
fn only_an_earlier_report_of_the_same_kind_is_replaced() {
    let env = TestEnv::with_one_case();
    env.write("class/a.rs", "fn");
    let columns =
        "\u{feff}row,submission,verdict,passed,total,cpu_ms,memory_kib,first_failure,message";
    let first_case =
        r#"{"suite":"s","name":"1","verdict":"AC","message":"","cpu_ms":1,"memory_kib":9}"#;
    let first_row = r#"{"submission":"a.c","verdict":"AC","passed":1,"total":1,"cpu_ms":1,"memory_kib":9,"first_failure":"","message":""}"#;
    // Each as the first release wrote it.
    let kinds = [
        ("run s --json", format!(r#"{{"cases":[{first_case}]}}"#)),
        ("run s --junit", "<?xml?>\n<testsuites name=\"pots-judge\" tests=\"0\"/>".to_owned()),
        ("stress -f poj --exhaustive --max 1 --json", r#"{"verdict":"AC","tried":1}"#.to_owned()),
        (
            "grade class --suite s --json",
            format!(r#"{{"submissions":[{first_row}],"ungraded":[]}}"#),
        ),
        ("grade class --suite s --csv", format!("{columns}\n1,\"a.c\",\"AC\",1,1,1,9,\"\",\"\"\n")),
    ];
    for (command, own) in &kinds {
        for (_, old) in kinds.iter().filter(|(_, old)| old != own) {
            env.write("r", old);
            env.judge(&format!("{command} r")).assert(2, "not an earlier output");
        }
        env.write("r", own);
        for _ in 0..2 {
            env.judge(&format!("{command} r")).assert(0, "");
            assert_ne!(env.read("r"), *own);
        }
    }
    env.write("r", format!("{columns},comment\n"));
    env.judge("grade class --suite s --csv r").assert(2, "not an earlier output");
}

#[test]
fn a_report_to_standard_output_is_appended() {
    let env = TestEnv::with_one_case();
    env.write("log", "earlier\n");
    let log = File::options().append(true).open(env.path("log")).unwrap();
    env.finish(env.command("run s --json /dev/stdout").stdout(log)).assert(0, "");
    let log = env.read("log");
    assert!(
        log.starts_with("earlier\n") && log.contains("1 AC\n{\n  \"sandboxed\": false"),
        "{log}"
    );
}

#[test]
fn the_terminal_report_of_run() {
    let env = TestEnv::new(&[
        ("s/1.in", "3 5 4\n"),
        ("s/2.in", "2 7 5\n2 7 4\n"),
        ("s/3.in", "4 6 2\n"),
        ("s/4.in", "x"),
        ("s/5.in.txt", ""),
    ]);
    let script = r"read a rest; case $a in
        3) printf 'fill B\npour b A\n';;
        2) printf 'fill B\npour B A\nsuccess\nfill A\nsuccess\n';;
        *) echo 'no memory' >&2; exit 1;;
    esac";
    insta::assert_snapshot!(env.script("run s -f pour-water", script).without_figures());
}
