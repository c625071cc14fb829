//! How a cart says whether a buyer needs an account. "Guest" alone is a greeting, so it is not listed.

use crate::words::Lexicon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Account {
    Optional,
    Required,
}

pub(super) static ACCOUNT: Lexicon<Account> = Lexicon::new(&[
    (
        Account::Optional,
        "guest checkout|guest check out|as a guest|as guest|without an account|without creating an account|\
        without registering|no account needed|no account required|als gast|gastbestellung|ohne konto|\
        ohne kundenkonto|ohne registrierung|tant qu'invité|sans compte|sans créer de compte|como invitado|\
        sin registrarse|sin cuenta|come ospite|senza registrazione|como convidado|como visitante|sem cadastro|\
        zonder account|jako gość|bez rejestracji|bez logowania|üye olmadan|misafir olarak|ゲスト購入|\
        ゲストとして|会員登録せず|会員登録なし",
    ),
    (
        Account::Required,
        "guest checkout is disabled|guest checkout is not|guest checkout is unavailable|no guest checkout|\
        not offer guest checkout|must be logged in to check*|must log in to check*|must sign in to check*|\
        log in to check out|log in to checkout|login to checkout|sign in to check out|sign in to checkout|\
        account is required|need an account to|musst angemeldet sein|müssen angemeldet sein|\
        keine gastbestellung|devez être connecté|debes iniciar sesión|debes estar conectado|\
        devi effettuare l'accesso|precisa estar logado|moet ingelogd zijn|musisz być zalogowany|\
        giriş yapmalısınız|ログインが必要",
    ),
]);
