//! Runs one program under limits, confined. It knows nothing of jugs, languages or verdicts. It is
//! internal to `pots-judge`, and changes in any release.
//!
//! The judge does not start solutions itself. A worker thread takes a *warden* from a pool and sends
//! it a job over a socket. A warden is a small copy of the judge's own program. That has four benefits:
//!
//! - A warden has one thread, so its child can safely confine itself before it executes a job.
//! - A child's peak memory starts from its parent's, and the warden stays small.
//! - Orphaned processes become the warden's children, and it knows that they belong to its one job.
//! - However the judge dies, the socket closes and the warden kills its job.

mod executor;
mod launch;
mod limits;
mod machine;
mod os;
mod parallel;
mod protocol;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "sandbox/unsupported.rs"
)]
mod sandbox;
mod scratch;
mod streams;
mod trouble;
mod usage;
mod warden;
mod warden_pool;
mod watch;

pub use executor::{Executor, Finished};
pub use limits::{Limits, MIB, show_size};
pub use machine::SHORTAGE_SIGNS;
pub use protocol::{Confinement, Ending, Job, Processes, Run, SEARCH_PATH};
pub use sandbox::Sandbox;
pub use scratch::ScratchFolder;
pub use trouble::Trouble;
pub use warden::serve_as_warden;
pub use warden_pool::WARDEN_COMMAND;
