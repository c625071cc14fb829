//! Whether a response is the page that was asked for, or something in its place.
//!
//! A vendor's header decides first, then a marker on a page with little text, then the status. A page with
//! real content is never a challenge, however many protection scripts it loads.

mod block_page;
mod gate;
mod placeholder;
mod signatures;

use agentready_model::Access;
use url::Url;

pub(crate) use self::gate::asks_to_log_in;
use crate::Response;
use crate::html::{Document, Limit};
use crate::http::Closed;
use crate::http::decode::ensure_text;
use crate::read::Page;

/// Block pages are small, so a larger file that is not meant as a page is not parsed to look for one.
const MAX_BLOCK_PAGE_BYTES: usize = 1 << 20;
const SNIFFED_BYTES: usize = 4096;

impl Response {
    /// Whether this is a page that can be read, or what came in its place.
    ///
    /// ```
    /// use agentready_checks::{Access, Response};
    ///
    /// assert_eq!(Response::new(200, "<h1>Mug</h1>").access(), Access::Content);
    /// assert_eq!(Response::new(200, "<title>Just a moment...</title>").access(), "challenge");
    /// ```
    pub fn access(&self) -> Access {
        name_of(&read(self, None), self.is_truncated())
    }
}

/// The public word for the outcome of [`read`].
pub(crate) fn name_of<P>(read: &Result<P, Closed>, is_truncated: bool) -> Access {
    match read {
        Ok(_) if is_truncated => Access::Truncated,
        Ok(_) => Access::Content,
        Err(closed) => closed.reason,
    }
}

/// Parses a response into a page, or says what came in the page's place.
pub(crate) fn read(response: &Response, url: Option<&Url>) -> Result<Page, Closed> {
    let page = (ensure_text(response.body()).is_ok() && is_html(response)).then(|| parse(response, url));
    if let Some(closed) = find_obstacle(response, page.as_ref().and_then(|page| page.as_ref().ok())) {
        return Err(closed);
    }
    let page = page.ok_or_else(|| not_a_page(response))?;
    let page = page.map_err(|limit| Closed::new(Access::OverLimit, limit.to_string()))?;
    // A truncated page is never called a gate, a placeholder or blank: its content may follow the cut.
    let stand_in =
        || gate::find(&page).or_else(|| placeholder::find(&page)).or_else(|| block_page::find_blank(&page));
    (!response.is_truncated()).then(stand_in).flatten().map_or(Ok(page), Err)
}

/// As [`read`], for the last response on a way of redirects.
pub(crate) fn read_page(response: &Response, url: &Url) -> Result<Page, Closed> {
    unfollowed(response).map_or_else(|| read(response, Some(url)), Err)
}

/// The body of a file of any type, unless something stands in its way.
pub(crate) fn file_body(response: &Response) -> Result<&[u8], Closed> {
    unfollowed(response).or_else(|| obstacle(response)).map_or(Ok(response.body()), Err)
}

fn unfollowed(response: &Response) -> Option<Closed> {
    response.location().map(|_| Closed::new(Access::Redirect, "its redirects did not end at a page"))
}

/// What stands in the way of a file of any type, such as robots.txt or a sitemap.
fn obstacle(response: &Response) -> Option<Closed> {
    let may_be_block_page = response.body().len() <= MAX_BLOCK_PAGE_BYTES && opens_with_html(response.body());
    find_obstacle(response, may_be_block_page.then(|| parse(response, None).ok()).flatten().as_ref())
}

fn parse(response: &Response, url: Option<&Url>) -> Result<Page, Limit> {
    let document = Document::read(response.body(), response.header("content-type"), url.cloned())?;
    Ok(Page::new(document.with_headers(response.headers())))
}

fn find_obstacle(response: &Response, page: Option<&Page>) -> Option<Closed> {
    let by_body = || page.and_then(block_page::find);
    let by_status = by_status(response.status());
    by_header(response).or_else(|| match by_status {
        // A missing page stays missing, whatever its wording or its contact form's CAPTCHA.
        Some(missing) if missing.is_missing() => Some(missing),
        Some(closed) => by_body()
            .filter(|found| found.reason == Access::Challenge || closed.reason == Access::Error)
            .or(Some(closed)),
        None => by_body(),
    })
}

fn by_header(response: &Response) -> Option<Closed> {
    signatures::HEADERS.iter().find_map(|&(name, start, reason, vendor)| {
        let value = response.header(name).filter(|value| value.to_ascii_lowercase().starts_with(start))?;
        Some(Closed::new(reason, format!("{vendor} stopped the request ({name}: {value:.40})")))
    })
}

fn by_status(status: u16) -> Option<Closed> {
    let reason = match status {
        200..=299 => return None,
        404 | 410 => Access::NotFound,
        // 430 is Shopify's; the others after 451 are what firewalls make up.
        429 | 430 => Access::RateLimit,
        401..=403 | 406 | 418 | 451 | 444 | 999 => Access::Refusal,
        _ => Access::Error,
    };
    Some(Closed::new(reason, format!("the site answered with status {status}")))
}

fn is_html(response: &Response) -> bool {
    let (body, media_type) = (response.body(), response.header("content-type").unwrap_or_default());
    let start = opening(body);
    let other_format = ["%pdf-", "{\"", "[{"].iter().any(|magic| start.starts_with(magic))
        || start.contains("\0\0")
        || is_web_archive(&start)
        || (start.starts_with("<?xml") && !start.contains("<html"));
    !other_format && (media_type.to_ascii_lowercase().contains("html") || has_tag(&start) || start.is_empty())
}

/// What a browser saves as "Webpage, single file". Its encoding garbles every attribute.
fn is_web_archive(start: &str) -> bool {
    ["from:", "mime-version:"].iter().any(|header| start.starts_with(header))
        && start.contains("multipart/related")
}

fn opens_with_html(body: &[u8]) -> bool {
    let start = opening(body);
    start.starts_with('<')
        && ["<html", "<head", "<body", "<script", "<title"].iter().any(|tag| start.contains(tag))
}

fn opening(body: &[u8]) -> String {
    let body = body.trim_ascii_start();
    crate::html::decode(&body[..body.len().min(SNIFFED_BYTES)], None).trim_start().to_ascii_lowercase()
}

fn has_tag(text: &str) -> bool {
    text.split('<').skip(1).any(|tag| tag.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!'))
}

fn not_a_page(response: &Response) -> Closed {
    if response.body().trim_ascii_start().starts_with(b"%PDF-") {
        return Closed::new(Access::Pdf, "the response is a PDF");
    }
    if let Err(cause) = ensure_text(response.body()) {
        return Closed::new(Access::NotHtml, cause);
    }
    let start = opening(response.body());
    if is_web_archive(&start) {
        return Closed::new(Access::NotHtml, "this is an MHTML archive; save the page as HTML only");
    }
    let refusal = block_page::find_in_plain_text(&start);
    refusal.unwrap_or_else(|| Closed::new(Access::NotHtml, "the response is not HTML"))
}

#[cfg(test)]
mod tests;
