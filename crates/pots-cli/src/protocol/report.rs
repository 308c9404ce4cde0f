//! What a checker tells the judge: an exit code, and a message of one line.

use std::fmt;

use super::convention::{ICPC_ACCEPTED, ICPC_REJECTED, Protocol};

const XML_START: &str = r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "#;

/// The numbers are testlib's exit codes.
#[derive(Clone, Copy)]
pub enum Outcome {
    Accepted = 0,
    WrongAnswer = 1,
    Unreadable = 2,
    /// The answer could not be judged, through no fault of its own.
    Failed = 3,
}

impl Outcome {
    const ALL: [Self; 4] = [Self::Accepted, Self::WrongAnswer, Self::Unreadable, Self::Failed];

    pub fn exit_code(self, protocol: Protocol) -> u8 {
        match (protocol, self) {
            (Protocol::Icpc, Self::Accepted) => ICPC_ACCEPTED,
            (Protocol::Icpc, Self::WrongAnswer | Self::Unreadable) => ICPC_REJECTED,
            _ => self as u8,
        }
    }

    /// The words that testlib starts a message with.
    pub fn label(self) -> &'static str {
        match self {
            Self::Accepted => "ok",
            Self::WrongAnswer => "wrong answer",
            Self::Unreadable => "wrong output format",
            Self::Failed => "FAIL",
        }
    }

    fn xml_name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::Unreadable => "presentation-error",
            Self::Failed => "fail",
        }
    }
}

pub struct Report {
    pub outcome: Outcome,
    /// One line, with no control characters.
    pub message: String,
}

impl Report {
    /// The report that testlib writes under `-appes`.
    pub fn to_xml(&self) -> String {
        let text = self.message.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        format!(r#"{XML_START}"{}">{text}</result>"#, self.outcome.xml_name())
    }

    /// Whether a file holds an earlier report, as text or as XML, and nothing else.
    pub fn is_ours(file: &[u8]) -> bool {
        let line = str::from_utf8(file).ok().and_then(|text| text.strip_suffix('\n'));
        let Some(line) = line.filter(|line| !line.contains('\n')) else { return false };
        let has_label = |outcome: Outcome| match line.strip_prefix(outcome.label()) {
            // A note of the user's could also start with so short a word as "ok".
            Some(rest) if matches!(outcome, Outcome::Accepted) => {
                rest.ends_with(" case") || rest.ends_with(" cases")
            }
            rest => rest.is_some_and(|rest| rest.starts_with(' ')),
        };
        line.starts_with(XML_START) || Outcome::ALL.into_iter().any(has_label)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.outcome.label(), self.message)
    }
}
