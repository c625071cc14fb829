//! Labels of a product's codes, and headings of the sections about other products.

use crate::words::Lexicon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    /// The shop's own code.
    Sku,
    /// A word that often, but not always, stands before the shop's code.
    Reference,
    Gtin,
    Brand,
    /// The maker's code, or another number that a shorter label would match.
    Foreign,
}

pub(crate) static LABELS: Lexicon<Label> = Lexicon::new(&[
    (
        Label::Sku,
        "sku|sku no|sku number|sku code|asin|item number|item no|item code|item id|product code|product number|\
        product no|product id|product ref|article number|article no|article code|art no|art nr|stock code|\
        stock number|stock no|catalogue number|catalog number|cat no|listing id|ad id|ad number|web id|web code|\
        artikelnummer|artikel nummer|artikelnr|artikel nr|bestellnummer|bestell nr|best nr|produktnummer|\
        anzeigen id|anzeigennummer|code article|code produit|numéro d'article|numéro de l'objet|\
        ugs|código de producto|código del producto|número de artículo|codice articolo|\
        codice prodotto|cod art|numero oggetto|código do produto|cód produto|artikelcode|\
        productcode|productnummer|kod produktu|nr ref|numer referencyjny|numer katalogowy|nr katalogowy|\
        numer artykułu|nr artykułu|indeks|ürün kodu|stok kodu|ürün no|商品番号|商品コード|品番|商品管理番号|\
        varenummer|varenr|tuotenumero|kód produktu|cikkszám|cod produs|šifra|артикул|код товара|商品編號|商品编号",
    ),
    (
        Label::Reference,
        "référence|réf|referencia|riferimento|=item|=art|=code|=id|=style|style no|style number|style code|=código|=cod|=codice|=kod|=symbol",
    ),
    (
        Label::Gtin,
        "gtin*|ean|ean code|ean13|upc|isbn|isbn 13|barcode|code barre*|código de barras|barkod|janコード",
    ),
    (Label::Brand, "=brand|=brand name|=marke|=marque|=marca|=merk|=marka|=ブランド"),
    (
        Label::Foreign,
        "manufacturer*|mfr|mfg|supplier|vendor|hersteller*|fabricant*|fournisseur|produttore|fabrikant|\
        producenta|promo*|coupon|postal|zip|vat|order",
    ),
]);

pub(crate) static OTHER_PRODUCTS: Lexicon = Lexicon::new(&[(
    (),
    "related products|related items|similar products|similar items|may also like|might also like|may like|\
    might like|also bought|also viewed|also purchased|bought together|recently viewed|recommended for you|\
    recommended products|we recommend|complete the look|pairs well with|pair it with|goes well with|\
    more from|best sellers|bestsellers|featured products|sponsored products|\
    ähnliche produkte|ähnliche artikel|kauften auch|auch gefallen|auch interessieren|zuletzt angesehen|\
    passt dazu|zusammen gekauft|produits similaires|articles similaires|produits associés|aimerez aussi|\
    récemment consultés|achetés ensemble|productos relacionados|productos similares|también te puede*|\
    vistos recientemente|prodotti correlati|prodotti simili|potrebbe piacerti|potrebbe interessarti|\
    comprati insieme|produtos relacionados|produtos semelhantes|também pode gostar|gerelateerde producten|\
    vergelijkbare producten|anderen bekeken|podobne produkty|polecane produkty|ostatnio oglądane|\
    benzer ürünler|ilgili ürünler|önerilen ürünler|関連商品|おすすめ商品|最近チェック",
)]);

/// The controls of a list of products.
pub(crate) static LISTING: Lexicon = Lexicon::new(&[(
    (),
    "sort by|=sort|=filter|=filters|filter by|filter and sort|price low to high|default sorting|load more|\
    sortieren*|sortierung|trier par|filtrer|ordenar por|filtrar|ordina per|filtra|sorteer op|sorteren|\
    sortuj*|filtruj|sırala*|filtrele|並び替え|絞り込み",
)]);

/// Stock words in these sentences are about something other than the product's state.
pub(crate) static NOT_ABOUT_STOCK: Lexicon = Lexicon::new(&[(
    (),
    "in store|in stores|pickup|pick up|collect*|delivery|shipping|variant|size|sizes|colour|color|video|\
    image|reviews|filiale|abholung|größe|magasin|taille|tienda|talla|negozio|taglia|loja|\
    tamanho|winkel|maat|sklepie|rozmiar|mağaza*|beden|店舗",
)]);

/// "We don't know when this will be back in stock" states no stock.
pub(crate) static CONDITION: Lexicon = Lexicon::new(&[(
    (),
    "if|when|back in stock|notify*|wenn|falls|sobald|ob|wieder|si|quand|lorsque|dès que|cuando|se|quando|\
    wanneer|zodra|gdy|kiedy|powiadom*|gelince|再入荷",
)]);

/// A marketplace's offer that is over.
pub(crate) static ENDED: Lexicon = Lexicon::new(&[(
    (),
    "listing has ended|listing was ended|listing has expired|bidding has ended|auction has ended|\
    ad has expired|offer has ended|item has been sold|angebot wurde beendet|angebot ist beendet|\
    vente est terminée|annonce a expiré|anuncio ha finalizado|publicación finalizada|inserzione è scaduta|\
    anúncio finalizado|advertentie is verlopen|oferta zakończona|ilan yayında değil|販売終了",
)]);

/// A marketplace has none itself, and its sellers do.
pub(crate) static FROM_SELLERS: Lexicon = Lexicon::new(&[(
    (),
    "available from these sellers|available from other sellers|erhältlich bei diesen anbietern|\
    disponible auprès de ces vendeurs|disponible a través de estos vendedores|\
    disponibile presso questi venditori",
)]);
