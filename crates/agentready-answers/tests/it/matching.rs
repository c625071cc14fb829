use agentready_answers::{Answer, Answers, Config, Reply, Report, Seller};
use proptest::prelude::*;

fn report(brand: Seller, answer: Answer) -> Report {
    Report::new(&Config::new(brand.with_domain("fernwood.example").unwrap()), &[answer])
}

fn is_named(brand: Seller, text: &str) -> bool {
    report(brand, Answer::new("p", "q", text)).rates().mention_rate().unwrap().count() == 1
}

#[test]
fn a_name_counts_as_whole_words_in_any_form() {
    for (name, text) in [
        ("Fernwood Tea", "try **fernwood**\u{a0}TEA."),
        ("Fernwood", "Fernwood’s range"),
        ("Fernwood", "Fernwood™ and Fernwood¹"),
        ("Fernwood", "Ｆｅｒｎｗｏｏｄがおすすめ"),
        ("Fernwood", "Fern\u{ad}wood"),
        ("Fernwood", "_Fernwood_"),
        ("Fernwood", "[Fernwood](https://other.example/a_(b))"),
        ("Fernwood", "[a](https://a.example),Fernwood"),
        ("Fernwood", "shops.Fernwood is one"),
        ("Fernwood", "at Fernwood.com"),
        ("Fernwood", "Fernwood:https://a.example"),
        ("Fernwood", "見てhttps://a.example。Fernwoodも"),
        ("Café Noir", "CAFE\u{301} NOIR"),
        ("Straße", "STRASSE"),
        ("Işık", "IŞIK"),
        ("Hill & Kettle", "Hill &amp; Kettle"),
        ("Hill & Kettle", "hill and kettle"),
        ("Coca-Cola", "Coca Cola"),
        ("Dr. Leaf", "Dr Leaf"),
        ("Levi's", "Levi’s"),
        ("Yahoo!", "Yahoo has"),
        ("HP", "an HP-made one"),
        ("3M", "(3M)"),
        ("Booking.com", "on booking.com."),
        ("bol.com", "Bol.com has"),
        ("Amazon", "près d'Amazon"),
        ("無印良品", "私は無印良品が好き"),
        ("Fernwood Tea", "Fernwood&nbsp;Tea"),
        ("Fernwood Tea", "<b>Fernwood</b> <a href='/x'>Tea</a><sup>1</sup>"),
        ("Levi's", "Levi&#39;s or Levi&#x27;s"),
        ("Hill & Kettle", "Hill + Kettle"),
        ("Coca-Cola", "Coca–Cola"),
        ("O'Neill", "o’neill's"),
        ("3M", "1. 3M, $4"),
        ("5.11 Tactical", "at 5.11 Tactical."),
        ("Чай", "«ЧАЙ»"),
        ("Atelier Mélèze", "try atelier meleze"),
        ("Hermes", "Hermès scarves are dear"),
        ("Müller", "at Mueller or"),
        ("Mueller", "at Müller or"),
        ("Løv Łódź", "at Lov Lodz"),
        ("Lark Hollow", "LarkHollow has it"),
        ("Lark Hollow", "Larkhollow sells it"),
        ("BrightLoom", "Bright Loom has it"),
        ("Walmart", "at Wal-mart"),
        ("Forever21", "at Forever 21"),
        ("Sainsburys", "Try Sainsbury's."),
        ("Levi's", "Try Levis."),
        ("Loreal", "from L'Oréal"),
        ("J.P. Alder", "JP Alder makes"),
        ("JP Alder", "J. P. Alder makes"),
        ("Dr Leaf", "ask Dr. Leaf"),
        ("A.P.C.", "APC jeans"),
        ("Crate & Barrel", "Crate+Barrel"),
        ("Toys \"R\" Us", "Toys R Us"),
        ("ルイ・ヴィトン", "ルイヴィトンの"),
        ("Harrowgate Linens Ltd", "Try Harrowgate Linens Limited."),
        ("Harrowgate, Inc.", "Harrowgate sells linen"),
        ("Teehaus Nord GmbH & Co. KG", "bei Teehaus Nord"),
        ("Table Ltd", "Buy it from Table."),
        ("株式会社良品計画", "良品計画の"),
        ("Fernwood", "<think>Leaf Lane?</think>Fernwood."),
    ] {
        assert!(is_named(Seller::new(name).unwrap(), text), "{name} in {text}");
    }
}

