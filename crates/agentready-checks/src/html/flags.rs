//! How an element shows, as far as the HTML alone tells: hidden, struck through, and in which landmark.

use std::cell::LazyCell;
use std::ops::{BitOr, BitOrAssign};

/// States that pass from an element to all that it contains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Flags(u8);

impl Flags {
    pub(super) const NONE: Self = Self(0);
    pub(super) const HIDDEN: Self = Self(1);
    pub(super) const STRUCK: Self = Self(1 << 1);
    pub(super) const OFF_SCREEN: Self = Self(1 << 2);
    pub(super) const ARIA_HIDDEN: Self = Self(1 << 3);
    pub(super) const NOSCRIPT: Self = Self(1 << 4);
    pub(super) const LINK: Self = Self(1 << 5);

    pub(super) fn contains(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub(super) fn of_tag(tag: &str) -> Self {
        match tag {
            "del" | "s" | "strike" => Self::STRUCK,
            "noscript" => Self::NOSCRIPT,
            "datalist" | "rp" => Self::HIDDEN,
            _ => Self::NONE,
        }
    }

    pub(super) fn of_classes(classes: &str) -> Self {
        let is_responsive = LazyCell::new(|| shows_on_wide_screens(classes));
        let mut flags = Self::NONE;
        for class in classes.split_ascii_whitespace() {
            flags |= match class {
                "hidden" | "hide" | "d-none" | "is-hidden" | "u-hidden" | "u-hide" | "ng-hide"
                | "aok-hidden" | "a-hidden" | "display-none" | "no-display" | "tw-hidden" | "uk-hidden"
                | "is--hidden" | "displaynone"
                    if !*is_responsive =>
                {
                    Self::HIDDEN
                }
                "sr-only" | "visually-hidden" | "visuallyhidden" | "screen-reader-text" | "a-offscreen"
                | "show-for-sr" | "u-visually-hidden" | "offscreen" => Self::OFF_SCREEN,
                "line-through"
                | "strike"
                | "strikethrough"
                | "strike-through"
                | "a-text-strike"
                | "text-decoration-line-through" => Self::STRUCK,
                _ => Self::NONE,
            };
        }
        flags
    }

    pub(super) fn of_style(style: &str) -> Self {
        let mut flags = Self::NONE;
        for (property, value) in style.split(';').filter_map(|declaration| declaration.split_once(':')) {
            let (property, value) = (property.trim_ascii(), value.trim_ascii());
            let is = |name: &str| property.eq_ignore_ascii_case(name);
            let starts =
                |word: &str| value.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word));
            if (is("display") && starts("none")) || (is("visibility") && starts("hidden")) {
                flags |= Self::HIDDEN;
            } else if property.starts_with("text-decoration") && value.contains("line-through") {
                flags |= Self::STRUCK;
            } else if is("left") && starts("-") && value.bytes().filter(u8::is_ascii_digit).count() >= 4 {
                flags |= Self::OFF_SCREEN;
            }
        }
        flags
    }
}

/// Tailwind's `hidden md:block` and Bootstrap's `d-none d-md-block` hide on phones only.
fn shows_on_wide_screens(classes: &str) -> bool {
    const BREAKPOINTS: [&str; 8] = ["sm", "md", "lg", "xl", "2xl", "xxl", "tablet", "desktop"];
    classes.split_ascii_whitespace().any(|class| {
        let responsive = class.split_once(':').or_else(|| class.strip_prefix("d-")?.split_once('-'));
        responsive.is_some_and(|(width, display)| {
            BREAKPOINTS.contains(&width)
                && ["block", "flex", "grid", "inline", "table"].iter().any(|shown| display.contains(shown))
        })
    })
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The landmark that an element lies in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Region {
    /// Outside every landmark.
    #[default]
    Body,
    Main,
    Header,
    Nav,
    Footer,
    Aside,
    Dialog,
}

impl Region {
    /// The page's own content, as opposed to what surrounds every page of the site.
    pub(crate) fn is_content(self) -> bool {
        matches!(self, Self::Body | Self::Main)
    }

    /// The landmark that an element opens.
    pub(super) fn named(tag: &str, role: &str, id: &str, in_section: bool) -> Option<Self> {
        Some(match (role, tag, id) {
            ("dialog" | "alertdialog", ..) | (_, "dialog", _) => Self::Dialog,
            ("main", ..) | (_, "main", _) => Self::Main,
            ("navigation", ..) | (_, "nav", _) => Self::Nav,
            ("complementary", ..) | (_, "aside", _) => Self::Aside,
            ("banner", ..) | (_, _, "header" | "site-header" | "masthead") => Self::Header,
            ("contentinfo", ..) | (_, _, "footer" | "site-footer") => Self::Footer,
            // The header of an article or of the main content belongs to it.
            (_, "header", _) if !in_section => Self::Header,
            (_, "footer", _) if !in_section => Self::Footer,
            _ => return None,
        })
    }

    /// The region of an element that opens the landmark `named`, and whose parent lies in `self`.
    pub(super) fn enter(self, named: Self) -> Self {
        match (self, named) {
            (_, Self::Main | Self::Dialog) => named,
            (Self::Footer | Self::Dialog, _) => self,
            _ => named,
        }
    }
}
