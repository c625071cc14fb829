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
    UnsafeControl,
    TermsRequired,
    AddToCartFailed,
    NoCart,
    NoCheckout,
    CheckoutBroken,
    LoginRequired,
    Overlay,
    Captcha,
    OrderBlocked,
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
            Self::UnsafeControl => "unsafe_control",
            Self::TermsRequired => "terms_required",
            Self::AddToCartFailed => "add_to_cart_failed",
            Self::NoCart => "no_cart",
            Self::NoCheckout => "no_checkout",
            Self::CheckoutBroken => "checkout_broken",
            Self::LoginRequired => "login_required",
            Self::Overlay => "blocked_by_overlay",
            Self::Captcha => "captcha",
            Self::OrderBlocked => "order_blocked",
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

    /// Whether the site stopped the agent, as opposed to a limit or the guard's caution.
    pub(crate) fn is_conclusive(self) -> bool {
        use Cause::{
            AgentStopped, OrderBlocked, StepLimit, TermsRequired, TimeLimit, Unreachable, UnsafeControl,
        };
        !matches!(
            self,
            AgentStopped | StepLimit | TimeLimit | Unreachable | UnsafeControl | TermsRequired | OrderBlocked
        )
    }

    pub(crate) fn because(self, detail: impl Into<String>) -> Obstacle {
        Obstacle { cause: self, detail: detail.into() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    pub cause: Cause,
    /// A sentence for the shop's developer.
    pub detail: String,
}
