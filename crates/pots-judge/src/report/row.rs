//! What both the CSV and the JSON say of one program.

use serde::{Deserialize, Serialize};

use crate::grade::ClassResult;

/// The fields are in the order of the columns. Those that an earlier report lacks have a default.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProgramRow {
    submission: String,
    verdict: String,
    passed: usize,
    total: usize,
    cpu_ms: u64,
    memory_kib: u64,
    first_failure: String,
    message: String,
    #[serde(default)]
    student: String,
    #[serde(default)]
    id: String,
    #[serde(default)]
    late: Option<bool>,
    #[serde(default)]
    score: f64,
    #[serde(default)]
    max_score: f64,
    #[serde(default)]
    built_as: String,
}

impl ProgramRow {
    pub fn all(result: &ClassResult) -> Vec<Self> {
        let mut rows = Vec::new();
        for (student, grade) in result.grades() {
            rows.push(Self {
                submission: grade.submission.clone(),
                verdict: grade.verdict().to_string(),
                passed: grade.passed(),
                total: grade.verdicts.len(),
                cpu_ms: grade.cpu.as_millis() as u64,
                memory_kib: grade.memory_kib,
                first_failure: grade.first_failed_case().to_owned(),
                message: grade.message(),
                student: student.identity.name.clone(),
                id: student.identity.id.clone(),
                late: student.identity.has_late_marks.then_some(grade.is_late),
                score: grade.score,
                max_score: result.max_score,
                built_as: grade.built_as.clone(),
            });
        }
        rows
    }
}
