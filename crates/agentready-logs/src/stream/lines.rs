//! Cuts text into blocks of whole lines, each with its line number and its W3C columns.

use std::sync::Arc;

use memchr::{memchr, memchr_iter, memrchr};

use super::linked::Linker;
use super::{Block, Body, Emit, Lines};
use crate::format::{Columns, MAX_LINE_BYTES, Skip};
use crate::ledger::Reading;
use crate::text::{BYTE_ORDER_MARK, after_hole};

pub struct LineCutter {
    pub reading: Arc<Reading>,
    /// The start of a line whose end has not arrived. Past the limit, it stops growing.
    unfinished: Vec<u8>,
    next_line: u64,
    columns: Option<Arc<Columns>>,
    pub linker: Option<Linker>,
}

impl LineCutter {
    pub fn new(reading: Reading) -> Self {
        Self { reading: reading.into(), unfinished: Vec::new(), next_line: 1, columns: None, linker: None }
    }

    pub fn push(&mut self, mut text: &[u8], emit: Emit<'_>) {
        if !self.unfinished.is_empty() {
            let Some(end) = memchr(b'\n', text) else { return self.hold(text) };
            self.hold(&text[..end]);
            self.emit_unfinished(emit);
            text = &text[end + 1..];
        }
        let (whole, rest) = text.split_at(memrchr(b'\n', text).map_or(0, |end| end + 1));
        self.emit_whole(whole, emit);
        self.hold(rest);
    }

    pub fn finish(&mut self, emit: Emit<'_>) {
        if !self.unfinished.is_empty() {
            self.reading.found().open_line = Some(self.next_line);
            self.emit_unfinished(emit);
        }
        if let Some(mut linker) = self.linker.take() {
            self.emit_block(&linker.finish(), Vec::new(), emit);
        }
    }

    fn hold(&mut self, text: &[u8]) {
        let text = if self.unfinished.is_empty() { after_hole(text) } else { text };
        let room = (MAX_LINE_BYTES + 1).saturating_sub(self.unfinished.len());
        self.unfinished.extend_from_slice(&text[..text.len().min(room)]);
    }

    fn emit_unfinished(&mut self, emit: Emit<'_>) {
        let mut line = std::mem::take(&mut self.unfinished);
        line.push(b'\n');
        self.emit_whole(&line, emit);
    }

    /// Emits text that ends with a line feed.
    fn emit_whole(&mut self, text: &[u8], emit: Emit<'_>) {
        if let Some(linker) = self.linker.as_mut().filter(|linker| linker.has_work(text)) {
            let (linked, dropped) = link_lines(linker, text, self.next_line);
            return self.emit_by_columns(&linked, dropped, emit);
        }
        self.emit_by_columns(text, Vec::new(), emit);
    }

    /// Cuts the text wherever the columns change.
    fn emit_by_columns(&mut self, text: &[u8], dropped: Vec<(u64, Skip)>, emit: Emit<'_>) {
        let mut start = 0;
        for at in memchr_iter(b'#', text) {
            let before = text[..at].strip_suffix(BYTE_ORDER_MARK).unwrap_or(&text[..at]);
            if !matches!(before, [] | [.., b'\n']) {
                continue;
            }
            let line = &text[at..at + memchr(b'\n', &text[at..]).unwrap_or(0)];
            if let Some(columns) = Columns::from_directive(line) {
                self.emit_block(&text[start..before.len()], Vec::new(), emit);
                (start, self.columns) = (at, Some(Arc::new(columns)));
            }
        }
        self.emit_block(&text[start..], dropped, emit);
    }

    /// Cuts the text where lines that are counted already begin or end.
    fn emit_block(&mut self, mut text: &[u8], mut dropped: Vec<(u64, Skip)>, emit: Emit<'_>) {
        while !text.is_empty() {
            let (mut lines, mut end) = (memchr_iter(b'\n', text).count() as u64, text.len());
            let stretch = self.reading.stretch_at(self.next_line).1 - self.next_line;
            if stretch < lines {
                (lines, end) =
                    (stretch, memchr_iter(b'\n', text).nth(stretch as usize - 1).map_or(end, |at| at + 1));
            }
            emit(Block(Body::Lines(Lines {
                text: text[..end].into(),
                reading: self.reading.clone(),
                first_line: self.next_line,
                columns: self.columns.clone(),
                dropped: std::mem::take(&mut dropped),
            })));
            (text, self.next_line) = (&text[end..], self.next_line + lines);
        }
    }
}

/// A line that was joined to a later one, or dropped, leaves a blank line, so that numbers stay true.
fn link_lines(linker: &mut Linker, text: &[u8], first_line: u64) -> (Vec<u8>, Vec<(u64, Skip)>) {
    let (mut linked, mut dropped) = (Vec::with_capacity(text.len()), Vec::new());
    let mut start = 0;
    for (end, number) in memchr_iter(b'\n', text).zip(first_line..) {
        if let Err(skip) = linker.link(&text[start..end], &mut linked) {
            dropped.push((number, skip));
        }
        linked.push(b'\n');
        start = end + 1;
    }
    (linked, dropped)
}
