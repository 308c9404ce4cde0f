//! The rows for `pots-judge`: its overhead, and how its time grows with ten times the work.

use std::fs::{self, File};
use std::io::{BufWriter, Write};

use anyhow::Result;

use crate::measure::Runner;
use crate::table::{Table, Target};

const TEN_TIMES_THE_WORK: Target = Target::TimeAtMost(12.0);

pub fn rows(runner: &Runner, table: &mut Table) -> Result<()> {
    fixtures(runner, table)?;
    submissions(runner, table)?;
    changed_snapshots(runner, table)?;
    large_outputs(runner, table)
}

/// The "solution" is `cat`, and prints a file that was made for it.
fn large_outputs(runner: &Runner, table: &mut Table) -> Result<()> {
    const BYTES: usize = 100 << 20;
    fs::create_dir(runner.path("long"))?;
    fs::create_dir(runner.path("short"))?;
    for name in ["long/1.in", "short/1.in", "short/1.ans"] {
        fs::write(runner.path(name), "7\n")?;
    }
    // They are written line by line, because this program's memory would count as its children's.
    let create = |name| File::create(runner.path(name)).map(BufWriter::new);
    let (mut answer, mut respaced, mut blank) =
        (create("long/1.ans")?, create("respaced")?, create("blank")?);
    let mut random = fastrand::Rng::with_seed(1);
    writeln!(blank, "7")?;
    for _ in 0..BYTES / 16 {
        let (a, b) = (random.u32(1_000_000..10_000_000), random.u32(1_000_000..10_000_000));
        writeln!(answer, "{a} {b}")?;
        writeln!(respaced, "{a}\t{b}")?;
        blank.write_all(&[b'\n'; 16])?;
    }
    for mut file in [answer, respaced, blank] {
        file.flush()?;
    }

    table.compare(
        (
            "`run --compare exact`, 100 MiB of blank lines",
            "pots-judge run short --compare exact -- cat blank",
        ),
        ("100 MiB of equal text", "pots-judge run long --compare exact -- cat long/1.ans"),
        Target::TimeAtMost(3.0),
    )?;
    for (text, output) in [("equal text", "long/1.ans"), ("text spaced otherwise", "respaced")] {
        let work = format!("`run --compare tokens`, 100 MiB of {text}");
        let ours = format!("pots-judge run long --compare tokens -- cat {output}");
        let baseline = format!("wc -w long/1.ans {output}");
        table.compare((&work, &ours), ("`wc -w` on both files", &baseline), Target::Faster(1.0))?;
    }
    Ok(())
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
