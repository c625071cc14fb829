//! What a cart or checkout page says about the need for an account.

use crate::read::Page;
use crate::words::Lexicon;
use crate::words::lists::account;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Account {
    Optional,
    Required,
}

const ACCOUNT: Lexicon<Account> =
    Lexicon::new(&[(Account::Optional, account::OPTIONAL), (Account::Required, account::REQUIRED)]);

const ADDRESS_FIELDS: [&str; 3] = ["street-address", "address-line1", "billing_address_1"];

/// The first line of the page that speaks of `wanted`. "Guest checkout is disabled" speaks of an account.
pub(crate) fn line_about(page: &Page, wanted: Account) -> Option<String> {
    let labels =
        page.controls().filter(|control| control.is_button()).filter_map(|control| control.accessible_name());
    let mut lines = page.text().lines().map(std::borrow::Cow::Borrowed).chain(labels);
    let says_so = |line: &str| {
        let line = page.languages().fold(line);
        ACCOUNT.longest(&line) == Some(wanted)
            && (wanted == Account::Optional || !account::INVITATION.is_in(&line))
    };
    lines.find(|line| says_so(line)).map(|line| line.into_owned())
}

/// Whether it asks for an address, and for no password.
pub(crate) fn has_open_address_form(page: &Page) -> bool {
    let is_address_field = |control: crate::html::Control<'_>| {
        let token = control.element.attr("autocomplete").and_then(|tokens| tokens.split(' ').next_back());
        ADDRESS_FIELDS.contains(&token.unwrap_or(control.field_name()))
    };
    let needs_password =
        || page.controls().any(|control| control.input_type() == "password" && !control.element.is_hidden());
    page.controls().any(is_address_field) && !needs_password()
}
