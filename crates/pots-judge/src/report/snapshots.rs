//! Changed snapshots, for a terminal.

use anstyle::Style;

use super::colours::{GREEN, RED};
use crate::snapshot::{Change, ChangeKind, Mode};
use pots_files::display_path;

/// Each snapshot that differs, and how to take the changes.
pub fn changes(changes: &[Change], mode: Mode) -> String {
    let mut text = String::new();
    for Change { file, kind } in changes {
        let (style, state) = match (kind, mode) {
            (ChangeKind::OldLayout, _) => (GREEN, "upgraded"),
            (ChangeKind::Orphaned, Mode::Accept) => (GREEN, "removed"),
            (_, Mode::Accept) => (GREEN, "accepted"),
            (ChangeKind::Missing(_), _) => (RED, "missing"),
            (ChangeKind::Unreadable(_), _) => (RED, "unreadable"),
            (ChangeKind::Changed(_), _) => (RED, "changed"),
            (ChangeKind::Orphaned, _) => (RED, "orphaned (it has no suite)"),
        };
        text += &format!("{style}snapshot {state}{style:#}: {}\n", display_path(file));
        let diff = match kind {
            ChangeKind::Changed(diff) => diff,
            ChangeKind::Missing(diff) if mode == Mode::Propose => diff,
            ChangeKind::Unreadable(cause) if mode == Mode::Propose => {
                text += &format!("  {cause}\n");
                continue;
            }
            _ => continue,
        };
        for line in diff {
            let style = match line.chars().next() {
                Some('+') => GREEN,
                Some('-') => RED,
                _ => Style::new(),
            };
            text += &format!("{style}{line}{style:#}\n");
        }
    }
    if mode == Mode::Propose && !changes.is_empty() {
        text += "To take the changes, run again with --accept.\n";
    }
    text
}
