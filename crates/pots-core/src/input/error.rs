//! The reasons for refusing an input.

use std::io;

use super::number::NumberError;
use crate::text::counted;

/// Why the next case cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The text is at fault.
    #[error("line {line}: {fault}")]
    Text {
        /// The line, from 1.
        line: u64,
        /// What is wrong with it.
        fault: InputFault,
    },
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What is wrong with a line of input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum InputFault {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("{0} is not a number; a title line is skipped only if it holds no numeral")]
    NumeralInTitle(String),
    #[error("the header {0} puts the columns in another order; they must be A, B, then the target")]
    ColumnOrder(String),
    #[error("the header {header} has {columns} columns; keep only A, B and the target")]
    TooManyColumns { header: String, columns: usize },
    #[error("a cell is empty, which would shift the numbers after it")]
    EmptyCell,
    #[error(
        "{0} is not a number, and looks like a spreadsheet's error; if it starts a comment, put a \
         space after the first `#`"
    )]
    ErrorCell(String),
    #[error("a word or number is too long: the limit is 4 KiB")]
    WordTooLong,
    #[error("a capacity is 0; a pot holds at least 1")]
    ZeroCapacity,
    #[error("the last case is cut short: it has {0} of its three numbers, A B C")]
    CutShort(usize),
    #[error("the line ends mid-case, after {0} of its three numbers, A B C")]
    LineEndsMidCase(usize),
    #[error("the line ends mid-case, since its first number, {0}, is read as the number of cases")]
    CountInCase(u64),
    #[error(
        "a case begun on an earlier line ends mid-line, which shifts the rest; if the input opens \
         with the number of cases, only the pour1 format has that"
    )]
    CaseEndsMidLine,
    #[error(
        "the separators are mixed, so some may be decimal commas or thousands separators; write \
         1500, not 1,500 or 1 500, and put the same separator between all numbers"
    )]
    MixedSeparators,
    #[error("a leading zero after a comma may mean a thousands separator; write 1000, not 1,000")]
    ZeroAfterComma,
    #[error("the count says {}, but the input has {found}", counted(*.promised, "case"))]
    TooFewCases { promised: u64, found: u64 },
    #[error("the count says {}, but more follow", counted(*.promised, "case"))]
    TooManyCases { promised: u64 },
}
