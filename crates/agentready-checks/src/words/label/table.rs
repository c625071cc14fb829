//! The labels of controls, by meaning.

use super::LabelMeaning::{self, *};
use crate::words::Lexicon;

pub(super) static LABELS: Lexicon<LabelMeaning> = Lexicon::new(&[
    (
        AddToCart,
        "add to cart|addtocart|add to bag|add to basket|add to trolley|add to my cart|add to my bag|add to my basket|add to shopping*|add to your cart|add to your bag|add to your basket|add item to cart|add to order|\
        in den warenkorb|zum warenkorb hinzufügen|in den einkaufswagen|ajouter au panier|ajouter à mon panier|añadir al carrito|agregar al carrito|añadir a la cesta|agregar al carro|añadir a la bolsa|agregar a la bolsa|aggiungi al carrello|\
        adicionar ao carrinho|adicionar à sacola|adicionar ao cesto|in winkelwagen*|in winkelmand*|in de winkelwagen|in mijn winkelwagen|aan winkelwagen*|aan winkelmand*|do koszyka|sepete ekle|sepete at|\
        カートに入れる|カートに追加|カートへ入れる|かごに入れる|カゴに入れる|lägg i varukorg*|læg i kurv*|legg i handlekurv*|lisää ostoskoriin|do košíku|adaugă în coș|kosárba|в корзину|加入购物车",
    ),
    (
        OpenCart,
        "=cart|=bag|=basket|view cart|view bag|view basket|view my cart|go to cart|go to basket|open cart|my cart|my bag|my basket|your cart|your bag|your basket|shopping cart|shopping bag|shopping basket|\
        warenkorb|=panier|mon panier|voir le panier|=carrito|=cesta|ver carrito|ver cesta|mi carrito|=carrello|vai al carrello|=carrinho|ver carrinho|meu carrinho|winkelwagen|winkelmand*|=koszyk|zobacz koszyk|przejdź do koszyka|=sepet|sepetim|sepete git|=カート|カートを見る",
    ),
    (
        GoToCheckout,
        "checkout|check out|zur kasse|=kasse|passer à la caisse|valider mon panier|tramitar pedido|ir a la caja|vai alla cassa|procedi all'acquisto|ir para o checkout|afrekenen|naar de kassa|do kasy|ödemeye geç|レジに進む|購入手続き",
    ),
    (
        OrderOrPay,
        "place order|place your order|place my order|submit order|confirm order|complete order|complete purchase|confirm purchase|order now|buy|purchase|pay|1-click|one-click|paypal|gpay|klarna|confirm booking|complete booking|\
        kaufen|bestellen|bezahlen|zahlungspflichtig*|kostenpflichtig*|bestellung abschicken|bestellung abschließen|acheter|payer|commander|confirmer la commande|valider la commande|obligation de paiement|\
        comprar|pagar|realizar pedido|realizar el pedido|confirmar pedido|finalizar compra|finalizar pedido|acquista|compra ora|paga|conferma ordine|effettua ordine|invia ordine|\
        kopen|koop nu|betalen|bestelling plaatsen|plaats bestelling|kup|kupuję|zamawiam|zapłać|złóż zamówienie|satın al|hemen al|öde|ödeme yap|siparişi onayla|siparişi tamamla|注文を確定|注文する|購入する|今すぐ購入|今すぐ買う|支払う",
    ),
    (
        Guest,
        "guest|guest checkout|checkout as guest|checkout as a guest|check out as guest|check out as a guest|continue as guest|continue as a guest|without an account|als gast|ohne konto|invité|sans compte|invitado|ospite|convidado|visitante|zonder account|jako gość|bez rejestracji|üye olmadan|misafir|ゲスト",
    ),
    (
        LogIn,
        "log in|login|sign in|register|create account|create an account|anmelden|einloggen|se connecter|connexion|iniciar sesión|accedi|=entrar|iniciar sessão|inloggen|zaloguj|giriş yap|ログイン",
    ),
    (
        Continue,
        "continue|next|proceed|weiter|fortfahren|continuer|suivant|continuar|siguiente|continua|avanti|prosegui|próximo|doorgaan|verder|volgende|dalej|kontynuuj|devam|次へ|続ける",
    ),
    (
        Dismiss,
        "close|dismiss|no thanks|not now|maybe later|continue shopping|schließen|nein danke|weiter einkaufen|fermer|non merci|continuer mes achats|cerrar|seguir comprando|chiudi|fechar|sluiten|verder winkelen|zamknij|kapat|閉じる",
    ),
    (
        Accept,
        "accept|agree|allow all|allow cookies|got it|=ok|akzeptieren|zustimmen|einverstanden|accepter|j'accepte|aceptar|acepto|accetta|accetto|aceitar|aceito|accepteren|akkoord|akceptuj*|zaakceptuj|zgadzam się|kabul et|同意",
    ),
    (
        Reject,
        "reject|decline|deny|only necessary|necessary only|essential only|only essential|do not accept|continue without accepting|ablehnen|nur notwendige|refuser|continuer sans accepter|rechazar|rifiuta|rejeitar|recusar|weigeren|afwijzen|odrzuć|reddet|拒否|同意しない",
    ),
    (
        SoldOut,
        "sold out|out of stock|unavailable|notify me|ausverkauft|nicht verfügbar|épuisé|rupture de stock|indisponible|agotado|sin stock|esaurito|non disponibile|esgotado|indisponível|uitverkocht|niet op voorraad|niedostępny|wyprzedane|tükendi|stokta yok|売り切れ|在庫切れ|在庫なし",
    ),
    (
        WishList,
        "wishlist|wish list|favorites|favourites|save for later|wunschliste|wunschzettel|merkzettel|merken|favoris|liste d'envies|lista de deseos|favoritos|lista dei desideri|preferiti|lista de desejos|verlanglijst*|ulubionych|favorilere|お気に入り",
    ),
    (
        Book,
        "=book|book now|book a|book an|book online|book your|reserve|check availability|buchen|reservieren|termin vereinbaren|réserver|rendez-vous|reservar|pedir cita|prenota|agendar|boek nu|reserveren|afspraak maken|rezerwuj|zarezerwuj|rezervasyon|randevu|予約",
    ),
    (
        Contact,
        "contact|get in touch|get a quote|request a quote|enquire|kontakt|contactez*|contacter|contacto|contactar|contatti|contattaci|contato|fale conosco|iletişim|問い合わせ|問合せ",
    ),
    (Search, "search|suche|suchen|rechercher|recherche|buscar|cerca|pesquisar|zoeken|szukaj|=ara|検索"),
]);
