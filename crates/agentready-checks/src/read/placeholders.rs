//! The words in capitals that our snippets leave for a site to fill in. Pasted as they are, they state nothing.

const PLACEHOLDERS: &str = "ADD_TO_CART_PATH|AMENITY|AVAILABILITY|BARCODE_NUMBER|BRAND|BUSINESS NAME|CATEGORY|COST|COUNTRY CODE|\
    CURRENCY CODE|CURRENCY_CODE|DAYS HH:MM-HH:MM|DESCRIPTION|FEWEST DAYS|HH:MM|HOME PAGE URL|IMAGE_URL|KIND OF BED|\
    LATITUDE|LOGO URL|LONGITUDE|MOST DAYS|MOST GUESTS|NUMBER OF BEDS|NUMBER OF DAYS|PAGE NAME|PAGE_URL|PHONE NUMBER|\
    PHOTO URL|POSTCODE|PRICE|PRODUCT-ID|PRODUCT_NAME|RATE|RESULTS_PAGE_PATH|ROOM NAME|\
    SERVICE NAME|SKU|STREET AND NUMBER|TOWN|\
    TOWN, REGION OR COUNTRY|TRUE OR FALSE|WHAT IT DOES|WHAT THE BUSINESS DOES|WHAT THE CUSTOMER GETS|\
    WHAT THE PAGE OFFERS|WHAT TO ENTER|YOUR-SITE/THIS-PAGE";

/// Whether `text` is one of them, alone or as the rest of an address.
pub(crate) fn is_unfilled(text: &str) -> bool {
    let text = text.strip_prefix("https://schema.org/").or(text.strip_prefix("https://")).unwrap_or(text);
    let is_in_capitals = text.starts_with(char::is_uppercase) && !text.contains(char::is_lowercase);
    is_in_capitals
        && text.split(" | ").next().is_some_and(|text| PLACEHOLDERS.split('|').any(|known| known == text))
}
