//! Pages, assets and API calls, told apart by the path alone.

use serde::Serialize;

use super::path_tables::{Place, SEGMENTS, is_asset_extension};
use crate::text;

/// What a request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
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
        let Some(path) = page_path(target).strip_prefix(b"/") else { return Self::Other };
        let mut kind = Self::Page;
        let (mut last, mut rest) = (&path[..0], path);
        while !rest.is_empty() {
            let is_first = rest.len() == path.len();
            (last, rest) = text::split_at_first(rest, b'/');
            match segment_kind(last, is_first) {
                Self::Api => return Self::Api,
                Self::Asset => kind = Self::Asset,
                _ => {}
            }
        }
        // A folder such as /tags/node.js/ is no file.
        if is_feed(last) || (!path.ends_with(b"/") && has_asset_extension(last)) { Self::Asset } else { kind }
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

/// The path without its query, its fragment or a Java session id.
#[inline]
pub fn page_path(target: &[u8]) -> &[u8] {
    let is_session =
        |at: usize| target.get(at..at + 11).is_some_and(|name| name.eq_ignore_ascii_case(b";jsessionid"));
    let end = memchr::memchr3_iter(b'?', b'#', b';', target).find(|&at| target[at] != b';' || is_session(at));
    &target[..end.unwrap_or(target.len())]
}

#[inline]
fn segment_kind(segment: &[u8], is_first: bool) -> PathKind {
    let may_be_listed = |first: &u8| {
        segment.len() < 16 && SEGMENT_LENGTHS[usize::from(first | 0x20)] >> segment.len() & 1 == 1
    };
    if !segment.first().is_some_and(may_be_listed) {
        return PathKind::Page;
    }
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
fn has_asset_extension(name: &[u8]) -> bool {
    let mut lower = [0; 12];
    let tail = &name[name.len().saturating_sub(lower.len())..];
    let Some(dot) = tail.iter().rposition(|&byte| byte == b'.') else { return false };
    let extension = &tail[dot + 1..];
    lower.iter_mut().zip(extension).for_each(|(place, byte)| *place = byte.to_ascii_lowercase());
    is_asset_extension(&lower[..extension.len()])
}
