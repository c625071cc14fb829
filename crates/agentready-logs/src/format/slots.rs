//! Gathers the named fields of a line and makes a request of them.

use super::names::{Meaning, SLOTS, Slot};
use super::w3c::decode_agent;
use crate::request::{Header, Request, Signed};
use crate::text::{self, Field};
use crate::time::{self, Clock};

#[derive(Default)]
pub struct Slots<'a> {
    values: [Option<Field<'a>>; SLOTS],
    ranks: [u8; SLOTS],
    /// What it means that the line names no agent or referer.
    pub missing_headers: MissingHeaders,
    is_internal: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum MissingHeaders {
    #[default]
    NotLogged,
    Unclear,
    NotSent,
}

impl<'a> Slots<'a> {
    /// Keeps the value unless a stronger name has given one. Any value beats an absent one.
    #[inline(always)]
    pub fn offer(&mut self, (slot, rank): Meaning, value: Field<'a>) {
        let at = slot as usize;
        let Some(known) = self.values.get_mut(at) else { return self.interpret(slot, rank, value) };
        let rank = if text::is_absent(&value) { 0 } else { rank };
        if known.is_none() || rank > self.ranks[at] {
            (*known, self.ranks[at]) = (Some(value), rank);
        }
    }

    #[inline(never)]
    fn interpret(&mut self, slot: Slot, rank: u8, value: Field<'a>) {
        let is_any = |words: &[&str]| words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(&value));
        match slot {
            Slot::EncodedAgent => self.offer((Slot::Agent, rank), decode_agent(value)),
            Slot::RelativeTarget if value.starts_with(b"/") => self.offer((Slot::Target, rank), value),
            Slot::RelativeTarget if text::is_absent(&value) => self.offer((Slot::Target, rank), b"/".into()),
            Slot::RelativeTarget => self.offer((Slot::Target, rank), [b"/", &value[..]].concat().into()),
            // AWS WAF logs no status. It answers what it blocks with 403 unless it says otherwise.
            Slot::Action if *value == *b"BLOCK" => self.offer((Slot::Status, 1), b"403".into()),
            Slot::IsEdge => self.is_internal |= is_any(&["false", "0"]),
            Slot::IsSubrequest => self.is_internal |= is_any(&["true", "1"]),
            Slot::Parent => self.is_internal |= !value.iter().all(|byte| b"0-".contains(byte)),
            Slot::Initiator => {
                self.is_internal |= !is_any(&["", "-", "eyeball", "orangeToOrange", "inBrowserChallenge"]);
            }
            Slot::Logger => self.is_internal |= is_other_log(&value),
            _ => {}
        }
    }

    /// Whether the date is written as `5/1/2026`, which is in May or in January.
    pub fn has_ambiguous_date(&self) -> bool {
        let is_ambiguous = |date: &Field<'_>| {
            matches!(**date, [b'0'..=b'9', b'/', ..] | [b'0'..=b'9', _, b'/', b'0'..=b'9', ..])
        };
        [Slot::Date, Slot::Time]
            .iter()
            .any(|slot| self.values[*slot as usize].as_ref().is_some_and(is_ambiguous))
    }

    pub fn take_message(&mut self) -> Option<Field<'a>> {
        self.take(Slot::Message)
    }

    fn get(&self, slot: Slot) -> Option<&[u8]> {
        self.values[slot as usize].as_deref()
    }

    fn take(&mut self, slot: Slot) -> Option<Field<'a>> {
        self.values[slot as usize].take()
    }

    /// The request, if the line has a target and something else that only a request has.
    pub fn into_request(mut self) -> Option<Request<'a>> {
        let mut request = Request::BLANK;
        self.fill(&mut request, &mut Clock::default()).map(|()| request)
    }

    /// The same in place, which saves the fast path from copying both.
    #[inline(always)]
    pub fn fill(&mut self, request: &mut Request<'a>, clock: &mut Clock) -> Option<()> {
        let marks = [Slot::Method, Slot::Status, Slot::Agent, Slot::RequestLine];
        marks.iter().find(|slot| self.values[**slot as usize].is_some())?;
        request.clear();
        let number = |bytes| text::number(bytes).or_else(|| text::formatted_number(bytes));
        request.status = self.get(Slot::Status).and_then(text::status).unwrap_or(0);
        request.bytes = self.get(Slot::Bytes).and_then(number).unwrap_or(0);
        // -1 is Vercel's mark for work in the background, which nobody requested.
        request.is_internal = self.is_internal || self.get(Slot::Status) == Some(b"-1");
        request.time = self.time(clock);
        request.method = self.take(Slot::Method).unwrap_or_default();
        request.host = self.take(Slot::Host).unwrap_or_default();
        request.client = self.take(Slot::Client).unwrap_or_default();
        request.forwarded_for = self.take(Slot::ForwardedFor).unwrap_or_default();
        request.agent = self.header(Slot::Agent);
        request.referer = decode_referer(self.header(Slot::Referer));
        request.signed = self.signed();
        self.read_target(request)
    }

    #[inline(always)]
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

    #[inline(always)]
    fn signed(&mut self) -> Option<Box<Signed>> {
        let mut header =
            |slot| self.take(slot).filter(|value| !text::is_absent(value)).map(Field::into_owned);
        let input = header(Slot::SignatureInput)?;
        let [agent, signature] =
            [Slot::SignatureAgent, Slot::Signature].map(|slot| header(slot).unwrap_or_default());
        Some(Box::new(Signed::Logged { agent, input, signature }))
    }

    #[inline(always)]
    fn header(&mut self, slot: Slot) -> Header<'a> {
        match (self.take(slot), self.missing_headers) {
            (Some(value), _) => Header::Logged(value),
            (None, MissingHeaders::NotLogged) => Header::NotLogged,
            (None, MissingHeaders::Unclear) => Header::Unclear,
            (None, MissingHeaders::NotSent) => Header::NOT_SENT,
        }
    }

    #[inline(always)]
    fn time(&self, reader: &mut Clock) -> Option<i64> {
        let clock = self.get(Slot::Time).unwrap_or_default();
        reader.read(clock).or_else(|| {
            let date = self.get(Slot::Date)?;
            let mut joined = [b' '; 48];
            joined.get_mut(..date.len())?.copy_from_slice(date);
            let end = date.len() + 1 + clock.len();
            joined.get_mut(date.len() + 1..end)?.copy_from_slice(clock);
            reader.read(&joined[..end]).or_else(|| time::parse(date))
        })
    }
}

/// Whether a log of Caddy or Azure holds requests that their access log has too.
pub fn is_other_log(name: &[u8]) -> bool {
    (name.starts_with(b"http.") && !name.starts_with(b"http.log.access"))
        || name.ends_with(b"FirewallLog")
        || name.ends_with(b"HealthProbeLog")
}

/// Akamai percent-encodes the whole header.
#[inline(always)]
fn decode_referer(referer: Header<'_>) -> Header<'_> {
    match referer {
        Header::Logged(value)
            if value.iter().take(12).find(|byte| matches!(byte, b'%' | b':')) == Some(&b'%') =>
        {
            Header::Logged(text::decode_hex_escapes(value, b'%'))
        }
        other => other,
    }
}
