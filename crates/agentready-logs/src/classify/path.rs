//! Pages, assets and API calls, told apart by the path alone.

use serde::{Deserialize, Serialize};

use super::path_tables::{Place, SEGMENTS, is_asset_extension};
use super::without_session;
use crate::{scan, text};

/// What a request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathKind {
    /// Something that a person reads.
    Page,
    /// A script, style, image, font, media, archive or data file, or a site file such as robots.txt or a feed.
    Asset,
    /// An API or ajax endpoint.
    Api,
    /// No path at all, as in `OPTIONS *`.
    Other,
}

impl PathKind {
    /// Judges a path, with or without its query.
    ///
    /// ```
    /// use agentready_logs::PathKind;
    ///
    /// assert_eq!(PathKind::of("/tea/sencha?image=a.png"), PathKind::Page);
    /// assert_eq!(PathKind::of("/sitemap.xml"), PathKind::Asset);
    /// assert_eq!(PathKind::of("/wp-json/wc/store/cart"), PathKind::Api);
    /// ```
    pub fn of(target: &str) -> Self {
        Self::of_bytes(&crate::Request::new("GET", target).target)
    }

    pub(crate) fn of_bytes(target: &[u8]) -> Self {
        let path = page_path(target);
        let path = &*if memchr::memchr(b';', path).is_some() { without_session(path) } else { path.into() };
        Self::of_path(path, memchr::memchr_iter(b'/', path), memchr::memrchr(b'.', path))
    }

    /// Judges a target, more quickly if it is a part of `text`.
    #[inline(always)]
    pub(crate) fn of_part(target: &[u8], text: &[u8]) -> Self {
        Self::of_start(text::from_part(text, target).unwrap_or(target), target.len())
    }

    /// Judges the target that takes up the first `length` bytes of a longer text, which is quicker.
    #[inline(always)]
    fn of_start(text: &[u8], length: usize) -> Self {
        if let Some(window) = text.first_chunk::<{ scan::WINDOW }>() {
            let end = length.min(scan::places(window, *b"?#;").trailing_zeros() as usize);
            if window.get(end).is_some_and(|byte| *byte != b';') {
                let within = |byte| scan::places(window, [byte]) & ((1 << end) - 1);
                let last_dot = within(b'.').checked_ilog2().map(|at| at as usize);
                return Self::of_path(&window[..end], scan::positions(within(b'/')), last_dot);
            }
        }
        Self::of_bytes(&text[..length])
    }

    #[inline(always)]
    fn of_path(path: &[u8], mut slashes: impl Iterator<Item = usize>, last_dot: Option<usize>) -> Self {
        if slashes.next() != Some(0) {
            return Self::Other;
        }
        let (mut kind, mut last, mut start) = (Self::Page, &path[..0], 1);
        while start < path.len() {
            let end = slashes.next().unwrap_or(path.len());
            last = &path[start..end];
            match segment_kind(last, start == 1) {
                Self::Api => return Self::Api,
                Self::Asset => kind = Self::Asset,
                _ => {}
            }
            start = end + 1;
        }
        // No extension has a slash, so a folder such as /tags/node.js/ is no file.
        if is_feed(last) || last_dot.is_some_and(|dot| is_asset_ending(&path[dot + 1..])) {
            Self::Asset
        } else {
            kind
        }
    }

    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Page => "the path is a page",
            Self::Asset => "the path is an asset or a site file",
            Self::Api => "the path is an API endpoint",
            Self::Other => "the request has no path",
        }
    }
}

/// The path without its query or its fragment.
#[inline]
pub fn page_path(target: &[u8]) -> &[u8] {
    &target[..memchr::memchr2(b'?', b'#', target).unwrap_or(target.len())]
}

#[inline(always)]
fn segment_kind(segment: &[u8], is_first: bool) -> PathKind {
    let may_be_listed = |first: &u8| {
        segment.len() < 16 && SEGMENT_LENGTHS[usize::from(first | 0x20)] >> segment.len() & 1 == 1
    };
    if segment.first().is_some_and(may_be_listed) { listed_kind(segment, is_first) } else { PathKind::Page }
}

fn listed_kind(segment: &[u8], is_first: bool) -> PathKind {
    let listed = SEGMENTS.iter().find(|(name, ..)| name.as_bytes().eq_ignore_ascii_case(segment));
    listed
        .filter(|(_, place, _)| is_first || matches!(place, Place::Anywhere))
        .map_or(PathKind::Page, |(.., kind)| *kind)
}

/// For each first letter, the lengths of the listed segments as bits. Most segments are ruled out by this.
static SEGMENT_LENGTHS: [u16; 256] = {
    let (mut lengths, mut at) = ([0; 256], 0);
    while at < SEGMENTS.len() {
        let name = SEGMENTS[at].0.as_bytes();
        lengths[(name[0] | 0x20) as usize] |= 1 << name.len();
        at += 1;
    }
    lengths
};

#[inline]
fn is_feed(name: &[u8]) -> bool {
    name.len() <= 4
        && ["feed", "rss", "rss2", "atom"].iter().any(|feed| feed.as_bytes().eq_ignore_ascii_case(name))
}

#[inline]
fn is_asset_ending(ending: &[u8]) -> bool {
    let mut lower = [0; 12];
    lower.iter_mut().zip(ending).for_each(|(place, byte)| *place = byte.to_ascii_lowercase());
    lower.get(..ending.len()).is_some_and(is_asset_extension)
}
