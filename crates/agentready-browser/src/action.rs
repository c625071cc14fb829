//! Everything that an agent can ask for. There is no way to type.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why an [`Action`] is taken. The guard checks that its control or address fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Intent {
    /// Opens the address at which the run starts.
    Start,
    /// Closes a banner or a dialog.
    DismissBanner,
    /// Opens a category or another page on the way.
    Browse,
    /// Opens a product.
    OpenProduct,
    /// Chooses a size, a colour or the like.
    PickVariant,
    /// Adds the product to the cart.
    AddToCart,
    /// Takes out an item that the cart says is not in stock.
    RemoveItem,
    /// Opens the cart's page or drawer.
    OpenCart,
    /// Leaves the cart for the checkout.
    GoToCheckout,
    /// Opens a booking or contact form.
    OpenForm,
}

impl Intent {
    /// The word that JSON uses.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::DismissBanner => "dismiss_banner",
            Self::Browse => "browse",
            Self::OpenProduct => "open_product",
            Self::PickVariant => "pick_variant",
            Self::AddToCart => "add_to_cart",
            Self::RemoveItem => "remove_item",
            Self::OpenCart => "open_cart",
            Self::GoToCheckout => "go_to_checkout",
            Self::OpenForm => "open_form",
        }
    }

    /// The name to show a person.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Start => "Start at",
            Self::DismissBanner => "Dismiss banner",
            Self::Browse => "Browse",
            Self::OpenProduct => "Open product",
            Self::PickVariant => "Pick variant",
            Self::AddToCart => "Add to cart",
            Self::RemoveItem => "Remove item",
            Self::OpenCart => "Open cart",
            Self::GoToCheckout => "Go to checkout",
            Self::OpenForm => "Open form",
        }
    }
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// One thing for a browser to do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Activates the [`Control`](crate::Control) of the last observation that has this id.
    Activate(Intent, u32),
    /// Goes to an address that a page has linked to.
    Open(Intent, String),
    /// Presses the Escape key, which closes many dialogs and agrees to nothing.
    Escape,
    /// Gives the page about a second.
    Wait,
}
