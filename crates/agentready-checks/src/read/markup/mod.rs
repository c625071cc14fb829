//! JSON-LD, Microdata, RDFa Lite and Open Graph, read into one graph.
//!
//! Each syntax adds [`Node`]s, and an [`Item`] reads one without regard to where it came from. The graph may
//! have cycles, so follow a fixed path of properties and never recurse.

mod attributes;
mod item;
mod json;
mod json_ld;
mod kind;
mod repair;
mod subtypes;

use foldhash::HashMap;

pub(crate) use self::item::{Item, Value};
pub(crate) use self::kind::Kind;
use crate::html::ElementId;
use crate::read::Page;

/// Caps on the graph, which `itemref` and nested properties could otherwise grow faster than the page.
const MAX_PROPERTIES: usize = 1_000_000;
const MAX_TEXT_BYTES: usize = 64 << 20;
/// Properties nest and references repeat, so without these caps each item could cost as much as the page.
const MAX_VALUE_BYTES: usize = 8 << 10;
const MAX_VALUES: usize = 2_500;
/// How many descriptions of one `@id` are read together.
const MAX_DESCRIPTIONS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    JsonLd,
    Microdata,
    Rdfa,
}

impl Syntax {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::JsonLd => "JSON-LD",
            Self::Microdata => "Microdata",
            Self::Rdfa => "RDFa",
        }
    }
}

/// One JSON-LD script, or one outermost item of the other syntaxes.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) syntax: Syntax,
    pub(crate) state: BlockState,
    /// How many of its values were placeholders from our snippets, which the graph leaves out.
    pub(crate) unfilled: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BlockState {
    Valid,
    /// Read after mending the faults named.
    Repaired(String),
    /// Not read, with the parser's error.
    Invalid(String),
    /// Not read, or not all of it, for the limit named.
    OverLimit(&'static str),
}

#[derive(Debug)]
struct Node {
    types: Vec<String>,
    kinds: kind::Kinds,
    id: Option<String>,
    properties: Vec<Property>,
    /// The nodes that have this one as a value, with the index of the property.
    referrers: Vec<(usize, usize)>,
    block: usize,
    element: ElementId,
}

#[derive(Debug)]
struct Property {
    name: String,
    value: Stored,
    /// Where Microdata and RDFa state it.
    element: Option<ElementId>,
}

#[derive(Clone, Debug)]
enum Stored {
    Text(String),
    Node(usize),
}

/// All the structured data of a page.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    blocks: Vec<Block>,
    /// The nodes that describe each `@id`, as opposed to those that only point to it.
    described: HashMap<String, Vec<usize>>,
    open_graph: Vec<(String, String)>,
    property_count: usize,
    text_bytes: usize,
}

impl Graph {
    pub(crate) fn read(page: &Page) -> Self {
        let mut graph = Self::default();
        json_ld::read(page, &mut graph);
        attributes::read(page, &mut graph);
        graph.read_open_graph(page);
        for node in &mut graph.nodes {
            node.properties.sort_by(|one, other| item::compare_names(&one.name, &other.name));
        }
        graph.link();
        graph
    }

