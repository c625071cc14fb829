//! Sitemaps: XML, index, feed and text, plain or gzip.

use std::borrow::Cow;
use std::io::Read;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::http::decode::{ensure_text, utf8_bytes};
use crate::{Error, ErrorKind};

/// The protocol's own limits for one file.
const MAX_BYTES: usize = 50 * 1024 * 1024;
const MAX_URLS: usize = 50_000;
const MAX_URL_BYTES: usize = 4096;
const MAX_DEPTH: usize = 64;

/// The addresses that one sitemap file lists.
///
/// ```
/// use agentready_checks::Sitemap;
///
/// let sitemap = Sitemap::parse("<urlset><url><loc>https://shop.example/mug</loc></url></urlset>")?;
/// assert_eq!(sitemap.urls(), ["https://shop.example/mug"]);
/// assert!(sitemap.is_complete() && !sitemap.is_index());
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitemap {
    urls: Vec<String>,
    is_index: bool,
    is_complete: bool,
}

impl Sitemap {
    /// Reads a sitemap, a sitemap index, an RSS or Atom feed or a list of addresses, plain or gzip.
    /// The content decides which it is. Fails when it is none of them.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, Error> {
        let (bytes, is_whole) = inflate(file.as_ref());
        ensure_text(&bytes).map_err(|cause| invalid(&cause))?;
        let bytes = utf8_bytes(&bytes);
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let mut sitemap = if text.starts_with('<') { read_xml(text) } else { read_lines(text) }?;
        sitemap.is_complete &= is_whole;
        Ok(sitemap)
    }

    /// The pages that it lists or, in an index, the sitemaps.
    pub fn urls(&self) -> &[String] {
        &self.urls
    }

    /// Whether it lists other sitemaps.
    pub fn is_index(&self) -> bool {
        self.is_index
    }

    /// False when the file breaks off, or goes past 50,000 addresses or 50 MiB.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn push(&mut self, url: &str) {
        let url = url.trim();
        if self.urls.len() == MAX_URLS {
            self.is_complete = false;
        } else if !url.is_empty() && url.len() <= MAX_URL_BYTES {
            self.urls.push(url.to_owned());
        }
    }
}

/// The plain bytes, and whether they are all there. Whatever follows the gzip stream is ignored.
fn inflate(bytes: &[u8]) -> (Cow<'_, [u8]>, bool) {
    const GZIP: &[u8] = &[0x1f, 0x8b];
    if !bytes.starts_with(GZIP) {
        return (Cow::Borrowed(&bytes[..bytes.len().min(MAX_BYTES)]), bytes.len() <= MAX_BYTES);
    }
    let (mut rest, mut plain, mut is_whole) = (bytes, Vec::new(), true);
    while is_whole && rest.starts_with(GZIP) {
        let room = (MAX_BYTES + 1 - plain.len()) as u64;
        let read = flate2::bufread::GzDecoder::new(&mut rest).take(room).read_to_end(&mut plain);
        is_whole = read.is_ok() && plain.len() <= MAX_BYTES;
    }
    (Cow::Owned(plain), is_whole)
}

fn invalid(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidSitemap, format!("not a sitemap: {cause}"))
}

fn read_lines(text: &str) -> Result<Sitemap, Error> {
    let mut sitemap = Sitemap { urls: Vec::new(), is_index: false, is_complete: true };
    let is_address = |line: &&str| {
        let scheme = line.split_once("://").map_or("", |(scheme, _)| scheme);
        scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
    };
    text.split(['\n', '\r']).map(str::trim).filter(is_address).for_each(|line| sitemap.push(line));
    if sitemap.urls.is_empty() {
        Err(invalid("it is neither XML nor a list of addresses"))
    } else {
        Ok(sitemap)
    }
}

fn read_xml(text: &str) -> Result<Sitemap, Error> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    let mut sitemap = Sitemap { urls: Vec::new(), is_index: false, is_complete: true };
    let mut open: Vec<String> = Vec::new();
    let mut value = String::new();
    while open.len() < MAX_DEPTH && sitemap.is_complete {
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                open.push(tag.local_name().as_ref().to_ascii_lowercase());
                value.clear();
                match open.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                    ["sitemapindex"] => sitemap.is_index = true,
                    ["urlset" | "rss" | "feed"] => {}
                    [root] => return Err(invalid(&format!("its root element is <{root:.40}>"))),
                    ["feed", "entry", "link"] => sitemap.push(&atom_link(&tag).unwrap_or_default()),
                    _ => {}
                }
            }
            Ok(Event::Text(part)) => value.push_str(&part),
            Ok(Event::CData(part)) => value.push_str(&part),
            Ok(Event::GeneralRef(reference)) => {
                value.push_str(&htmlize::unescape_attribute(format!("&{};", &*reference)))
            }
            Ok(Event::End(tag)) => {
                if holds_address(&open, tag.name().as_ref()) {
                    sitemap.push(&value);
                }
                open.pop();
                if open.is_empty() {
                    return Ok(sitemap);
                }
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    sitemap.is_complete = false;
    if sitemap.urls.is_empty() { Err(invalid("its XML breaks off before any address")) } else { Ok(sitemap) }
}

/// The path keeps out the `loc` of an image or a video.
fn holds_address(open: &[String], full_name: &str) -> bool {
    match open {
        [_, entry, name] => matches!(entry.as_str(), "url" | "sitemap") && name == "loc",
        [_, _, entry, _] => entry == "item" && full_name == "link",
        _ => false,
    }
}

fn atom_link(tag: &BytesStart) -> Option<String> {
    let value = |name: &str| Some(tag.try_get_attribute(name).ok()??.value.into_owned());
    let href = value("href").filter(|_| value("rel").is_none_or(|rel| rel == "alternate"))?;
    Some(htmlize::unescape_attribute(href).into_owned())
}
