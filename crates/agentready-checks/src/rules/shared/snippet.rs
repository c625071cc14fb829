//! JSON-LD to paste, filled in with what the site already says. Capitals mark what is left to fill in.

use serde_json::{Value, json};

use super::{email, in_text, main_seller, phone};
use crate::Role;
use crate::gather::site::Site;
use crate::read::text::addresses;

/// `item` as a script element. No value can close the element or open a comment.
pub(crate) fn json_ld(mut item: Value) -> String {
    if let Some(fields) = item.as_object_mut() {
        fields.insert("@context".to_owned(), json!("https://schema.org"));
    }
    let json = format!("{item:#}").replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
    format!("<script type=\"application/ld+json\">\n{json}\n</script>")
}

/// What the business calls itself, where that is beyond doubt.
pub(crate) fn site_name(site: &Site) -> &str {
    let marked =
        main_seller(site, |_, seller| seller.has("name")).and_then(|(_, seller)| seller.text("name"));
    let declared = || site.pages().find_map(|(_, page)| page.markup().open_graph("og:site_name"));
    marked.or_else(declared).unwrap_or("BUSINESS NAME")
}

/// A business of the schema.org type `kind`, with its contact details and the fields of `more`.
pub(crate) fn business_snippet(site: &Site, kind: &str, more: Value) -> String {
    let mut item = json!({
        "@type": kind,
        "name": site_name(site),
        "url": site.url.as_ref().map_or("HOME PAGE URL", url::Url::as_str),
        "telephone": phone(site).map_or_else(|| "PHONE NUMBER".to_owned(), |found| found.detail),
        "address": {
            "@type": "PostalAddress",
            "streetAddress": "STREET AND NUMBER",
            "addressLocality": "TOWN",
            "postalCode": postcode(site).unwrap_or_else(|| "POSTCODE".to_owned()),
            "addressCountry": "COUNTRY CODE",
        },
    });
    if let (Some(fields), Value::Object(more)) = (item.as_object_mut(), more) {
        fields.extend(email(site).map(|found| ("email".to_owned(), json!(found.detail))));
        fields.extend(more);
    }
    json_ld(item)
}

fn postcode(site: &Site) -> Option<String> {
    in_text(site, Role::Contact, |_, page| addresses(page.prose()).find_map(|address| address.postcode))
        .map(|found| found.detail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sites_text_cannot_leave_the_script() {
        let name = "A & \"B\" </script><!--";
        let snippet = json_ld(json!({ "name": name }));
        let body = snippet.lines().filter(|line| !line.starts_with('<')).collect::<String>();
        assert!(!body.contains('<'));
        assert_eq!(serde_json::from_str::<Value>(&body).unwrap()["name"], name);
    }
}
