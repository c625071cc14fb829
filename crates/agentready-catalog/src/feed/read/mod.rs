//! Reads a feed of any format as a stream of items.
//!
//! A [`Window`] gives the text. [`Xml`], [`Table`] and [`Json`] cut it into records, and
//! [`validate`](super::validate) makes each a typed item.

mod json;
mod objects;
mod table;
mod window;
mod xml;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;

use self::json::{Json, Parsed};
use self::table::Table;
use self::window::Window;
use self::xml::Xml;
use super::finding::{Code, Finding};
use super::record::{Record, squeezed};
use super::validate::{self, Rules};
use super::{Destination, FeedItem, FeedOptions, Format};
use crate::{Error, ErrorKind};

/// JSON is no feed unless one of its first objects is a product.
const MAX_OBJECTS_BEFORE_A_PRODUCT: usize = 100;
/// Past this many faults between the items, the rest of the file is taken to be something else.
const MAX_FAULTS: usize = 10_000;

/// Reads a feed item by item, in constant memory. The format, gzip and the encoding are recognised.
///
/// A broken item is given with its [`findings`](FeedItem::findings), and reading goes on. An error ends it.
///
/// ```
/// use agentready_catalog::feed::{Code, FeedOptions, FeedReader, Format};
///
/// let table = "Spring range\nID;Title;Link;Price;Availability\nmug;Mug;https://shop.example/mug;12,50 EUR;In Stock\n";
/// let mut reader = FeedReader::new(table.as_bytes(), &FeedOptions::default())?;
/// assert_eq!(reader.format(), Format::GoogleTable);
///
/// let mug = reader.next().expect("an item")?;
/// assert_eq!((mug.id(), mug.line()), (Some("mug"), 3));
/// assert_eq!(mug.price().map(ToString::to_string).as_deref(), Some("12.50 EUR"));
/// let first = &mug.findings()[0];
/// assert_eq!((first.code(), first.field()), (Code::MissingField, Some("description")));
/// # Ok::<(), agentready_catalog::Error>(())
/// ```
pub struct FeedReader<'a> {
    window: Window<'a>,
    syntax: Syntax,
    format: Format,
    rules: Rules,
    options: FeedOptions,
    pending: VecDeque<Piece>,
    faults: Vec<Finding>,
    is_finished: bool,
}

enum Syntax {
    Xml(Xml),
    Table(Box<Table>),
    Json(Json),
}

#[expect(clippy::large_enum_variant, reason = "nearly every piece is an item")]
enum Piece {
    Item(Record),
    /// Of the file, outside any item.
    Fault(Finding),
}

/// Whose names a table's columns or an object's members have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Vocabulary {
    Google,
    /// Google's, and some of OpenAI's own beside them.
    Mixed,
    Openai,
}

impl Vocabulary {
    fn of<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let of_name = |name| match squeezed(name, &mut [0; 32]) {
            Some(b"itemid" | b"imageurl") => Self::Openai,
            Some(b"enablesearch" | b"enablecheckout" | b"iseligiblesearch") => Self::Mixed,
            _ => Self::Google,
        };
        names.map(of_name).max().unwrap_or(Self::Google)
    }
}

impl<'a> FeedReader<'a> {
    /// The most that a feed may hold once it is unpacked.
    pub const MAX_BYTES: u64 = window::MAX_FEED_BYTES;

