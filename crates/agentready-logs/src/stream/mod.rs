//! From raw bytes to blocks of lines: unpacking, then decoding, then cutting.

mod compression;
mod csv;
mod lines;
mod linked;
mod text;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use self::compression::Unpacker;
use self::lines::LineCutter;
use self::linked::Linker;
use self::text::{Content, Normaliser};
use crate::format::{Columns, Skip};
use crate::ledger::{Reading, StartFinder};
use crate::{Error, ErrorKind, Tally};

/// How much text is looked at to tell its encoding and its kind.
const HEAD_BYTES: usize = 4096;
/// A Heroku log may start with many messages, and its requests must be seen to tell whose lines count.
const HEROKU_HEAD_BYTES: usize = 1 << 20;
const MAX_TALLY_BYTES: usize = 1 << 30;

type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Error>;
type Emit<'a> = &'a mut dyn FnMut(Block<'_>);

/// A part of a log that any [`Counter`](crate::Counter) can count, in any order.
#[derive(Clone, Debug)]
pub struct Block<'a>(pub(crate) Body<'a>);

#[derive(Clone, Debug)]
pub(crate) enum Body<'a> {
    Lines(Lines<'a>),
    Tally(Box<Tally>),
    /// The end of a log.
    End(Arc<Reading>),
}

#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    /// Whole lines, each with its line feed.
    pub text: Cow<'a, [u8]>,
    pub reading: Arc<Reading>,
    pub first_line: u64,
    pub columns: Option<Arc<Columns>>,
    /// Lines that are already known not to count.
    pub dropped: Vec<(u64, Skip)>,
}

impl Block<'_> {
    /// A copy that can go to another thread.
    pub fn into_owned(self) -> Block<'static> {
        self.outliving(&[])
    }

    /// The block for as long as `bytes` live, which are those that were pushed. It is copied only if it has to be.
    pub fn outliving(self, bytes: &[u8]) -> Block<'_> {
        Block(match self.0 {
            Body::Lines(Lines { text, reading, first_line, columns, dropped }) => {
                let same = crate::text::from_part(bytes, &text).map(|rest| &rest[..text.len()]);
                let text = same.map_or_else(|| text.into_owned().into(), Cow::Borrowed);
                Body::Lines(Lines { text, reading, first_line, columns, dropped })
            }
            Body::Tally(tally) => Body::Tally(tally),
            Body::End(reading) => Body::End(reading),
        })
    }
}

/// The half of a [`LogReader`](crate::LogReader) that must see the bytes in order. It cuts them into [`Block`]s.
///
/// ```
/// use agentready_logs::{Counter, LogOptions, Splitter};
///
/// let (sender, blocks) = std::sync::mpsc::sync_channel(4);
/// let worker = std::thread::spawn(move || {
///     let mut counter = Counter::new(&LogOptions::default());
///     blocks.iter().try_for_each(|block| counter.count(block)).map(|()| counter.take())
/// });
///
/// let mut splitter = Splitter::new("access.log");
/// let line = br#"192.0.2.1 - - [01/May/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "GPTBot/1.2""#;
/// splitter.push(line, |block| sender.send(block.into_owned()).expect("a worker"))?;
/// splitter.finish(move |block| sender.send(block.into_owned()).expect("a worker"))?;
///
/// let tally = worker.join().expect("no panic")?;
/// tally.ensure_readable()?;
/// assert_eq!(tally.report().ai_requests(), Some(1));
/// # Ok::<(), agentready_logs::Error>(())
/// ```
pub struct Splitter {
    /// Two, since rotation or a download may pack a file that is packed already.
    unpackers: [Unpacker; 2],
    text: TextStage,
}

impl Splitter {
    /// A splitter for one input. The report uses `source` to say where a bad line was.
    pub fn new(source: &str) -> Self {
        Self::for_reading(Reading { name: source.into(), ..Reading::default() }, StartFinder::default())
    }

    pub(crate) fn for_reading(reading: Reading, starts: StartFinder) -> Self {
        let cutter = LineCutter::new(reading);
        let text = TextStage {
            head: Vec::new(),
            head_bytes: HEAD_BYTES,
            normaliser: None,
            starts,
            cutter,
            saved: Vec::new(),
        };
        Self { unpackers: std::array::from_fn(|_| Unpacker::Undecided(Vec::new())), text }
    }

