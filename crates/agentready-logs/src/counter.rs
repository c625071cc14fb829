//! Counts requests: classifies each one and adds it to a tally.

use std::ops::Range;

use crate::classify::{Referer, Verdict, by_utm_source, page_path};
use crate::format::{Layout, LineParser};
use crate::identity::Signer;
use crate::ledger::Mark;
use crate::memo::Memo;
use crate::request::Header;
use crate::site::split_page;
use crate::stream::{Body, Lines};
use crate::table::Table;
use crate::tally::{Asked, BotCounts, Day, MAX_AUTOMATION_NAMES, PageCounts};
use crate::{Block, Error, ErrorKind, Identity, LogOptions, PathKind, Request, Tally, time};

/// How many bytes of page names wait before they are looked up.
const PAGE_BATCH_BYTES: usize = 8 << 10;
const BATCH_LINES: usize = 32;

struct Line<'a> {
    number: u64,
    text: &'a [u8],
    request: Request<'a>,
}

/// Counts requests into a [`Tally`]: single ones from your server, or the [`Block`]s of a log.
///
/// ```
/// use agentready_logs::{Counter, LogOptions, Request};
///
/// let mut counter = Counter::new(&LogOptions::default());
/// counter.record(&Request::new("GET", "/tea").with_user_agent("ClaudeBot/1.0").with_response(200, 512));
/// assert_eq!(counter.take().report().training_only().count(), Some(1));
/// ```
#[derive(Debug)]
pub struct Counter {
    options: LogOptions,
    tally: Tally,
    /// By position in the classifier's tables, so that a request costs no lookup by name.
    bots: Vec<BotCounts>,
    lists: Vec<Option<usize>>,
    visits: Vec<u64>,
    agents: Memo<Verdict>,
    referers: Memo<Referer>,
    /// Requests by name that the tally does not have yet. Verdicts hold positions in it.
    automation: Table<u64>,
    /// The day of the latest request, held apart because the next one nearly always shares it.
    day: (Option<i64>, Day),
    /// Page names end to end, and where each lies. Lookups in a row overlap their waits for memory.
    page_names: Vec<u8>,
    page_batch: Vec<(Range<usize>, PageCounts)>,
    /// Whether the options shaped any count, which they do not for a saved tally.
    has_counted: bool,
    parser: LineParser,
    /// A mark for each request of the block in hand.
    marks: Vec<Mark>,
    /// Takes the lines that another input holds too. Only their marks are wanted.
    scrap: Option<Box<Counter>>,
}

impl Counter {
    /// A counter that has counted nothing.
    pub fn new(options: &LogOptions) -> Self {
        Self {
            tally: Tally::for_options(options),
            bots: vec![BotCounts::default(); options.classifier.bots().len()],
            lists: options.classifier.bots().iter().map(|bot| options.ranges.list_of(bot)).collect(),
            visits: vec![0; options.classifier.assistants().len()],
            agents: Memo::default(),
            referers: Memo::default(),
            automation: Table::default(),
            day: (None, Day::default()),
            page_names: Vec::new(),
            page_batch: Vec::new(),
            has_counted: false,
            parser: LineParser::default(),
            marks: Vec::new(),
            scrap: None,
            options: options.clone(),
        }
    }

    /// Counts a block. It fails only for a saved tally that was not counted with this counter's filter.
    pub fn count(&mut self, block: Block<'_>) -> Result<(), Error> {
        match block.0 {
            Body::Lines(lines) => self.count_block(&lines),
            Body::End(reading) => {
                reading.found().filter = self.options.filter.clone();
                self.tally.sources.readings.push(reading);
            }
            Body::Tally(mut saved) => {
                let filter = self.options.filter.describe();
                if !filter.is_empty() && !saved.totals.filters.iter().eq([&filter]) {
                    let message =
                        format!("a saved tally cannot be narrowed to {filter}: filter the logs themselves");
                    return Err(Error::new(ErrorKind::InvalidTally, message));
                }
                if let Some(rules) = &self.options.robots {
                    saved.robots = Some(rules.judge_saved(saved.robots.take(), &saved.bot_paths));
                }
                self.tally.merge(*saved);
            }
        }
        Ok(())
    }

