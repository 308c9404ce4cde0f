//! Chooses which of an author's other files to compile with a program, from the names that a
//! failed build lacked.

use std::cmp::Reverse;
use std::ptr;

use super::family::Family;
use super::source::{Project, Source};

/// The files chosen so far for one program.
#[derive(Clone)]
pub(super) struct Helpers<'a> {
    project: Project<'a>,
    /// Each with the name that it was chosen for.
    chosen: Vec<(&'a Source, String)>,
    /// Those that have been chosen at any time. None is chosen twice, so the search ends.
    tried: Vec<&'a Source>,
}

impl<'a> Helpers<'a> {
    pub fn none(project: Project<'a>) -> Self {
        Self { project, chosen: Vec::new(), tried: Vec::new() }
    }

    pub fn sources(&self) -> impl Iterator<Item = &'a Source> {
        self.chosen.iter().map(|&(source, _)| source)
    }

    /// Adds a file for each name that `message` says is missing. Returns whether it added any.
    pub fn add_missing(&mut self, message: &str) -> bool {
        let count = self.chosen.len();
        for name in self.project.entry.family().missing_names(message) {
            let is_defined = self
                .sources()
                .chain([self.project.entry])
                .any(|source| source.outline().defines.contains(name));
            if !is_defined && let Some(provider) = self.best_provider(name) {
                self.chosen.push((provider, name.to_owned()));
                self.tried.push(provider);
            }
        }
        self.chosen.len() > count
    }

    /// Replaces a chosen file with another that defines the same name, in case it is a broken or
    /// outdated copy. A file that `message` mentions goes first. Returns whether it replaced one.
    pub fn replace_one(&mut self, message: &str) -> bool {
        let is_mentioned = |source: &Source| {
            source.name.file_name().is_some_and(|name| message.contains(&*name.to_string_lossy()))
        };
        let replacements = self.chosen.iter().enumerate().filter_map(|(index, (source, name))| {
            Some((!is_mentioned(source), index, self.best_provider(name)?))
        });
        let Some((_, index, other)) = replacements.min_by_key(|&(is_blameless, ..)| is_blameless)
        else {
            return false;
        };
        self.chosen[index].0 = other;
        self.tried.push(other);
        true
    }

    /// The untried file that is likeliest to be the one meant: the nearest, and then one that is
    /// named after `name` or after an included header.
    fn best_provider(&self, name: &str) -> Option<&'a Source> {
        let entry = self.project.entry;
        let can_join = |other: &&Source| {
            // Java can use a class that has a `main` of its own, but C cannot link two.
            let has_second_main = entry.family() == Family::C && other.outline().has_entry_point;
            other.family() == entry.family()
                && other.name != entry.name
                && !Family::is_header(&other.name)
                && !has_second_main
                && other.outline().defines.contains(name)
                && !self.tried.iter().any(|&tried| ptr::eq(tried, *other))
        };
        let is_named_well = |other: &Source| {
            let stem = other.name.file_stem();
            stem == Some(name.as_ref())
                || entry.outline().imports.iter().any(|import| import.file_stem() == stem)
        };
        self.project
            .others
            .iter()
            .filter(can_join)
            .min_by_key(|other| Reverse((other.nearness(entry), is_named_well(other))))
    }
}
