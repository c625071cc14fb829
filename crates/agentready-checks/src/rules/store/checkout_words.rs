//! How a cart says whether a buyer needs an account. "Guest" alone is a greeting, so it is not listed.

use crate::words::Lexicon;
use crate::words::lists::account;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Account {
    Optional,
    Required,
}

pub(super) const ACCOUNT: Lexicon<Account> =
    Lexicon::new(&[(Account::Optional, account::OPTIONAL), (Account::Required, account::REQUIRED)]);
