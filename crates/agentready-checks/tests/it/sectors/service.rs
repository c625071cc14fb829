use super::*;

const MARKUP: &str = r##"{"@context":"https://schema.org","@graph":[
    {"@type":"Plumber","@id":"#firm","name":"Alder Plumbing LLC","description":"Repairs and new pipework.",
     "url":"https://site.example/","sameAs":"https://social.example/alder","telephone":"+1-303-555-0142",
     "address":{"@type":"PostalAddress","streetAddress":"1200 Market Street","postalCode":"80202"},"openingHours":"Mo-Fr 08:00-17:00"},
    {"@type":"Service","name":"Drain cleaning","description":"We clear a blocked drain.","provider":{"@id":"#firm"},
     "offers":{"@type":"Offer","price":"129.00","priceCurrency":"USD"}}]}"##;

const FORM: &str = "<form method=post><label>Name <input name=name></label><label>Email <input type=email name=email></label>
    <label>Message <textarea name=text></textarea></label><button>Send</button></form>";

fn good() -> Sample {
    let home = format!(
        "{}<h1>Alder Plumbing</h1><p>We mend leaks and clear drains for the homes of Denver.</p><p>Drain cleaning: $129</p>",
        json_ld(MARKUP)
    );
    Sample::new("en", "Alder Plumbing", &home)
        .page("Contact", "/contact", &format!("<p>1200 Market Street<br>Denver, CO 80202</p><p>(303) 555-0142</p><p>Monday to Friday, 8am to 5pm</p>{FORM}"))
        .page("Terms", "/terms", "<p>You may cancel a visit at no charge up to 24 hours before it starts.</p>")
        .page("Privacy", "/privacy", PRIVACY)
}

fn poor() -> Sample {
    Sample::new(
        "en",
        "Vantage",
        "<h1>We make things happen</h1><p>Bold ideas for the brands of tomorrow, from people who care about them.</p>",
    )
}

#[test]
fn a_well_described_service_passes_every_check() {
    let scanned = good().scan();
    assert_eq!(scanned.sector, Sector::Service);
    scanned.expect(&[
        ("service.business_markup", 1.0, "complete"),
        ("service.offerings", 1.0, "in_markup"),
        ("service.pricing", 1.0, "price_stated"),
        ("service.hours_area", 1.0, "complete"),
        ("service.terms", 1.0, "terms_stated"),
        ("service.facts_match", 1.0, "facts_agree"),
        ("service.request_path", 1.0, "labelled_form"),
    ]);
    assert_eq!(scanned.result("service.facts_match").evidence().len(), 5);
}

#[test]
fn a_service_that_states_nothing_fails() {
    poor().scan().expect(&[
        ("service.business_markup", 0.0, "no_markup"),
        ("service.offerings", 0.0, "not_stated"),
        ("service.pricing", 0.0, "not_stated"),
        ("service.hours_area", 0.0, "not_stated"),
        ("service.terms", 0.0, "not_stated"),
        ("service.facts_match", NV, "nothing_to_compare"),
        ("service.request_path", 0.0, "no_way_to_ask"),
    ]);
}

#[test]
fn markup_that_contradicts_the_pages_loses_its_share() {
    let stale = good().replacing("8am to 5pm", "9am to 6pm").replacing("CO 80202", "CO 80301");
    stale.scan().expect(&[("service.facts_match", 0.6, "facts_differ")]);
}

#[test]
fn search_login_and_newsletter_forms_take_no_request() {
    let forms = "<form action=/search><input name=q aria-label=Search></form>
        <form action=/session><input type=email aria-label=Email><input type=password aria-label=Password></form>
        <form action=/contact><input aria-label=Name><input type=email aria-label=Email><button>Subscribe</button></form>";
    poor().adding_to_home(forms).scan().expect(&[("service.request_path", 0.0, "no_way_to_ask")]);
}

