//! How a product page lets a buyer add to the cart.

use crate::html::{Control, ControlKind, Element, Form};
use crate::read::Page;
use crate::read::key_forms::{adds_to_cart, meaning_of, names_cart_action};
use crate::read::placeholders::is_unfilled;
use crate::read::text::Prose;
use crate::words::LabelMeaning;
use crate::words::lists::commerce::DIGITAL_GOODS;
use crate::words::lists::markup::BUY_BOXES;
use crate::words::{Folded, LinkTopic, LinkTopics};

const MAX_LABEL_CHARS: usize = 60;
/// Hidden fields that every form has, and that name no product.
const HOUSEKEEPING: [&str; 7] = ["token", "csrf", "nonce", "form_key", "form_type", "utf8", "quantity"];
const CART_CODE: [&str; 8] = [
    "addToCart",
    "AddToCart",
    "add_to_cart",
    "add-to-cart",
    "addToBasket",
    "addToBag",
    "/cart/add",
    "ShopifyBuy",
];
/// Parts of the addresses of scripts that draw a buy button on someone else's page.
const HOSTED_BUTTONS: [&str; 7] = [
    "buy-button",
    "paypal.com/sdk/js",
    "app.ecwid.com",
    "cdn.snipcart.com",
    "gumroad.com/js",
    "cdn.paddle.com",
    "lemonsqueezy.com/js",
];

/// The most direct way to add the product to the cart that a page offers.
pub(crate) enum CartControl<'p> {
    /// A form that names the product and has a named button.
    Form { description: String, is_disabled: bool },
    /// An address that adds the product when it is requested.
    Address(&'p str),
    /// A control that works only through a script. `shortfall` is a sentence on why.
    Script { description: String, shortfall: &'static str, is_enabled_form: bool },
}

impl<'p> CartControl<'p> {
    pub(crate) fn read(page: &'p Page) -> Option<Self> {
        let mut forms: Vec<_> = page.forms().filter(|&form| adds_to_cart(form)).collect();
        if forms.is_empty() {
            forms.extend(page.forms().filter(|&form| {
                only_chooses(form) && (says(form, LabelMeaning::OrderOrPay) || posts_to_cart(form))
            }));
        }
        // The forms of related products do not speak for the page's own.
        if let Some(button) = page.product().visible.cart_control.map(|button| page.element(button)) {
            forms.retain(|&form| form.element.contains(button) || !is_in_tile(form, button));
        }
        let complete = forms.iter().find_map(|&form| {
            let button = submit_button(form)
                .filter(|&button| names_product(form) && is_sent_as_served(form, button))?;
            let label = button.accessible_name().unwrap_or_default();
            let description = format!("form to \"{}\" with the button \"{label}\"", form.action());
            Some(Self::Form { description, is_disabled: button.is_disabled() })
        });
        complete.or_else(|| declared_url(page).map(Self::Address)).or_else(|| {
            let element = forms.first().map(|form| form.element).or_else(|| script_button(page))?;
            let is_enabled_form = forms.iter().any(|&form| {
                names_product(form) && submit_button(form).is_some_and(|button| !button.is_disabled())
            });
            let description =
                format!("{} \"{:.60}\"", element.selector(), element.content_name().unwrap_or_default());
            Some(Self::Script { description, shortfall: shortfall(forms.first().copied()), is_enabled_form })
        })
    }
}

fn shortfall(form: Option<Form<'_>>) -> &'static str {
    match form.map(submit_button) {
        Some(Some(_)) if form.is_some_and(names_product) => {
            "The cart form has no address to send to, so it needs a script."
        }
        Some(Some(_)) => "The cart form has no field that says which product to add, so it needs a script.",
        Some(None) => "The cart form has no named submit button, so it needs a script.",
        None => "Adding to the cart needs a script.",
    }
}

/// True when a page without a known cart control may sell all the same: it keeps an empty place for one, its scripts
/// know how to add to the cart, or it has a quantity field or a button whose label says nothing to us.
pub(crate) fn script_may_add_control(page: &Page) -> bool {
    let is_place = |element: Element<'_>| {
        let name = || format!("{} {}", element.attr("id").unwrap_or_default(), element.class());
        let is_component = || {
            element.tag().contains('-') && !element.tag().contains("icon") && element.region().is_content()
        };
        element.full_text().is_empty()
            && (element.tag() == "div" && BUY_BOXES.is_in(&Folded::new(&name())) || is_component())
    };
    let is_unexplained = |control: Control<'_>| {
        control.is_button()
            && control.element.region().is_content()
            && meaning_of(control) == LabelMeaning::Unknown
    };
    let has_cart = page.links_about(LinkTopic::Cart).next().is_some();
    let has_application = has_cart && (page.mount_point().is_some() || page.controls().any(is_unexplained));
    CART_CODE.iter().any(|code| page.script_mentions(code))
        || page.script_sources().any(|source| HOSTED_BUTTONS.iter().any(|part| source.contains(part)))
        || asks_for_quantity(page)
        || page.forms().any(|form| {
            form.is_post() && only_chooses(form) && names_product(form) && says(form, LabelMeaning::Unknown)
        })
        || page.loads_script() && has_application
        || page.has_scripts() && page.elements().any(is_place)
}