    /// Takes the next bytes, and passes the blocks that they complete to `emit`.
    pub fn push(&mut self, bytes: &[u8], mut emit: impl FnMut(Block<'_>)) -> Result<(), Error> {
        let [outer, inner] = &mut self.unpackers;
        outer.push(bytes, &mut |once| inner.push(once, &mut |plain| self.text.push(plain, &mut emit)))
    }

    /// Ends the input, and passes the last blocks to `emit`.
    pub fn finish(mut self, mut emit: impl FnMut(Block<'_>)) -> Result<(), Error> {
        let [outer, inner] = &mut self.unpackers;
        let mut sink = |plain: &[u8]| self.text.push(plain, &mut emit);
        outer.finish(&mut |once| inner.push(once, &mut sink))?;
        inner.finish(&mut sink)?;
        self.text.finish(&mut emit)
    }
}

impl fmt::Debug for Splitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Splitter").finish_non_exhaustive()
    }
}

struct TextStage {
    head: Vec<u8>,
    head_bytes: usize,
    normaliser: Option<Normaliser>,
    starts: StartFinder,
    cutter: LineCutter,
    /// The text so far, when the input is a saved tally.
    saved: Vec<u8>,
}

impl TextStage {
    fn push(&mut self, mut bytes: &[u8], emit: Emit<'_>) -> Result<(), Error> {
        while self.normaliser.is_none() && !bytes.is_empty() {
            self.head.extend(
                bytes.split_off(..bytes.len().min(self.head_bytes - self.head.len())).unwrap_or_default(),
            );
            if self.head.len() == HEAD_BYTES && linked::is_heroku(&self.head) {
                self.head_bytes = HEROKU_HEAD_BYTES;
            } else if self.head.len() == self.head_bytes {
                self.start(emit)?;
            }
        }
        let Some(normaliser) = &mut self.normaliser else { return Ok(()) };
        let content = normaliser.content;
        normaliser.push(bytes, &mut |text| {
            if content == Content::Tally {
                return keep_tally_text(&mut self.saved, text);
            }
            self.starts.push(text);
            self.cutter.push(text, emit);
            Ok(())
        })
    }

    fn start(&mut self, emit: Emit<'_>) -> Result<(), Error> {
        let head = std::mem::take(&mut self.head);
        let (normaliser, mark) = Normaliser::for_head(&head);
        self.cutter.linker = (normaliser.content == Content::Linked).then(|| Linker::new(&head));
        self.normaliser = Some(normaliser);
        self.push(&head[mark..], emit)
    }

    fn finish(mut self, emit: Emit<'_>) -> Result<(), Error> {
        if self.normaliser.is_none() {
            self.start(emit)?;
        }
        if !self.saved.is_empty() {
            emit(Block(Body::Tally(Box::new(Tally::from_json(&self.saved)?))));
            return Ok(());
        }
        let rest = self.normaliser.as_mut().map(Normaliser::finish).unwrap_or_default();
        self.starts.push(&rest);
        self.cutter.push(&rest, emit);
        self.cutter.finish(emit);
        self.cutter.reading.found().starts = self.starts.found;
        emit(Block(Body::End(self.cutter.reading)));
        Ok(())
    }
}

/// The buffer never doubles past the limit, so that the limit is met before a cap on memory is.
fn keep_tally_text(saved: &mut Vec<u8>, text: &[u8]) -> Result<(), Error> {
    let too_large =
        |cause| Error::new(ErrorKind::InvalidTally, format!("the tally is larger than {cause} 1 GiB"));
    let length = saved.len() + text.len();
    if length > MAX_TALLY_BYTES {
        return Err(too_large("the limit of"));
    } else if length > saved.capacity() {
        let room = (length + length / 4).min(MAX_TALLY_BYTES) - saved.len();
        saved.try_reserve_exact(room).map_err(|_| too_large("the free memory; the limit is"))?;
    }
    saved.extend_from_slice(text);
    Ok(())
}
