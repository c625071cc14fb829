//! Host names, compared on whole labels.

use url::Url;

/// The host of a web address, which may lack its scheme: lower case, in ASCII, without `www.`.
pub(crate) fn host_of(address: &str) -> Option<String> {
    let url = parse(address)?;
    let host = url.host_str()?.trim_end_matches('.');
    let host = host.strip_prefix("www.").filter(|rest| rest.contains('.')).unwrap_or(host);
    host.contains('.').then(|| host.to_owned())
}

pub(crate) fn parse(address: &str) -> Option<Url> {
    let address = address.trim();
    let with_scheme = Url::parse(address).ok().filter(|url| !url.scheme().contains('.'));
    with_scheme
        .or_else(|| Url::parse(&format!("https://{}", address.strip_prefix("//").unwrap_or(address))).ok())
        .filter(|url| matches!(url.scheme(), "http" | "https"))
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
