//! The rows for `pots-judge`: its overhead, and how its time grows with ten times the work.

use std::fs;

use anyhow::Result;

use crate::measure::Runner;
use crate::table::{Table, Target};

const TEN_TIMES_THE_WORK: Target = Target::TimeAtMost(12.0);

pub fn rows(runner: &Runner, table: &mut Table) -> Result<()> {
    fixtures(runner, table)?;
    submissions(runner, table)?;
    changed_snapshots(runner, table)
}

fn fixtures(runner: &Runner, table: &mut Table) -> Result<()> {
    let cases = fs::read_to_string(runner.path("poj.in"))?;
    let prepare = |folder, count| {
        write_folder(runner, folder, "in", cases.split_inclusive('\n').take(count))?;
        anyhow::Ok(format!("pots-judge run {folder} -f poj -j 2 -- ./poj-cpp"))
    };
    let (few, many) = (prepare("few-fixtures", 2000)?, prepare("many-fixtures", 20_000)?);
    let spawn_loop = ("a bare spawn loop", "baseline spawn few-fixtures ./poj-cpp");
    table.compare(("`run -j 2`, 2,000 fixtures", &few), spawn_loop, Target::TimeAtMost(1.25))?;
    let work = "`run -j 2`, 20,000 fixtures";
    table.compare((work, &many), ("2,000 fixtures", &few), TEN_TIMES_THE_WORK)
}

fn submissions(runner: &Runner, table: &mut Table) -> Result<()> {
    let source = fs::read_to_string(runner.path("poj.cpp"))?;
    let prepare = |folder, count| {
        let copies = (0..count).map(|number| format!("{source}int student = {number};\n"));
        write_folder(runner, folder, "cpp", copies)?;
        anyhow::Ok(format!("pots-judge grade {folder} -f poj -j 2"))
    };
    let (few, many) = (prepare("small-class", 4)?, prepare("large-class", 40)?);
    let work = "`grade -j 2`, 40 C++ submissions";
    table.compare((work, &many), ("4 submissions", &few), TEN_TIMES_THE_WORK)
}

/// With equal pots either one may be filled, so changing the pot changes every right answer.
fn changed_snapshots(runner: &Runner, table: &mut Table) -> Result<()> {
    let prepare = |folder, count| {
        write_folder(runner, folder, "in", (1..=count).map(|n| format!("{n} {n} {n}\n")))?;
        let run = format!("pots-judge run {folder} -f poj -j 2 --snapshots snapshots");
        runner.run(&format!(r"{run} --accept -- printf 1\nFILL(1)\n"), "output")?;
        anyhow::Ok(format!(r"! {run} -- printf 1\nFILL(2)\n"))
    };
    let (few, many) = (prepare("few-changes", 400)?, prepare("many-changes", 4000)?);
    let work = "`run --snapshots`, 4,000 changed cases";
    table.compare((work, &many), ("400 changed cases", &few), TEN_TIMES_THE_WORK)
}

/// Makes a folder with a numbered file for each text.
fn write_folder(
    runner: &Runner,
    folder: &str,
    extension: &str,
    texts: impl Iterator<Item = impl AsRef<[u8]>>,
) -> Result<()> {
    fs::create_dir(runner.path(folder))?;
    for (number, text) in texts.enumerate() {
        fs::write(runner.path(&format!("{folder}/{number}.{extension}")), text)?;
    }
    Ok(())
}