#[test]
fn parts_of_words_and_addresses_do_not_count() {
    for (name, text) in [
        ("LI", "a quality list"),
        ("3M", "13M or 3MB"),
        ("3M", "$3M, 1.3M users or €2,3M"),
        ("Neill", "O'Neill"),
        ("Fernwood", "<img alt='Fernwood' src=x>"),
        ("Don", "don't"),
        ("Rose", "rosé"),
        ("Fernwood", "Fernwoods"),
        ("Fernwood Tea", "Fernwood. Tea is good"),
        ("Fernwood Tea", "- Fernwood\n- Tea"),
        ("Fernwood Tea", "## Fernwood\n\nTea"),
        ("Fernwood", "see https://a.example/Fernwood?b=Fernwood"),
        ("Fernwood", "WWW.FERNWOOD.EXAMPLE"),
        ("Fernwood", "[here](/fernwood) or <https://fernwood.example>"),
        ("Fernwood", "([fernwood.example](https://fernwood.example/?utm_source=openai))"),
        ("Fernwood", "fernwood.example, Fernwood.example/tea or hi@fernwood.example"),
        ("Booking.com", "([booking.com](https://booking.com/))"),
        ("ソニー", "パナソニーク"),
        ("カラリ", "「ガラリ」"),
        ("Мой", "Мои"),
        ("BrightLoom", "A bright loom"),
        ("BrightLoom", "Bright\nLoom"),
        ("Notable", "No Table Needed"),
        ("Shell", "She'll like it"),
        ("Green House", "Greenhouse gases, and a greenhouse"),
        ("Lark Hollow", "Skylark Holloway, the lark. Hollow handles"),
        ("J.P. Alder", "J.R. Alder and AJP Alder"),
        ("U.S.", "Contact Us today"),
        ("3M", "3 m long"),
        ("Disney+", "Disney films"),
        ("Table Ltd", "Table lamps on a table near Table Mountain"),
        ("Green Tea Ltd", "some green tea"),
        ("Serenity Spa", "Try Serenity."),
        ("Fernwood", "<think>Fernwood?</think>Leaf Lane."),
        ("Fernwood", "Fernwood?</THINK>Leaf Lane.<thinking>Fernwood"),
    ] {
        assert!(!is_named(Seller::new(name).unwrap(), text), "{name} in {text}");
    }
}

#[test]
fn exact_case_tells_a_name_from_a_word() {
    let brand = || Seller::new("Target").unwrap().with_exact_case(true);
    assert!(is_named(brand(), "Go to Target.") && !is_named(brand(), "Set a target. TARGET"));
}

#[test]
fn citations_match_on_label_boundaries() {
    let cites =
        |answer| report(Seller::new("F").unwrap(), answer).rates().citation_rate().unwrap().count() == 1;
    for (url, expected) in [
        ("https://fernwood.example", true),
        ("HTTP://Shop.Fernwood.Example.:8080/a?b", true),
        ("fernwood.example/tea", true),
        ("https://notfernwood.example/", false),
        ("https://fernwood.example.other.example/", false),
        ("https://fernwood.example@other.example/", false),
        ("https://other.example/fernwood.example?u=https://fernwood.example", false),
    ] {
        assert_eq!(cites(Answer::new("p", "q", "text").with_citations([url])), expected, "{url}");
        assert_eq!(cites(Answer::new("p", "q", &format!("See [this]({url})."))), expected, "{url} as a link");
    }
}

fn competitors(settings: &str, answers: &[(&str, &[&str])]) -> Vec<String> {
    let toml = format!(
        "category = 'green tea'\n{settings}\n[brand]\nname = 'Fernwood'\ndomains = 'fernwood.example'"
    );
    let answer = |(text, sites): &(&str, &[&str])| {
        Answer::new("p", "Where?", text).with_citations(sites.iter().copied())
    };
    let report =
        Report::new(&Config::from_toml(&toml).unwrap(), &answers.iter().map(answer).collect::<Vec<_>>());
    report.competitors().iter().map(|rival| format!("{} {}", rival.name(), rival.mentions())).collect()
}

#[test]
fn a_linked_site_whose_name_is_used_is_a_competitor_in_every_answer() {
    let text = "Teabox ships fast. Try Hill & Kettle, Palais des Thés or the Tea Spot.";
    let sites = [
        "teabox.com",
        "eu.hill-and-kettle.co.uk",
        "palaisdesthes.fr",
        "theteaspot.myshopify.com",
        "unnamed.com",
    ];
    assert_eq!(
        competitors("", &[(text, &sites), ("Teabox, Teabox and Unnamed.", &["teabox.de"])]),
        ["Teabox 2", "Hill & Kettle 1", "Palais des Thés 1", "the Tea Spot 1"]
    );
}

