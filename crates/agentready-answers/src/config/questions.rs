//! The default questions. None names a brand, because a question that does gets it named back.

/// `{}` is the category and `{in}` the market. No verb agrees with the category, which may be plural.
const TEMPLATES: [&str; 8] = [
    "Where should I buy {} online{in}?",
    "What are the best online shops for {}{in}?",
    "Which brands of {} do you recommend{in}?",
    "Where do I get the best value for money on {}{in}?",
    "Who sells high-quality {}{in}?",
    "Which sellers of {}{in} have fast delivery and easy returns?",
    "Which sellers of {}{in} have the best customer reviews?",
    "I am buying {} for the first time{in}. Which shop should I choose?",
];

pub(super) fn for_category(category: &str, market: Option<&str>) -> Vec<String> {
    let place = market.map(|market| format!(" in {}", market.trim())).unwrap_or_default();
    TEMPLATES.iter().map(|template| template.replace("{in}", &place).replace("{}", category.trim())).collect()
}
