//! `pots-judge grade`

use std::path::{Path, PathBuf};
use std::slice;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pots_core::Format;
use pots_exec::Executor;
use pots_files::folder_of;
use pots_judge::grade::{Class, ClassResult, Grader, StudentOptions, StudentResult, grade_class};
use pots_judge::judge::Verdict;
use pots_judge::report::roster::Roster;
use pots_judge::report::{class, csv, json};
use pots_judge::suite::{Selection, Suite, builtin, points_per_fixture};

use crate::console::Console;
use crate::feedback::Feedback;
use crate::options::{CheckerArgs, Common, Existing, claim_reports, paths, write_report};
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
Exit codes: 0 once all are graded, whatever their verdicts; 2 bad usage or any JE

Examples:
  pots-judge grade class.zip --format poj --gradebook grades.csv --feedback feedback/
  pots-judge grade class.zip -f poj --roster export.csv --out-of 100 --gradebook upload.csv
  pots-judge grade class/ --suite tests/ --compare exact --csv programs.csv")]
pub struct Args {
    /// The class: a folder, a zip from Moodle, Canvas or Blackboard, or one file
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
    /// Make the gradebook a copy of this sheet from Moodle or Canvas, with the scores filled in
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    roster: Option<PathBuf>,
    /// The roster's column that gets the scores
    #[arg(long, value_name = "NAME", default_value = "Grade", requires = "roster")]
    column: String,
    /// Also fill in the roster's cells that hold a number already
    #[arg(long, requires = "roster")]
    replace_grades: bool,
    /// Scale every score, so that the maximum is this
    #[arg(long, value_name = "N", value_parser = parse_maximum)]
    out_of: Option<f64>,
    /// Also write a new page for each student, in this folder or in a FILE.zip to upload
    #[arg(long, value_name = "PATH")]
    feedback: Option<PathBuf>,
}

impl Args {
    fn reports(&self) -> Vec<&Path> {
        paths([&self.common.json, &self.csv, &self.gradebook])
    }

    /// The teacher's own files, which may lie among the submissions.
    fn not_submissions(&self) -> Vec<&Path> {
        let own = paths([&self.suite, &self.checker.checker, &self.feedback, &self.roster]);
        [own, self.reports()].concat()
    }

    fn start_executor(&self, suites: &[Suite]) -> Result<Executor> {
        let mut private = self.not_submissions();
        // The rest of the class may lie beside a single file.
        private.extend([
            self.path.as_path(),
            if self.path.is_file() { folder_of(&self.path) } else { &self.path },
        ]);
        self.common.start_executor(self.common.sandbox(suites, &private)?)
    }
}

pub fn run(args: Args, console: &mut Console) -> Result<Status> {
    let started = Instant::now();
    let common = &args.common;
    let [json_file, csv_file, gradebook_file] = claim_reports([
        (&common.json, Existing::ReplacedIf(json::is_grade_report)),
        (&args.csv, Existing::ReplacedIf(csv::is_programs_report)),
        (&args.gradebook, Existing::Kept("a gradebook")),
    ])?;
    let (languages, checker) = (common.languages()?, args.checker.checker()?);
    let mut roster = args
        .roster
        .as_ref()
        .map(|path| Roster::read(path, &args.column, args.replace_grades))
        .transpose()?;
    let mut suites = Vec::new();
    if let Some(path) = &args.suite {
        let everything = Selection::default();
        suites =
            args.checker.discover(slice::from_ref(path), common.settings, &everything, console)?;
    }
    let mut points = points_per_fixture(&suites)?;

    let executor = args.start_executor(&suites)?;
    let built_in_folder = executor.temporary_folder()?;
    if suites.is_empty() {
        (suites, points) = (vec![built_in_suite(&args, built_in_folder.path())?], vec![1.0]);
    }
    let mut grader = Grader::new(&executor, checker.as_ref(), &suites, points);
    grader.diagnoses = args.feedback.is_some();
    if let Some(max_score) = args.out_of {
        grader.scale_to(max_score)?;
    }

    let (main, skipped) = (common.main.as_deref(), args.not_submissions());
    let class = Class::find(&executor, &languages, &args.path, &args.students, main, &skipped)?;
    if let Some(roster) = &mut roster {
        roster.match_students(class.students())?;
        if let Some(advice) = roster.check_maximum(grader.max_score())? {
            console.print(&class::notice("note", &advice));
        }
    }
    let feedback = args
        .feedback
        .as_ref()
        .map(|path| Feedback::claim(path, &class, &args.reports()))
        .transpose()?;

    console.print(&class::heading(&class));
    let bar = console.start_progress(Some(class.students().count() as u64))?;
    let result = grade_class(&grader, &class, &languages, |student| {
        bar.inc(1);
        console.print(&class::rows(student));
    })?;
    console.end_progress();
    console.print(&class::summary(&result, started.elapsed()));
    if let Some(roster) = &roster {
        print_rows_left_alone(roster, &result, &args, console);
    }
    console.print(&class::review_list(&result));

    let scores = match &roster {
        Some(roster) => roster.posted_scores(&result),
        None => result.students.iter().map(StudentResult::certain_score).collect(),
    };
    let is_for_moodle = roster.as_ref().is_some_and(Roster::is_moodles);
    let has_two_uploads = is_for_moodle && matches!(feedback, Some(Feedback::Zip(_)));
    // One report that cannot be written must not cost the others.
    let written = [
        write_report(json_file, || json::grade(&result, executor.is_sandboxed())),
        write_report(csv_file, || csv::programs(&result)),
        write_report(gradebook_file, || match &roster {
            Some(roster) => roster.filled(&result),
            None => csv::gradebook(&result),
        }),
        feedback.map_or(Ok(()), |feedback| feedback.write(&result, &scores)),
    ];
    written.into_iter().collect::<Result<()>>()?;
    if has_two_uploads {
        console
            .print("Upload the sheet first: after the feedback, Moodle would drop its grades.\n");
    }
    let is_in_doubt =
        result.grades().iter().any(|(_, grade)| grade.verdict() == Verdict::JudgeError);
    Ok(if is_in_doubt { Status::Trouble } else { Status::Passed })
}

fn print_rows_left_alone(
    roster: &Roster,
    result: &ClassResult,
    args: &Args,
    console: &mut Console,
) {
    if args.students.student.is_none() {
        for name in roster.absent() {
            console.print(&class::notice("handed in nothing", &name));
        }
    }
    for line in roster.kept(result) {
        console.print(&class::notice("grade kept", &line));
    }
}

fn parse_maximum(text: &str) -> Result<f64> {
    let number = text.parse().unwrap_or(f64::NAN);
    ensure!((0.01..=1e9).contains(&number), "expected a number from 0.01 to 10^9");
    Ok(number)
}

fn built_in_suite(args: &Args, folder: &Path) -> Result<Suite> {
    let format = args.common.settings.format.with_context(|| {
        format!(
            "no format: pass --format. For a problem that is not built in, pass --suite PATH with \
             --compare or --checker PROGRAM. {}",
            Format::choices()
        )
    })?;
    let fixtures = builtin::write_suite(folder, format, args.seed, builtin::AnswerExtension::Ans)?;
    let settings = args.checker.apply_to(args.common.settings).resolve()?;
    Ok(Suite {
        name: "built-in".to_owned(),
        short_name: "built-in".into(),
        walked: folder.to_owned(),
        folder: folder.to_owned(),
        settings,
        fixtures,
        is_whole: true,
    })
}
