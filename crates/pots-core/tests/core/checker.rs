//! The checker, on right answers, known mistakes, damaged plans and noise.

use fastrand::Rng;
use pots_core::Format::{Jugs, Poj, Pour1, PourWater};
use pots_core::{
    BatchOptions, CheckError, Format, Generator, Judgement, Rules, answer_cases, check,
    check_with_reference, validate,
};

use crate::{Broken, Trickle, answer, oracle, utf16};

/// `AC`, or `WA` or `PE` and the message; the same however the bytes arrive.
fn verdict(rules: impl Into<Rules>, input: &str, answer: impl AsRef<[u8]>) -> String {
    let (rules, answer) = (rules.into(), answer.as_ref());
    let judgement = check(rules, input.as_bytes(), answer).unwrap();
    assert_eq!(judgement, check(rules, input.as_bytes(), Trickle(answer)).unwrap());
    match judgement {
        Judgement::Accepted { .. } => "AC".to_owned(),
        Judgement::Rejected(why) if why.fault.is_unreadable() => format!("PE {why}"),
        Judgement::Rejected(why) => format!("WA {why}"),
    }
}

#[test]
fn right_answers_that_differ_from_ours_are_accepted() {
    for (format, input, answer) in [
        (Poj, "1 4 2", "4 FILL(2) POUR(2,1) DROP(1) POUR(2,1)"),
        (Poj, "1 4 2", "4 FILL(1) POUR(1,2) FILL(1) POUR(1,2)"),
        (Poj, "3 5 0", "0"),
        (PourWater, "2 7 5", "pour A B\nfill B\npour B A\nsuccess\n"),
        (PourWater, "2 7 5", "fill B\npour B A\nempty A\nsuccess\n"),
        (PourWater, "2 7 5", "fill B \npour B A \nsuccess "),
        (PourWater, "2 7 5", "\u{feff}fill B\r\n\r\npour\tB\n A\u{a0}success\r\n"),
        (PourWater, "2 7 0\n2 4 3", "success impossible"),
        (Pour1, "2\n5 2 3\n2 3 4", "2 -1"),
    ] {
        assert_eq!(verdict(format, input, answer), "AC", "{answer}");
    }
    assert_eq!(verdict(Jugs, "3 5 5", utf16("fill B\r\nsuccess\r\n", u16::to_le_bytes)), "AC");
}

#[test]
fn both_shortest_plans_of_a_tie_are_accepted() {
    for [a, b, target] in [[1, 4, 2], [40, 6, 20]] {
        let ours = oracle::plan_for("poj", [a, b, target]).unwrap();
        let swap = |pot: Option<usize>| pot.map(|pot| 1 - pot);
        let mirrored = oracle::plan_for("poj", [b, a, target]).unwrap();
        let theirs: Vec<_> =
            mirrored.into_iter().map(|(from, to)| (swap(from), swap(to))).collect();
        assert_ne!(ours, theirs);
        let theirs = oracle::write("poj", Some(&theirs));
        assert_eq!(verdict(Poj, &format!("{a} {b} {target}"), theirs), "AC");
    }
}

#[test]
fn a_rejection_names_the_case_the_place_the_levels_and_the_cause() {
    // A slash stands for a line end.
    let messages = [
        (Poj, "1 2 1", "2/FILL(2)/POUR(2,1)"),
        (Poj, "1 2 1", "2/FILL(1)/DROP(1)"),
        (Poj, "3 5 2", "1/FILL(2)/POUR(2,1)"),
        (Poj, "3 5 2", "1/FILL(2)"),
        (Poj, "2 2 1", "0"),
        (Poj, "100 3 1", "impossible"),
        (Poj, "2 2 1", "queue size 4/impossible"),
        (Poj, "3 5 2", "3/FILL(2)/POUR(2,1)//"),
        (PourWater, "2 3 1", "fill B/pour B A/"),
        (Jugs, "1 1 1", "fill A/success"),
        (Pour1, "2/5 2 3/2 3 4", "2/2"),
        (Poj, "3 5 5", "1/FILL(2)/DROP(1)"),
        (PourWater, "2 7 5/2 7 4", "fill B/pour B A/success/fill a"),
        (PourWater, "2 7 5/2 7 4", "fill B/pour B A/success/impossible"),
    ]
    .map(|(format, input, answer)| {
        let verdict = verdict(format, &input.replace('/', "\n"), answer.replace('/', "\n"));
        format!("{format}, input `{input}`, answer `{answer}`\n{verdict}\n")
    });
    insta::assert_snapshot!("rejections", messages.join("\n"));
}

