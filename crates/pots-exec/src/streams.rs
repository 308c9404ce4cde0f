//! The files that serve as one run's standard input and output.
//!
//! They have no name and belong to that run alone, so nothing that a solution does to them reaches
//! a fixture or another run.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::time::UNIX_EPOCH;

/// On Linux the file is in memory, which is quicker than a disk and cannot fill one.
pub fn anonymous_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{MemfdFlags, memfd_create};
        Ok(memfd_create("pots-judge", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
    }
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}

/// Makes a finished input unchangeable, and marks it as not yet read.
pub fn seal(mut input: &File) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{SealFlags, fcntl_add_seals};
        fcntl_add_seals(input, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    }
    input.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
    input.rewind()
}

/// The position shows an ordinary read. The access time also shows a read through `/dev/stdin` or
/// a memory map. `None` if the input is empty, so that reading it leaves no sign.
pub fn was_read(mut input: &File) -> io::Result<Option<bool>> {
    if input.stream_position()? > 0 {
        return Ok(Some(true));
    }
    let metadata = input.metadata()?;
    Ok((metadata.len() > 0).then_some(metadata.accessed()? != UNIX_EPOCH))
}