    /// Counts one request.
    pub fn record(&mut self, request: &Request<'_>) {
        let fields = [&request.client[..], &request.target, request.agent.bytes()];
        let hash = fields.iter().fold(request.time.unwrap_or(0).cast_unsigned(), |hash, field| {
            hash.wrapping_mul(31).wrapping_add(1) ^ rapidhash::v3::rapidhash_v3(field)
        });
        self.tally.sources.recorded = self.tally.sources.recorded.wrapping_add(hash);
        self.make_room_for_agents();
        let verdict = self.judge(request.agent.bytes());
        self.record_judged(request, PathKind::of_bytes(&request.target), verdict);
    }

    #[inline(always)]
    fn record_judged(&mut self, request: &Request<'_>, kind: PathKind, verdict: Verdict) {
        let totals = &mut self.tally.totals;
        totals.parsed += 1;
        self.has_counted = true;
        let Some(is_admitted) = self.options.filter.admits(request) else {
            totals.unfilterable += 1;
            return;
        };
        match verdict {
            Verdict::Cdn => totals.agent_hidden += 1,
            _ => totals.agents.note(&request.agent),
        }
        totals.referers.note(&request.referer);
        if !is_admitted {
            totals.filtered += 1;
            return;
        }
        self.turn_to_day(request.time.map(|time| time / time::DAY));
        self.day.1.requests += 1;
        if request.signed.is_some() && self.record_signed(request, verdict, kind) {
            return;
        }
        match verdict {
            Verdict::Browser if kind == PathKind::Page => self.record_page_view(request),
            Verdict::Bot(position) => self.record_bot(position as usize, request, kind, None),
            Verdict::Automation(position) => *self.automation.at(position as usize) += 1,
            Verdict::Empty => {
                self.tally.totals.no_agent += u64::from(matches!(request.agent, Header::Logged(_)))
            }
            Verdict::Browser | Verdict::Cdn => {}
        }
    }

    /// Counts a signature. Returns true if it settles who sent the request, which is then counted too.
    #[cold]
    fn record_signed(&mut self, request: &Request<'_>, verdict: Verdict, kind: PathKind) -> bool {
        let signer =
            request.signed.as_ref().and_then(|signed| Signer::of(request, signed, &self.options.keys));
        let Some(signer) = signer else { return false };
        self.tally.add_signer(signer.host.clone(), &signer.counts());
        let classifier = &self.options.classifier;
        match verdict {
            Verdict::Bot(at)
                if signer.vouches_for(&classifier.bots()[at as usize], classifier.assistants()) =>
            {
                self.record_bot(at as usize, request, kind, Some(Identity::VerifiedBySignature));
            }
            // An agent that drives a browser sends that browser's User-Agent, and is no person.
            Verdict::Browser if signer.is_proven() => {
                let name = if signer.host.is_empty() { "(signed)" } else { &signer.host };
                self.tally.add_automation(name.as_bytes(), 1);
            }
            _ => return false,
        }
        true
    }

    /// How many distinct pages and paths it holds, which is what its memory grows with.
    pub fn pages_held(&self) -> usize {
        self.tally.pages.len() + self.tally.bot_paths.len()
    }

    /// Hands over what has been counted, and starts again from zero.
    pub fn take(&mut self) -> Tally {
        self.turn_to_day(None);
        self.tally.add_day(None, &std::mem::take(&mut self.day.1));
        self.settle_automation();
        self.settle_pages();
        if std::mem::take(&mut self.has_counted) {
            self.tally.note_options(&self.options);
        }
        let classifier = &self.options.classifier;
        for (bot, counts) in classifier.bots().iter().zip(&mut self.bots) {
            self.tally.add_bot(bot, std::mem::take(counts));
        }
        for (assistant, visits) in classifier.assistants().iter().zip(&mut self.visits) {
            self.tally.add_assistant(assistant, std::mem::take(visits));
        }
        std::mem::replace(&mut self.tally, Tally::for_options(&self.options))
    }

