//! The inside of the `pots-judge` program. It is not a public API, and changes in any release.
//!
//! Each module is one stage, and uses only those before it: [`toolchain`], [`suite`], [`judge`],
//! [`diagnose`], [`download`], [`programs`]; then [`cross_check`], [`snapshot`], [`stress`] and
//! [`grade`]; and last [`report`].

#![forbid(unsafe_code)]

pub mod cross_check;
pub mod diagnose;
pub mod download;
mod files;
pub mod grade;
pub mod judge;
pub mod programs;
pub mod report;
pub mod snapshot;
pub mod stress;
pub mod suite;
pub mod toolchain;
