//! The fourth floor: which pages to ask for, and the evidence and the site that they make.

pub(crate) mod evidence;
pub(crate) mod plan;
pub(crate) mod sample;
pub(crate) mod scan;
pub(crate) mod sector;
pub(crate) mod site;
