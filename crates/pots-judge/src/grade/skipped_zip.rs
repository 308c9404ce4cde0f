//! A zip that lies beside a folder of its name. The folder is graded, which is right only if the zip
//! was unpacked there.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::slice;

use anyhow::Result;
use pots_exec::Executor;
use pots_files::display_path;

use crate::download::entry::Entry;
use crate::download::ignore::NamePattern;
use crate::download::student_file::StudentFile;
use crate::download::unpacking::unpack_all;
use crate::toolchain::{Languages, Source};

pub(super) struct SkippedZip {
    zip: Entry,
    folder: Vec<Entry>,
    /// A whole class may lie in the folder, so this is worked out once.
    other_code: OnceCell<Vec<String>>,
}

impl SkippedZip {
    pub fn new(zip: Entry, folder: Vec<Entry>) -> Self {
        Self { zip, folder, other_code: OnceCell::new() }
    }

    /// The files of code in the zip whose contents are nowhere in the folder, by their paths within
    /// the download. A zip that cannot be read has none, since it had to be unpacked by hand.
    pub fn other_code(
        &self,
        executor: &Executor,
        languages: &Languages,
        ignored: &[NamePattern],
    ) -> Result<&[String]> {
        if let Some(known) = self.other_code.get() {
            return Ok(known);
        }
        let scratch = executor.temporary_folder()?;
        let code_in = |entries: &[Entry]| {
            let files =
                entries.iter().map(|entry| StudentFile::plain(entry.clone(), entry.name.clone()));
            unpack_all(files.collect(), languages, ignored, scratch.path()).map(|all| all.code)
        };
        let mut in_folder = HashSet::new();
        for (_, path) in code_in(&self.folder)? {
            in_folder.insert(Source::alone(&path).fingerprint());
        }
        let mut other_code = Vec::new();
        for (file, path) in code_in(slice::from_ref(&self.zip))? {
            if !in_folder.contains(&Source::alone(&path).fingerprint()) {
                other_code.push(display_path(file.entry.name));
            }
        }
        Ok(self.other_code.get_or_init(|| other_code))
    }
}
