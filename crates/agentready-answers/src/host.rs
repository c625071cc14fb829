//! Host names, compared on whole labels.

use url::Url;

use crate::Error;

/// The host of a web address, which may lack its scheme: lower case, in ASCII, without `www.`.
pub(crate) fn host_of(address: &str) -> Option<String> {
    let url = parse(address)?;
    let host = url.host_str()?.trim_end_matches('.');
    let host = host.strip_prefix("www.").filter(|rest| rest.contains('.')).unwrap_or(host);
    host.contains('.').then(|| host.to_owned())
}

pub(crate) fn parse(address: &str) -> Option<Url> {
    agentready_text::web_address(address.trim(), "https").ok()
}

/// Whether `text` is a host name and nothing more, under a top-level domain that exists or is reserved.
pub(crate) fn is_host_name(text: &str) -> bool {
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-');
    let Some((_, top)) = text.rsplit_once('.') else { return false };
    let top = top.to_lowercase();
    text.split('.').all(is_label)
        && (matches!(&*top, "example" | "test" | "invalid")
            || psl::suffix(text.to_lowercase().as_bytes()).is_some_and(|suffix| suffix.is_known()))
}

/// Whether `host` is `domain` or one of its subdomains.
pub(crate) fn is_within(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// The part of `host` that its owner registered: `shop.co.uk` of `tea.shop.co.uk`.
pub(crate) fn site_of(host: &str) -> &str {
    if host.parse::<std::net::Ipv4Addr>().is_ok() { host } else { psl::domain_str(host).unwrap_or(host) }
}

/// The name in a host, as it would be spelt without spaces: `teashop` of `eu.tea-shop.co.uk`.
pub(crate) fn label_of(host: &str) -> String {
    site_of(host).split('.').next().unwrap_or_default().replace('-', "")
}

/// A domain from the configuration, which may be written as a home page's URL.
pub(crate) fn configured_domain(written: &str) -> Result<String, Error> {
    let invalid = |cause: &str| Error::config(format!("\"{written}\" {cause}"));
    let address = written.trim().trim_start_matches(['*', '.']);
    let host = host_of(address).ok_or_else(|| invalid("is not a domain such as shop.example"))?;
    if parse(address).is_some_and(|url| url.path() != "/") {
        return Err(invalid("has a path, but citations are matched by host: give the domain alone"));
    }
    if psl::suffix(host.as_bytes()).is_some_and(|end| end.typ() == Some(psl::Type::Icann) && end == &*host) {
        return Err(invalid("is a suffix that many sites share: give the whole domain"));
    }
    Ok(host)
}
