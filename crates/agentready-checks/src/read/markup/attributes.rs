//! Microdata and RDFa Lite, which state the same things with different attributes.

use foldhash::HashMap;

use super::{BlockState, Graph, MAX_VALUE_BYTES, Stored, Syntax, tidy};
use crate::html::{Element, ElementId, prefix};
use crate::read::Page;

/// The attributes that one syntax uses.
struct Dialect {
    syntax: Syntax,
    scope: &'static str,
    types: &'static str,
    id: &'static [&'static str],
    property: &'static str,
}

const MICRODATA: Dialect = Dialect {
    syntax: Syntax::Microdata,
    scope: "itemscope",
    types: "itemtype",
    id: &["itemid"],
    property: "itemprop",
};
const RDFA: Dialect = Dialect {
    syntax: Syntax::Rdfa,
    scope: "typeof",
    types: "typeof",
    id: &["resource", "about"],
    property: "property",
};

pub(super) fn read(page: &Page, graph: &mut Graph) {
    for dialect in [&MICRODATA, &RDFA] {
        let mut reader = Reader { page, graph, dialect, nodes: HashMap::default() };
        let items = reader.add_items();
        for item in items {
            reader.add_properties(item);
        }
    }
}

struct Reader<'a> {
    page: &'a Page,
    graph: &'a mut Graph,
    dialect: &'a Dialect,
    nodes: HashMap<ElementId, usize>,
}

impl<'a> Reader<'a> {
    /// Adds a node for each element that opens an item, and a block for each outermost one.
    fn add_items(&mut self) -> Vec<Element<'a>> {
        let Dialect { syntax, scope, types, id, .. } = *self.dialect;
        // Browsers need `itemscope`, but a type without it is plainly meant as an item.
        let items: Vec<_> = self.page.with_attribute([scope, types]).collect();
        let mut outermost: Option<(Element<'_>, usize)> = None;
        for &item in &items {
            let inside = outermost.filter(|(outer, _)| outer.contains(item));
            let (outer, block) =
                inside.unwrap_or_else(|| (item, self.graph.add_block(syntax, BlockState::Valid)));
            outermost = Some((outer, block));
            let node = self.graph.add_node(block, item.id());
            for name in item.attr(types).unwrap_or_default().split_ascii_whitespace() {
                self.graph.add_type(node, name);
            }
            if let Some(id) = id.iter().find_map(|name| item.attr(name)) {
                self.graph.set_id(node, id, self.page);
            }
            self.nodes.insert(item.id(), node);
        }
        items
    }

    fn add_properties(&mut self, item: Element<'a>) {
        let Some(&node) = self.nodes.get(&item.id()) else { return };
        let ids = item.attr("itemref").unwrap_or_default().split_ascii_whitespace();
        let referenced = ids.filter_map(|id| self.page.by_id(id)).filter(|&other| !item.contains(other));
        let mut pending: Vec<_> = item.children().chain(referenced).collect();
        pending.reverse();
        while let Some(element) = pending.pop() {
            // Visits count too, since many items may refer to one large element.
            self.graph.text_bytes += 16;
            if self.graph.is_full(node) {
                return;
            }
            let nested = self.nodes.get(&element.id()).copied();
            if element != item {
                self.add_property(node, element, nested);
            }
            if nested.is_none() {
                let first = pending.len();
                pending.extend(element.children());
                pending[first..].reverse();
            }
        }
    }

    fn add_property(&mut self, node: usize, element: Element<'a>, nested: Option<usize>) {
        let Some(names) = element.attr(self.dialect.property) else { return };
        let value = nested.map_or_else(|| Stored::Text(self.value_of(element)), Stored::Node);
        for name in names.split_ascii_whitespace().filter(|name| !is_social(name)) {
            if self.graph.is_full(node) {
                return;
            }
            self.graph.add_property(node, name, value.clone(), Some(element.id()));
        }
    }

    fn value_of(&self, element: Element<'a>) -> String {
        // Only `meta` may have `content`, but search engines honour it on any element.
        let literal = element.filled_attr("content").or_else(|| match element.tag() {
            "time" => element.attr("datetime"),
            "data" | "meter" | "input" => element.attr("value"),
            _ => None,
        });
        let address = match element.tag() {
            "a" | "area" | "link" | "meta" => element.attr("href"),
            "img" => element.filled_attr("src").or_else(|| element.attr("data-src")),
            "audio" | "embed" | "iframe" | "source" | "track" | "video" => element.attr("src"),
            "object" => element.attr("data"),
            _ => element.attr("resource").or_else(|| element.attr("href")),
        };
        // A linked name is meant as the name, whatever the specification makes of it.
        let wants_text =
            || matches!(element.attr(self.dialect.property), Some("name" | "brand" | "sku" | "price"));
        let text = element.full_text();
        let cut = |text: &'a str| prefix(text, MAX_VALUE_BYTES);
        match (literal, address.map(cut)) {
            (Some(literal), _) => tidy(cut(literal)),
            (None, Some(address)) if text.is_empty() || !wants_text() => self.absolute(address.trim()),
            (None, _) => tidy(cut(text)),
        }
    }

    fn absolute(&self, address: &str) -> String {
        let is_relative = !address.is_empty() && !address.contains(':');
        let resolved = is_relative.then(|| self.page.resolve(address)).flatten();
        resolved.map_or_else(|| address.to_owned(), String::from)
    }
}

/// Open Graph and its kin use RDFa's attribute, but describe the page and not the item around them.
fn is_social(property: &str) -> bool {
    ["og:", "product:", "fb:", "twitter:", "article:"].iter().any(|prefix| property.starts_with(prefix))
}
