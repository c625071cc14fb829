//! The standard's tree builder, for the tokens that do not simply nest.
//!
//! The tree holds little of the page. An element carries one attribute, the number of its [`Event::Open`], which
//! survives however the builder moves or copies the element. A run of well-nested events is one empty element.

use std::cell::RefCell;
use std::ops::Range;

use ego_tree::NodeId;
use html5ever::tendril::StrTendril;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{Tracer, TreeBuilder, TreeBuilderOpts, TreeSink};
use html5ever::{Attribute, LocalName, QualName, local_name, ns};
use scraper::node::Element;
use scraper::{Html, HtmlTreeSink};

use super::nesting::{Place, Rule};

#[cfg(doc)]
use super::parser::Event;

const EVENT: LocalName = local_name!("data");
const RUN: LocalName = local_name!("span");

pub(super) struct Tree {
    builder: TreeBuilder<NodeId, HtmlTreeSink>,
    runs: Vec<Range<usize>>,
    handles: Handles,
    /// The builder's handles when last asked, each with the place inside it.
    known: Vec<(NodeId, Place)>,
    place: Option<Place>,
}

impl Tree {
    /// It builds as a browser without scripts would, and never in quirks mode.
    pub(super) fn new() -> Self {
        let options = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
        let builder = TreeBuilder::new(HtmlTreeSink::new(Html::new_document()), options);
        let mut tree =
            Self { builder, runs: Vec::new(), handles: Handles::default(), known: Vec::new(), place: None };
        tree.send(Token::DoctypeToken(Doctype { name: Some("html".into()), ..Doctype::default() }));
        tree
    }

    /// Returns whether the element's body is raw text. A hidden input may stay between table rows.
    pub(super) fn start_tag(
        &mut self,
        name: LocalName,
        event: Option<usize>,
        self_closing: bool,
        is_hidden_input: bool,
    ) -> bool {
        let hidden = is_hidden_input.then(|| attribute(local_name!("type"), "hidden".into()));
        let attributes = event.map(|event| attribute(EVENT, decimal(event))).into_iter().chain(hidden);
        self.send(tag(TagKind::StartTag, name, self_closing, attributes.collect()))
    }

    pub(super) fn end_tag(&mut self, name: LocalName) {
        self.send(tag(TagKind::EndTag, name, false, Vec::new()));
    }

    pub(super) fn text(&mut self, text: &str) {
        self.send(Token::CharacterTokens(StrTendril::from_slice(text)));
    }

    /// Puts in a stand-in for these events, whose elements have all ended.
    pub(super) fn run(&mut self, events: Range<usize>) {
        if !events.is_empty() {
            let number = attribute(RUN, decimal(self.runs.len()));
            self.runs.push(events);
            self.send(tag(TagKind::StartTag, local_name!("wbr"), true, vec![number]));
        }
    }

    fn send(&mut self, token: Token) -> bool {
        self.place = None;
        matches!(
            self.builder.process_token(token, 1),
            TokenSinkResult::RawData(_) | TokenSinkResult::Plaintext
        )
    }

    /// Where the next token stands.
    #[inline]
    pub(super) fn place(&mut self) -> Place {
        self.place.unwrap_or_else(|| {
            self.trace();
            *self.place.insert(place_after(&self.known))
        })
    }

    fn trace(&mut self) {
        self.handles.0.get_mut().clear();
        self.builder.trace_handles(&self.handles);
        let (handles, document) = (self.handles.0.get_mut(), self.builder.sink.0.borrow());
        let same = handles.iter().zip(&self.known).take_while(|(new, (old, _))| *new == old).count();
        self.known.truncate(same);
        for &handle in &handles[same..] {
            let element = document.tree.get(handle).and_then(|node| node.value().as_element());
            let rule = element.map_or(Rule::CLOSED, |element| match element.name.ns {
                ns!(html) => Rule::in_html(element.name()),
                ns!(svg) => Rule::in_svg(element.name()),
                _ => Rule::CLOSED,
            });
            let outer = self.known.last().map(|&(_, place)| place).unwrap_or_default();
            self.known.push((handle, outer.inside(rule)));
        }
    }

    /// How many elements are open, with formatting elements counted twice.
    pub(super) fn depth(&mut self) -> usize {
        self.place();
        self.known.len()
    }

    pub(super) fn nodes(&self) -> usize {
        self.builder.sink.0.borrow().tree.values().len()
    }

    pub(super) fn is_in_foreign_element(&self) -> bool {
        self.builder.adjusted_current_node_present_but_not_in_html_namespace()
    }

    /// The tree, and the runs that [`run_of`] numbers.
    pub(super) fn finish(mut self) -> (Html, Vec<Range<usize>>) {
        self.send(Token::EOFToken);
        self.builder.end();
        (self.builder.sink.finish(), self.runs)
    }
}

/// The builder lists its document, its open elements, the formatting elements in force, its `head` and its form.
/// A formatting element that is in force and not open, it opens again around the next text.
fn place_after(handles: &[(NodeId, Place)]) -> Place {
    let Some(head) = handles.iter().position(|(_, place)| place.is_in_head()) else {
        return Place::UNSETTLED;
    };
    let count = handles[..head].iter().filter(|(_, place)| place.is_in_formatting()).count();
    let (open, in_force) = handles[..head].split_at(head - count / 2);
    let formatting = open.iter().filter(|(_, place)| place.is_in_formatting());
    match (open.last(), handles.last()) {
        (Some((_, place)), Some(&(_, last)))
            if formatting.map(|(id, _)| id).eq(in_force.iter().map(|(id, _)| id)) =>
        {
            place.with_form_of(last)
        }
        _ => Place::UNSETTLED,
    }
}

/// The number of the event that opened the element, if its tag brought anything but a name.
pub(super) fn event_of(element: &Element) -> Option<usize> {
    number(element, &EVENT)
}

pub(super) fn is_run(element: &Element) -> bool {
    element.attrs.first().is_some_and(|(name, _)| name.local == RUN)
}

/// The number of the run that the element stands in for.
pub(super) fn run_of(element: &Element) -> Option<usize> {
    number(element, &RUN)
}

fn number(element: &Element, key: &LocalName) -> Option<usize> {
    element.attrs.iter().find(|(name, _)| name.local == *key)?.1.parse().ok()
}

/// Up to eight digits fit in a tendril without an allocation.
fn decimal(number: usize) -> StrTendril {
    let digits = [10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1]
        .map(|unit| b'0' + (number / unit % 10) as u8);
    StrTendril::from_slice(str::from_utf8(&digits).unwrap_or_default())
}

fn tag(kind: TagKind, name: LocalName, self_closing: bool, attrs: Vec<Attribute>) -> Token {
    Token::TagToken(Tag { kind, name, self_closing, attrs, had_duplicate_attributes: false })
}

fn attribute(name: LocalName, value: StrTendril) -> Attribute {
    Attribute { name: QualName::new(None, ns!(), name), value }
}

#[derive(Default)]
struct Handles(RefCell<Vec<NodeId>>);

impl Tracer for Handles {
    type Handle = NodeId;

    fn trace_handle(&self, handle: &NodeId) {
        self.0.borrow_mut().push(*handle);
    }
}
