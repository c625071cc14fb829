//! What the words in class names and ids say about an element.

/// A set of hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hints(u32);

impl Hints {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const PRICE: Self = Self(1);
    pub(crate) const CURRENT: Self = Self(1 << 1);
    pub(crate) const FORMER: Self = Self(1 << 2);
    pub(crate) const REGULAR: Self = Self(1 << 3);
    pub(crate) const RATE: Self = Self(1 << 4);
    pub(crate) const CONDITIONAL: Self = Self(1 << 5);
    /// A saving, a fee or a total.
    pub(crate) const OTHER_AMOUNT: Self = Self(1 << 6);
    pub(crate) const NET: Self = Self(1 << 7);
    pub(crate) const CENTS: Self = Self(1 << 8);
    pub(crate) const PRODUCT: Self = Self(1 << 9);
    /// A section about other products, or about none.
    pub(crate) const ELSEWHERE: Self = Self(1 << 10);
    pub(crate) const STOCK: Self = Self(1 << 11);
    /// A choice of size or colour.
    pub(crate) const OPTION: Self = Self(1 << 12);
    pub(crate) const BUTTON: Self = Self(1 << 13);
    pub(crate) const DISABLED: Self = Self(1 << 14);
    pub(crate) const BADGE: Self = Self(1 << 15);
    pub(crate) const SKU: Self = Self(1 << 16);
    pub(crate) const BRAND: Self = Self(1 << 17);
    pub(crate) const SLIDER: Self = Self(1 << 18);
    pub(crate) const LARGE: Self = Self(1 << 19);
    pub(crate) const SMALL: Self = Self(1 << 20);
    pub(crate) const SOLD_OUT: Self = Self(1 << 21);
    /// Parts of a name that say [`Self::SOLD_OUT`] together.
    pub(crate) const SOLD: Self = Self(1 << 22);
    pub(crate) const OUT: Self = Self(1 << 23);
    pub(crate) const UNIT: Self = Self(1 << 24);
    /// Any amount but what one item sells for.
    pub(crate) const NOT_SELLING: Self =
        Self::FORMER.and(Self::REGULAR).and(Self::CONDITIONAL).and(Self::OTHER_AMOUNT).and(Self::NET);

    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it holds any of `other`.
    pub(crate) const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The hints in one lower-case word of a name.
pub(crate) fn of_word(word: &str) -> Hints {
    match word {
        "price" | "prices" | "pricing" | "prc" | "amount" | "money" | "cost" | "preis" | "prix"
        | "precio" | "prezzo" | "preco" | "prijs" | "cena" | "fiyat" | "pris" | "cijena" | "kaina"
        | "hind" | "hinta" | "pret" | "harga" | "tsena" | "kakaku" => Hints::PRICE,
        "sale" | "current" | "now" | "final" | "special" | "our" | "your" | "actual" | "new" | "selling"
        | "sales" | "deal" | "reduced" | "discounted" | "main" | "primary" | "offer" | "active" | "pay"
        | "sell" | "promo" | "today" => Hints::CURRENT,
        "old" | "was" | "strike" | "strikethrough" | "striked" | "strikeout" | "struck" | "crossed"
        | "through" | "linethrough" | "compare" | "rrp" | "msrp" | "mrp" | "uvp" | "previous" | "prev"
        | "before" | "former" | "barre" | "streich" | "statt" | "tachado" | "slashed" | "omnibus" | "del"
        | "origin" | "market" | "consumer" | "stara" | "eski" | "oud" | "antes" => Hints::FORMER,
        "regular" | "reg" | "original" | "orig" | "list" | "retail" | "standard" | "normal" | "base"
        | "full" => Hints::REGULAR,
        "unit" => Hints::UNIT,
        "ppu" | "monthly" | "installment" | "installments" | "instalment" | "instalments" | "finance"
        | "financing" | "klarna" | "afterpay" | "affirm" | "sezzle" | "clearpay" | "grundpreis"
        | "cuotas" | "parcelas" | "taksit" => Hints::RATE,
        "member" | "members" | "loyalty" | "club" | "tier" | "tiers" | "bulk" | "subscription"
        | "subscribe" => Hints::CONDITIONAL,
        "save" | "saving" | "savings" | "saved" | "shipping" | "ship" | "delivery" | "postage"
        | "subtotal" | "fee" | "coupon" | "rebate" | "reward" | "rewards" | "points" | "warranty"
        | "ecotax" | "percent" | "percentage" | "cargo" | "freight" | "versand" | "frete" | "mileage"
        | "voucher" => Hints::OTHER_AMOUNT,
        "excl" | "excluding" | "exvat" | "netto" => Hints::NET,
        "cents" | "cent" | "fraction" | "decimal" | "decimals" | "pence" | "centimes" | "sup" | "super" => {
            Hints::CENTS
        }
        "product" | "pdp" | "buybox" | "produkt" | "produit" | "producto" | "prod" | "prd" | "goods" => {
            Hints::PRODUCT
        }
        "related" | "upsell" | "upsells" | "crosssell" | "crossell" | "xsell" | "recommendation"
        | "recommendations" | "recommended" | "recs" | "similar" | "sims" | "recently" | "viewed"
        | "also" | "complementary" | "accessories" | "addon" | "addons" | "sponsored" | "minicart"
        | "drawer" | "modal" | "popup" | "popover" | "tooltip" | "flyout" | "menu" | "megamenu"
        | "navbar" | "announcement" | "newsletter" | "cookie" | "tile" | "bestsellers" | "suggestions"
        | "recommend" | "relation" | "popular" | "ranking" | "bestseller" | "footer" | "gnb" => {
            Hints::ELSEWHERE
        }
        "carousel" | "slider" | "swiper" | "slick" | "owl" => Hints::SLIDER,
        "stock" | "instock" | "availability" | "inventory" => Hints::STOCK,
        "outofstock" | "soldout" | "nostock" => Hints::STOCK.and(Hints::SOLD_OUT),
        "oos" | "unavailable" => Hints::SOLD_OUT,
        "sold" => Hints::SOLD,
        "out" => Hints::OUT,
        "big" | "large" | "lg" | "xl" | "xxl" | "huge" | "headline" | "heading" => Hints::LARGE,
        "small" | "mini" | "tiny" | "muted" | "note" | "secondary" | "caption" => Hints::SMALL,
        "swatch" | "swatches" | "option" | "size" | "sizes" | "picker" | "dropdown" => Hints::OPTION,
        "btn" | "button" | "cta" | "addtocart" => Hints::BUTTON,
        "disabled" => Hints::DISABLED,
        "badge" => Hints::BADGE,
        "sku" => Hints::SKU,
        "brand" | "vendor" | "manufacturer" => Hints::BRAND,

        _ => of_compound(word),
    }
}

/// Names such as `saleprice` and `priceblock`, written without a break.
fn of_compound(word: &str) -> Hints {
    let rest = ["price", "preis", "product"].into_iter().find_map(|part| {
        let rest = word.strip_suffix(part).or_else(|| word.strip_prefix(part))?;
        Some(of_word(part).and(of_word(rest)))
    });
    rest.unwrap_or(Hints::NONE)
}
