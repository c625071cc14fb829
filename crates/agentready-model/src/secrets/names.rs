//! Which parameters and headers hold a secret, by their names and by the look of their values.

/// A name that has one of these anywhere in it.
const SECRET_STEMS: [&str; 13] = [
    "token",
    "secret",
    "passw",
    "passcode",
    "passphrase",
    "bypass",
    "signature",
    "credential",
    "session",
    "sessid",
    "authoriz",
    "preview",
    "jwt",
];
/// A name that has one of these as a word of its own.
const SECRET_WORDS: [&str; 19] = [
    "key",
    "apikey",
    "accesskey",
    "authkey",
    "auth",
    "access",
    "pass",
    "pw",
    "pwd",
    "pin",
    "sig",
    "hmac",
    "sid",
    "share",
    "nonce",
    "otp",
    "ticket",
    "invite",
    "unlock",
];
/// The last word of a parameter that says which page is meant, however odd its value looks.
const PAGE_WORDS: [&str; 16] = [
    "id", "pid", "sku", "gtin", "ean", "variant", "product", "item", "model", "category", "page", "p", "q",
    "route", "path", "slug",
];
/// How the names of headers start that only describe the request.
const PUBLIC_HEADERS: [&str; 9] = [
    "accept",
    "user-agent",
    "host",
    "origin",
    "referer",
    "cache-control",
    "content-",
    "sec-",
    "x-forwarded-",
];
const SWITCHES: [&str; 9] = ["", "0", "1", "true", "false", "yes", "no", "on", "off"];

pub fn is_secret_name(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    SECRET_STEMS.iter().any(|stem| lower.contains(stem))
        || words(name).iter().any(|word| SECRET_WORDS.contains(&word.as_str()))
}

pub fn is_secret_parameter(name: &str, value: &str) -> bool {
    let names_page = words(name).last().is_some_and(|word| PAGE_WORDS.contains(&word.as_str()));
    let looks_random =
        value.split(['-', '_', '/', ' ', '+']).any(|part| part.len() >= 7 && mixes_digits_and_letters(part));
    !SWITCHES.contains(&value) && (is_secret_name(name) || (looks_random && !names_page))
}

pub fn is_plain_token(name: &str, value: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    // These stems also name a place in a list, or a course's date.
    let is_ambiguous = ["page", "cursor", "next", "session"].iter().any(|stem| lower.contains(stem));
    SECRET_STEMS.iter().any(|stem| lower.contains(stem))
        && !is_ambiguous
        && value.len() >= 8
        && mixes_digits_and_letters(value)
}

/// Whether a page can hold `value` only as an echo, and never as a word or a number of its own.
pub fn is_unmistakable(value: &str, has_secret_name: bool) -> bool {
    value.len()
        >= if mixes_digits_and_letters(value) {
            5
        } else if has_secret_name {
            8
        } else {
            12
        }
}

/// The values in a header that may be secret, each with its name: every cookie, or what follows `Bearer`.
pub fn secret_parts<'a>(name: &'a str, value: &'a str) -> Vec<(&'a str, &'a str)> {
    let (lower, value) = (name.trim().to_ascii_lowercase(), value.trim());
    let mut parts = match lower.as_str() {
        "cookie" => value.split(';').filter_map(|cookie| cookie.trim().split_once('=')).collect(),
        "authorization" | "proxy-authorization" => {
            vec![(name, value.split_once(' ').map_or(value, |(_, rest)| rest))]
        }
        _ if PUBLIC_HEADERS.iter().any(|start| lower.starts_with(start)) && !is_secret_name(name) => {
            Vec::new()
        }
        _ => vec![(name, value)],
    };
    parts.retain(|(_, value)| !SWITCHES.contains(value));
    parts
}

fn mixes_digits_and_letters(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.contains(char::is_alphabetic)
}

/// The words of `api_key`, `api-key` or `apiKey`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, letter) in " ".chars().chain(name.chars()).zip(name.chars()) {
        if previous.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
