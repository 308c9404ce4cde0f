//! Grades a class, from a download to a result for each student. This folder knows nothing of
//! reports.
//!
//! `listing` and `archives` list the files, `students` sorts them by owner, `unpacking` opens
//! each student's zips, `work` finds their programs, and `grading` judges those.

mod archives;
mod class;
mod entry;
mod grading;
mod listing;
mod names;
mod own_code;
mod results;
mod roster;
mod students;
mod unpacking;
mod work;

pub use class::Class;
pub use entry::Ungraded;
pub use grading::Grader;
pub use own_code::OwnCode;
pub use results::{ClassResult, Grade, StudentResult};
pub use roster::{Identity, Rule};
pub use students::StudentOptions;
