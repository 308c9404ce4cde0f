//! The settings of a suite, from flags and from `suite.toml`.

use std::path::{self, Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use humantime::format_duration;
use pots_core::{Format, FormatParser, Rules};
use pots_files::display_path;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::files::read_toml;
use pots_exec::{Limits, MIB, show_size};

pub(crate) const FILE_NAME: &str = "suite.toml";

/// The most points that one `suite.toml` may give.
const MAX_POINTS: f64 = 1e9;

/// How an output is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    /// Accept any right answer
    Replay,
    /// Accept only the lines of the answer file
    Exact,
    /// Accept the words of the answer file, in any layout and letter case
    Tokens,
    /// Ask the user's checker. Only the `--checker` flag chooses this.
    #[value(skip)]
    #[serde(skip)]
    Checker,
}

/// Everything that a verdict depends on, with no choice left open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ResolvedSettings {
    /// The rules of the problem, if it is a built-in one.
    pub rules: Option<Rules>,
    /// How an output is judged.
    pub compare: Compare,
    /// Under `tokens`, the error that a number may have.
    pub tolerance: Option<f64>,
    pub limits: Limits,
    /// Whether feedback gives only the names and verdicts of these fixtures.
    pub is_hidden: bool,
}

impl ResolvedSettings {
    /// The problem, if it is a built-in one.
    pub fn format(self) -> Option<Format> {
        self.rules.map(|rules| rules.format)
    }
}

/// One layer of settings: the flags, or one `suite.toml`.
#[derive(Clone, Copy, Debug, Default, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The problem being solved
    #[arg(short, long, value_parser = FormatParser)]
    pub format: Option<Format>,
    /// How an output is judged [default: replay]
    #[arg(long)]
    pub compare: Option<Compare>,
    /// With `tokens`, accept a number within this absolute or relative error
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    /// Ask for a shortest plan even where the format does not
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub shortest: Option<bool>,
    /// CPU time for each input [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit)]
    #[serde(alias = "time_limit", deserialize_with = "time")]
    pub time_limit: Option<Duration>,
    /// Resident memory [default: 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    #[serde(alias = "memory_limit", deserialize_with = "size")]
    pub memory_limit: Option<u64>,
    /// Standard output, and the files that a source solution writes [default: 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    #[serde(alias = "output_limit", deserialize_with = "size")]
    pub output_limit: Option<u64>,
    /// Stack [default: the memory limit]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    #[serde(alias = "stack_limit", deserialize_with = "size")]
    pub stack_limit: Option<u64>,
    /// Whether feedback gives only the names and verdicts of these cases. It is no flag.
    #[arg(skip)]
    pub hidden: Option<bool>,
    /// What the cases beneath this file are worth together. It is not inherited, and is no flag.
    #[arg(skip)]
    #[serde(deserialize_with = "points")]
    pub points: Option<f64>,
}

impl Settings {
    /// Fills what is unset from each `suite.toml` that applies to a folder.
    pub(crate) fn or_files_of(mut self, folder: &Path) -> Result<Self> {
        for folder in folders_above(folder)? {
            self = self.or(Self::of_folder(&folder)?);
        }
        Ok(self)
    }

    /// Fills what is unset with the defaults.
    ///
    /// # Errors
    /// If nothing says how to judge an output. There is no default format, because a wrong guess
    /// would fail right solutions.
    pub fn resolve(self) -> Result<ResolvedSettings> {
        let compare = self.compare.unwrap_or(Compare::Replay);
        ensure!(
            self.format.is_some() || compare != Compare::Replay,
            "no format: pass --format, or set `format` in suite.toml. For a problem that is not \
             built in, pass --compare exact, --compare tokens or --checker PROGRAM. {}",
            Format::choices()
        );
        ensure!(
            self.tolerance.is_none() || matches!(compare, Compare::Tokens | Compare::Checker),
            "a tolerance needs --compare tokens, or `compare = \"tokens\"` in suite.toml"
        );
        let memory = self.memory_limit.unwrap_or(256 * MIB);
        Ok(ResolvedSettings {
            rules: self
                .format
                .map(|format| Rules { format, shortest: self.shortest.unwrap_or(false) }),
            compare,
            tolerance: self.tolerance,
            is_hidden: self.hidden.unwrap_or(false),
            limits: Limits {
                time: self.time_limit.unwrap_or(Duration::from_secs(2)),
                memory,
                output: self.output_limit.unwrap_or(256 * MIB),
                stack: self.stack_limit.unwrap_or(memory),
            },
        })
    }

