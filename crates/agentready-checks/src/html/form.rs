//! Forms and their controls.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{Document, Element, ElementId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ControlKind {
    /// `input type=hidden`.
    Hidden,
    /// Sends its form.
    Submit,
    /// Does something only through a script.
    Button,
    Select,
    TextArea,
    /// Any other `input`: see [`Control::input_type`].
    Input,
}

/// What a page keeps of a control: its element, its form and its label.
#[derive(Clone, Copy, Debug)]
struct Wiring {
    element: ElementId,
    form: Option<ElementId>,
    label: Option<ElementId>,
}

/// Every control of a page, in document order and by form.
#[derive(Debug, Default)]
pub(super) struct Controls {
    all: Vec<Wiring>,
    by_form: HashMap<ElementId, Vec<Wiring>>,
}

impl Controls {
    fn read(page: &Document) -> Self {
        let mut labels = HashMap::default();
        for label in page.by_tag("label").filter(|label| label.content_name().is_some()) {
            if let Some(control) = label.attr("for").and_then(|id| page.by_id(id)) {
                labels.entry(control.id()).or_insert(label.id());
            }
        }
        let mut controls = Self::default();
        let (mut form, mut label) = (None::<Element<'_>>, None::<Element<'_>>);
        for element in page.elements() {
            match element.tag() {
                "form" => form = Some(element),
                "label" => label = Some(element),
                "input" | "button" | "select" | "textarea" => {
                    let owner = match element.filled_attr("form") {
                        Some(id) => page.by_id(id).filter(|named| named.tag() == "form"),
                        None => form.filter(|&form| owns(form, element)),
                    };
                    let wrapping = label.filter(|label| label.contains(element)).map(Element::id);
                    let label = labels.get(&element.id()).copied().or(wrapping);
                    controls.add(Wiring { element: element.id(), form: owner.map(Element::id), label });
                }
                _ => {}
            }
        }
        controls
    }

    fn add(&mut self, wiring: Wiring) {
        self.all.push(wiring);
        if let Some(form) = wiring.form {
            self.by_form.entry(form).or_default().push(wiring);
        }
    }
}

/// True when the control belongs to the form. One that opens between table rows is empty, yet owns what follows.
fn owns(form: Element<'_>, control: Element<'_>) -> bool {
    let table = || form.ancestors().take(3).find(|outer| outer.tag() == "table");
    let between_rows = form.parent().is_some_and(|parent| matches!(parent.tag(), "table" | "tbody" | "tr"));
    form.contains(control) || (between_rows && table().is_some_and(|table| table.contains(control)))
}

impl Document {
    pub(crate) fn forms(&self) -> impl Iterator<Item = Form<'_>> {
        self.by_tag("form").map(|element| Form { page: self, element })
    }

    /// Every `input`, `button`, `select` and `textarea`, in a form or not.
    pub(crate) fn controls(&self) -> impl Iterator<Item = Control<'_>> {
        self.wiring().all.iter().map(|&wiring| Control::new(self, wiring))
    }

    fn wiring(&self) -> &Controls {
        self.controls.get_or_init(|| Controls::read(self))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Form<'p> {
    page: &'p Document,
    pub(crate) element: Element<'p>,
}

impl<'p> Form<'p> {
    /// As written; empty when the form posts to its own page.
    pub(crate) fn action(self) -> &'p str {
        self.element.filled_attr("action").unwrap_or_default()
    }

    pub(crate) fn is_post(self) -> bool {
        self.element.attr_is("method", "post")
    }

    /// Its controls, with those that join it from outside through `form=`.
    pub(crate) fn controls(self) -> impl Iterator<Item = Control<'p>> + Clone {
        let own = self.page.wiring().by_form.get(&self.element.id());
        own.into_iter().flatten().map(move |&wiring| Control::new(self.page, wiring))
    }

    /// The controls that a person fills in or presses.
    pub(crate) fn operable_controls(self) -> impl Iterator<Item = Control<'p>> + Clone {
        // A form in a closed dialog is hidden whole, which says nothing about one control.
        let all_hidden = self.element.is_hidden();
        self.controls().filter(move |control| {
            control.kind() != ControlKind::Hidden
                && !control.is_honeypot()
                && (all_hidden || !control.element.is_hidden())
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Control<'p> {
    page: &'p Document,
    wiring: Wiring,
    pub(crate) element: Element<'p>,
}

impl<'p> Control<'p> {
    fn new(page: &'p Document, wiring: Wiring) -> Self {
        Self { page, wiring, element: page.element(wiring.element) }
    }

    pub(crate) fn kind(self) -> ControlKind {
        let own = self.element.filled_attr("type").unwrap_or_default();
        let is = |kind| own.eq_ignore_ascii_case(kind);
        match self.element.tag() {
            "select" => ControlKind::Select,
            "textarea" => ControlKind::TextArea,
            _ if is("button") || is("reset") => ControlKind::Button,
            "button" => ControlKind::Submit,
            _ if is("submit") || is("image") => ControlKind::Submit,
            _ if is("hidden") => ControlKind::Hidden,
            _ => ControlKind::Input,
        }
    }

    pub(crate) fn is_button(self) -> bool {
        matches!(self.kind(), ControlKind::Submit | ControlKind::Button)
    }

    /// The `type` attribute in lower case, `text` by default.
    pub(crate) fn input_type(self) -> String {
        self.element.filled_attr("type").unwrap_or("text").to_ascii_lowercase()
    }

    /// The `name` attribute, under which its value is sent.
    pub(crate) fn field_name(self) -> &'p str {
        self.element.attr("name").unwrap_or_default()
    }

    /// What a screen reader or an agent calls it.
    pub(crate) fn accessible_name(self) -> Option<Cow<'p, str>> {
        self.page.name_of(self.element, self.wiring.label.map(|label| self.page.element(label)))
    }

    pub(crate) fn form(self) -> Option<Form<'p>> {
        self.wiring.form.map(|form| Form { page: self.page, element: self.page.element(form) })
    }

    pub(crate) fn is_disabled(self) -> bool {
        self.element.attr("disabled").is_some() || self.element.attr_is("aria-disabled", "true")
    }

    /// A field that people never see, there to catch spam robots.
    pub(crate) fn is_honeypot(self) -> bool {
        let element = self.element;
        let named_so =
            |text: &str| ["honeypot", "honey-pot", "_gotcha"].iter().any(|word| text.contains(word));
        let out_of_reach = element.attr_is("tabindex", "-1")
            && (element.is_screen_reader_only() || element.attr_is("autocomplete", "off"));
        matches!(self.kind(), ControlKind::Input | ControlKind::TextArea)
            && (out_of_reach
                || element.is_aria_hidden() && !self.form().is_some_and(|form| form.element.is_aria_hidden())
                || named_so(self.field_name())
                || named_so(element.class())
                || element.ancestors().take(2).any(|outer| named_so(outer.class())))
    }
}
