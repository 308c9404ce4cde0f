//! The limits that a problem's statement puts on a case.

use num_integer::gcd;

use super::case::Case;
use super::statement::Format;
use crate::text::counted;

/// A rule of a problem's statement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum BrokenRule {
    #[error("expected {expected}, in plain digits with no leading zero, found {found}")]
    Layout { expected: &'static str, found: String },
    #[error("a line must end with one line feed, and no carriage return")]
    LineEnd,
    #[error("the input ends early: expected {0}")]
    EndsEarly(&'static str),
    #[error("the input must end after {}", counted(*.0, "case"))]
    TextAfterEnd(u64),
    #[error("{name} must be from {min} to {max}")]
    Range { name: &'static str, min: u64, max: u64 },
    #[error("A must not be greater than B")]
    Order,
    #[error("A and B must be coprime, but share the factor {0}")]
    SharedFactor(u64),
    #[error("C must not be greater than the larger capacity, {0}")]
    TargetTooLarge(u64),
}

/// The values that a statement allows for one number of an input.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub name: &'static str,
    pub min: u64,
    pub max: u64,
}

impl Range {
    pub fn check(self, number: u64) -> Result<(), BrokenRule> {
        let Self { name, min, max } = self;
        if (min..=max).contains(&number) {
            Ok(())
        } else {
            Err(BrokenRule::Range { name, min, max })
        }
    }
}

impl Format {
    /// Checks that a case is inside the official limits. [`Format::max_cases`] gives the limit on
    /// the number of cases.
    ///
    /// # Errors
    /// The first rule that the case breaks.
    ///
    /// ```
    /// use pots_core::Format;
    ///
    /// assert_eq!(Format::Poj.check_limits([3, 5, 4].into()), Ok(()));
    /// let rule = Format::Poj.check_limits([300, 500, 400].into()).unwrap_err();
    /// assert_eq!(rule.to_string(), "A must be from 1 to 100");
    /// ```
    pub fn check_limits(self, case: Case) -> Result<(), BrokenRule> {
        for (range, number) in self.ranges().into_iter().zip([case.a, case.b, case.target]) {
            range.check(number)?;
        }
        self.check_constraints(case)
    }

    /// The official ranges of A, B and C.
    pub(super) fn ranges(self) -> [Range; 3] {
        let mins = [("A", 1), ("B", 1), ("C", self.statement().min_target)];
        mins.map(|(name, min)| Range { name, min, max: self.max_amount() })
    }

    /// Checks the rules that tie a case's numbers to each other.
    pub(super) fn check_constraints(self, Case { a, b, target }: Case) -> Result<(), BrokenRule> {
        let statement = self.statement();
        if statement.ordered_coprime && a > b {
            Err(BrokenRule::Order)
        } else if statement.target_fits && target > a.max(b) {
            Err(BrokenRule::TargetTooLarge(a.max(b)))
        } else if statement.ordered_coprime && gcd(a, b) > 1 {
            Err(BrokenRule::SharedFactor(gcd(a, b)))
        } else {
            Ok(())
        }
    }
}