/// True when the content has a quantity field, which only a page that sells something has.
fn asks_for_quantity(page: &Page) -> bool {
    page.controls().any(|control| {
        let name = control.field_name().to_ascii_lowercase();
        control.element.region().is_content() && ["qty", "quant"].iter().any(|word| name.contains(word))
    })
}

fn submit_button(form: Form<'_>) -> Option<Control<'_>> {
    let named = || {
        form.controls()
            .filter(|control| control.kind() == ControlKind::Submit && control.accessible_name().is_some())
    };
    named()
        .find(|&button| meaning_of(button) == LabelMeaning::AddToCart)
        .or_else(|| named().find(|&button| meaning_of(button) != LabelMeaning::WishList))
}

/// True when a form in the page's content has nothing to type into, unlike a login, a search or a checkout.
fn only_chooses(form: Form<'_>) -> bool {
    let is_typed = |control: Control<'_>| match control.kind() {
        ControlKind::Input => !matches!(control.input_type().as_str(), "radio" | "checkbox" | "number"),
        kind => kind == ControlKind::TextArea,
    };
    form.element.region().is_content() && !form.operable_controls().any(is_typed)
}

/// Whether it sends a product to the cart's own page, under a label that says nothing to us.
fn posts_to_cart(form: Form<'_>) -> bool {
    form.is_post()
        && LinkTopics::of_path(form.action()).has(LinkTopic::Cart)
        && names_product(form)
        && says(form, LabelMeaning::Unknown)
}

fn says(form: Form<'_>, meaning: LabelMeaning) -> bool {
    form.controls().any(|control| control.kind() == ControlKind::Submit && meaning_of(control) == meaning)
}

/// Whether the form is in a small box with a linked picture, apart from the product's own `button`.
fn is_in_tile(form: Form<'_>, button: Element<'_>) -> bool {
    const TILE_DEPTH: usize = 3;
    const MAX_TILE_BYTES: usize = 600;
    let boxes = form.element.ancestors().take(TILE_DEPTH);
    let tile =
        boxes.take_while(|outer| !outer.contains(button) && outer.full_text().len() <= MAX_TILE_BYTES).last();
    tile.is_some_and(|tile| {
        tile.descendants().take(100).any(|inner| inner.tag() == "img" && inner.is_in_link())
    })
}

/// True when submitting the form reaches the server's cart. A GET to its own page needs a field that says to add.
fn is_sent_as_served(form: Form<'_>, button: Control<'_>) -> bool {
    let action = button.element.filled_attr("formaction").unwrap_or(form.action());
    let says_add = |control: Control<'_>| {
        let command = control.element.attr("value").filter(|_| control.kind() == ControlKind::Hidden);
        names_cart_action(control.field_name()) || command.is_some_and(|command| command.starts_with("add"))
    };
    match action {
        "" | "#" => form.is_post() || form.controls().any(says_add),
        _ => !action.starts_with("javascript:"),
    }
}

