//! The four judge formats, as a table of data.

use std::fmt;
use std::io::{self, Write};

use super::case::Case;
use crate::model::{Goal, Move, Puzzle};

/// One judge's problem: its input, its answer and its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(try_from = "String"))]
pub enum Format {
    /// POJ 3414 Pots: a count, then moves such as FILL(1)
    #[default]
    Poj,
    /// Pour Water, POJ 1606, ZOJ 1005: moves such as "fill A", then "success"
    PourWater,
    /// UVa 571 Jugs: as pour-water, with the target in pot B
    Jugs,
    /// SPOJ POUR1: the number of cases first; the answer is the count alone
    Pour1,
}

/// The line that ends a plan under [`Layout::MovesThenSuccess`].
pub(crate) const SUCCESS: &str = "success";

/// What the answer to a solvable case is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    CountThenMoves,
    MovesThenSuccess,
    CountOnly,
}

/// What a problem's statement says.
pub(crate) struct Statement {
    name: &'static str,
    /// Which judges set it, and under what name.
    problem: &'static str,
    pub layout: Layout,
    /// The whole answer to a case that has no plan.
    pub unsolvable: &'static str,
    /// Whether the target counts only in pot B.
    pub target_in_b: bool,
    /// Whether the input opens with the number of cases, and has one number a line.
    pub counts_cases: bool,
    pub max_cases: u64,
    pub max_amount: u64,
    pub min_target: u64,
    /// Whether the target is promised to fit in the larger pot.
    pub target_fits: bool,
    /// Whether A ≤ B is promised, and that the two have no common factor.
    pub ordered_coprime: bool,
    /// The cases of the statement's sample input.
    pub sample: &'static [[u64; 3]],
}

const POJ: Statement = Statement {
    name: "poj",
    problem: "POJ 3414 Pots",
    layout: Layout::CountThenMoves,
    unsolvable: "impossible",
    target_in_b: false,
    counts_cases: false,
    max_cases: 1,
    max_amount: 100,
    min_target: 1,
    target_fits: true,
    ordered_coprime: false,
    sample: &[[3, 5, 4]],
};

const POUR_WATER: Statement = Statement {
    name: "pour-water",
    problem: "Pour Water, POJ 1606, ZOJ 1005",
    layout: Layout::MovesThenSuccess,
    max_cases: u64::MAX,
    max_amount: 1000,
    min_target: 0,
    ordered_coprime: true,
    sample: &[[2, 7, 5], [2, 7, 4]],
    ..POJ
};

const JUGS: Statement = Statement {
    name: "jugs",
    problem: "UVa 571 Jugs",
    target_in_b: true,
    min_target: 1,
    sample: &[[3, 5, 4], [5, 7, 3]],
    ..POUR_WATER
};

const POUR1: Statement = Statement {
    name: "pour1",
    problem: "SPOJ POUR1",
    layout: Layout::CountOnly,
    unsolvable: "-1",
    counts_cases: true,
    max_cases: 100,
    max_amount: 40_000,
    target_fits: false,
    sample: &[[5, 2, 3], [2, 3, 4]],
    ..POJ
};

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Poj, Self::PourWater, Self::Jugs, Self::Pour1];

    pub(crate) fn statement(self) -> &'static Statement {
        match self {
            Self::Poj => &POJ,
            Self::PourWater => &POUR_WATER,
            Self::Jugs => &JUGS,
            Self::Pour1 => &POUR1,
        }
    }

    /// Which judges set the problem, and under what name.
    pub fn problem(self) -> &'static str {
        self.statement().problem
    }

    /// The most cases that one official input may hold.
    pub fn max_cases(self) -> u64 {
        self.statement().max_cases
    }

    /// Whether the answer to a solvable case opens with its number of moves.
    pub fn states_count(self) -> bool {
        self.statement().layout != Layout::MovesThenSuccess
    }

    /// The largest official capacity or target.
    pub fn max_amount(self) -> u64 {
        self.statement().max_amount
    }

    /// Writes the first `count` of `cases` as an input in the official layout.
    ///
    /// # Errors
    /// If `output` does.
    pub fn write_input(
        self,
        count: usize,
        cases: impl IntoIterator<Item = Case>,
        mut output: impl Write,
    ) -> io::Result<()> {
        let counts_cases = self.statement().counts_cases;
        if counts_cases {
            writeln!(output, "{count}")?;
        }
        let gap = if counts_cases { b"\n" } else { b" " };
        for case in cases.into_iter().take(count) {
            for (number, end) in [(case.a, gap), (case.b, gap), (case.target, b"\n")] {
                output.write_all(itoa::Buffer::new().format(number).as_bytes())?;
                output.write_all(end)?;
            }
        }
        output.flush()
    }

    /// How the format writes a move.
    pub(crate) fn spell(self, action: Move) -> String {
        match (self, action) {
            (Self::Poj, Move::Fill(pot)) => format!("FILL({})", pot.index() + 1),
            (Self::Poj, Move::Empty(pot)) => format!("DROP({})", pot.index() + 1),
            (Self::Poj, Move::Pour(from, to)) => {
                format!("POUR({},{})", from.index() + 1, to.index() + 1)
            }
            _ => action.to_string(),
        }
    }

    /// The puzzle that a case stands for. The input reader has already checked its numbers.
    #[inline]
    pub(crate) fn puzzle(self, case: Case) -> Puzzle {
        let goal = if self.statement().target_in_b {
            Goal::Levels(vec![None, Some(case.target)])
        } else {
            Goal::AnyPot(case.target)
        };
        Puzzle::unchecked(&[case.a, case.b], goal)
    }

    /// Whether the target may end in A, and whether it may end in B.
    pub(crate) fn target_pots(self) -> [bool; 2] {
        [!self.statement().target_in_b, true]
    }
}

/// Writes the name that `--format` takes.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.statement().name)
    }
}
