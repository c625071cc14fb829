//! UCP and ACP profiles, MCP and A2A cards, catalogs, and WebMCP.

use serde_json::Value;
use url::Url;

use crate::read::Page;

pub(crate) const CHECKOUT_PATHS: [&str; 2] = ["/.well-known/ucp", "/.well-known/acp.json"];
/// In order of use, since a scan may run out of requests before the last.
pub(crate) const CARD_PATHS: [&str; 6] = [
    "/.well-known/ai-catalog.json",
    "/.well-known/agent-card.json",
    "/.well-known/mcp/server-card.json",
    "/.well-known/mcp.json",
    "/.well-known/api-catalog",
    "/.well-known/agent.json",
];
const MCP_CARD_TYPE: &str = "application/mcp-server-card+json";
const A2A_CARD_TYPE: &str = "application/a2a-agent-card+json";

/// One declaration that a document makes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interface {
    pub name: &'static str,
    /// The required members that it lacks.
    pub missing: Vec<&'static str>,
    /// It only lists other things, and is no way to act by itself.
    pub is_catalog: bool,
    pub offers_checkout: bool,
    /// The cards that a catalog points to.
    pub linked: Vec<Url>,
}

impl Interface {
    pub fn is_valid(&self) -> bool {
        self.missing.is_empty() && !self.is_catalog
    }

    /// What a document declares, known by its content. It was asked for at `path` and served from `url`.
    pub fn read(body: &[u8], path: &str, url: &Url) -> Vec<Self> {
        let Some(document) = super::json(body) else { return Vec::new() };
        if let Some(entries) = document["entries"].as_array() {
            return ai_catalog(entries, url);
        }
        let api_catalog = || is_filled(&document["linkset"]).then(|| catalog("API catalog"));
        let card = || if path.contains("agent") { a2a(&document) } else { mcp(&document, path) };
        ucp(&document).or_else(|| acp(&document)).or_else(api_catalog).or_else(card).into_iter().collect()
    }

    fn requiring(name: &'static str, members: &[(&'static str, bool)]) -> Self {
        let missing = members.iter().filter(|(_, is_there)| !is_there).map(|(member, _)| *member).collect();
        Self { name, missing, ..Self::default() }
    }
}

fn is_filled(value: &Value) -> bool {
    match value {
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
        _ => false,
    }
}

fn catalog(name: &'static str) -> Interface {
    Interface { name, is_catalog: true, ..Interface::default() }
}

/// The first release lists capabilities in an array and keeps payment handlers outside `ucp`. Later ones map
/// names to arrays.
fn ucp(document: &Value) -> Option<Interface> {
    const CHECKOUT: &str = "dev.ucp.shopping.checkout";
    let ucp = document.get("ucp").filter(|ucp| ucp.is_object())?;
    let capabilities = &ucp["capabilities"];
    let services = || ucp["services"].as_object().into_iter().flat_map(|services| services.values());
    let is_first_shape = capabilities.is_array() || services().any(Value::is_object);
    let is_reachable = |service: &Value| match service.as_array() {
        Some(entries) => {
            entries.iter().any(|entry| is_filled(&entry["endpoint"]) || entry["transport"] == "embedded")
        }
        None => ["rest", "mcp", "a2a", "embedded"].iter().any(|transport| is_filled(&service[transport])),
    };
    let is_dated =
        ucp["version"].as_str().is_some_and(|version| version.parse::<jiff::civil::Date>().is_ok());
    let members = [
        ("version", is_dated),
        ("services", services().any(is_reachable)),
        ("payment_handlers", is_first_shape || !ucp["payment_handlers"].is_null()),
    ];
    let is_listed =
        capabilities.as_array().is_some_and(|listed| listed.iter().any(|one| one["name"] == CHECKOUT));
    let offers_checkout = is_listed || !capabilities[CHECKOUT].is_null();
    Some(Interface { offers_checkout, ..Interface::requiring("UCP profile", &members) })
}

