//! Builds the tree as a browser without scripts would, within the limits.
//!
//! Attributes and script bodies stay in the source. Each element of the tree carries one attribute, the number
//! of its [`TagRecord`], which survives however the tree builder moves or copies the element.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use ego_tree::{NodeId, Tree};
use foldhash::HashMap;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token as TreeToken, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts, TreeSink};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use htmlize::{unescape, unescape_attribute};
use scraper::node::Element as TreeElement;
use scraper::{Html, HtmlTreeSink, Node};

use super::lexer::{Lexer, Token};
use super::limit::{MAX_DEPTH, MAX_NAME_BYTES, MAX_NODES, MAX_TAG_NAMES, MAX_TREE_WORK};
use super::outline::Span;
use super::{Limit, prefix};

const TOKENS_BETWEEN_CHECKS: usize = 64;

/// What a start tag brought besides its name.
#[derive(Clone, Copy, Default)]
pub(super) struct TagRecord {
    pub(super) attributes: Span,
    pub(super) code: Span,
}

/// The parts of a document that stay out of the tree. Spans count through the source and on into `decoded`.
#[derive(Default)]
pub(super) struct Parts {
    records: Vec<TagRecord>,
    /// The nodes of [`is_plain`] tags, in the order made, each with the number of its record.
    numbers: Vec<(NodeId, usize)>,
    /// Where in `numbers` the next node is likely to be, since most stay in the order made.
    next_number: Cell<usize>,
    pub(super) attributes: Vec<(Span, Span)>,
    /// Names and values that differ from the source, by letter case or a character reference.
    pub(super) decoded: String,
}

impl Parts {
    pub(super) fn record_of(&self, node: NodeId, element: &TreeElement) -> TagRecord {
        if is_plain(&element.name.local) {
            let likely = self.next_number.get();
            let place = match self.numbers.get(likely) {
                Some((next, _)) if *next == node => Some(likely),
                _ => self.numbers.binary_search_by_key(&node, |(node, _)| *node).ok(),
            };
            place.into_iter().for_each(|place| self.next_number.set(place + 1));
            return place.map(|place| self.records[self.numbers[place].1]).unwrap_or_default();
        }
        let number = element.attrs.iter().find(|(name, _)| name.local == local_name!("data"));
        number
            .and_then(|(_, number)| self.records.get(number.parse::<usize>().ok()?))
            .copied()
            .unwrap_or_default()
    }
}

pub(super) fn parse(html: &str) -> Result<(Html, Parts), Limit> {
    let options = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    // Growing the tree would copy it several times. A page has about as many nodes as tags.
    let tags = memchr::memchr_iter(b'<', html.as_bytes()).count().min(MAX_NODES);
    let tree = Tree::with_capacity(Node::Document, tags + tags / 2);
    let mut parser = Parser {
        html,
        lexer: Lexer::new(html),
        builder: TreeBuilder::new(HtmlTreeSink::new(Html { tree, ..Html::new_document() }), options),
        parts: Parts { attributes: Vec::with_capacity(tags), ..Parts::default() },
        names: HashMap::default(),
        styles: HashMap::default(),
    };
    parser.run()?;
    Ok((parser.builder.sink.finish(), parser.parts))
}

struct Parser<'a> {
    html: &'a str,
    lexer: Lexer<'a>,
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    parts: Parts,
    /// Interning a tag name hashes it slowly, and may take a lock.
    names: HashMap<&'a str, LocalName>,
    /// The builder reopens at most three equal formatting tags, so equal tags must get equal numbers.
    styles: HashMap<&'a str, usize>,
}

