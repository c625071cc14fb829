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
    pub(crate) const CART: Self = Self(1 << 25);
    pub(crate) const ADD: Self = Self(1 << 26);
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

/// The hints in one lower-case word of a name. Bytes, unlike strings, are matched without trying each in turn.
pub(crate) fn of_word(word: &[u8]) -> Hints {
    match word {
        b"price" | b"prices" | b"pricing" | b"prc" | b"amount" | b"money" | b"cost" | b"preis" | b"prix"
        | b"precio" | b"prezzo" | b"preco" | b"prijs" | b"cena" | b"fiyat" | b"pris" | b"cijena"
        | b"kaina" | b"hind" | b"hinta" | b"pret" | b"harga" | b"tsena" | b"kakaku" => Hints::PRICE,
        b"sale" | b"current" | b"now" | b"final" | b"special" | b"our" | b"your" | b"actual" | b"new"
        | b"selling" | b"sales" | b"deal" | b"reduced" | b"discounted" | b"main" | b"primary" | b"offer"
        | b"active" | b"pay" | b"sell" | b"promo" | b"today" => Hints::CURRENT,
        b"old" | b"was" | b"strike" | b"strikethrough" | b"striked" | b"strikeout" | b"struck"
        | b"crossed" | b"through" | b"linethrough" | b"compare" | b"rrp" | b"msrp" | b"mrp" | b"uvp"
        | b"previous" | b"prev" | b"before" | b"former" | b"barre" | b"streich" | b"statt" | b"tachado"
        | b"slashed" | b"omnibus" | b"del" | b"origin" | b"market" | b"consumer" | b"stara" | b"eski"
        | b"oud" | b"antes" => Hints::FORMER,
        b"regular" | b"reg" | b"original" | b"orig" | b"list" | b"retail" | b"standard" | b"normal"
        | b"base" | b"full" => Hints::REGULAR,
        b"unit" => Hints::UNIT,
        b"ppu" | b"monthly" | b"installment" | b"installments" | b"instalment" | b"instalments"
        | b"finance" | b"financing" | b"klarna" | b"afterpay" | b"affirm" | b"sezzle" | b"clearpay"
        | b"grundpreis" | b"cuotas" | b"parcelas" | b"taksit" => Hints::RATE,
        b"member" | b"members" | b"loyalty" | b"club" | b"tier" | b"tiers" | b"bulk" | b"subscription"
        | b"subscribe" => Hints::CONDITIONAL,
        b"save" | b"saving" | b"savings" | b"saved" | b"shipping" | b"ship" | b"delivery" | b"postage"
        | b"subtotal" | b"fee" | b"coupon" | b"rebate" | b"reward" | b"rewards" | b"points" | b"warranty"
        | b"ecotax" | b"percent" | b"percentage" | b"cargo" | b"freight" | b"versand" | b"frete"
        | b"mileage" | b"voucher" => Hints::OTHER_AMOUNT,
        b"excl" | b"excluding" | b"exvat" | b"netto" => Hints::NET,
        b"cents" | b"cent" | b"fraction" | b"decimal" | b"decimals" | b"pence" | b"centimes" | b"sup"
        | b"super" => Hints::CENTS,
        b"product" | b"pdp" | b"buybox" | b"produkt" | b"produit" | b"producto" | b"prod" | b"prd"
        | b"goods" => Hints::PRODUCT,
        b"related" | b"upsell" | b"upsells" | b"crosssell" | b"crossell" | b"xsell" | b"recommendation"
        | b"recommendations" | b"recommended" | b"recs" | b"similar" | b"sims" | b"recently" | b"viewed"
        | b"also" | b"complementary" | b"accessories" | b"addon" | b"addons" | b"sponsored" | b"drawer"
        | b"modal" | b"popup" | b"popover" | b"tooltip" | b"flyout" | b"menu" | b"megamenu" | b"navbar"
        | b"announcement" | b"newsletter" | b"cookie" | b"tile" | b"bestsellers" | b"suggestions"
        | b"recommend" | b"relation" | b"popular" | b"ranking" | b"bestseller" | b"footer" | b"gnb" => {
            Hints::ELSEWHERE
        }
        b"minicart" => Hints::ELSEWHERE.and(Hints::CART),
        b"cart" | b"basket" | b"trolley" | b"shoppingcart" | b"warenkorb" | b"panier" | b"carrito"
        | b"carrello" | b"carrinho" | b"koszyk" | b"winkelwagen" | b"sepet" | b"kosik" | b"korzina" => {
            Hints::CART
        }
        b"add" => Hints::ADD,
        b"carousel" | b"slider" | b"swiper" | b"slick" | b"owl" => Hints::SLIDER,
        b"stock" | b"instock" | b"availability" | b"inventory" => Hints::STOCK,
        b"outofstock" | b"soldout" | b"nostock" => Hints::STOCK.and(Hints::SOLD_OUT),
        b"oos" | b"unavailable" => Hints::SOLD_OUT,
        b"sold" => Hints::SOLD,
        b"out" => Hints::OUT,
        b"big" | b"large" | b"lg" | b"xl" | b"xxl" | b"huge" | b"headline" | b"heading" => Hints::LARGE,
        b"small" | b"mini" | b"tiny" | b"muted" | b"note" | b"secondary" | b"caption" => Hints::SMALL,
        b"swatch" | b"swatches" | b"option" | b"size" | b"sizes" | b"picker" | b"dropdown" => Hints::OPTION,
        b"btn" | b"button" | b"cta" | b"addtocart" => Hints::BUTTON,
        b"disabled" => Hints::DISABLED,
        b"badge" => Hints::BADGE,
        b"sku" => Hints::SKU,
        b"brand" | b"vendor" | b"manufacturer" => Hints::BRAND,

        _ => of_compound(word),
    }
}

/// Names such as `saleprice` and `priceblock`, written without a break.
fn of_compound(word: &[u8]) -> Hints {
    let rest = ["price", "preis", "product"].map(str::as_bytes).into_iter().find_map(|part| {
        let rest = word.strip_suffix(part).or_else(|| word.strip_prefix(part))?;
        Some(of_word(part).and(of_word(rest)))
    });
    rest.unwrap_or(Hints::NONE)
}
