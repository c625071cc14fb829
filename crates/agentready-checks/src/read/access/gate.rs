//! Pages that a site puts in front of its content: password, consent, age and login.

use agentready_model::Access;

use super::block_page::is_sparse;
use crate::html::{Control, ControlKind};
use crate::http::Closed;
use crate::read::Page;
use crate::words::LabelMeaning;
use crate::words::lists::gate;
use crate::words::{Folded, Lexicon};

/// A login page may carry the site's menus, but says little of its own.
const MAX_LOGIN_TEXT_BYTES: usize = 800;
/// Beside a banner, this much text in the page proper is content.
const MIN_CONTENT_BYTES: usize = 120;

const GATES: Lexicon<&str> = Lexicon::new(&[("a consent", gate::CONSENT), ("an age", gate::AGE)]);

/// A password, consent or age page. A login page is left open, since the checkout's is read as content.
pub(super) fn find(page: &Page) -> Option<Closed> {
    if !is_sparse(page) || page.mentions_price() {
        return None;
    }
    let kind = if asks_for_password_alone(page) { "a password" } else { question(page)? };
    Some(Closed::new(Access::Gate, format!("{kind} page stands in place of the content")))
}

fn is_password(control: &Control<'_>) -> bool {
    control.element.attr_is("type", "password")
}

fn asks_for_password_alone(page: &Page) -> bool {
    let is_field = |control: &Control<'_>| {
        control.kind() == ControlKind::Input && !control.element.attr_is("type", "checkbox")
    };
    page.forms().any(|form| {
        let mut fields = form.operable_controls().filter(is_field);
        fields.next().is_some_and(|field| is_password(&field)) && fields.next().is_none()
    })
}

/// The question that the page leads with. A banner over a page, or over an application's shell, is no gate.
fn question(page: &Page) -> Option<&'static str> {
    let ask = |text: &str| GATES.longest(&Folded::new(text));
    let has_answer = page.controls().any(Control::is_button) || page.anchors().next().is_some();
    if !has_answer || page.mount_point().is_some() {
        return None;
    }
    let heading = page.h1s().find(|heading| heading.region().is_content()).map(|heading| heading.text());
    page.title().and_then(ask).or_else(|| match heading {
        Some(heading) => ask(heading),
        None => {
            let others = page.blocks().filter(|block| ask(block.text).is_none());
            ask(page.text())
                .filter(|_| others.map(|block| block.text.len()).sum::<usize>() < MIN_CONTENT_BYTES)
        }
    })
}

/// Whether a login form is all that the page has to show.
pub(crate) fn asks_to_log_in(page: &Page) -> bool {
    let in_view =
        |control: &Control<'_>| control.element.region().is_content() && !control.element.is_hidden();
    if !page.controls().any(|control| is_password(&control) && in_view(&control)) {
        return false;
    }
    let mut headings = page.title().into_iter().chain(page.h1s().map(|heading| heading.text()));
    headings.any(|heading| LabelMeaning::of(heading) == LabelMeaning::LogIn)
        && page.content_bytes() <= MAX_LOGIN_TEXT_BYTES
}
