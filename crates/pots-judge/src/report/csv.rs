//! Grades for a spreadsheet.

use anyhow::Result;
use csv::{QuoteStyle, Writer, WriterBuilder};
use pots_core::text::counted;
use serde_json::Value;

use super::row::ProgramRow;
use crate::grade::{ClassResult, StudentResult};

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
    let header = format!("{RESULT_COLUMNS},{STUDENT_COLUMNS}");
    let mut writer = writer(&header);
    for (number, row) in (1_u64..).zip(ProgramRow::all(result)) {
        let fields: Value = serde_json::to_value(row)?;
        writer.write_field(number.to_string())?;
        writer.write_record(header.split(',').skip(1).map(|column| cell(&fields[column])))?;
    }
    Ok(writer.into_inner()?)
}

/// Whether a file is an earlier [`programs`] report, with no column added or removed.
pub fn is_programs_report(contents: &[u8]) -> bool {
    let mut reader = csv::Reader::from_reader(contents);
    let Ok(header) = reader.headers() else { return false };
    let header = header.iter().collect::<Vec<_>>().join(",");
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
        let reasons: Vec<_> = student.review.iter().map(ToString::to_string).collect();
        writer.write_record([
            as_text(&student.identity.name),
            as_text(&student.identity.id),
            student.is_late().map(|is_late| is_late.to_string()).unwrap_or_default(),
            student.score().map(|score| score.to_string()).unwrap_or_default(),
            result.max_score.to_string(),
            shown.map(|grade| grade.verdict().to_string()).unwrap_or_default(),
            as_text(shown.map_or("", |grade| &grade.submission)),
            as_text(&note(student)),
            as_text(&reasons.join(" ")),
        ])?;
    }
    Ok(writer.into_inner()?)
}

/// What a teacher should know before trusting a student's row.
fn note(student: &StudentResult) -> String {
    if let Some(reason) = student.why_nothing_was_graded() {
        return reason;
    }
    let mut notes = Vec::from_iter(student.doubt().map(|grade| grade.message()));
    if student.grades.len() > 1 {
        notes.push(counted(student.grades.len() as u64 - 1, "other program"));
    }
    notes.extend(student.not_graded().first().map(ToString::to_string));
    notes.join("; ")
}

/// Text is quoted, so that a spreadsheet set to split at semicolons cannot start a cell within it.
fn writer(header: &str) -> Writer<Vec<u8>> {
    WriterBuilder::new()
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(format!("{BOM}{header}\n").into_bytes())
}

/// JSON would write a whole score as `1.0`.
fn cell(field: &Value) -> String {
    match (field.as_str(), field.as_f64()) {
        (Some(text), _) => as_text(text),
        (_, Some(number)) => number.to_string(),
        _ if field.is_null() => String::new(),
        _ => field.to_string(),
    }
}

/// Keeps a cell on one line, and keeps it from being read as a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, cell.replace('\n', " | "))
}