impl<'a> Parser<'a> {
    fn run(&mut self) -> Result<(), Limit> {
        self.send(TreeToken::DoctypeToken(Doctype { name: Some("html".into()), ..Doctype::default() }));
        let (mut tokens, mut work) = (0, 0);
        while let Some(token) = self.lexer.next()? {
            match token {
                Token::Text(text) => self.text(&unescape(&self.html[text])),
                Token::Cdata => {
                    let is_text = self.builder.adjusted_current_node_present_but_not_in_html_namespace();
                    let text = self.lexer.cdata(is_text);
                    self.text(&self.html[text]);
                }
                Token::Start { name, self_closing } => self.start_tag(name, self_closing),
                Token::End { name } => {
                    let name = self.name(name);
                    self.send(tag(TagKind::EndTag, name, false, Vec::new()));
                }
            }
            tokens += 1;
            if tokens % TOKENS_BETWEEN_CHECKS == 0 {
                self.check_limits(&mut work)?;
            }
        }
        self.send(TreeToken::EOFToken);
        self.builder.end();
        Ok(())
    }

    /// The builder may walk all open elements for each token, so their number is its cost.
    fn check_limits(&self, work: &mut usize) -> Result<(), Limit> {
        let open = Counter::default();
        self.builder.trace_handles(&open);
        *work += open.0.get() * TOKENS_BETWEEN_CHECKS;
        // Formatting elements are counted twice; the outline applies the exact depth.
        if open.0.get() > 3 * MAX_DEPTH {
            Err(Limit::Depth)
        } else if self.names.len() > MAX_TAG_NAMES {
            Err(Limit::TagNames)
        } else if *work > MAX_TREE_WORK {
            Err(Limit::TreeWork)
        } else if self.builder.sink.0.borrow().tree.values().len() > MAX_NODES {
            Err(Limit::Nodes)
        } else {
            Ok(())
        }
    }

    /// Returns whether the element's body is raw text.
    fn send(&self, token: TreeToken) -> bool {
        matches!(
            self.builder.process_token(token, 1),
            TokenSinkResult::RawData(_) | TokenSinkResult::Plaintext
        )
    }

    fn text(&self, text: &str) {
        let is_indent = text.len() > 1 && text.trim_ascii_start().is_empty();
        self.send(TreeToken::CharacterTokens(StrTendril::from_slice(if is_indent { " " } else { text })));
    }

    fn name(&mut self, range: Range<usize>) -> LocalName {
        let written = &self.html[range];
        self.names.entry(written).or_insert_with(|| written.to_ascii_lowercase().into()).clone()
    }

    fn start_tag(&mut self, name: Range<usize>, self_closing: bool) {
        let source = name.start..self.lexer.position();
        let name = self.name(name);
        if is_plain(&name) {
            return self.plain_start_tag(name, source, self_closing);
        }
        let holds_code = holds_code(&name);
        let mut attributes = Vec::new();
        if holds_code || !self.lexer.attributes.is_empty() {
            let number = self.record(&name, source);
            attributes = vec![attribute(local_name!("data"), decimal(number))];
            attributes.extend(self.hidden_type(&name));
        }
        if self.send(tag(TagKind::StartTag, name.clone(), self_closing, attributes)) {
            let body = self.lexer.raw_text(&name);
            if !holds_code {
                let text = &self.html[body];
                return self.text(&if name == local_name!("textarea") {
                    unescape(text)
                } else {
                    text.into()
                });
            }
            let is_title = name == local_name!("title");
            let code = if is_title {
                self.span(body, |text| unescape(text))
            } else {
                Span::new(body.start, body.end)
            };
            if let Some(record) = self.parts.records.last_mut() {
                record.code = code;
            }
        }
    }

    /// The element is the last node that its tag makes, if it makes one, so it needs no attribute to name its record.
    fn plain_start_tag(&mut self, name: LocalName, source: Range<usize>, self_closing: bool) {
        let number = (!self.lexer.attributes.is_empty()).then(|| self.record(&name, source));
        let before = self.builder.sink.0.borrow().tree.values().len();
        self.send(tag(TagKind::StartTag, name.clone(), self_closing, Vec::new()));
        let tree = &self.builder.sink.0.borrow().tree;
        let made = tree.nodes().next_back().filter(|_| tree.values().len() > before);
        let made = made.filter(|node| node.value().as_element().is_some_and(|own| own.name.local == name));
        self.parts.numbers.extend(made.map(|node| node.id()).zip(number));
    }

