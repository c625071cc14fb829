//! Keeps the passwords and tokens that a user gave out of whatever is printed or stored.

mod names;
mod spelling;

use std::borrow::Cow;
use std::fmt;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const MARK: &str = "REDACTED";

/// The secrets of one run: the login and the tokens of its address, and the values of its headers.
///
/// [`hide`](Self::hide) puts a mark in place of each, however a site has escaped it. A value that could be an
/// ordinary word is hidden only where it stands as a value in a query, so that pages keep their meaning.
///
/// ```
/// use agentready_model::Secrets;
///
/// let address = "https://ann:pa55word@shop.example/?page=2&preview_token=0b7f9c";
/// assert_eq!(Secrets::public_address(address), "https://shop.example/?page=2&preview_token=REDACTED");
///
/// let secrets = Secrets::in_address(address).with_header("X-Key", "k3y/k3y");
/// assert_eq!(secrets.hide("/login?with=k3y%2Fk3y"), "/login?with=REDACTED3");
/// assert_eq!(secrets.reveal("/login?with=REDACTED3"), "/login?with=k3y%2Fk3y");
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct Secrets(Vec<Secret>);

#[derive(Clone, PartialEq, Eq)]
struct Secret {
    value: Vec<u8>,
    /// How it is written in an address.
    escaped: String,
    /// What must stand before it, when it could also be an ordinary word.
    lead: Option<String>,
}

impl Secrets {
    /// The password of an address, and the tokens in its query. The address need not be a valid one.
    pub fn in_address(address: &str) -> Self {
        Self::default().with_address(address)
    }

    /// The tokens of an address that no user chose, such as one in an archive. Only a parameter whose name and value
    /// both mark it as a token counts, because any other may say which page is meant.
    pub fn plainly_in_address(address: &str) -> Self {
        let pairs = address.split(['?', '#', '&']).skip(1).filter_map(|pair| pair.split_once('='));
        let mut secrets = Self::default();
        for (_, value) in
            pairs.filter(|(name, value)| names::is_plain_token(name, value) && !value.starts_with(MARK))
        {
            secrets.add(value, None);
        }
        secrets
    }

    /// An address as it may be shown: without its login, and with a mark for each token.
    pub fn public_address(address: &str) -> String {
        let (scheme, _, rest) = split_login(address);
        format!("{scheme}{}", Self::in_address(rest).hide(rest))
    }

    /// The user and the password in an address, with their escapes undone.
    pub fn login_in(address: &str) -> Option<(String, String)> {
        let login = Some(split_login(address.trim()).1).filter(|login| !login.is_empty())?;
        let (user, password) = login.split_once(':').unwrap_or((login, ""));
        Some([user, password].map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned()).into())
    }

    /// Whether an address has a user name or a password before its host.
    pub fn has_login(address: &str) -> bool {
        !split_login(address.trim()).1.is_empty()
    }

    /// Adds the secrets of another address.
    pub fn with_address(mut self, address: &str) -> Self {
        let (_, _, rest) = split_login(address.trim());
        let (place, parameters) = rest.split_at(rest.find(['?', '#', ';']).unwrap_or(rest.len()));
        for (name, escaped) in parameters.split(['?', '#', '&', ';']).filter_map(|pair| pair.split_once('='))
        {
            let value = percent_decode_str(escaped).decode_utf8_lossy();
            if names::is_secret_parameter(name, &value) && !value.starts_with(MARK) {
                let is_unmistakable = names::is_unmistakable(&value, true) && !place.contains(&*value);
                self.add(escaped, (!is_unmistakable).then(|| format!("{name}=")));
            }
        }
        // A token may stand alone in the user's place.
        let (user, password) = Self::login_in(address).unwrap_or_default();
        self.with_password(if password.is_empty() { &user } else { &password })
    }

    /// Adds the value of a request header, unless headers of that name hold no secret.
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        for (name, value) in names::secret_parts(name, value) {
            let is_named = names::is_secret_name(name);
            if names::is_unmistakable(value, is_named) {
                self.add(&escape(value), None);
            } else if is_named && value.len() > 3 {
                self.add(&escape(value), Some("=".to_owned()));
            }
        }
        self
    }

    /// Adds a password. One that is an ordinary word stays where a page uses that word.
    pub fn with_password(mut self, password: &str) -> Self {
        if names::is_unmistakable(password, false) {
            self.add(&escape(password), None);
        }
        self
    }

    /// Forgets the secrets that are a part of `public`, such as a password that is also the host's name.
    pub fn without_parts_of(mut self, public: &str) -> Self {
        self.0.retain(|secret| {
            secret.lead.is_some() || !public.contains(&*String::from_utf8_lossy(&secret.value))
        });
        self
    }

    /// `text` with a mark in place of each secret.
    pub fn hide(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.hide_bytes(text.as_bytes())).into_owned()
    }

    /// As [`hide`](Self::hide), for a body. One without a secret is not copied.
    pub fn hide_bytes<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        let mut secrets: Vec<_> = self.0.iter().enumerate().collect();
        // One secret may be a part of another.
        secrets.sort_by_key(|(_, secret)| std::cmp::Reverse(secret.value.len()));
        secrets.into_iter().fold(Cow::Borrowed(bytes), |bytes, (index, secret)| {
            spelling::replace(&bytes, secret.lead.as_deref(), &secret.value, &mark(index))
                .map_or(bytes, Cow::Owned)
        })
    }

    /// An address with the secrets back in place of their marks. Send it only to an origin that may know them.
    pub fn reveal(&self, address: &str) -> String {
        let secrets = self.0.iter().enumerate().rev();
        secrets.fold(address.to_owned(), |address, (index, secret)| {
            address.replace(&mark(index), &secret.escaped)
        })
    }

    fn add(&mut self, escaped: &str, lead: Option<String>) {
        let secret =
            Secret { value: percent_decode_str(escaped).collect(), escaped: escaped.to_owned(), lead };
        if !self.0.iter().any(|known| known.value == secret.value && known.lead == secret.lead) {
            self.0.push(secret);
        }
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Secrets({} hidden)", self.0.len())
    }
}

