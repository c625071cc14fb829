//! The three things asked of a model: to propose findings, to argue against one, and to write a patch.
//!
//! The page goes in as JSON data. Only element numbers, words from fixed lists and short text come back out,
//! so nothing that a model or a page says can make the browser act.

mod patch;
mod prompts;
mod proposal;
mod verifier;

use agentready_answers::{Client, ErrorKind};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use self::patch::write_patch;
pub(crate) use self::verifier::{Halt, Review};

/// Reasoning counts towards the limit, so it is far above the length of an answer.
const MAX_TOKENS: u32 = 4000;
/// How many `{` are tried as the start of the answer.
const MAX_STARTS: usize = 64;

/// The model's answer, or `None` when it is not of the form asked for. It is an error when the call failed.
async fn ask<T: DeserializeOwned>(
    client: &Client,
    system: &str,
    data: &Value,
) -> Result<Option<T>, agentready_answers::Error> {
    match client.complete(system, &data.to_string(), MAX_TOKENS).await {
        Ok(text) => Ok(first_object(&text)),
        Err(error) if error.kind() == ErrorKind::NoAnswer => Ok(None),
        Err(error) => Err(error),
    }
}

/// Models wrap JSON in prose, in code fences, or behind their reasoning.
fn first_object<T: DeserializeOwned>(text: &str) -> Option<T> {
    let answer = text.rsplit("</think>").next()?;
    let mut starts = answer.match_indices('{').take(MAX_STARTS);
    starts
        .find_map(|(start, _)| serde_json::Deserializer::from_str(&answer[start..]).into_iter().next()?.ok())
}

/// A model's words as one short line, fit to publish.
fn one_line(text: &str, limit: usize) -> String {
    let words: Vec<_> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(limit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Answer {
        n: u8,
    }

    #[test]
    fn the_answer_is_found_inside_prose_and_nonsense_is_none() {
        for text in
            ["{\"n\":1}", "Sure {é}:\n```json\n{\"n\": 1}\n``` done", "<think>{\"n\":2}</think>{\"n\":1}"]
        {
            assert_eq!(first_object(text), Some(Answer { n: 1 }), "{text}");
        }
        for text in ["", "{\"n\":", "{\"n\":-1}", "[1]", &"{\"a\":".repeat(100_000)] {
            assert_eq!(first_object::<Answer>(text), None);
        }
    }
}
