//! One run under limits. This folder knows nothing of languages, suites or verdicts.
//!
//! The judge does not start solutions itself. Each worker has a *warden*, a small copy of the
//! judge's own program, and sends it jobs over a socket. That buys four things:
//!
//! - The warden sets limits on itself, so a solution inherits them with no race and no fork.
//! - A child's peak memory starts from its parent's, and the warden stays small.
//! - Orphans come to the warden, which knows that they belong to its one job.
//! - However the judge dies, the socket closes and the warden kills its job.

mod executor;
mod limits;
mod os;
mod parallel;
mod protocol;
mod usage;
mod warden;

pub use executor::{Executor, WARDEN_COMMAND};
pub use limits::Limits;
pub(crate) use limits::{MIB, show_size};
pub(crate) use protocol::{Ending, Job, Run};
pub use warden::serve_as_warden;
