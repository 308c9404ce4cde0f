//! The validator forgives nothing.

use std::io::{self, BufReader};

use pots_core::Format::{Jugs, Poj, Pour1, PourWater};
use pots_core::{Format, validate};

#[test]
fn the_official_extremes_are_valid() {
    for (format, text, cases) in [
        (Poj, "100 1 100\n", 1),
        (PourWater, "1 1 0\n999 1000 1000\n", 2),
        (Pour1, "2\n40000\n40000\n1\n1\n1\n40000\n", 2),
    ] {
        assert_eq!(validate(format, text.as_bytes()).unwrap(), cases);
    }
}

#[test]
fn a_broken_rule_is_named_with_its_line() {
    for (format, text, expected) in [
        (Poj, "", "line 1: the input ends early"),
        (Poj, "3 5 4", "line 1: a line must end with one line feed"),
        (Poj, "3 5 4\r\n", "line 1: a line must end with one line feed"),
        (Poj, "\u{feff}3 5 4\n", "line 1: expected three numbers"),
        (Poj, "3  5 4\n", "line 1: expected three numbers"),
        (Poj, "3 5 4 \n", "line 1: expected three numbers"),
        (Poj, "3 5\n", "line 1: expected three numbers"),
        (Poj, "03 5 4\n", "line 1: expected three numbers"),
        (Poj, "+3 5 4\n", "line 1: expected three numbers"),
        (Poj, "3 5 4\n\n", "line 2: the input must end after 1 case"),
        (Poj, "101 5 4\n", "line 1: A must be from 1 to 100"),
        (Poj, "3 0 2\n", "line 1: B must be from 1 to 100"),
        (Poj, "3 5 6\n", "line 1: C must not be greater than the larger capacity, 5"),
        (Jugs, "3 5 0\n", "line 1: C must be from 1 to 1000"),
        (Jugs, "3 5 4\n\n", "line 2: expected three numbers"),
        (PourWater, "3 5 4\n5 3 4\n", "line 2: A must not be greater than B"),
        (PourWater, "2 4 3\n", "line 1: A and B must be coprime, but share the factor 2"),
        (Pour1, "0\n", "line 1: the number of cases must be from 1 to 100"),
        (Pour1, "101\n", "line 1: the number of cases must be from 1 to 100"),
        (Pour1, "1\n5 2 3\n", "line 2: expected one number"),
        (Pour1, "1\n5\n40001\n3\n", "line 3: B must be from 1 to 40000"),
        (Pour1, "2\n5\n2\n3\n", "line 5: the input ends early"),
        (Pour1, "1\n5\n2\n3\n5\n", "line 5: the input must end after 1 case"),
    ] {
        let message = validate(format, text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{text:?}: {message}");
    }
}

#[test]
fn an_endless_line_is_refused_at_once() {
    assert!(validate(Poj, BufReader::new(io::repeat(b'1'))).is_err());
}

#[test]
fn a_case_is_inside_the_limits_exactly_when_its_input_is_valid() {
    let mut rng = fastrand::Rng::with_seed(8);
    for format in Format::ALL {
        let max = format.max_amount();
        for _ in 0..500 {
            let case = [(); 3].map(|()| [0, 1, 2, 3, 4, max, max + 1][rng.usize(..7)]).into();
            let mut input = Vec::new();
            format.write_input(1, [case], &mut input).unwrap();
            match (format.check_limits(case), validate(format, &input[..])) {
                (Ok(()), Ok(1)) => {}
                (Err(rule), Err(error)) => assert!(error.to_string().ends_with(&rule.to_string())),
                disagreement => panic!("{format}, {case}: {disagreement:?}"),
            }
        }
    }
}
