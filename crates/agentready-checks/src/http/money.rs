//! An amount of money as a value that can be compared, sorted and stored.

use std::fmt;

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorKind};

/// An exact amount with its currency. Amounts compare as numbers, so 19.5 equals 19.50.
///
/// Nothing is converted: values sort by currency first, and by amount within one currency. In JSON it is
/// `{"amount": "19.50", "currency": "EUR"}`.
///
/// ```
/// use agentready_checks::{Money, Price};
///
/// let shown = Price::parse("19,50 €").expect("a price").money();
/// assert_eq!(shown, Money::parse("19.5", Some("eur"))?);
/// assert!(shown < Money::new(100.into(), Some("EUR")) && shown != Money::parse("19.5", Some("USD"))?);
/// assert_eq!((shown.to_string().as_str(), shown.currency()), ("19.50 EUR", Some("EUR")));
///
/// let json = serde_json::to_string(&shown)?;
/// assert_eq!(json, r#"{"amount":"19.50","currency":"EUR"}"#);
/// assert_eq!(serde_json::from_str::<Money>(&json)?.amount(), shown.amount());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(try_from = "MoneyFields", into = "MoneyFields")]
pub struct Money {
    currency: Option<String>,
    amount: Decimal,
}

impl Money {
    /// `amount` in `currency`, which is an ISO 4217 code in any letter case, or a sign.
    pub fn new(amount: Decimal, currency: Option<&str>) -> Self {
        let is_code = |text: &str| text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let spelling = |text: &str| if is_code(text) { text.to_ascii_uppercase() } else { text.to_owned() };
        Self { amount, currency: currency.map(str::trim).filter(|text| !text.is_empty()).map(spelling) }
    }

    /// Reads an amount with a full stop and no grouping. [`Price`](crate::Price) reads what people write.
    pub fn parse(amount: &str, currency: Option<&str>) -> Result<Self, Error> {
        let invalid =
            |_| Error::new(ErrorKind::InvalidAmount, format!("{amount:?} is not an amount such as 19.50"));
        Ok(Self::new(Decimal::from_str_exact(amount.trim()).map_err(invalid)?, currency))
    }

    /// The amount, with the decimals that it was written with.
    pub fn amount(&self) -> Decimal {
        self.amount
    }

    /// An ISO 4217 code, or the sign as written when several currencies share it, as they do `$`.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.currency {
            Some(currency) => f.pad(&format!("{} {currency}", self.amount)),
            None => f.pad(&self.amount.to_string()),
        }
    }
}

/// An amount of money.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct MoneyFields {
    /// A decimal string.
    amount: String,
    /// An ISO 4217 code, or the sign as written when several currencies share it.
    currency: Option<String>,
}

impl TryFrom<MoneyFields> for Money {
    type Error = Error;

    fn try_from(fields: MoneyFields) -> Result<Self, Error> {
        Self::parse(&fields.amount, fields.currency.as_deref())
    }
}

impl From<Money> for MoneyFields {
    fn from(money: Money) -> Self {
        Self { amount: money.amount.to_string(), currency: money.currency }
    }
}
