//! Which products broke or were mended between two audits.

use std::collections::{HashMap, HashSet};

use agentready_model::{CheckId, Reason, Status};
use agentready_score::Comparison;
use serde::{Deserialize, Serialize};
use url::Url;

use super::judge::Fault;
use super::{AuditReport, Finding, Product, ProductStatus, SiteReport};
use crate::{Error, ErrorKind};

/// What changed since an earlier audit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct AuditComparison {
    regression: bool,
    sites: Vec<SiteComparison>,
}

/// What changed on one site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct SiteComparison {
    origin: String,
    checks: Comparison,
    broke: Vec<ProductChange>,
    mended: Vec<ProductChange>,
    /// How many products only the later audit has.
    added: usize,
    /// How many only the earlier one has, when the later one read all that it knew of.
    removed: usize,
    /// How many only the earlier one has, when the later one stopped short.
    #[serde(default)]
    unread: usize,
    /// Those are more than half of the earlier audit's products.
    #[serde(default)]
    is_mostly_unread: bool,
}

/// A finding that one product gained or lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ProductChange {
    url: String,
    check: CheckId,
    reason: Reason,
}

impl AuditComparison {
    /// Compares each site with the same host's earlier report. Two audits of one site each are compared whatever
    /// their hosts, so that a staging site can be held against production.
    ///
    /// Fails when the audits have no site in common, or were scored under different models.
    pub fn new(baseline: &AuditReport, current: &AuditReport) -> Result<Self, Error> {
        let host = |site: &SiteReport| {
            Url::parse(&site.origin).ok().map(|url| agentready_checks::crawl::Address(&url).site_key())
        };
        let earlier: HashMap<_, _> = baseline.sites().iter().map(|site| (host(site), site)).collect();
        let pairs: Vec<_> = match (baseline.sites(), current.sites()) {
            ([before], [now]) => vec![(before, now)],
            (_, sites) => sites.iter().filter_map(|now| Some((*earlier.get(&host(now))?, now))).collect(),
        };
        if pairs.is_empty() {
            return Err(Error::new(ErrorKind::InvalidBaseline, "the baseline has none of the audit's sites"));
        }
        let is_damaged = !current.damaged().is_empty();
        let sites = pairs.into_iter().map(|(before, now)| SiteComparison::new(before, now, is_damaged));
        let sites = sites.collect::<Result<Vec<_>, _>>()?;
        let is_worse = |site: &SiteComparison| {
            !site.broke.is_empty() || site.is_mostly_unread || site.checks.is_regression()
        };
        Ok(Self { regression: sites.iter().any(is_worse), sites })
    }

    /// Whether a product broke, most were not read again, or a site's checks got worse.
    pub fn is_regression(&self) -> bool {
        self.regression
    }

    /// The changes of each site that both audits have.
    pub fn sites(&self) -> &[SiteComparison] {
        &self.sites
    }
}

