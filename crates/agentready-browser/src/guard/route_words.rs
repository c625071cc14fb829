//! The words that programmers put in the addresses and field names of orders and payments.

/// What a word says about a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// Orders or pays with no other word beside it.
    Purchase,
    Order,
    Booking,
    Payment,
    Checkout,
    Cart,
    /// Makes whatever it is applied to final.
    Finish,
    /// Makes an order or a payment, but only begins a checkout.
    Make,
    /// Hands in an order, a payment or a checkout, but only moves a cart on.
    Send,
    Filler,
}

#[rustfmt::skip]
pub(super) const VOCABULARY: &[(Sense, &[&str])] = &[
    (Sense::Purchase, &[
        "buy", "purchase", "charge", "charges", "capture", "oneclick", "1click", "onetap", "reorder", "paynow",
        "ordernow", "autopay", "quickpay", "submitforcompletion", "kaufen", "sofortkauf", "acheter", "acquista",
        "kopen", "kupteraz",
    ]),
    (Sense::Order, &[
        "order", "orders", "purchases", "transaction", "transactions", "bestellung", "bestellen", "commande",
        "commander", "pedido", "ordine", "bestelling", "zamowienie", "zamow", "encomenda", "bestallning", "zakaz",
        "siparis", "objednavka",
    ]),
    (Sense::Booking, &["book", "booking", "bookings", "reserve", "reservation", "reservations", "buchung"]),
    (Sense::Payment, &[
        "pay", "payment", "payments", "paymentintents", "paypal", "cod", "zahlung", "bezahlen", "paiement", "payer",
        "pago", "pagar", "pagamento", "betaling", "betalen", "platnosc", "betalning",
    ]),
    (Sense::Checkout, &["checkout", "checkouts", "kasse", "caisse", "cassa", "kassa", "afrekenen"]),
    (Sense::Cart, &["cart", "carts", "basket", "bag"]),
    (Sense::Finish, &[
        "place", "placed", "confirm", "confirmed", "confirmation", "complete", "completed", "finish", "finalize",
        "finalise", "commit", "execute", "authorize", "authorise", "approve", "success", "thankyou", "thanks",
        "received", "done", "abschliessen", "bestaetigen", "absenden", "confirmer", "confirmar", "conferma",
        "bevestigen", "plaatsen", "potwierdz",
    ]),
    (Sense::Make, &["create", "make", "save", "saved", "instant", "quick", "express", "valider", "validation"]),
    (Sense::Send, &["submit", "process", "send"]),
    (Sense::Filler, &[
        "api", "ajax", "v1", "v2", "v3", "now", "and", "my", "do", "it", "with", "by", "card", "new", "wc",
        "woocommerce", "php", "html", "json", "aspx", "jsp", "action",
    ]),
];

/// Parameters whose value names the operation.
#[rustfmt::skip]
pub(super) const ROUTING_KEYS: &[&str] = &[
    "route", "action", "controller", "wcajax", "do", "task", "cmd", "command", "op", "operation", "operationname",
    "step", "mode", "act", "fn", "fnc", "method", "intent", "type", "dispatch", "page", "restroute",
];

/// Parameters that say what to order. A checkout page takes that from the cart.
pub(super) const ITEM_KEYS: &[&str] =
    &["product", "productid", "item", "itemid", "sku", "variant", "qty", "quantity"];

/// Parameters that carry a means of payment.
#[rustfmt::skip]
pub(super) const CARD_KEYS: &[&str] = &[
    "cardnumber", "ccnumber", "cvv", "cvc", "cardcvc", "iban", "savedcard", "stripetoken", "paymenttoken",
    "paymentmethodnonce",
];

/// Path segments that are followed by a merchant's own names, such as `/products/charge`.
pub(super) const NAMESPACES: &[&str] = &[
    "product",
    "products",
    "collections",
    "category",
    "categories",
    "tag",
    "tags",
    "blog",
    "blogs",
    "brand",
];

/// Endpoints that order under a name that does not say so, when they are written to.
pub(super) const ORDER_ENDPOINTS: &[&str] = &[
    "wc-ajax=checkout",
    "/wc/store/checkout",
    "/wc/store/v1/checkout",
    "/payment-information",
    "/checkout/preview",
    "/checkout/payment-details",
];

pub(super) const ASSET_FOLDERS: &[&str] = &["static", "assets", "_next", "_nuxt"];

pub(super) const ASSET_EXTENSIONS: &[&str] =
    &["js", "mjs", "css", "map", "png", "jpg", "jpeg", "webp", "avif", "svg", "ico", "woff", "woff2", "ttf"];
