//! Grades a class, from a download to a result for each student. This folder knows nothing of
//! reports.
//!
//! `owners` sorts the files by student, `class` gathers each one's code, `scoring` judges a program
//! on every fixture, `grading` does that for everyone, and `review` says whose grade a person should
//! check.

mod class;
mod grading;
mod item;
mod owners;
mod programs;
mod reason;
mod results;
mod review;
mod scoring;
mod skipped_zip;
mod student;

pub use class::{Class, StudentOptions};
pub use grading::grade_class;
pub use reason::Reason;
pub use results::{ClassResult, Failure, Grade, StudentResult};
pub use scoring::Grader;
pub use student::{Identity, Rule};
