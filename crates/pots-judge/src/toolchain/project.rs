//! All the code that one author's programs may draw on.

use std::cmp::Reverse;

use super::family::Family;
use super::source::Source;

/// One author's code.
#[derive(Clone, Default)]
pub(crate) struct Project {
    /// No name is another's, or a folder of another's. Of two that serve equally, the first is used.
    sources: Vec<Source>,
    /// Headers that the whole class may include.
    shared_headers: Vec<Source>,
}

impl Project {
    pub(crate) fn new(sources: Vec<Source>, shared_headers: Vec<Source>) -> Self {
        Self { sources, shared_headers }
    }

    pub(super) fn shared_headers_for(&self, entry: &Source) -> &[Source] {
        if entry.family() == Family::C { &self.shared_headers } else { &[] }
    }

    /// The other files of the entry file's family, with the nearest first. Of those as near, a shorter
    /// name comes first, since an old copy of `add.c` is called `add-old.c` or `add (1).c`.
    pub(super) fn others_near(&self, entry: &Source) -> Vec<&Source> {
        let mut others: Vec<_> = self.sources.iter().collect();
        others.retain(|other| other.name != entry.name && other.family() == entry.family());
        others.sort_by_key(|other| {
            let pairs = entry.folder().iter().zip(other.folder());
            let shared_folders = pairs.take_while(|(ours, theirs)| ours == theirs).count();
            (Reverse(shared_folders), other.folder().iter().count(), other.name.as_os_str().len())
        });
        others
    }
}
