//! Makes a staging site's responses name the staging site, where they name production.

use std::io::Read;

use agentready_checks::Response;
use flate2::read::MultiGzDecoder;

/// The sitemap protocol's limit.
const MAX_UNPACKED_BYTES: u64 = 50 << 20;

/// Replaces the start of addresses. Neither part ends in a slash.
#[derive(Clone, Debug)]
pub(crate) struct Rewrite {
    pub from: String,
    pub to: String,
}

impl Rewrite {
    pub fn apply(&self, response: Response) -> Response {
        let mut unpacked = Vec::new();
        let is_unpacked = response.body().starts_with(&[0x1f, 0x8b])
            && MultiGzDecoder::new(response.body())
                .take(MAX_UNPACKED_BYTES)
                .read_to_end(&mut unpacked)
                .is_ok();
        let body = self.replace(if is_unpacked { &unpacked } else { response.body() });
        let headers = response.headers().map(|(name, value)| (name, self.replace(value.as_bytes())));
        Response::new(response.status(), body).with_headers(headers).with_truncated(response.is_truncated())
    }

    /// JSON may write each slash as `\/`.
    pub fn replace(&self, text: &[u8]) -> Vec<u8> {
        let escaped = |address: &str| address.replace('/', "\\/");
        replace_start(&replace_start(text, &self.from, &self.to), &escaped(&self.from), &escaped(&self.to))
    }
}

fn replace_start(text: &[u8], from: &str, to: &str) -> Vec<u8> {
    let (mut changed, mut copied) = (Vec::with_capacity(text.len()), 0);
    for start in memchr::memmem::find_iter(text, from) {
        let end = start + from.len();
        // A longer name or another port is another site.
        if !text.get(end).is_some_and(|byte| byte.is_ascii_alphanumeric() || b".-_:".contains(byte)) {
            changed.extend(text[copied..start].iter().chain(to.as_bytes()));
            copied = end;
        }
    }
    changed.extend(&text[copied..]);
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_names_are_replaced() {
        let rewrite = Rewrite { from: "https://a.example".into(), to: "http://b.test".into() };
        let changed = rewrite.replace(br"https://a.example/x https:\/\/a.example\/y https://a.example.org");
        assert_eq!(changed, br"http://b.test/x http:\/\/b.test\/y https://a.example.org");
    }
}
