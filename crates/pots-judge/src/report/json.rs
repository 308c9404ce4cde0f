//! Reports for programs.
//!
//! Each is also read back, to tell an earlier report from a file of the user's. A key that the
//! first release did not write has a default, so that its reports count too.

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::row::ProgramRow;
use crate::grade::ClassResult;
use crate::judge::FixtureResult;
use crate::stress::StressResult;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RunReport {
    #[serde(default)]
    sandboxed: bool,
    cases: Vec<FixtureRow>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FixtureRow {
    suite: String,
    name: String,
    verdict: String,
    message: String,
    cpu_ms: u128,
    memory_kib: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StressReport {
    #[serde(default)]
    sandboxed: bool,
    verdict: String,
    tried: u64,
    #[serde(default)]
    cases: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct GradeReport {
    #[serde(default)]
    sandboxed: bool,
    submissions: Vec<ProgramRow>,
    ungraded: Vec<UngradedRow>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct UngradedRow {
    file: String,
    reason: String,
}

/// The report of `run`.
pub fn run(results: &[FixtureResult], sandboxed: bool) -> Result<Vec<u8>> {
    let cases = results.iter().map(|FixtureResult { suite, name, outcome }| FixtureRow {
        suite: suite.to_string(),
        name: name.to_string(),
        verdict: outcome.verdict.to_string(),
        message: outcome.message(),
        cpu_ms: outcome.cpu.as_millis(),
        memory_kib: outcome.memory_kib,
    });
    render(&RunReport { sandboxed, cases: cases.collect() })
}

/// The report of `stress`.
pub fn stress(result: &StressResult, sandboxed: bool) -> Result<Vec<u8>> {
    let failure = result.failure.as_ref();
    render(&StressReport {
        sandboxed,
        verdict: result.verdict().to_string(),
        tried: result.tried,
        cases: result.cases,
        input: failure.and_then(|failure| Some(failure.example.as_ref()?.input.clone())),
        message: failure.map(|failure| failure.outcome.message()),
    })
}

/// The report of `grade`.
pub fn grade(result: &ClassResult, sandboxed: bool) -> Result<Vec<u8>> {
    let mut files = result.ungraded.clone();
    for student in &result.students {
        files.extend(student.not_graded());
        files.extend_from_slice(&student.ignored);
    }
    let mut ungraded = Vec::new();
    for file in files {
        ungraded.push(UngradedRow { reason: file.reason_with_advice(), file: file.file });
    }
    ungraded.sort_by(|a, b| alphanumeric_sort::compare_str(&a.file, &b.file));
    render(&GradeReport { sandboxed, submissions: ProgramRow::all(result), ungraded })
}

/// Whether a file is an earlier report of `run`.
pub fn is_run_report(contents: &[u8]) -> bool {
    is::<RunReport>(contents)
}

/// Whether a file is an earlier report of `stress`.
pub fn is_stress_report(contents: &[u8]) -> bool {
    is::<StressReport>(contents)
}

/// Whether a file is an earlier report of `grade`.
pub fn is_grade_report(contents: &[u8]) -> bool {
    is::<GradeReport>(contents)
}

fn is<Report: DeserializeOwned>(contents: &[u8]) -> bool {
    // serde would also read a struct from an array.
    contents.starts_with(b"{") && serde_json::from_slice::<Report>(contents).is_ok()
}

fn render(report: &impl Serialize) -> Result<Vec<u8>> {
    let mut text = serde_json::to_vec_pretty(report)?;
    text.push(b'\n');
    Ok(text)
}