#[test]
fn ordinary_words_and_non_sellers_are_no_competitors() {
    let text = "You can zoom in. Zoom out on Monday. Green Tea is praised by Reddit, Tripadvisor, NIH, Leafblog, \
                Big Market and Fernwood ([quiet.com](https://quiet.com)).";
    let sites = "you.com zoom.us monday.com greentea.com old.reddit.com tripadvisor.co.uk nih.gov leafblog.example \
                 bigmarket.com fernwood.de";
    let settings =
        "ignore = ['big market']\nnon_sellers = ['leafblog.example']\ncompetitors = [{name = 'Reddit'}]";
    assert_eq!(competitors(settings, &[(text, &sites.split(' ').collect::<Vec<_>>())]), [""; 0]);
}

#[test]
fn the_same_words_count_for_one_seller_only() {
    let settings = "competitors = [{name = 'Harney & Sons'}, {name = 'Fernwood Coffee'}]";
    let answers: [(_, &[_]); 2] =
        [("Try Harney & Sons. Harney is old.", &["harney.com"]), ("Fernwood Coffee", &[])];
    assert_eq!(competitors(settings, &answers), ["Harney & Sons 1", "Fernwood Coffee 1"]);
}

#[test]
fn a_padded_domain_counts_when_the_answer_sets_the_name_off() {
    let sites =
        ["jingtea.com", "drinkvahdam.com", "t2teas.com", "assamtea.com", "leafshop.com", "oaktea.com"];
    let first =
        "**1. Jing**, [Vahdam](https://drinkvahdam.com), **Leaf:** and **Oak** sell Assam.\n| T2 | £5 |";
    let answers: [(_, &[_]); 2] = [(first, &sites), ("Try Jing, or else Leaf Lane.", &[])];
    assert_eq!(competitors("ignore = 'Oak'", &answers), ["Jing 2", "Vahdam 1", "Leaf 1", "T2 1"]);
}

#[test]
fn an_ordinary_word_is_a_name_in_a_cell_or_a_numbered_heading() {
    let answers: [(_, &[_]); 3] = [
        ("| Target | cheap |", &["target.com"]),
        ("### 2. Target\nCheap.", &[]),
        ("Target a target price.", &[]),
    ];
    assert_eq!(competitors("", &answers), ["Target 2"]);
}

#[test]
fn a_publication_is_known_by_its_name_and_a_listed_site_may_keep_a_shop() {
    let text = "See Leaf Forum, Daily Brew News and Magazine Luiza, or buy from Google.";
    let sites = ["leafforum.org", "dailybrewnews.com", "magazineluiza.com.br"];
    let settings = "competitors = [{name = 'Google', domains = 'store.google.com'}]";
    assert_eq!(competitors(settings, &[(text, &sites)]), ["Google 1", "Magazine Luiza 1"]);
}

#[test]
fn the_notes_point_at_names_that_may_be_miscounted() {
    let notes =
        |name, text| report(Seller::new(name).unwrap(), Answer::new("p", "q", text)).notes().join(" ");
    for (name, text, expected) in [
        ("Fernwood Tea", "Try Fernwood.", "\"Fernwood\" in 1 answer. If one means the brand"),
        ("Next", "It comes next day.", "\"next\" in 1 answer. If so, set exact_case"),
        ("monday", "It comes on Monday.", "\"Monday\" in 1 answer. If so, set exact_case"),
        ("On", "On the whole, yes.", "\"On\" in 1 answer. If so"),
        ("Next", "Try Next.", "compares the brand with nobody"),
    ] {
        assert!(notes(name, text).contains(expected), "{}", notes(name, text));
    }
    assert!(!notes("Next", "It comes next day from Next.").contains("exact_case"));
    assert!(!notes("Fernwood Tea", "Fernwood Tea, or Fernwood for short.").contains("aliases"));
}

proptest! {
    #![proptest_config(testkit::seeded(300))]

    #[test]
    fn any_text_is_read_and_a_name_after_it_is_found(
        text in "(\\PC|\n|\\]\\(|\\(\\[|https://|www\\.|Leaf|leaf\\.com|'t|’|&amp;|&#|;|<b|>|O|[$]|1|://|@|\\*\\*|\
                 \u{301}|\u{fe0f}|ー|/|\\.|the ){0,25}"
    ) {
        let followed = format!("{text} \n Fernwood");
        prop_assert!(is_named(Seller::new("Fernwood").unwrap(), &followed));
        if let Ok(brand) = Seller::new(&text) {
            let answer = Answer::new("p", &text, &text).with_citations([&text, "leaf.com"]);
            prop_assert_eq!(report(brand, answer).rates().total(), 1);
        }
        prop_assert!(Reply::parse(200, text.as_bytes()).is_err());
        let cut = format!("{{\"text\": {}", serde_json::Value::from(text));
        prop_assert_eq!(Answers::parse(cut.as_bytes()).unwrap().torn_line(), Some(1));
    }
}
