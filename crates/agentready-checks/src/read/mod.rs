//! The third floor: readers that turn one page or file into facts.

pub(crate) mod access;
pub(crate) mod business;
pub(crate) mod discovery;
pub(crate) mod key_forms;
pub(crate) mod markup;
pub(crate) mod price;
pub(crate) mod product;
pub(crate) mod robots;
pub(crate) mod sitemap;
pub(crate) mod text;

pub(crate) use crate::html::Page;
