//! What Kubernetes, Docker, syslog and grep put before a line.

use crate::text::{self, word, words};
use crate::time;

/// A line as a container runtime stores it: `time stdout F text`.
pub struct CriLine<'a> {
    pub is_stderr: bool,
    /// Whether the next line of the same stream continues it.
    pub is_partial: bool,
    pub text: &'a [u8],
}

pub fn cri_line(line: &[u8]) -> Option<CriLine<'_>> {
    let ([time, stream, flag], text) = words(line);
    let is_cri = matches!(stream, b"stdout" | b"stderr") && matches!(flag, b"F" | b"P") && is_timestamp(time);
    is_cri.then_some(CriLine { is_stderr: stream == b"stderr", is_partial: flag == b"P", text })
}

/// The line inside its wrappers.
pub fn strip(line: &[u8]) -> &[u8] {
    let mut line = after_file_name(line).unwrap_or(line);
    for _ in 0..3 {
        if line.starts_with(b"{") {
            break;
        }
        let inner = cri_line(line).map(|cri| cri.text).or_else(|| syslog(line)).or_else(|| label(line));
        match inner {
            Some(inner) => line = inner.trim_ascii_start(),
            None => break,
        }
    }
    line
}

/// `access.log.1:`, which grep writes when it searches several files.
fn after_file_name(line: &[u8]) -> Option<&[u8]> {
    // A line that starts with a digit belongs to the fast path, which takes its first word for the client.
    line.first().filter(|first| first.is_ascii_alphabetic() || b"./".contains(first))?;
    let (name, rest) = line.split_at(memchr::memchr2(b':', b' ', line)?);
    let unpacked = name.strip_suffix(b".gz").unwrap_or(name);
    let rotation = unpacked.iter().rev().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-')).count();
    let [.., b'.' | b'_' | b'-', b'l', b'o', b'g'] = unpacked[..unpacked.len() - rotation] else {
        return None;
    };
    rest.strip_prefix(b":")
}

fn is_timestamp(text: &[u8]) -> bool {
    text.len() >= 19 && time::iso(text).is_some()
}

/// `web-1  | ` from Docker Compose, or `[pod/name/container] ` from kubectl.
fn label(line: &[u8]) -> Option<&[u8]> {
    let (name, rest) = word(line);
    let after_bar = rest.trim_ascii_start().strip_prefix(b"|").map(after_colour);
    let inner = after_bar.and_then(|rest| rest.strip_prefix(b" ")).map(after_colour);
    inner.or_else(|| name.starts_with(b"[pod/").then_some(rest))
}

/// Compose colours its labels, and ends the colour before or after the last space.
fn after_colour(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\x1b[0m").unwrap_or(text)
}

fn syslog(line: &[u8]) -> Option<&[u8]> {
    let line = match line {
        [b'<', rest @ ..] => text::split_once(rest, b'>')?.1,
        _ => line,
    };
    let (first, rest) = word(line);
    if first == b"1" {
        let ([time, _host, _app, _process, _id], rest) = words(rest);
        return is_timestamp(time).then(|| after_structured_data(rest))?;
    }
    if first.len() == 3 && time::month(first).is_some() {
        return after_tag(words::<2>(rest.trim_ascii_start()).1);
    }
    // `docker logs --timestamps` writes the time alone. A classic load balancer's own line starts with one.
    is_timestamp(first).then(|| after_tag(rest).or_else(|| (!is_load_balancer(rest)).then_some(rest)))?
}

fn is_load_balancer(after_time: &[u8]) -> bool {
    let ([_, _, _, seconds], _) = words(after_time);
    seconds == b"-1" || matches!(seconds, [b'0'..=b'9', b'.', ..])
}

/// What follows `[host] program[pid]: `.
fn after_tag(text: &[u8]) -> Option<&[u8]> {
    let (first, after_first) = word(text);
    let (second, after_second) = word(after_first);
    let is_tag = |word: &[u8]| word.ends_with(b":") && !word.ends_with(b"::") && !word.starts_with(b"{");
    is_tag(first).then_some(after_first).or_else(|| is_tag(second).then_some(after_second))
}

fn after_structured_data(text: &[u8]) -> Option<&[u8]> {
    let message = text.strip_prefix(b"- ").or_else(|| text::find(text, b"] ").map(|at| &text[at + 2..]))?;
    Some(text::without_mark(message))
}
