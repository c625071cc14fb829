//! Takes a visitor's session id out of a path, so that it reaches no report and splits no page in two.

use std::borrow::Cow;

use crate::text::{self, split_once};

/// The shortest text that is taken for a session id.
const TOKEN_BYTES: usize = 16;

/// The path without its session ids. These forms are known:
///
/// - a parameter, as in `/basket;jsessionid=1A2B` or `/basket&PHPSESSID=1a2b`, also percent-encoded
/// - a segment of ASP.NET or SAP, as in `/(S(1a2b))/basket`
/// - a segment that is a pair, or two that make one, as in `/sid=1a2b/basket` and `/basket/osCsid/1a2b`
pub fn without_session(path: &[u8]) -> Cow<'_, [u8]> {
    let has_sign =
        path.iter().fold(false, |found, byte| found | matches!(byte, b';' | b'&' | b'=' | b'%' | b'('));
    if !has_sign && !memchr::memchr_iter(b'/', path).any(|at| starts_with_token(&path[at + 1..])) {
        return path.into();
    }
    let mut segments = path.split(|&byte| byte == b'/').peekable();
    let mut kept = Vec::new();
    while let Some(segment) = segments.next() {
        let plain = text::decode_hex_escapes(segment.into(), b'%');
        let is_pair = is_session_name(&plain) && segments.next_if(|next| is_token(next)).is_some();
        if !is_pair && !is_bracketed_session(&plain) && !is_session_parameter(&plain) {
            kept.push(before_session_parameter(segment));
        }
    }
    if kept == [b""] && !path.is_empty() { b"/".into() } else { kept.join(&b'/').into() }
}

fn before_session_parameter(segment: &[u8]) -> &[u8] {
    let starts_one =
        |&at: &usize| match text::decode_hex_escapes(segment[at..segment.len().min(at + 128)].into(), b'%')
            .as_ref()
        {
            [b';' | b'&' | b'?', parameter @ ..] => is_session_parameter(parameter),
            _ => false,
        };
    &segment[..memchr::memchr3_iter(b';', b'&', b'%', segment).find(starts_one).unwrap_or(segment.len())]
}

fn is_session_parameter(parameter: &[u8]) -> bool {
    let first = parameter.split(|byte| b";&".contains(byte)).next().unwrap_or_default();
    split_once(first, b'=').is_some_and(|(name, _)| is_session_name(name))
}

fn is_session_name(name: &[u8]) -> bool {
    const NAMES: [&str; 9] =
        ["sid", "sess", "session", "oscsid", "zenid", "xtcsid", "cfid", "cftoken", "force_sid"];
    const ENDINGS: [&str; 5] = ["sessid", "sessionid", "session_id", "session-id", "sessionkey"];
    let ends_with = |ending: &&str| {
        name.len()
            .checked_sub(ending.len())
            .is_some_and(|at| name[at..].eq_ignore_ascii_case(ending.as_bytes()))
    };
    name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(byte))
        && (NAMES.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
            || ENDINGS.iter().any(ends_with))
}

/// `(S(…))`, `(X(1)S(…)F(…))`, or a token alone in brackets.
fn is_bracketed_session(segment: &[u8]) -> bool {
    match segment {
        [b'(', b'A'..=b'Z' | b'a'..=b'z', b'(', .., b')', b')'] => true,
        [b'(', token @ .., b')'] => is_token(token),
        _ => false,
    }
}

fn starts_with_token(path: &[u8]) -> bool {
    path.len() >= TOKEN_BYTES && path[..TOKEN_BYTES].iter().all(u8::is_ascii_alphanumeric)
}

/// A long run of letters and digits. Hyphens would make it a product's name.
fn is_token(text: &[u8]) -> bool {
    text.len() >= TOKEN_BYTES
        && text.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'=')
        && text.iter().any(u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    #[test]
    fn sessions_go_and_other_paths_stay() {
        let clean = |path: &str| String::from_utf8(super::without_session(path.as_bytes()).into()).unwrap();
        for path in [
            "/shop/basket;jsessionid=ID",
            "/shop/basket;sid=ID;x=1",
            "/shop;JSESSIONID=ID/basket",
            "/shop/basket%3Bjsessionid%3DID",
            "/shop/basket&PHPSESSID=ID",
            "/(S(ID))/shop/basket",
            "/shop/(X(1)S(ID)F(ID))/basket",
            "/%28S%28ID%29%29/shop/basket",
            "/(ID)/shop/basket",
            "/shop/sid=ID/basket",
            "/shop/basket/osCsid/ID",
        ] {
            assert_eq!(
                clean(
                    &path
                        .replace("ID)", "lit3py55t21z5v55vlm25s55)")
                        .replace("=ID", "=1a")
                        .replace("/ID", "/lit3py55t21z5v55")
                ),
                "/shop/basket",
                "{path}"
            );
        }
        for path in [
            "/",
            "/mug;colour=red",
            "/tea_(green)",
            "/session/yoga-for-beginners-2026",
            "/sid/",
            "/a&b",
            "/caf%C3%A9/",
        ] {
            assert_eq!(clean(path), path);
        }
        assert_eq!(clean("/(S(abc))"), "/");
    }
}
