//! Usage: `example-match-answers [CONFIG.toml ANSWERS.jsonl]`. Without arguments it uses a built-in sample.

use std::error::Error;
use std::fs;

use agentready_answers::{Answer, Answers, Config, Rate, Report, Seller};

fn main() -> Result<(), Box<dyn Error>> {
    let (config, answers) = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => sample()?,
        [config, answers] => (
            Config::from_toml(&fs::read_to_string(config)?)?,
            Answers::parse(&fs::read(answers)?)?.into_vec(),
        ),
        _ => return Err("give a configuration and an answers file, or no arguments".into()),
    };

    let report = Report::new(&config, &answers);
    println!("Mention rate: {}", describe(report.rates().mention_rate()));
    println!("Citation rate: {}", describe(report.rates().citation_rate()));
    println!("Share of voice: {}", describe(report.rates().share_of_voice()));
    for competitor in report.competitors() {
        let origin = if competitor.is_found() { "found" } else { "configured" };
        println!("{:?} ({origin}): {}", competitor.name(), describe(competitor.mention_rate()));
    }
    Ok(())
}

fn sample() -> Result<(Config, Vec<Answer>), agentready_answers::Error> {
    let brand = Seller::new("Fernwood Tea")?.with_alias("Fernwood")?.with_domain("fernwood.example")?;
    let config = Config::new(brand).with_competitor(Seller::new("Hill & Kettle")?)?;
    let question = "Where should I buy loose-leaf tea online?";
    let answers = vec![
        Answer::new("openai", question, "Try **Fernwood** for sencha, or Hill and Kettle for blends.")
            .with_citations(["https://shop.fernwood.example/sencha"]),
        Answer::new("perplexity", question, "People on Reddit like Leaf Lane.")
            .with_citations(["https://www.reddit.com/r/tea/", "https://leaflane.example/"]),
        Answer::new("gemini", question, "Hill & Kettle and Leaf Lane both ship quickly.").with_search(false),
        Answer::failed("gemini", question, "HTTP 503"),
    ];
    Ok((config, answers))
}

fn describe(rate: Option<Rate>) -> String {
    let Some(rate) = rate else { return "not measurable".to_owned() };
    let (low, high) = rate.interval();
    format!("{}% ({} of {}, 95% interval {low}–{high}%)", rate.percent(), rate.count(), rate.of())
}
