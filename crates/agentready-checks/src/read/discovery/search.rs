//! Ways to find a product without walking the menus.

use crate::html::{Control, ControlKind, Form};
use crate::read::Page;
use crate::read::placeholders::is_unfilled;
use crate::words::LabelMeaning;
use crate::words::lists::{label, link};
use crate::words::{Folded, Lexicon, LinkTopic, LinkTopics};

const QUERY_FIELDS: &str = "q s k query keyword keywords term text search_query searchterm ssearch";
const MAX_NAME_WORDS: usize = 20;
const FEED_WORDS: [&str; 4] = ["product", "collections/", "catalog", "merchant"];

/// The GET search or the product feed that the page offers, described for evidence.
pub(crate) fn search_route(page: &Page) -> Option<String> {
    let form = || page.forms().find_map(search_form);
    let action = || Some(format!("SearchAction {}", search_template(page)?));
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

/// A site's own GET search, as a form would send it.
pub(crate) struct SearchRequest {
    pub(crate) action: String,
    /// The parameter that carries the words.
    pub(crate) field: String,
    /// The parameters that are the same in every search.
    pub(crate) fixed: Vec<(String, String)>,
}

/// The request of the page's search form, or else of its `SearchAction`.
pub(crate) fn search_request(page: &Page) -> Option<SearchRequest> {
    const MAX_FIXED: usize = 8;
    let of_form = page.forms().find_map(|form| {
        let field = query_field(form)?.field_name().to_owned();
        let hidden = form.controls().filter(|control| control.kind() == ControlKind::Hidden);
        // A session's id or a token belongs to this one visit.
        let is_constant =
            |(name, value): &(&str, &str)| value.len() <= 24 && !name.to_lowercase().contains("token");
        let fixed = hidden.filter_map(|control| Some((control.field_name(), control.element.attr("value")?)));
        let fixed = fixed
            .filter(is_constant)
            .take(MAX_FIXED)
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        Some(SearchRequest { action: page.resolve(form.action())?.path().to_owned(), field, fixed })
    });
    of_form.or_else(|| {
        let url = page.resolve(search_template(page)?)?;
        let (words, fixed): (Vec<_>, _) =
            url.query_pairs().into_owned().take(MAX_FIXED).partition(|(_, value)| value.starts_with('{'));
        Some(SearchRequest { action: url.path().to_owned(), field: words.into_iter().next()?.0, fixed })
    })
}

fn search_template(page: &Page) -> Option<&str> {
    let mut actions = page.markup().items().filter(|item| item.has_type("SearchAction"));
    let template = actions.find_map(|action| {
        action.item("target").and_then(|target| target.text("urlTemplate")).or(action.text("target"))
    })?;
    template.contains('{').then_some(template)
}

fn search_form(form: Form<'_>) -> Option<String> {
    Some(format!("GET search form {}?{}=", form.action(), query_field(form)?.field_name()))
}

/// The field for the words, if this is a search form that sends a GET.
fn query_field(form: Form<'_>) -> Option<Control<'_>> {
    let action = form.action();
    let takes_message = form.controls().any(|control| control.kind() == ControlKind::TextArea);
    if form.is_post()
        || takes_message
        || action.starts_with("javascript:")
        || action == "#"
        || is_unfilled(action)
    {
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
    form.controls().find(is_query)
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
