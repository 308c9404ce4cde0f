//! Reports for programs.

use anyhow::Result;
use serde::Serialize;

use crate::grade::{Grade, Ungraded};
use crate::judge::{CaseResult, Verdict};
use crate::stress::Findings;

/// The report of `run`.
pub fn run(results: &[CaseResult]) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Report<'a> {
        cases: Vec<Case<'a>>,
    }
    #[derive(Serialize)]
    struct Case<'a> {
        suite: &'a str,
        name: &'a str,
        verdict: Verdict,
        message: &'a str,
        cpu_ms: u128,
        memory_kib: u64,
    }
    let cases = results.iter().map(|CaseResult { suite, name, outcome }| Case {
        suite,
        name,
        verdict: outcome.verdict,
        message: &outcome.message,
        cpu_ms: outcome.cpu.as_millis(),
        memory_kib: outcome.memory_kib,
    });
    render(&Report { cases: cases.collect() })
}

/// The report of `stress`.
pub fn stress(findings: &Findings) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Report<'a> {
        verdict: Verdict,
        tried: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        input: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<&'a str>,
    }
    let failure = findings.failure.as_ref();
    render(&Report {
        verdict: findings.verdict(),
        tried: findings.tried,
        input: failure.and_then(|failure| Some(&*failure.example.as_ref()?.input)),
        message: failure.map(|failure| &*failure.outcome.message),
    })
}

/// The report of `grade`.
pub fn grade(grades: &[Grade], ungraded: &[Ungraded]) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Report<'a> {
        submissions: Vec<Row<'a>>,
        ungraded: &'a [Ungraded],
    }
    #[derive(Serialize)]
    struct Row<'a> {
        submission: &'a str,
        verdict: Verdict,
        passed: usize,
        total: usize,
        cpu_ms: u128,
        memory_kib: u64,
        first_failure: String,
        message: &'a str,
    }
    let rows = grades.iter().map(|grade| Row {
        submission: grade.submission,
        verdict: grade.verdict(),
        passed: grade.passed,
        total: grade.total,
        cpu_ms: grade.cpu.as_millis(),
        memory_kib: grade.memory_kib,
        first_failure: grade.first_failure(),
        message: grade.message(),
    });
    render(&Report { submissions: rows.collect(), ungraded })
}

fn render(report: &impl Serialize) -> Result<Vec<u8>> {
    let mut text = serde_json::to_vec_pretty(report)?;
    text.push(b'\n');
    Ok(text)
}
