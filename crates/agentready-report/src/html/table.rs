//! A table whose first cell names its row. On a phone, a wide one becomes a list of cards.

use askama::Template;
use askama::filters::HtmlSafe;

use super::{Bar, Legend, Link, NOT_MEASURABLE, Tone};
use crate::wording::count;

#[derive(Template)]
#[template(path = "html/table.html")]
pub struct Table {
    caption: String,
    columns: Vec<Column>,
    rows: Vec<Vec<Cell>>,
    legend: Option<Legend>,
    note: Option<String>,
    is_folded: bool,
}

struct Column {
    title: String,
    class: &'static str,
}

#[derive(Default, Template)]
#[template(path = "html/cell.html")]
pub struct Cell {
    text: String,
    class: &'static str,
    badge: Option<Tone>,
    link: Option<Link>,
    bar: Option<Bar>,
    note: Option<String>,
}

impl HtmlSafe for Table {}
impl HtmlSafe for Cell {}

impl Table {
    /// `None` without rows. A title starts with `>` for a column of numbers, and with `~` for one of bars.
    pub fn new<const N: usize>(
        caption: &str,
        titles: [&'static str; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Option<Self> {
        Self::of_columns(caption, titles.map(Column::new).into(), rows.into_iter().map(Vec::from).collect())
    }

    /// A table with a column of equal width for each of `peers`, after the one that names the rows.
    pub fn of_peers(
        caption: &str,
        first: &'static str,
        peers: &[&str],
        rows: Vec<Vec<Cell>>,
    ) -> Option<Self> {
        let peers = peers.iter().map(|&title| Column { title: title.to_owned(), class: "peer" });
        Self::of_columns(caption, [Column::new(first)].into_iter().chain(peers).collect(), rows)
    }

    fn of_columns(caption: &str, columns: Vec<Column>, rows: Vec<Vec<Cell>>) -> Option<Self> {
        (!rows.is_empty()).then(|| Self {
            caption: caption.to_owned(),
            columns,
            rows,
            legend: None,
            note: None,
            is_folded: false,
        })
    }

    pub fn with_legend(self, keys: &[(&'static str, Tone)]) -> Self {
        Self { legend: Some(Legend::new(keys)), ..self }
    }

    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// Shows only the caption until the reader opens it.
    pub fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }
}

impl Column {
    fn new(marked: &'static str) -> Self {
        let (title, class) = match marked.split_at_checked(1) {
            Some((">", title)) => (title, "number"),
            Some(("~", title)) => (title, "drawn"),
            _ => (marked, "words"),
        };
        Self { title: title.to_owned(), class }
    }
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A figure, or "not measurable".
    pub fn measured(figure: Option<String>) -> Self {
        figure.map_or_else(|| Self { class: "absent", ..Self::text(NOT_MEASURABLE) }, Self::text)
    }

    pub fn count(number: impl Into<Option<u64>>) -> Self {
        match number.into() {
            Some(0) => Self { class: "zero", ..Self::text("0") },
            number => Self::measured(number.map(count)),
        }
    }

    /// A path or an identifier.
    pub fn code(text: impl Into<String>) -> Self {
        Self { class: "code", ..Self::text(text) }
    }

    pub fn badge(text: impl Into<String>, tone: Tone) -> Self {
        Self { badge: Some(tone), ..Self::text(text) }
    }

    pub fn link(link: Link) -> Self {
        Self { link: Some(link), ..Self::default() }
    }

    pub fn with_bar(self, bar: Bar) -> Self {
        Self { bar: Some(bar), ..self }
    }

    /// Adds a quieter second line, unless it is empty.
    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()).filter(|note| !note.is_empty()), ..self }
    }
}
