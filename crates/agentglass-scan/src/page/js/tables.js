// Signatures and word lists.

export const CONTROLS =
  "a[href], area[href], button, input:not([type=hidden i]), select, textarea, summary, [contenteditable=''], " +
  "[contenteditable=true], [role~=button], [role~=link], [role~=checkbox], [role~=radio], [role~=switch], " +
  "[role~=tab], [role~=option], [role^=menuitem], [role~=combobox], [role~=listbox], [role~=textbox], " +
  "[role~=searchbox], [role~=slider], [role~=spinbutton], [role~=treeitem], [role~=gridcell]";

export const FIELD_ROLES = new Set(
  "checkbox combobox listbox menuitemcheckbox menuitemradio radio searchbox slider spinbutton switch textbox".split(" "),
);

export const ROLES_NAMED_BY_CONTENT = new Set(
  "button checkbox gridcell link menuitem menuitemcheckbox menuitemradio option radio switch tab treeitem".split(" "),
);

/** Widgets that ask something of the visitor. The invisible kinds do not. */
export const CAPTCHAS =
  ":is(.g-recaptcha, .h-captcha, .cf-turnstile, .frc-captcha, .geetest_holder, #px-captcha, altcha-widget)" +
  ":not(button, input, [data-size=invisible], [data-appearance=interaction-only]), " +
  "iframe:is([src*='/recaptcha/'][src*='/anchor'], [src*='hcaptcha.com'][src*='frame=checkbox'], " +
  "[src*='challenges.cloudflare.com'], [src*='arkoselabs.com'], [src*='captcha-delivery.com'])" +
  ":not([src*='invisible']), " +
  "input[name*=captcha i]:is([type=text i], [type=number i], :not([type]))";

/** The last word of an icon's class, and the name of a control that shows only that icon. */
export const ICON_NAMES = new Map([
  ["search", "Search"], ["magnifier", "Search"], ["cart", "Cart"], ["basket", "Basket"], ["bag", "Bag"],
  ["close", "Close"], ["times", "Close"], ["xmark", "Close"], ["menu", "Menu"], ["bars", "Menu"],
  ["hamburger", "Menu"], ["toggler", "Menu"], ["user", "Account"], ["account", "Account"],
  ["heart", "Wish list"], ["wishlist", "Wish list"], ["trash", "Remove"], ["plus", "Increase"],
  ["minus", "Decrease"], ["prev", "Previous"], ["previous", "Previous"], ["next", "Next"], ["home", "Home"],
  ["share", "Share"], ["print", "Print"], ["filter", "Filter"], ["phone", "Phone"], ["envelope", "Email"],
  ["facebook", "Facebook"], ["instagram", "Instagram"], ["twitter", "Twitter"], ["youtube", "YouTube"],
  ["pinterest", "Pinterest"], ["linkedin", "LinkedIn"], ["tiktok", "TikTok"], ["whatsapp", "WhatsApp"],
]);

/** The grammar of the HTML standard's autofill detail tokens. */
export const AUTOCOMPLETE = new RegExp(
  "^(section-\\S* )?((shipping|billing) )?(" +
    "((honorific-(prefix|suffix))|((given|additional|family)-|nick|user)?name|organization(-title)?|" +
    "(new|current)-password|one-time-code|street-address|address-line[123]|address-level[1-4]|country(-name)?|" +
    "postal-code|cc-(((given|additional|family)-)?name|number|exp(-month|-year)?|csc|type)|" +
    "transaction-(currency|amount)|language|bday(-day|-month|-year)?|sex|url|photo)|" +
    "((home|work|mobile|fax|pager) )?" +
    "(tel(-country-code|-national|-area-code|-local(-prefix|-suffix)?|-extension)?|email|impp)" +
    ")( webauthn)?$",
);

/** What authors write for a token, in letters only, and the token that they mean. */
export const AUTOCOMPLETE_MEANT = new Map([
  ["firstname", "given-name"], ["fname", "given-name"], ["givenname", "given-name"],
  ["lastname", "family-name"], ["lname", "family-name"], ["surname", "family-name"],
  ["familyname", "family-name"], ["fullname", "name"], ["mail", "email"], ["email", "email"],
  ["emailaddress", "email"], ["phone", "tel"], ["telephone", "tel"], ["mobile", "tel"],
  ["zip", "postal-code"], ["zipcode", "postal-code"], ["postcode", "postal-code"], ["postalcode", "postal-code"],
  ["city", "address-level2"], ["state", "address-level1"], ["address", "street-address"],
  ["street", "street-address"], ["company", "organization"], ["birthday", "bday"],
  ["false", "off"], ["no", "off"], ["none", "off"], ["nope", "off"], ["disabled", "off"], ["true", "on"],
]);
