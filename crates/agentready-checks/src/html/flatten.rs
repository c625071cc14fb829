//! The one pass over the tree, which turns it into an [`Outline`].

use foldhash::{HashMap, HashMapExt};

use super::flags::{Flags, Region};
use super::limit::{MAX_ATTRIBUTE_BYTES, MAX_DEPTH};
use super::outline::{Gap, NameFilter, Node, Outline, Span, Text};
use super::parser::{self, Event, Opening, Parsed};
use super::tags::TagKind;
use super::{ElementId, Limit};

const USUAL_CLASSES: usize = 512;

pub(super) fn flatten(html: &str) -> Result<Outline, Limit> {
    let Parsed { strings, attributes, tags, structure } = parser::parse(html)?;
    let outline = Outline {
        nodes: Vec::with_capacity(structure.size()),
        source: Span::new(0, html.len()),
        tagged: vec![Vec::new(); tags.len()],
        visible: Text::with_room(html.len() / 16),
        full: Text::with_room(html.len() / 16),
        attributes,
        tags,
        ..Outline::default()
    };
    let classes = HashMap::with_capacity(structure.size().min(USUAL_CLASSES));
    let mut builder = Builder { strings: &strings, outline, classes, ..Builder::default() };
    for events in structure.walk() {
        events.iter().try_for_each(|event| builder.add(event))?;
    }
    let Builder { mut outline, foreign_code, .. } = builder;
    outline.strings = strings + &foreign_code;
    Ok(outline)
}

/// An element whose end has not come yet.
#[derive(Clone, Copy, Default)]
struct Open {
    id: ElementId,
    gap: Gap,
    flags: Flags,
    region: Region,
    holds_code: bool,
    in_section: bool,
}

#[derive(Default)]
struct Builder<'a> {
    strings: &'a str,
    outline: Outline,
    open: Vec<Open>,
    /// How deep it is in an element that is passed over.
    skipped: usize,
    /// The text node so far has words, so more of it belongs to their run.
    has_run: bool,
    words: String,
    /// The titles and styles of drawings, which come as text. They will follow `strings`.
    foreign_code: String,
    attribute_bytes: usize,
    /// What each `class` value says. Most come many times.
    classes: HashMap<&'a str, Flags>,
}

