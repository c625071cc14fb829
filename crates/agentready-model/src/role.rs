//! The kinds of page that a scan tells apart.

use crate::code::word_enum;

word_enum! {
    /// What a page is read as.
    ///
    /// ```
    /// use agentready_model::{Role, SampledPage};
    ///
    /// assert_eq!("Product".parse::<Role>()?, Role::Product);
    /// let page = SampledPage::new("https://shop.example/", Role::Home);
    /// assert!(page.role() == Role::Home && page.known_role() == Some(Role::Home));
    /// # Ok::<(), agentready_model::Error>(())
    /// ```
    Role, "role" {
        /// The site's front page.
        Home = ("home", "home"),
        /// A category or another list of offers.
        Listing = ("listing", "listing"),
        /// One product.
        Product = ("product", "product"),
        /// A hotel's room, or its list of rooms.
        Room = ("room", "room"),
        /// A service, or the list of services.
        Service = ("service", "service"),
        /// Prices or rates.
        Pricing = ("pricing", "pricing"),
        /// The shipping policy.
        Shipping = ("shipping", "shipping"),
        /// The returns policy.
        Returns = ("returns", "returns"),
        /// Cancellation terms or house rules.
        Cancellation = ("cancellation", "cancellation"),
        /// The privacy policy.
        Privacy = ("privacy", "privacy"),
        /// The terms and conditions.
        Terms = ("terms", "terms"),
        /// Contact details or a contact form.
        Contact = ("contact", "contact"),
        /// Who runs the site, or its legal notice.
        About = ("about", "about"),
        /// Questions and answers.
        Faq = ("faq", "faq"),
        /// Where a stay or an appointment is booked.
        Booking = ("booking", "booking"),
        /// The shopping cart.
        Cart = ("cart", "cart"),
        /// The first step of the checkout.
        Checkout = ("checkout", "checkout"),
        /// Any other page.
        Other = ("other", "other"),
    }
}

impl Role {
    /// The roles of pages that show what is on offer.
    pub const DETAILS: [Self; 3] = [Self::Product, Self::Room, Self::Service];
}

impl From<Role> for String {
    fn from(role: Role) -> Self {
        role.as_str().to_owned()
    }
}

impl PartialEq<Role> for &str {
    fn eq(&self, role: &Role) -> bool {
        *self == role.as_str()
    }
}
