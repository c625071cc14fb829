//! One measured figure, and the limit that it must keep.

use std::fmt;

/// What a figure may not pass. Each lies at or just under the last measured value, so that a fall shows.
#[derive(Clone, Copy)]
pub enum Limit {
    /// The lowest F1, in thousandths.
    F1(usize),
    /// The fewest cases that have to hold, in thousandths of all.
    AtLeast(usize),
    /// The most cases that may hold.
    AtMost(usize),
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::F1(floor) => write!(formatter, ">= {:.3}", *floor as f64 / 1000.0),
            Self::AtLeast(floor) => write!(formatter, ">= {:.1}%", *floor as f64 / 10.0),
            Self::AtMost(ceiling) => write!(formatter, "<= {ceiling}"),
        }
    }
}

/// A case adds `count` out of `of` to its figure.
struct Case {
    count: usize,
    of: usize,
    note: String,
}

pub struct Figure {
    pub name: &'static str,
    pub limit: Limit,
    cases: Vec<Case>,
}

impl Figure {
    pub fn new(name: &'static str, limit: Limit) -> Self {
        Self { name, limit, cases: Vec::new() }
    }

    /// Adds a case in which what the figure counts holds, or does not.
    pub fn count(&mut self, holds: bool, note: String) {
        self.cases.push(Case { count: holds.into(), of: 1, note });
    }

    /// Adds a prediction. F1 is 2TP ÷ (2TP + FP + FN), which is 2TP ÷ (predictions + labelled pages).
    pub fn predict<T: PartialEq + fmt::Debug>(&mut self, found: Option<T>, accepted: &[T], note: &str) {
        let is_right = found.as_ref().is_some_and(|found| accepted.contains(found));
        let of = usize::from(found.is_some()) + usize::from(!accepted.is_empty());
        let note = format!("{note}: {found:?}, not {accepted:?}");
        self.cases.push(Case { count: 2 * usize::from(is_right), of, note });
    }

    fn total(&self) -> (usize, usize) {
        self.cases.iter().fold((0, 0), |(count, of), case| (count + case.count, of + case.of))
    }

    pub fn cell(&self) -> String {
        match (self.total(), self.limit) {
            ((_, 0), _) => "-".to_owned(),
            ((count, of), Limit::F1(_)) => format!("{:.3}", count as f64 / of as f64),
            ((count, of), _) => format!("{count}/{of}"),
        }
    }

    pub fn holds(&self) -> bool {
        let (count, of) = self.total();
        (of > 0 || matches!(self.limit, Limit::AtLeast(0)))
            && match self.limit {
                Limit::F1(floor) | Limit::AtLeast(floor) => 1000 * count >= floor * of,
                Limit::AtMost(ceiling) => count <= ceiling,
            }
    }

    /// The cases that count against the figure.
    pub fn misses(&self) -> impl Iterator<Item = &str> {
        let is_bad = |case: &&Case| match self.limit {
            Limit::AtMost(_) => case.count > 0,
            _ => case.count < case.of,
        };
        self.cases.iter().filter(is_bad).map(|case| case.note.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_prediction_is_both_a_false_positive_and_a_false_negative() {
        let mut figure = Figure::new("price", Limit::F1(401));
        figure.predict(Some(1), &[1], "right");
        figure.predict(Some(2), &[1], "wrong");
        figure.predict(None, &[1], "missed");
        figure.predict(None, &[0; 0], "rightly none");
        assert_eq!(figure.cell(), "0.400");
        assert!(!figure.holds());
        assert_eq!(figure.misses().count(), 2);
    }
}
