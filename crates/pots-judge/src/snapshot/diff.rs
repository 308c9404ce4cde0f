//! What changed between two snapshots of the same layout.
//!
//! A diff of all the lines would take quadratic time when most of them change. So fixtures, and
//! then their entries, are paired by name, and lines are compared only within an entry.

use std::collections::{HashMap, VecDeque};
use std::mem;

use pots_core::text::escape;
use similar::TextDiff;

/// The unchanged lines shown on each side of a change within an entry.
const CONTEXT_LINES: usize = 2;

/// Lines that start with `-` for old, `+` for new or a space for unchanged.
pub fn diff(old: &str, new: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (old, new) in changed_sections(old, new, 0, |heading| heading) {
        let (Some((heading, old)), Some((_, new))) = (old.split_once('\n'), new.split_once('\n'))
        else {
            // The fixture is new, or gone.
            lines.extend(diff_lines(old, new));
            continue;
        };
        let changed_entries = changed_sections(old, new, 2, name_of_entry);
        let note =
            if changed_entries.is_empty() { " (its cases are in another order)" } else { "" };
        lines.push(format!(" {heading}{note}"));
        lines.extend(changed_entries.into_iter().flat_map(|(old, new)| diff_lines(old, new)));
    }
    // The stored file may hold anything.
    lines.iter().map(|line| escape(line.as_bytes())).collect()
}

/// A case, `input` or `output`. Version 1 follows a name with spaces, and version 2 with a colon.
fn name_of_entry(line: &str) -> &str {
    let line = line.trim_start();
    line.split_once(':').or(line.split_once("  ")).map_or(line, |(name, _)| name)
}

/// The sections that differ, paired by the names of their first lines. A missing one is empty.
fn changed_sections<'a>(
    old: &'a str,
    new: &'a str,
    indent: usize,
    name_of_line: fn(&str) -> &str,
) -> Vec<(&'a str, &'a str)> {
    let mut old = sections(old, indent);
    // A case may occur twice in one input.
    let mut positions = HashMap::<_, VecDeque<_>>::new();
    for (position, &section) in old.iter().enumerate() {
        positions.entry(name_of_line(first_line(section))).or_default().push_back(position);
    }
    let mut pairs = Vec::new();
    for section in sections(new, indent) {
        let position =
            positions.get_mut(name_of_line(first_line(section))).and_then(VecDeque::pop_front);
        pairs.push((position.map_or("", |position| mem::take(&mut old[position])), section));
    }
    let removed = old.into_iter().map(|section| (section, ""));
    removed.chain(pairs).filter(|(old, new)| old.trim_end() != new.trim_end()).collect()
}

fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

/// Splits a text before each line that is indented by exactly `indent` spaces.
fn sections(text: &str, indent: usize) -> Vec<&str> {
    let (mut sections, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if line.find(|character| character != ' ' && character != '\n') == Some(indent) {
            sections.push(&text[mem::replace(&mut start, end)..end]);
        }
        end += line.len();
    }
    sections.push(&text[start..]);
    sections.retain(|section| !section.is_empty());
    sections
}

fn diff_lines(old: &str, new: &str) -> Vec<String> {
    let [old, new] = [old, new].map(|text| text.trim_end().lines().collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    let hunks = diff.grouped_ops(CONTEXT_LINES).into_iter().map(|hunk| {
        let changes = hunk.iter().flat_map(|operation| diff.iter_changes(operation));
        changes.map(|change| format!("{}{}", change.tag(), change.value())).collect::<Vec<_>>()
    });
    hunks.collect::<Vec<_>>().join(&"     ...".to_owned())
}
