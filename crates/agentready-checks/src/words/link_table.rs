//! What sites call their standard pages, in link texts and in paths.

use super::Lexicon;
use super::link::LinkTopic::{self, *};

/// A word that also names goods ("bag", "camera") counts only as the whole text or segment.
pub(super) static TOPICS: Lexicon<LinkTopic> = Lexicon::new(&[
    (
        Cart,
        "=cart|=basket|=bag|=trolley|=cart page|=shoppingcart|=viewcart|shopping cart|shopping basket|=shopping bag|my cart|my bag|my basket|your cart|your bag|your basket|view cart|view bag|view basket|open cart|go to cart|items in cart|\
        warenkorb|einkaufswagen|=panier|mon panier|votre panier|voir le panier|=carrito|=cesta|mi carrito|ver carrito|mi cesta|ver cesta|carrito de compra*|=carrello|il mio carrello|vai al carrello|=carrinho|=sacola|meu carrinho|ver carrinho|carrinho de compras|\
        winkelwagen*|winkelmand*|=koszyk|twój koszyk|mój koszyk|=sepet|sepetim|=カート|カートを見る|ショッピングカート|買い物かご|買い物カゴ|varukorg*|kundvagn|handlekurv|indkøbskurv|ostoskori|=košík|=kosár|=корзина|购物车",
    ),
    (
        Checkout,
        "checkout|checkouts|=check out|=kasse|zur kasse|=commander|=commande|passer la commande|=caisse|finalizar compra|tramitar pedido|finalizar pedido|=cassa|vai alla cassa|afrekenen|do kasy|=zamówienie|=ödeme|レジに進む|購入手続き|=kassa|till kassan",
    ),
    (
        Shipping,
        "shipping|delivery|deliveries|postage|*versand*|lieferinfo*|lieferkosten|lieferung|lieferbedingungen|lieferzeit*|livraison*|expédition|frais de port|envío|envíos|entrega|entregas|spedizion*|consegna|consegne|frete|portes de envio|verzend*|bezorg*|levering|levertijd*|dostaw*|wysyłk*|kargo|teslimat*|配送|送料|お届け|特定商取引*|ご利用ガイド|leverans*|frakt|doprava|доставка",
    ),
    (
        Returns,
        "returns|=return|return policy|returns policy|return an item|a return|how to return|returning|return policies|return and|return exchange*|refund*|exchanges|exchange policy|money back|rückgabe*|rueckgabe*|retoure*|rücksendung*|ruecksendung*|widerruf*|umtausch|retour|retours|remboursement*|rétractation|devolución|devoluciones|reembolso*|desistimiento|=reso|resi|rimbors*|recesso|politica di reso|devolução|devoluções|trocas|retourn*|retourbeleid|herroeping*|ruilen|zwrot*|odstąpieni*|iade*|返品|返金|特定商取引*|ご利用ガイド|returer|ångerrätt|vrácení|возврат",
    ),
    (
        Cancellation,
        "cancellation*|cancelation*|booking conditions|booking terms|booking polic*|reservation polic*|hotel polic*|house rules|=policies|storno*|stornierung*|buchungsbedingungen|annulation*|conditions de réservation|cancelación|cancelaciones|condiciones de reserva|cancellazion*|condizioni di prenotazione|cancelamento*|annulering*|anulacj*|anulowani*|iptal*|キャンセル|宿泊約款",
    ),
    (
        Privacy,
        "privacy*|data protection|datenschutz*|confidentialité|données personnelles|vie privée|privacidad|protección de datos|riservatezza|privacidade|proteção de dados|prywatności|prywatność|rodo|gizlilik*|kvkk|kişisel veri*|プライバシー|個人情報|integritetspolicy|personvern*|privatlivspolitik|tietosuoja*|osobních údajů|конфиденциальности",
    ),
    (
        Terms,
        "terms|=tos|store policy|store policies|shop policy|shop policies|t&c|t&cs|=termsofuse|=termsofservice|=termsandconditions|=conditions|conditions of use|conditions of sale|user agreement|service agreement|services agreement|agb|*geschäftsbedingungen|*geschaeftsbedingungen|nutzungsbedingungen|cgv|cgu|conditions générales|conditions d'utilisation|conditions de vente|términos|=condiciones|condiciones generales|condiciones de uso|condiciones de venta|condiciones de compra|termini|=condizioni|condizioni generali|condizioni di vendita|condizioni d'uso|termos|condições gerais|*voorwaarden|regulamin*|kullanım koşulları|kullanım şartları|şartlar ve koşullar|satış sözleşmesi|üyelik sözleşmesi|規約|約款|*villkor|*betingelser|obchodní podmínky",
    ),
    (
        Imprint,
        "imprint|impressum|=legal|legal notice*|legal information|company information|company details|mentions légales|aviso legal|note legali|dati societari|informação legal|colofon|bedrijfsgegevens|dane firmy|künye|特定商取引*|会社概要|tokushoho",
    ),
    (
        Contact,
        "contact|contacts|contactus|get in touch|reach us|talk to us|let's talk|lets talk|say hello|start a project|start your project|work with us|work with me|hire us|hire me|=anfrage|=anfragen|enquire|enquiry|enquiries|inquiry|inquiries|customer service|customer care|kontakt|kontaktformular|kontaktieren|kundenservice|contactez*|contacter|service client|contacto|contactos|contactar|contáctanos|contáctenos|contatti|contattaci|servizio clienti|assistenza clienti|atención al cliente|=atendimento|apoio ao cliente|obsługa klienta|müşteri hizmetleri|contato|contatos|fale conosco|klantenservice|skontaktuj|iletişim|bize ulaşın|問い合わせ|問合せ|問合わせ|toiawase|otoiawase|kontakta|yhteystiedot|kapcsolat|контакты",
    ),
    (
        About,
        "=about|about us|aboutus|our story|who we are|=company|our company|über uns|ueber uns|=unternehmen|à propos|qui sommes nous|sobre nosotros|quiénes somos|=nosotros|chi siamo|sobre nós|quem somos|over ons|o nas|o firmie|hakkımızda|会社案内|私たちについて|企業情報|om oss",
    ),
    (
        Rooms,
        "=rooms|=room|=suites|our rooms|guest rooms|guestrooms|rooms suites|rooms and suites|rooms rates|rooms and rates|view rooms|all rooms|room types|accommodation|accommodations|=zimmer|unsere zimmer|zimmer suiten|zimmer und suiten|zimmer preise|zimmer und preise|ferienwohnung*|=chambres|nos chambres|les chambres|chambres suites|chambres et suites|hébergement*|habitaciones|alojamiento*|=camere|le camere|le nostre camere|camere e suite|camere suite|=quartos|nossos quartos|quartos e suítes|acomodações|alojamento|=kamers|onze kamers|hotelkamers|=pokoje|nasze pokoje|pokoje i apartamenty|noclegi|=odalar|odalarımız|konaklama|客室|お部屋",
    ),
    (
        Booking,
        "=book|book now|book online|book a|book an|book your|book direct|booking|bookings|reservation|reservations|=reserve|reserve now|reserve a|check availability|check rates|a demo|request demo|get demo|book demo|a quote|request quote|get quote|free quote|free estimate|free consultation|appointment|appointments|schedule a|schedule an|schedule now|schedule online|schedule service|buchen|buchung|reservieren|reservierung|=termin|terminbuchung|termin vereinbaren|réserver|réservez|rendez-vous|reservar|reserva|reservas|pedir cita|cita previa|prenota|prenotazion*|agendar|agendamento|=boeken|boek nu|reserveren|reserveer|afspraak|rezerwacj*|rezerwuj|zarezerwuj|umów|rezervasyon*|randevu*|予約|=boka",
    ),
    (
        Services,
        "=services|our services|all services|what we do|=solutions|our solutions|practice areas|=treatments|=expertise|=capabilities|=features|leistungen|dienstleistungen|behandlungen|prestations|nos services|servicios|tratamientos|servizi|trattamenti|serviços|diensten|behandelingen|usługi|=oferta|hizmetler*|サービス|事業内容|業務内容|診療案内|tjänster",
    ),
    (
        Pricing,
        "pricing|=prices|price list|our prices|=plans|=rates|our rates|=fees|our fees|=packages|preise|preisliste|honorar*|tarif|tarifs|honoraires|precios|tarifas|prezzi|tariffe|listino|preços|=planos|prijzen|tarieven|cennik|=ceny|fiyatlar*|fiyat listesi|ücretler*|料金|価格表|priser",
    ),
    (
        Faq,
        "faq|faqs|frequently asked|=help|good to know|useful information|guest information|wissenswertes|gut zu wissen|infos pratiques|informations pratiques|información útil|informazioni utili|informações úteis|praktische informatie|how to order|=ordering|ordering information|ショッピングガイド|買い物ガイド|=support|customer support|support center|support centre|help and support|help support|customer information|help section|help desk|help center|help centre|häufige fragen|=hilfe|questions fréquentes|foire aux questions|=aide|preguntas frecuentes|=ayuda|domande frequenti|perguntas frequentes|=ajuda|veelgestelde vragen|=pomoc|częste pytania|sss|sıkça sorulan*|よくある",
    ),
    (
        Login,
        "login|log in|signin|sign in|logon|=account|=accounts|my account|your account|=register|anmelden|einloggen|mein konto|connexion|se connecter|mon compte|iniciar sesión|mi cuenta|accedi|=entrar|minha conta|iniciar sessão|inloggen|mijn account|zaloguj|logowanie|moje konto|=giriş|giriş yap|üye girişi|hesabım|ログイン|マイページ|logga in",
    ),
    (
        Logout,
        "logout|log out|signout|sign out|logoff|log off|abmelden|ausloggen|déconnexion|se déconnecter|cerrar sesión|=esci|disconnetti|=sair|terminar sessão|uitloggen|afmelden|wyloguj|=çıkış|çıkış yap|ログアウト|logga ut",
    ),
    (
        Search,
        "=search|advanced search|=catalogsearch|=suche|=suchen|=recherche|=rechercher|=buscar|=búsqueda|=cerca|=ricerca|=busca|=pesquisa|=pesquisar|=zoeken|=szukaj|=ara|=arama|=検索|=sök",
    ),
    (
        WishList,
        "wishlist*|wish list*|=favorites|=favourites|my favorites|my favourites|saved items|wunschliste|wunschzettel|merkzettel|merkliste|liste d'envies|liste de souhaits|=favoris|lista de deseos|=favoritos|lista dei desideri|=preferiti|lista de desejos|verlanglijst*|=favorieten|lista życzeń|=ulubione|=schowek|favorilerim|お気に入り",
    ),
    (
        Catalogue,
        "=shop|=store|shop all|shop now|=products|all products|our products|=catalog|=catalogue|=collections|=category|=categories|product category|new arrivals|best sellers|bestsellers|=produkte|alle produkte|=sortiment|=kategorie|=onlineshop|=boutique|=produits|nos produits|=catégorie|=tienda|=productos|=catálogo|=categoría|=negozio|=prodotti|=loja|=produtos|=winkel|=webshop|=producten|=assortiment|=sklep|=produkty|=kategoria|=mağaza|=ürünler|tüm ürünler|=kategori|商品一覧|すべての商品",
    ),
    (
        Nothing,
        "contact lens*|terms glossary|glossary|search terms|privacy screen*|privacy fence*|privacy film|privacy glass|privacy filter*|shipping box*|shipping label*|shipping container*|shipping supplies|tax returns|noise cancellation|retour à|retour en haut|retour au|retour aux|gran reserva|my reservation*|my booking*|manage booking*|manage reservation*|find reservation*|booking com|tripadvisor",
    ),
    (
        SignUp,
        "sign up|signup|get started|free trial|start free|start for free|try for free|try it free|try free|create account|kostenlos testen|jetzt starten|registrieren|essai gratuit|s'inscrire|prueba gratis|regístrate|prova gratis|registrati|teste grátis|cadastre-se|gratis proberen|wypróbuj|zarejestruj|ücretsiz dene*|kayıt ol|無料トライアル|新規登録",
    ),
    (
        Properties,
        "=hotels|our hotels|all hotels|find a hotel|hotels resorts|hotels and resorts|our properties|unsere hotels|nos hôtels|=hoteles|nuestros hoteles|i nostri hotel|=hotéis|onze hotels|nasze hotele|otellerimiz|ホテル一覧",
    ),
]);