impl Builder<'_> {
    fn add(&mut self, event: &Event) -> Result<(), Limit> {
        match event {
            Event::Open(_) if self.skipped > 0 => self.skipped += 1,
            Event::Close if self.skipped > 0 => self.skipped -= 1,
            _ if self.skipped > 0 => {}
            Event::Open(_) if self.open.len() > MAX_DEPTH => return Err(Limit::Depth),
            Event::Open(_) if self.attribute_bytes > MAX_ATTRIBUTE_BYTES => return Err(Limit::TreeWork),
            Event::Open(opening) if self.is_inert(opening) => (self.skipped, self.has_run) = (1, false),
            Event::Open(opening) => self.open(opening),
            Event::Close => self.close(),
            Event::Text(text) => self.text(text.of(self.strings)),
            Event::Space => match self.open.last() {
                Some(open) if !open.holds_code => self.separate(Gap::Space, open.flags),
                _ => self.text(" "),
            },
        }
        Ok(())
    }

    /// Templates and the shapes of a drawing say nothing to a reader.
    fn is_inert(&self, opening: &Opening) -> bool {
        match self.outline.tags[opening.tag].kind {
            TagKind::Template => {
                let attributes = &self.outline.attributes[opening.attributes.range()];
                attributes.iter().all(|(name, _)| name.of(self.strings) != "shadowrootmode")
            }
            TagKind::Shape => opening.is_foreign,
            _ => false,
        }
    }

    fn open(&mut self, opening: &Opening) {
        let (tag, id) = (&self.outline.tags[opening.tag], ElementId(self.outline.nodes.len() as u32));
        let (strings, gap, holds_code) = (self.strings, tag.gap, tag.holds_code);
        let outer = self.open.last().copied().unwrap_or(Open { id, ..Open::default() });

        let (mut own, mut names) = (tag.flags, NameFilter::default());
        let (mut class, mut role, mut html_id) = (Span::default(), "", "");
        // Backwards, so that the first of two equal attributes wins.
        for &(name, value) in self.outline.attributes[opening.attributes.range()].iter().rev() {
            let name = strings.as_bytes().get(name.range()).unwrap_or_default();
            self.attribute_bytes += name.len() + value.range().len() + 1;
            names.add(name);
            match name {
                b"class" => {
                    class = value;
                    own |= *self
                        .classes
                        .entry(value.of(strings))
                        .or_insert_with_key(|own| Flags::of_classes(own));
                }
                b"style" => own |= Flags::of_style(value.of(strings)),
                b"hidden" if value.of(strings) != "until-found" => own |= Flags::HIDDEN,
                b"aria-hidden" if value.of(strings) == "true" => own |= Flags::ARIA_HIDDEN,
                b"href" if &*tag.name == "a" => own |= Flags::LINK,
                b"role" => role = value.of(strings),
                b"id" => html_id = value.of(strings),
                _ => {}
            }
        }
        let landmark = match (role, html_id) {
            ("", "") => tag.landmark[usize::from(outer.in_section)],
            _ => Region::named(&tag.name, role, html_id, outer.in_section),
        };
        let region = landmark.map_or(outer.region, |landmark| outer.region.enter(landmark));
        let in_section = outer.in_section || tag.kind == TagKind::Section || role == "main";
        // A page that hides its whole body until a script runs still serves its content.
        let flags = if tag.kind == TagKind::Page { Flags::NONE } else { outer.flags | own };
        let is_drawing_title = opening.is_foreign && tag.kind == TagKind::Title;

        self.separate(gap, flags);
        let outline = &mut self.outline;
        if !is_drawing_title {
            outline.tagged[opening.tag.index()].push(id);
        }
        outline.nodes.push(Node {
            tag: opening.tag,
            parent: outer.id,
            end: id.0 + 1,
            depth: self.open.len() as u16,
            flags,
            region,
            attributes: opening.attributes,
            names,
            class,
            code: opening.code,
            visible: Span::new(outline.visible.text.len(), 0),
            full: Span::new(outline.full.text.len(), 0),
        });
        self.open.push(Open { id, gap, flags, region, holds_code, in_section });
        self.has_run = false;
    }

    fn close(&mut self) {
        let Some(open) = self.open.pop() else { return };
        let Outline { nodes, visible, full, .. } = &mut self.outline;
        let end = nodes.len() as u32;
        let node = &mut nodes[open.id.index()];
        (node.end, node.visible, node.full) =
            (end, visible.since(node.visible.start), full.since(node.full.start));
        self.separate(open.gap, open.flags);
        self.has_run = false;
    }

    fn text(&mut self, text: &str) {
        let Some(&Open { id, flags, holds_code, .. }) = self.open.last() else { return };
        if holds_code {
            let (code, end) =
                (&mut self.outline.nodes[id.index()].code, self.strings.len() + self.foreign_code.len());
            *code = Span::new(if self.has_run { code.start as usize } else { end }, end + text.len());
            self.foreign_code.push_str(text);
            self.has_run = true;
            return;
        }
        let gap = |is_spaced| if is_spaced { Gap::Space } else { Gap::None };
        self.separate(gap(text.starts_with(char::is_whitespace)), flags);
        let words = collapse(text.trim_ascii(), &mut self.words);
        if !words.is_empty() {
            let owner = (!self.has_run).then_some(id);
            self.outline.full.push(words, owner);
            if !flags.contains(Flags::HIDDEN) {
                self.outline.visible.push(words, owner);
            }
            self.separate(gap(text.ends_with(char::is_whitespace)), flags);
            self.has_run = true;
        }
    }

    fn separate(&mut self, gap: Gap, flags: Flags) {
        self.outline.full.separate(gap);
        if !flags.contains(Flags::HIDDEN) {
            self.outline.visible.separate(gap);
        }
    }
}

/// The words of a trimmed `text` with one space between them, written to `words` unless they already are so.
fn collapse<'a>(text: &'a str, words: &'a mut String) -> &'a str {
    // Without an early exit, the compiler checks many bytes at once.
    let pairs = text.bytes().zip(text.as_bytes().get(1..).unwrap_or_default());
    let is_odd = |(byte, &next): (u8, &u8)| (byte < b' ') | (next > 0x7f) | ((byte == b' ') & (next == b' '));
    if !pairs.fold(false, |any, pair| any | is_odd(pair)) {
        return text;
    }
    words.clear();
    if text.is_ascii() {
        for word in text.split_ascii_whitespace() {
            words.push_str(word);
            words.push(' ');
        }
    } else {
        for c in text.chars() {
            match c {
                // Soft hyphens, zero-width spaces and direction marks show nothing.
                '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
                _ if !c.is_whitespace() => words.push(c),
                _ if !words.is_empty() && !words.ends_with(' ') => words.push(' '),
                _ => {}
            }
        }
    }
    words.strip_suffix(' ').unwrap_or(words)
}
