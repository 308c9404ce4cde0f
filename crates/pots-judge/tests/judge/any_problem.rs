//! Problems that are not built in.

use crate::{TestEnv, can_confine};

fn sums() -> TestEnv {
    TestEnv::new(&[
        ("s/1.in", "\u{feff}1 2\n"),
        ("s/1.ans", "3\r\n"),
        ("s/2.in", "-2 2\n"),
        ("s/2.out", "0"),
    ])
}

#[test]
fn exact_needs_no_format() {
    let env = sums();
    env.script("run s", "cat")
        .assert(2, "--format")
        .assert(2, "--compare exact")
        .assert(2, "--checker PROGRAM");
    env.write("s/suite.toml", "compare = 'exact'");
    env.script("run s --snapshots snaps --accept", "read a b; echo $((a + b))").assert(0, "2 AC");
    env.script("run s --snapshots snaps", "read a b; echo $((a + b)) ''")
        .assert(1, "snapshot changed");
    env.script("run s", "read a b; echo $((a - b))")
        .assert(1, "2 WA")
        .assert(1, "is the output) -3 +-1");

    env.write("class/a.rs", "fn main() { println!(\"3\") }");
    let report = env.judge("grade class --suite s");
    assert!(report.assert(0, "1/2").json["sandboxed"] == can_confine());
    env.judge("grade class --compare exact").assert(2, "--suite PATH");
}

#[test]
fn a_difference_far_along_a_line_is_shown() {
    let env = TestEnv::new(&[("s/1.in", "")]);
    env.write("s/1.ans", "7 ".repeat(9000) + "right");
    env.script("run s --compare exact", "yes 7 | head -n 9000 | tr '\\n' ' '; echo wrong")
        .assert(1, "7 right")
        .assert(1, "7 wrong");
}

#[test]
fn a_checkers_exit_code_is_the_verdict() {
    let env = sums();
    env.write_program("check", "#!/bin/sh\nread a b < $1; read got < $2; read want < $3\necho \"$a: $got $want\" >&2; exit $got");
    for (code, verdicts, exit) in
        [(0, "AC AC", 0), (1, "WA WA", 1), (2, "PE PE", 1), (3, "JE JE", 2)]
    {
        let report = env.script("run s --checker check", &format!("cat > /dev/null; echo {code}"));
        assert_eq!(report.assert(exit, if code == 0 { "" } else { "-2: " }).verdicts(), verdicts);
    }
    assert_eq!(env.script("run s --checker check", "echo 0; exit 1").verdicts(), "RE RE");
    env.script("run s --checker missing", "echo 0").assert(2, "cannot start `missing`");
    env.write_program("hang", "#!/bin/sh\nexec sleep 600");
    env.script("run s/1.in --checker hang", "echo 0").assert(2, "mostly idle");
}

#[test]
fn tokens_ignores_spacing_and_letter_case_and_takes_a_tolerance() {
    let env = TestEnv::new(&[
        ("s/suite.toml", "compare = 'tokens'"),
        ("s/1.in", ""),
        ("s/1.ans", "YES\n1 0.333333333\n"),
    ]);
    env.script("run s", "echo 'Yes  1'; echo 0.333333333").assert(0, "1 AC");
    env.script("run s", "echo Yes 1; echo 0.333333")
        .assert(1, "line 2: expected `0.333333333`, found `0.333333`");
    env.script("run s", "echo Yes").assert(1, "expected `1`, found the end");
    env.script("run s --tolerance 1e-6", "echo Yes 1.0 0.333333").assert(0, "1 AC");
    env.write("s/suite.toml", "compare = 'tokens'\ntolerance = 1e-6");
    env.script("run s", "echo Yes 1 0.333333").assert(0, "1 AC");
    env.script("run s", "echo Yes 1 nan").assert(1, "1 WA");
    env.script("run s --compare exact", "echo Yes 1 0.333333").assert(1, "1 WA");
    env.script("run s --compare exact --tolerance 1", "true").assert(2, "needs --compare tokens");
}

#[test]
fn an_icpc_validator_is_called_in_its_own_way() {
    let env = sums();
    let validator = "#!/bin/sh\nread a b < $1; read got\n[ \"$got\" = $((a + b)) ] && exit 42\necho \"not $(cat $2)\" > ${3}judgemessage.txt; exit 43";
    env.write_program("validate", validator);
    let report = env.script("run s --checker validate --checker-protocol icpc", "echo 3");
    assert_eq!(report.assert(1, "not 0").verdicts(), "AC WA");
    env.script("run s --checker validate", "echo 3").assert(2, "--checker-protocol icpc");
}

#[test]
fn testlibs_other_exit_codes_are_understood() {
    let env = sums();
    env.write_program(
        "check",
        "#!/bin/sh\nread code message < $2; echo \"$message\" >&2; exit $code",
    );
    for (output, verdict) in [
        ("4", "PE"),
        ("8", "PE"),
        ("7 points 0.5", "JE"),
        ("0 partially correct", "JE"),
        ("1 partially correct", "JE"),
    ] {
        let report = env.script("run s/1.in --checker check", &format!("echo {output}"));
        assert_eq!(report.verdicts(), verdict);
        assert_eq!(
            report.words().contains("partial points, which are not supported"),
            verdict == "JE"
        );
    }
}

#[test]
fn tests_that_were_saved_on_windows_fail_no_right_program() {
    let env = TestEnv::new(&[("s/1.in", "abc\r\n")]);
    let utf16: Vec<_> = "\u{feff}3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    env.write("s/1.ans", utf16);
    let length = "read word; echo ${#word}";
    env.write_program("check", "#!/bin/sh\nexec cmp $2 $3");
    env.script("run s --checker check", length).assert(0, "1 AC");

    // A snapshot has the input as it was saved.
    let stored = "---\nsource: pots-judge\n---\npots-judge snapshot, version 2\n\n\
                  fixture: 1\n  input:\n    abc\\r\n  output:\n    3\n";
    env.write("snaps/s.snap", stored);
    env.script("run s --compare exact --snapshots snaps", length).assert(0, "1 AC");
}

#[test]
fn a_space_that_only_looks_like_one_is_escaped() {
    let env = TestEnv::new(&[("s/1.in", ""), ("s/1.ans", "é a\u{a0}b\u{3000}c")]);
    env.script("run s --compare exact", "echo é a b c").assert(1, r"-é a\u{a0}b\u{3000}c +é a b c");
}

#[test]
fn the_built_in_solver_is_not_judged_on_another_problem() {
    let env = TestEnv::new(&[("s/1.in", "1 2"), ("s/1.ans", "3")]);
    env.judge("run s --compare exact").assert(2, "s has no format for the built-in solver");
}
