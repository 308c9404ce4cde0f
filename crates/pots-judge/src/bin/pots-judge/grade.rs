//! `pots-judge grade`

use std::fs;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pots_files::output::create_new;
use pots_files::{display_path, folder_of};
use pots_judge::grade::{Class, ClassResult, Grader, StudentOptions};
use pots_judge::judge::Verdict;
use pots_judge::report::{csv, feedback, json, terminal};
use pots_judge::suite::{Selection, Suite, builtin, points_per_fixture, private_paths};

use crate::console::Console;
use crate::options::{CheckerArgs, Common, claim_reports, write_report};
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Exit codes: 0 once all are graded, whatever their verdicts; 2 bad usage or any JE

Examples:
  pots-judge grade class.zip --format poj --gradebook grades.csv --feedback feedback/
  pots-judge grade class/ --suite tests/ --compare exact --csv programs.csv")]
pub struct Args {
    /// The class: a folder, a zip from Moodle or Canvas, or one file
    path: PathBuf,
    /// Judge on these fixtures [default: the built-in suite]
    #[arg(long, value_name = "PATH")]
    suite: Option<PathBuf>,
    /// Which random cases the built-in suite has; keep yours secret
    #[arg(long, value_name = "S", default_value_t = builtin::DEFAULT_SEED, conflicts_with = "suite")]
    seed: u64,
    #[command(flatten)]
    students: StudentOptions,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    checker: CheckerArgs,
    /// Also write a spreadsheet with a row for each program
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a new spreadsheet with a row for each student
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Also write a new text file for each student in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
}

pub fn run(args: Args, console: &mut Console) -> Result<Status> {
    let started = Instant::now();
    let Args { common, .. } = &args;
    // Teachers edit a gradebook, so an earlier one is never replaced.
    let [json_file, csv_file, gradebook_file] = claim_reports([
        (&common.json, json::is_grade_report),
        (&args.csv, csv::is_programs_report),
        (&args.gradebook, |_| false),
    ])?;
    let (languages, checker) = (common.languages()?, args.checker.checker()?);
    let discover = |path: &Path, console: &mut Console| {
        args.checker.discover(&[path.to_owned()], common.settings, &Selection::default(), console)
    };
    let own_suites = args.suite.as_ref().map(|path| discover(path, console)).transpose()?;

    let not_submissions = [
        &args.suite,
        &args.checker.checker,
        &args.feedback,
        &args.csv,
        &args.gradebook,
        &common.json,
    ];
    let not_submissions: Vec<&Path> =
        not_submissions.into_iter().flatten().map(PathBuf::as_path).collect();
    let suite_paths = private_paths(own_suites.as_deref().unwrap_or_default());
    // The rest of the class may lie beside a single file.
    let class_folder = if args.path.is_file() { folder_of(&args.path) } else { &args.path };
    let private =
        not_submissions.iter().copied().chain(suite_paths).chain([&args.path, class_folder]);
    let executor = common.start_executor(true, private)?;

    let built_in_folder = executor.temporary_folder()?;
    let (points, suites) = match own_suites {
        Some(suites) => (points_per_fixture(&suites)?, suites),
        None => (vec![1.0], vec![built_in_suite(&args, built_in_folder.path())?]),
    };
    let mut grader = Grader::new(&executor, checker.as_ref(), &suites, points);
    grader.diagnoses = args.feedback.is_some();
    let class = Class::find(
        &executor,
        &languages,
        &args.path,
        args.students,
        common.main.as_deref(),
        &not_submissions,
    )?;
    let feedback_files =
        args.feedback.as_ref().map(|folder| claim_feedback(folder, &class)).transpose()?;
    console.print(&terminal::students(&class));

    let bar = console.start_progress(Some(class.students().count() as u64))?;
    let result = grader.grade(&class, &languages, || bar.inc(1))?;
    console.end_progress();
    console.print(&terminal::grades(&result, started.elapsed()));

    // One report that cannot be written must not cost the others.
    let written = [
        write_report(json_file, || json::grade(&result, executor.is_sandboxed())),
        write_report(csv_file, || csv::programs(&result)),
        write_report(gradebook_file, || csv::gradebook(&result)),
        write_feedback(&feedback_files.unwrap_or_default(), &result),
    ];
    written.into_iter().collect::<Result<()>>()?;
    let is_in_doubt =
        result.grades().iter().any(|(_, grade)| grade.verdict() == Verdict::JudgeError);
    Ok(if is_in_doubt { Status::Trouble } else { Status::Passed })
}

fn built_in_suite(args: &Args, folder: &Path) -> Result<Suite> {
    let format = args.common.settings.format.context(
        "no format: pass --format. For a problem that is not built in, pass --suite PATH with --compare exact or --checker PROGRAM",
    )?;
    let fixtures = builtin::write_suite(folder, format, args.seed, builtin::AnswerExtension::Ans)?;
    let settings = args.checker.apply_to(args.common.settings).resolve()?;
    Ok(Suite {
        name: "built-in".to_owned(),
        folder: folder.to_owned(),
        settings,
        fixtures,
        is_whole: true,
    })
}

/// The file for each student. Teachers edit feedback, so none may exist yet.
fn claim_feedback(folder: &Path, class: &Class) -> Result<Vec<PathBuf>> {
    let files: Vec<_> =
        feedback::file_names(class.students()).iter().map(|name| folder.join(name)).collect();
    for file in &files {
        ensure!(
            file.symlink_metadata().is_err(),
            "{} exists already, and feedback is never replaced",
            display_path(file)
        );
    }
    let is_writable = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    is_writable.with_context(|| format!("cannot write {}", display_path(folder)))?;
    Ok(files)
}

fn write_feedback(files: &[PathBuf], result: &ClassResult) -> Result<()> {
    let write = |(file, student): (&PathBuf, _)| {
        create_new(file, feedback::text(result, student).as_bytes())
    };
    // All are tried, because a second run would be refused for the files that this one wrote.
    files.iter().zip(&result.students).map(write).collect::<Vec<_>>().into_iter().collect()
}
