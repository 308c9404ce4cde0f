//! Looks for a right answer inside one that cannot be read. A wrong hint is worse than none, so each
//! is given only if the checker confirms it.

use std::fs::File;
use std::io::Read;

use anyhow::Result;
use pots_core::{Fault, Format, Judgement, Rules, check};

use super::input::Input;
use crate::files::rewound;

/// Larger texts are not searched.
const MAX_BYTES: u64 = 64 * 1024;
/// How many of the first words of an output may be prompts.
const MAX_PROMPT_WORDS: usize = 40;

pub(super) fn for_unreadable(rules: Rules, input: Input, output: &File) -> Result<Option<String>> {
    let (mut given, mut printed) = (Vec::new(), Vec::new());
    input.open()?.take(MAX_BYTES).read_to_end(&mut given)?;
    rewound(output)?.take(MAX_BYTES).read_to_end(&mut printed)?;
    if given.len().max(printed.len()) as u64 == MAX_BYTES {
        return Ok(None);
    }

    let mut fitting = Vec::new();
    for format in Format::ALL {
        if matches!(check(format.into(), &given[..], &printed[..]), Ok(Judgement::Accepted { .. }))
        {
            fitting.push(format!("`{format}` ({})", format.problem()));
        }
    }
    if !fitting.is_empty() {
        return Ok(Some(format!(
            "this is a right answer in another format: {}",
            fitting.join(" or ")
        )));
    }

    let word_starts = (1..printed.len()).filter(|&index| {
        printed[index].is_ascii_alphanumeric() && !printed[index - 1].is_ascii_alphanumeric()
    });
    for start in word_starts.take(MAX_PROMPT_WORDS) {
        let is_right = match check(rules, &given[..], &printed[start..]) {
            Ok(Judgement::Accepted { .. }) => true,
            // A loop over the cases prompts once more, before it sees the end of the input.
            Ok(Judgement::Rejected(why)) => {
                matches!(why.fault, Fault::TextAfterEnd { .. })
                    && printed.trim_ascii_end().ends_with(printed[..start].trim_ascii())
            }
            Err(_) => false,
        };
        if is_right {
            let hint =
                "the answer is right, but other text comes before it; print nothing but the answer";
            return Ok(Some(hint.to_owned()));
        }
    }
    Ok(None)
}
