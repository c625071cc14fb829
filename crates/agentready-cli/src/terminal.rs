//! Warnings and progress, on standard error.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use agentready_report::plain;
use agentready_score::Secrets;
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

/// Tells the user something on standard error.
pub fn note(message: impl Display) {
    say(Style::new(), "", message);
}

pub fn warn(message: impl Display) {
    say(AnsiColor::Yellow.on_default().bold(), "warning: ", message);
}

pub fn error(message: impl Display) {
    say(AnsiColor::Red.on_default().bold(), "error: ", message);
}

fn say(style: Style, prefix: &str, message: impl Display) {
    let lines: Vec<_> = without_secrets(&message.to_string()).lines().map(plain).collect();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{prefix}{style:#}{}", lines.join("\n  "));
}

/// A message with the login and the tokens taken out of every address in it, because CI logs are often public.
pub fn without_secrets(message: &str) -> String {
    let is_address = |word: &str| word.contains("://") || word.contains('?');
    let words = message.split_inclusive(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '`'));
    let cleaned = words.map(|word| {
        let address = word.trim_end_matches(|c: char| c.is_whitespace() || "\"'`:,.)".contains(c));
        let shown = if is_address(address) { Secrets::public_address(address) } else { address.to_owned() };
        shown + &word[address.len()..]
    });
    cleaned.collect()
}

/// A progress display on standard error, drawn only on a terminal. `template` is indicatif's.
pub fn progress(template: &str, length: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = length.map_or_else(ProgressBar::new_spinner, ProgressBar::new).with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}
