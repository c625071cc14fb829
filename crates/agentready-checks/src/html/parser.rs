//! Turns HTML into the events of the tree that the standard gives it, within the limits.
//!
//! Nearly all of a page is well nested, and is written down as it comes. Only at a token that may set off one of
//! the standard's repairs does the [`Tree`] catch up, and it then takes each finished stretch as one node.

use std::ops::Range;

use ego_tree::iter::Edge;
use foldhash::HashMap;
use html5ever::ns;
use htmlize::Context;
use scraper::{Html, Node};

use super::Limit;
use super::lexer::{Lexer, Token};
use super::limit::{MAX_DEPTH, MAX_NODES, MAX_TAG_NAMES, MAX_TREE_WORK};
use super::nesting::{Content, Place};
use super::outline::Span;
use super::references::unescape_into;
use super::tags::{TagId, Tags};
use super::tree::{self, Tree};

const TOKENS_BETWEEN_CHECKS: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Event {
    Open(Opening),
    Close,
    Text(Span),
    /// Text of white space alone.
    Space,
}

#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub(super) tag: TagId,
    /// It is SVG or MathML.
    pub(super) is_foreign: bool,
    pub(super) attributes: Span,
    /// The body of a script or the like.
    pub(super) code: Span,
}

/// A page after parsing. [`Structure::walk`] gives its tree.
pub(super) struct Parsed {
    /// The source, followed by the names and texts that differ from it. All spans count in this.
    pub(super) strings: String,
    pub(super) attributes: Vec<(Span, Span)>,
    pub(super) tags: Tags,
    pub(super) structure: Structure,
}

pub(super) struct Structure {
    events: Vec<Event>,
    /// The whole tree, in order, as ranges of `events`.
    order: Vec<Range<usize>>,
}

impl Structure {
    /// Two texts in a row are one text node.
    pub(super) fn walk(&self) -> impl Iterator<Item = &[Event]> {
        self.order.iter().map(|run| &self.events[run.clone()])
    }

    /// About how many elements there are.
    pub(super) fn size(&self) -> usize {
        self.events.len() / 3
    }
}

pub(super) fn parse(html: &str) -> Result<Parsed, Limit> {
    // Growing a list would copy it several times, so each starts at the size that most pages need.
    let mut strings = String::with_capacity(html.len() + html.len() / 4);
    strings.push_str(html);
    let mut parser = Parser {
        html,
        lexer: Lexer::new(html),
        strings,
        tags: Tags::default(),
        short_names: HashMap::default(),
        events: Vec::with_capacity(html.len() / 32),
        closes: 0,
        first_unsent: 0,
        unsent_open: Vec::new(),
        tree: Tree::new(),
        styles: HashMap::default(),
    };
    parser.run()?;
    Ok(parser.finish())
}

/// An open element that the tree builder has not been told of.
struct Unsent {
    event: usize,
    tag: TagId,
    /// Its start tag, from the name on.
    source: Range<usize>,
    inside: Place,
}

struct Parser<'a> {
    html: &'a str,
    lexer: Lexer<'a>,
    strings: String,
    tags: Tags,
    /// Names as written, with their bytes read as a number, which is quicker to look up.
    short_names: HashMap<u64, TagId>,
    events: Vec<Event>,
    closes: usize,
    first_unsent: usize,
    unsent_open: Vec<Unsent>,
    tree: Tree,
    /// The builder reopens at most three equal formatting tags, so equal tags must get equal numbers.
    styles: HashMap<&'a str, usize>,
}

