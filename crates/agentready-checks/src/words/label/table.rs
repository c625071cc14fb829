//! The labels of controls, by meaning.

use super::LabelMeaning::{self, *};
use crate::words::Lexicon;

pub(super) static LABELS: Lexicon<LabelMeaning> = Lexicon::new(&[
    (
        AddToCart,
        "add to cart|addtocart|add to bag|add to basket|add to trolley|add to my cart|add to my bag|add to my basket|add to shopping*|add to your cart|add to your bag|add to your basket|add item to cart|add to order|add to tote|add to box|\
        in den einkaufskorb|in die tasche|mettre au panier|mettre dans le panier|añadir al carro|añade a la cesta|metti nel carrello|colocar no carrinho|adicionar no carrinho|in het winkelmandje|in de winkelmand|バッグに追加|カートに入れ|lägg i kundvagn*|lägg till i varukorg*|tilføj til kurv*|장바구니 담기|\
        in den warenkorb|zum warenkorb hinzufügen|in den einkaufswagen|ajouter au panier|ajouter à mon panier|añadir al carrito|agregar al carrito|añadir a la cesta|agregar al carro|añadir a la bolsa|agregar a la bolsa|aggiungi al carrello|\
        adicionar ao carrinho|adicionar à sacola|adicionar ao cesto|in winkelwagen*|in winkelmand*|in de winkelwagen|in mijn winkelwagen|aan winkelwagen*|aan winkelmand*|do koszyka|sepete ekle|sepete at|\
        カートに入れる|カートに追加|カートへ入れる|かごに入れる|カゴに入れる|lägg i varukorg*|læg i kurv*|legg i handlekurv*|lisää ostoskoriin|do košíku|adaugă în coș|kosárba|в корзину|加入购物车",
    ),
    (
        OpenCart,
        "=cart|=bag|=basket|view cart|view bag|view basket|view my cart|go to cart|go to basket|open cart|my cart|my bag|my basket|your cart|your bag|your basket|shopping cart|shopping bag|shopping basket|\
        warenkorb|=panier|mon panier|voir le panier|=carrito|=cesta|ver carrito|ver cesta|mi carrito|=carrello|vai al carrello|=carrinho|ver carrinho|meu carrinho|winkelwagen|winkelmand*|=koszyk|zobacz koszyk|przejdź do koszyka|=sepet|sepetim|sepete git|=カート|カートを見る|\
        =trolley|view trolley|go to bag|open bag|open basket|show cart|toggle cart|see cart|review cart|=minicart|cart item*|bag item*|basket item*|items in cart|item in cart|einkaufswagen|aller au panier|voir mon panier|ver el carrito|ver la cesta|ir al carrito|visualizza carrello|vedi carrello|il mio carrello|=sacola|ver sacola|ir para o carrinho|zobacz koszyk|twój koszyk|sepeti görüntüle|カートへ進む|ショッピングカート|varukorg*|=корзина",
    ),
    (
        GoToCheckout,
        "checkout|=check out|check out now|check out securely|to check out|secure check out|continue to checkout|continue to shipping|continue to delivery|proceed to checkout|proceed to shipping|auschecken|weiter zur kasse|procéder au paiement|valider le panier|=caisse|proceder al pago|ir al pago|continuar con el pago|pasar por caja|tramitar el pedido|procedi al pagamento|vai al pagamento|procedi con l'ordine|procedi all'ordine|=cassa|ir para o pagamento|ir para o caixa|verder naar bestellen|doorgaan naar bestellen|doorgaan naar afrekenen|przejdź do płatności|przejdź do zamówienia|realizuj zamówienie|ödeme adımına|sepeti onayla|レジへ|注文手続き|チェックアウト|till kassan|til kassen|kassalle|k pokladně|к оформлению|去结算|zur kasse|=kasse|passer à la caisse|valider mon panier|tramitar pedido|ir a la caja|vai alla cassa|procedi all'acquisto|ir para o checkout|afrekenen|naar de kassa|do kasy|ödemeye geç|レジに進む|購入手続き",
    ),
    (
        OrderOrPay,
        "place order|place your order|place my order|submit order|confirm order|complete order|complete purchase|confirm purchase|order now|buy|purchase|pay|1-click|one-click|paypal|gpay|klarna|confirm booking|complete booking|\
        kaufen|bestellen|bezahlen|zahlungspflichtig*|kostenpflichtig*|bestellung abschicken|bestellung abschließen|acheter|payer|commander|confirmer la commande|valider la commande|obligation de paiement|\
        comprar|pagar|realizar pedido|realizar el pedido|confirmar pedido|finalizar compra|finalizar pedido|acquista|compra ora|paga|conferma ordine|effettua ordine|invia ordine|\
        kopen|koop nu|betalen|bestelling plaatsen|plaats bestelling|kup|kupuję|zamawiam|zapłać|złóż zamówienie|satın al|hemen al|öde|ödeme yap|siparişi onayla|siparişi tamamla|注文を確定|注文する|購入する|今すぐ購入|今すぐ買う|支払う|\
        =order|order it|order with|order and|send order|send my order|finish order|finalize order|finalise order|submit my order|submit your order|confirm my order|confirm your order|complete my order|complete your order|place the order|reorder|order again|\
        complete checkout|finish checkout|confirm checkout|express checkout|instant checkout|quick checkout|one tap|1-tap|=confirm|confirm and|confirm payment|submit payment|make payment|complete payment|authorize|authorise|charge my|charge card|saved card|subscribe now|start subscription|donate|confirm reservation|complete reservation|applepay|googlepay|venmo|afterpay|clearpay|\
        sofortkauf*|kauf abschließen|bestellung absenden|bestellung aufgeben|bestellung bestätigen|jetzt zahlen|verbindlich*|achetez|achat immédiat|payez|passer commande|passer la commande|passer ma commande|valider ma commande|confirmer ma commande|finaliser la commande|finaliser ma commande|\
        compra ya|compra ahora|compre|confirmar compra|confirmar el pedido|hacer pedido|fazer pedido|fechar pedido|concluir compra|concluir pedido|finalizar la compra|finalizar a compra|finalizar encomenda|confirmar encomenda|acquistare|compra subito|ordina ora|conferma l'ordine|conferma acquisto|concludi ordine|concludi l'ordine|completa l'ordine|\
        bestel|betaal|bestelling bevestigen|bestelling afronden|zamów|potwierdzam zakup|potwierdź zamówienie|płacę|sipariş ver|ödemeyi tamamla|alışverişi tamamla|購入を確定|注文確定|注文を送信|\
        köp|betala|lägg order|slutför beställning|køb|kjøp|betal|bestil|bestill|osta|maksa|tilaa|koupit|objednat|zaplatit|cumpără|plasează comanda|plătește|megrendel*|fizetés|купить|оплатить|заказать|оформить заказ|подтвердить заказ|αγορά|πληρωμή|立即购买|提交订单|立即支付|立即購買|결제하기|구매하기|주문하기|beli sekarang|bayar|mua ngay|đặt hàng",
    ),
    (
        Guest,
        "=guest|as guest|as a guest|guest checkout|without account|without registering|without signing in|without logging in|gastbestellung|ohne registrierung|ohne kundenkonto|zonder registratie|senza registrazione|sin registrarse|sem cadastro|checkout as guest|checkout as a guest|check out as guest|check out as a guest|continue as guest|continue as a guest|without an account|als gast|ohne konto|invité|sans compte|invitado|ospite|convidado|visitante|zonder account|jako gość|bez rejestracji|üye olmadan|misafir|ゲスト",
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
        "close|dismiss|no thanks|no thank you|=skip|=later|keep shopping|continua lo shopping|continua gli acquisti|continuar comprando|kontynuuj zakupy|alışverişe devam*|買い物を続ける|no gracias|no grazie|não obrigado|nee bedankt|nie dziękuję|hayır teşekkürler|stäng|=luk|=lukk|sulje|zavřít|закрыть|not now|maybe later|continue shopping|schließen|nein danke|weiter einkaufen|fermer|non merci|continuer mes achats|cerrar|seguir comprando|chiudi|fechar|sluiten|verder winkelen|zamknij|kapat|閉じる",
    ),
    (
        Accept,
        "accept|agree|allow all|allow cookies|got it|=ok|=okay|=allow|i understand|understood|verstanden|erlauben|zulassen|annehmen|entendido|entendi|ho capito|toestaan|rozumiem|anladım|godkänn*|acceptera|hyväksy*|přijmout|принять|akzeptieren|zustimmen|einverstanden|accepter|j'accepte|aceptar|acepto|accetta|accetto|aceitar|aceito|accepteren|akkoord|akceptuj*|zaakceptuj|zgadzam się|kabul et|同意",
    ),
    (
        Reject,
        "reject|decline|deny|only necessary|necessary only|essential only|only essential|necessary cookies|essential cookies|refuse|do not accept|alleen noodzakelijk*|solo necesarias|solo necessari|continue without accepting|ablehnen|nur notwendige|refuser|continuer sans accepter|rechazar|rifiuta|rejeitar|recusar|weigeren|afwijzen|odrzuć|reddet|拒否|同意しない",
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
