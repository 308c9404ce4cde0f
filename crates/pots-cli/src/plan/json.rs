//! A solution as JSON, streamed.

use std::io::{self, Write};

use pots_core::{Plan, Solution, Step};
use serde::ser::SerializeStruct;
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
    serializer.collect_seq(plan.iter().flat_map(|plan| plan.steps()).map(JsonStep))
}

struct JsonStep(Step);

impl Serialize for JsonStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Step { action, levels } = self.0;
        let mut step = serializer.serialize_struct("Step", 2)?;
        step.serialize_field("move", &format_args!("{action}"))?;
        step.serialize_field("levels", &levels[..])?;
        step.end()
    }
}
