//! The sheet that Moodle or Canvas exported, with the scores filled in. Uploading it must undo
//! nothing that the teacher has entered.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;
use pots_files::display_path;
use unicode_normalization::UnicodeNormalization;

use super::sheet::Sheet;
use crate::download::System;
use crate::grade::{ClassResult, Identity, Rule, StudentResult};

/// A sheet of the class, and the column that gets the scores.
pub struct Roster {
    sheet: Sheet,
    kind: Kind,
    column: usize,
    /// Whether a cell that holds a number is filled in too.
    replaces_grades: bool,
    /// The index of each student's row, in the order of the class.
    matched: Vec<usize>,
    /// Whether the students are known only as participants, and the sheet has no names.
    is_blind: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Its first column holds `Participant N` in the teacher's language, and its second the name.
    Moodle,
    Canvas {
        id_column: usize,
    },
}

impl Kind {
    /// Any heading may be translated, so only the cells below them are looked at.
    fn of(sheet: &Sheet) -> Option<Self> {
        let is_all = |column: usize, is_id: fn(&str) -> bool| {
            let cells = sheet.rows[1..].iter().filter_map(|row| row.get(column)).map(str::trim);
            let mut filled = cells.filter(|cell| !cell.is_empty()).peekable();
            filled.peek().is_some() && filled.all(is_id)
        };
        let is_number = |cell: &str| split_id(cell).0.is_empty();
        let ends_in_number = |cell: &str| !split_id(cell).1.is_empty();
        // Moodle's third column may hold numbers too, but its first two never do.
        match (0..3).find(|&column| is_all(column, is_number)) {
            Some(2) | None if is_all(0, ends_in_number) => Some(Self::Moodle),
            id_column => id_column.map(|id_column| Self::Canvas { id_column }),
        }
    }
}

impl Roster {
    /// Reads a sheet that has a column of this name.
    pub fn read(path: &Path, column: &str, replaces_grades: bool) -> Result<Self> {
        Self::new(Sheet::read(path)?, column, replaces_grades).with_context(|| display_path(path))
    }

    fn new(sheet: Sheet, column_name: &str, replaces_grades: bool) -> Result<Self> {
        let column = sheet.find_column(column_name)?;
        let kind = Kind::of(&sheet).context(
            "no row has an id. Moodle's grading worksheet has `Participant N` in its first column, \
             and Canvas's gradebook begins `Student,ID`",
        )?;
        let last_identifying = if let Kind::Canvas { id_column } = kind { id_column } else { 1 };
        ensure!(
            column > last_identifying,
            "the column `{}` says who a row is",
            display_path(column_name)
        );
        Ok(Self { sheet, kind, column, replaces_grades, matched: Vec::new(), is_blind: false })
    }

    pub fn is_moodles(&self) -> bool {
        self.kind == Kind::Moodle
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
        let (mut matched, mut problems, mut is_blind) = (Vec::new(), String::new(), false);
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
                    is_blind |= self.is_participant(row, &student.name);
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
        (self.matched, self.is_blind) = (matched, is_blind);
        Ok(())
    }

    /// What to tell the teacher if the sheet has another maximum. Neither system scales a score.
    /// Moodle drops one that is too high, and any under a scale of words, so those are errors.
    pub fn check_maximum(&self, max_score: f64) -> Result<Option<String>> {
        let Some(stated) = self.maximum()?.filter(|&stated| stated != max_score) else {
            return Ok(None);
        };
        let advice = format!(
            "the roster's maximum is {stated}, and the tests' is {max_score}; --out-of {stated} scales them"
        );
        ensure!(self.kind != Kind::Moodle || max_score < stated, advice);
        Ok(Some(advice))
    }

    fn maximum(&self) -> Result<Option<f64>> {
        let rows = &self.sheet.rows;
        if self.kind != Kind::Moodle {
            // It is in a row such as `Points Possible`, which has no id.
            let mut headings = rows[1..].iter().take_while(|row| self.id_of(row).is_empty());
            return Ok(headings.find_map(|row| number(&row[self.column])));
        }
        let Some(cell) = rows[self.first_student_row()].get(self.column + 1) else {
            return Ok(None);
        };
        if number(cell).is_none() {
            bail!(
                "the roster has `{}` where the maximum grade should follow `{}`. Moodle imports no \
                 number under a scale, so grade the assignment in points, or choose another --column",
                display_path(cell),
                display_path(&rows[0][self.column])
            );
        }
        Ok(number(cell))
    }

