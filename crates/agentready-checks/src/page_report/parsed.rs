//! A parsed page for a caller's own checks: its text, its links, its markup and its offers.

use std::fmt;
use std::sync::Arc;
use std::time::SystemTime;

use super::{PageOptions, PageReport};
use crate::http::address::parse_address;
use crate::read::markup::Item;
use crate::read::price::{Currency, Price};
use crate::read::product::{Confidence, PriceWord, Standing};
use crate::read::{Page, access, product};
use crate::{Availability, Error, ErrorKind, Evidence, Money, ProductReading, Response};

/// One page as the built-in checks see it. It is parsed once, and clones share the result.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_checks::{Money, PageOptions, ParsedPage, Response, Role};
///
/// let html = r#"<title>Lamp</title><h1>Lamp</h1><p>Energy class A</p><p hidden>Sold out</p><a href="/cart">Cart</a>
///   <script type="application/ld+json">{"@type": "Product", "name": "Lamp", "brand": {"name": "Lumen"},
///     "offers": {"@type": "Offer", "price": 59, "priceCurrency": "EUR", "sku": "L-2"}}</script>"#;
/// let options = PageOptions::default().with_url("https://shop.example/lamp")?;
/// let page = ParsedPage::new(&Response::new(200, html), &options)?;
///
/// assert!(page.text().contains("Energy class A") && !page.text().contains("Sold out"));
/// assert_eq!(page.links().collect::<Vec<_>>(), ["https://shop.example/cart"]);
/// let product = page.items().find(|item| item.has_type("Product")).expect("a product");
/// assert_eq!(product.item("brand").and_then(|brand| brand.text("name")), Some("Lumen"));
/// let offer = page.offers().next().expect("an offer");
/// assert_eq!((offer.price(), offer.sku()), (Some(Money::parse("59.00", Some("EUR"))?), Some("L-2")));
/// assert_eq!(page.report(SystemTime::now()).role(), Role::Product);
///
/// assert!(ParsedPage::new(&Response::new(403, "Forbidden"), &options).is_err());
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone)]
pub struct ParsedPage {
    pub(super) page: Arc<Page>,
    is_truncated: bool,
    options: PageOptions,
}

impl ParsedPage {
    /// Parses a response. Fails with [`ErrorKind::Unreadable`] when something else came in the page's place,
    /// which [`Response::access`] names.
    pub fn new(response: &Response, options: &PageOptions) -> Result<Self, Error> {
        let page = access::read(response, options.url.as_ref()).map_err(|closed| {
            Error::new(ErrorKind::Unreadable, format!("the page could not be read: {}", closed.detail))
        })?;
        Ok(Self { page: Arc::new(page), is_truncated: response.is_truncated(), options: options.clone() })
    }

    pub(crate) fn of(page: Arc<Page>, is_truncated: bool, options: PageOptions) -> Self {
        Self { page, is_truncated, options }
    }

    pub(crate) fn inner(&self) -> &Arc<Page> {
        &self.page
    }

    /// What [`PageReport::new`] gives for the same response and options, without parsing it again.
    pub fn report(&self, now: SystemTime) -> PageReport {
        PageReport::of(Ok(Arc::clone(&self.page)), self.is_truncated, Some(now), &self.options)
    }

    /// Where it was fetched, if that is known.
    pub fn url(&self) -> Option<&str> {
        self.page.url().map(url::Url::as_str)
    }

    /// Whether the body was cut short, so that nothing counts as absent from it.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// The document's title.
    pub fn title(&self) -> Option<&str> {
        self.page.title()
    }

    /// The declared language tag, such as `de-AT`.
    pub fn language(&self) -> Option<&str> {
        self.page.lang()
    }

    /// The content of the first `meta` tag with this name or property, such as `og:image`.
    pub fn meta(&self, name: &str) -> Option<&str> {
        self.page.meta(name)
    }

    /// The text that the HTML does not hide, a line for each block. No style sheet or script is run.
    pub fn text(&self) -> &str {
        self.page.text()
    }

    /// The absolute target of each link, in document order.
    pub fn links(&self) -> impl Iterator<Item = String> {
        self.page.link_targets().map(String::from)
    }

    /// The absolute address that the first canonical `link` tag names.
    pub fn canonical(&self) -> Option<String> {
        self.page.canonical().map(String::from)
    }

