//! Why a person should check a grade, and the words for it. `review` decides which reasons apply.

use std::fmt;

use crate::download::Ungraded;
use crate::judge::Verdict;

/// How many files of one reason are named.
const MAX_NAMED: usize = 20;

/// Files are given by their paths within the download, and all text is escaped.
pub enum Reason {
    NothingToGrade {
        why: String,
    },
    JudgeError {
        program: String,
        cause: String,
    },
    PassedNoTest {
        program: String,
        verdict: Verdict,
        cause: String,
    },
    Refused(Vec<Ungraded>),
    BuildLimit(Vec<String>),
    Misfit,
    MixedLateness {
        late: Vec<String>,
    },

    /// Each has its score.
    SeveralPrograms(Vec<(String, f64)>),
    SameName(Vec<String>),
    OlderVersion {
        older: String,
        newest: String,
    },
    OnlyInZip(Vec<String>),

    NotLinked {
        files: Vec<String>,
        linked: Vec<String>,
    },
    /// Here and in the next two, each file has its error.
    LeftOut(Vec<(String, String)>),
    DidNotBuild(Vec<(String, String)>),
    FailedEarly(Vec<(String, String)>),
    OtherMains {
        program: String,
        chosen_class: String,
    },
    NeverRead {
        program: String,
        in_unknown_languages: Vec<String>,
    },
    Shortage,
    /// Each is a `file:line`.
    MissingReturn(Vec<String>),
    ExitCode {
        program: String,
    },
}

impl Reason {
    fn finding(&self) -> String {
        match self {
            Self::NothingToGrade { why } => why.clone(),
            Self::JudgeError { program, cause } => format!("{program} has a judge error: {cause}"),
            Self::PassedNoTest { program, verdict, cause } => {
                format!("{program} passed no test, with {verdict}: {cause}")
            }
            Self::Refused(files) => format!("not graded: {}", list(files)),
            Self::BuildLimit(programs) => {
                format!("a limit stopped the build of {}", list(programs))
            }
            Self::Misfit => "the name does not fit the download's layout".to_owned(),
            Self::MixedLateness { late } => {
                format!("some files were on time, but not {}", list(late))
            }
            Self::SeveralPrograms(programs) => {
                let scored = programs.iter().map(|(file, score)| format!("{file} (score {score})"));
                format!("{} programs read the input: {}", programs.len(), list(scored))
            }
            Self::SameName(files) => format!("one name, with different contents: {}", list(files)),
            Self::OlderVersion { older, newest } => {
                format!("the build had {older}, and did without the newer {newest}")
            }
            Self::OnlyInZip(files) => {
                format!(
                    "a zip was skipped for the folder beside it, which lacks or differs from {}",
                    list(files)
                )
            }
            Self::NotLinked { files, linked } => {
                format!(
                    "the program that counts has {}, and was built without {}",
                    list(linked),
                    list(files)
                )
            }
            Self::LeftOut(files) => format!("left out of the build: {}", with_errors(files)),
            Self::DidNotBuild(files) => format!("did not build: {}", with_errors(files)),
            Self::FailedEarly(files) => {
                format!("failed before it read or printed: {}", with_errors(files))
            }
            Self::OtherMains { program, chosen_class } => {
                format!(
                    "{program} has several classes with a `main`, and only `{chosen_class}` was run"
                )
            }
            Self::NeverRead { program, in_unknown_languages: files } if files.is_empty() => {
                format!("{program} never read its input")
            }
            Self::NeverRead { program, in_unknown_languages: files } => {
                format!(
                    "{program} never read its input, and no language here takes {}",
                    list(files)
                )
            }
            Self::Shortage => {
                "the machine ran short of disk or processes while the class was graded".to_owned()
            }
            Self::MissingReturn(places) => {
                format!("a function may end without a `return`, at {}", list(places))
            }
            Self::ExitCode { program } => {
                format!(
                    "{program} failed a test that it answered rightly, since its exit code was not 0"
                )
            }
        }
    }

    fn what_to_check(&self) -> &'static str {
        match self {
            Self::NothingToGrade { .. } => "Check what they handed in",
            Self::JudgeError { .. } => "Mend that, and grade them again",
            Self::PassedNoTest { .. } => "Check that 0 is fair",
            Self::Misfit => "Check whose work it is",
            Self::MixedLateness { .. } => "Check whether the late ones should count",
            Self::SeveralPrograms(_) => {
                "Check that they are one student's, and that the best should count"
            }
            Self::SameName(_) | Self::OlderVersion { .. } | Self::OtherMains { .. } => {
                "Check which they meant"
            }
            Self::OnlyInZip(_) => "Check which is newer, and remove the other",
            Self::Refused(_)
            | Self::BuildLimit(_)
            | Self::NotLinked { .. }
            | Self::LeftOut(_)
            | Self::DidNotBuild(_)
            | Self::FailedEarly(_) => "Check whether their real work is there",
            Self::NeverRead { .. } => "Check whether it wants a file, or is not their real program",
            Self::Shortage => "Grade them again with --student",
            Self::MissingReturn(_) => "Check whether it passes without optimisation",
            Self::ExitCode { .. } => "Check whether that should cost points",
        }
    }
}

/// What was found, and then what to check.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}.", self.finding().trim_end_matches('.'), self.what_to_check())
    }
}

fn with_errors(files: &[(String, String)]) -> String {
    list(files.iter().map(|(file, error)| format!("{file} ({error})")))
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let mut items = items.into_iter();
    let named: Vec<_> = items.by_ref().take(MAX_NAMED).map(|item| item.to_string()).collect();
    match items.count() {
        0 => named.join(", "),
        rest => format!("{} and {rest} more", named.join(", ")),
    }
}
