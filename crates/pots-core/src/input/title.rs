//! Tells a harmless title from a table's header that describes other columns than A, B, C.

use super::error::InputFault;
use super::separators::is_delimiter;
use crate::text::quote;

/// A line of text above the first number.
pub(super) struct Title {
    pub line: u64,
    quoted: String,
    /// The cells, up to the last one that is not empty.
    cells: Vec<String>,
    is_delimited: bool,
}

impl Title {
    /// `text` is the rest of a line that began with some `empty_cells`.
    pub fn new(line: u64, empty_cells: usize, text: &[u8]) -> Self {
        let (mut cells, is_delimited) = split_cells(text);
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        // More empty cells than these would change no decision.
        cells.splice(..0, vec![String::new(); empty_cells.min(3)]);
        Self { line, quoted: quote(text), cells, is_delimited }
    }

    /// Whether this is the header `#,A,B,C`, where `#` means "number" and starts no comment.
    pub fn numbers_its_rows(&self) -> bool {
        self.is_delimited && self.cells.first().is_some_and(|cell| cell == "#")
    }

    /// Refuses a header of three columns that are not in the order A, B, C.
    pub fn check_order(&self) -> Result<(), InputFault> {
        let [first, second, third] = &self.cells[..] else { return Ok(()) };
        let columns = [first, second, third].map(|cell| column_named(cell));
        let is_misplaced = |place: usize| columns[place].is_some_and(|column| column != place);
        // One letter alone does not make a header, as the title `Problem A input` shows.
        let is_header = columns.iter().flatten().count() > 1
            || self.cells.iter().any(|cell| names_target(cell));
        if is_header && (0..3).any(is_misplaced) {
            return Err(InputFault::ColumnOrder(self.quoted.clone()));
        }
        Ok(())
    }

    /// Of an `earlier` title and this one, the likelier to be a header of too many columns.
    pub fn or_wider(self, earlier: Option<Self>) -> Option<Self> {
        let titles = earlier.into_iter().chain([self]);
        titles.filter(|title| title.cells.len() > 3).max_by_key(|title| title.is_delimited)
    }

    /// Refuses a title of more than three cells if the first row shows that it is a header. Words
    /// between spaces are usually a sentence, so there must be exactly one for each number.
    pub fn check_width(&self, first_row: &[u8]) -> Result<(), InputFault> {
        let width = split_cells(first_row).0.len();
        if width == self.cells.len() || (self.is_delimited && width > 3) {
            let (header, columns) = (self.quoted.clone(), self.cells.len());
            return Err(InputFault::TooManyColumns { header, columns });
        }
        Ok(())
    }
}

/// Splits a line at its commas, semicolons and tabs or, if it has none, at its spaces. Also says
/// whether it had any.
fn split_cells(line: &[u8]) -> (Vec<String>, bool) {
    let line = String::from_utf8_lossy(line);
    let comment = line.match_indices('#').map(|(at, _)| at).find(|&at| at > 0);
    let line = line[..comment.unwrap_or(line.len())].trim_end();
    let ends_cell = |character| is_delimiter(character) || character == '\t';
    if line.contains(ends_cell) {
        (line.split(ends_cell).map(|cell| cell.trim().to_owned()).collect(), true)
    } else {
        (line.split_whitespace().map(str::to_owned).collect(), false)
    }
}

/// The place of the column that a cell names, from 0. The Jugs statement calls the pots Ca and Cb.
fn column_named(cell: &str) -> Option<usize> {
    if names_target(cell) {
        return Some(2);
    }
    cell.split(|character: char| !character.is_alphabetic()).rev().find_map(|word| {
        // The last part of a name such as `jugB`.
        let last = word.trim_start_matches(char::is_lowercase);
        match &*if last.is_empty() { word } else { last }.to_lowercase() {
            "a" | "ca" => Some(0),
            "b" | "cb" => Some(1),
            "c" => Some(2),
            _ => None,
        }
    })
}

fn names_target(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    cell.contains("target") || cell.contains("goal")
}
