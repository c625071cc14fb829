use crate::Error;
use crate::host::{configured_domain, is_within};
use crate::matching::is_matchable;

const MAX_NAME_CHARS: usize = 200;

/// A brand or a competitor: the names that it goes by and the domains that it owns.
///
/// ```
/// use agentready_answers::Seller;
///
/// let seller = Seller::new("Leaf Lane")?.with_alias("LL")?.with_domain("https://www.LeafLane.example/")?;
/// let seller = seller.with_exact_case(true);
/// assert_eq!(seller.name(), "Leaf Lane");
/// assert_eq!(seller.domains(), ["leaflane.example"]);
/// # Ok::<(), agentready_answers::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Seller {
    name: String,
    aliases: Vec<String>,
    domains: Vec<String>,
    pub(crate) exact_case: bool,
}

impl Seller {
    /// Fails when the name has no letter or digit, or is a URL.
    pub fn new(name: &str) -> Result<Self, Error> {
        Ok(Self { name: checked(name)?, aliases: Vec::new(), domains: Vec::new(), exact_case: false })
    }

    /// Another name that counts as a mention.
    pub fn with_alias(mut self, alias: &str) -> Result<Self, Error> {
        self.aliases.push(checked(alias)?);
        Ok(self)
    }

    /// A domain whose pages, subdomains included, count as citations.
    pub fn with_domain(mut self, domain: &str) -> Result<Self, Error> {
        self.domains.push(configured_domain(domain)?);
        Ok(self)
    }

    /// Whether its names count only in the letter case given, for a name that is also an ordinary word.
    pub fn with_exact_case(mut self, exact_case: bool) -> Self {
        self.exact_case = exact_case;
        self
    }

    /// The name that reports use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its domains: lower case, in ASCII, without `www.`.
    pub fn domains(&self) -> &[String] {
        &self.domains
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    pub(crate) fn owns(&self, host: &str) -> bool {
        self.domains.iter().any(|domain| is_within(host, domain))
    }
}

fn checked(name: &str) -> Result<String, Error> {
    if name.chars().count() > MAX_NAME_CHARS {
        return Err(Error::config(format!("a name is longer than {MAX_NAME_CHARS} characters")));
    }
    if !name.chars().any(char::is_alphanumeric) {
        return Err(Error::config(format!("the name \"{name}\" has no letter or digit")));
    }
    if !is_matchable(name.trim()) {
        return Err(Error::config(format!("the name \"{name}\" is an address: put its host under domains")));
    }
    Ok(name.trim().to_owned())
}