    /// Every item, nested ones too: JSON-LD first, each syntax in document order.
    pub(crate) fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let is_pointer = |node: &Node| node.properties.is_empty() && !self.descriptions(node).is_empty();
        (0..self.nodes.len())
            .filter(move |&index| !is_pointer(&self.nodes[index]))
            .map(|index| Item::new(self, index))
    }

    /// The items of a type or of any of its subtypes.
    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = Item<'_>> {
        self.items().filter(move |item| item.is(kind))
    }

    /// The item that describes an absolute `@id`, for a reference from another page.
    pub(crate) fn by_id(&self, id: &str) -> Option<Item<'_>> {
        self.described.get(id)?.first().map(|&index| Item::new(self, index))
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Whether a block could not be read, so that a missing item proves nothing.
    pub(crate) fn is_over_limit(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block.state, BlockState::OverLimit(_)))
    }

    /// The first value of a lower-case `og:` or `product:` property.
    pub(crate) fn open_graph(&self, property: &str) -> Option<&str> {
        self.open_graph.iter().find(|(own, _)| own == property).map(|(_, value)| value.as_str())
    }

    fn read_open_graph(&mut self, page: &Page) {
        for meta in page.by_tag("meta") {
            let names = [meta.attr("property"), meta.attr("name")];
            let mut names = names.into_iter().flatten().map(|name| name.trim().to_ascii_lowercase());
            let name = names.find(|name| name.starts_with("og:") || name.starts_with("product:"));
            if let (Some(name), Some(value)) = (name, meta.filled_attr("content")) {
                self.open_graph.push((name, value.to_owned()));
            }
        }
    }

    fn add_block(&mut self, syntax: Syntax, state: BlockState) -> usize {
        self.blocks.push(Block { syntax, state, unfilled: 0 });
        self.blocks.len() - 1
    }

    fn add_node(&mut self, block: usize, element: ElementId) -> usize {
        let (types, properties, referrers) = (Vec::new(), Vec::new(), Vec::new());
        self.nodes.push(Node {
            types,
            kinds: kind::Kinds::default(),
            id: None,
            properties,
            referrers,
            block,
            element,
        });
        self.nodes.len() - 1
    }

    fn add_type(&mut self, node: usize, written: &str) {
        let (node, name) = (&mut self.nodes[node], local_name(written));
        if !name.is_empty() {
            node.kinds.add(name);
            node.types.push(name.to_owned());
        }
    }

    fn set_id(&mut self, node: usize, written: &str, page: &Page) {
        let written = written.trim();
        if !written.is_empty() && !self.is_full(node) {
            let id = page.resolve(written).filter(|_| !written.starts_with("_:"));
            let id = id.map_or_else(|| written.to_owned(), String::from);
            self.text_bytes += id.len();
            self.nodes[node].id = Some(id);
        }
    }

    fn add_property(&mut self, node: usize, name: &str, value: Stored, element: Option<ElementId>) {
        let name = local_name(name);
        if let Stored::Text(text) = &value
            && name == "additionalType"
            && text.contains("schema.org/")
        {
            // Microdata's way to give an item a second type.
            self.add_type(node, text);
        }
        self.property_count += 1;
        self.text_bytes += name.len() + if let Stored::Text(text) = &value { text.len() } else { 0 };
        if !matches!(&value, Stored::Text(text) if text.is_empty()) && !self.is_full(node) {
            self.nodes[node].properties.push(Property { name: name.to_owned(), value, element });
        }
    }

    /// Whether the graph is at its caps. If so, the node's block says that it was cut.
    fn is_full(&mut self, node: usize) -> bool {
        let full = self.property_count > MAX_PROPERTIES || self.text_bytes > MAX_TEXT_BYTES;
        if full {
            self.blocks[self.nodes[node].block].state =
                BlockState::OverLimit("the markup has too many values");
        }
        full
    }

    fn descriptions(&self, node: &Node) -> &[usize] {
        node.id.as_ref().and_then(|id| self.described.get(id)).map_or(&[], Vec::as_slice)
    }

    /// Points each bare reference at the node that describes it, and records who refers to whom.
    fn link(&mut self) {
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.properties.is_empty()) {
            if let Some(id) = &node.id {
                let descriptions = self.described.entry(id.clone()).or_default();
                descriptions.extend((descriptions.len() < MAX_DESCRIPTIONS).then_some(index));
            }
        }
        for index in 0..self.nodes.len() {
            for position in 0..self.nodes[index].properties.len() {
                if let Some(target) = self.target_of(&self.nodes[index].properties[position]) {
                    self.nodes[index].properties[position].value = Stored::Node(target);
                    let name = |position: usize| &self.nodes[index].properties[position].name;
                    let last = self.nodes[target].referrers.last();
                    if !last
                        .is_some_and(|&(other, earlier)| other == index && name(earlier) == name(position))
                    {
                        self.nodes[target].referrers.push((index, position));
                    }
                }
            }
        }
    }

    fn target_of(&self, property: &Property) -> Option<usize> {
        let typed = |candidates: &[usize]| {
            let with_type = candidates.iter().find(|&&index| !self.nodes[index].types.is_empty());
            with_type.or(candidates.first()).copied()
        };
        match &property.value {
            &Stored::Node(node) if self.nodes[node].properties.is_empty() => {
                typed(self.descriptions(&self.nodes[node])).or(Some(node))
            }
            &Stored::Node(node) => Some(node),
            // Microdata can point to an item only by its address.
            Stored::Text(text) if kind::takes_item(&property.name) => typed(self.described.get(text)?),
            Stored::Text(_) => None,
        }
    }
}

/// `Product` from `https://schema.org/Product` or `schema:Product`. Also for values such as `InStock`.
pub(crate) fn local_name(term: &str) -> &str {
    let term = term.trim().trim_end_matches('/');
    term.rsplit(['/', '#', ':']).next().unwrap_or(term)
}

/// Collapses white space, so that a value reads the same in every syntax.
fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        tidied.push_str(word);
        tidied.push(' ');
    }
    tidied.pop();
    tidied
}

#[cfg(test)]
mod tests;
