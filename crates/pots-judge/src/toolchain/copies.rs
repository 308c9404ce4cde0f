//! Each of an author's files is read and recoded once, however many of their builds need it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use pots_exec::SHORTAGE_SIGNS;

use super::family::{Family, java};
use super::source::Source;

pub(super) const CANNOT_COPY: &str = "cannot copy the source to the scratch folder";

/// A file in an encoding that its compiler takes, and all that a build must know of its text.
pub(super) struct CleanCopy {
    pub source: Source,
    pub path: PathBuf,
    pub may_be_program: bool,
    pub uses_tmpfile: bool,
    /// Those of the system's words for a shortage that it has itself.
    pub shortage_signs: Vec<&'static str>,
    /// It is empty unless the file is in Java.
    pub java_names: java::Names,
}

#[derive(Default)]
pub(super) struct Copies(Mutex<HashMap<Source, Option<Arc<CleanCopy>>>>);

impl Copies {
    /// New copies are made in `folder`. `None` if the file is too large or cannot be read.
    pub fn get(&self, source: &Source, folder: &Path) -> Result<Option<Arc<CleanCopy>>> {
        let mut copies = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !copies.contains_key(source) {
            let mut copy = None;
            if let Ok(Some(bytes)) = source.read() {
                let path = folder.join(format!("source-{}", copies.len()));
                copy = Some(Arc::new(CleanCopy::write(source, &bytes, path)?));
            }
            copies.insert(source.clone(), copy);
        }
        Ok(copies[source].clone())
    }

    /// A file that is too large or unreadable is left out, which harms only a program that needs it.
    pub fn get_all<'a>(
        &self,
        sources: impl IntoIterator<Item = &'a Source>,
        folder: &Path,
    ) -> Result<Vec<Arc<CleanCopy>>> {
        let mut all = Vec::new();
        for source in sources {
            all.extend(self.get(source, folder)?);
        }
        Ok(all)
    }
}

impl CleanCopy {
    fn write(source: &Source, bytes: &[u8], path: PathBuf) -> Result<Self> {
        let (family, text) = (source.family(), String::from_utf8_lossy(bytes));
        fs::write(&path, family.recode(bytes)).context(CANNOT_COPY)?;
        Ok(Self {
            source: source.clone(),
            path,
            may_be_program: !source.is_header() && family.has_entry_point(&text),
            uses_tmpfile: family == Family::C && text.contains("tmpfile"),
            shortage_signs: SHORTAGE_SIGNS
                .into_iter()
                .filter(|&sign| text.contains(sign))
                .collect(),
            java_names: match family {
                Family::Java => java::Names::of(&text),
                _ => java::Names::default(),
            },
        })
    }
}