    /// Every JSON-LD, Microdata and RDFa item, nested ones too.
    pub fn items(&self) -> impl Iterator<Item = MarkupItem<'_>> {
        self.page.markup().items().map(MarkupItem)
    }

    /// The main product, as [`PageReport::product`] gives it.
    pub fn product(&self) -> Option<ProductReading> {
        self.page.product().best()
    }

    /// Whether its markup or its text shows that it sells one product, whatever role it was given.
    pub fn is_product_page(&self) -> bool {
        self.page.product().is_product_page()
    }

    /// The price that a person sees, if it is read surely and is the one that is paid: not a range, a starting
    /// price, a price before tax or for a pack, or one that may be rounded.
    pub fn exact_price(&self) -> Option<Money> {
        let visible = &self.page.product().visible;
        let (main, confidence) = visible.prices.main.as_ref()?;
        let print = &visible.prices.small_print;
        let is_qualified = matches!(main.word, Some(PriceWord::From | PriceWord::Net | PriceWord::Rate))
            || main.up_to.is_some()
            || print.is_without_tax
            || !print.pack_sizes.is_empty()
            || (main.amount.scale() == 0 && main.currency.is_some_and(Currency::is_shown_rounded));
        let price = Price { amount: main.amount, currency: main.currency };
        (*confidence == Confidence::High && !visible.is_listing() && !is_qualified).then(|| price.money())
    }

    /// Whether the text says that tax comes on top of the price.
    pub fn shows_price_before_tax(&self) -> bool {
        let prices = &self.page.product().visible.prices;
        prices.small_print.is_without_tax
            || prices.main.as_ref().is_some_and(|(main, _)| main.word == Some(PriceWord::Net))
    }

    /// The numbers beside the price that may say how many items are sold together.
    pub fn pack_sizes(&self) -> &[crate::Decimal] {
        &self.page.product().visible.prices.small_print.pack_sizes
    }

    /// Whether a field anywhere on the page picks a size, a colour or another option. It may be another product's.
    pub fn has_option_field(&self) -> bool {
        self.page.has_option_field()
    }

    /// Every amount in the text that may be a selling price of the main product, the likeliest first.
    pub fn possible_prices(&self) -> impl Iterator<Item = Money> {
        let prices = &self.page.product().visible.prices;
        let others = prices
            .all
            .iter()
            .filter(|shown| matches!(shown.standing, Standing::Selling | Standing::Possible));
        let all = prices.main.iter().map(|(main, _)| main).chain(others);
        all.flat_map(|shown| {
            [Some(shown.amount), shown.up_to]
                .into_iter()
                .flatten()
                .map(|amount| Price { amount, currency: shown.currency }.money())
        })
    }

    /// The marked-up offers of the main product and its variants. Those of related products are left out.
    pub fn offers(&self) -> impl Iterator<Item = Offer<'_>> {
        self.page.product().marked.offers.iter().map(Offer)
    }
}

impl fmt::Debug for ParsedPage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParsedPage").field("url", &self.url()).finish_non_exhaustive()
    }
}

impl Evidence {
    /// The page that the scanner got for `url`, after its redirects, unless it could not be read. The parse is
    /// shared with [`evaluate`](crate::evaluate()).
    pub fn page(&self, url: &str) -> Option<ParsedPage> {
        let trail = self.archive.open(&parse_address(url).ok()?);
        let (page, is_truncated) = (Arc::clone(trail.page().ok()?), trail.response()?.is_truncated());
        Some(ParsedPage {
            page,
            is_truncated,
            options: PageOptions { url: Some(trail.url), ..PageOptions::default() },
        })
    }
}

/// One thing that a page's markup describes, in any syntax.
///
/// Types and properties go by their schema.org names, without a prefix and in any letter case. References by
/// `@id` are followed, so items may form a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkupItem<'p>(Item<'p>);

impl<'p> MarkupItem<'p> {
    /// Its types, such as `Product`.
    pub fn types(self) -> impl Iterator<Item = &'p str> {
        self.0.types()
    }

    /// Whether it has exactly this type.
    pub fn has_type(self, name: &str) -> bool {
        self.0.has_type(name)
    }

    /// The values of a property that are text, numbers or booleans.
    pub fn texts(self, property: &str) -> impl Iterator<Item = &'p str> {
        self.0.texts(property)
    }

    /// The first of [`texts`](Self::texts).
    pub fn text(self, property: &str) -> Option<&'p str> {
        self.0.text(property)
    }

    /// The values of a property that are items.
    pub fn items(self, property: &str) -> impl Iterator<Item = Self> {
        self.0.items(property).map(Self)
    }

    /// The first of [`items`](Self::items).
    pub fn item(self, property: &str) -> Option<Self> {
        self.0.item(property).map(Self)
    }
}

/// One marked-up offer of a page's main product.
#[derive(Clone, Copy, Debug)]
pub struct Offer<'p>(&'p product::Offer);

impl<'p> Offer<'p> {
    /// The selling price. Of a range, the lower end.
    pub fn price(self) -> Option<Money> {
        Some(Price { amount: self.0.price.as_ref()?.amount, currency: self.0.currency }.money())
    }

    /// The upper end, when the offer gives a range.
    pub fn high_price(self) -> Option<Money> {
        Some(Price { amount: self.0.price.as_ref()?.up_to?, currency: self.0.currency }.money())
    }

    /// Whether it sums up several offers, as an `AggregateOffer` does.
    pub fn is_aggregate(self) -> bool {
        self.0.is_aggregate
    }

    /// Whether the markup says that tax comes on top of the price.
    pub fn excludes_tax(self) -> bool {
        self.0.price.as_ref().is_some_and(|price| price.is_net)
    }

    /// Whether it can be bought.
    pub fn availability(self) -> Option<Availability> {
        self.0.availability
    }

    /// The shop's own code for the offer, or else for its product or variant.
    pub fn sku(self) -> Option<&'p str> {
        self.0.sku.as_deref().or(self.0.product_sku.as_deref())
    }

    /// The offer's own GTIN, if its check digit is right.
    pub fn gtin(self) -> Option<&'p str> {
        self.0.gtin.as_deref()
    }

    /// The offer's address, as written.
    pub fn url(self) -> Option<&'p str> {
        self.0.url.as_deref()
    }
}
