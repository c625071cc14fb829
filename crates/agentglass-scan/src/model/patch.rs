use agentready_answers::Client;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{ask, one_line, prompts};
use crate::edit::{Edit, SET_ATTRIBUTE};
use crate::flagged::Flagged;

const MAX_ELEMENTS: usize = 20;

#[derive(Deserialize)]
struct Answer {
    changes: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    element: usize,
    attribute: String,
    value: Value,
}

/// Edits for the elements that the rule has no repair for. None when this is no finding for a model to patch.
pub(crate) async fn write_patch(client: &Client, flagged: &Flagged) -> Result<Vec<Edit>, String> {
    let open: Vec<_> = flagged.hits.iter().enumerate().filter(|(_, hit)| hit.changes.is_empty()).collect();
    if flagged.rule.model_may_set().is_empty() {
        return Ok(Vec::new());
    }
    if open.len() > MAX_ELEMENTS {
        return Err(format!("it is asked about {MAX_ELEMENTS} elements at most"));
    }
    let elements =
        open.iter().map(|(index, hit)| json!({"element": index, "html": hit.html, "around": hit.context}));
    let data = json!({"elements": elements.collect::<Value>()});
    let answer = ask::<Answer>(client, &prompts::patch(flagged.rule), &data)
        .await
        .map_err(|error| error.to_string())?;
    let changes = answer.ok_or("its answer was not a list of changes")?.changes;
    if changes.len() > open.len() * flagged.rule.model_may_set().len() {
        return Err("its answer has more changes than the elements can take".to_owned());
    }
    let edit = |written: Written| {
        let name = written.attribute.trim().to_lowercase();
        if !flagged.rule.model_may_set().contains(&name.as_str()) {
            return Err(format!("it tried to set {:?}, which is not allowed", one_line(&name, 40)));
        }
        if open.iter().all(|(index, _)| *index != written.element) {
            return Err("it tried to change an element that it was not asked about".to_owned());
        }
        let value = match written.value {
            Value::String(text) => one_line(&text, 1000),
            Value::Number(number) => number.to_string(),
            _ => return Err("it gave a value that is no text".to_owned()),
        };
        Ok(Edit { element: written.element, action: SET_ATTRIBUTE.to_owned(), name, value })
    };
    changes.into_iter().map(edit).collect()
}
