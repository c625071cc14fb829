//! Takes a feed's pages, and the feed itself, out of web archives.

use std::io::{Read, Seek};
use std::time::SystemTime;

use agentready_checks::Response;
use foldhash::{HashMap, HashSet};
use url::Url;

use super::FeedCheck;
use super::answers::{is_robots, redirect_of};
use super::paging::{Paging, list_at};
use crate::feed::address;
use crate::{Capture, Error, read_archive};

const MAX_REDIRECTS: usize = 8;

impl FeedCheck {
    /// Takes the items' pages out of WARC, WACZ or HAR files, which are read twice if a link redirects.
    /// A page is judged as at the time of its capture, or else at `now`.
    pub fn read_pages_from(
        &mut self,
        archives: &mut [impl Read + Seek],
        now: SystemTime,
    ) -> Result<(), Error> {
        self.complete_links_from(archives)?;
        let links = self.entries.iter().filter_map(|entry| entry.item.link());
        let starts: HashSet<_> =
            links.flat_map(|link| [address::page_of(link), address::product_of(link)]).flatten().collect();
        let mut wanted = starts.clone();
        for is_first_pass in [true, false] {
            each_capture(archives, |capture| {
                let is_general =
                    is_first_pass && (is_robots(&capture.url) || (300..400).contains(&capture.status));
                if is_general || address::page_of(capture.url()).is_some_and(|page| wanted.contains(&page)) {
                    let (address, time) = (capture.url().to_owned(), capture.time().unwrap_or(now));
                    self.respond(&address, capture.into_response().as_ref(), time);
                }
            })?;
            let ends = starts.iter().map(|start| self.answers.follow(start).url);
            wanted = ends.filter(|end| !starts.contains(*end)).cloned().collect();
            if wanted.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Reads the feed that the archives hold at `address`, as [`Paging`] does from the live site.
    pub fn read_feed_from(&mut self, archives: &mut [impl Read + Seek], address: &str) -> Result<(), Error> {
        let (mut paging, mut held) = (Paging::new(address)?, Held::default());
        while let Some(address) = paging.next_address() {
            match held.follow(archives, &address)? {
                Some((url, response)) => paging.respond(self, url.as_str(), &response, response.body())?,
                None => paging.fail(self, "the archive does not hold it")?,
            }
        }
        Ok(())
    }

    /// Gives the links of Shopify's list, which are paths, the site that has the first of them.
    fn complete_links_from(&mut self, archives: &mut [impl Read + Seek]) -> Result<(), Error> {
        let links =
            self.entries.iter().filter_map(|entry| entry.item.link()).filter(|link| link.starts_with('/'));
        let paths: HashSet<_> = links.filter_map(encoded_path).collect();
        let mut site = None;
        if !paths.is_empty() {
            each_capture(archives, |capture| {
                if site.is_none() && paths.contains(capture.url.path()) {
                    site = Some(capture.url);
                }
            })?;
        }
        if let Some(site) = site {
            self.complete_links(&site);
        }
        Ok(())
    }

    pub(super) fn complete_links(&mut self, site: &Url) {
        for link in self.entries.iter_mut().filter_map(|entry| entry.item.link.as_mut()) {
            if link.starts_with('/') {
                *link = site.join(link).map_or_else(|_| link.clone(), String::from);
            }
        }
        self.options.site.get_or_insert_with(|| site.clone());
    }
}

/// The path of a link that has no host, as an address would hold it.
fn encoded_path(link: &str) -> Option<String> {
    Some(Url::parse(&format!("https://shop.invalid{link}")).ok()?.path().to_owned())
}

/// A damaged record is passed over, and its page then counts as not read.
fn each_capture(archives: &mut [impl Read + Seek], mut each: impl FnMut(Capture)) -> Result<(), Error> {
    archives.iter_mut().try_for_each(|archive| {
        archive.rewind()?;
        read_archive(archive, |record| record.into_iter().for_each(&mut each))
    })
}

/// The responses that may be the feed. One pass gathers every page of a platform's list.
#[derive(Default)]
struct Held {
    responses: HashMap<String, Response>,
    has_lists: bool,
}

impl Held {
    fn follow(
        &mut self,
        archives: &mut [impl Read + Seek],
        address: &str,
    ) -> Result<Option<(Url, Response)>, Error> {
        let mut next = Url::parse(address).ok();
        for _ in 0..=MAX_REDIRECTS {
            let Some(url) = next else { break };
            let key = key_of(&url);
            if !self.has_lists || list_at(&url).is_none() {
                each_capture(archives, |capture| {
                    let other = key_of(&capture.url);
                    if (other == key || (!self.has_lists && list_at(&capture.url).is_some()))
                        && let Ok(response) = capture.into_response()
                        && self.responses.get(&other).is_none_or(|held| held.status() != 200)
                    {
                        self.responses.insert(other, response);
                    }
                })?;
                self.has_lists = true;
            }
            let Some(response) = self.responses.remove(&key) else { break };
            next = redirect_of(&url, &response);
            if next.is_none() {
                return Ok(Some((url, response)));
            }
        }
        Ok(None)
    }
}

/// The same for any order of parameters, and whether or not the first page is asked for by its number.
fn key_of(url: &Url) -> String {
    let mut pairs: Vec<_> =
        url.query_pairs().filter(|(name, value)| name != "page" || value != "1").collect();
    pairs.sort_unstable();
    format!("{}{}{pairs:?}", url.origin().ascii_serialization(), url.path())
}
