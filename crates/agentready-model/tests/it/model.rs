use agentready_model::{Bot, Category, Check, ErrorKind, Model, Purpose, Sector};

#[test]
fn v1_is_frozen() {
    let rows: Vec<_> = Model::v1(Sector::Store)
        .checks()
        .iter()
        .map(|check| {
            let flag = match (check.is_critical(), check.is_eliminating()) {
                (true, _) => " critical",
                (_, true) => " eliminating",
                _ => "",
            };
            let sector = check.sector().map_or("shared", Sector::as_str);
            format!("{} {sector} {} {}{flag}", check.id(), check.category(), check.weight())
        })
        .collect();
    assert_eq!(rows, include_str!("../golden/v1-weights.txt").lines().collect::<Vec<_>>());
}

#[test]
fn each_sector_weighs_100_and_every_check_is_described() {
    for &sector in Sector::ALL {
        let model = Model::v1(sector);
        assert_eq!((model.checks().len(), model.total_weight()), (45, 100));
        for check in model.checks() {
            assert!([check.why(), check.rule(), check.fix()].iter().all(|text| text.ends_with('.')));
            assert_ne!(check.id(), check.title());
        }
    }
}

#[test]
fn the_bot_table_has_the_published_counts() {
    let count = |purpose: &Purpose| Bot::all().iter().filter(|bot| bot.purpose() == *purpose).count();
    assert_eq!(Purpose::ALL.iter().map(count).collect::<Vec<_>>(), [9, 4, 6, 7]);
    assert!(Bot::all().iter().all(|bot| Bot::named(&bot.name().to_uppercase()) == Some(bot)));
}

#[test]
fn the_builder_names_each_mistake() {
    let own = || Model::v1(Sector::Store).to_builder("own");
    let mistakes = [
        (own().with_weight("store.offer", 0), ErrorKind::ZeroWeight, "store.offer"),
        (own().with_weight("store.ofer", 3), ErrorKind::UnknownCheck, "store.ofer"),
        (own().without_check("nothing"), ErrorKind::UnknownCheck, "nothing"),
        (
            own().with_check(Check::new("access.https", Category::Access, 1)),
            ErrorKind::RepeatedCheck,
            "https",
        ),
        (own().with_check(Check::new(" ", Category::Access, 1)), ErrorKind::InvalidName, "empty"),
        (
            Model::v1(Sector::Store).to_builder("v1").with_weight("store.offer", 9),
            ErrorKind::InvalidName,
            "v1",
        ),
    ];
    for (builder, kind, word) in mistakes {
        let error = builder.build().unwrap_err();
        assert_eq!(error.kind(), kind);
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn the_builder_moves_a_model_to_another_sector() {
    let hotel = Model::v1(Sector::Store).to_builder("v1").with_sector(Sector::Hotel).build().unwrap();
    assert_eq!(hotel, Model::v1(Sector::Hotel));
}

#[test]
fn a_model_survives_json() {
    let model = Model::v1(Sector::Hotel);
    assert_eq!(serde_json::from_str::<Model>(&serde_json::to_string(&model).unwrap()).unwrap(), model);
}

#[test]
fn a_version_1_model_file_opens() {
    let model: Model = serde_json::from_str(include_str!("../golden/model-1.json")).unwrap();
    assert_eq!((model.name(), model.sector(), model.minimum_weight()), ("feed", Sector::Store, 5));
    let check = model.check("feed.fresh").unwrap();
    assert_eq!((check.weight(), check.is_critical(), check.title()), (6, true, "The feed is fresh"));
    assert_eq!(model.total_weight(), 8);
}

#[test]
fn loading_validates_like_the_builder() {
    let golden = include_str!("../golden/model-1.json");
    let edits = [
        (r#""weight": 6"#, r#""weight": 0"#, "weight 0"),
        (r#""schema_version": 1"#, r#""schema_version": 2"#, "schema_version is 2"),
        ("feed.images", "feed.fresh", "twice"),
        ("critical", "critcal", "critcal"),
        ("Product_Data", "products", "not a category"),
    ];
    for (from, to, cause) in edits {
        let error = serde_json::from_str::<Model>(&golden.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
