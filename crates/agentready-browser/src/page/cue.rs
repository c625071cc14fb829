//! What a page's words say about the way to checkout.

use TextCue::*;

use agentready_words::lists::{cue, label};
use agentready_words::{Folded, Lexicon, LinkTopic, LinkTopics, StockWord, bare, stock_word};

/// Something that a text can say. Unlike a label's meaning, one text may hold several.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TextCue {
    /// A link text or path segment that names the cart.
    CartName,
    /// A link text or path segment that names the checkout and nothing else.
    CheckoutName,
    /// A label or path segment that some shops give their checkout and others their order button.
    CheckoutOrOrder,
    /// A link text or path segment that names a list of products.
    CatalogueName,
    /// A path segment under which products live.
    ProductFolder,
    /// A link text or path segment that names a booking page.
    BookingName,
    /// A link text or path segment that names a contact page.
    ContactName,
    /// A link text or path segment that names a hotel's rooms.
    RoomsName,
    /// A link text or path segment that names a firm's services or prices.
    ServicesName,
    /// A link text or path segment that names a page with nothing to buy: a policy, an account, a blog.
    SidePage,
    /// A label that says "add" and not to what.
    Add,
    /// A label that says "buy" and no more, which many shops put on the button that fills the cart.
    Buy,
    /// Asks to choose a variant.
    Choose,
    /// Names a way in which variants differ, such as size.
    Variant,
    /// Names a choice that is no variant, such as quantity or currency.
    Setting,
    /// Says that an item is out of stock.
    OutOfStock,
    /// Says that the cart is empty.
    EmptyCart,
    /// Names a choice between means of payment.
    PaymentMethod,
    /// Is the whole caption of the one means of payment that an order will use.
    PaymentCaption,
    /// Labels a box by which one agrees to terms.
    Terms,
    /// Offers to go on without an account, even beside words that order: "Als Gast bestellen".
    Guest,
    /// Asks about cookies, age or region.
    Consent,
    /// Says yes to a question about age or region.
    Affirm,
    /// Asks for proof of being human.
    Challenge,
    /// Says that the page is still loading.
    Loading,
    /// Marks a form for a newsletter, a review, a coupon or a search.
    SideForm,
    /// Names a field for a street address.
    Street,
    /// Names a field for a town or a postcode.
    Locality,
    /// Names a field for a person's name.
    PersonName,
    /// Names a field for an email address.
    Email,
    /// Names a field for a phone number.
    Phone,
    /// Names a field for a card or an account number.
    Card,
    /// Names a field for the date of a stay or an appointment.
    Date,
}

impl TextCue {
    /// Whether `text` says this, whatever its letter case and accents.
    pub(crate) fn is_in(self, text: &str) -> bool {
        let is_listed = || {
            let text = Folded::new(bare(text));
            CUES.hits(&text).iter().any(|hit| hit.meaning == Some(self))
        };
        let names = |topics: &[LinkTopic]| {
            let found = LinkTopics::of_text(text);
            topics.iter().any(|topic| found.has(*topic)) || is_listed()
        };
        match self {
            OutOfStock => matches!(stock_word(text), Some(StockWord::OutOfStock | StockWord::Discontinued)),
            Guest => label::GUEST.is_in(&Folded::new(text)),
            CartName => names(&[LinkTopic::Cart]),
            CatalogueName => names(&[LinkTopic::Catalogue]),
            BookingName => names(&[LinkTopic::Booking]),
            ContactName => names(&[LinkTopic::Contact]),
            RoomsName => names(&[LinkTopic::Rooms]),
            ServicesName => names(&[LinkTopic::Services, LinkTopic::Pricing]),
            SidePage => LinkTopics::of_text(text).has_other_than(&ON_THE_WAY) || is_listed(),
            _ => is_listed(),
        }
    }
}

/// The standard pages that may lie on the way to a checkout or a booking.
const ON_THE_WAY: [LinkTopic; 9] = {
    use LinkTopic::*;
    [Catalogue, Cart, Checkout, Properties, Rooms, Booking, Services, Pricing, SignUp]
};

/// A phrase with no cue is a look-alike, which hides the shorter phrases inside it.
const CUES: Lexicon<Option<TextCue>> = Lexicon::new(&[
    (Some(CartName), cue::CART_NAME),
    (Some(CheckoutName), cue::CHECKOUT_NAME),
    (Some(CheckoutOrOrder), cue::CHECKOUT_OR_ORDER),
    (Some(CatalogueName), cue::CATALOGUE_NAME),
    (Some(ProductFolder), cue::PRODUCT_FOLDER),
    (Some(SidePage), cue::SIDE_PAGE),
    (Some(Buy), cue::BUY),
    (Some(Add), cue::ADD),
    (Some(Choose), cue::CHOOSE),
    (Some(Variant), cue::VARIANT),
    (Some(Setting), cue::SETTING),
    (Some(EmptyCart), cue::EMPTY_CART),
    (Some(PaymentMethod), cue::PAYMENT_METHOD),
    (Some(PaymentCaption), cue::PAYMENT_CAPTION),
    (Some(Terms), cue::TERMS),
    (Some(Consent), cue::CONSENT),
    (Some(Affirm), cue::AFFIRM),
    (Some(Challenge), cue::CHALLENGE),
    (Some(Loading), cue::LOADING),
    (Some(SideForm), cue::SIDE_FORM),
    (Some(Street), cue::STREET),
    (Some(Locality), cue::LOCALITY),
    (Some(PersonName), cue::PERSON_NAME),
    (Some(Email), cue::EMAIL),
    (Some(Phone), cue::PHONE),
    (Some(Card), cue::CARD),
    (Some(Date), cue::DATE),
    (None, cue::LOOK_ALIKE),
]);

/// Whether `text` holds a phrase of `list`.
pub(crate) fn has(list: Lexicon, text: &str) -> bool {
    list.is_in(&Folded::new(text))
}

/// Whether all of `text` is one phrase of `list`.
pub(crate) fn is_word(list: Lexicon, text: &str) -> bool {
    text.len() < 100 && list.whole(&Folded::new(text)).is_some()
}

#[cfg(test)]
mod tests {
    use super::TextCue::*;

    #[test]
    fn cues_are_told_from_their_look_alikes() {
        for (cue, says, does_not) in [
            (Buy, "Comprar", "Comprar agora"),
            (Street, "Adresse", "Adresse e-mail"),
            (Street, "billing address 1", "E-Mail-Adresse"),
            (Card, "Card number", "Gift card number"),
            (EmptyCart, "Your cart is currently empty!", "Empty cart"),
            (CheckoutName, "checkout", "checkout-counter-mat"),
            (PaymentCaption, "Payment method", "Secure payment"),
            (Terms, "Ich akzeptiere die AGB", "This is a gift"),
            (Date, "Check-in", "Date of birth"),
        ] {
            assert!(cue.is_in(says) && !cue.is_in(does_not), "{cue:?}: {says} / {does_not}");
        }
    }
}