#[test]
fn each_way_to_ask_earns_its_credit() {
    for (html, credit, reason) in [
        ("<a href='https://calendly.com/vantage/intro'>Say hello</a>", 1.0, "scheduler_link"),
        ("<script src='https://js.hsforms.net/forms/v2.js'></script>", 0.5, "embed_only"),
        ("<form><input name=email><textarea name=body></textarea></form>", 0.5, "embed_only"),
        ("<a href='mailto:hello@site.example'>Contact</a>", 0.5, "contact_only"),
        ("<a href='https://parent.example/contact'>Contact</a>", NV, "link_not_followed"),
        ("<a href='/signup'>Start free</a>", NV, "self_service"),
    ] {
        poor().adding_to_home(html).scan().expect(&[("service.request_path", credit, reason)]);
    }
}

#[test]
fn a_form_alone_earns_half_as_a_contact() {
    poor().page("Contact", "/contact", FORM).scan().expect(&[("trust.contact", 0.5, "form_only")]);
}

#[test]
fn a_contact_page_that_a_script_draws_eliminates_nobody() {
    let drawn = poor().page("Contact", "/contact", "<div id=form></div><script src=/app.js></script>");
    drawn
        .scan()
        .expect(&[("service.request_path", NV, "needs_script"), ("trust.contact", NV, "needs_script")]);
}

#[test]
fn a_french_practice_is_read_from_its_text() {
    let practice = Sample::new("fr", "Atelier Brume", "<h1>Bienvenue</h1><p>Nous dessinons des jardins pour vous, à Lyon et ses environs.</p>")
        .page("Nos services", "/services", "<h2>Plan de jardin</h2><p>Un relevé sur place, puis un plan à l'échelle avec la liste des plantes.</p><p>Devis gratuit</p>")
        .page("Contact", "/contact", "<p>12 rue des Lilas, 69004 Lyon</p><p>Tél. 04 65 71 20 30</p><p>Du lundi au vendredi de 9h à 18h</p>")
        .page("CGV", "/cgv", "<p>Les présentes conditions sont soumises au droit français et aux tribunaux de Lyon.</p>");
    let scanned = practice.scan();
    assert_eq!(scanned.sector, Sector::Service);
    scanned.expect(&[
        ("service.offerings", 0.75, "text_only"),
        ("service.pricing", 0.5, "quote_only"),
        ("service.hours_area", 0.75, "text_only"),
        ("service.terms", 0.5, "generic_terms"),
        ("service.request_path", 0.5, "contact_only"),
    ]);
}

#[test]
fn an_area_is_known_by_its_name() {
    for (html, credit, reason) in [
        ("<p>Serving Tulsa and Owasso since 1988.</p>", 0.375, "incomplete"),
        ("<p>Serving good advice since 1988.</p><h2>Serving Great Ideas</h2>", 0.0, "not_stated"),
    ] {
        poor().adding_to_home(html).scan().expect(&[("service.hours_area", credit, reason)]);
    }
}

#[test]
fn services_are_found_without_headings_or_a_page_of_that_name() {
    let text = "we prepare and file your accounts, and deal with any questions that follow.";
    for site in [
        poor().page("Services", "/services", &format!("<ul><li><b>Year end</b>: {text}</ul>")),
        poor().page(
            "Services",
            "/services",
            &format!("<div class=card-title>Year end</div><div>{text}</div>"),
        ),
        poor().page("Year end", "/a", &format!("<p>{text}</p>")).page("Payroll", "/b", PRIVACY),
    ] {
        site.scan().expect(&[("service.offerings", 0.75, "text_only")]);
    }
    let others = poor().page("Gallery", "/a", PRIVACY).page("Payroll", "/b", PRIVACY);
    others.scan().expect(&[("service.offerings", 0.0, "not_stated")]);
}

#[test]
fn a_price_list_is_read_under_any_name_and_in_any_boxes() {
    let list = "<table><tr><td>Skin fade<td><div>£</div><div>22</div><tr><td>Beard trim<td>Ask us</table>";
    let scanned = poor().page("The board", "/board", list).scan();
    scanned.expect(&[("service.pricing", 1.0, "price_stated"), ("service.offerings", 0.5, "names_only")]);
}