impl Parser<'_> {
    fn run(&mut self) -> Result<(), Limit> {
        let (mut tokens, mut work) = (0, 0);
        while let Some(token) = self.lexer.next()? {
            match token {
                Token::Space => self.text(None),
                Token::Text(text) => {
                    let text = self.unescaped(text, Context::General);
                    self.text(Some(text));
                }
                Token::Cdata => {
                    self.catch_up();
                    let text = self.lexer.cdata(self.tree.is_in_foreign_element());
                    self.tree.text(&self.html[text]);
                }
                Token::Start { name, self_closing } => self.start_tag(name, self_closing),
                Token::End { name } => self.end_tag(name),
            }
            tokens += 1;
            if tokens % TOKENS_BETWEEN_CHECKS == 0 {
                self.check_limits(&mut work)?;
            }
        }
        Ok(())
    }

    /// The builder and the readers may walk all open elements for each token, so their number is its cost.
    fn check_limits(&mut self, work: &mut usize) -> Result<(), Limit> {
        let open = self.tree.depth() + self.unsent_open.len();
        *work += open * TOKENS_BETWEEN_CHECKS;
        // The outline applies the exact depth.
        if open > 3 * MAX_DEPTH {
            Err(Limit::Depth)
        } else if self.tags.len() > MAX_TAG_NAMES {
            Err(Limit::TagNames)
        } else if *work > MAX_TREE_WORK {
            Err(Limit::TreeWork)
        } else if self.tree.nodes().max(self.events.len() - self.closes) > MAX_NODES {
            Err(Limit::Nodes)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn place(&mut self) -> Place {
        self.unsent_open.last().map_or_else(|| self.tree.place(), |open| open.inside)
    }

    #[inline(always)]
    fn text(&mut self, text: Option<Span>) {
        if self.place().takes_text() {
            return self.events.push(text.map_or(Event::Space, Event::Text));
        }
        self.catch_up();
        self.tree.text(text.map_or(" ", |text| text.of(&self.strings)));
    }

    fn start_tag(&mut self, name: Range<usize>, self_closing: bool) {
        let source = name.start..self.lexer.position();
        let (tag, place) = (self.tag(name), self.place());
        let rule = if place.is_in_drawing() { self.tags[tag].in_svg } else { self.tags[tag].in_html };
        let is_foreign = rule.content == Content::Svg;
        let opening = Opening { tag, is_foreign, attributes: self.attributes(), code: Span::default() };
        if !place.takes(rule) {
            self.catch_up();
            self.events.push(Event::Open(opening));
            self.first_unsent = self.events.len();
            if self.send_start_tag(self.events.len() - 1, source, self_closing)
                && let Some(text) = self.raw_text(tag)
            {
                self.tree.text(text.of(&self.strings));
            }
            return;
        }
        let event = self.events.len();
        self.events.push(Event::Open(opening));
        if rule.content == Content::Nothing || is_foreign && self_closing {
            return self.close();
        }
        self.unsent_open.push(Unsent { event, tag, source, inside: place.inside(rule) });
        if rule.content == Content::Raw
            && let Some(text) = self.raw_text(tag)
        {
            self.events.push(Event::Text(text));
        }
    }

    fn end_tag(&mut self, name: Range<usize>) {
        let tag = self.tag(name);
        if self.unsent_open.pop_if(|open| open.tag == tag).is_some() {
            return self.close();
        }
        self.catch_up();
        self.tree.end_tag(self.tags[tag].atom.clone());
    }

    fn close(&mut self) {
        self.closes += 1;
        self.events.push(Event::Close);
    }

    /// Tells the tree builder of all that it has missed.
    fn catch_up(&mut self) {
        let mut unsent = std::mem::take(&mut self.unsent_open);
        for open in unsent.drain(..) {
            self.tree.run(self.first_unsent..open.event);
            self.send_start_tag(open.event, open.source, false);
            self.first_unsent = open.event + 1;
        }
        self.unsent_open = unsent;
        self.tree.run(self.first_unsent..self.events.len());
        self.first_unsent = self.events.len();
    }

    fn send_start_tag(&mut self, event: usize, source: Range<usize>, self_closing: bool) -> bool {
        let Event::Open(Opening { tag, attributes, .. }) = self.events[event] else { return false };
        let (tag, attributes) = (&self.tags[tag], &self.lexer.attributes[attributes.range()]);
        let is_style = &*tag.name != "a" && Place::default().inside(tag.in_html).is_in_formatting();
        let number = (tag.holds_code || !attributes.is_empty()).then(|| match is_style {
            true => *self.styles.entry(&self.html[source]).or_insert(event),
            false => event,
        });
        let is = |span: Span, word| span.of(&self.strings).eq_ignore_ascii_case(word);
        let is_hidden_input = &*tag.name == "input"
            && attributes.iter().any(|&(name, value)| is(name, "type") && is(value, "hidden"));
        self.tree.start_tag(tag.atom.clone(), number, self_closing, is_hidden_input)
    }

    /// Reads the body of the element just opened, and returns it unless it is code.
    fn raw_text(&mut self, tag: TagId) -> Option<Span> {
        let body = self.lexer.raw_text(&self.tags[tag].name);
        let body = match &*self.tags[tag].name {
            "title" | "textarea" => self.unescaped(body, Context::General),
            _ => Span::new(body.start, body.end),
        };
        match self.events.last_mut() {
            Some(Event::Open(opening)) if self.tags[tag].holds_code => opening.code = body,
            _ => return Some(body),
        }
        None
    }

    #[inline(always)]
    fn tag(&mut self, name: Range<usize>) -> TagId {
        let mut add = || self.tags.add(&self.html[name.clone()].to_ascii_lowercase());
        if name.len() > size_of::<u64>() {
            return add();
        }
        let number =
            self.html.as_bytes()[name.clone()].iter().fold(0, |key, &byte| key << 8 | u64::from(byte));
        self.short_names.get(&number).copied().unwrap_or_else(|| {
            let tag = add();
            self.short_names.insert(number, tag);
            tag
        })
    }

    /// Those of the last tag, with names in lower case and references replaced.
    fn attributes(&mut self) -> Span {
        let own = self.lexer.first_attribute..self.lexer.attributes.len();
        for index in own.clone().take(if self.lexer.needs_decoding { usize::MAX } else { 0 }) {
            let (mut name, value) = self.lexer.attributes[index];
            if name.of(self.html).bytes().any(|byte| byte.is_ascii_uppercase()) {
                let start = self.strings.len();
                self.strings.push_str(name.of(self.html));
                self.strings[start..].make_ascii_lowercase();
                name = Span::new(start, self.strings.len());
            }
            self.lexer.attributes[index] = (name, self.unescaped(value.range(), Context::Attribute));
        }
        Span::new(own.start, own.end)
    }

    fn unescaped(&mut self, range: Range<usize>, context: Context) -> Span {
        if memchr::memchr(b'&', &self.html.as_bytes()[range.clone()]).is_none() {
            return Span::new(range.start, range.end);
        }
        let start = self.strings.len();
        unescape_into(&mut self.strings, &self.html[range], context);
        Span::new(start, self.strings.len())
    }

    fn finish(mut self) -> Parsed {
        while self.unsent_open.pop().is_some() {
            self.close();
        }
        self.catch_up();
        let Self { lexer, strings, tags, events, tree, .. } = self;
        let structure = Structure { events, order: Vec::new() };
        let mut parsed = Parsed { strings, attributes: lexer.attributes, tags, structure };
        let (document, runs) = tree.finish();
        parsed.put_in_order(&document, &runs);
        parsed
    }
}

impl Parsed {
    /// Adds events for the nodes of the tree, and lists them with the runs that stand between them.
    fn put_in_order(&mut self, document: &Html, runs: &[Range<usize>]) {
        let Self { strings, tags, structure: Structure { events, order }, .. } = self;
        let mut first = events.len();
        for edge in document.tree.root().traverse() {
            let (Edge::Open(node) | Edge::Close(node)) = edge;
            match (edge, node.value()) {
                (_, Node::Element(element)) if tree::is_run(element) => {
                    if let (Edge::Open(_), Some(run)) =
                        (edge, tree::run_of(element).and_then(|n| runs.get(n)))
                    {
                        order.extend([first..events.len(), run.clone()]);
                        first = events.len();
                    }
                }
                (Edge::Open(_), Node::Element(element)) => {
                    let (attributes, code) = match tree::event_of(element).and_then(|event| events.get(event))
                    {
                        Some(Event::Open(written)) => (written.attributes, written.code),
                        _ => Default::default(),
                    };
                    let (tag, is_foreign) = (tags.add(element.name()), element.name.ns != ns!(html));
                    events.push(Event::Open(Opening { tag, is_foreign, attributes, code }));
                }
                (Edge::Close(_), Node::Element(_)) => events.push(Event::Close),
                (Edge::Open(_), Node::Text(text)) => {
                    strings.push_str(text);
                    events.push(Event::Text(Span::new(strings.len() - text.len(), strings.len())));
                }
                _ => {}
            }
        }
        order.push(first..events.len());
    }
}
