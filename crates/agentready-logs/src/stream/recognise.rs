//! Takes a log's fingerprint as it passes, and leaves out a start that a [`Ledger`] has counted before.

use super::lines::LineCutter;
use super::{Block, Body, Emit};
use crate::tally::{Fingerprinter, Source};
use crate::{Counter, Ledger};

#[derive(Default)]
pub struct Recogniser {
    print: Fingerprinter,
    trial: Option<Trial>,
    /// The known logs that ended within this one, and whether their text was the same.
    compared: Vec<(Source, bool)>,
    is_open: bool,
}

/// While the log may still prove to be a known one, its lines are counted here, where they can be dropped.
struct Trial {
    ledger: Ledger,
    counter: Box<Counter>,
    /// The known logs that end before the next mark.
    ending: Vec<Source>,
}

impl Recogniser {
    pub fn after(ledger: &Ledger) -> Self {
        let counter = Box::new(Counter::new(&ledger.options));
        let mut trial = Trial { ledger: ledger.clone(), counter, ending: Vec::new() };
        Self { trial: trial.look_up(&[]).then_some(trial), ..Self::default() }
    }

    pub fn push(&mut self, mut text: &[u8], cutter: &mut LineCutter, emit: Emit<'_>) {
        self.is_open = text.last().map_or(self.is_open, |last| *last != b'\n');
        while self.trial.is_some() && !text.is_empty() {
            text = &text[self.step_on_trial(text, cutter, emit)..];
        }
        let mut rest = text;
        while !rest.is_empty() {
            rest = &rest[self.print.step(rest)..];
        }
        cutter.push(text, emit);
    }

    pub fn finish(mut self, cutter: &mut LineCutter, emit: Emit<'_>) {
        self.end_trial(emit);
        cutter.finish(emit);
        if let Some(source) = self.print.finish(self.is_open) {
            emit(Block(Body::End(Box::new(source), self.compared)));
        }
    }

    /// Goes on to the next mark or to the end of a known log, and returns how many bytes that took.
    fn step_on_trial(&mut self, text: &[u8], cutter: &mut LineCutter, emit: Emit<'_>) -> usize {
        let Some(trial) = &mut self.trial else { return 0 };
        let distances = trial.ending.iter().filter_map(|log| log.bytes.checked_sub(self.print.bytes));
        let length = distances.filter(|distance| *distance > 0).fold(text.len() as u64, u64::min);
        let marks = self.print.marks.len();
        let taken = self.print.step(&text[..length as usize]);
        // Only a saved tally can fail to count, and these are lines.
        cutter.push(&text[..taken], &mut |block| drop(trial.counter.count(block)));
        let goes_on = self.print.marks.len() == marks || trial.look_up(&self.print.marks);
        for log in trial.ending.iter().filter(|log| log.bytes == self.print.bytes) {
            let is_same = log.crc == self.print.crc();
            if is_same {
                trial.counter.take();
                cutter.drop_unfinished_request(trial.ledger.options.custom_format.clone());
            }
            self.compared.push((log.clone(), is_same));
        }
        if !goes_on {
            self.end_trial(emit);
        }
        taken
    }

    fn end_trial(&mut self, emit: Emit<'_>) {
        if let Some(mut trial) = self.trial.take() {
            emit(Block(Body::Counted(Box::new(trial.counter.take()))));
        }
    }
}

impl Trial {
    /// Whether any known log starts as these marks say.
    fn look_up(&mut self, marks: &[u32]) -> bool {
        let total = self.ledger.total();
        let is_comparable = |log: &&Source| log.bytes > 0 && log.filter == self.ledger.options.filter;
        self.ending = total.sources.ending_after(marks).filter(is_comparable).cloned().collect();
        total.sources.starting_with(marks).any(|log| is_comparable(&log))
    }
}
