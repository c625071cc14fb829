use agentglass_ax::Severity::{self, Critical, High, Low, Medium};
use agentglass_ax::{Finding, Stage};

/// Something that the scanner looks for. A page gets at most one kept finding for each rule.
///
/// ```
/// use agentglass_ax::{Severity, Stage};
/// use agentglass_scan::Rule;
///
/// let rule = Rule::get("captcha").expect("a known rule");
/// assert_eq!((rule.id(), rule.severity(), rule.stage()), ("captcha", Severity::Critical, Stage::Rule));
/// assert!(Rule::all().iter().all(|rule| !rule.summary().is_empty() && !rule.fix().is_empty()));
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    id: &'static str,
    severity: Severity,
    stage: Stage,
    summary: &'static str,
    fix: &'static str,
    /// The attributes that a model's patch may set. Any other could hide the fault instead of mending it.
    model_may_set: &'static [&'static str],
}

pub(crate) const TASK_FAILED: &str = "task-failed";

const NAME: &[&str] = &["aria-label", "alt", "title"];
const NONE: &[&str] = &[];

const fn rule(
    (id, severity, stage): (&'static str, Severity, Stage),
    model_may_set: &'static [&'static str],
    summary: &'static str,
    fix: &'static str,
) -> Rule {
    Rule { id, severity, stage, summary, fix, model_may_set }
}

#[rustfmt::skip]
static RULES: &[Rule] = &[
    rule((TASK_FAILED, Critical, Stage::Rule), NONE,
        "The simulated agent could not complete the page's task.",
        "Run `agentready simulate` on the page to see the step at which it stops."),
    rule(("overlay", Critical, Stage::Rule), NONE,
        "An overlay covers the controls that the task needs.",
        "Put the banner in the flow of the page, or open it only after an action."),
    rule(("captcha", Critical, Stage::Rule), NONE,
        "A CAPTCHA asks for proof of being human.",
        "Challenge only suspect traffic, and let verified agents pass."),
    rule(("button-name", High, Stage::Rule), NAME,
        "A button has no name.",
        "Give it text or an aria-label that says what it does."),
    rule(("field-name", High, Stage::Rule), NAME,
        "A form field has no name.",
        "Tie a <label> to it, or give it an aria-label."),
    rule(("click-without-role", High, Stage::Rule), &["role", "tabindex", "aria-label"],
        "An element takes clicks but is not exposed as a control.",
        "Use a <button> or a link, or add a role, a tabindex and key handling."),
    rule(("link-name", Medium, Stage::Rule), NAME,
        "A link has no name.",
        "Give it text or an aria-label, or give its image an alt text."),
    rule(("menuitem-name", Medium, Stage::Rule), NAME,
        "A menu item has no name.",
        "Give it text or an aria-label."),
    rule(("label-mismatch", Medium, Stage::Rule), NONE,
        "A control's name lacks the words that it shows.",
        "Start the aria-label with the visible words, or remove it."),
    rule(("hover-menu", Medium, Stage::Rule), NONE,
        "A menu opens only under the pointer.",
        "Open it from a button with aria-expanded, or on :focus-within too."),
    rule(("hidden-focusable", Medium, Stage::Rule), NONE,
        "A control takes the focus but is hidden from the accessibility tree.",
        "Make hidden content inert, and take aria-hidden off content that is in use."),
    rule(("timed-refresh", Medium, Stage::Rule), NONE,
        "The page reloads or leaves on a timer.",
        "Remove the refresh, or redirect at once."),
    rule(("layout-shift", Medium, Stage::Rule), NONE,
        "Content moves while the page loads, so that a click can miss.",
        "Reserve the space of images, banners and late content."),
    rule(("image-name", Low, Stage::Rule), &["alt", "aria-label"],
        "An image has no text alternative.",
        "Describe it in alt, or mark it as decoration with alt=\"\"."),
    rule(("frame-name", Low, Stage::Rule), &["title"],
        "A frame has no name.",
        "Say what it holds in a title."),
    rule(("autocomplete", Low, Stage::Rule), NONE,
        "A field's autocomplete value is not valid.",
        "Use a token of the HTML standard, such as email or postal-code."),
    rule(("login-wall", High, Stage::Model), NONE,
        "Prices or the task itself are withheld until the visitor logs in.",
        "Show prices to everyone and offer a way on as a guest."),
    rule(("vague-label", Medium, Stage::Model), &["aria-label"],
        "A control's label does not tell what it does or to what.",
        "Name the action and its object."),
    rule(("picture-only-action", Medium, Stage::Model), &["aria-label"],
        "A call to action is a picture whose name does not carry its message.",
        "Put the picture's message in text."),
    rule(("stateless-toggle", Medium, Stage::Model), NONE,
        "A control switches something on or off but does not expose its state.",
        "Keep aria-pressed, aria-checked or aria-expanded up to date."),
    rule(("custom-dropdown", Medium, Stage::Model), NONE,
        "A drop-down is built from elements that do not say so.",
        "Use a <select>, or the combobox role."),
];

impl Rule {
    /// Every rule: those of stage 1, then those that a model may propose.
    pub fn all() -> &'static [Self] {
        RULES
    }

    /// The rule with this id.
    pub fn get(id: &str) -> Option<&'static Self> {
        RULES.iter().find(|rule| rule.id == id)
    }

    /// The `rule` of its findings.
    pub fn id(&self) -> &str {
        self.id
    }

    /// The severity of its findings. A model has no say in it.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether code or a model looks for it.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// What is wrong.
    pub fn summary(&self) -> &str {
        self.summary
    }

    /// How to put it right.
    pub fn fix(&self) -> &str {
        self.fix
    }

    pub(crate) fn finding(&self) -> Finding {
        Finding::new(self.id, self.severity, self.stage).with_rule(self.id)
    }

    pub(crate) fn model_may_set(&self) -> &[&str] {
        self.model_may_set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_gives_every_rule_its_severity() {
        let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/agentglass-scanner.md");
        let manual = std::fs::read_to_string(manual).unwrap();
        for rule in Rule::all() {
            assert!(manual.contains(&format!("| `{}` | {} |", rule.id, rule.severity)), "{}", rule.id);
        }
    }
}
