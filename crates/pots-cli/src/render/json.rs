//! A solution as JSON, streamed.

use std::collections::BTreeMap;
use std::io::{self, Write};

use pots_core::{Plan, Solution, Step};
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct Report<'a> {
    solvable: bool,
    length: Option<u64>,
    #[serde(serialize_with = "steps")]
    steps: Option<&'a Plan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn write(solution: &Solution, mut output: impl Write) -> io::Result<()> {
    let plan = solution.plan();
    let reason = match solution {
        Solution::Plan(_) => None,
        Solution::Impossible(why) => Some(why.to_string()),
    };
    let report =
        Report { solvable: plan.is_some(), length: plan.map(Plan::len), steps: plan, reason };
    serde_json::to_writer(&mut output, &report)?;
    writeln!(output)
}

fn steps<S: Serializer>(plan: &Option<&Plan>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct JsonStep<'a> {
        r#move: &'a str,
        levels: &'a [u64],
    }
    // A long plan repeats a few moves, so spell each once.
    let mut spellings = BTreeMap::new();
    let mut list = serializer.serialize_seq(None)?;
    for Step { action, levels } in plan.iter().flat_map(|plan| plan.steps()) {
        let spelling = spellings.entry(action).or_insert_with(|| action.to_string());
        list.serialize_element(&JsonStep { r#move: spelling, levels: &levels })?;
    }
    list.end()
}