    fn record(&mut self, name: &str, source: Range<usize>) -> usize {
        let next = self.parts.records.len();
        let is_style = matches!(name, "b" | "big" | "em" | "font" | "i" | "s" | "small" | "strong" | "u");
        let number = if is_style { *self.styles.entry(&self.html[source]).or_insert(next) } else { next };
        if number == next {
            let first = self.parts.attributes.len();
            for index in 0..self.lexer.attributes.len() {
                let (name, value) = self.lexer.attributes[index].clone();
                let is_name =
                    ["class", "id"].iter().any(|own| self.html[name.clone()].eq_ignore_ascii_case(own));
                let length = if is_name {
                    prefix(&self.html[value.clone()], MAX_NAME_BYTES).len()
                } else {
                    value.len()
                };
                let spans = (
                    self.span(name, lower_case),
                    self.span(value.start..value.start + length, |text| unescape_attribute(text)),
                );
                self.parts.attributes.push(spans);
            }
            let attributes = Span::new(first, self.parts.attributes.len());
            self.parts.records.push(TagRecord { attributes, code: Span::default() });
        }
        number
    }

    /// The one attribute that the builder needs to see: a hidden input may stay between table rows.
    fn hidden_type(&self, name: &LocalName) -> Option<Attribute> {
        let is = |range: &Range<usize>, word| self.html[range.clone()].eq_ignore_ascii_case(word);
        let hidden =
            || self.lexer.attributes.iter().any(|(name, value)| is(name, "type") && is(value, "hidden"));
        (*name == local_name!("input") && hidden()).then(|| attribute(local_name!("type"), "hidden".into()))
    }

    fn span(&mut self, range: Range<usize>, decode: impl Fn(&str) -> Cow<'_, str>) -> Span {
        let Cow::Owned(decoded) = decode(&self.html[range.clone()]) else {
            return Span::new(range.start, range.end);
        };
        let start = self.html.len() + self.parts.decoded.len();
        self.parts.decoded.push_str(&decoded);
        Span::new(start, start + decoded.len())
    }
}

/// Elements whose body is not text for a reader.
pub(super) fn holds_code(tag: &str) -> bool {
    matches!(tag, "script" | "style" | "title" | "iframe" | "noembed" | "noframes")
}

/// The commonest tags that the tree builder never copies or renames, and whose attributes it does not read.
fn is_plain(tag: &LocalName) -> bool {
    matches!(
        *tag,
        local_name!("div")
            | local_name!("span")
            | local_name!("li")
            | local_name!("ul")
            | local_name!("p")
            | local_name!("td")
            | local_name!("label")
            | local_name!("button")
            | local_name!("source")
            | local_name!("link")
            | local_name!("svg")
            | local_name!("path")
    )
}

fn lower_case(name: &str) -> Cow<'_, str> {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.to_ascii_lowercase().into()
    } else {
        name.into()
    }
}

/// Up to eight digits fit in a tendril without an allocation.
fn decimal(number: usize) -> StrTendril {
    let digits = [10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1]
        .map(|unit| b'0' + (number / unit % 10) as u8);
    StrTendril::from_slice(str::from_utf8(&digits).unwrap_or_default())
}

fn tag(kind: TagKind, name: LocalName, self_closing: bool, attrs: Vec<Attribute>) -> TreeToken {
    TreeToken::TagToken(Tag { kind, name, self_closing, attrs, had_duplicate_attributes: false })
}

fn attribute(name: LocalName, value: StrTendril) -> Attribute {
    Attribute { name: QualName::new(None, ns!(), name), value }
}

#[derive(Default)]
struct Counter(Cell<usize>);

impl Tracer for Counter {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}
