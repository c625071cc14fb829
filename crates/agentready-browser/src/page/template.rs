//! Finds the header and the footer of a site whose markup names neither: they are what its pages have in common.

use super::{Observation, Passage, Region};

/// The passages of a page that has nothing to add to a cart, so that none of them is about such a button.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    url: String,
    lines: Vec<String>,
}

/// A passage without its numbers, since a header counts the items in the cart.
fn line_of(passage: &Passage) -> String {
    passage.text.replace(char::is_numeric, "")
}

fn is_in_page(passage: &Passage) -> bool {
    passage.overlay.is_none()
}

impl Template {
    pub(crate) fn of(page: &Observation) -> Option<Self> {
        let is_fit = !(page.is_error() || page.is_pending() || page.content().any(|add| page.is_add(add)));
        is_fit.then(|| Self {
            url: page.url.clone(),
            lines: page.passages.iter().filter(|passage| is_in_page(passage)).map(line_of).collect(),
        })
    }

    /// Marks the passages with which `page` begins and ends as this one does.
    pub(crate) fn mark(&self, page: &mut Observation) {
        let mut passages: Vec<_> = page.passages.iter_mut().filter(|passage| is_in_page(passage)).collect();
        let is_shared = |(passage, line): &(&&mut Passage, &String)| line_of(passage) == **line;
        let top = passages.iter().zip(&self.lines).take_while(is_shared).count();
        let bottom = passages.iter().rev().zip(self.lines.iter().rev()).take_while(is_shared).count();
        if page.url == self.url || top + bottom >= passages.len().min(self.lines.len()) {
            return;
        }
        passages.iter_mut().take(top).for_each(|passage| passage.heads_every_page = true);
        passages.iter_mut().rev().take(bottom).for_each(|passage| passage.region = Region::Footer);
    }
}
