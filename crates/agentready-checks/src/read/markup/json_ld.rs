//! JSON-LD scripts, each read apart from the others.

use super::json::{Json, TOO_DEEP};
use super::repair::repair;
use super::{BlockState, Graph, MAX_VALUE_BYTES, Stored, Syntax};
use crate::html::{ElementId, prefix};
use crate::read::Page;
use crate::read::placeholders::is_unfilled;

pub(super) fn read(page: &Page, graph: &mut Graph) {
    for script in page.by_tag("script").filter(|script| script.is_json_ld()) {
        if script.code().trim().is_empty() {
            continue;
        }
        let (json, state) = parse(script.code());
        let block = graph.add_block(Syntax::JsonLd, state);
        Reader { page, graph, block, script: script.id() }.add(json, None);
    }
}

fn parse(text: &str) -> (Json, BlockState) {
    let error = match serde_json::from_str(text) {
        Ok(Json::Null | Json::Scalar(_)) => "the block holds no object".to_owned(),
        Ok(json) => return (json, BlockState::Valid),
        Err(error) => error.to_string(),
    };
    if error.starts_with("recursion limit") {
        return (Json::Null, TOO_DEEP);
    }
    repair(text).unwrap_or((Json::Null, BlockState::Invalid(error)))
}

struct Reader<'a> {
    page: &'a Page,
    graph: &'a mut Graph,
    block: usize,
    script: ElementId,
}

/// The node and property that a value belongs to.
type Slot<'a> = Option<(usize, &'a str)>;

// The recursion is as deep as the JSON, which serde_json limits.
impl Reader<'_> {
    fn add(&mut self, json: Json, slot: Slot<'_>) {
        match json {
            Json::Null => {}
            Json::Scalar(mut text) => {
                text.truncate(prefix(&text, MAX_VALUE_BYTES).len());
                self.fill(slot, Stored::Text(text));
            }
            Json::Array(values) => values.into_iter().for_each(|value| self.add(value, slot)),
            Json::Object(entries) => self.add_object(entries, slot),
        }
    }

    fn fill(&mut self, slot: Slot<'_>, value: Stored) {
        let Some((node, name)) = slot else { return };
        if matches!(&value, Stored::Text(text) if is_unfilled(text)) {
            let block = self.graph.nodes[node].block;
            self.graph.blocks[block].unfilled += 1;
        } else {
            self.graph.add_property(node, name, value, None);
        }
    }

    fn add_object(&mut self, mut entries: Vec<(String, Json)>, slot: Slot<'_>) {
        entries.retain(|(key, _)| key != "@context");
        let only_graph = entries.len() == 1;
        let wraps = |key: &str| matches!(key, "@value" | "@list" | "@set") || (only_graph && key == "@graph");
        if let Some(wrapped) = entries.iter().position(|(key, _)| wraps(key)) {
            return self.add(entries.swap_remove(wrapped).1, slot);
        }
        if entries.is_empty() {
            return;
        }
        // schema.org's context lets `type` and `id` stand for the keywords.
        let has_type = entries.iter().any(|(key, _)| key.eq_ignore_ascii_case("@type"));
        let node = self.graph.add_node(self.block, self.script);
        self.fill(slot, Stored::Node(node));
        for (key, value) in entries {
            let key = key.trim();
            match value {
                types if key.eq_ignore_ascii_case("@type") || (key == "type" && !has_type) => {
                    self.add_types(node, types);
                }
                Json::Scalar(id)
                    if key.eq_ignore_ascii_case("@id") || (key == "id" && id.contains(['#', '/'])) =>
                {
                    self.graph.set_id(node, &id, self.page);
                }
                nested if key.starts_with('@') => self.add(nested, None),
                value => self.add(value, Some((node, key))),
            }
        }
    }

    fn add_types(&mut self, node: usize, types: Json) {
        match types {
            Json::Scalar(names) => names.split([' ', ',']).for_each(|name| self.graph.add_type(node, name)),
            Json::Array(types) => types.into_iter().for_each(|name| self.add_types(node, name)),
            Json::Null | Json::Object(_) => {}
        }
    }
}
