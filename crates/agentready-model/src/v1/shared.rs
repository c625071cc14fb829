//! The checks that apply to every site.

use super::{OnFailure, Row};
use crate::{Category, CheckId};

pub(super) const ROWS: &[Row] = &[
    Row {
        id: CheckId::ACCESS_ROBOTS_AGENTS,
        title: "robots.txt admits AI search and user agents",
        category: Category::Access,
        weight: 7,
        on_failure: OnFailure::Blocks,
        why: "An assistant that robots.txt turns away cannot list, quote or recommend the site.",
        rule: "Applies robots.txt to the home page and the sampled detail pages. Fails when \
            OAI-SearchBot, ChatGPT-User, Claude-SearchBot, Claude-User, PerplexityBot, \
            Perplexity-User, Googlebot or bingbot is disallowed on the home page or on more than half of \
            the detail pages. Partly passes when it is on fewer, when only other search or user agents \
            are, or when Content-Signal refuses search or ai-input. Refusing training bots costs \
            nothing, and having no file passes. Not verifiable when the file is refused, challenged, \
            rate-limited or answered with a server error.",
        fix: "Allow the search and user-fetch agents on the home and detail pages. Training bots can \
            stay disallowed in a group of their own.",
    },
    Row {
        id: CheckId::ACCESS_BOT_RESPONSE,
        title: "The server answers a declared bot",
        category: Category::Access,
        weight: 6,
        on_failure: OnFailure::Blocks,
        why: "A firewall that refuses every declared bot also refuses the agent that a customer sent.",
        rule: "Passes when the scanner, under its own name, gets content. Fails when it is refused twice \
            while one browser-style control request gets content. Partly passes when only some pages \
            refuse it, or when a probe under an AI agent's name is refused. Not verifiable on a \
            challenge, on a rate limit, or when the control is stopped too.",
        fix: "In the firewall or CDN, let declared bots read public pages, and limit their rate in place \
            of refusing them.",
    },
    Row {
        id: CheckId::ACCESS_NO_JS_CONTENT,
        title: "Content is readable without JavaScript",
        category: Category::Access,
        weight: 6,
        on_failure: OnFailure::Blocks,
        why: "Many agents read the HTML as served and run no scripts, so a page that scripts draw is \
            blank to them.",
        rule: "Passes when the name and main facts are in the text of the served HTML. Earns 0.5 when they \
            are only in markup or embedded JSON, or when scripts draw every category and no product was \
            reached. Fails on an empty shell.",
        fix: "Render the name, price and description on the server, or pre-render the pages.",
    },
    Row {
        id: CheckId::ACCESS_HTTPS,
        title: "HTTPS is valid and enforced",
        category: Category::Access,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "Agents do not go past a certificate error, and should not send a buyer over plain HTTP.",
        rule: "Passes when TLS is valid and HTTP redirects to it or its port is closed. Earns 0.5 when \
            HTTP serves the site without a redirect. Not verifiable on loopback.",
        fix: "Serve a valid certificate and redirect every HTTP address to HTTPS.",
    },
    Row {
        id: CheckId::ACCESS_SITEMAP,
        title: "A sitemap lists the pages",
        category: Category::Access,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "A sitemap lets an agent find every offer without walking the menus.",
        rule: "Passes when a sitemap parses and lists the sampled pages. Earns 0.5 when it omits them. \
            Indexes, gzip and the text form all count, and pages beyond the scanner's read limit are \
            not held against the site.",
        fix: "Publish a sitemap of all detail pages and name it in a Sitemap line of robots.txt.",
    },
    Row {
        id: CheckId::ACCESS_INDEXABLE,
        title: "Key pages may be indexed and quoted",
        category: Category::Access,
        weight: 1,
        on_failure: OnFailure::LosesWeight,
        why: "noindex and nosnippet keep a page out of the indexes that assistants answer from.",
        rule: "The share of key pages with no noindex, nosnippet or past unavailable_after, in a meta tag or \
            an X-Robots-Tag header. A page with noarchive counts 0.5. Cart pages and directives for \
            unrelated bots are ignored.",
        fix: "Remove noindex and nosnippet from the home and detail pages.",
    },
    Row {
        id: CheckId::ACCESS_STATUS_CODES,
        title: "Missing pages say so",
        category: Category::Access,
        weight: 1,
        on_failure: OnFailure::LosesWeight,
        why: "When every address answers 200, an agent cannot tell a withdrawn offer from a live one.",
        rule: "Passes when a made-up path gives 404 or 410. Earns 0.5 when it redirects to the home page.",
        fix: "Answer unknown addresses with status 404 or 410.",
    },
    Row {
        id: CheckId::ACCESS_AGENT_TEXT,
        title: "A text version for agents exists",
        category: Category::Access,
        weight: 1,
        on_failure: OnFailure::LosesWeight,
        why: "Plain text or Markdown gives an agent the facts in a fraction of the tokens.",
        rule: "Passes with a valid llms.txt or a Markdown variant of a page. Earns 0.5 for an llms.txt \
            without links.",
        fix: "Publish /llms.txt with a heading, a summary and links to the main pages and policies.",
    },
    Row {
        id: CheckId::DATA_MARKUP_VALID,
        title: "Structured data parses",
        category: Category::ProductData,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "A strict parser drops a broken block whole, with every fact in it.",
        rule: "The share of JSON-LD, Microdata and RDFa blocks that parse. A block that needed repair counts \
            0.5, and an unfilled snippet nothing. Fails when there is none.",
        fix: "Write JSON-LD with a JSON serialiser, not by joining strings, so that quotes and line \
            breaks are escaped.",
    },
    Row {
        id: CheckId::DATA_PAGE_BASICS,
        title: "Pages have a title, heading, language and description",
        category: Category::ProductData,
        weight: 1,
        on_failure: OnFailure::LosesWeight,
        why: "These are the first things that an agent reads to decide what a page is.",
        rule: "The share of four things present on the key pages: title, h1, declared language and meta \
            description.",
        fix: "Give each page a title, an h1, a lang attribute on html and a meta description.",
    },
    Row {
        id: CheckId::TRUST_IDENTITY,
        title: "The seller is identified",
        category: Category::PoliciesTrust,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "An agent needs to know who it would be paying before it recommends them.",
        rule: "The share of four things in the organisation's markup: name, url, an address or legal id, \
            and a logo or sameAs. Earns 0.5 when the seller is identified in text only.",
        fix: "Add Organization markup to the home page with name, url, address or VAT id, and logo.",
    },
    Row {
        id: CheckId::TRUST_CONTACT,
        title: "Contact details are readable",
        category: Category::PoliciesTrust,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "A seller that cannot be reached is a risk that an agent passes on to its user.",
        rule: "Passes with a readable phone number or email address. Earns 0.5 for a contact form alone.",
        fix: "Show an email address or phone number as text or as a mailto: or tel: link.",
    },
    Row {
        id: CheckId::TRUST_LEGAL_PAGES,
        title: "Privacy policy and terms are readable",
        category: Category::PoliciesTrust,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "An agent that acts for someone has to be able to read what they would agree to.",
        rule: "The share of two pages, privacy policy and terms, that are linked and readable. A PDF counts \
            0.5, and an empty or unwritten page nothing.",
        fix: "Link the privacy policy and the terms from the footer, as HTML pages.",
    },
    Row {
        id: CheckId::CONSISTENCY_CANONICAL,
        title: "Canonical links name the page itself",
        category: Category::Consistency,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "A wrong canonical link tells an index to keep another page in place of this one.",
        rule: "Passes with one canonical link to the same item. Earns 0.5 without one. Fails when \
            canonical links conflict or a detail page points to the home page.",
        fix: "Give each page one canonical link to its own preferred address.",
    },
    Row {
        id: CheckId::CONSISTENCY_AGENT_PARITY,
        title: "Bots and browsers see the same facts",
        category: Category::Consistency,
        weight: 2,
        on_failure: OnFailure::LosesWeight,
        why: "An agent that is shown another price or stock state than its user will mislead them.",
        rule: "Compares the name, price and stock served to the scanner with those served to one \
            browser-style control request.",
        fix: "Serve the same name, price and stock to every user agent, and purge any separate cache for \
            bots.",
    },
    Row {
        id: CheckId::ACTION_NAMED_CONTROLS,
        title: "Form controls have names",
        category: Category::Action,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "Browser agents find fields and buttons by their accessible names.",
        rule: "The share of controls in the key forms that have an accessible name. Passes from 0.9.",
        fix: "Give every field a label, and every icon button an aria-label.",
    },
    Row {
        id: CheckId::ACTION_NO_GATE,
        title: "No gate stands before the content",
        category: Category::Action,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "An agent cannot log in, state an age or solve a CAPTCHA for its user.",
        rule: "Fails when a login, password, consent or age page replaces the content. Earns 0.5 for a \
            CAPTCHA on the key form. A banner over readable content costs nothing.",
        fix: "Serve the content under any banner, and keep CAPTCHAs off the cart, booking and contact \
            forms.",
    },
    Row {
        id: CheckId::ACTION_AGENT_INTERFACE,
        title: "An interface for agents is declared",
        category: Category::Action,
        weight: 3,
        on_failure: OnFailure::LosesWeight,
        why: "A declared protocol lets an agent search and buy without guessing at the page.",
        rule: "Passes with a valid UCP or ACP profile, MCP or A2A card, or WebMCP form. Earns 0.5 for an \
            API catalog, a hint in a script or an incomplete document.",
        fix: "Publish a UCP profile at /.well-known/ucp or an MCP server card, or add toolname and \
            tooldescription to the main form.",
    },
];
