//! The built-in suite.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pots_core::{Case, Format, Generator, answer_cases};
use pots_files::display_path;
use pots_files::output::create_new;

use super::fixture::{ANSWER_EXTENSIONS, Fixture};
use super::settings::{FILE_NAME, Settings};

/// The seed of the built-in suite, unless the user gives another.
pub const DEFAULT_SEED: u64 = 1;
const RANDOM_INPUTS: usize = 12;

/// How the answer files of a new suite are named.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum AnswerExtension {
    /// NAME.ans, as in an ICPC package, with a suite.toml
    Ans,
    /// NAME.out, as online-judge-tools wants, with no other file
    Out,
}

/// The cases as an input file.
pub(crate) fn input_text(format: Format, cases: &[Case]) -> Result<String> {
    let mut text = Vec::new();
    format.write_input(cases.len(), cases.iter().copied(), &mut text)?;
    Ok(String::from_utf8(text)?)
}

/// Our answer to an input file.
fn answer_text(format: Format, input: &str) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    answer_cases(format.into(), input.as_bytes(), &mut text)?;
    Ok(text)
}

/// Writes the built-in suite into `folder`. The sample, the edges and the slowest input are the same
/// for every seed, and catch the known mistakes. The rest come from the seed, so that a solution
/// cannot pass by knowing the inputs.
///
/// # Errors
/// If any of its files is there already, in which case nothing is written; or on an I/O error.
pub fn write_suite(
    folder: &Path,
    format: Format,
    seed: u64,
    answers: AnswerExtension,
) -> Result<Vec<Fixture>> {
    let generator = Generator::new(format);
    let mut inputs = vec![("sample", generator.sample())];
    inputs.extend(generator.edges().into_iter().map(|case| ("edge", vec![case])));
    inputs.extend(generator.slowest().map(|cases| ("slowest", cases)));
    inputs.extend(generator.random(seed).take(RANDOM_INPUTS).map(|case| ("random", vec![case])));
    inputs.extend(generator.batch(seed).map(|cases| ("many", cases)));
    let names: Vec<_> =
        (1..).zip(&inputs).map(|(number, (kind, _))| format!("{number:02}-{kind}")).collect();

    let settings = folder.join(FILE_NAME);
    let wanted = names.iter().flat_map(|name| files_named(folder, name)).chain([settings.clone()]);
    for path in wanted {
        ensure!(!is_taken(&path), "{} exists already, so nothing was written", display_path(&path));
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", display_path(folder)))?;
    // online-judge-tools refuses a folder that holds any other file.
    if answers == AnswerExtension::Ans {
        create_new(
            &settings,
            Settings { format: Some(format), ..Settings::default() }.to_toml().as_bytes(),
        )?;
    }
    let mut fixtures = Vec::new();
    for (name, (_, cases)) in names.into_iter().zip(inputs) {
        fixtures.push(write_fixture(folder, name, format, &input_text(format, &cases)?, answers)?);
    }
    Ok(fixtures)
}

pub(crate) fn write_fixture(
    folder: &Path,
    name: String,
    format: Format,
    text: &str,
    answers: AnswerExtension,
) -> Result<Fixture> {
    let answers = if answers == AnswerExtension::Out { "out" } else { "ans" };
    let [input, answer] =
        ["in", answers].map(|extension| folder.join(&name).with_extension(extension));
    create_new(&input, text.as_bytes())?;
    create_new(&answer, &answer_text(format, text)?)?;
    Ok(Fixture { name, input, answer: Some(answer) })
}

/// Every file that would belong to a fixture of this name.
pub(crate) fn files_named(folder: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    let extensions = ["in"].into_iter().chain(ANSWER_EXTENSIONS);
    extensions.map(move |extension| folder.join(name).with_extension(extension))
}

pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
