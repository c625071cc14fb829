//! The third floor: readers that turn one page or file into facts.

pub(crate) mod access;
pub(crate) mod business;
pub(crate) mod cart;
pub(crate) mod checkout;
pub(crate) mod content;
pub(crate) mod directives;
pub(crate) mod discovery;
pub(crate) mod key_forms;
pub(crate) mod markup;
pub(crate) mod own_text;
mod page;
pub(crate) mod placeholders;
mod platform;
pub(crate) mod price;
pub(crate) mod product;
pub(crate) mod robots;
pub(crate) mod sitemap;
pub(crate) mod text;

pub(crate) use page::Page;
pub(crate) use platform::Platform;
