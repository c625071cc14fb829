//! Takes lines off a block, by a fast path where one fits and otherwise by the general parser.

use super::template::Templates;
use super::{Layout, MAX_LINE_BYTES, Skip, plain};
use crate::time::Clock;
use crate::{Request, text};

/// What the fast paths remember from one line to the next.
#[derive(Debug, Default)]
pub struct LineParser {
    clock: Clock,
    templates: Templates,
}

impl LineParser {
    /// Takes the first line off `text`, and reads it into `request`, which returning would copy.
    ///
    /// The result is the line without its surrounding space, or nothing for a blank line or a header.
    #[inline(always)]
    pub fn next<'a>(
        &mut self,
        layout: &Layout,
        text: &mut &'a [u8],
        request: &mut Request<'a>,
    ) -> Result<Option<&'a [u8]>, Skip> {
        let rest = if layout.custom.is_some() || layout.columns.is_some() {
            None
        } else if text.starts_with(b"{") {
            self.templates.parse(text, request, &mut self.clock)
        } else {
            plain::parse(text, request, &mut self.clock)
        };
        let Some(rest) = rest else { return next_of_any_format(layout, text, request) };
        let line = &std::mem::replace(text, rest);
        Ok(Some(line[..line.len() - rest.len()].trim_ascii_end()))
    }
}

#[inline(never)]
fn next_of_any_format<'a>(
    layout: &Layout,
    text: &mut &'a [u8],
    request: &mut Request<'a>,
) -> Result<Option<&'a [u8]>, Skip> {
    let line;
    (line, *text) = text::split_once(text, b'\n').unwrap_or((text, &[]));
    let line = text::after_hole(line);
    if line.len() > MAX_LINE_BYTES {
        return Err(Skip::TooLong);
    }
    let line = text::without_mark(line).trim_ascii();
    // Blank, a header, or the end mark of DOS.
    if matches!(line, [] | [b'#', ..] | [0x1a]) {
        return Ok(None);
    }
    *request = layout.parse(line)?;
    Ok(Some(line))
}
