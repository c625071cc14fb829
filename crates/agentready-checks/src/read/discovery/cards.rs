//! MCP server cards and A2A agent cards, held to their specifications.

use serde_json::Value;

use super::interface::{Interface, is_endpoint, is_filled, items};

const MCP_SCHEMA: &str = "https://static.modelcontextprotocol.io/schemas/v1/server-card.schema.json";
const MAX_MCP_DESCRIPTION_CHARS: usize = 100;
const ONLY_IN_MCP: [&str; 5] = ["remotes", "serverInfo", "transport", "mcpServers", "tools"];
const ONLY_IN_A2A: [&str; 4] = ["skills", "supportedInterfaces", "defaultInputModes", "defaultOutputModes"];

/// The card that a document is, told by its members, or else by the path at which it was asked for.
pub(super) fn card(document: &Value, path: &str) -> Option<Interface> {
    let has_any = |members: &[&str]| members.iter().any(|member| !document[member].is_null());
    let has_mcp_schema =
        document["$schema"].as_str().is_some_and(|schema| schema.contains("modelcontextprotocol"));
    // A name and a description are also what many an API says at any address.
    let is_described = is_filled(&document["name"]) && is_filled(&document["description"]);
    if has_mcp_schema || (has_any(&ONLY_IN_MCP) && !has_any(&ONLY_IN_A2A)) {
        Some(mcp(document))
    } else if has_any(&ONLY_IN_A2A) {
        Some(a2a(document))
    } else if path.contains("mcp") || path.contains("server-card") {
        (is_described && is_filled(&document["version"])).then(|| mcp(document))
    } else {
        (is_described && path.contains("agent")).then(|| a2a(document))
    }
}

pub(super) fn mcp(card: &Value) -> Interface {
    let description = card["description"].as_str().map_or(0, |text| text.chars().count());
    let mut remotes = items(&card["remotes"]);
    let members = [
        ("the server card's $schema", card["$schema"] == MCP_SCHEMA),
        ("a name of the form namespace/name", card["name"].as_str().is_some_and(is_server_name)),
        ("a version", card["version"].is_string()),
        ("a description of up to 100 characters", (1..=MAX_MCP_DESCRIPTION_CHARS).contains(&description)),
        (
            "the type streamable-http or sse for each remote",
            remotes.clone().all(|remote| remote["type"] == "streamable-http" || remote["type"] == "sse"),
        ),
        (
            "an address for each remote",
            remotes.all(|remote| remote["url"].as_str().is_some_and(is_remote_url)),
        ),
    ];
    Interface::requiring("MCP server card", &members)
}

fn is_server_name(name: &str) -> bool {
    let is_made_of = |part: &str, marks: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    };
    name.split_once('/').is_some_and(|(namespace, own)| is_made_of(namespace, ".-") && is_made_of(own, "._-"))
}

/// A web address, or a template that starts with a variable, as `{base}/sse` does.
fn is_remote_url(url: &str) -> bool {
    let is_address = url
        .split_once("://")
        .is_some_and(|(scheme, rest)| matches!(scheme, "http" | "https") && !rest.is_empty());
    let variable = url.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    (is_address || variable.is_some_and(|(name, _)| !name.is_empty())) && !url.contains(char::is_whitespace)
}

/// Cards from before version 1.0 have one `url` in place of `supportedInterfaces`.
pub(super) fn a2a(card: &Value) -> Interface {
    let is_reachable = |interface: &Value| match interface["protocolBinding"].as_str() {
        // A gRPC address is a host and a port.
        Some("GRPC") => is_filled(&interface["url"]),
        binding => binding.is_some() && is_endpoint(&interface["url"]),
    };
    let is_whole_skill = |skill: &Value| {
        ["id", "name", "description"].iter().all(|member| is_filled(&skill[member]))
            && skill["tags"].is_array()
    };
    let members = [
        ("a name", is_filled(&card["name"])),
        ("a description", is_filled(&card["description"])),
        ("a version", is_filled(&card["version"])),
        (
            "supportedInterfaces with an https url and a protocolBinding",
            items(&card["supportedInterfaces"]).any(is_reachable) || is_endpoint(&card["url"]),
        ),
        ("capabilities", card["capabilities"].is_object()),
        ("defaultInputModes", card["defaultInputModes"].is_array()),
        ("defaultOutputModes", card["defaultOutputModes"].is_array()),
        (
            "skills, each with id, name, description and tags",
            items(&card["skills"]).next().is_some() && items(&card["skills"]).all(is_whole_skill),
        ),
    ];
    Interface::requiring("A2A agent card", &members)
}
