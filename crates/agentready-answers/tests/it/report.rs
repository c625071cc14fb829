use agentready_answers::{Answer, Answers, Config, Group, Rate, Report, Seller, SourceKind};

fn fraction(rate: Option<Rate>) -> Option<(u64, u64)> {
    rate.map(|rate| (rate.count(), rate.of()))
}

fn names(groups: &[Group]) -> Vec<&str> {
    groups.iter().map(Group::name).collect()
}

#[test]
fn the_report_breaks_the_rates_down_and_shows_their_evidence() {
    let config = Config::new(Seller::new("Fernwood").unwrap().with_domain("fernwood.example").unwrap());
    let report = Report::new(&config, Answers::parse(crate::files::GOLDEN.as_bytes()).unwrap().as_slice());
    assert_eq!(serde_json::from_str::<Report>(&serde_json::to_string(&report).unwrap()).unwrap(), report);
    let rates = report.rates();
    assert_eq!(
        (rates.total(), rates.failed(), rates.without_search(), report.retrieved_only()),
        (3, 1, 1, 1)
    );
    assert_eq!(
        [rates.mention_rate(), rates.citation_rate(), rates.share_of_voice()].map(fraction),
        [Some((1, 2)); 3]
    );
    assert!(
        report.brand() == "Fernwood"
            && report.notes()[1].starts_with("1 of the 2 successful answers did not")
    );

    assert_eq!([names(report.providers()), names(report.runs())], [["gemini", "openai"], ["may", "june"]]);
    assert_eq!(report.providers()[0].models(), ["m-2"]);
    assert_eq!(fraction(report.runs()[1].rates().mention_rate()), Some((1, 1)));
    assert_eq!(report.questions()[1].rates().mention_rate(), None);

    let rival = &report.competitors()[0];
    assert!(rival.is_found() && rival.domains() == ["leaflane.example"] && rival.words() == ["Leaf Lane"]);
    assert_eq!([rival.mention_rate(), rival.share_of_voice()].map(fraction), [Some((1, 2)); 2]);
    let [own, other] = report.sources() else { panic!("{:?}", report.sources()) };
    assert_eq!(
        (own.host(), own.kind().label(), own.cited(), own.retrieved_only()),
        ("fernwood.example", "yours", 1, 1)
    );
    assert_eq!((other.kind(), fraction(other.citation_rate())), (SourceKind::Competitor, Some((1, 2))));

    let [named, cited] = report.evidence() else { panic!("{:?}", report.evidence()) };
    assert_eq!(
        (named.provider(), named.question(), named.run()),
        ("openai", "Where should I buy tea?", Some("june"))
    );
    assert_eq!(named.excerpt(), Some("Try Fernwood’s sencha, or Leaf Lane."));
    assert_eq!((cited.words(), cited.citation()), (None, Some("https://fernwood.example/shop")));
    let failure = &report.failures()[0];
    assert!(
        failure.provider() == "gemini"
            && failure.count() == 1
            && failure.error().unwrap().ends_with("SAFETY")
    );
}

#[test]
fn what_cannot_be_measured_has_no_rate() {
    let config = Config::new(Seller::new("Fernwood").unwrap());
    let failed = Report::new(&config, &[Answer::failed("p", "q", "Fernwood")]);
    assert_eq!((failed.rates().mention_rate(), failed.rates().share_of_voice()), (None, None));
    let no_domain = Report::new(&config, &[Answer::new("p", "q", "Nobody.")]);
    assert_eq!(
        (fraction(no_domain.rates().mention_rate()), no_domain.rates().citation_rate()),
        (Some((0, 1)), None)
    );
}
