//! The sheet that Moodle or Canvas exported, with the scores filled in.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Terminator, WriterBuilder};
use pots_core::text::decode;
use pots_files::display_path;
use unicode_normalization::UnicodeNormalization;

use super::csv::BOM;
use crate::download::System;
use crate::files::open;
use crate::grade::{ClassResult, Identity, Rule};

const MAX_BYTES: u64 = 64 << 20;

/// A sheet of the class, and the column that gets the scores.
pub struct Roster {
    /// The first is the header.
    rows: Vec<StringRecord>,
    kind: Kind,
    column: usize,
    delimiter: u8,
    has_bom: bool,
    has_crlf: bool,
    /// The index of each student's row, in the order of the class.
    matched: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Its first column holds `Participant N` in the teacher's language, and its second the name.
    Moodle,
    Canvas {
        id_column: usize,
    },
}

impl Roster {
    /// Reads a sheet that has a column of this name.
    pub fn read(path: &Path, column: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::parse(&bytes, column).with_context(|| display_path(path))
    }

    fn parse(bytes: &[u8], column: &str) -> Result<Self> {
        ensure!((bytes.len() as u64) < MAX_BYTES, "it is too large: the limit is 64 MiB");
        let text = std::io::read_to_string(decode(bytes))
            .ok()
            .context("it is not CSV text in UTF-8; give the sheet as it was exported")?;
        let header_line = text.trim_start().lines().next().context("it is empty")?;
        // Of equal counts, the last is taken.
        let counts =
            [b'\t', b';', b','].map(|delimiter| (count_cells(header_line, delimiter), delimiter));
        let delimiter = counts.iter().max_by_key(|(count, _)| count).map_or(b',', |most| most.1);

        let mut rows = read_rows(&text, delimiter)?;
        rows.retain(|row| row.len() > 1 || !row.as_slice().trim().is_empty());
        let header = rows.first().context("it is empty")?;
        for (number, row) in (1..).zip(&rows) {
            let (found, wanted) = (row.len(), header.len());
            ensure!(found == wanted, "row {number} has {found} cells, but the header has {wanted}");
        }
        let kind = match header.iter().take(3).position(|name| name.trim() == "ID") {
            Some(id_column) => Kind::Canvas { id_column },
            None => Kind::Moodle,
        };
        let roster = Self {
            column: find_column(header, column)?,
            kind,
            delimiter,
            has_bom: text.len() != bytes.len(),
            has_crlf: text.contains("\r\n"),
            matched: Vec::new(),
            rows,
        };
        ensure!(
            roster.student_rows().next().is_some(),
            "no row has an id. Moodle's grading worksheet has `Participant N` in its first column, \
             and Canvas's gradebook begins `Student,ID`"
        );
        let last_identifying = if let Kind::Canvas { id_column } = kind { id_column } else { 1 };
        ensure!(
            roster.column > last_identifying,
            "the column `{}` says who a row is",
            display_path(column)
        );
        Ok(roster)
    }

