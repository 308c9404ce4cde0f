//! Folders that are removed afterwards, whatever a job has made in them.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// A private folder, which is removed when this is dropped.
pub struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub(crate) fn new_in(parent: &Path, prefix: &str) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(prefix).permissions(Permissions::from_mode(0o700));
        Ok(Self(builder.tempdir_in(parent)?.keep()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Returns whether it is gone.
    pub(crate) fn remove(&self) -> bool {
        fs::remove_dir(&self.0).is_ok() || remove_tree(&self.0).is_ok() || !self.0.exists()
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        // What is left goes with the judge's whole scratch folder.
        self.remove();
    }
}

/// The standard library keeps an open file and a stack frame for each level, and a job can nest
/// folders deeper than either allows. So each inner folder is first moved to the top.
fn remove_tree(root: &Path) -> io::Result<()> {
    let (mut pending, mut moved) = (vec![root.to_owned()], 0);
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            fs::set_permissions(entry.path(), Permissions::from_mode(0o700))?;
            let mut place = entry.path();
            if folder != root {
                place = unused_path(root, &mut moved);
                fs::rename(entry.path(), &place)?;
            }
            pending.push(place);
        }
        if folder != root {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(root)
}

fn unused_path(folder: &Path, last_number: &mut u64) -> PathBuf {
    loop {
        *last_number += 1;
        let path = folder.join(last_number.to_string());
        if path.symlink_metadata().is_err() {
            return path;
        }
    }
}