#[test]
fn each_fault_has_its_verdict_and_a_misspelling_gets_the_right_spelling() {
    for (format, answer, kind, ending) in [
        (PourWater, "fill a", "PE", "unknown move `fill a`; write `fill A`"),
        (PourWater, "fill Bx success and more", "PE", "and more`; write `fill B`"),
        (PourWater, "FILL(2)", "PE", "; write `fill B`"),
        (PourWater, "fill B Success", "PE", "; write `success`"),
        (PourWater, "pour A", "PE", "unknown move `pour A`"),
        (PourWater, "pour A A", "PE", "unknown move `pour A A`"),
        (PourWater, "fill B impossible", "PE", "expected a move or `success`, found `impossible`"),
        (PourWater, "fill B success success", "PE", "after the end of the answer: `success`"),
        (PourWater, "", "PE", "ends early: expected a move or `success`"),
        (PourWater, "success", "WA", "the target is not reached"),
        (Poj, "1 POUR(1, 2)", "PE", "unknown move `POUR(1, 2)`; write `POUR(1,2)`"),
        (Poj, "1 FILL(2) DROP(1)", "PE", "after the end of the answer: `DROP(1)`"),
        (Poj, "1 FILL(1) DROP(1)", "WA", "where a shortest plan has `FILL(2)`"),
        (Poj, "2 FILL(1) 7", "PE", "expected move 2 of 2, found `7`"),
        (Poj, "1 success", "PE", "unknown move `success`"),
        (Poj, "FILL(2)", "PE", "or `impossible`, found `FILL(2)`"),
        (Poj, "-1", "PE", "found `-1`; write `impossible`"),
        (Poj, "-15", "PE", "found `-15`"),
        (Poj, "01 FILL(2)", "PE", "found `01 FILL(2)`"),
        (Pour1, "Impossible", "PE", "; write `-1`"),
        (Pour1, "fill a", "PE", "found `fill a`"),
        (Pour1, "-1", "WA", "says `-1`, but the shortest plan has 1 move"),
        (Pour1, "-7", "WA", "says `-7`, but the shortest plan has 1 move"),
        (
            Pour1,
            "99999999999999999999",
            "WA",
            "`99999999999999999999`, but the shortest plan has 1 move",
        ),
    ] {
        let found = verdict(format, if format == Pour1 { "1 3 5 5" } else { "3 5 5" }, answer);
        assert!(found.starts_with(kind) && found.ends_with(ending), "{answer}: {found}");
    }
    assert!(verdict(Poj, "3 5 5", b"\x1b[2J\xff").ends_with(r"found `\u{1b}[2J\xff`"));
    assert!(verdict(Poj, "3 5 5", "x".repeat(9000)).ends_with(&format!("`{}...`", "x".repeat(40))));
}

#[test]
fn the_wrong_pot_points_to_pour_water_exactly_when_that_accepts_the_plan() {
    for answer in ["fill A success", "fill A fill A success"] {
        for shortest in [false, true] {
            let [jugs, pour_water] = [Jugs, PourWater]
                .map(|format| verdict(Rules { format, shortest }, "1 2 1", answer));
            assert!(jugs.contains("wrong pot"), "{jugs}");
            assert_eq!(jugs.contains("POJ 1606 and ZOJ 1005"), pour_water == "AC", "{jugs}");
        }
    }
}

#[test]
fn a_right_count_is_not_blamed_for_wrong_moves() {
    assert!(verdict(Poj, "3 5 5", "1 FILL(1) DROP(1)").contains("the target is not reached"));
}

#[test]
fn trouble_with_the_input_or_the_reference_outranks_the_answer() {
    let run = |input: &str, reference: &str| {
        check_with_reference(Poj.into(), input.as_bytes(), &b"?"[..], Some(reference.as_bytes()))
    };
    assert!(matches!(run("# none", ""), Err(CheckError::NoCases)));
    assert!(matches!(run("2 2 1\n2 2 1\nx", "impossible"), Err(CheckError::Input(_))));
    assert!(matches!(run("2 2 1\n2 2 1", "impossible 0"), Err(CheckError::WrongReference(_))));
    assert!(matches!(run("2 2 1\n2 2 1", "impossible impossible"), Ok(Judgement::Rejected(_))));
    assert!(matches!(check(Poj.into(), &b"2 2 1"[..], Broken), Err(CheckError::AnswerIo(_))));
}

