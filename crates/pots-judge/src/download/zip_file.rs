//! A zip on disk, of which only so much may be read.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// It seems to end once its allowance of bytes has been read.
pub(crate) struct ZipFile {
    pub file: BufReader<File>,
    pub allowance: Arc<AtomicU64>,
}

impl Read for ZipFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = (&mut self.file).take(self.allowance.load(Ordering::Relaxed)).read(buffer)?;
        self.allowance.fetch_sub(len as u64, Ordering::Relaxed);
        Ok(len)
    }
}

impl Seek for ZipFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
