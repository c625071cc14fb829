//! The heading that names the main product.

use super::lines::Lines;
use crate::html::{Element, Region};
use crate::read::Page;
use crate::read::product::likeness::Name;
use crate::read::product::reading::Confidence;

const MAX_HEADINGS: usize = 40;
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
        let (heading_fit, headings) = best(&mut page.h1s().filter(|h1| h1.region() != Region::Dialog));
        if heading_fit >= 45 {
            return Self { elements: headings, confidence: Some(Confidence::High) };
        }
        let repeats_title = |line: &usize| {
            let text = lines.text(*line);
            declared
                .iter()
                .any(|name| text.len() * 4 >= name.len().max(16) && name.len() < 400 && name.contains(text))
        };
        let repeated = (0..lines.count()).filter(repeats_title).map(|line| lines.element(line, 0));
        let minor = page.by_tag("h2").filter(|heading| !heading.text().is_empty()).take(MAX_HEADINGS / 2);
        match best(&mut minor.chain(repeated)) {
            (70.., elements) => Self { elements, confidence: Some(Confidence::Medium) },
            _ if headings.is_empty() => Self::default(),
            _ => {
                let confidence = if heading_fit >= 10 { Confidence::Medium } else { Confidence::Low };
                Self { elements: headings.into_iter().take(1).collect(), confidence: Some(confidence) }
            }
        }
    }
}
