//! CSV exports. They are rewritten as W3C lines with tabs, which the usual column reader then takes.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::format::{Columns, MAX_LINE_BYTES};

/// How many lines of titles may stand above the header.
const MAX_TITLE_LINES: usize = 10;

pub struct CsvRows {
    reader: Box<Reader>,
    /// The lines still to drop before the header.
    title_lines: usize,
    /// The header as a row, once it has been read.
    header: Option<Vec<u8>>,
    row: Vec<u8>,
}

impl CsvRows {
    /// A rewriter, if one of the first lines of `head` is a header that names the columns of a request.
    pub fn for_head(head: &[u8]) -> Option<Self> {
        let lines = head.split(|&byte| byte == b'\n').take(MAX_TITLE_LINES).enumerate();
        let mut candidates = lines.filter(|(_, line)| !line.starts_with(b"#Fields:"));
        candidates.find_map(|(title_lines, line)| {
            let names_a_log =
                |separator: &u8| Columns::named(line.split(|byte| byte == separator)).describe_requests();
            let reader =
                Box::new(ReaderBuilder::new().delimiter(b",;\t|".iter().copied().find(names_a_log)?).build());
            Some(Self { reader, title_lines, header: None, row: Vec::new() })
        })
    }

    /// The lines that this text completes.
    pub fn lines(&mut self, mut text: &[u8]) -> Vec<u8> {
        let mut lines = Vec::with_capacity(text.len());
        while self.title_lines > 0 {
            let Some((_, rest)) = crate::text::split_once(text, b'\n') else { return lines };
            (text, self.title_lines) = (rest, self.title_lines - 1);
            lines.push(b'\n');
        }
        while !text.is_empty() {
            text = &text[self.read_field(text, &mut lines)..];
        }
        lines
    }

    /// The last line, if the text did not end with a line break.
    pub fn finish(&mut self) -> Vec<u8> {
        let mut lines = Vec::new();
        self.read_field(&[], &mut lines);
        lines
    }

    fn read_field(&mut self, text: &[u8], lines: &mut Vec<u8>) -> usize {
        let mut field = [0; 256];
        let (outcome, taken, length) = self.reader.read_field(text, &mut field);
        if self.row.len() <= MAX_LINE_BYTES {
            self.row.extend(
                field[..length].iter().map(|&byte| if byte.is_ascii_whitespace() { b' ' } else { byte }),
            );
        }
        match outcome {
            ReadFieldResult::Field { record_end: true } => self.end_row(lines),
            ReadFieldResult::Field { .. } if self.row.len() <= MAX_LINE_BYTES => self.row.push(b'\t'),
            _ => {}
        }
        taken
    }

    fn end_row(&mut self, lines: &mut Vec<u8>) {
        match &self.header {
            None => lines.extend(b"#Fields:\t".iter().chain(&*self.header.insert(self.row.clone()))),
            // Joined exports repeat their header.
            Some(header) if *header == self.row || self.row.trim_ascii().is_empty() => {}
            // Lines are trimmed, which would take an empty first or last cell away.
            Some(_) => {
                let first: &[u8] = if self.row.starts_with(b"\t") { b"-" } else { b"" };
                lines.extend([first, &self.row, b"\t-"].concat());
            }
        }
        lines.push(b'\n');
        self.row.clear();
    }
}
