//! What a line of text says about stock.

use super::{Folded, Lexicon};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum StockWord {
    InStock,
    OutOfStock,
    PreOrder,
    BackOrder,
    Discontinued,
}

/// The state that a short text such as a badge names. The longest phrase decides.
pub(crate) fn stock_word(text: &str) -> Option<StockWord> {
    STOCK.longest(&Folded::new(text))
}

use StockWord::{BackOrder, Discontinued, InStock, OutOfStock, PreOrder};

static STOCK: Lexicon<StockWord> = Lexicon::new(&[
    (
        InStock,
        "in stock|instock|=available|available now|available online|availability available|ready to ship|low stock|limited stock|left in stock|few left|almost sold out|almost gone|\
        auf lager|lagernd|vorrätig|sofort lieferbar|sofort verfügbar|sofort versandfertig|=lieferbar|=verfügbar|fast ausverkauft|\
        en stock|=disponible|disponible immédiatement|en existencia|hay existencias|disponibles|últimas unidades|\
        =disponibile|disponibilità immediata|in magazzino|pronta consegna|em estoque|em stock|=disponível|pronta entrega|\
        op voorraad|direct leverbaar|=leverbaar|bijna uitverkocht|w magazynie|na stanie|=dostępny|produkt dostępny|dostępny od ręki|\
        stokta|stokta var|stoklarda|在庫あり|在庫有り|残りわずか|i lager|på lager|varastossa|skladem|în stoc|raktáron|в наличии|有货|现货",
    ),
    (
        OutOfStock,
        "out of stock|outofstock|sold out|soldout|not in stock|no longer in stock|no stock|=unavailable|=not available|currently unavailable|temporarily unavailable|currently not available|product is unavailable|item is unavailable|product is not available|item is not available|when back in stock|when in stock|when available|when it's back in stock|\
        ausverkauft|nicht auf lager|nicht mehr auf lager|nicht lagernd|nicht vorrätig|nicht lieferbar|nicht verfügbar|vergriffen|\
        rupture de stock|en rupture|épuisé|épuisée|indisponible|non disponible|hors stock|plus en stock|pas en stock|\
        agotado|agotada|sin stock|sin existencias|no hay existencias|fuera de stock|no disponible|\
        esaurito|esaurita|non disponibile|esgotado|esgotada|indisponível|fora de estoque|sem estoque|sem stock|não disponível|\
        uitverkocht|niet op voorraad|niet meer op voorraad|niet leverbaar|niet beschikbaar|\
        niedostępny|niedostępne|brak w magazynie|brak na stanie|brak towaru|wyprzedane|wyprzedany|\
        tükendi|stokta yok|stoklarda yok|stokta kalmadı|在庫なし|在庫切れ|売り切れ|売切れ|品切れ|完売|\
        slut i lager|ej i lager|slutsåld|udsolgt|utsolgt|ikke på lager|loppuunmyyty|vyprodáno|není skladem|stoc epuizat|elfogyott|нет в наличии|缺货|售罄",
    ),
    (
        PreOrder,
        "pre-order|preorder|pre-sale|presale|vorbestell*|précommande*|preventa|pre-venta|preordin*|pré-venda|pré-encomenda|voorbestel*|przedsprzedaż|ön sipariş|予約販売|予約受付中|予約商品",
    ),
    (
        BackOrder,
        "backorder*|back order*|available on backorder|made to order|lieferrückstand|nachbestell*|sur commande|en réapprovisionnement|bajo pedido|su ordinazione|sob encomenda|nabestelling|na zamówienie|お取り寄せ|入荷待ち",
    ),
    (
        Discontinued,
        "discontinued|no longer available|nicht mehr verfügbar|nicht mehr lieferbar|nicht mehr erhältlich|n'est plus disponible|descatalogado|ya no está disponible|fuori produzione|non più disponibile|descontinuado|niet meer leverbaar|wycofany|satıştan kaldırıldı|販売終了",
    ),
]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negation_wins_over_the_words_inside_it() {
        for text in ["Not in stock", "Nicht auf Lager", "STOKTA YOK", "Brak w magazynie", "在庫切れ"] {
            assert_eq!(stock_word(text), Some(OutOfStock), "{text}");
        }
        for text in ["In stock (4 available)", "Op voorraad", "Almost sold out"] {
            assert_eq!(stock_word(text), Some(InStock), "{text}");
        }
        assert_eq!(stock_word("Available in three colours"), None);
    }
}
