//! Whose grade a person should check. No rule for finding students or programs is always right, so
//! this makes the mistakes visible: two students read as one have several working programs, and one
//! read as two has a score of 0.

use super::results::StudentResult;
use super::student::Rule;
use crate::judge::Verdict;

impl StudentResult {
    /// Why a person should look. It is empty if there is no reason to.
    pub fn review(&self) -> String {
        let mut reasons = Vec::new();
        let working = self.grades.iter().filter(|grade| grade.passed() > 0).count();
        if let Some(reason) = self.why_nothing_was_graded() {
            reasons.push(reason);
        } else {
            let judge_error =
                self.grades.iter().find(|grade| grade.verdict() == Verdict::JudgeError);
            if let Some(grade) = judge_error {
                reasons.push(format!("{} has a judge error", grade.submission));
            } else if working == 0 {
                reasons.push("passed no test".to_owned());
            }
            reasons.extend(self.refused.first().map(ToString::to_string));
        }
        if self.refused.len() > 1 {
            reasons.push(format!("{} files were refused in all", self.refused.len()));
        }
        if let Some(grade) = self.grades.iter().find(|grade| grade.broke_a_build_limit) {
            reasons.push(format!("a limit stopped the build of {}", grade.submission));
        }
        if self.identity.rule == Rule::Misfit {
            reasons.push("the name does not fit the download's layout".to_owned());
        }
        if working > 1 {
            reasons.push(format!("{working} programs passed a test"));
        }
        if self.has_late_files && self.has_punctual_files {
            reasons.push("has both late and on-time files".to_owned());
        }
        reasons.join("; ")
    }
}
