//! Grades a class, from a download to a result for each student. This folder knows nothing of
//! reports.
//!
//! `listing` and `archives` list the files, `students` sorts them by owner, `unpacking` opens
//! each student's zips, `submissions` finds their programs, and `grading` judges those.

mod archives;
mod class;
mod entry;
mod grading;
mod listing;
mod names;
mod results;
mod students;
mod submissions;
mod unpacking;

pub use class::Class;
pub use entry::Ungraded;
pub use grading::Grader;
pub use names::have_different_owners;
pub use results::{ClassResult, Grade, StudentResult};
pub use students::{Identity, Rule};
