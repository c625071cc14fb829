use crate::classify::{Verdict, page_path};
use crate::format::{Layout, MAX_LINE_BYTES, Skip};
use crate::request::Header;
use crate::stream::{Body, Lines};
use crate::table::Table;
use crate::tally::{BotCounts, Day, PageCounts};
use crate::text::BYTE_ORDER_MARK;
use crate::{Block, Error, ErrorKind, LogOptions, PathKind, Request, Tally, time};

/// How many agents' verdicts are kept. A full cache starts afresh.
const CACHED_AGENTS: usize = 1 << 16;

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
    visits: Vec<u64>,
    /// Each agent's verdict, and its requests that the tally does not have yet.
    agents: Table<(Verdict, u64)>,
    /// The day of the latest request, held apart because the next one nearly always shares it.
    day: (Option<i64>, Day),
    page: Vec<u8>,
    /// Whether the options shaped any count, which they do not for a saved tally.
    has_counted: bool,
}

impl Counter {
    /// A counter that has counted nothing.
    pub fn new(options: &LogOptions) -> Self {
        Self {
            tally: Tally::with_max_pages(options.max_pages),
            bots: vec![BotCounts::default(); options.classifier.bots().len()],
            visits: vec![0; options.classifier.assistants().len()],
            agents: Table::default(),
            day: (None, Day::default()),
            page: Vec::new(),
            has_counted: false,
            options: options.clone(),
        }
    }

    /// Counts a block. It fails only for a saved tally that was not counted with this counter's filter.
    pub fn count(&mut self, block: Block<'_>) -> Result<(), Error> {
        match block.0 {
            Body::Lines(lines) => self.count_lines(&lines),
            Body::Tally(saved) => {
                let filter = self.options.filter.describe();
                if !filter.is_empty() && !saved.totals.filters.iter().eq([&filter]) {
                    let message =
                        format!("a saved tally cannot be narrowed to {filter}: filter the logs themselves");
                    return Err(Error::new(ErrorKind::InvalidTally, message));
                }
                self.tally.merge(*saved);
            }
        }
        Ok(())
    }

    /// Counts one request.
    pub fn record(&mut self, request: &Request<'_>) {
        let totals = &mut self.tally.totals;
        totals.parsed += 1;
        self.has_counted = true;
        let Some(is_admitted) = self.options.filter.admits(request) else {
            totals.unfilterable += 1;
            return;
        };
        let position = self.judge(request.agent.bytes());
        let (verdict, pending) = self.agents.at(position);
        let totals = &mut self.tally.totals;
        match verdict {
            Verdict::Cdn => totals.agent_hidden += 1,
            _ => totals.agents.note(&request.agent),
        }
        totals.referers.note(&request.referer);
        if !is_admitted {
            totals.filtered += 1;
            return;
        }
        *pending += 1;
        let (bot, is_browser) = (verdict.bot(), matches!(verdict, Verdict::Browser));
        totals.no_agent +=
            u64::from(matches!((verdict, &request.agent), (Verdict::Empty, Header::Logged(_))));
        self.turn_to_day(request.time.map(|time| time / time::DAY));
        self.day.1.requests += 1;
        match bot {
            Some(bot) => self.record_bot(bot, request),
            None if is_browser => self.record_browser(request),
            None => {}
        }
    }

    /// Hands over what has been counted, and starts again from zero.
    pub fn take(&mut self) -> Tally {
        self.turn_to_day(None);
        self.tally.add_day(None, &std::mem::take(&mut self.day.1));
        self.settle_agents();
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
        std::mem::replace(&mut self.tally, Tally::with_max_pages(self.options.max_pages))
    }

    fn count_lines(&mut self, lines: &Lines<'_>) {
        let layout = Layout { custom: self.options.custom_format.clone(), columns: lines.columns.clone() };
        let mut start = 0;
        for (end, number) in memchr::memchr_iter(b'\n', &lines.text).zip(lines.first_line..) {
            let line = lines.text[start..end].trim_ascii();
            let parsed = match line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line) {
                _ if end - start > MAX_LINE_BYTES => Some(Err(Skip::TooLong)),
                [] | [b'#', ..] | [0x1a] => None,
                line => Some(layout.parse(line)),
            };
            match &parsed {
                Some(Ok(request)) => self.record(request),
                Some(Err(skip)) => self.tally.skip(&lines.source, number, *skip),
                None => {}
            }
            start = end + 1;
        }
        for (number, skip) in &lines.dropped {
            self.tally.skip(&lines.source, *number, *skip);
        }
    }

    /// The agent's place in the cache.
    #[inline]
    fn judge(&mut self, agent: &[u8]) -> usize {
        self.agents.position(agent).unwrap_or_else(|| {
            if self.agents.is_full(CACHED_AGENTS) {
                self.settle_agents();
                self.agents.clear();
            }
            self.agents.insert(agent, (self.options.classifier.verdict(agent), 0))
        })
    }

    fn settle_agents(&mut self) {
        for (verdict, pending) in self.agents.values_mut() {
            match (verdict, std::mem::take(pending)) {
                (_, 0) => {}
                (Verdict::Automation(name), requests) => self.tally.add_automation(name.as_bytes(), requests),
                _ => {}
            }
        }
    }

    #[inline]
    fn turn_to_day(&mut self, day: Option<i64>) {
        if self.day.0 != day {
            let (previous, counts) = std::mem::replace(&mut self.day, (day, Day::default()));
            self.tally.add_day(previous, &counts);
        }
    }

    fn record_bot(&mut self, position: usize, request: &Request<'_>) {
        let bot = &self.options.classifier.bots()[position];
        let purpose = bot.purpose();
        self.bots[position].record(request, self.options.ranges.identity(bot, request));
        self.day.1.record_bot(purpose);
        if purpose.is_ai() && PathKind::of_bytes(&request.target) == PathKind::Page {
            self.name_page(request);
            self.tally.add_page(&self.page, &PageCounts::of_bot(purpose, request.status));
        }
    }

    #[inline]
    fn record_browser(&mut self, request: &Request<'_>) {
        if PathKind::of_bytes(&request.target) != PathKind::Page {
            return;
        }
        self.day.1.human_page_views += 1;
        if let Some((assistant, _)) = self.options.classifier.referrer(request) {
            self.visits[assistant] += 1;
            self.day.1.ai_referred_visits += 1;
            self.name_page(request);
            self.tally.add_page(&self.page, &PageCounts::VISIT);
            self.tally.add_landing(self.options.classifier.assistants()[assistant].name(), &self.page, 1);
        }
    }

    /// Writes the host in lower case and then the path, as UTF-8.
    fn name_page(&mut self, request: &Request<'_>) {
        self.page.clear();
        self.page.extend(
            request.bare_host().iter().take_while(|byte| !b"/?".contains(byte)).map(u8::to_ascii_lowercase),
        );
        self.page.extend_from_slice(page_path(&request.target));
        if !self.page.is_ascii() {
            self.page = String::from_utf8_lossy(&self.page).into_owned().into_bytes();
        }
    }
}
