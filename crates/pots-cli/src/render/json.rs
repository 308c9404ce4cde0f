//! A solution as JSON, streamed.

use std::collections::BTreeMap;
use std::io::{self, Write};

use pots_core::{Plan, Solution, Step};
use serde_json::json;

pub fn write(solution: &Solution, mut output: impl Write) -> io::Result<()> {
    match solution {
        Solution::Plan(plan) => {
            write!(output, r#"{{"solvable":true,"length":{},"steps":["#, plan.len())?;
            write_steps(plan, &mut output)?;
            writeln!(output, "]}}")
        }
        Solution::Impossible(why) => {
            let reason = json!(why.to_string());
            writeln!(output, r#"{{"solvable":false,"length":null,"steps":[],"reason":{reason}}}"#)
        }
    }
}

fn write_steps(plan: &Plan, output: &mut impl Write) -> io::Result<()> {
    // A long plan repeats a few moves, so the text for each is made only once.
    let mut openings = BTreeMap::new();
    let mut separator: &[u8] = b"";
    plan.steps().try_for_each(|Step { action, levels }| {
        let opening = || format!(r#"{{"move":{},"levels":"#, json!(action.to_string()));
        output.write_all(std::mem::replace(&mut separator, b","))?;
        output.write_all(openings.entry(action).or_insert_with(opening).as_bytes())?;
        serde_json::to_writer(&mut *output, &levels[..])?;
        output.write_all(b"}")
    })
}
