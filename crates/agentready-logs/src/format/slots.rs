//! Gathers the named fields of a line and makes a request of them.

use super::names::{Meaning, SLOTS, Slot};
use crate::request::{Header, Request};
use crate::text::{self, Field};
use crate::time;

#[derive(Default)]
pub struct Slots<'a> {
    values: [Option<Field<'a>>; SLOTS],
    ranks: [u8; SLOTS],
    /// What it means that the line names no agent or referer.
    pub missing_headers: MissingHeaders,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissingHeaders {
    #[default]
    NotLogged,
    Unclear,
    NotSent,
}

impl<'a> Slots<'a> {
    /// Keeps the value unless a stronger name has given one. Any value beats an absent one.
    pub fn offer(&mut self, (slot, rank): Meaning, value: Field<'a>) {
        let rank = if text::is_absent(&value) { 0 } else { rank };
        let at = slot as usize;
        if self.values[at].is_none() || rank > self.ranks[at] {
            (self.values[at], self.ranks[at]) = (Some(value), rank);
        }
    }

    pub fn take_message(&mut self) -> Option<Field<'a>> {
        self.take(Slot::Message)
    }

    fn take(&mut self, slot: Slot) -> Option<Field<'a>> {
        self.values[slot as usize].take()
    }

    /// The request, if the line has a target and something else that only a request has.
    pub fn into_request(mut self) -> Option<Request<'a>> {
        let marks = [Slot::Method, Slot::Status, Slot::Agent, Slot::RequestLine];
        marks.iter().find(|slot| self.values[**slot as usize].is_some())?;
        let status = self.take(Slot::Status);
        // Vercel's mark for work in the background, which nobody requested.
        if status.as_deref() == Some(b"-1") {
            return None;
        }
        let mut request = Request {
            method: self.take(Slot::Method).unwrap_or_default(),
            host: self.take(Slot::Host).unwrap_or_default(),
            client: self.take(Slot::Client).unwrap_or_default(),
            forwarded_for: self.take(Slot::ForwardedFor).unwrap_or_default(),
            agent: self.header(Slot::Agent),
            referer: self.header(Slot::Referer),
            time: self.time(),
            status: status.and_then(|status| text::status(&status)).unwrap_or(0),
            bytes: self.take(Slot::Bytes).and_then(|bytes| text::number(&bytes)).unwrap_or(0),
            ..Request::BLANK
        };
        self.read_target(&mut request)?;
        Some(request)
    }

    fn read_target(&mut self, request: &mut Request<'a>) -> Option<()> {
        match (self.take(Slot::RequestLine), self.take(Slot::Target)) {
            (Some(line), _) if line.contains(&b' ') => request.set_request_line(&line),
            (_, Some(target)) => request.set_target(target),
            (Some(target), None) if target.starts_with(b"/") => request.set_target(target),
            (Some(_), None) if request.status != 0 => {}
            _ => return None,
        }
        let query = self.take(Slot::Query).filter(|query| !text::is_absent(query));
        if let Some(query) = query.filter(|_| !request.target.contains(&b'?')) {
            request.target =
                [&request.target, &b"?"[..], query.strip_prefix(b"?").unwrap_or(&query)].concat().into();
        }
        Some(())
    }

    fn header(&mut self, slot: Slot) -> Header<'a> {
        match (self.take(slot), self.missing_headers) {
            (Some(value), _) => Header::Logged(value),
            (None, MissingHeaders::NotLogged) => Header::NotLogged,
            (None, MissingHeaders::Unclear) => Header::Unclear,
            (None, MissingHeaders::NotSent) => Header::NOT_SENT,
        }
    }

    fn time(&mut self) -> Option<i64> {
        let (date, clock) = (self.take(Slot::Date), self.take(Slot::Time).unwrap_or_default());
        time::parse(&clock).or_else(|| {
            let date = date?;
            let mut joined = [b' '; 48];
            joined.get_mut(..date.len())?.copy_from_slice(&date);
            let end = date.len() + 1 + clock.len();
            joined.get_mut(date.len() + 1..end)?.copy_from_slice(&clock);
            time::parse(&joined[..end]).or_else(|| time::parse(&date))
        })
    }
}
