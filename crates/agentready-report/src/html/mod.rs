//! The parts that HTML reports are built from. A [`Page`] holds [`Section`]s, and a section holds blocks
//! such as a [`Table`] or a [`Chart`]. Each kind of result arranges them in its own `html.rs`.
//!
//! A block is a template that escapes its text. No block has a handler or a `style` attribute, so the
//! page's policy can forbid everything but its one style sheet, its embedded pictures and its own script.

mod bar;
mod blocks;
mod branding;
mod chart;
mod link;
mod page;
mod table;

pub use bar::Bar;
pub use blocks::{Callout, Figure, Figures, Legend};
pub use branding::{Branding, LogoError};
pub use chart::Chart;
pub use link::{Link, site_name};
pub use page::{Page, Section};
pub use table::{Cell, Table};

/// What stands in for a figure that the input cannot show.
const NOT_MEASURABLE: &str = "not measurable";

/// A colour of the style sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Fair,
    Bad,
    Neutral,
    Primary,
    Secondary,
    Tertiary,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Fair => "fair",
            Self::Bad => "bad",
            Self::Neutral => "neutral",
            Self::Primary => "primary",
            Self::Secondary => "secondary",
            Self::Tertiary => "tertiary",
        }
    }
}

/// `part` as a percentage of a drawing's `whole`.
fn extent(part: u64, whole: u64) -> f64 {
    (100.0 * part as f64 / whole.max(1) as f64).min(100.0)
}
