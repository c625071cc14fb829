//! The heading that names the main product.

use super::hints::of_name;
use super::lines::Lines;
use crate::html::{Element, Region};
use crate::read::Page;
use crate::read::product::likeness::Name;
use crate::read::product::reading::Confidence;
use crate::read::product::tables::class_names::Hints;

const MAX_HEADINGS: usize = 40;
const MAX_LINES: usize = 4_000;
/// Themes repeat the heading for phones and in a sticky bar.
const MAX_COPIES: usize = 4;

#[derive(Default)]
pub(super) struct Title<'p> {
    pub(super) elements: Vec<Element<'p>>,
    pub(super) confidence: Option<Confidence>,
}

impl<'p> Title<'p> {
    pub(super) fn find(page: &'p Page, lines: &Lines<'p>) -> Self {
        let declared: Vec<&str> =
            page.markup().open_graph("og:title").into_iter().chain(page.title()).collect();
        let names: Vec<Name> = declared.iter().map(|name| Name::new(name)).collect();
        let fit = |element: Element<'_>| {
            let own = Name::new(element.text());
            let fit =
                names.iter().map(|name| name.likeness(&own) + name.overlap(&own) / 4).max().unwrap_or(0);
            if element.region().is_content() && !element.is_in_link() { fit + 10 } else { fit / 2 }
        };
        let best = |elements: &mut dyn Iterator<Item = Element<'p>>| {
            let rated: Vec<_> = elements.take(MAX_HEADINGS).map(|element| (fit(element), element)).collect();
            let top = rated.iter().map(|(fit, _)| *fit).max().unwrap_or(0);
            let copies = rated.into_iter().filter(|(fit, _)| *fit == top).map(|(_, element)| element);
            (top, copies.take(MAX_COPIES).collect::<Vec<_>>())
        };
        let (heading_fit, headings) =
            best(&mut page.h1s().filter(|h1| h1.region() != Region::Dialog && !is_logo(page, *h1)));
        if heading_fit >= 45 {
            return Self { elements: headings, confidence: Some(Confidence::High) };
        }
        let subjects: Vec<&str> = declared.iter().filter_map(|name| subject_of(name)).collect();
        let repeats_title = |line: &usize| {
            let text = lines.text(*line);
            let is_part =
                |name: &&str| text.len() * 4 >= name.len().max(16) && name.len() < 400 && name.contains(text);
            declared.iter().any(is_part)
                || subjects.iter().any(|name| text.len() <= 2 * name.len() && text.contains(name))
        };
        let repeated = (0..lines.count()).filter(repeats_title).map(|line| lines.element(line, 0));
        let repeated = repeated.filter(|element| !is_logo(page, *element));
        let minor = ["h2", "h3"].into_iter().flat_map(|tag| {
            page.by_tag(tag).filter(|heading| !heading.text().is_empty()).take(MAX_HEADINGS / 3)
        });
        match best(&mut repeated.take(MAX_HEADINGS / 3).chain(minor)) {
            (70.., elements) => Self { elements, confidence: Some(Confidence::Medium) },
            _ if headings.is_empty() => {
                let elements = Vec::from_iter(named_by_class(lines));
                Self { confidence: elements.first().map(|_| Confidence::Low), elements }
            }
            _ => {
                let confidence = if heading_fit >= 10 { Confidence::Medium } else { Confidence::Low };
                Self { elements: headings.into_iter().take(1).collect(), confidence: Some(confidence) }
            }
        }
    }
}

/// The longest part of a title such as "Oak stool | Joinery", unless it is too short to tell a product by.
fn subject_of(title: &str) -> Option<&str> {
    let parts = title.split(['|', '｜', '–', '—', '»', '>', ':']).flat_map(|part| part.split(" - "));
    parts.map(str::trim).max_by_key(|part| part.len()).filter(|part| (10..400).contains(&part.len()))
}

/// Whether an element holds the shop's name, which many themes make the first heading of every page.
fn is_logo(page: &Page, element: Element<'_>) -> bool {
    let close = element.subtree().take(4).chain(element.ancestors().take(2));
    let mut with_same_text = close.filter(|part| part.text() == element.text());
    let leads_home = |link: Element<'_>| {
        let url = link
            .attr("href")
            .filter(|href| !href.is_empty() && !href.starts_with('#'))
            .and_then(|href| page.resolve(href));
        url.is_some_and(|url| url.path() == "/" && url.query().is_none() && Some(&url) != page.url())
    };
    page.markup().open_graph("og:site_name") == Some(element.text())
        || with_same_text.any(|part| leads_home(part) || part.has_class("logo") || part.attr_is("id", "logo"))
}

/// The first line in the content whose class or id calls it a product's name, as `goods_name` and `product-title` do.
fn named_by_class<'p>(lines: &Lines<'p>) -> Option<Element<'p>> {
    let is_named = |element: &Element<'_>| {
        let names = [Some(element.class()), element.attr("id")].into_iter().flatten();
        let mut names = names.filter(|name| ["ame", "itle"].iter().any(|end| name.contains(end)));
        names.any(|name| of_name(name).has(Hints::PRODUCT))
    };
    let starts = (0..lines.count().min(MAX_LINES)).map(|line| lines.element(line, 0));
    let mut plain = starts.filter(|start| start.region().is_content() && !start.is_in_link());
    plain.find_map(|start| {
        [Some(start), start.parent()]
            .into_iter()
            .flatten()
            .filter(|own| own.text().len() < 400)
            .find(is_named)
    })
}
