//! Ways to find a product without walking the menus.

use crate::LabelMeaning;
use crate::html::{Control, ControlKind, Form};
use crate::read::Page;
use crate::read::placeholders::is_unfilled;
use crate::words::lists::{label, link};
use crate::words::{Folded, Lexicon, LinkTopic, LinkTopics};

const QUERY_FIELDS: &str = "q s k query keyword keywords term text search_query searchterm ssearch";
const MAX_NAME_WORDS: usize = 20;
const FEED_WORDS: [&str; 4] = ["product", "collections/", "catalog", "merchant"];

/// The GET search or the product feed that the page offers, described for evidence.
pub(crate) fn search_route(page: &Page) -> Option<String> {
    let form = || page.forms().find_map(search_form);
    let action = || {
        let mut actions = page.markup().items().filter(|item| item.has_type("SearchAction"));
        let template = actions.find_map(|action| {
            action.item("target").and_then(|target| target.text("urlTemplate")).or(action.text("target"))
        })?;
        template.contains('{').then(|| format!("SearchAction {template}"))
    };
    let open_search = || {
        page.links("search")
            .find_map(|link| link.filled_attr("href"))
            .map(|href| format!("OpenSearch description {href}"))
    };
    let feed = || {
        let feeds = page.links("alternate").filter(|link| {
            link.attr("type").is_some_and(|kind| kind.ends_with("rss+xml") || kind.ends_with("atom+xml"))
        });
        let mut addresses = feeds.filter_map(|link| link.filled_attr("href"));
        addresses
            .find(|href| FEED_WORDS.iter().any(|word| href.contains(word)))
            .map(|href| format!("product feed {href}"))
    };
    form().or_else(action).or_else(open_search).or_else(feed)
}

fn search_form(form: Form<'_>) -> Option<String> {
    let action = form.action();
    let takes_message = form.controls().any(|control| control.kind() == ControlKind::TextArea);
    if form.is_post() || takes_message || action.starts_with("javascript:") || action == "#" || is_unfilled(action) {
        return None;
    }
    let says_search = |control: Control<'_>| {
        control.accessible_name().is_some_and(|name| LabelMeaning::of(&name) == LabelMeaning::Search)
    };
    let is_for_search = form.element.attr_is("role", "search")
        || LinkTopics::of_path(action).has(LinkTopic::Search)
        || form.controls().any(says_search)
        || is_named_search(form);
    let is_query = |control: &Control<'_>| {
        let (name, kind) = (control.field_name().to_ascii_lowercase(), control.input_type());
        let is_known = name.contains("search") || QUERY_FIELDS.split(' ').any(|known| known == name);
        control.kind() == ControlKind::Input
            && !name.is_empty()
            && (kind == "search" || kind == "text" && (is_known || is_for_search))
    };
    form.controls().find(is_query).map(|field| format!("GET search form {action}?{}=", field.field_name()))
}

/// True when the form's address, id or class has a word for searching, in any of our languages.
fn is_named_search(form: Form<'_>) -> bool {
    const SEARCH: Lexicon = Lexicon::new(&[((), label::SEARCH), ((), link::SEARCH)]);
    let names = ["action", "id", "name", "class"].into_iter().filter_map(|name| form.element.attr(name));
    let mut words = names.flat_map(|name| name.split(|c: char| !c.is_alphabetic()).take(MAX_NAME_WORDS));
    words.any(|word| word.to_lowercase().starts_with("search") || SEARCH.is_in(&Folded::new(word)))
}

/// Whether a platform's catalogue API answered with products.
pub(crate) fn lists_products(body: &[u8]) -> bool {
    super::json(body)
        .is_some_and(|list| [&list["products"][0], &list[0]].iter().any(|first| !first["id"].is_null()))
}
