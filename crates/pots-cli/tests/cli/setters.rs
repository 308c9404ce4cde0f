use crate::{command, folder, pots, run};

#[test]
fn what_gen_writes_validates_under_both_protocols() {
    for format in ["poj", "pour-water", "jugs", "pour1"] {
        let input = pots(&format!("gen -f {format} --seed 3"), "").stdout;
        assert_eq!(input, pots(&format!("gen -f {format} --seed 3"), "").stdout);
        pots(&format!("validate -f {format}"), &input).assert(0, "");
        pots(&format!("validate -f {format} --protocol icpc"), &input).assert(42, "");
    }
    pots("validate", "3 5 6\n").assert(3, "stdin: line 1: C must not");
    pots("validate --protocol icpc", "3 5 6\n").assert(43, "line 1");
}

#[test]
fn validate_takes_the_arguments_that_judges_add() {
    let folder = folder(&[("bad", "3 5 6\n")]);
    for (args, code) in [
        ("--testset tests --group 1 --testOverviewLogFileName log", 0),
        ("--protocol icpc --max_n 100 -x", 42),
        ("--protocol=icpc small n=5", 42),
        ("--protocol icpc --own --format pour1", 43),
        ("--protocol icpc bad", 43),
        ("--own", 2),
        ("- bad", 2),
        ("missing", 2),
    ] {
        run(command(&format!("validate {args}")).current_dir(&folder), "3 5 4\n").assert(code, "");
    }
    assert!(folder.path().join("log").exists());
}

#[test]
fn gen_keeps_to_the_number_of_cases_that_a_format_allows() {
    assert_eq!(pots("gen -f pour1 --cases 2 --max 1", "").stdout, "2\n1\n1\n1\n1\n1\n1\n");
    pots("gen --cases 2", "").assert(2, "at most 1 case");
    pots("gen -f pour1 --cases 101", "").assert(2, "at most 100 cases");
    pots("gen -f jugs --cases 0", "").assert(2, "at least one");
    pots("gen --max 0", "").assert(2, "--max");
}