fn acp(document: &Value) -> Option<Interface> {
    let protocol = document.get("protocol").filter(|protocol| protocol["name"] == "acp")?;
    let services = &document["capabilities"]["services"];
    let members = [
        ("protocol.version", is_filled(&protocol["version"])),
        ("api_base_url", is_filled(&document["api_base_url"])),
        ("transports", is_filled(&document["transports"])),
        ("capabilities.services", is_filled(services)),
    ];
    let offers_checkout =
        services.as_array().is_some_and(|services| services.iter().any(|one| one == "checkout"));
    Some(Interface { offers_checkout, ..Interface::requiring("ACP profile", &members) })
}

/// A name and a version alone are what any API's catch-all says, so a card needs a member of its own.
fn mcp(card: &Value, path: &str) -> Option<Interface> {
    let own = ["remotes", "serverInfo", "transport", "mcpServers", "protocolVersion", "tools"];
    let has_schema = card["$schema"]
        .as_str()
        .is_some_and(|schema| schema.contains("modelcontextprotocol") || schema.contains("mcp"));
    let is_described = ["name", "version", "description"].iter().all(|member| is_filled(&card[member]));
    let is_at_own_path = path.contains("mcp") || path.contains("server-card");
    if !(has_schema || own.iter().any(|member| is_filled(&card[member])) || is_described && is_at_own_path) {
        return None;
    }
    let mut remotes = card["remotes"].as_array().into_iter().flatten();
    let members = [
        ("$schema", is_filled(&card["$schema"])),
        ("name", is_filled(&card["name"]) || is_filled(&card["serverInfo"]["name"])),
        ("version", is_filled(&card["version"]) || is_filled(&card["serverInfo"]["version"])),
        ("description", is_filled(&card["description"])),
        (
            "a type and url for each remote",
            remotes.all(|remote| is_filled(&remote["type"]) && is_filled(&remote["url"])),
        ),
    ];
    Some(Interface::requiring("MCP server card", &members))
}

fn a2a(card: &Value) -> Option<Interface> {
    let own = ["skills", "supportedInterfaces", "defaultInputModes", "protocolVersion", "capabilities"];
    let is_described = is_filled(&card["name"]) && is_filled(&card["description"]);
    if !is_described && own.iter().all(|member| card[member].is_null()) {
        return None;
    }
    let mut interfaces = card["supportedInterfaces"].as_array().into_iter().flatten();
    let members = [
        ("name", is_filled(&card["name"])),
        ("description", is_filled(&card["description"])),
        ("version", is_filled(&card["version"])),
        ("supportedInterfaces", interfaces.any(|one| is_filled(&one["url"])) || is_filled(&card["url"])),
        ("capabilities", card["capabilities"].is_object()),
        ("defaultInputModes", card["defaultInputModes"].is_array()),
        ("defaultOutputModes", card["defaultOutputModes"].is_array()),
        ("skills", is_filled(&card["skills"])),
    ];
    Some(Interface::requiring("A2A agent card", &members))
}

fn ai_catalog(entries: &[Value], address: &Url) -> Vec<Interface> {
    let mut listing = catalog("AI catalog");
    let mut inline = Vec::new();
    let typed = entries
        .iter()
        .filter_map(|entry| Some((entry["type"].as_str().or(entry["mediaType"].as_str())?, entry)));
    for (media_type, entry) in typed.clone() {
        match media_type {
            MCP_CARD_TYPE => inline.extend(mcp(&entry["data"], "mcp")),
            A2A_CARD_TYPE => inline.extend(a2a(&entry["data"])),
            _ => continue,
        }
        listing.linked.extend(entry["url"].as_str().and_then(|url| address.join(url).ok()));
    }
    inline.extend(typed.take(1).map(|_| listing.clone()));
    inline
}

/// The name of each WebMCP form, and whether it has the description that it needs too.
pub(crate) fn tool_forms(page: &Page) -> impl Iterator<Item = (&str, bool)> {
    page.by_tag("form").filter_map(|form| {
        Some((form.filled_attr("toolname")?, form.filled_attr("tooldescription").is_some()))
    })
}

/// Without a browser, a registration in a script is only a hint.
pub(crate) fn has_tool_script(page: &Page) -> bool {
    page.script_mentions("modelContext") && page.script_mentions("registerTool")
}
