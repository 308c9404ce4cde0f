//! Which of an author's files are programs. `run`, `stress` and `grade` all ask here. This folder
//! knows nothing of scores or classes.

mod own_code;
mod trial;
mod work;

pub use own_code::{OwnCode, OwnProgram};
pub use trial::{FailedHelper, SmallTest};
pub(crate) use trial::{Trial, find_programs, past_time_limit};
pub(crate) use work::{CodeFile, Work};