    /// The settings as a `suite.toml`, less `compare`, which only a suite's author chooses.
    pub(crate) fn to_toml(self) -> String {
        let strings = [
            ("format", self.format.map(|format| format.to_string())),
            ("time-limit", self.time_limit.map(|time| format_duration(time).to_string())),
            ("memory-limit", self.memory_limit.map(show_size)),
            ("output-limit", self.output_limit.map(show_size)),
            ("stack-limit", self.stack_limit.map(show_size)),
        ];
        let mut text =
            self.shortest.map(|value| format!("shortest = {value}\n")).unwrap_or_default();
        for (key, value) in strings {
            if let Some(value) = value {
                text += &format!("{key} = \"{value}\"\n");
            }
        }
        text
    }

    fn or(self, other: Self) -> Self {
        Self {
            format: self.format.or(other.format),
            compare: self.compare.or(other.compare),
            // A folder that compares in another way has no use for its parent's tolerance.
            tolerance: match self.compare {
                None | Some(Compare::Tokens) => self.tolerance.or(other.tolerance),
                Some(_) => self.tolerance,
            },
            shortest: self.shortest.or(other.shortest),
            time_limit: self.time_limit.or(other.time_limit),
            memory_limit: self.memory_limit.or(other.memory_limit),
            output_limit: self.output_limit.or(other.output_limit),
            stack_limit: self.stack_limit.or(other.stack_limit),
            hidden: self.hidden.or(other.hidden),
            points: None,
        }
    }

    /// What the folder's own `suite.toml` says, if it has one.
    pub(super) fn of_folder(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if path.exists() {
            read_toml(&path).with_context(|| display_path(&path))
        } else {
            Ok(Self::default())
        }
    }
}

/// The folders whose `suite.toml` applies to this one, from the nearest: those on its path as it was
/// walked, and then, if that has a link, those above where it really is.
pub(super) fn folders_above(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut walked = PathBuf::new();
    for part in path::absolute(folder)?.components() {
        walked.push(part);
        if part == Component::ParentDir {
            walked = walked.canonicalize()?;
        }
    }
    let real = walked.canonicalize()?;
    let others = real.ancestors().filter(|above| !walked.starts_with(above));
    Ok(walked.ancestors().chain(others).map(Path::to_owned).collect())
}

/// Reads a time such as `2s` or `500ms`.
///
/// # Errors
/// If it has no unit, or is longer than a year.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text).ok().filter(|time| time.as_secs() <= 365 * 86_400);
    time.context("expected a time with its unit, such as 2s or 500ms, of at most a year")
}

fn parse_time_limit(text: &str) -> Result<Duration> {
    let time = parse_duration(text)?;
    ensure!(!time.is_zero(), "a limit must be more than 0");
    Ok(time)
}

/// `MB` is read as `MiB`, as judges mean it. A bare number could be bytes or megabytes.
fn parse_size(text: &str) -> Result<u64> {
    let has_unit = text.ends_with(|last: char| last.is_ascii_alphabetic());
    let size = match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(size) if has_unit => size,
        _ => bail!("expected a size with its unit, such as 256MiB or 64KiB"),
    };
    ensure!(size > 0, "a limit must be more than 0");
    Ok(size)
}

fn parse_tolerance(text: &str) -> Result<f64> {
    let tolerance = text.parse().unwrap_or(f64::NAN);
    ensure!(
        (0.0..f64::INFINITY).contains(&tolerance),
        "expected a number of at least 0, such as 1e-6"
    );
    Ok(tolerance)
}

fn tolerance<'de, D: Deserializer<'de>>(value: D) -> Result<Option<f64>, D::Error> {
    parse_tolerance(&f64::deserialize(value)?.to_string()).map(Some).map_err(D::Error::custom)
}

fn time<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    parse_time_limit(&quantity(value)?).map(Some).map_err(D::Error::custom)
}

fn size<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u64>, D::Error> {
    parse_size(&quantity(value)?).map(Some).map_err(D::Error::custom)
}

fn points<'de, D: Deserializer<'de>>(value: D) -> Result<Option<f64>, D::Error> {
    let points = f64::deserialize(value).ok().filter(|points| (0.0..=MAX_POINTS).contains(points));
    points
        .map(|points| Some(points.abs()))
        .ok_or(D::Error::custom("expected a number from 0 to 10^9, without quotes"))
}

fn quantity<'de, D: Deserializer<'de>>(value: D) -> Result<String, D::Error> {
    let advice = r#"expected a number and its unit in quotes, such as "2s" or "256MiB""#;
    String::deserialize(value).map_err(|_| D::Error::custom(advice))
}
