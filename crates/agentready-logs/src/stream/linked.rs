//! Lines that depend on earlier ones: the pieces of a long container line, and the repeats of Vercel and Heroku.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use foldhash::HashSet;
use memchr::memmem::Finder;

use crate::format::{Layout, MAX_LINE_BYTES, Skip, cri_line, string_end};
use crate::text::contains;

/// How many request ids are remembered, at the least.
const RECENT_IDS: usize = 400_000;
const DOCKER_START: &[u8] = b"{\"log\":\"";

/// A line that needs linking has one of these. Of `"requestId"` only the end is rare enough to search for quickly.
static SIGNS: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
    AhoCorasick::builder()
        .match_kind(aho_corasick::MatchKind::LeftmostFirst)
        .build([DOCKER_START, b"stId\"", b" stdout ", b" stderr "])
        .ok()
});

pub struct Linker {
    /// The unfinished line of standard output and of standard error.
    pieces: [Vec<u8>; 2],
    request_id: Finder<'static>,
    /// The hashes of the newer and the older request ids.
    recent: [HashSet<u64>; 2],
    heroku: Option<Heroku>,
}

/// Heroku's router logs each request, and so may the application. The lines of one of them count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Heroku {
    Router,
    /// Chosen when its lines have the agent, which the router's lack.
    Application,
}

impl Linker {
    /// A linker for the log that starts with `head`.
    pub fn new(head: &[u8]) -> Self {
        let has_agent =
            |line| Layout::default().parse(line).is_ok_and(|request| !request.agent.bytes().is_empty());
        let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let is_heroku = !head.trim_ascii_start().starts_with(b"{") && is_heroku_router(head);
        Self {
            heroku: is_heroku
                .then(|| if lines.any(has_agent) { Heroku::Application } else { Heroku::Router }),
            pieces: Default::default(),
            request_id: Finder::new("\"requestId\""),
            recent: Default::default(),
        }
    }

    /// Whether any of these whole lines may need linking. If none does, they pass on without being copied.
    pub fn has_work(&self, text: &[u8]) -> bool {
        self.heroku.is_some() || SIGNS.as_ref().is_none_or(|signs| signs.is_match(text))
    }

    /// Appends the line to `out` if it is complete, with any pieces that came before it.
    pub fn link(&mut self, line: &[u8], out: &mut Vec<u8>) -> Result<(), Skip> {
        let trimmed = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > MAX_LINE_BYTES {
            return Err(Skip::TooLong);
        } else if let Some(counted) = self.heroku.filter(|_| !trimmed.is_empty()) {
            match (counted, is_heroku_router(line)) {
                (Heroku::Router, true) => out.extend_from_slice(line),
                (Heroku::Application, true) => return Err(Skip::Repeated),
                _ if Layout::default().parse(trimmed).is_err() => return Err(Skip::Message),
                (Heroku::Router, false) => return Err(Skip::Repeated),
                (Heroku::Application, false) => out.extend_from_slice(line),
            }
        } else if let Some(cri) = cri_line(trimmed) {
            self.add_piece(cri.is_stderr, cri.text, cri.is_partial, out);
        } else if let Some((text, rest)) = docker_line(trimmed) {
            let text = crate::text::unescape(text);
            let whole = text.strip_suffix(b"\n");
            // Docker cuts at 16 KiB, so a short line that lacks its line feed is still whole.
            let is_partial = whole.is_none() && text.len() >= 8 << 10;
            self.add_piece(contains(rest, b"\"stderr\""), whole.unwrap_or(&text), is_partial, out);
        } else if self.is_repeat(line) {
            return Err(Skip::Repeated);
        } else {
            out.extend_from_slice(line);
        }
        Ok(())
    }

    fn add_piece(&mut self, is_stderr: bool, text: &[u8], is_partial: bool, out: &mut Vec<u8>) {
        let pieces = &mut self.pieces[usize::from(is_stderr)];
        if pieces.len() <= MAX_LINE_BYTES {
            pieces.extend(text.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }));
        }
        if !is_partial {
            out.append(pieces);
        }
    }

    /// The lines that were never finished.
    pub fn finish(&mut self) -> Vec<u8> {
        let unfinished = self.pieces.iter().filter(|pieces| !pieces.is_empty());
        unfinished.flat_map(|pieces| pieces.iter().chain(b"\n")).copied().collect()
    }

    fn is_repeat(&mut self, line: &[u8]) -> bool {
        let Some(id) = self.request_id(line).filter(|id| !id.is_empty() && contains(line, b"\"proxy\""))
        else {
            return false;
        };
        // Background work shares the id of the request that set it off, and is not counted in its place.
        if Layout::default().parse(line.trim_ascii()).is_err() {
            return false;
        }
        let id = rapidhash::v3::rapidhash_v3(id);
        if self.recent.iter().any(|ids| ids.contains(&id)) {
            return true;
        }
        if self.recent[0].len() >= RECENT_IDS {
            self.recent.swap(0, 1);
            self.recent[0].clear();
        }
        self.recent[0].insert(id);
        false
    }

    fn request_id<'a>(&self, line: &'a [u8]) -> Option<&'a [u8]> {
        let rest = &line[self.request_id.find(line)? + self.request_id.needle().len()..];
        let body = rest.trim_ascii_start().strip_prefix(b":")?.trim_ascii_start().strip_prefix(b"\"")?;
        Some(&body[..string_end(body)?])
    }
}

/// The still escaped text of a line from Docker's `json-file` driver, and the fields after it.
fn docker_line(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let body = line.strip_prefix(DOCKER_START)?;
    Some(body.split_at(string_end(body)?)).filter(|(_, rest)| rest.starts_with(b"\",\"stream\""))
}

pub fn is_heroku(text: &[u8]) -> bool {
    [" heroku[", " app[", " host heroku ", " host app "]
        .iter()
        .any(|source| contains(text, source.as_bytes()))
}

pub fn is_heroku_router(text: &[u8]) -> bool {
    contains(text, b"heroku[router]") || contains(text, b" heroku router ")
}
