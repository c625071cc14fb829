//! Changes every price in a page's markup, and leaves what a person sees alone.

use agentready_checks::Price;
use rust_decimal::Decimal;

/// A factor in percent, and then an amount in hundredths to add.
pub type Change = (i64, i64);

/// Up and down, by little and by much. The pages take turns.
pub const CHANGES: [Change; 7] = [(110, 0), (100, 100), (50, 0), (120, 0), (100, -5), (300, 0), (93, 0)];

const PROPERTIES: [&str; 5] = ["price", "lowprice", "highprice", "minprice", "maxprice"];

/// `shown` stands in where Microdata takes the price from an element's text.
pub fn with_altered_prices(html: &[u8], shown: &str, change: Change) -> Vec<u8> {
    // One character for each byte keeps a legacy charset intact.
    let html: String = html.iter().copied().map(char::from).collect();
    let lower = html.to_ascii_lowercase();
    let mut edits = [json_values(&lower), attribute_values(&lower)].concat();
    edits.sort_unstable();
    edits.dedup();
    let (mut altered, mut copied) = (String::new(), 0);
    for (start, end) in edits {
        let is_new_attribute = start == end;
        let old = if is_new_attribute { shown } else { &html[start..end] };
        let Some(new) = changed(old, change).filter(|_| start >= copied) else { continue };
        altered.push_str(&html[copied..start]);
        altered.push_str(&if is_new_attribute { format!(" content=\"{new}\"") } else { new.to_string() });
        copied = end;
    }
    altered.chars().chain(html[copied..].chars()).map(|character| character as u8).collect()
}

fn changed(old: &str, (percent, hundredths): Change) -> Option<Decimal> {
    let old: Decimal = old.parse().ok().or_else(|| Price::parse(old)?.amount().parse().ok())?;
    (!old.is_zero()).then(|| (old * Decimal::new(percent, 2) + Decimal::new(hundredths, 2)).round_dp(2))
}

/// Where the values of price properties lie in JSON-LD.
fn json_values(html: &str) -> Vec<(usize, usize)> {
    let mut values = Vec::new();
    for (start, _) in html.match_indices("ld+json") {
        let block = html[start..].split("</script").next().unwrap_or_default();
        for key in PROPERTIES.map(|name| format!("\"{name}\"")) {
            values.extend(block.match_indices(&key).filter_map(|(at, _)| {
                let value = block[at + key.len()..].trim_start().strip_prefix(':')?.trim_start();
                let (value, ends) = value.strip_prefix('"').map_or((value, ",}] \r\n"), |text| (text, "\""));
                let from = start + block.len() - value.len();
                Some((from, from + value.find(|end| ends.contains(end)).filter(|length| *length > 0)?))
            }));
        }
    }
    values
}

/// Where `content` lies, or would lie, in the price tags of Microdata, RDFa and Open Graph.
fn attribute_values(html: &str) -> Vec<(usize, usize)> {
    let names_a_price = |name: &str| {
        name.ends_with("price:amount")
            || name.split([' ', ':']).any(|part| PROPERTIES.contains(&part)) && !name.contains("price:")
    };
    let in_tag = |at: usize| {
        let start = html[..at].rfind('<')?;
        let tag = &html[start..at + html[at..].find('>')?];
        let (_, name) = ["itemprop", "property", "name"].iter().find_map(|name| attribute(tag, name))?;
        let is_markup = tag.starts_with("<meta") || attribute(tag, "name").is_none();
        (is_markup && names_a_price(name)).then(|| match attribute(tag, "content") {
            Some((from, value)) => (start + from, start + from + value.len()),
            None => (start + tag.trim_end_matches('/').len(), start + tag.trim_end_matches('/').len()),
        })
    };
    let near_attribute =
        |(at, _): &(usize, &str)| html.as_bytes()[at.saturating_sub(24)..*at].contains(&b'=');
    html.match_indices("price").filter(near_attribute).filter_map(|(at, _)| in_tag(at)).collect()
}

/// The offset and text of an attribute's value.
fn attribute<'a>(tag: &'a str, name: &str) -> Option<(usize, &'a str)> {
    let key = format!("{name}=");
    let (at, _) = tag.match_indices(&key).find(|(at, _)| tag[..*at].ends_with([' ', '\n', '\t', '"']))?;
    let rest = &tag[at + key.len()..];
    let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\''));
    let skipped = usize::from(quote.is_some());
    Some((at + key.len() + skipped, rest[skipped..].split(quote.unwrap_or(' ')).next()?))
}

#[cfg(test)]
mod tests {
    use super::with_altered_prices;

    #[test]
    fn every_syntax_changes_and_the_text_does_not() {
        let page = |json, tag, added| {
            format!(
                r#"<script type="application/ld+json">{{"price": {json}, "lowPrice":"{json}"}}</script>
                <meta property="og:price:amount" content="{tag}"><b itemprop="price"{added}>10</b> price 10"#
            )
        };
        let altered = with_altered_prices(page("10", "10,00", "").as_bytes(), "10", (120, 0));
        assert_eq!(String::from_utf8(altered).unwrap(), page("12.00", "12.00", r#" content="12.00""#));
    }
}
