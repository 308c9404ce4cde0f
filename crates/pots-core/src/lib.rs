//! Solves water-jug puzzles, and checks other people's answers to them.
//!
//! A *pot* has a *capacity* and holds a *level* of water. A *move* fills a pot from the tap,
//! empties it down the drain, or pours it into another until one is empty or the other full.
//! A *plan* is a run of moves that reaches the *goal*. A *case* is a judge's two-pot puzzle,
//! written `A B C`, and a *format* is one judge's way of writing cases and answers.
//!
//! ```
//! use pots_core::{Goal, Puzzle, Solution, solve};
//!
//! let puzzle = Puzzle::new(&[3, 5], Goal::AnyPot(4))?;
//! let Solution::Plan(plan) = solve(&puzzle, 1000)? else { unreachable!() };
//! assert_eq!(plan.len(), 6);
//! assert_eq!(plan.moves().next().unwrap().to_string(), "fill B");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | solve any puzzle | [`solve()`] or [`solve_with_progress`]; [`search`] forces the BFS |
//! | answer a judge's input | [`answer_cases`] |
//! | check an answer | [`check()`] |
//! | read, validate or generate input | [`Cases`], [`validate()`], [`Generator`] |
//!
//! The crate touches no file, process, clock or terminal: it takes readers and writers.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod answer;
mod check;
mod format;
mod input;
mod model;
mod solve;
pub mod text;

pub use answer::{BatchError, BatchOptions, DEFAULT_MAX_STEPS, Engine, Method, answer_cases};
pub use check::{
    CheckError, Detour, Fault, Judgement, Position, Rejection, Rules, check, check_with_reference,
};
#[cfg(feature = "clap")]
pub use format::FormatParser;
pub use format::{BrokenRule, Case, Format, Generator, UnknownFormat, ValidateError, validate};
pub use input::{Cases, InputError, InputFault, NumberError, parse_amount};
pub use model::{Amounts, Goal, MAX_AMOUNT, MAX_POTS, Move, Pot, Puzzle, PuzzleError};
pub use solve::{
    DEFAULT_MAX_STATES, Obstacle, Plan, SearchError, Solution, Step, TooManySteps, search, solve,
    solve_with_progress,
};
