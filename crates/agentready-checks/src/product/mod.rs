//! What a page says about the product that it sells.

pub(crate) mod exports {
    pub use crate::price::Price;
}