fn mark(index: usize) -> String {
    if index == 0 { MARK.to_owned() } else { format!("{MARK}{}", index + 1) }
}

fn escape(value: &str) -> String {
    const RESERVED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    percent_encode(value.as_bytes(), RESERVED).to_string()
}

/// The scheme with its `://`, the login, and the rest from the host on.
fn split_login(address: &str) -> (&str, &str, &str) {
    let scheme_end = address.find("://").filter(|&end| !address[..end].contains(['/', '?', '@']));
    let (scheme, rest) = address.split_at(scheme_end.map_or(0, |end| end + "://".len()));
    let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
    // A password with an unescaped `/` in it ends the authority early, with what looks like a bad port.
    let host = authority.rsplit(['@', ']']).next().unwrap_or_default();
    let has_bad_port = host.split_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_err());
    match if has_bad_port { rest } else { authority }.rfind('@') {
        Some(at) => (scheme, &rest[..at], &rest[at + 1..]),
        None => (scheme, "", rest),
    }
}

#[cfg(test)]
mod tests {
    use super::Secrets;

    #[test]
    fn an_address_loses_its_login_and_tokens_and_keeps_what_names_the_page() {
        for (given, shown) in [
            ("https://ann:p@ss@a.example/@tea", "https://a.example/@tea"),
            ("ann:pass@a.example", "a.example"),
            ("http://ann:pa/ss@a.example:80/", "http://a.example:80/"),
            (
                "a.example/?x-vercel-protection-bypass=hunter2",
                "a.example/?x-vercel-protection-bypass=REDACTED",
            ),
            ("a.example/tea?key=tea&apiKey=a%2Fb+c", "a.example/tea?key=REDACTED&apiKey=REDACTED2"),
            (
                "a.example/?z=9f86d081884c7d659a2f#access_token=abc",
                "a.example/?z=REDACTED#access_token=REDACTED2",
            ),
            ("a.example/cart;jsessionid=A1B2", "a.example/cart;jsessionid=REDACTED"),
        ] {
            assert_eq!(Secrets::public_address(given), shown);
            assert_eq!(Secrets::public_address(shown), shown);
        }
        for public in [
            "http://[::1]:8000/@ann?route=product/product&product_id=42&preview=true",
            "a.example/?variant=40123456789012&sku=AB1234567890XYZ&keyword=tea&author=ann&design=blue-mug-350-ml",
        ] {
            assert_eq!(Secrets::public_address(public), public);
        }
    }

    #[test]
    fn a_value_is_hidden_however_it_is_escaped() {
        let secrets = Secrets::default().with_header("Authorization", "Bearer a1/b2+c3&=");
        for echo in [
            "a1/b2+c3&=",
            "a1%2fb2%2Bc3%26%3D",
            "a1%252Fb2%252Bc3%2526%253D",
            "a1\\/b2+c3\\u0026=",
            "a1&#x2F;b2&#43;c3&amp;=",
        ] {
            assert_eq!(secrets.hide(&format!("<{echo}>")), "<REDACTED>", "{echo}");
        }
    }

    #[test]
    fn ordinary_words_stay_in_a_page() {
        let secrets = Secrets::in_address("https://ann:password@a.example/")
            .with_header("Accept-Language", "en-GB,en;q=0.9")
            .with_header("X-Stage", "production")
            .with_header("Cookie", "currency=EUR; session=0b7f9c")
            .with_header("X-Token", "open");
        let page = "<input type=password> en-GB,en;q=0.9 production EUR open ?a=opening";
        assert_eq!(secrets.hide(page), page);
        assert_eq!(secrets.hide("0b7f9c /?t=open"), "REDACTED /?t=REDACTED2");
    }
}
