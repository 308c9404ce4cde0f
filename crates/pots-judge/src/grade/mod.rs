//! Grades a class, from a download to a result for each student. This folder knows nothing of
//! reports.
//!
//! `listing` and `archives` list the files, `owners` sorts them by student under one `layout`,
//! `unpacking` opens each student's zips, `work` finds their code, `programs` chooses what to run,
//! `grading` judges that, and `review` says whose grade a person should check.

mod archives;
mod class;
mod entry;
mod grading;
mod layout;
mod listing;
mod own_code;
mod owners;
mod programs;
mod results;
mod review;
mod student;
mod unpacking;
mod work;

pub use class::{Class, StudentOptions};
pub use entry::Ungraded;
pub use grading::Grader;
pub use layout::System;
pub use own_code::OwnCode;
pub use results::{ClassResult, Failure, Grade, StudentResult};
pub use student::{Identity, Rule};
