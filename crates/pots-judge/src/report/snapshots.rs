//! Changed snapshots, for a terminal.

use anstyle::Style;

use super::colours::{GREEN, RED};
use crate::files::display_path;
use crate::snapshot::{Change, ChangeKind};

/// Each snapshot that differs, and how to take the changes.
pub fn changes(changes: &[Change]) -> String {
    let mut text = String::new();
    for Change { file, kind, is_accepted } in changes {
        let (style, state) = match (kind, is_accepted) {
            (ChangeKind::Orphaned, true) => (GREEN, "removed"),
            (_, true) => (GREEN, "accepted"),
            (ChangeKind::Missing, false) => (RED, "missing"),
            (ChangeKind::Changed(_), false) => (RED, "changed"),
            (ChangeKind::Orphaned, false) => (RED, "orphaned (it has no suite)"),
        };
        text += &format!("{style}snapshot {state}{style:#}: {}\n", display_path(file));
        let ChangeKind::Changed(diff) = kind else { continue };
        for line in diff.lines() {
            let style = match line.chars().next() {
                Some('+') => GREEN,
                Some('-') => RED,
                _ => Style::new(),
            };
            text += &format!("{style}{line}{style:#}\n");
        }
    }
    if changes.iter().any(|change| !change.is_accepted) {
        text += "To take the changes, run `cargo insta review`, or run again with --accept.\n";
    }
    text
}
