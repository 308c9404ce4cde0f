//! Every report gives the same verdict, and keeps users' text as text.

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
    env.write("old.json", "last week's");
    env.script("run s --json old.json --junit no/r.xml", "touch ran")
        .assert(2, "cannot write no/r.xml");
    env.script("stress -f poj --json s", "touch ran").assert(2, "cannot write s");
    for (reports, cause) in [
        ("--json s/1.in", "no report will replace it"),
        ("--json s/1.out", "no report will replace it"),
        ("--json x --junit x", "cannot share a file"),
        ("--json -", "needs a file name"),
        ("--json no/", "cannot write no/"),
        ("--snapshots old.json", "cannot use old.json"),
    ] {
        env.script(&format!("run s {reports}"), "touch ran").assert(2, cause);
    }
    assert!(!env.path("ran").exists() && env.read("old.json") == "last week's");
    if cfg!(target_os = "linux") {
        env.judge("run s --json /dev/full").assert(2, "No space left");
    }
}
