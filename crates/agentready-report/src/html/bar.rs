//! A small drawing beside a figure. It repeats the figure, so screen readers skip it.

use agentready_score::Rate;
use askama::Template;
use askama::filters::HtmlSafe;

use super::{Tone, extent};

#[derive(Template)]
#[template(path = "html/bar.html")]
pub struct Bar {
    segments: Vec<Segment>,
    /// An estimate, which makes the one segment its interval.
    point: Option<(u8, Tone)>,
}

struct Segment {
    start: f64,
    width: f64,
    tone: Tone,
}

impl HtmlSafe for Bar {}

impl Bar {
    /// Parts laid end to end on a track of length `whole`.
    pub fn new(parts: impl IntoIterator<Item = (u64, Tone)>, whole: u64) -> Self {
        let mut end = 0.0;
        let segments = parts.into_iter().filter(|(part, _)| *part > 0).map(|(part, tone)| {
            let segment = Segment { start: end, width: extent(part, whole), tone };
            end += segment.width;
            segment
        });
        Self { segments: segments.collect(), point: None }
    }

    /// A rate as a dot within its interval.
    pub fn estimate(rate: Rate, tone: Tone) -> Self {
        let (low, high) = rate.interval();
        let interval = Segment { start: low.into(), width: high.saturating_sub(low).into(), tone };
        Self { segments: vec![interval], point: Some((rate.percent(), tone)) }
    }
}
