use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind};

macro_rules! roles {
    ($($(#[$doc:meta])* $variant:ident = $word:literal,)+) => {
        /// What a page is read as.
        ///
        /// ```
        /// use agentready_checks::Role;
        ///
        /// assert_eq!("Product".parse::<Role>()?, Role::Product);
        /// assert_eq!(Role::ALL[0].as_str(), "home");
        /// # Ok::<(), agentready_checks::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Role {
            $($(#[$doc])* $variant,)+
        }

        impl Role {
            /// Every role.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word that JSON uses, which `Display` prints and `FromStr` reads.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }
    };
}

roles! {
    /// The site's front page.
    Home = "home",
    /// A category or another list of offers.
    Listing = "listing",
    /// One product.
    Product = "product",
    /// A hotel's room, or its list of rooms.
    Room = "room",
    /// A service, or the list of services.
    Service = "service",
    /// Prices or rates.
    Pricing = "pricing",
    /// The shipping policy.
    Shipping = "shipping",
    /// The returns policy.
    Returns = "returns",
    /// Cancellation terms or house rules.
    Cancellation = "cancellation",
    /// The privacy policy.
    Privacy = "privacy",
    /// The terms and conditions.
    Terms = "terms",
    /// Contact details or a contact form.
    Contact = "contact",
    /// Who runs the site, or its legal notice.
    About = "about",
    /// Questions and answers.
    Faq = "faq",
    /// Where a stay or an appointment is booked.
    Booking = "booking",
    /// The shopping cart.
    Cart = "cart",
    /// The first step of the checkout.
    Checkout = "checkout",
    /// Any other page.
    Other = "other",
}

impl Role {
    /// The roles of pages that show what is on offer.
    pub(crate) const DETAILS: [Self; 3] = [Self::Product, Self::Room, Self::Service];
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let known = Self::ALL.iter().find(|role| role.as_str().eq_ignore_ascii_case(word.trim()));
        known.copied().ok_or_else(|| {
            let words: Vec<_> = Self::ALL.iter().map(|role| role.as_str()).collect();
            Error::new(ErrorKind::UnknownWord, format!("{word:?} is not a role: use {}", words.join(", ")))
        })
    }
}
