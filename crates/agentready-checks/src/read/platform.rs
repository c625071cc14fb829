//! The shop system behind a page, by the traces that its default setup leaves.

use super::Page;

/// Wix and Squarespace also host sites that sell nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Platform {
    Shopify,
    WooCommerce,
    Magento,
    PrestaShop,
    Shopware,
    BigCommerce,
    SalesforceCommerce,
    Wix,
    Squarespace,
}

/// Each platform's name, as its `generator` tag has it, and parts of its assets' addresses.
const TRACES: [(Platform, &str, &[&str]); 9] = [
    (Platform::Shopify, "Shopify", &["cdn.shopify.com/s/", "/cdn/shop/", "/cdn/shopifycloud/"]),
    (Platform::WooCommerce, "WooCommerce", &["/plugins/woocommerce/"]),
    (Platform::Magento, "Magento", &["/Magento_", "/mage/", "/skin/frontend/"]),
    (Platform::PrestaShop, "PrestaShop", &["/modules/ps_"]),
    (Platform::Shopware, "Shopware", &["/bundles/storefront/", "/storefront/js/", "/engine/Shopware/"]),
    (Platform::BigCommerce, "BigCommerce", &[".bigcommerce.com/"]),
    (Platform::SalesforceCommerce, "Salesforce Commerce", &["/demandware.static/"]),
    (Platform::Wix, "Wix", &["static.parastorage.com"]),
    (Platform::Squarespace, "Squarespace", &[".squarespace.com/"]),
];

impl Platform {
    pub(crate) fn name(self) -> &'static str {
        TRACES.iter().find(|(platform, ..)| *platform == self).map_or("", |(_, name, _)| name)
    }

    /// Whether it is used for nothing but shops.
    pub(crate) fn is_shop_system(self) -> bool {
        !matches!(self, Self::Wix | Self::Squarespace)
    }

    pub(super) fn detect(page: &Page) -> Option<Self> {
        let generators: Vec<_> = page.metas("generator").collect();
        let styles = page.links("stylesheet").filter_map(|link| link.attr("href"));
        let assets = page.script_sources().chain(styles).collect::<Vec<_>>().join(" ");
        let traced = TRACES.iter().find(|(_, name, paths)| {
            generators.iter().any(|generator| generator.starts_with(name))
                || paths.iter().any(|path| assets.contains(path))
        });
        traced.map(|&(platform, ..)| platform).or_else(|| Self::from_markup(page))
    }

    fn from_markup(page: &Page) -> Option<Self> {
        let body = page.by_tag("body").next()?;
        if page.meta("shopify-digital-wallet").is_some() {
            Some(Self::Shopify)
        } else if body.has_class("woocommerce") || body.has_class("woocommerce-no-js") {
            Some(Self::WooCommerce)
        } else if page.by_tag("script").any(|script| script.attr_is("type", "text/x-magento-init")) {
            Some(Self::Magento)
        } else {
            page.meta("platform").filter(|name| name.starts_with("bigcommerce")).map(|_| Self::BigCommerce)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_resolve_against_the_base() {
        let page = Page::from_html("<base href=/de/><script src=//cdn.shopify.com/s/files/a.js></script>");
        assert_eq!(page.resolve("mug").unwrap().as_str(), "https://shop.example/de/mug");
        assert_eq!(page.platform(), Some(Platform::Shopify));
    }
}