/// Whether the request that the form sends says which product is meant.
fn names_product(form: Form<'_>) -> bool {
    let carries_id = |control: Control<'_>| {
        let name = control.field_name().to_ascii_lowercase();
        let has_value = control.kind() == ControlKind::Select
            || control.element.filled_attr("value").is_some_and(|value| !is_unfilled(value));
        has_value && !name.is_empty() && name != "qty" && !HOUSEKEEPING.iter().any(|word| name.contains(word))
    };
    let last_segment = form.action().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let in_action = form.action().contains(|c: char| c.is_ascii_digit() || c == '=')
        || (form.action().contains("/add/") && last_segment != "add");
    in_action || form.controls().any(carries_id)
}

fn declared_url(page: &Page) -> Option<&str> {
    let in_markup = page.markup().items().find_map(|item| {
        let target = || item.text("target").or_else(|| item.item("target")?.text("urlTemplate"));
        item.text("checkoutPageURLTemplate").or_else(|| item.has_type("BuyAction").then(target)?)
    });
    let is_cart_link = |href: &&str| {
        !href.contains('#')
            && !href.starts_with("javascript")
            && href.contains(|c: char| c.is_ascii_digit())
            && names_cart_action(href)
    };
    in_markup.or_else(|| page.anchors().map(|anchor| anchor.href).find(is_cart_link))
}

/// Something that adds to the cart once scripts run: by its label, else by its name in the source.
fn script_button(page: &Page) -> Option<Element<'_>> {
    let adds = |label: &str| {
        label.chars().nth(MAX_LABEL_CHARS).is_none() && LabelMeaning::of(label) == LabelMeaning::AddToCart
    };
    let in_place = |element: &Element<'_>| element.region().is_content();
    let button = || {
        // "Order" and "Pay" also label the buttons of forms that buy nothing.
        let buys = |&button: &Control<'_>| match meaning_of(button) {
            LabelMeaning::OrderOrPay => in_place(&button.element) && button.form().is_none(),
            meaning => meaning == LabelMeaning::AddToCart,
        };
        page.controls().filter(|control| control.is_button()).find(buys).map(|button| button.element)
    };
    let link =
        || page.anchors().find(|link| in_place(&link.element) && adds(&link.text())).map(|link| link.element);
    let text = || page.full_blocks().find(|block| adds(block.text)).map(|block| block.element);
    let named = || {
        let is_named = |element: &Element<'_>| {
            ["class", "id", "src", "onclick"]
                .iter()
                .any(|name| element.attr(name).is_some_and(names_cart_action))
        };
        page.elements()
            .filter(|element| !matches!(element.tag(), "html" | "body" | "script" | "style" | "link"))
            .filter(in_place)
            .find(is_named)
    };
    let beside_price = page.product().visible.cart_control.map(|control| page.element(control));
    let buy_link = || {
        let buys = |label: &str| {
            label.split_whitespace().nth(2).is_none() && LabelMeaning::of(label) == LabelMeaning::OrderOrPay
        };
        page.anchors().find(|link| in_place(&link.element) && buys(&link.text())).map(|link| link.element)
    };
    beside_price.or_else(button).or_else(link).or_else(text).or_else(named).or_else(buy_link)
}

/// Whether the shop system or the text says that the product is not shipped.
pub(crate) fn is_download(page: &Page) -> bool {
    let says = |flag: &str| page.script_mentions(&format!("\"requires_shipping\":{flag}"));
    (says("false") && !says("true"))
        || page
            .elements()
            .find(|element| element.has_class("type-product"))
            .is_some_and(|product| product.has_class("virtual"))
        || Prose::new(page.own_lines()).find(&DIGITAL_GOODS).is_some()
}
