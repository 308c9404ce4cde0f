//! Grades for a spreadsheet.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};

use crate::grade::Grade;

/// Without it, Excel reads names in a legacy encoding. It sticks to the first column's name in
/// readers that do not expect it, so that column is one that no script needs.
const BOM: &str = "\u{feff}";

/// One row a submission.
pub fn grade(grades: &[Grade]) -> Result<Vec<u8>> {
    // Quoted, so that a spreadsheet set to split at semicolons cannot start a cell mid-text.
    let header = "row,submission,verdict,passed,total,cpu_ms,memory_kib,first_failure,message";
    let header = format!("{BOM}{header}\n").into_bytes();
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(header);
    for (row, grade) in (1..).zip(grades) {
        writer.serialize((
            row,
            as_text(grade.submission),
            grade.verdict(),
            grade.passed,
            grade.total,
            grade.cpu.as_millis(),
            grade.memory_kib,
            as_text(&grade.first_failure()),
            as_text(&grade.message().replace('\n', " | ")),
        ))?;
    }
    Ok(writer.into_inner()?)
}

/// Keeps a cell from being read as a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}
