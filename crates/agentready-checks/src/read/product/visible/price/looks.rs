//! How an amount is set in type, as far as its tags, inline styles and the page's own style sheets tell.

use memchr::memmem;

use crate::html::Element;
use crate::read::Page;

const MAX_RULES: usize = 200;
const MAX_SELECTOR_BYTES: usize = 1_000;
/// A style reaches an amount from the elements this close around it.
const LEVELS: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Looks {
    pub(super) is_heading: bool,
    pub(super) is_bold: bool,
    pub(super) is_large: bool,
    pub(super) is_small: bool,
    pub(super) is_coloured: bool,
}

impl Looks {
    /// The looks that an amount gets from the elements around it that hold no more than `bytes` of text.
    pub(super) fn of(element: Element<'_>, bytes: usize) -> Self {
        let mut looks = Self::default();
        let outward = std::iter::once(element).chain(element.ancestors()).take(LEVELS);
        for outer in outward.take_while(|outer| outer.text().len() <= bytes) {
            match outer.tag() {
                "h1" | "h2" | "h3" | "h4" => looks.is_heading = true,
                "b" | "strong" => looks.is_bold = true,
                "big" => looks.is_large = true,
                "small" | "sub" => looks.is_small = true,
                "font" => {
                    looks.is_large |=
                        outer.attr("size").is_some_and(|size| size.starts_with(['4', '5', '6', '7', '+']));
                    looks.is_coloured |= outer.attr("color").is_some();
                }
                _ => {}
            }
            let declarations = outer.attr("style").into_iter().flat_map(|style| style.split(';'));
            for (property, value) in declarations.filter_map(|declaration| declaration.split_once(':')) {
                looks.add(property.trim(), value.trim());
            }
        }
        looks
    }

    fn add(&mut self, property: &str, value: &str) {
        match property {
            "color" => self.is_coloured = true,
            "font-weight" => self.is_bold |= value.starts_with(['b', '6', '7', '8', '9']),
            "font-size" => {
                let pixels = pixels(value);
                self.is_large |= value.contains("large") || pixels.is_some_and(|pixels| pixels >= 18.0);
                self.is_small |= value.contains("small") || pixels.is_some_and(|pixels| pixels <= 11.0);
            }
            _ => {}
        }
    }
}

fn pixels(size: &str) -> Option<f32> {
    const UNITS: [(&str, f32); 5] = [("px", 1.0), ("pt", 1.33), ("rem", 16.0), ("em", 16.0), ("%", 0.16)];
    UNITS.iter().find_map(|(unit, pixels)| Some(size.split_once(unit)?.0.parse::<f32>().ok()? * pixels))
}

/// The selectors by which the page's `style` elements strike text through.
pub(super) struct StrikeRules<'p>(Vec<&'p str>);

impl<'p> StrikeRules<'p> {
    pub(super) fn of(page: &'p Page) -> Self {
        let finder = memmem::Finder::new("line-through");
        let selectors_at = |sheet: &'p str, at: usize| {
            let open =
                memchr::memrchr(b'{', sheet.as_bytes().get(at.saturating_sub(MAX_SELECTOR_BYTES)..at)?)?;
            let open = at.saturating_sub(MAX_SELECTOR_BYTES) + open;
            let from = open.saturating_sub(MAX_SELECTOR_BYTES);
            let start = memchr::memrchr3(b'}', b'{', b'/', sheet.as_bytes().get(from..open)?);
            sheet.get(start.map_or(from, |start| from + start + 1)..open)
        };
        let sheets = page.by_tag("style").map(Element::code);
        let found = sheets.flat_map(|sheet| finder.find_iter(sheet.as_bytes()).map(move |at| (sheet, at)));
        let lists = found.take(MAX_RULES).filter_map(|(sheet, at)| selectors_at(sheet, at));
        let is_plain =
            |selector: &&str| selector.contains(['.', '#']) && !selector.contains([':', '[', '+', '~', '*']);
        Self(lists.flat_map(|list| list.split(',')).map(str::trim).filter(is_plain).take(MAX_RULES).collect())
    }

    pub(super) fn strike(&self, element: Element<'_>) -> bool {
        let selects = |selector: &str, element: Element<'_>| {
            let mut parts = selector.rsplit([' ', '>', '\n', '\t']).filter(|part| !part.is_empty());
            let mut ancestors = element.ancestors();
            parts.next().is_some_and(|last| fits(last, element))
                && parts.all(|part| ancestors.any(|outer| fits(part, outer)))
        };
        let outward = std::iter::once(element).chain(element.ancestors()).take(LEVELS);
        // A rule that we misread must not strike a whole price box.
        let mut close = outward.take_while(|outer| outer.text().len() <= 2 * element.text().len() + 8);
        close.any(|outer| self.0.iter().any(|selector| selects(selector, outer)))
    }
}

/// Whether an element is what `span.old.price` or `#old` selects.
fn fits(compound: &str, element: Element<'_>) -> bool {
    let mut parts = compound.split('.');
    let head = parts.next().unwrap_or_default();
    let (tag, id) = head.split_once('#').unwrap_or((head, ""));
    (tag.is_empty() || tag == element.tag())
        && parts.all(|class| element.class().contains(class) && element.has_class(class))
        && (id.is_empty() || element.attr("id") == Some(id))
}