#[test]
fn every_plan_of_ours_is_accepted_as_shortest() {
    for format in Format::ALL {
        let mut input = Vec::new();
        format.write_input(500, Generator::new(Pour1).up_to(700).mixed(5), &mut input).unwrap();
        let ours = answer(format, str::from_utf8(&input).unwrap());
        let judgement = check(Rules { format, shortest: true }, &input[..], ours.as_bytes());
        assert_eq!(judgement.unwrap(), Judgement::Accepted { cases: 500 });
    }
}

#[test]
fn damaged_plans_get_the_verdict_of_an_independent_replay() {
    let mut rng = Rng::with_seed(6);
    let (transfers, mut accepted, mut detours) = (oracle::transfers(2, false), 0, 0);
    for _ in 0..6000 {
        let format = [Poj, PourWater, Jugs][rng.usize(..3)];
        let (name, rules) = (format.to_string(), Rules { format, shortest: rng.bool() });
        let case @ [a, b, target] = [rng.u64(1..10), rng.u64(1..10), rng.u64(0..10)];
        let best = oracle::plan_for(&name, case);
        let mut plan = best.clone().unwrap_or_default();
        for _ in 0..rng.usize(..3) {
            let at = rng.usize(..=plan.len());
            let damage = rng.bool().then(|| transfers[rng.usize(..6)]);
            plan.splice(at..plan.len().min(at + rng.usize(..2)), damage);
        }

        let holds = |levels: &[u64]| oracle::holds(&name, target, levels);
        let (mut levels, mut first_waste) = (vec![0, 0], None);
        let limit = best.map(|best| best.len()).filter(|_| rules.shortest || format == Poj);
        for (played, &transfer) in plan.iter().enumerate() {
            levels = oracle::play(&[a, b], &levels, transfer);
            let rest =
                oracle::shortest(&[a, b], &levels, false, holds).map_or(99, |rest| rest.len());
            if limit.is_some_and(|limit| played + 1 + rest > limit) {
                first_waste.get_or_insert(played as u64);
            }
        }
        let is_right = holds(&levels) && first_waste.is_none();

        let (input, text) = (format!("{a} {b} {target}"), oracle::write(&name, Some(&plan)));
        match check(rules, input.as_bytes(), text.as_bytes()).unwrap() {
            Judgement::Accepted { .. } => {
                assert!(is_right, "{input}: {text}");
                accepted += 1;
            }
            Judgement::Rejected(why) => {
                assert!(!is_right && !why.fault.is_unreadable(), "{why}: {text}");
                assert_eq!(why.position.levels[..], levels);
                assert_eq!(why.position.line, text.lines().count() as u64);
                assert_eq!(
                    why.detour.map(|detour| detour.position.moves),
                    first_waste,
                    "{input}: {text}"
                );
                detours += usize::from(first_waste.is_some());
            }
        }
    }
    assert!(accepted > 1000 && detours > 300, "{accepted} accepted, {detours} detours");
}

#[test]
fn noise_never_panics_and_never_reaches_a_message_unescaped() {
    let pieces = b"0|1|3|57|1000000000000000000| |\n|\r|,|;|#|-|.|fill|pour A|B|FILL(1)|POUR(1,2)|\
        success|impossible|\xff\xfe|\xef\xbb\xbf|\xe3\x80|\x80|\0|\x1b";
    let pieces: Vec<_> = pieces.split(|&byte| byte == b'|').collect();
    let mut rng = Rng::with_seed(7);
    for round in 0..20_000 {
        let noise: Vec<u8> = match round % 5 {
            0 => (0..rng.usize(..40)).map(|_| rng.u8(..)).collect(),
            _ => (0..rng.usize(..12))
                .flat_map(|_| pieces[rng.usize(..pieces.len())])
                .copied()
                .collect(),
        };
        let format = Format::ALL[round % 4];
        let options = BatchOptions { max_steps: 1000, ..format.into() };
        let messages = [
            answer_cases(options, &noise[..], Vec::new()).err().map(|error| error.to_string()),
            validate(format, &noise[..]).err().map(|error| error.to_string()),
            Some(verdict(format, if format == Pour1 { "1 3 5 4" } else { "3 5 4" }, &noise)),
        ];
        assert!(!messages.into_iter().flatten().any(|message| message.contains(char::is_control)));
    }
}
