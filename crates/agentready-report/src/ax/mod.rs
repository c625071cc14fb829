//! AgentGlass's results, as text: those of the formulas, and with `ax-scan` those of the scanner.

mod confidence;
#[cfg(feature = "ax-scan")]
mod feed;
#[cfg(feature = "ax-scan")]
mod recipes;
#[cfg(feature = "ax-scan")]
mod scan;
mod score;
mod verification;
