use std::fs;

use tempfile::TempDir;

use crate::{command, folder, run};

fn files() -> TempDir {
    folder(&[
        ("in", "3 5 5\n"),
        ("bad-in", "3 5\n"),
        ("right", "1\nFILL(2)\n"),
        ("wrong", "1\nFILL(1)\n"),
        ("slow", "fill A\nfill B\nsuccess\n"),
        ("empty", ""),
    ])
}

#[test]
fn testlib_exit_codes_never_blame_the_contestant_for_the_checkers_trouble() {
    let folder = files();
    for (args, code, message) in [
        ("in right", 0, "ok 1 case"),
        ("in - right", 0, "ok 1 case"),
        ("in right empty", 0, "ok 1 case"),
        ("-f jugs in slow", 0, "ok 1 case"),
        ("-f jugs --shortest in slow", 1, "2 moves against 1"),
        ("in wrong right", 1, "wrong answer line 2, after move 1, A=3 B=0"),
        ("in empty", 2, "wrong output format line 1"),
        ("in right wrong", 3, "FAIL wrong: the expected answer is itself wrong"),
        ("bad-in right", 3, "FAIL bad-in: line 1"),
        ("empty right", 3, "no cases"),
        ("in missing", 2, "wrong output format cannot open missing"),
        ("bad-in missing", 3, "FAIL bad-in: line 1"),
        ("missing right", 3, "cannot open missing"),
        ("in right missing", 3, "cannot open missing"),
        ("--testset tests --group 2 in right right", 0, "ok"),
        ("in right --shortst", 3, "--shortst"),
        ("--protocol icpc --shortst in right .", 3, "Usage"),
        ("- -", 3, "only one file"),
        ("in", 3, "INPUT OUTPUT"),
        ("", 3, "Usage"),
        ("--format nope in right", 3, "nope"),
        ("in right right no/report", 3, "cannot write no/report"),
    ] {
        let mut command = command(&format!("check {args}"));
        run(command.current_dir(&folder), "1 FILL(2)").assert(code, message);
    }
    run(command("-f jugs check in right").current_dir(&folder), "").assert(3, "'-f'");
    run(command("check in right").arg("").current_dir(&folder), "").assert(0, "ok");
    let outcome = run(command("check in wrong right report").current_dir(&folder), "");
    assert_eq!(fs::read_to_string(folder.path().join("report")).unwrap(), outcome.stderr);
}

#[test]
fn icpc_reads_stdin_and_leaves_a_judge_message() {
    let folder = files();
    let mut messages = String::new();
    for (args, output, code, message) in [
        ("in right ./ extra", "1 FILL(2)", 42, "ok"),
        ("in right ./ --tolerance 1e-6 -x -flag", "1 FILL(2)", 42, "ok"),
        ("in empty ./ -f jugs --own 1 --shortest", "fill A fill B success", 43, "longer"),
        ("in right .", "1 FILL(1)", 43, "not reached"),
        ("in right .", "", 43, "ends early"),
        ("in wrong .", "1 FILL(2)", 3, "itself wrong"),
    ] {
        let mut command = command(&format!("check --protocol icpc {args}"));
        let outcome = run(command.current_dir(&folder), output);
        outcome.assert(code, message);
        messages += &outcome.stderr;
        assert_eq!(fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap(), messages);
    }
}

#[test]
fn appes_asks_for_an_xml_report() {
    let folder = files();
    for (args, output, code, outcome, text) in [
        ("in - right report -appes", "1 FILL(2)", 0, "accepted", "1 case"),
        ("in - right report -APPES", "1 FILL(1)", 1, "wrong-answer", "not reached"),
        ("in - right report -appes", "<&]]>\u{1b}", 2, "presentation-error", r"`<&]]>\u{1b}`"),
        ("in - wrong report -appes", "", 3, "fail", "itself wrong"),
    ] {
        run(command(&format!("check {args}")).current_dir(&folder), output).assert(code, text);
        let report = fs::read_to_string(folder.path().join("report")).unwrap();
        let document = roxmltree::Document::parse(&report).unwrap();
        let result = document.root_element();
        assert_eq!(
            (result.tag_name().name(), result.attribute("outcome")),
            ("result", Some(outcome))
        );
        assert!(result.text().unwrap().contains(text), "{report}");
    }
}
