//! The `access.*` rules.

pub(super) mod agent_text;
pub(super) mod bot_response;
pub(super) mod https;
pub(super) mod indexable;
pub(super) mod no_js_content;
pub(super) mod robots_agents;
pub(super) mod sitemap;
pub(super) mod status_codes;
