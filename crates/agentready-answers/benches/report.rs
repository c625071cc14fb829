//! Times reading and reporting on generated answers: `cargo bench -p agentready-answers`.

use std::error::Error;
use std::time::Instant;

use agentready_answers::{Answer, Answers, Config, Report, Seller};

const ANSWERS: usize = 10_000;
const SHOPS: usize = 500;

fn answer(index: usize) -> Answer {
    let shops = (0..8).map(|place| (index * 7 + place * 31) % SHOPS);
    let paragraph = |shop| {
        format!(
            "- **Leaf{shop} Teas** has a wide range, fair prices and quick delivery, and its customers rate the \
             sencha above that of Rival{shop} ([leaf{shop}.com](https://leaf{shop}.com/sencha?utm_source=x)).\n"
        )
    };
    Answer::new("openai", "Where should I buy tea?", &shops.clone().map(paragraph).collect::<String>())
        .with_citations(shops.map(|shop| format!("https://leaf{shop}.com/sencha")))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut config = Config::new(Seller::new("Leaf1 Teas")?.with_domain("leaf1.com")?);
    for rival in 0..20 {
        config = config.with_competitor(Seller::new(&format!("Rival{rival}"))?)?;
    }
    let lines = (0..ANSWERS).map(|index| serde_json::to_string(&answer(index)));
    let file = lines.collect::<Result<Vec<_>, _>>()?.join("\n");

    let start = Instant::now();
    let answers = Answers::parse(file.as_bytes())?;
    let read = start.elapsed();
    let report = Report::new(&config, answers.as_slice());
    println!(
        "{ANSWERS} answers, {} MB: read in {read:.2?}, reported in {:.2?}, {} competitors",
        file.len() / 1_000_000,
        start.elapsed() - read,
        report.competitors().len()
    );
    Ok(())
}
