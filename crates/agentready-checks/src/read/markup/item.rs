//! A cheap handle on one thing that the markup describes.

use std::cmp::Ordering;
use std::fmt;

use super::{Graph, Kind, MAX_VALUES, Node, Property, Stored, Syntax};
use crate::html::ElementId;

/// Type and property names match in any letter case and without their prefix.
#[derive(Clone, Copy)]
pub(crate) struct Item<'g> {
    graph: &'g Graph,
    index: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'g> {
    /// Never empty. Numbers and booleans are text too.
    Text(&'g str),
    Item(Item<'g>),
}

impl<'g> Item<'g> {
    pub(super) fn new(graph: &'g Graph, index: usize) -> Self {
        Self { graph, index }
    }

    fn node(self) -> &'g Node {
        &self.graph.nodes[self.index]
    }

    /// Unique within the page.
    pub(crate) fn index(self) -> usize {
        self.index
    }

    /// Its `@id`, made absolute when the page's address is known.
    pub(crate) fn id(self) -> Option<&'g str> {
        self.node().id.as_deref()
    }

    pub(crate) fn types(self) -> impl Iterator<Item = &'g str> {
        self.node().types.iter().map(String::as_str)
    }

    /// Whether it has exactly this type.
    pub(crate) fn has_type(self, name: &str) -> bool {
        self.types().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Whether it has this type or one of its subtypes.
    pub(crate) fn is(self, kind: Kind) -> bool {
        self.node().kinds.contains(kind)
    }

    pub(crate) fn syntax(self) -> Syntax {
        self.graph.blocks[self.node().block].syntax
    }

    /// Its place in [`Graph::blocks`].
    pub(crate) fn block(self) -> usize {
        self.node().block
    }

    /// The element that opens it, or its script.
    pub(crate) fn element(self) -> ElementId {
        self.node().element
    }

    /// Whether it only points to an `@id` that this page does not describe.
    pub(crate) fn is_reference(self) -> bool {
        self.node().properties.is_empty() && self.node().id.is_some()
    }

    /// The items that have it as a value, each with the property's name.
    pub(crate) fn referrers(self) -> impl Iterator<Item = (Item<'g>, &'g str)> {
        self.node().referrers.iter().map(move |&(index, position)| {
            (Self { index, ..self }, self.graph.nodes[index].properties[position].name.as_str())
        })
    }

    /// Its own properties. The values of one name are in the order written.
    pub(crate) fn properties(self) -> impl Iterator<Item = (&'g str, Value<'g>)> {
        self.node().properties.iter().map(move |property| (property.name.as_str(), self.value_of(property)))
    }

    /// Its own values of a property; without any, those of another description of the same `@id`.
    fn stated(self, name: &str) -> impl Iterator<Item = &'g Property> {
        let others = || self.graph.descriptions(self.node()).iter().map(|&index| &self.graph.nodes[index]);
        let own = self.node().stated(name);
        own.or_else(|| others().find_map(|node| node.stated(name)))
            .unwrap_or_default()
            .iter()
            .take(MAX_VALUES)
    }

    fn value_of(self, property: &'g Property) -> Value<'g> {
        match &property.value {
            Stored::Text(text) => Value::Text(text),
            &Stored::Node(index) => Value::Item(Self { index, ..self }),
        }
    }

    pub(crate) fn values(self, name: &str) -> impl Iterator<Item = Value<'g>> {
        self.stated(name).map(move |property| self.value_of(property))
    }

    pub(crate) fn has(self, name: &str) -> bool {
        self.stated(name).next().is_some()
    }

    pub(crate) fn texts(self, name: &str) -> impl Iterator<Item = &'g str> {
        self.values(name).filter_map(|value| match value {
            Value::Text(text) => Some(text),
            // JSON-LD writes an address or an enumeration member as `{"@id": …}` too.
            Value::Item(item) => item.id().filter(|_| item.is_reference()),
        })
    }

    pub(crate) fn text(self, name: &str) -> Option<&'g str> {
        self.texts(name).next()
    }

    pub(crate) fn items(self, name: &str) -> impl Iterator<Item = Item<'g>> {
        self.values(name).filter_map(|value| match value {
            Value::Item(item) => Some(item),
            Value::Text(_) => None,
        })
    }

    pub(crate) fn item(self, name: &str) -> Option<Item<'g>> {
        self.items(name).next()
    }

    /// A property such as `brand`, which is either text or an item with a name.
    pub(crate) fn text_or_name(self, name: &str) -> Option<&'g str> {
        self.values(name).find_map(|value| match value {
            Value::Text(text) => Some(text),
            Value::Item(item) => item.text("name"),
        })
    }

    /// The element that states a property in Microdata or RDFa.
    pub(crate) fn element_of(self, name: &str) -> Option<ElementId> {
        self.stated(name).find_map(|property| property.element)
    }
}

impl Node {
    fn stated(&self, name: &str) -> Option<&[Property]> {
        let start = self.properties.partition_point(|property| compare_names(&property.name, name).is_lt());
        let rest = &self.properties[start..];
        let count = rest.partition_point(|property| property.name.eq_ignore_ascii_case(name));
        (count > 0).then(|| &rest[..count])
    }
}

/// The order in which a node keeps its properties, so that finding one stays quick however many there are.
pub(super) fn compare_names(one: &str, other: &str) -> Ordering {
    let lower = |byte: u8| byte.to_ascii_lowercase();
    one.len().cmp(&other.len()).then_with(|| one.bytes().map(lower).cmp(other.bytes().map(lower)))
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Item<'_> {}

impl fmt::Debug for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} #{}", self.node().types, self.index)
    }
}