    /// Reads the start of `source`. Fails with [`ErrorKind::InvalidFeed`] if that is no product feed.
    pub fn new(source: impl Read + Send + 'a, options: &FeedOptions) -> Result<Self, Error> {
        let mut window = Window::open(source)?;
        let head = String::from_utf8_lossy(window.bytes()).into_owned();
        let mut objects = Vec::new();
        let (syntax, format, vocabulary) = match head.trim_start().as_bytes() {
            [] => return Err(not_a_feed("it is empty")),
            [b'<', ..] => {
                let (xml, format) = Xml::recognise(&head)?;
                (Syntax::Xml(xml), format, Vocabulary::Google)
            }
            [b'{' | b'[', ..] => {
                let mut json = Json::recognise(&head);
                let (format, vocabulary) = first_product(&mut json, &mut window, &mut objects)?;
                (Syntax::Json(json), format, vocabulary)
            }
            _ => {
                let (table, vocabulary) = Table::recognise(&mut window)?;
                let format =
                    if vocabulary == Vocabulary::Google { Format::GoogleTable } else { Format::OpenaiTable };
                (Syntax::Table(Box::new(table)), format, vocabulary)
            }
        };
        let mut reader = Self {
            window,
            syntax,
            format,
            rules: Rules::of(format, vocabulary, options.destination),
            options: options.clone(),
            pending: VecDeque::new(),
            faults: Vec::new(),
            is_finished: false,
        };
        objects.into_iter().for_each(|object| reader.queue(object));
        if matches!(reader.syntax, Syntax::Xml(_)) && options.destination == Some(Destination::Openai) {
            let fix = "Export the same columns as CSV or TSV.";
            reader.faults.push(Finding::new(Code::Malformed, "OpenAI does not take XML feeds.", fix));
        }
        Ok(reader)
    }

    /// How the feed is written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// What was wrong so far outside any item. [`Code::Incomplete`] says that the feed is cut short.
    pub fn faults(&self) -> &[Finding] {
        &self.faults
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    fn queue(&mut self, (line, object): Parsed) {
        match object {
            Ok(object) => {
                let records = objects::records(object, self.format, line, &self.options);
                self.pending.extend(records.into_iter().map(Piece::Item));
            }
            Err(fault) if fault.code() == Code::Incomplete => self.pending.push_back(Piece::Fault(fault)),
            Err(fault) => {
                let mut record = Record::starting_at(line);
                record.damage(fault);
                self.pending.push_back(Piece::Item(record));
            }
        }
    }

    fn next_item(&mut self) -> Result<Option<FeedItem>, Error> {
        loop {
            let piece = match (self.pending.pop_front(), &mut self.syntax) {
                (Some(piece), _) => Some(piece),
                (None, Syntax::Xml(xml)) => xml.next(&mut self.window)?,
                (None, Syntax::Table(table)) => table.next(&mut self.window)?,
                (None, Syntax::Json(json)) => {
                    let Some(object) = json.next(&mut self.window)? else { return Ok(None) };
                    self.queue(object);
                    continue;
                }
            };
            match piece {
                Some(Piece::Item(record)) => return Ok(Some(validate::item(record, self.rules))),
                Some(Piece::Fault(fault)) if self.faults.len() < MAX_FAULTS => self.faults.push(fault),
                Some(Piece::Fault(_)) => return Err(not_a_feed("over 10,000 of its lines are no items")),
                None => return Ok(None),
            }
        }
    }
}

impl Iterator for FeedReader<'_> {
    type Item = Result<FeedItem, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.is_finished { None } else { self.next_item().transpose() };
        self.is_finished = !matches!(next, Some(Ok(_)));
        next
    }
}

impl fmt::Debug for FeedReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FeedReader").field("format", &self.format).finish_non_exhaustive()
    }
}

/// Reads objects into `read` until one shows the format.
fn first_product(
    json: &mut Json,
    window: &mut Window<'_>,
    read: &mut Vec<Parsed>,
) -> Result<(Format, Vocabulary), Error> {
    while read.len() < MAX_OBJECTS_BEFORE_A_PRODUCT {
        let Some(next) = json.next(window)? else { break };
        let object = next.1.as_ref().ok();
        let found = object.and_then(|object| {
            Some((objects::format_of(object)?, Vocabulary::of(object.keys().map(String::as_str))))
        });
        read.push(next);
        if let Some(found) = found {
            return Ok(found);
        }
    }
    Err(match read.first() {
        None => no_items(),
        Some((_, Err(fault))) => {
            not_a_feed(&format!("line {}: {}", fault.line.unwrap_or(1), fault.message()))
        }
        Some(_) => not_a_feed("its JSON objects have no product fields such as id, title and price"),
    })
}

fn not_a_feed(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidFeed, format!("not a product feed: {cause}"))
}

pub(super) fn no_items() -> Error {
    Error::new(ErrorKind::EmptyFeed, "the feed has no items")
}

fn cut_short(line: u64, message: &'static str) -> Finding {
    Finding::new(Code::Incomplete, message, "Export or download the feed again, in full.").on_line(line)
}
