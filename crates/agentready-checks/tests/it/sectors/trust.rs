//! Contact details, the seller's identity and the legal pages.

use super::policies::shop;
use super::*;

const TERMS: &str = "<p>These conditions govern every sale. The goods remain ours until they are paid for in full, and \
    the courts of our town settle any dispute.</p>";

#[test]
fn contact_details_are_read_where_they_stand() {
    for (html, credit, reason) in [
        ("<a href='https://wa.me/34612345678'>Chat</a>", 1.0, "contact_readable"),
        ("<address>612 345 678</address>", 1.0, "contact_readable"),
        ("<p>612 345 678</p>", 0.0, "not_stated"),
        ("<script>document.write('hi' + '@' + 'kiln.test')</script>", 0.5, "email_needs_script"),
        ("<joomla-hidden-mail first=aGk=>Hidden from spambots</joomla-hidden-mail>", 0.5, "email_needs_script"),
        (
            "<form><label>Name <input name=name></label><label>From <input name=a></label><label>To <input name=b></label>
            <label><input type=checkbox name=kind> Headphones</label></form>",
            0.0,
            "not_stated",
        ),
    ] {
        shop().adding_to_home(html).scan().expect(&[("trust.contact", credit, reason)]);
    }
}

#[test]
fn a_second_contact_page_is_opened_when_the_first_gives_no_details() {
    let site = shop().page("Contact", "/contact", PRIVACY);
    let site = site.page("Customer service", "/care", &format!("{PRIVACY}<p>Write to hello@kiln.test.</p>"));
    site.scan().expect(&[("trust.contact", 1.0, "contact_readable")]);
}

#[test]
fn an_address_or_a_legal_name_identifies_the_seller_and_a_domain_does_not() {
    for (html, credit, reason) in [
        ("<address>14 Harbour Road, Kinsale</address>", 0.5, "text_only"),
        ("<p>© 2025 Kiln & Co.</p>", 0.5, "text_only"),
        ("<p>© 2025 kiln.co.uk</p>", 0.0, "not_stated"),
    ] {
        shop().adding_to_home(html).scan().expect(&[("trust.identity", credit, reason)]);
    }
}

#[test]
fn one_page_may_hold_both_policies() {
    for (body, credit, reason) in [
        (format!("<h2>Terms of sale</h2>{TERMS}<p><b>Privacy</b></p>{TERMS}"), 1.0, "complete"),
        (format!("<h2>Terms of sale</h2>{TERMS}<h2>Privacy</h2><p>Ask us for it.</p>"), 0.5, "incomplete"),
    ] {
        shop().page("Legal", "/legal", &body).scan().expect(&[("trust.legal_pages", credit, reason)]);
    }
}

#[test]
fn delivery_terms_are_not_the_terms() {
    let site = shop().page("Delivery terms", "/delivery-terms", TERMS).page("Terms", "/terms", TERMS);
    let scanned = site.page("Privacy", "/privacy", PRIVACY).scan();
    assert_eq!(scanned.result("trust.legal_pages").evidence()[1].url(), format!("{ORIGIN}/terms"));
}

#[test]
fn policies_are_found_through_a_list_of_them() {
    let page = "<h1>Small print</h1><p>The goods remain ours until they are paid for in full.</p>";
    let list = format!("{PRIVACY}<a href=/a>Terms of sale</a> <a href=/b>Privacy notice</a>");
    let site = shop().page("Policies", "/policies", &list);
    let site = site.file("/a", 200, "text/html", page).file("/b", 200, "text/html", PRIVACY);
    site.scan().expect(&[("trust.legal_pages", 1.0, "complete")]);
}

#[test]
fn booking_terms_are_a_hotels_terms() {
    let site =
        Sample::new("en", "Heron", TERMS).page("Booking terms", "/a", PRIVACY).page("Privacy", "/b", PRIVACY);
    site.scan_as(Sector::Hotel).expect(&[("trust.legal_pages", 1.0, "complete")]);
}
