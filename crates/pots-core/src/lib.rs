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
//! | solve any puzzle | [`solve()`], or [`search`] to force the BFS |
//! | answer a judge's input | [`answer_cases`] |
//! | check an answer | [`check()`] |
//! | read, validate or generate input | [`Cases`], [`validate()`], [`Generator`] |
//!
//! The crate touches no file, process, clock or terminal: it takes readers and writers.

#![forbid(unsafe_code)]

mod answer_reader;
mod answer_writer;
mod any_start;
mod batch;
mod bfs;
mod check;
mod encoding;
mod format;
mod generate;
mod input;
mod number;
mod obstacle;
mod plan;
mod pruning;
mod puzzle;
mod rejection;
mod replay;
mod scanner;
mod seen;
mod separators;
mod solve;
pub mod text;
mod transfer;
mod two_pots;
mod validate;

pub use batch::{BatchError, BatchOptions, DEFAULT_MAX_STEPS, Engine, answer_cases};
pub use bfs::{DEFAULT_MAX_STATES, SearchError, search};
pub use check::{CheckError, Judgement, Rules, check, check_with_reference};
pub use format::{Case, Format};
pub use generate::Generator;
pub use input::{Cases, InputError, InputFault};
pub use number::{NumberError, parse_amount};
pub use obstacle::Obstacle;
pub use plan::{Plan, Solution, Step, TooManySteps};
pub use puzzle::{Amounts, Goal, MAX_AMOUNT, MAX_POTS, Move, Pot, Puzzle, PuzzleError};
pub use rejection::{Detour, Fault, Position, Rejection};
pub use solve::solve;
pub use validate::{BrokenRule, ValidateError, validate};
