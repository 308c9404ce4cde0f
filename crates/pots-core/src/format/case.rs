//! One puzzle of an input.

use std::fmt;

/// A judge's puzzle, `A B C`: two empty pots and a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// The capacity of pot A.
    pub a: u64,
    /// The capacity of pot B.
    pub b: u64,
    /// The amount to measure.
    pub target: u64,
}

impl From<[u64; 3]> for Case {
    fn from([a, b, target]: [u64; 3]) -> Self {
        Self { a, b, target }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.a, self.b, self.target)
    }
}
