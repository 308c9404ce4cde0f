//! What one run may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) const MIB: u64 = 1 << 20;

/// What one run may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory.
    pub memory: u64,
    /// Standard output.
    pub output: u64,
    /// The main thread's stack.
    pub stack: u64,
}

/// A size with its unit, as a setting is written.
pub(crate) fn show_size(bytes: u64) -> String {
    match bytes {
        _ if bytes.is_multiple_of(MIB) => format!("{}MiB", bytes / MIB),
        _ if bytes.is_multiple_of(1024) => format!("{}KiB", bytes / 1024),
        _ => format!("{bytes}B"),
    }
}
