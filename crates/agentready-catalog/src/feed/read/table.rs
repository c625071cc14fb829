//! Tables with any common separator. A stray quote costs its own row, and not the rows after it.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::window::Window;
use super::{Piece, Vocabulary, not_a_feed};
use crate::Error;
use crate::feed::finding::{Code, Finding};
use crate::feed::record::{Field, Record};

const SEPARATORS: [u8; 5] = *b"\t,;|~";
/// The header is looked for in this many lines.
const MAX_TITLE_LINES: usize = 50;

pub struct Table {
    columns: Vec<Option<Field>>,
    separator: u8,
    cells: Cells,
}

/// One row, cut at its separators.
struct Cells {
    reader: Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Cells {
    fn new(separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { reader, text: vec![0; 1024], ends: vec![0; 64], count: 0 }
    }

    /// Reads the row that `input` starts with, and gives its length. `None` if a quote is still open.
    fn read(&mut self, input: &[u8]) -> Option<usize> {
        self.reader.reset();
        let (mut consumed, mut written) = (0, 0);
        self.count = 0;
        loop {
            // The last row may lack its line break.
            let is_at_end = consumed >= input.len();
            let rest = if is_at_end { b"\n" } else { &input[consumed..] };
            let (result, read, text, ends) =
                self.reader.read_record(rest, &mut self.text[written..], &mut self.ends[self.count..]);
            (consumed, written, self.count) = (consumed + read, written + text, self.count + ends);
            match result {
                ReadRecordResult::Record => return Some(consumed.min(input.len())),
                ReadRecordResult::OutputFull => self.text.resize(self.text.len() * 2, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(self.ends.len() * 2, 0),
                ReadRecordResult::InputEmpty if !is_at_end => {}
                ReadRecordResult::InputEmpty | ReadRecordResult::End => return None,
            }
        }
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let ends = &self.ends[..self.count];
        [0].iter().chain(ends).zip(ends).map(|(start, end)| &self.text[*start..*end])
    }
}

impl Table {
    /// Finds the header, which is the first line with the most known columns, and consumes it.
    pub fn recognise(window: &mut Window<'_>) -> Result<(Self, Vocabulary), Error> {
        let mut best: Option<(usize, usize, Self, Vocabulary)> = None;
        for separator in SEPARATORS {
            let (mut cells, mut end) = (Cells::new(separator), 0);
            let lines = window.bytes().split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
            for line in lines.take(2 * MAX_TITLE_LINES) {
                end += line.len();
                let Some(_) = cells.read(line) else { continue };
                let names: Vec<_> = cells.iter().map(String::from_utf8_lossy).collect();
                let columns: Vec<_> = names.iter().map(|name| Field::named(name)).collect();
                let known = columns.iter().flatten().count();
                if known > best.as_ref().map_or(1, |(most, ..)| *most) {
                    let table = Self { columns, separator, cells: Cells::new(separator) };
                    best = Some((known, end, table, Vocabulary::of(names.iter().map(AsRef::as_ref))));
                }
            }
        }
        let cause = "it is neither XML nor JSON, and no line names columns such as id, title, link and price";
        let (_, header_end, table, vocabulary) = best.ok_or_else(|| not_a_feed(cause))?;
        window.consume(header_end);
        Ok((table, vocabulary))
    }

    pub fn next(&mut self, window: &mut Window<'_>) -> Result<Option<Piece>, Error> {
        while window.skip_empty_lines()? {
            let line = window.line();
            let (length, piece) = self.read_row(window, line)?;
            window.consume(length);
            if piece.is_some() {
                return Ok(piece);
            }
        }
        Ok(None)
    }

    fn read_row(&mut self, window: &mut Window<'_>, line: u64) -> Result<(usize, Option<Piece>), Error> {
        let end = window.end_of_line(0)?;
        if let Some(length) = self.cells.read(&window.bytes()[..end]) {
            return Ok((length, self.piece(self.cells.iter(), line)));
        }
        // A quote is open at the end of the line. Either a cell has several lines, or the quote is a stray.
        let next_end = window.end_of_line(end)?;
        let (width, separator) = (self.columns.len(), self.separator);
        let next_line = &window.bytes()[end..next_end];
        let is_next_a_row = self.cells.read(next_line).is_some() && self.cells.count == width;
        let count_separators = |text: &[u8]| memchr::memchr_iter(separator, text).count();
        let is_whole = count_separators(&window.bytes()[..end]) + 1 == width;
        if !(is_whole && (is_next_a_row || count_separators(next_line) + 1 == width)) {
            let length =
                window.find(|bytes| self.cells.read(bytes).filter(|length| *length < bytes.len()))?;
            let length = length.or_else(|| self.cells.read(window.bytes()));
            if let Some(length) = length.filter(|_| self.cells.count == width || !is_next_a_row) {
                return Ok((length, self.piece(self.cells.iter(), line)));
            }
        }
        let cells = window.bytes()[..end].split(|byte| *byte == separator).map(|cell| match cell {
            [b'"', inner @ .., b'"'] => inner,
            _ => cell,
        });
        let mut piece = self.piece(cells, line);
        if let Some(Piece::Item(record)) = &mut piece {
            let fix = "Put the whole cell in quotes, and double each quote inside it.";
            let fault = Finding::new(Code::Malformed, "A cell opens a quote that it does not close.", fix);
            record.is_damaged |= !is_whole;
            record.faults = vec![fault.on_line(line)];
        }
        Ok((end, piece))
    }

    /// `None` for an empty row, a comment and a repeated header.
    fn piece<'a>(&self, cells: impl Iterator<Item = &'a [u8]>, line: u64) -> Option<Piece> {
        let mut record = Record::starting_at(line);
        let (mut filled, mut width, mut is_header, mut is_comment) = (0, 0, true, false);
        for (index, cell) in cells.enumerate().filter(|(_, cell)| !cell.trim_ascii().is_empty()) {
            (filled, width) = (filled + 1, index + 1);
            is_comment |= index == 0 && cell.starts_with(b"#");
            if let Some(Some(field)) = self.columns.get(index) {
                let value = String::from_utf8_lossy(cell);
                is_header = is_header && Field::named(&value) == Some(*field);
                record.add(*field, without_text_marks(value.trim()));
            }
        }
        if filled == 0 || (filled == 1 && is_comment) || (filled > 1 && is_header) {
            return None;
        }
        if filled == 1 && self.columns.len() > 2 {
            let fault = Finding::new(Code::Malformed, "The row has one cell, and is no item.", "Remove it.");
            return Some(Piece::Fault(fault.warning().on_line(line)));
        }
        if width > self.columns.len() {
            let message = format!("The row has {width} cells, and the header has {}.", self.columns.len());
            let fix = "Put quotes around each cell that holds the separator, such as a decimal comma.";
            record.damage(Finding::new(Code::Malformed, message, fix).on_line(line));
        }
        Some(Piece::Item(record))
    }
}

/// Spreadsheets keep leading zeros by writing `="0123"` or `'0123`.
fn without_text_marks(cell: &str) -> &str {
    let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let quoted = || cell.strip_prefix('\'').filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
    formula.or_else(quoted).unwrap_or(cell)
}