    /// Finds each student's row. Fails, naming them, unless each has exactly one to themselves.
    pub fn match_students<'a>(
        &mut self,
        students: impl Iterator<Item = &'a Identity>,
    ) -> Result<()> {
        let mut rows_by_id = HashMap::<_, Vec<_>>::new();
        for (index, id) in self.student_rows() {
            rows_by_id.entry(id).or_default().push(index);
        }
        let (mut matched, mut problems) = (Vec::new(), String::new());
        for student in students {
            let problem = match rows_by_id.get(&*student.id).map(Vec::as_slice) {
                _ if student.id.is_empty() => "the download gives no id",
                _ if !self.has_ids_of(student.rule) => "this sheet has another kind of id",
                None => "no row has this id",
                Some(&[row]) if !self.has_name(row, &student.name) => {
                    "the row with this id has another name"
                }
                Some(&[row]) if matched.contains(&row) => "another student has this id too",
                Some(&[row]) => {
                    matched.push(row);
                    continue;
                }
                Some(_) => "several rows have this id",
            };
            problems += &format!("\n  {}: {problem}", student.label());
        }
        ensure!(
            problems.is_empty(),
            "each student must match one row of the roster, and these do not:{problems}"
        );
        self.matched = matched;
        Ok(())
    }

    /// What to tell the teacher if the sheet has another maximum. Neither system scales a score, and
    /// Moodle drops one that is too high, so that is an error.
    pub fn check_maximum(&self, max_score: f64) -> Result<Option<String>> {
        let stated = match self.kind {
            Kind::Moodle => self.rows[1].get(self.column + 1).and_then(number),
            // It is in a row such as `Points Possible`, which has no id.
            Kind::Canvas { .. } => {
                let headings = self.rows[1..].iter().take_while(|row| self.id_of(row).is_empty());
                headings.filter_map(|row| number(&row[self.column])).next()
            }
        };
        let Some(stated) = stated.filter(|&stated| stated != max_score) else { return Ok(None) };
        let advice = format!(
            "the roster's maximum is {stated}, and the tests' is {max_score}; --out-of {stated} scales them"
        );
        ensure!(self.kind != Kind::Moodle || max_score < stated, advice);
        Ok(Some(advice))
    }

    /// The rows that no student matched, by name and id.
    pub fn absent(&self) -> Vec<String> {
        let name_column = usize::from(self.kind == Kind::Moodle);
        let unmatched = self.student_rows().filter(|(row, _)| !self.matched.contains(row));
        unmatched
            .map(|(row, id)| format!("{} ({id})", display_path(self.rows[row][name_column].trim())))
            .collect()
    }

    /// The sheet with each score filled in, but for those of the students to review.
    pub fn filled(&self, result: &ClassResult) -> Result<Vec<u8>> {
        let mut scores = HashMap::new();
        for (student, &row) in result.students.iter().zip(&self.matched) {
            if let Some(score) = student.score()
                && student.review.is_empty()
            {
                scores.insert(row, score.to_string());
            }
        }
        self.write(&scores)
    }

    fn write(&self, scores: &HashMap<usize, String>) -> Result<Vec<u8>> {
        let mut writer = WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') })
            .from_writer(Vec::from(if self.has_bom { BOM } else { "" }));
        for (index, row) in self.rows.iter().enumerate() {
            let mut cells: Vec<_> = row.iter().collect();
            if let Some(score) = scores.get(&index) {
                cells[self.column] = score;
            }
            writer.write_record(cells)?;
        }
        Ok(writer.into_inner()?)
    }

    /// The index and the id of each row that has one.
    fn student_rows(&self) -> impl Iterator<Item = (usize, &str)> {
        let ids = self.rows.iter().map(|row| self.id_of(row)).enumerate().skip(1);
        ids.filter(|(_, id)| !id.is_empty())
    }

    fn id_of<'a>(&self, row: &'a StringRecord) -> &'a str {
        let cell = match self.kind {
            Kind::Moodle => row[0].trim(),
            Kind::Canvas { id_column } => row[id_column].trim(),
        };
        &cell[cell.trim_end_matches(|last: char| last.is_ascii_digit()).len()..]
    }

    fn has_ids_of(&self, rule: Rule) -> bool {
        let own = if self.kind == Kind::Moodle { System::Moodle } else { System::Canvas };
        rule == Rule::Named(own) || rule == Rule::Named(System::Other)
    }

    /// A Moodle group's id may equal a stranger's. Under blind marking, the name is `Participant`.
    fn has_name(&self, row: usize, name: &str) -> bool {
        let row = &self.rows[row];
        let participant = row[0].trim().trim_end_matches(|last: char| last.is_ascii_digit());
        self.kind != Kind::Moodle || [&row[1], participant].map(letters).contains(&letters(name))
    }
}

fn read_rows(text: &str, delimiter: u8) -> Result<Vec<StringRecord>> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    Ok(reader.from_reader(text.as_bytes()).records().collect::<Result<_, _>>()?)
}

fn count_cells(line: &str, delimiter: u8) -> usize {
    read_rows(line, delimiter).map_or(0, |rows| rows.first().map_or(0, StringRecord::len))
}

fn find_column(header: &StringRecord, wanted: &str) -> Result<usize> {
    let found: Vec<_> = (0..header.len()).filter(|&index| header[index].trim() == wanted).collect();
    let wanted = display_path(wanted);
    match found[..] {
        [index] => Ok(index),
        [] => {
            let names: String =
                header.iter().map(|name| format!("\n  {}", display_path(name))).collect();
            bail!("it has no column `{wanted}`; choose one of these with --column NAME:{names}")
        }
        _ => bail!("it has several columns named `{wanted}`"),
    }
}

/// A name without its punctuation, which Moodle drops from a file's name, and without the accents
/// that macOS stores apart.
fn letters(name: &str) -> String {
    name.nfkd()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

fn number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_sheet_keeps_every_cell_but_the_scores() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = ["a", "张", " ", ",", ";", "\t", "\"", "\n", "\r\n", "=1", "7"];
        for _ in 0..1000 {
            let delimiter = random.choice([",", ";", "\t"]).unwrap();
            let mut cells = vec![["Student", "ID", "Notes, misc; x", "Grade"].map(str::to_owned)];
            for id in 1..random.usize(2..6) {
                let mut row = [(); 4].map(|()| {
                    (0..random.usize(..4)).map(|_| random.choice(pieces).unwrap()).collect()
                });
                row[1] = id.to_string();
                cells.push(row);
            }
            let mut text = random.choice(["", BOM]).unwrap().to_owned();
            for row in &cells {
                text += &row
                    .clone()
                    .map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))
                    .join(delimiter);
                text += random.choice(["\n", "\r\n"]).unwrap();
            }

            let roster = Roster::parse(text.as_bytes(), "Grade").unwrap();
            let written = roster.write(&[(1, "9.5".to_owned())].into()).unwrap();
            cells[1][3] = "9.5".to_owned();
            let again = Roster::parse(&written, "Grade").unwrap();
            assert!(again.rows.iter().eq(cells.iter().map(|row| &row[..])), "{text:?}");
            assert_eq!(written.starts_with(BOM.as_bytes()), text.starts_with(BOM));
        }
    }
}
