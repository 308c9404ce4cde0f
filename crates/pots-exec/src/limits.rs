//! What one run may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const MIB: u64 = 1 << 20;

/// The most threads that a confined job may have at once, over all its processes.
pub const MAX_THREADS: usize = 256;

/// The most files and folders that a job may keep in its own folder.
pub const MAX_FILES: usize = 4096;

/// The most deleted files that a compiler may keep only as memory maps. A solution may keep none.
pub const MAX_HIDDEN_FILES: usize = 16;

/// What one run may use. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory.
    pub memory: u64,
    /// Standard output, and also the total size of the files in the job's own folder.
    pub output: u64,
    /// The main thread's stack.
    pub stack: u64,
}

impl Limits {
    /// How long a run may sleep, unless its job says otherwise.
    pub fn sleep(self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

/// A size with its unit, as it would be written in a setting.
pub fn show_size(bytes: u64) -> String {
    match bytes {
        _ if bytes.is_multiple_of(MIB) => format!("{}MiB", bytes / MIB),
        _ if bytes.is_multiple_of(1024) => format!("{}KiB", bytes / 1024),
        _ => format!("{bytes}B"),
    }
}
