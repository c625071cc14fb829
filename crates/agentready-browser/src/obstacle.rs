//! The reasons for which a run ends early.

use agentready_model::Sector;

/// When several pages fail in different ways, the one listed last explains the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    AgentStopped,
    StepLimit,
    #[cfg_attr(not(feature = "chromium"), allow(dead_code, reason = "the core has no clock"))]
    TimeLimit,
    NoProduct,
    NoForm,
    Unreachable,
    HttpError,
    NoAddToCart,
    SoldOut,
    AccessRefused,
    LoadTimeout,
    InputRequired,
    TermsRequired,
    AddToCartFailed,
    MinimumOrder,
    NoCart,
    NoCheckout,
    CheckoutBroken,
    LoginRequired,
    SessionLost,
    UnsafeControl,
    UnknownLanguage,
    Overlay,
    Captcha,
    OrderBlocked,
    OrderSuspected,
}

impl Cause {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::AgentStopped => "agent_stopped",
            Self::StepLimit => "step_limit",
            Self::TimeLimit => "time_limit",
            Self::NoProduct => "no_product",
            Self::NoForm => "no_form",
            Self::Unreachable => "unreachable",
            Self::HttpError => "http_error",
            Self::NoAddToCart => "no_add_to_cart",
            Self::SoldOut => "sold_out",
            Self::AccessRefused => "access_refused",
            Self::LoadTimeout => "load_timeout",
            Self::InputRequired => "input_required",
            Self::UnsafeControl => "unsafe_control",
            Self::UnknownLanguage => "unknown_language",
            Self::TermsRequired => "terms_required",
            Self::AddToCartFailed => "add_to_cart_failed",
            Self::MinimumOrder => "minimum_order",
            Self::NoCart => "no_cart",
            Self::NoCheckout => "no_checkout",
            Self::CheckoutBroken => "checkout_broken",
            Self::LoginRequired => "login_required",
            Self::SessionLost => "session_lost",
            Self::Overlay => "blocked_by_overlay",
            Self::Captcha => "captcha",
            Self::OrderBlocked => "order_blocked",
            Self::OrderSuspected => "order_suspected",
        }
    }

    /// The check of the model that covers the same ground. `has_item` says that the cart was filled.
    pub(crate) fn check(self, sector: Sector, has_item: bool) -> &'static str {
        match (self, sector) {
            (Self::Unreachable | Self::HttpError | Self::AccessRefused | Self::LoadTimeout, _) => {
                "access.bot_response"
            }
            (Self::LoginRequired | Self::Overlay | Self::Captcha, _) => "action.no_gate",
            (_, Sector::Hotel) => "hotel.booking",
            (_, Sector::Service) => "service.request_path",
            (Self::NoProduct, _) => "store.find_products",
            (Self::AddToCartFailed | Self::SoldOut, _) => "store.add_to_cart",
            _ if has_item => "store.checkout",
            _ => "store.add_to_cart",
        }
    }

    /// What the site can do about it. A limit or the guard's caution is not the site's to mend, and has none.
    pub(crate) fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::NoProduct => {
                "Link to products, or to a list of them, from the page where a visitor starts."
            }
            Self::NoForm => "Link to a booking or contact form from the page where a visitor starts.",
            Self::HttpError => "Mend or remove the links that lead to an error.",
            Self::NoAddToCart => "Give each product an enabled button that says \"Add to cart\".",
            Self::SoldOut => "List products that are in stock first.",
            Self::AccessRefused => "Let browsers that name an agent load the site.",
            Self::AddToCartFailed => {
                "Add this product as a new visitor, and find out why it does not reach the cart."
            }
            Self::NoCart => "Link to the cart from every page, with a name such as \"Cart\".",
            Self::NoCheckout => "Give the cart a link that says \"Checkout\".",
            Self::CheckoutBroken => {
                "Make the links to the cart and to the checkout lead to working pages, also for a new visitor."
            }
            Self::LoginRequired => "Let visitors fill a cart, or reach the form, without an account.",
            Self::Overlay => "Give the overlay a close button, and let Escape close it.",
            Self::Captcha => "Keep CAPTCHAs for the step that orders or sends, not for the way there.",
            _ => return None,
        })
    }

    pub(crate) fn because(self, detail: impl Into<String>) -> Obstacle {
        Obstacle { cause: self, detail: detail.into(), is_certain: self.advice().is_some() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    pub cause: Cause,
    /// A sentence for the shop's developer.
    pub detail: String,
    /// The site is at fault, and not a limit, the guard or a gap in what the agent understands.
    pub is_certain: bool,
}

impl Obstacle {
    pub(crate) fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain: self.is_certain && is_certain, ..self }
    }
}
