//! Fixtures of our own making: the built-in suite, and failures saved from a stress test.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pots_core::{Case, Format, Generator, answer_cases};

use crate::settings::{FILE_NAME, Settings};
use crate::shown;
use crate::suite::{ANSWER_EXTENSIONS, Fixture, fixtures_in};

const SEED: u64 = 1;
const RANDOM_INPUTS: usize = 6;

/// The cases as an input file.
pub(crate) fn input_text(format: Format, cases: &[Case]) -> Result<String> {
    let mut text = Vec::new();
    format.write_input(cases.len(), cases.iter().copied(), &mut text)?;
    Ok(String::from_utf8(text)?)
}

/// Our answer to an input file.
pub(crate) fn answer_text(format: Format, input: &str) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    answer_cases(format.into(), input.as_bytes(), &mut text)?;
    Ok(text)
}

/// Writes the built-in suite into `folder`: the sample, the edges and seeded random inputs.
///
/// # Errors
/// If any of its files is there already, in which case nothing is written; or on an I/O error.
pub fn write_suite(folder: &Path, format: Format) -> Result<Vec<Fixture>> {
    let generator = Generator::new(format);
    let mut inputs = vec![("sample", generator.sample())];
    inputs.extend(generator.edges().into_iter().map(|case| ("edge", vec![case])));
    inputs.extend(generator.random(SEED).take(RANDOM_INPUTS).map(|case| ("random", vec![case])));
    inputs.extend(generator.batch(SEED).map(|cases| ("many", cases)));
    let names: Vec<_> =
        (1..).zip(&inputs).map(|(number, (kind, _))| format!("{number:02}-{kind}")).collect();

    let settings = folder.join(FILE_NAME);
    let wanted = names.iter().flat_map(|name| files_named(folder, name)).chain([settings.clone()]);
    for path in wanted {
        ensure!(!is_taken(&path), "{} exists already, so nothing was written", shown(&path));
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
    create(
        &settings,
        Settings { format: Some(format), ..Settings::default() }.to_toml().as_bytes(),
    )?;
    let write = |(name, (_, cases)): (String, (_, Vec<_>))| {
        write_fixture(folder, name, format, &input_text(format, &cases)?)
    };
    names.into_iter().zip(inputs).map(write).collect()
}

/// Finds out before the work whether [`save_input`] could use `folder`.
///
/// # Errors
/// If it is not a folder, or holds a suite of another format.
pub fn probe_suite(folder: &Path, format: Format) -> Result<()> {
    if is_taken(folder) {
        ensure!(folder.is_dir(), "{} is not a folder", shown(folder));
        let existing = settings_in(folder)?.format;
        ensure!(
            existing.is_none_or(|other| other == format),
            "{} is not a {format} suite",
            shown(folder)
        );
    }
    Ok(())
}

/// Adds an input to the suite in `folder` under an unused name. A new suite gets the `flags` as
/// its settings. Also returns whether the suite's settings are the same as those.
///
/// # Errors
/// On an I/O error.
pub fn save_input(folder: &Path, flags: Settings, input: &str) -> Result<(Fixture, bool)> {
    let terms = flags.into_terms()?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
    let settings = folder.join(FILE_NAME);
    if !is_taken(&settings) && fixtures_in(folder)?.is_empty() {
        create(&settings, flags.to_toml().as_bytes())?;
    }
    let mut names = (1_u64..).map(|number| format!("stress-{number}"));
    let name = names.find(|name| !files_named(folder, name).any(|path| is_taken(&path)));
    let fixture = write_fixture(folder, name.unwrap_or_default(), terms.rules.format, input)?;
    Ok((fixture, settings_in(folder)?.into_terms().is_ok_and(|suites| suites == terms)))
}

fn settings_in(folder: &Path) -> Result<Settings> {
    Settings::default().or_files_of(&folder.canonicalize()?)
}

fn write_fixture(folder: &Path, name: String, format: Format, text: &str) -> Result<Fixture> {
    let [input, answer] =
        ["in", "ans"].map(|extension| folder.join(&name).with_extension(extension));
    create(&input, text.as_bytes())?;
    create(&answer, &answer_text(format, text)?)?;
    Ok(Fixture { name, input, answer: Some(answer) })
}

/// Every file that would belong to a fixture of this name.
fn files_named(folder: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    let extensions = ["in"].into_iter().chain(ANSWER_EXTENSIONS);
    extensions.map(move |extension| folder.join(name).with_extension(extension))
}

fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn create(path: &Path, content: &[u8]) -> Result<()> {
    // Half a fixture is worse than none.
    let write =
        |mut file: File| file.write_all(content).inspect_err(|_| drop(fs::remove_file(path)));
    let written = File::create_new(path).and_then(write);
    written.with_context(|| format!("cannot write {}", shown(path)))
}