    /// The rows that no student matched, by name and id.
    pub fn absent(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (index, id) in self.student_rows().filter(|(row, _)| !self.matched.contains(row)) {
            let row = &self.sheet.rows[index];
            names.push(match self.kind {
                Kind::Moodle if self.is_blind => display_path(row[0].trim()),
                Kind::Moodle => format!("{} ({id})", display_path(row[1].trim())),
                Kind::Canvas { .. } => format!("{} ({id})", display_path(row[0].trim())),
            });
        }
        names
    }

    /// The sheet to upload. A student's row is left out if its cell holds anything that stays,
    /// since uploading a row can change it even if the cell is the same.
    pub fn filled(&self, result: &ClassResult) -> Result<Vec<u8>> {
        let mut scores = HashMap::new();
        for (student, &row) in result.students.iter().zip(&self.matched) {
            if let Some(score) = self.new_score(student, row) {
                scores.insert(row, score.to_string());
            }
        }
        let mut rows = Vec::new();
        for (index, row) in self.sheet.rows.iter().enumerate() {
            let mut cells: Vec<_> = row.iter().collect();
            let is_heading = index == 0 || self.id_of(row).is_empty();
            if let Some(score) = scores.get(&index) {
                cells[self.column] = score;
            } else if !is_heading && !self.cell(index).is_empty() {
                continue;
            }
            rows.push(cells);
        }
        self.sheet.write(&rows)
    }

    /// In words, each graded student whose cell keeps what it holds.
    pub fn kept(&self, result: &ClassResult) -> Vec<String> {
        let mut lines = Vec::new();
        for (student, &row) in result.students.iter().zip(&self.matched) {
            let cell = self.cell(row);
            if cell.is_empty() || self.new_score(student, row).is_some() {
                continue;
            }
            let mut line = format!("{} has {}", student.identity.label(), display_path(cell));
            if let Some(score) = student.score()
                && number(cell) != Some(score)
            {
                line += &format!(", and the tests give {score}");
            }
            if student.certain_score().is_none() {
                line += " (to review)";
            }
            lines.push(line);
        }
        lines
    }

    /// Each student's score, if their cell gets it now or held it already.
    pub fn posted_scores(&self, result: &ClassResult) -> Vec<Option<f64>> {
        let mut scores = Vec::new();
        for (student, &row) in result.students.iter().zip(&self.matched) {
            let held =
                student.certain_score().filter(|&score| number(self.cell(row)) == Some(score));
            scores.push(self.new_score(student, row).or(held));
        }
        scores
    }

    /// What to write in a student's cell. Text such as `EX` is never replaced.
    fn new_score(&self, student: &StudentResult, row: usize) -> Option<f64> {
        let cell = self.cell(row);
        let is_open = cell.is_empty() || (self.replaces_grades && number(cell).is_some());
        if is_open { student.certain_score() } else { None }
    }

    fn cell(&self, row: usize) -> &str {
        self.sheet.rows[row][self.column].trim()
    }

    /// The index and the id of each row that has one.
    fn student_rows(&self) -> impl Iterator<Item = (usize, &str)> {
        let ids = self.sheet.rows.iter().map(|row| self.id_of(row)).enumerate().skip(1);
        ids.filter(|(_, id)| !id.is_empty())
    }

    fn first_student_row(&self) -> usize {
        self.student_rows().next().map_or(0, |(index, _)| index)
    }

    fn id_of<'a>(&self, row: &'a StringRecord) -> &'a str {
        match self.kind {
            Kind::Moodle => split_id(&row[0]).1,
            Kind::Canvas { id_column } => row[id_column].trim(),
        }
    }

    fn has_ids_of(&self, rule: Rule) -> bool {
        let own = if self.kind == Kind::Moodle { System::Moodle } else { System::Canvas };
        rule == Rule::Named(own) || rule == Rule::Named(System::Other)
    }

    /// A Moodle group's id may equal a stranger's.
    fn has_name(&self, row: usize, name: &str) -> bool {
        self.kind != Kind::Moodle
            || letters(&self.sheet.rows[row][1]) == letters(name)
            || self.is_participant(row, name)
    }

    /// Under blind marking, everyone's name is the word before their id.
    fn is_participant(&self, row: usize, name: &str) -> bool {
        letters(split_id(&self.sheet.rows[row][0]).0) == letters(name)
    }
}

/// A cell's text, and the digits that it ends in.
fn split_id(cell: &str) -> (&str, &str) {
    let cell = cell.trim();
    cell.split_at(cell.trim_end_matches(|last: char| last.is_ascii_digit()).len())
}

/// A name without its punctuation, which Moodle drops from a file's name, and without the accents
/// that macOS stores apart.
fn letters(name: &str) -> String {
    name.nfkd()
        .filter(|character| character.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The decimal mark is that of the teacher's language.
fn number(cell: &str) -> Option<f64> {
    cell.trim()
        .replace([',', '\u{66b}'], ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
