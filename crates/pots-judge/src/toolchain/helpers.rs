//! Chooses which of an author's other files to compile with a program, from the names that a
//! failed build lacked.

use std::cmp::Reverse;
use std::ptr;

use super::family::{Family, c};
use super::source::{Project, Source};

/// The files chosen so far for one program.
#[derive(Clone)]
pub(super) struct Helpers<'a> {
    project: Project<'a>,
    chosen: Vec<Helper<'a>>,
    /// Those that have been chosen at any time. None is chosen twice, so the search ends.
    tried: Vec<&'a Source>,
}

#[derive(Clone)]
pub(super) struct Helper<'a> {
    pub source: &'a Source,
    /// The name that it was chosen for.
    name: String,
    /// Whether it must be compiled as C, even by a C++ compiler.
    pub is_plain_c: bool,
}

impl<'a> Helpers<'a> {
    pub fn none(project: Project<'a>) -> Self {
        Self { project, chosen: Vec::new(), tried: Vec::new() }
    }

    /// In Java, the files beside the main one whose classes it mentions, if there are any. The
    /// compiler would not miss an author's own `Queue`, because the library has one too.
    pub fn java_neighbours(project: Project<'a>) -> Option<Self> {
        let (mut helpers, entry) = (Self::none(project), project.entry);
        let mut unread = Vec::from_iter((entry.family() == Family::Java).then_some(entry));
        while let Some(source) = unread.pop() {
            let mut names: Vec<_> = source.outline().mentions.iter().collect();
            names.sort();
            for name in names {
                let is_defined = helpers
                    .iter()
                    .map(|helper| helper.source)
                    .chain([entry])
                    .any(|source| source.outline().defines.contains(name));
                if !is_defined
                    && let Some(neighbour) =
                        helpers.best_provider(name).filter(|other| other.folder() == entry.folder())
                {
                    helpers.choose(neighbour, name, "");
                    unread.push(neighbour);
                }
            }
        }
        (!helpers.chosen.is_empty()).then_some(helpers)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Helper<'a>> {
        self.chosen.iter()
    }

    /// Adds a file for each name that `message` says is missing. Returns whether it added any.
    pub fn add_missing(&mut self, message: &str) -> bool {
        let count = self.chosen.len();
        for name in self.project.entry.family().missing_names(message) {
            let is_just_added = self.chosen[count..]
                .iter()
                .any(|helper| helper.source.outline().defines.contains(name));
            if !is_just_added && let Some(provider) = self.best_provider(name) {
                self.choose(provider, name, message);
            }
        }
        self.chosen.len() > count
    }

    fn choose(&mut self, source: &'a Source, name: &str, message: &str) {
        let is_plain_c = c::is_wanted_as_c(&source.name, name, message);
        self.chosen.push(Helper { source, name: name.to_owned(), is_plain_c });
        self.tried.push(source);
    }

    /// Replaces a chosen file with another that defines the same name, in case it is a broken or
    /// outdated copy. A file that `message` mentions goes first. Returns whether it replaced one.
    pub fn replace_one(&mut self, message: &str) -> bool {
        let is_mentioned = |source: &Source| {
            source.name.file_name().is_some_and(|name| message.contains(&*name.to_string_lossy()))
        };
        let replacements =
            self.chosen.iter().enumerate().filter_map(|(index, Helper { source, name, .. })| {
                Some((!is_mentioned(source), index, self.best_provider(name)?))
            });
        let Some((_, index, other)) = replacements.min_by_key(|&(is_blameless, ..)| is_blameless)
        else {
            return false;
        };
        let replaced = self.chosen.remove(index);
        let is_plain_c = replaced.is_plain_c && c::is_c(&other.name);
        self.chosen.push(Helper { source: other, is_plain_c, ..replaced });
        self.tried.push(other);
        true
    }

    /// The untried file that is likeliest to be the one meant: one with no entry point of its own,
    /// then the nearest, and then one that is named after `name` or after an included header.
    fn best_provider(&self, name: &str) -> Option<&'a Source> {
        let entry = self.project.entry;
        let can_join = |other: &&Source| {
            other.family() == entry.family()
                && other.name != entry.name
                && !Family::is_header(&other.name)
                && other.outline().defines.contains(name)
                && !self.tried.iter().any(|&tried| ptr::eq(tried, *other))
        };
        let is_named_well = |other: &Source| {
            let stem = other.name.file_stem();
            stem == Some(name.as_ref())
                || entry.outline().imports.iter().any(|import| import.file_stem() == stem)
        };
        self.project.others.iter().filter(can_join).min_by_key(|other| {
            Reverse((!other.outline().has_entry_point, other.nearness(entry), is_named_well(other)))
        })
    }
}