    fn count_block(&mut self, lines: &Lines<'_>) {
        let is_repeat = |line| lines.reading.stretch_at(line).0;
        if is_repeat(lines.first_line) {
            self.scrap
                .get_or_insert_with(|| Box::new(Self::new(&self.options.for_scrap())))
                .count_lines(lines);
        } else {
            self.count_lines(lines);
        }
        for (number, skip) in lines.dropped.iter().filter(|(number, _)| !is_repeat(*number)) {
            self.tally.skip(&lines.reading.name, *number, *skip);
        }
    }

    fn count_lines(&mut self, lines: &Lines<'_>) {
        let layout = Layout { custom: self.options.custom_format.clone(), columns: lines.columns.clone() };
        let (mut rest, mut number) = (&lines.text[..], lines.first_line);
        let mut batch = [const { Line { number: 0, text: &[], request: Request::BLANK } }; BATCH_LINES];
        while !rest.is_empty() {
            let mut length = 0;
            while let Some(line) = batch.get_mut(length).filter(|_| !rest.is_empty()) {
                match self.parser.next(&layout, &mut rest, &mut line.request) {
                    Ok(Some(text)) => (line.number, line.text, length) = (number, text, length + 1),
                    Ok(None) => {}
                    Err(skip) => self.tally.skip(&lines.reading.name, number, skip),
                }
                number += 1;
            }
            self.count_batch(&batch[..length], &lines.text);
        }
        lines.reading.note(&self.marks);
        self.marks.clear();
    }

