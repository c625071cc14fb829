//! The shape of a real browser's or app's agent. All text here is lower case.

use std::ops::Range;

use super::agent::{Why, is_name_byte};
use super::signs::Marks;
use super::words::Mark;
use crate::text::find;

pub struct Shape<'a> {
    /// Whether it follows the `Mozilla/5.0 (platform) engine` convention.
    is_mozilla: bool,
    /// A phone, tablet, television or console, where apps add names of every kind to the agent.
    pub is_personal_device: bool,
    /// The maker and model of such a device.
    pub device: &'a [u8],
}

impl<'a> Shape<'a> {
    pub fn of(agent: &'a [u8], marks: &Marks) -> Self {
        let is_personal_device = marks.has(Mark::Device);
        let platform = &agent[first_comment(agent)];
        // A bot that poses as a phone puts its name and version after the model.
        let mut parts = platform.split(|&byte| byte == b';');
        let is_product = |part: &[u8]| part.contains(&b'/') && find(part, b"build/").is_none();
        let length: usize = parts
            .by_ref()
            .take_while(|part| !is_product(part) && part.trim_ascii() != b"compatible")
            .map(|part| part.len() + 1)
            .sum();
        let device = if is_personal_device { &platform[..length.min(platform.len())] } else { &[] };
        Self { is_mozilla: agent.starts_with(b"mozilla"), is_personal_device, device }
    }

    /// What, if anything, no browser would have written.
    pub fn fault(&self, agent: &[u8], marks: &Marks) -> Option<Why> {
        if let Some(name) = announced(agent, marks) {
            return Some(Why::Announced(name));
        }
        let is_bare_word = agent.iter().all(u8::is_ascii_alphabetic);
        let has_platform = marks.has(Mark::Desktop)
            || (agent.starts_with(b"mozilla/5.0 (")
                && [&b"safari/"[..], b"gecko/20100101"].iter().any(|mark| find(agent, mark).is_some()));
        let is_desktop =
            has_platform && marks.has(Mark::Engine) && (self.is_mozilla || marks.has(Mark::DesktopApp));
        let is_browser = !is_bare_word && (is_desktop || self.is_personal_device || marks.has(Mark::Browser));
        (!is_browser).then_some(Why::NoBrowserShape)
    }
}

/// What stands between the first bracket and its partner.
fn first_comment(agent: &[u8]) -> Range<usize> {
    let start = memchr::memchr(b'(', agent).map_or(agent.len(), |at| at + 1);
    let mut depth = 1;
    let length = agent[start..].iter().take_while(|&&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth > 0
    });
    start..start + length.count()
}

/// A name after `compatible;` or inside `(KHTML, like Gecko; …)`, unless it is a browser's or a platform's.
fn announced(agent: &[u8], marks: &Marks) -> Option<Range<usize>> {
    let after = |lead: &[u8]| find(agent, lead).map(|at| at + lead.len());
    [after(b"compatible;"), after(b"like gecko;"), after(b"like gecko,")].into_iter().flatten().find_map(
        |lead| {
            let start = lead + agent[lead..].iter().take_while(|byte| b" ;".contains(byte)).count();
            let name = start..start + agent[start..].iter().take_while(|byte| is_name_byte(byte)).count();
            let is_known = [Mark::Engine, Mark::Browser, Mark::Desktop, Mark::Device]
                .iter()
                .any(|mark| marks.has_within(*mark, &name));
            (name.len() > 1 && !is_known && !agent[start..].starts_with(b"gzip(")).then_some(name)
        },
    )
}
