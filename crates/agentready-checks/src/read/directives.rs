//! What a page tells search engines, in its tags and headers: whether to list it, and under which address.

use std::time::SystemTime;

use jiff::civil::Date;
use jiff::tz::Offset;
use url::Url;

use super::Page;
use super::placeholders::is_unfilled;

/// Directives for all robots, or for one whose index AI answers draw on.
const ADDRESSEES: [&str; 6] =
    ["robots", "googlebot", "bingbot", "oai-searchbot", "claude-searchbot", "perplexitybot"];
/// In a header, any other name before a colon is a robot's.
const WITH_VALUE: [&str; 4] = ["max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"];
/// Lets the links of a page whose address is unknown be compared with each other.
const STAND_IN_BASE: &str = "https://unknown.invalid/page";
const MAX_DIRECTIVE_BYTES: usize = 2048;
const MAX_CANONICALS: usize = 16;

/// How far a directive keeps a page from agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Restriction {
    /// Bing lists the page, and leaves it out of its AI answers.
    NoArchive,
    /// It is not listed, or not quoted.
    NoIndex,
}

/// The strongest restriction in force at `now`, with the tag or header that makes it.
pub(crate) fn restriction(page: &Page, now: SystemTime) -> Option<(Restriction, String)> {
    let in_tags = ADDRESSEES.iter().flat_map(|name| {
        page.metas(name).filter_map(move |content| {
            Some((strongest(name, content, now)?, format!("<meta name=\"{name}\" content=\"{content}\">")))
        })
    });
    let in_headers = page
        .headers("x-robots-tag")
        .filter_map(|value| Some((strongest("robots", value, now)?, format!("X-Robots-Tag: {value}"))));
    in_tags.chain(in_headers).min_by_key(|(restriction, _)| std::cmp::Reverse(*restriction))
}

fn strongest(addressee: &str, directives: &str, now: SystemTime) -> Option<Restriction> {
    let directives = crate::html::prefix(directives, MAX_DIRECTIVE_BYTES).to_ascii_lowercase();
    let (mut addressee, mut strongest) = (addressee, None);
    // A date may hold a comma, so it is looked for in all that follows its directive.
    let mut dates = directives.split("unavailable_after").skip(1).map(first_date);
    for part in directives.split([',', ';']) {
        let directive = match part.split_once(':').map(|(name, rest)| (name.trim(), rest)) {
            Some((name, rest))
                if !WITH_VALUE.iter().any(|key| name.ends_with(key)) && !name.contains(' ') =>
            {
                addressee = name;
                rest
            }
            _ => part,
        };
        let is_over = directive.contains("unavailable_after")
            && dates.next().flatten().is_some_and(|day| is_past(day, now));
        let words = directive.replace(": ", ":");
        let says = |wanted: &[&str]| words.split_whitespace().any(|word| wanted.contains(&word));
        if ADDRESSEES.contains(&addressee)
            && (is_over || says(&["noindex", "none", "nosnippet", "max-snippet:0"]))
        {
            return Some(Restriction::NoIndex);
        }
        if matches!(addressee, "robots" | "bingbot") && says(&["noarchive"]) {
            strongest = Some(Restriction::NoArchive);
        }
    }
    strongest
}

/// The day in an ISO 8601, RFC 822 or RFC 850 time, which may open with its weekday.
fn first_date(text: &str) -> Option<Date> {
    let words: Vec<_> = text.split([' ', ':', ',']).filter(|word| !word.is_empty()).take(4).collect();
    let candidates = words.iter().map(|word| word.get(..11).unwrap_or(word).trim_end_matches('t').to_owned());
    candidates.chain(words.windows(3).map(|three| three.join("-"))).find_map(|day| {
        ["%d-%b-%y", "%d-%b-%Y", "%Y-%m-%d"].iter().find_map(|format| Date::strptime(format, &day).ok())
    })
}

/// The time zone is not read, so the day has to be over everywhere.
fn is_past(day: Date, now: SystemTime) -> bool {
    now.try_into().is_ok_and(|now| day < Offset::constant(-12).to_datetime(now).date())
}

/// The canonical addresses from `link` tags and the `Link` header, as written and resolved.
pub(crate) fn canonicals(page: &Page) -> Vec<(&str, Url)> {
    let in_tags = page.links("canonical").filter_map(|link| link.filled_attr("href"));
    let in_headers = page.headers("link").flat_map(|header| header.split('<')).filter_map(|link| {
        let (address, parameters) = link.split_once('>')?;
        parameters.to_ascii_lowercase().replace(['"', ' '], "").contains("rel=canonical").then_some(address)
    });
    let resolve = |href| page.resolve(href).or_else(|| Url::parse(STAND_IN_BASE).ok()?.join(href).ok());
    in_tags
        .chain(in_headers)
        .filter(|href| !is_unfilled(href))
        .take(MAX_CANONICALS)
        .filter_map(|href| Some((href, resolve(href)?)))
        .collect()
}