    /// Each step is done for all lines before the next, so that the waits for memory overlap.
    #[inline(never)]
    fn count_batch(&mut self, batch: &[Line<'_>], block: &[u8]) {
        self.make_room_for_agents();
        let (mut hashes, mut known) = ([0; BATCH_LINES], [None; BATCH_LINES]);
        for (hash, line) in hashes.iter_mut().zip(batch) {
            *hash = self.agents.hash(line.request.agent.bytes());
        }
        for (verdict, hash) in known.iter_mut().zip(&hashes[..batch.len()]) {
            *verdict = self.agents.find(*hash);
        }
        for (Line { number, text, request }, verdict) in batch.iter().zip(known) {
            let verdict = verdict.unwrap_or_else(|| self.judge(request.agent.bytes()));
            self.marks.push(Mark::new(*number, text, matches!(verdict, Verdict::Browser | Verdict::Bot(_))));
            self.record_judged(request, PathKind::of_part(&request.target, block), verdict);
        }
    }

    /// The verdicts given so far are void after this.
    fn make_room_for_agents(&mut self) {
        if self.automation.is_full(2 * MAX_AUTOMATION_NAMES) {
            self.settle_automation();
            self.automation.clear();
            self.agents.clear();
        }
    }

    #[inline(never)]
    fn judge(&mut self, agent: &[u8]) -> Verdict {
        let names = &mut self.automation;
        let note_name = |name: &str| {
            names.position(name.as_bytes()).unwrap_or_else(|| names.insert(name.as_bytes(), 0)) as u32
        };
        self.agents.recall(agent, || self.options.verdict(agent, note_name))
    }

    fn settle_automation(&mut self) {
        for (name, requests) in self.automation.iter_mut().filter(|(_, requests)| **requests > 0) {
            self.tally.add_automation(name, std::mem::take(requests));
        }
    }

    fn settle_pages(&mut self) {
        self.tally
            .add_pages(self.page_batch.iter().map(|(name, counts)| (&self.page_names[name.clone()], counts)));
        self.page_batch.clear();
        self.page_names.clear();
    }

    #[inline]
    fn turn_to_day(&mut self, day: Option<i64>) {
        if self.day.0 != day {
            let (previous, counts) = std::mem::replace(&mut self.day, (day, Day::default()));
            self.tally.add_day(previous, &counts);
        }
    }

    fn record_bot(
        &mut self,
        position: usize,
        request: &Request<'_>,
        kind: PathKind,
        proven: Option<Identity>,
    ) {
        let bot = &self.options.classifier.bots()[position];
        let (purpose, identity) = (
            bot.purpose(),
            proven
                .unwrap_or_else(|| self.options.ranges.identity_by_list(bot, self.lists[position], request)),
        );
        self.bots[position].record(request, identity);
        self.day.1.record_bot(purpose);
        let (is_ai_page, start) = (purpose.is_ai() && kind == PathKind::Page, self.page_names.len());
        let needs_path = self.options.robots.is_some() || self.options.keeps_bot_paths;
        if is_ai_page || needs_path {
            push_page_name(request, &mut self.page_names);
        }
        if needs_path {
            self.record_bot_path(position, request, identity, start);
        }
        if !is_ai_page {
            return self.page_names.truncate(start);
        }
        let counts = PageCounts::of_bot(purpose, request.status);
        self.tally.add_product_by_query(&self.page_names[start..], &request.target, &counts);
        self.page_batch.push((start..self.page_names.len(), counts));
        if self.page_names.len() >= PAGE_BATCH_BYTES {
            self.settle_pages();
        }
    }

    /// The page's name is in `page_names` from `start` on.
    fn record_bot_path(&mut self, position: usize, request: &Request<'_>, identity: Identity, start: usize) {
        let (bot, page) = (self.options.classifier.bots()[position].name(), &self.page_names[start..]);
        let asked = || Asked {
            requests: 1,
            verified: identity.is_verified().into(),
            with_query: request.target.contains(&b'?').into(),
        };
        if self.options.keeps_bot_paths {
            // `OPTIONS *` and the like have no path, and are as free as the robots.txt itself.
            let page = if request.target.starts_with(b"/") { page } else { b"/robots.txt" };
            self.tally.bot_paths.add(bot, page, asked(), self.options.max_pages);
        }
        if let Some((rules, judged)) = self.options.robots.as_ref().zip(self.tally.robots.as_mut()) {
            judged.note(if request.target.starts_with(b"/") { split_page(page).0 } else { &[] }, 1);
            if !rules.allows(bot, &request.target) {
                judged.forbidden.add(bot, page, asked(), self.options.max_pages);
            }
        }
    }

    #[inline(always)]
    fn record_page_view(&mut self, request: &Request<'_>) {
        self.day.1.human_page_views += 1;
        let (assistants, origin) =
            (self.options.classifier.assistants(), Referer::origin(request.referer.bytes()));
        let assistant = match self.referers.recall(origin, || Referer::of(assistants, origin)) {
            Referer::Assistant(position) => Some(position as usize),
            Referer::Elsewhere => None,
            Referer::Unreadable => by_utm_source(assistants, &request.target),
        };
        if let Some(assistant) = assistant.filter(|_| request.is_arrival()) {
            self.record_visit(assistant, request);
        }
    }

    fn record_visit(&mut self, assistant: usize, request: &Request<'_>) {
        self.visits[assistant] += 1;
        self.day.1.ai_referred_visits += 1;
        let start = self.page_names.len();
        push_page_name(request, &mut self.page_names);
        let page = &self.page_names[start..];
        self.tally.add_page(page, &PageCounts::of_visit());
        self.tally.add_product_by_query(page, &request.target, &PageCounts::of_visit());
        self.tally.add_landing(self.options.classifier.assistants()[assistant].name(), page, 1);
        self.page_names.truncate(start);
    }
}

/// Appends the host in lower case and then the path, as UTF-8.
fn push_page_name(request: &Request<'_>, names: &mut Vec<u8>) {
    let start = names.len();
    if !request.host.is_empty() {
        names.extend(
            request.bare_host().iter().take_while(|byte| !b"/?".contains(byte)).map(u8::to_ascii_lowercase),
        );
    }
    names.extend_from_slice(page_path(&request.target));
    if !names[start..].is_ascii() {
        let name = names.split_off(start);
        names.extend_from_slice(String::from_utf8_lossy(&name).as_bytes());
    }
}
