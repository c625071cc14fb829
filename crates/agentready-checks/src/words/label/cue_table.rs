//! The words of each cue.

use super::TextCue::{self, *};
use crate::words::Lexicon;

/// A phrase with no cue is a look-alike, which hides the shorter phrases inside it.
pub(super) static CUES: Lexicon<Option<TextCue>> = Lexicon::new(&[
    (
        Some(CartName),
        "=minicart|=mini cart|=carro|=bolsa|=mandje|=kurv|=kosik|=korzina|=kosar|=cos|=장바구니",
    ),
    (
        Some(CheckoutName),
        "=checkout|=checkouts|=check out|=onepage|=onestepcheckout|=kasse|=kassa|=kassan|=caisse|=caja|=caixa|=cassa|=kasa|=afrekenen|=pokladna|=penztar|=レジ|=ödeme",
    ),
    (
        Some(CheckoutOrOrder),
        "=commander|=commande|=passer commande|=passer la commande|=passer ma commande|=finaliser ma commande|=finaliser la commande|=paiement|\
        =bestellen|=bestellung|=bestelling|=ik ga bestellen|=bestelling afronden|=betaling|=zahlung|\
        =finalizar compra|=finalizar la compra|=finalizar a compra|=finalizar pedido|=finalizar encomenda|=fechar pedido|=realizar pedido|=pedido|=encomenda|=pago|=pagamento|\
        =concludi ordine|=concludi l'ordine|=ordine|=zamówienie|=zamów|=płatność|=sipariş|=alışverişi tamamla|=payment|=objednávka|=оформить заказ",
    ),
    (
        Some(CatalogueName),
        "=view|=details|view product|view details|view item|see details|more details|zum produkt|voir le produit|ver producto|ver produto|bekijk product|shop the|shop our|browse|view all|see all|view products|start shopping|=all|=collection|=new in|=sale|=menu|zum shop|alle anzeigen|=kollektion|tout voir|voir tout|ver todo|ver todos|ver tudo|vedi tutto|bekijk alle*|zobacz wszystk*|tümünü gör|=商品|=ショップ|\
        load more|show more|next page|=next|=page|mehr laden|nächste seite|page suivante|página siguiente",
    ),
    (
        Some(ProductFolder),
        "=product|=products|=product page|=p|=dp|=item|=items|=detail|=goods|=produkt|=produkte|=artikel|=produit|=produits|=producto|=productos|=prodotto|=prodotti|=produto|=produtos|=producten|=produkty|=ürün",
    ),
    (
        Some(SidePage),
        "=blog|=blogs|=news|=journal|=press|=careers|=jobs|=stores|store locator|=sitemap|=newsletter|=compare|size guide|size chart|=reviews|write a review|gift card*|track order|order status|skip to|=feed|=rss|=wp admin|=admin|=dashboard|unsubscribe|=remove|=delete|=clear",
    ),
    (
        Some(Buy),
        "=buy|=kaufen|=acheter|=comprar|=acquista|=kopen|=kup|=satın al|=köp|=køb|=kjøp|=osta|=koupit|=cumpără|=купить",
    ),
    (
        Some(Add),
        "=add|=add item|=add one|quick add|=hinzufügen|=ajouter|=añadir|=agregar|=aggiungi|=adicionar|=toevoegen|=dodaj|=ekle|=追加",
    ),
    (
        Some(Choose),
        "select|choose|pick|wählen|auswählen|wähle|choisir|choisissez|sélectionne*|elige|elegir|elija|seleccion*|scegli|seleziona*|escolh*|selecion*|kies|selecteer|wybierz|seçin*|seç|選択|välj|vælg|velg|valitse|vyberte|выберите",
    ),
    (
        Some(Variant),
        "size|sizes|color|colors|colour|colours|variant*|variation*|swatch*|option|options|style|material|flavor|flavour|length|weight|grind|scent|größe|groesse|farbe|taille|couleur|pointure|talla|tamaño|taglia|colore|misura|tamanho|cor|maat|kleur|rozmiar|kolor|beden|renk|サイズ|カラー|storlek|färg",
    ),
    (
        Some(Setting),
        "quantity|qty|sort*|orderby|order by|filter*|currency|language|locale|country|region|rating|per page|limiter|payment|menge|anzahl|sprache|währung|quantité|trier|langue|devise|cantidad|ordenar|idioma|moneda|quantità|lingua|quantidade|aantal|ilość|adet|数量",
    ),
    (
        Some(EmptyCart),
        "cart is empty|basket is empty|bag is empty|trolley is empty|is currently empty|no items in your|no items in the|no more items in your|no products in the cart|no products in your|nothing in your|\
        warenkorb ist leer|ist derzeit leer|ist gegenwärtig leer|ist noch leer|panier est vide|est actuellement vide|carrito está vacío|cesta está vacía|carrito vacío|carrello è vuoto|carrello vuoto|carrinho está vazio|carrinho vazio|sacola está vazia|\
        winkelwagen is leeg|winkelmand is leeg|winkelmandje is leeg|is momenteel leeg|koszyk jest pusty|sepetiniz boş|sepetin boş|カートは空|カートに商品がありません|カートに商品はありません|varukorg är tom|kurv er tom|корзина пуста",
    ),
    (
        Some(SavedPayment),
        "saved card|saved payment|saved visa|saved mastercard|stored card|stored payment|card on file|payment method on file|default card|default payment|card ending|visa ending|mastercard ending|amex ending|express ending|card ends in|paying with|\
        gespeicherte karte|gespeicherten karte|gespeicherte kreditkarte|gespeicherte zahlungs*|hinterlegte karte|endet auf|endend auf|endziffern|carte enregistrée|se terminant par|tarjeta guardada|terminada en|termina en|carta salvata|che termina con|\
        cartão salvo|cartão guardado|terminado em|opgeslagen kaart|eindigend op|eindigt op|zapisana karta|zapisaną kartą|kayıtlı kart*|ile biten|登録済みのカード|保存済みのカード|保存されたカード|下4桁",
    ),
    (Some(PaymentMethod), "payment*|zahlungs*|paiement|pago|pagamento|betaal*|płatnoś*|ödeme|支払"),
    (
        Some(PaymentCaption),
        "=payment|=payment method|=pay by|=paid by|=zahlung|=zahlungsart|=zahlungsmethode|=zahlungsweise|=paiement|=mode de paiement|=moyen de paiement|=pago|=forma de pago|=método de pago|=pagamento|=metodo di pagamento|=forma de pagamento|=betaling|=betaalmethode|=betaalwijze|=płatność|=metoda płatności|=ödeme yöntemi|=お支払い方法|=支払方法",
    ),
    (
        Some(Terms),
        "terms|conditions|agree|i accept|tos|agb|*bedingungen|akzeptiere|cgv|j'accepte|términos|condiciones|acepto|termini|condizioni|accetto|termos|aceito|*voorwaarden|akkoord|regulamin*|akceptuję|sözleşme*|koşul*|規約|同意",
    ),
    (
        Some(FinalStep),
        "you will be charged|card will be charged|we will charge|we'll charge|by placing|places your order|place your order|place this order|confirm your order|confirm your purchase|review your order|order will be placed|\
        binding order|binding purchase|binding contract|order is binding|order is final|you place a|you place an|you place the|you are placing|you're placing|places the order|places an order|order is placed|submits your order|submits the order|sends your order|completes your order|completes your purchase|completes the purchase|confirms your order|you agree to pay|you agree to buy|you agree to purchase|commit to buy|obligation to pay|you'll be charged|charges your|charged immediately|charged to your|billed to your|you will be billed|you will be invoiced|you authorize|you authorise|\
        verbindliche bestellung|verbindlichen bestellung|verbindliches angebot|verbindlichen kauf*|sie verbindlich|du verbindlich|verbindlich bestell*|zahlungspflichtige bestellung|kostenpflichtige bestellung|wird abgebucht|commande ferme|vous passez commande|vous validez votre commande|obligation de paiement|serez débité*|pedido vinculante|obligación de pago|realizas tu pedido|se cobrará|ordine vincolante|obbligo di pagamento|confermi l'ordine|pedido vinculativo|obrigação de pagar|obrigação de pagamento|bindende bestelling|betalingsverplichting|betaalverplichting|plaats je je bestelling|obowiązkiem zapłaty|składasz zamówienie|ödeme yükümlülüğü|tahsil edilecek*|注文を確定します|\
        wird belastet|bestellung prüfen|bestellung bestätigen|sera débitée|confirmez votre commande|se cargará|confirma tu pedido|verrà addebitat*|será cobrado|wordt afgeschreven|zostanie obciążona|注文内容の確認|注文が確定",
    ),
    (
        Some(Consent),
        "cookie*|consent*|privacy|gdpr|tracking|onetrust|datenschutz*|einwilligung|confidentialité|privacidad*|ciasteczk*|prywatnoś*|çerez*|クッキー|kakor|eväste*|\
        years old|years of age|or older|over 18|over 21|18 or over|legal age|drinking age|your age|age verification|age gate|jahre alt|volljährig|majeur|mayor de|maggiorenne|maior de|jaar of ouder|pełnoletn*|yaşından|歳以上|\
        your country|your region|your location|shipping to|shopping from",
    ),
    (
        Some(Affirm),
        "=yes|yes i|i am over|i'm over|=i am|=i'm|or older|=enter|enter site|stay here|stay on|=ja|ja ich|ja ik|=oui|oui j'ai|=sí|sí soy|=sim|=tak|=evet|=はい",
    ),
    (
        Some(Challenge),
        "verify you are human|verify that you are human|verifying you are human|you are a human|are you a robot|are you human|not a robot|prove you are|checking your browser|just a moment|press hold|press and hold|enter the characters|complete the captcha|solve the captcha|\
        kein roboter|pas un robot|no soy un robot|non sono un robot|não sou um robô|geen robot|nie jestem robotem|robot değilim|ロボットではありません",
    ),
    (
        Some(Loading),
        "=loading|=please wait|loading product*|loading your|loading cart|loading checkout|=adding|=redirecting|redirecting to|=wird geladen|=lädt|=laden|=chargement|=cargando|=caricamento|=carregando|=ładowanie|=yükleniyor|読み込み中",
    ),
    (
        Some(SideForm),
        "newsletter*|subscribe|subscription|mailing list|notify me|back in stock|comment form|commentform|leave a reply|post comment|your review|write a review|submit review|=rating|rating form|=search|search form|searchform|coupon|discount code|promo code|\
        abonnieren|s'abonner|suscríbete|suscribirse|iscriviti|nieuwsbrief|bülten*|メルマガ",
    ),
    (
        Some(Street),
        "address|addr|street*|line1|straße|strasse|anschrift|*adresse|rue|dirección|calle|domicilio|indirizzo|endereço|morada|rua|adres|straat*|ulica|住所|番地|adress|osoite|ulice|адрес",
    ),
    (
        Some(Locality),
        "city|town|zip|zipcode|postcode|post code|postal*|address level2|plz|postleitzahl|ort|stadt|ville|ciudad|localidad|città|comune|cap|cidade|cep|plaats|woonplaats|miasto|miejscowość|kod pocztowy|şehir|ilçe|posta kodu|郵便番号|市区町村|postnummer",
    ),
    (
        Some(PersonName),
        "name|firstname|lastname|fullname|surname|vorname|nachname|nom|prénom|nombre|apellido*|nome|cognome|sobrenome|naam|voornaam|achternaam|imię|nazwisko|adınız|soyad*|氏名|名前|namn",
    ),
    (
        Some(Email),
        "email|e-mail|mail|email address|e-mail address|e-mail-adresse|email adresse|adresse e-mail|adresse email|adresse mail|courriel|correo|dirección de correo|indirizzo email|indirizzo e-mail|endereço de e-mail|endereço de email|e-mailadres|adres e-mail|e-posta|メール",
    ),
    (Some(Phone), "phone|telephone|tel|mobile|telefon*|téléphone|telefoon*|電話"),
    (
        Some(Card),
        "card number|cardnumber|card no|=card|credit card|cc number|ccnumber|cc exp|cc csc|cvv|cvc|iban|kartennummer|kreditkarte*|numéro de carte|número de tarjeta|número de la tarjeta|numero della carta|numero carta|número do cartão|kaartnummer|numer karty|kart numarası|カード番号",
    ),
    (
        Some(Date),
        "date|dates|check-in|checkin|arrival|arrive|departure|anreise*|abreise*|datum|wunschtermin|arrivée|départ|fecha|llegada|arrivo|partenza|chegada|aankomst*|vertrek*|przyjazd*|tarih*|チェックイン|宿泊日|希望日",
    ),
    (None, "gift card number|loyalty card number|date of birth|birth date|web address|ip address"),
]);
