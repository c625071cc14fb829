//! The profiles of the commerce protocols, UCP and ACP, held to their specifications.

use serde_json::Value;
use url::Url;

use super::interface::{Interface, is_endpoint, is_filled, items};

const UCP_TRANSPORTS: [&str; 4] = ["rest", "mcp", "a2a", "embedded"];

/// The first release lists capabilities in an array and keeps payment handlers outside `ucp`. Later ones map
/// names to arrays.
pub(super) fn ucp(document: &Value, asked: &Url, served_from: &Url) -> Option<Interface> {
    let ucp = document.get("ucp").filter(|ucp| ucp.is_object())?;
    let capabilities = &ucp["capabilities"];
    let services = || ucp["services"].as_object().into_iter().flat_map(|services| services.values());
    let is_first_shape = capabilities.is_array() || services().any(Value::is_object);
    let mut keys = items(&document["signing_keys"]).chain(items(&document["keys"]));
    let members = [
        ("a version that is a date", is_date(&ucp["version"])),
        ("a service with a known transport and an https endpoint", services().any(is_reachable)),
        ("payment_handlers", is_first_shape || ucp["payment_handlers"].is_object()),
        // Platforms must not follow a redirect. One to https is the scan's own detour.
        ("a copy at /.well-known/ucp that does not redirect", is_same_place(asked, served_from)),
        ("public keys in place of private ones", keys.all(|key| key["d"].is_null())),
    ];
    let declares =
        |name: &str| items(capabilities).any(|one| one["name"] == name) || is_filled(&capabilities[name]);
    Some(Interface {
        offers_checkout: declares("dev.ucp.shopping.checkout"),
        offers_booking: declares("dev.ucp.lodging.booking"),
        ..Interface::requiring("UCP profile", &members)
    })
}

fn is_same_place(asked: &Url, served_from: &Url) -> bool {
    asked.host() == served_from.host() && asked.path() == served_from.path()
}

/// An embedded service has no endpoint: it runs in the agent's own frame.
fn is_reachable(service: &Value) -> bool {
    let works = |transport: &str, entry: &Value| transport == "embedded" || is_endpoint(&entry["endpoint"]);
    UCP_TRANSPORTS.into_iter().any(|transport| {
        let mut entries = items(service).filter(|entry| entry["transport"] == transport);
        entries.any(|entry| works(transport, entry))
            || (is_filled(&service[transport]) && works(transport, &service[transport]))
    })
}

pub(super) fn acp(document: &Value) -> Option<Interface> {
    let protocol = document.get("protocol").filter(|protocol| protocol["name"] == "acp")?;
    let services = &document["capabilities"]["services"];
    let members = [
        ("a protocol.version that is a date", is_date(&protocol["version"])),
        ("protocol.supported_versions", protocol["supported_versions"].is_array()),
        ("an https api_base_url", is_endpoint(&document["api_base_url"])),
        (
            "the transport rest or mcp",
            items(&document["transports"]).any(|one| one == "rest" || one == "mcp"),
        ),
        ("capabilities.services", items(services).next().is_some()),
    ];
    let offers_checkout = items(services).any(|one| one == "checkout");
    Some(Interface { offers_checkout, ..Interface::requiring("ACP profile", &members) })
}

fn is_date(version: &Value) -> bool {
    version
        .as_str()
        .is_some_and(|text| text.len() == "2026-01-11".len() && text.parse::<jiff::civil::Date>().is_ok())
}
