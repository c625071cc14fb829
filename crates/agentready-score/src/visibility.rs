use serde::{Deserialize, Serialize};

use crate::formula::percent;
use crate::{Error, ErrorKind};

/// The normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

/// A count out of a total that is not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Rate {
    count: u64,
    of: u64,
    /// Rounded half up.
    percent: u8,
    /// The 95% Wilson interval, in whole percent.
    interval: (u8, u8),
}

impl Rate {
    /// `count` out of `of`, or `None` when `of` is 0. Fails when `count` is the larger.
    ///
    /// ```
    /// use agentready_score::Rate;
    ///
    /// let rate = Rate::new(6, 22)?.expect("22 is not zero");
    /// assert_eq!((rate.count(), rate.of(), rate.percent(), rate.interval()), (6, 22, 27, (13, 48)));
    /// assert_eq!(Rate::new(0, 0)?, None);
    /// # Ok::<(), agentready_score::Error>(())
    /// ```
    pub fn new(count: u64, of: u64) -> Result<Option<Self>, Error> {
        if count > of {
            return Err(Error::new(ErrorKind::InvalidCount, format!("a count of {count} out of only {of}")));
        }
        Ok(Self::within(count, of))
    }

    fn within(count: u64, of: u64) -> Option<Self> {
        let percent = percent(count.into(), of.into())?;
        Some(Self { count, of, percent, interval: wilson_interval(count as f64, of as f64) })
    }

    /// The numerator.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The denominator.
    pub fn of(&self) -> u64 {
        self.of
    }

    /// The percentage, rounded half up.
    pub fn percent(&self) -> u8 {
        self.percent
    }

    /// The low and high ends of the 95% Wilson interval, in whole percent.
    pub fn interval(&self) -> (u8, u8) {
        self.interval
    }
}

fn wilson_interval(count: f64, of: f64) -> (u8, u8) {
    let z_squared = Z_95 * Z_95;
    let centre = count + z_squared / 2.0;
    let margin = Z_95 * (count * (of - count) / of + z_squared / 4.0).sqrt();
    let to_percent = |bound: f64| (100.0 * bound / (of + z_squared)).round().clamp(0.0, 100.0) as u8;
    (to_percent(centre - margin), to_percent(centre + margin))
}

/// Counts how often AI answers name and cite a brand.
///
/// ```
/// use agentready_score::Visibility;
///
/// let mut visibility = Visibility::default();
/// visibility.add_answer(true, false, 2);
/// visibility.add_answer(false, false, 1);
/// visibility.add_failure();
/// assert_eq!((visibility.total(), visibility.failed()), (3, 1));
/// assert_eq!(visibility.mention_rate().map(|rate| rate.percent()), Some(50));
/// assert_eq!(visibility.citation_rate().map(|rate| rate.percent()), Some(0));
/// assert_eq!(visibility.share_of_voice().map(|rate| rate.percent()), Some(25));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Visibility {
    successful: u64,
    failed: u64,
    mentions: u64,
    citations: u64,
    competitor_mentions: u64,
}

impl Visibility {
    /// Counts a successful answer: whether it names the brand, whether it cites a page of the brand's
    /// domain, and how many different competing sellers it names.
    pub fn add_answer(&mut self, names_brand: bool, cites_brand: bool, competitors_named: usize) {
        self.successful += 1;
        self.mentions += u64::from(names_brand);
        self.citations += u64::from(cites_brand);
        self.competitor_mentions = self.competitor_mentions.saturating_add(competitors_named as u64);
    }

    /// Counts a question that got no answer. It enters no rate.
    pub fn add_failure(&mut self) {
        self.failed += 1;
    }

    /// The questions asked.
    pub fn total(&self) -> u64 {
        self.successful + self.failed
    }

    /// The questions that got no answer.
    pub fn failed(&self) -> u64 {
        self.failed
    }

    /// Answers that name the brand, out of successful answers.
    pub fn mention_rate(&self) -> Option<Rate> {
        Rate::within(self.mentions, self.successful)
    }

    /// Answers that cite the brand's domain, out of successful answers.
    pub fn citation_rate(&self) -> Option<Rate> {
        Rate::within(self.citations, self.successful)
    }

    /// The brand's mentions, out of its own and its competitors'.
    pub fn share_of_voice(&self) -> Option<Rate> {
        Rate::within(self.mentions, self.mentions.saturating_add(self.competitor_mentions))
    }
}
