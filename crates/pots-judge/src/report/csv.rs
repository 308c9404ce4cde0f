//! Grades for a spreadsheet.

use anyhow::Result;
use csv::{QuoteStyle, Writer, WriterBuilder};
use pots_core::text::counted;

use crate::grade::{ClassResult, StudentResult, Ungraded};

/// Without it, Excel reads names in a legacy encoding.
pub(super) const BOM: &str = "\u{feff}";

/// A reader that does not expect a BOM takes it as part of the first column's name, so that column
/// is one that no script needs.
const RESULT_COLUMNS: &str =
    "row,submission,verdict,passed,total,cpu_ms,memory_kib,first_failure,message";
const STUDENT_COLUMNS: &str = "student,id,late,score,max_score,built_as";
const GRADEBOOK_COLUMNS: &str = "student,id,late,score,max_score,verdict,submission,note,review";

/// One row for each program.
pub fn programs(result: &ClassResult) -> Result<Vec<u8>> {
    let mut writer = writer(&format!("{RESULT_COLUMNS},{STUDENT_COLUMNS}"));
    for (row, (student, grade)) in (1_u64..).zip(result.grades()) {
        writer.write_record([
            row.to_string(),
            as_text(&grade.submission),
            grade.verdict().to_string(),
            grade.passed().to_string(),
            grade.verdicts.len().to_string(),
            grade.cpu.as_millis().to_string(),
            grade.memory_kib.to_string(),
            as_text(grade.first_failed_case()),
            as_text(&grade.message()),
            as_text(&student.identity.name),
            as_text(&student.identity.id),
            grade.is_late.to_string(),
            grade.score.to_string(),
            result.max_score.to_string(),
            as_text(&grade.built_as),
        ])?;
    }
    Ok(writer.into_inner()?)
}

/// Whether a file is an earlier [`programs`] report, with no column added or removed.
pub fn is_programs_report(contents: &[u8]) -> bool {
    let mut reader = csv::Reader::from_reader(contents);
    let header = reader
        .headers()
        .map(|header| header.iter().collect::<Vec<_>>().join(","))
        .unwrap_or_default();
    let is_ours =
        header == RESULT_COLUMNS || header == format!("{RESULT_COLUMNS},{STUDENT_COLUMNS}");
    // A row with an extra cell is an error to the reader.
    is_ours && reader.byte_records().all(|row| row.is_ok())
}

/// One row for each student.
pub fn gradebook(result: &ClassResult) -> Result<Vec<u8>> {
    let mut writer = writer(GRADEBOOK_COLUMNS);
    for student in &result.students {
        let shown = student.doubt().or(student.counted());
        writer.write_record([
            as_text(&student.identity.name),
            as_text(&student.identity.id),
            student.is_late().to_string(),
            student.score().map(|score| score.to_string()).unwrap_or_default(),
            result.max_score.to_string(),
            shown.map(|grade| grade.verdict().to_string()).unwrap_or_default(),
            as_text(shown.map_or("", |grade| &grade.submission)),
            as_text(&note(student)),
            as_text(&student.review()),
        ])?;
    }
    Ok(writer.into_inner()?)
}

/// What a teacher should know before trusting a student's row.
fn note(student: &StudentResult) -> String {
    student.why_nothing_was_graded().unwrap_or_else(|| {
        let doubt = student.doubt().map(|grade| grade.message());
        let others = student.grades.len() as u64 - 1;
        let others = (others > 0).then(|| counted(others, "other program"));
        let refused = student.refused.first().map(Ungraded::to_string);
        [doubt, others, refused].into_iter().flatten().collect::<Vec<_>>().join("; ")
    })
}

/// Text is quoted, so that a spreadsheet set to split at semicolons cannot start a cell within it.
fn writer(header: &str) -> Writer<Vec<u8>> {
    WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(format!("{BOM}{header}\n").into_bytes())
}

/// Keeps a cell on one line, and keeps it from being read as a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, cell.replace('\n', " | "))
}
