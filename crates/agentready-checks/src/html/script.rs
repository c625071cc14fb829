//! What a page's scripts reveal without being run.

use memchr::memmem::Finder;

use super::{Document, Element, prefix};

/// Globals in which frameworks hand their data to the browser.
const STATE_GLOBALS: [&str; 8] = [
    "__INITIAL_STATE__",
    "__PRELOADED_STATE__",
    "__APOLLO_STATE__",
    "__NUXT__",
    "__INITIAL_DATA__",
    "__remixContext",
    "__reactRouterContext",
    "__next_f",
];
/// A state script names its global in its first statement.
const STATE_WINDOW: usize = 200;

impl Document {
    /// The `src` of each script as written.
    pub(crate) fn script_sources(&self) -> impl Iterator<Item = &str> {
        self.by_tag("script").filter_map(|script| script.filled_attr("src"))
    }

    /// Whether it loads a script from another file.
    pub(crate) fn loads_script(&self) -> bool {
        self.script_sources().next().is_some()
    }

    /// Whether it has any script, JSON-LD aside.
    pub(crate) fn has_scripts(&self) -> bool {
        self.by_tag("script").any(|script| !script.is_json_ld())
    }

    /// Scripts with a body, JSON-LD aside. [`Element::code`] gives the body.
    pub(crate) fn inline_scripts(&self) -> impl Iterator<Item = Element<'_>> {
        self.by_tag("script").filter(|script| !script.code().is_empty() && !script.is_json_ld())
    }

    /// Whether an inline script contains exactly this text.
    pub(crate) fn script_mentions(&self, text: &str) -> bool {
        let finder = Finder::new(text);
        self.inline_scripts().any(|script| finder.find(script.code().as_bytes()).is_some())
    }

    /// The unparsed bodies of JSON scripts and of scripts that set a framework's state.
    pub(crate) fn embedded_state(&self) -> impl Iterator<Item = &str> {
        let holds_state = |script: &Element<'_>| {
            let opening = prefix(script.code(), STATE_WINDOW);
            script.attr("type").is_some_and(|kind| kind.ends_with("json"))
                || STATE_GLOBALS.iter().any(|global| opening.contains(global))
        };
        self.inline_scripts().filter(holds_state).map(Element::code)
    }
}

impl Element<'_> {
    pub(crate) fn is_json_ld(self) -> bool {
        let media_type = self.attr("type").and_then(|kind| kind.split(';').next());
        media_type.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/ld+json"))
    }
}
