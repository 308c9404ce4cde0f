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
