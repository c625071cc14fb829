//! The checks for stores.

use super::{OnFailure, Row};
use crate::{Category, CheckId};

pub(super) const ROWS: &[Row] = &[
    Row {
        id: CheckId::STORE_PRODUCT_MARKUP,
        title: "Product pages carry Product markup",
        category: Category::ProductData,
        weight: 7,
        on_failure: OnFailure::Blocks,
        why: "Shopping agents take the product from its markup. Without it they have to guess from the \
            layout.",
        rule: "Passes with a named Product or ProductGroup for the page's main item. Earns 0.4 for Open Graph \
            alone. Not verifiable unless other evidence shows that the page is a product page. A store in \
            which no product page could be read is eliminated.",
        fix: "Add a JSON-LD Product with name, image and offers to the served HTML of each product page.",
    },
    Row {
        id: CheckId::STORE_OFFER,
        title: "Offers are complete",
        category: Category::ProductData,
        weight: 7,
        on_failure: OnFailure::LosesWeight,
        why: "An offer cannot be compared without its price, currency and stock.",
        rule: "A quarter each for a positive, unexpired price, a currency, an availability, and an \
            identity (url, sku or gtin). Fails without an offer.",
        fix: "Give each Offer a price written like 1299.00, a priceCurrency, an availability and a url.",
    },
    Row {
        id: CheckId::STORE_IDENTIFIERS,
        title: "Products have identifiers",
        category: Category::ProductData,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "Identifiers let an agent match the same product across sellers.",
        rule: "Passes with a valid GTIN, or a brand and an mpn. Earns 0.75 for a brand and a sku, and 0.5 \
            for one of them.",
        fix: "Add gtin to each product, or brand and mpn where it has no GTIN.",
    },
    Row {
        id: CheckId::STORE_DETAILS,
        title: "Products are described",
        category: Category::ProductData,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "An agent matches a request against the description and attributes.",
        rule: "The share of three things in the markup: an image, a description of 50 characters or more, \
            and an attribute or category.",
        fix: "Add image, a full description, and category or attributes such as color and material.",
    },
    Row {
        id: CheckId::STORE_VARIANTS,
        title: "Variants can be told apart",
        category: Category::ProductData,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "An agent has to know the price and stock of the very size or colour asked for.",
        rule: "The share of four things that variants have: an id, a price, a stock state and their own \
            URL. A price range alone earns 0.5. Not verifiable when no sampled product has variants.",
        fix: "Use a ProductGroup whose hasVariant entries each have a sku and an offer with price, \
            availability and url.",
    },
    Row {
        id: CheckId::STORE_SHIPPING,
        title: "Shipping terms are stated",
        category: Category::PoliciesTrust,
        weight: 5,
        on_failure: OnFailure::Eliminates,
        why: "An agent drops a seller whose total cost and delivery time it cannot work out.",
        rule: "The share of cost, delivery time and destination, each counting 1 in markup and 0.75 in text. \
            ShippingConditions without a destination apply worldwide. A shipping policy that says anything \
            earns at least 0.25. Not verifiable for digital goods and for orders that are only collected.",
        fix: "State cost, delivery time and destinations on a linked shipping page and in \
            shippingDetails markup.",
    },
    Row {
        id: CheckId::STORE_RETURNS,
        title: "The return policy is stated",
        category: Category::PoliciesTrust,
        weight: 5,
        on_failure: OnFailure::Eliminates,
        why: "An agent drops a seller when it cannot tell its user whether goods can go back.",
        rule: "Passes with valid MerchantReturnPolicy markup. Earns 0.75 for a return window, or a plain \
            refusal of returns, in text, and 0.5 for a page or link alone.",
        fix: "State the return window on a linked page and in hasMerchantReturnPolicy markup.",
    },
    Row {
        id: CheckId::STORE_PRICE_MATCH,
        title: "The marked-up price is the price shown",
        category: Category::Consistency,
        weight: 6,
        on_failure: OnFailure::Blocks,
        why: "An agent quotes the markup's price. When the page charges another, the buyer was misled.",
        rule: "Passes when the visible main price equals an offer's selling price, or lies in its range, \
            to one minor unit. Earns 0.5 when the markup matches only the struck-through price. Fails \
            only when both prices are read with confidence and disagree.",
        fix: "Render the markup's price and the visible price from the same field, after discounts and \
            tax.",
    },
    Row {
        id: CheckId::STORE_AVAILABILITY_MATCH,
        title: "The marked-up stock is the stock shown",
        category: Category::Consistency,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "An agent that trusts stale stock sends buyers to sold-out goods, or away from available \
            ones.",
        rule: "Compares the markup's availability with the buy control and the stock text.",
        fix: "Set availability from the same stock level that enables the buy button.",
    },
    Row {
        id: CheckId::STORE_FACTS_MATCH,
        title: "Other facts agree",
        category: Category::Consistency,
        weight: 1,
        on_failure: OnFailure::LosesWeight,
        why: "Each contradiction gives an agent a reason to distrust the rest.",
        rule: "The share of comparable pairs that agree: name, currency, return days, and repeated markup \
            blocks.",
        fix: "Emit one Product block for each product, from the same data as the page.",
    },
    Row {
        id: CheckId::STORE_ADD_TO_CART,
        title: "An agent can add to the cart",
        category: Category::Action,
        weight: 4,
        on_failure: OnFailure::Eliminates,
        why: "An agent that finds no way into the cart buys elsewhere.",
        rule: "Passes with a form that has a product id and a named button, or with a declared cart URL. \
            Earns 0.5 for a button or form that only a script operates. Not verifiable when every sampled \
            product is sold out, or when a script may add the button.",
        fix: "Make add-to-cart a form with the product's id and a labelled submit button.",
    },
    Row {
        id: CheckId::STORE_CHECKOUT,
        title: "Checkout is open to guests",
        category: Category::Action,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "An agent cannot open an account for its user.",
        rule: "Passes when the cart opens and offers guest checkout, or a checkout protocol is declared. \
            Earns 0.5 when a login is required. Fails when the cart is missing or alone answers with a \
            server error. Not verifiable when checkout needs a filled cart.",
        fix: "Offer guest checkout, and link a cart page that opens directly.",
    },
    Row {
        id: CheckId::STORE_FIND_PRODUCTS,
        title: "Products can be found",
        category: Category::Action,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "An agent reaches products through plain links, a search address or a feed.",
        rule: "Half for crawlable product links, and half for a GET search, a feed or a public catalogue \
            API.",
        fix: "Link products with plain anchors, and offer a search form that submits with GET.",
    },
];
