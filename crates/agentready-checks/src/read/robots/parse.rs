//! Builds the groups of a robots.txt. The `robotstxt` crate splits each line and names its key; its own
//! loop over lines is not used, because it panics on long non-ASCII lines and misses a byte-order mark.

use robotstxt::DefaultMatcher;
use robotstxt::parser::{ParseKeyType, ParsedRobotsKey, RobotsTxtParser};

use super::pattern::Pattern;
use super::{Group, Robots, Rule, Signal};
use crate::http::decode::utf8_bytes;

/// RFC 9309 asks a reader for at least this much, and Google reads no more.
pub(super) const MAX_BYTES: usize = 500 * 1024;

pub(super) fn parse(bytes: &[u8]) -> Robots {
    let text = clean(bytes);
    let mut robots = Robots::default();
    let mut has_known_line = false;
    for (number, line) in (1..).zip(text.split('\n')) {
        if let (key, value, true) = RobotsTxtParser::<DefaultMatcher>::parse_key_value(line.trim()) {
            has_known_line = has_known_line || is_known(key);
            read_line(&mut robots, number, key, value);
        }
    }
    robots.is_other_text =
        !has_known_line && text.lines().map(str::trim).any(|line| !line.is_empty() && !line.starts_with('#'));
    robots
}

fn is_known(key: &str) -> bool {
    const EXTENSIONS: [&str; 7] =
        ["agentmap", "clean-param", "content-signal", "content-usage", "crawl-delay", "host", "license"];
    let mut parsed = ParsedRobotsKey::default();
    parsed.parse(key);
    *parsed.get_type() != ParseKeyType::Unknown
        || EXTENSIONS.iter().any(|known| key.eq_ignore_ascii_case(known))
}

fn read_line(robots: &mut Robots, line: u32, key: &str, value: &str) {
    let mut parsed = ParsedRobotsKey::default();
    parsed.parse(key);
    match (parsed.get_type(), robots.groups.last_mut()) {
        // Only a rule ends a run of names: a sitemap or an unknown line between them does not.
        (ParseKeyType::UserAgent, Some(group)) if !group.has_rules => group.agents.push(token(value)),
        (ParseKeyType::UserAgent, _) => {
            robots.groups.push(Group { agents: vec![token(value)], ..Group::default() });
        }
        (kind @ (ParseKeyType::Allow | ParseKeyType::Disallow), Some(group)) => {
            group.has_rules = true;
            if !value.is_empty() {
                let (allows, pattern) = (*kind == ParseKeyType::Allow, Pattern::new(value));
                group.rules.push(Rule { allows, pattern, value: value.to_owned(), line });
            }
        }
        (ParseKeyType::Sitemap, _) if !value.is_empty() => robots.sitemaps.push(value.to_owned()),
        (_, group) => match (key.to_ascii_lowercase().as_str(), group) {
            ("agentmap", _) => robots.agent_maps.push(value.to_owned()),
            ("content-signal", Some(group)) => group.signals.push(Signal { value: value.to_owned(), line }),
            ("crawl-delay", Some(group)) => {
                let delay =
                    value.parse().ok().and_then(|secs| std::time::Duration::try_from_secs_f64(secs).ok());
                group.crawl_delay = group.crawl_delay.or(delay);
            }
            _ => {}
        },
    }
}

/// The name in a `User-agent` value, in lower case: `Googlebot/2.1` gives `googlebot`.
pub(super) fn token(value: &str) -> String {
    if value.split_whitespace().next() == Some("*") {
        return "*".to_owned();
    }
    let is_name = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    value.trim().chars().take_while(is_name).map(|c| c.to_ascii_lowercase()).collect()
}

/// UTF-8 with `\n` line ends, cut to the size limit. A byte of another encoding becomes its escape.
fn clean(bytes: &[u8]) -> String {
    let bytes = utf8_bytes(&bytes[..bytes.len().min(4 * MAX_BYTES)]);
    let mut bytes = &*bytes;
    if std::str::from_utf8(&bytes[..bytes.len().min(3)]).is_err() {
        // What is left of a damaged byte-order mark.
        bytes = bytes.strip_prefix(b"\xEF\xBB").or(bytes.strip_prefix(b"\xEF")).unwrap_or(bytes);
    }
    if bytes.len() > MAX_BYTES {
        // Half a rule would be a wider rule.
        bytes = &bytes[..memchr::memrchr2(b'\n', b'\r', &bytes[..MAX_BYTES]).unwrap_or(0)];
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| percent_encoding::percent_encode_byte(byte)));
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}
