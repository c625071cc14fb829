//! Which addresses are one product's.
//!
//! A canonical link alone does not decide, because a faulty template gives every product the same one. A SKU
//! alone does not either, because that is what a duplicate looks like. Each needs the name to agree as well.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use agentready_checks::crawl::{Address, stable_hash};
use url::Url;

use super::products::Judged;

/// By how many keys a page with a name and a SKU can join a group.
const KEYS_PER_PAGE: usize = 3;

/// Hashes of what a page may have in common with another page of the same product.
pub(super) struct Identity {
    /// Its address, without what selects a variant or records a visit.
    address: u64,
    /// Also without its category and its language.
    product: u64,
    /// The same for its canonical address.
    canonical: Option<u64>,
    /// Its path, unless its query names the product.
    path: Option<u64>,
}

impl Identity {
    pub fn new(url: &Url, page: &Judged) -> Self {
        let product = |url: &Url| stable_hash(&Address(url).product_key());
        let canonical = page.canonical.as_deref().and_then(|canonical| url.join(canonical).ok());
        Self {
            address: stable_hash(&Address(&Address(url).without_variant()).page_key()),
            product: product(url),
            canonical: canonical.filter(|url| !Address(url).is_front()).as_ref().map(product),
            path: Address(url).product_id().is_none().then(|| stable_hash(url.path())),
        }
    }
}

/// For each page, the position of the page that stands for its product.
pub(super) fn leaders(pages: &[Judged], identities: &[Identity]) -> Vec<usize> {
    // The best come first, so that the lowest position in a group leads it.
    let mut order: Vec<usize> = (0..pages.len()).collect();
    order.sort_by_key(|&at| {
        let (page, url) = (&pages[at], &pages[at].row.url);
        let worth = page.record.map(|record| record.precedence.worth);
        let is_canonical = page.canonical.as_deref() == Some("");
        (std::cmp::Reverse((page.is_read(), worth, page.has_sure_price, is_canonical)), url.len(), url)
    });
    let firsts = HashMap::with_capacity(KEYS_PER_PAGE * pages.len());
    let mut groups = Groups { parents: (0..pages.len()).collect(), firsts };
    let mut by_product: HashMap<u64, usize> = HashMap::with_capacity(pages.len());
    for (place, &at) in order.iter().enumerate() {
        let (row, own) = (&pages[at].row, &identities[at]);
        let first = *by_product.entry(own.product).or_insert(place);
        groups.share(place, (0, own.address, 0));
        let Some(name) = row.name.as_deref().map(|name| stable_hash(&name.to_lowercase())) else {
            groups.join(place, first);
            continue;
        };
        let sku = row.sku.as_deref().map(stable_hash);
        for key in [Some(own.product), own.canonical].into_iter().flatten() {
            groups.share(place, (1, key, name));
        }
        if let Some(sku) = sku {
            groups.share(place, (2, own.product, sku));
        }
        if let (None, Some(path)) = (own.canonical, own.path) {
            let price = stable_hash(row.price().unwrap_or_default());
            groups.share(place, sku.map_or((3, path ^ price, name), |sku| (4, sku, name)));
        }
    }
    // A variant's page often adds its colour or size to the name of the page that it calls canonical.
    for (place, &at) in order.iter().enumerate() {
        let target = identities[at].canonical.and_then(|canonical| by_product.get(&canonical));
        if let Some(&target) = target.filter(|&&target| extends(&pages[at], &pages[order[target]])) {
            groups.join(place, target);
        }
    }
    let mut leaders = vec![0; pages.len()];
    for (place, &at) in order.iter().enumerate() {
        leaders[at] = order[groups.root(place)];
    }
    leaders
}

/// Whether `page` has every word of `base`'s name, or a code of one of its variants.
fn extends(page: &Judged, base: &Judged) -> bool {
    let words = |page: &Judged| -> Vec<String> {
        let words = page.row.name().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
        words.filter(|word| !word.is_empty()).take(40).map(str::to_lowercase).collect()
    };
    let (own, wanted) = (words(page), words(base));
    !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
        || base.row.variants > 0 && page.codes.first().is_some_and(|code| base.codes.contains(code))
}

/// Union-find over places in the order.
struct Groups {
    parents: Vec<usize>,
    /// By the hash of a key, which takes a third of its memory.
    firsts: HashMap<u64, usize>,
}

impl Groups {
    fn share(&mut self, place: usize, key: (u8, u64, u64)) {
        match self.firsts.entry(BuildHasherDefault::<DefaultHasher>::default().hash_one(key)) {
            Entry::Vacant(vacant) => drop(vacant.insert(place)),
            Entry::Occupied(first) => {
                let first = *first.get();
                self.join(place, first);
            }
        }
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other);
    }

    fn root(&mut self, mut place: usize) -> usize {
        while self.parents[place] != place {
            self.parents[place] = self.parents[self.parents[place]];
            place = self.parents[place];
        }
        place
    }
}
