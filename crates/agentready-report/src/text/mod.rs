//! The parts that text reports are built from: styles, wrapping and tables.

mod table;

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};
pub use table::{table, wide_table};

const WIDTH: usize = 100;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const FAIR: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// `text` in a style. Plain text is made by stripping the styles again.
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

/// What `write` puts into a string, which takes any text without failing.
pub fn written(write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    let _ = write(&mut text);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_cannot_steer_the_terminal() {
        assert_eq!(plain("a\x1b[2J\u{9b}\u{202e}\nb é"), "a\\u{1b}[2J\\u{9b}\\u{202e} b é");
    }
}
