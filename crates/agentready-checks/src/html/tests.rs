use encoding_rs::{Encoding, ISO_2022_JP, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::*;

fn text_of(html: &str) -> String {
    Document::from_html(html).text().to_owned()
}

#[test]
fn text_is_what_a_reader_sees() {
    let html = "<title>T</title><style>p{}</style><h1> Blue\n mug </h1>12<sup>99</sup>&nbsp;&euro;\
        <script>x</script><template>t</template><p hidden>a</p><p style='display : NONE'>b</p>\
        <p class='hidden md:block'>wide</p><svg><title>icon</title></svg><noscript><a href=/n>plain</a></noscript>";
    let page = Document::from_html(html);
    assert_eq!(page.text(), "Blue mug\n1299 €\nwide\nplain");
    assert_eq!(page.full_text(), "Blue mug\n1299 €\na\nb\nwide\nplain");
    assert_eq!(page.element_at(page.text().find("99").unwrap()).tag(), "sup");
    assert_eq!(page.anchors().map(|anchor| anchor.href).collect::<Vec<_>>(), ["/n"]);
    assert_eq!(text_of("<body style='display:none'>served"), "served");
}

#[test]
fn elements_know_their_place() {
    let page = Document::from_html(
        "<header><a id=a></a></header><main><header><del><b id=b>9</b></del></header></main><footer><nav id=c>",
    );
    let [a, b, c] = ["a", "b", "c"].map(|id| page.by_id(id).unwrap());
    assert_eq!([a, b, c].map(Element::region), [Region::Header, Region::Main, Region::Footer]);
    assert!(b.is_struck() && !a.is_struck());
    assert_eq!(
        b.ancestors().map(Element::tag).collect::<Vec<_>>(),
        ["del", "header", "main", "body", "html"]
    );
}

#[test]
fn a_drawings_title_is_not_the_pages() {
    assert_eq!(Document::from_html("<svg><title>Cart</title></svg>").title(), None);
    assert_eq!(
        Document::from_html("<svg><title>Cart</title></svg><TITLE>A &amp; B</TITLE>").title(),
        Some("A & B")
    );
}

#[test]
fn controls_have_forms_and_names() {
    let page = Document::from_html(
        r#"<form id=f><label>Size <select><option>S</select></label><label><select><option>M</select></label>
        <label for=q>Quantity</label><input id=q><input aria-labelledby="x y"><input type=hidden>
        <input name=url tabindex=-1 autocomplete=off><button><img alt=Search></button></form>
        <i id=x>Gift</i><i id=y hidden>note</i><input type=submit value=Buy form=f><input placeholder=Outside>"#,
    );
    let form = page.forms().next().unwrap();
    let names: Vec<_> =
        form.operable_controls().map(|control| control.accessible_name().unwrap_or_default()).collect();
    assert_eq!(names, ["Size", "", "Quantity", "Gift note", "Search", "Buy"]);
    let between_rows = Document::from_html("<table><form><tr><td><input name=a></table><input name=b>");
    let fields: Vec<_> = between_rows.forms().flat_map(Form::controls).map(Control::field_name).collect();
    assert_eq!(fields, ["a"]);
}

#[test]
fn every_way_to_declare_a_charset_reads_alike() {
    let cases: [(&'static Encoding, &str, Option<&str>, &str); 7] = [
        (WINDOWS_1252, "", Some("text/html; charset=ISO-8859-1"), "Größe 9 €"),
        (encoding_rs::UTF_8, "<meta charset=iso-8859-1>", None, "Größe 9 €"),
        (encoding_rs::UTF_8, "<meta charset=utf-16>", None, "Größe"),
        (WINDOWS_1250, "<meta charset='latin1'>", Some("text/html; charset=windows-1250"), "Wysyłka 9 zł"),
        (
            SHIFT_JIS,
            r#"<META http-equiv="Content-Type" content="text/html; Charset=Shift_JIS">"#,
            None,
            "カート",
        ),
        (ISO_2022_JP, "<meta charset=iso-2022-jp>", None, "カート"),
        (WINDOWS_1251, "", None, "Добавить в корзину, бесплатная доставка"),
    ];
    for (encoding, head, header, text) in cases {
        let html = format!("{head}<p>{text}");
        assert_eq!(Document::read(&encoding.encode(&html).0, header, None).unwrap().text(), text, "{head}");
    }
}

#[test]
fn a_byte_order_mark_outranks_the_header_and_a_stray_byte_spoils_only_itself() {
    let html = "\u{feff}<p>Größe €";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| html.encode_utf16().flat_map(to_bytes).collect();
    for body in [html.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(Document::read(&body, Some("text/html; charset=latin1"), None).unwrap().text(), "Größe €");
    }
    assert_eq!(
        decode(&["Größe €".as_bytes(), b"\xa9"].concat(), Some("text/html; charset=utf-8")),
        "Größe €\u{fffd}"
    );
}

#[test]
fn unclosed_formatting_tags_do_not_pile_up() {
    assert_eq!(text_of(&"<p><font size=2><b>x".repeat(2000)).len(), 3999);
}