impl SiteComparison {
    fn new(before: &SiteReport, now: &SiteReport, is_damaged: bool) -> Result<Self, Error> {
        let checks = Comparison::new(&before.report, &now.report)
            .map_err(|cause| Error::new(ErrorKind::InvalidBaseline, cause.to_string()))?;
        let mut earlier: HashMap<&str, usize> = HashMap::new();
        for (index, product) in before.products.iter().enumerate() {
            earlier.extend(paths(product).map(|path| (path, index)));
        }
        let read = now.products.iter().filter(|product| product.status != ProductStatus::Unread);
        let read: HashSet<&str> = read.flat_map(paths).collect();
        let unseen = before.products.iter().filter(|product| !paths(product).any(|path| read.contains(path)));
        let of_unseen: HashSet<&Reason> =
            unseen.flat_map(|product| findings(before, product)).map(|finding| &finding.reason).collect();
        let (mut broke, mut mended, mut added) = (Vec::new(), Vec::new(), 0);
        let mut is_gone = vec![true; before.products.len()];
        for product in &now.products {
            let Some(&index) = paths(product).find_map(|path| earlier.get(path)) else {
                added += 1;
                continue;
            };
            is_gone[index] = false;
            let (old, new) = (findings(before, &before.products[index]), findings(now, product));
            let change = |finding: &&Finding| ProductChange {
                url: product.url.to_string(),
                check: finding.check.clone(),
                reason: finding.reason.clone(),
            };
            // A page that was not read shows neither that it was sound nor that it is mended.
            let was_read = before.products[index].status != ProductStatus::Unread;
            broke.extend(new.iter().filter(|finding| was_read && !has(&old, finding)).map(change));
            if was_read && product.status == ProductStatus::Unread && new.iter().all(|one| has(&old, one)) {
                broke.push(ProductChange::no_longer_opens(product));
            }
            let was = &before.products[index];
            // The fault may have shown at another address, or in a code that another product shares.
            let lacks_witness = |finding: &Finding| {
                if [Fault::VariantPrice.check(), Fault::OtherAddress.check()].contains(&finding.check) {
                    return !paths(was).all(|path| read.contains(path));
                }
                finding.check == Fault::DuplicateSku.check()
                    && (&was.sku, &was.gtin) == (&product.sku, &product.gtin)
                    && of_unseen.contains(&finding.reason)
            };
            let is_verified = |finding: &Finding| {
                product.status != ProductStatus::Unread
                    && !product.unverified.contains(&finding.check)
                    && !lacks_witness(finding)
            };
            mended
                .extend(old.iter().filter(|finding| is_verified(finding) && !has(&new, finding)).map(change));
        }
        let absent = is_gone.into_iter().filter(|&is_gone| is_gone).count();
        let knows_of_more = now.report.products().is_some_and(|count| count.total() > Some(count.read()));
        let (removed, unread) = if is_damaged || knows_of_more { (0, absent) } else { (absent, 0) };
        let is_mostly_unread = 2 * unread > before.products.len();
        Ok(Self {
            origin: now.origin.clone(),
            checks,
            broke,
            mended,
            added,
            removed,
            unread,
            is_mostly_unread,
        })
    }

    /// The site's origin in the later audit.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// How the score and the site's checks changed.
    pub fn checks(&self) -> &Comparison {
        &self.checks
    }

    /// The findings that products have gained. One that no longer opens has the check `catalog.pages`.
    pub fn broke(&self) -> &[ProductChange] {
        &self.broke
    }

    /// The findings that products have lost. A check that can no longer be verified is not mended.
    pub fn mended(&self) -> &[ProductChange] {
        &self.mended
    }

    /// How many products only the later audit has.
    pub fn added(&self) -> usize {
        self.added
    }

    /// How many products the shop no longer has.
    pub fn removed(&self) -> usize {
        self.removed
    }

    /// How many of the earlier audit's products the later one did not get to. They may still exist.
    pub fn unread(&self) -> usize {
        self.unread
    }

    /// Whether those are more than half, which is a regression: too little was measured.
    pub fn is_mostly_unread(&self) -> bool {
        self.is_mostly_unread
    }
}

impl ProductChange {
    fn no_longer_opens(product: &Product) -> Self {
        let (check, reason) = (CheckId::from_static("catalog.pages"), Reason::from("no_longer_opens"));
        Self { url: product.url.to_string(), check, reason }
    }

    /// The product's address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The finding's check.
    pub fn check(&self) -> &CheckId {
        &self.check
    }

    /// The finding's reason.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }
}

/// A product's addresses without their origin.
fn paths(product: &Product) -> impl Iterator<Item = &str> {
    [product.url()].into_iter().chain(product.aliases()).filter_map(|url| url.splitn(4, '/').nth(3))
}

fn findings<'a>(site: &'a SiteReport, product: &Product) -> Vec<&'a Finding> {
    product.findings.iter().filter_map(|&index| site.findings.get(index)).collect()
}

/// Whether `findings` hold one that is as bad as `finding`. A scored check has one reason at a time.
fn has(findings: &[&Finding], finding: &Finding) -> bool {
    findings.iter().filter(|other| other.check == finding.check).any(|other| {
        if finding.check.as_str().starts_with("catalog.") {
            return other.reason == finding.reason;
        }
        other.status == Status::Failed || finding.status != Status::Failed
    })
}
