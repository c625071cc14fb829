//! Colours, warnings and progress, and keeping outside text from acting on a terminal.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

const WIDTH: usize = 100;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const FAIR: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// `text` in a style. [`Output::write_text`](crate::output::Output::write_text) drops it off a terminal.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Outside text as one harmless line: control and direction characters are spelt out.
pub fn plain(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        match character {
            '\n' | '\r' | '\t' => line.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                line.extend(character.escape_unicode())
            }
            _ if character.is_control() => line.extend(character.escape_unicode()),
            _ => line.push(character),
        }
    }
    line
}

/// Text made [`plain`] and broken at spaces into lines that fit a terminal, each behind `indent` spaces.
pub fn wrap(text: impl Display, indent: usize) -> String {
    let mut lines = vec![String::new()];
    for word in plain(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if indent + line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| format!("{:indent$}{line}", "")).collect::<Vec<_>>().join("\n")
}

/// Tells the user something on standard error.
pub fn note(message: impl Display) {
    say("", message);
}

pub fn warn(message: impl Display) {
    say(&paint(FAIR.bold(), "warning: "), message);
}

pub fn error(message: impl Display) {
    say(&paint(BAD.bold(), "error: "), message);
}

fn say(prefix: &str, message: impl Display) {
    let lines: Vec<_> = message.to_string().lines().map(plain).collect();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{prefix}{}", lines.join("\n  "));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_cannot_steer_the_terminal() {
        assert_eq!(plain("a\x1b[2J\u{9b}\u{202e}\nb é"), "a\\u{1b}[2J\\u{9b}\\u{202e} b é");
    }
}
