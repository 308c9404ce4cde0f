//! The things at one level of a download, each of which may be a student's or hold several.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::skipped_zip::SkippedZip;
use crate::download::archives::look_inside;
use crate::download::entry::{Content, Entry, unpacked_name};
use crate::download::layout::Layout;
use crate::files::file_name_of;

/// A file, or a folder with all that it holds.
#[derive(Clone)]
pub(super) struct Item {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
    /// Those beside this folder, or beside one above it.
    pub skipped_zips: Vec<Rc<SkippedZip>>,
}

/// Groups entries by the first `level` parts of their names.
pub(super) fn split(entries: Vec<Entry>, level: usize) -> Vec<Item> {
    let mut groups = BTreeMap::<PathBuf, Vec<Entry>>::new();
    for entry in entries {
        // The entry of the enclosing folder itself belongs to no item within it.
        if entry.name.iter().count() >= level || !matches!(entry.content, Content::Folder) {
            groups.entry(entry.name.iter().take(level).collect()).or_default().push(entry);
        }
    }
    // A folder's name sorts before its archive's.
    let mut items = BTreeMap::<PathBuf, Item>::new();
    for (path, entries) in groups {
        let item = Item { path: path.clone(), entries, skipped_zips: Vec::new() };
        let folder = unpacked_name(&path).and_then(|name| items.get_mut(&name));
        match folder {
            // An archive beside a folder of its name has been unpacked there.
            Some(folder) if folder.is_folder() && !item.is_folder() => {
                for zip in item.entries.into_iter().filter(Entry::is_zip) {
                    folder.skipped_zips.push(Rc::new(SkippedZip::new(zip, folder.entries.clone())));
                }
            }
            _ => drop(items.insert(path, item)),
        }
    }
    items.into_values().collect()
}

impl Item {
    pub fn name(&self) -> String {
        file_name_of(&self.path)
    }

    pub fn fits(&self, layout: &Layout) -> bool {
        layout.read(&self.name()).is_some()
    }

    pub fn is_folder(&self) -> bool {
        let mut entries = self.entries.iter();
        entries.any(|entry| entry.name != self.path || matches!(entry.content, Content::Folder))
    }

    /// The items in a folder. Any other item stays as it is.
    pub fn open_folder(self) -> Vec<Self> {
        if self.is_folder() && self.path.file_name().is_some() {
            let mut items = split(self.entries, self.path.iter().count() + 1);
            for item in &mut items {
                item.skipped_zips.extend_from_slice(&self.skipped_zips);
            }
            items
        } else {
            vec![self]
        }
    }

    pub fn open_folder_or_zip(self) -> Vec<Self> {
        if let [zip] = &self.entries[..]
            && zip.name == self.path
            && zip.is_zip()
            && let Some(entries) = look_inside(zip)
        {
            return split(entries, self.path.iter().count() + 1);
        }
        self.open_folder()
    }
}
