//! Which tags the standard's tree builder would simply put inside the open element.
//!
//! Most of its rules mend markup: a `div` ends an open `p`, a link ends another link, a table pushes stray text
//! out. A [`Rule`] names the surroundings in which a tag sets off such a rule, and a [`Place`] says which of them
//! hold. Where the two do not meet, the tag needs no tree builder. In doubt a rule names too many.

/// The surroundings of a token, as a set of the constants below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place(u32);

// These tell of the parent alone.
const NO_TAGS: u32 = 1;
const NO_TEXT: u32 = 1 << 1;
const DRAWING: u32 = 1 << 2;
const HEADING: u32 = 1 << 3;
const OPTIONAL_END: u32 = 1 << 4;
const FORMATTING: u32 = 1 << 5;
const HEAD: u32 = 1 << 6;
const OF_PARENT: u32 = 0xff;
// These tell of any ancestor.
const PARAGRAPH: u32 = 1 << 8;
const ITEM: u32 = 1 << 9;
const LINK: u32 = 1 << 10;
const BUTTON: u32 = 1 << 11;
const FORM: u32 = 1 << 12;
const SELECT: u32 = 1 << 13;
/// Outside the body, or in a table and outside its cells.
const SCAFFOLD: u32 = 1 << 14;
/// The builder forgets the first of four equal formatting elements, so they are counted up to three.
const ONE_STYLE: u32 = 1 << 15;
const THREE_STYLES: u32 = ONE_STYLE << 2;

const ANYWHERE: u32 = u32::MAX;

impl Place {
    /// Where every token needs the tree builder.
    pub(super) const UNSETTLED: Self = Self(NO_TAGS | NO_TEXT);

    pub(super) fn takes_text(self) -> bool {
        self.0 & NO_TEXT == 0
    }

    pub(super) fn takes(self, rule: Rule) -> bool {
        rule.conflicts != ANYWHERE && self.0 & (rule.conflicts | NO_TAGS) == 0
    }

    /// The place inside an element that stands here.
    pub(super) fn inside(self, rule: Rule) -> Self {
        let counted = if rule.sets & ONE_STYLE == 0 { 0 } else { (self.0 & (3 * ONE_STYLE)) << 1 };
        Self(self.0 & !(OF_PARENT | rule.clears) | rule.sets | counted)
    }

    /// A form counts until its end tag, even if its element ended earlier.
    pub(super) fn with_form_of(self, other: Self) -> Self {
        Self(self.0 | other.0 & FORM)
    }

    pub(super) fn is_in_drawing(self) -> bool {
        self.0 & DRAWING != 0
    }

    pub(super) fn is_in_formatting(self) -> bool {
        self.0 & FORMATTING != 0
    }

    pub(super) fn is_in_head(self) -> bool {
        self.0 & HEAD != 0
    }
}

/// What follows a start tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Html,
    Svg,
    Nothing,
    /// Text up to the element's own end tag.
    Raw,
}

/// How the elements of one name nest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    conflicts: u32,
    sets: u32,
    clears: u32,
    pub(super) content: Content,
}

impl Rule {
    /// For an element whose content is always left to the tree builder.
    pub(super) const CLOSED: Self = Self::new(ANYWHERE, NO_TAGS | NO_TEXT | SCAFFOLD);

    const fn new(conflicts: u32, sets: u32) -> Self {
        Self { conflicts, sets, clears: 0, content: Content::Html }
    }

    pub(super) fn in_html(tag: &str) -> Self {
        let void = |conflicts| Self { content: Content::Nothing, ..Self::new(conflicts, 0) };
        match tag {
            "address" | "article" | "aside" | "blockquote" | "center" | "details" | "dialog" | "dir"
            | "div" | "fieldset" | "figcaption" | "figure" | "footer" | "header" | "hgroup" | "listing"
            | "main" | "nav" | "pre" | "search" | "section" | "summary" => Self::new(PARAGRAPH, 0),
            "dl" | "menu" | "ol" | "ul" => Self { clears: ITEM, ..Self::new(PARAGRAPH, 0) },
            "dd" | "dt" | "li" => Self::new(PARAGRAPH | ITEM, ITEM | OPTIONAL_END),
            "p" => Self::new(PARAGRAPH, PARAGRAPH | OPTIONAL_END),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::new(PARAGRAPH | HEADING, HEADING),
            "a" => Self::new(LINK, LINK | FORMATTING),
            "b" | "big" | "code" | "em" | "font" | "i" | "s" | "small" | "strike" | "strong" | "tt" | "u" => {
                Self::new(THREE_STYLES, ONE_STYLE | FORMATTING)
            }
            "nobr" => Self::new(ANYWHERE, FORMATTING),
            "button" => Self::new(BUTTON, BUTTON),
            "form" => Self::new(PARAGRAPH | FORM | SCAFFOLD, FORM),
            "select" => Self::new(SELECT, SELECT),
            "option" => Self::new(OPTIONAL_END, OPTIONAL_END),
            "input" => void(SELECT),
            "hr" => void(PARAGRAPH | SELECT),
            "area" | "base" | "basefont" | "bgsound" | "br" | "embed" | "img" | "keygen" | "link"
            | "meta" | "param" | "source" | "track" | "wbr" => void(0),
            "iframe" | "noembed" | "noframes" | "script" | "style" | "textarea" | "title" => {
                Self { conflicts: 0, content: Content::Raw, ..Self::CLOSED }
            }
            "svg" => Self::in_svg(tag),
            "body" | "caption" | "td" | "th" => Self { clears: SCAFFOLD | ITEM, ..Self::new(ANYWHERE, 0) },
            "applet" | "col" | "frame" | "image" | "marquee" | "math" | "object" | "optgroup" => {
                Self::new(ANYWHERE, 0)
            }
            "head" => Self::new(ANYWHERE, Self::CLOSED.sets | HEAD),
            "colgroup" | "frameset" | "html" | "plaintext" | "rb" | "rp" | "rt" | "rtc" | "table"
            | "tbody" | "template" | "tfoot" | "thead" | "tr" | "xmp" => Self::CLOSED,
            _ => Self::new(0, 0),
        }
    }

    /// The builder renames some tags in a drawing, and leaves the drawing at others.
    pub(super) fn in_svg(tag: &str) -> Self {
        let rule = match tag {
            "circle" | "defs" | "ellipse" | "g" | "line" | "mask" | "path" | "polygon" | "polyline"
            | "rect" | "stop" | "style" | "svg" | "symbol" | "use" => Self::new(0, DRAWING),
            "desc" | "title" => Self::new(0, NO_TAGS),
            "foreignObject" => Self::new(ANYWHERE, NO_TAGS),
            _ => Self::new(ANYWHERE, DRAWING),
        };
        Self { content: Content::Svg, ..rule }
    }
}
