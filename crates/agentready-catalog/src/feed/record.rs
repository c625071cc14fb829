//! One item's values as text, by field. Every format is brought to this form before it is validated.

use std::ops::Range;

use super::finding::{Code, Finding};

/// A longer value is reported and left out.
pub(super) const MAX_FIELD_BYTES: usize = 256 * 1024;

/// The fields that are validated or compared. Readers pass over the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Id,
    Title,
    Description,
    Link,
    ImageLink,
    Price,
    SalePrice,
    SaleDates,
    SaleStart,
    SaleEnd,
    Currency,
    Availability,
    AvailabilityDate,
    Gtin,
    Mpn,
    Sku,
    Brand,
    IdentifierExists,
    Condition,
    SellerName,
    GroupId,
    Color,
    Size,
    Material,
    Pattern,
    AgeGroup,
    Gender,
    Multipack,
    VariantOptions,
}

const FIELDS: usize = Field::VariantOptions as usize + 1;

impl Field {
    /// What the variants of a group differ in.
    pub const VARYING: [Self; 7] = [
        Self::Color,
        Self::Size,
        Self::Material,
        Self::Pattern,
        Self::AgeGroup,
        Self::Gender,
        Self::VariantOptions,
    ];

    /// The field that a column, an element or a member names, in any letter case and with any word separator.
    pub fn named(name: &str) -> Option<Self> {
        let mut letters = [0; 32];
        Some(match squeezed(name, &mut letters)? {
            b"id" | b"itemid" => Self::Id,
            b"title" => Self::Title,
            b"description" => Self::Description,
            b"link" | b"url" => Self::Link,
            b"imagelink" | b"imageurl" => Self::ImageLink,
            b"price" => Self::Price,
            b"saleprice" => Self::SalePrice,
            b"salepriceeffectivedate" => Self::SaleDates,
            b"salepricestartdate" => Self::SaleStart,
            b"salepriceenddate" => Self::SaleEnd,
            b"currency" => Self::Currency,
            b"availability" => Self::Availability,
            b"availabilitydate" => Self::AvailabilityDate,
            b"gtin" => Self::Gtin,
            b"mpn" => Self::Mpn,
            b"sku" => Self::Sku,
            b"brand" => Self::Brand,
            b"identifierexists" => Self::IdentifierExists,
            b"condition" => Self::Condition,
            b"sellername" => Self::SellerName,
            b"itemgroupid" | b"groupid" => Self::GroupId,
            b"color" | b"colour" => Self::Color,
            b"size" => Self::Size,
            b"material" => Self::Material,
            b"pattern" => Self::Pattern,
            b"agegroup" => Self::AgeGroup,
            b"gender" => Self::Gender,
            b"multipack" => Self::Multipack,
            b"variantdict" => Self::VariantOptions,
            _ => return None,
        })
    }

    /// Its name at Google, or else at OpenAI.
    pub fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Title => "title",
            Self::Description => "description",
            Self::Link => "link",
            Self::ImageLink => "image_link",
            Self::Price => "price",
            Self::SalePrice => "sale_price",
            Self::SaleDates => "sale_price_effective_date",
            Self::SaleStart => "sale_price_start_date",
            Self::SaleEnd => "sale_price_end_date",
            Self::Currency => "currency",
            Self::Availability => "availability",
            Self::AvailabilityDate => "availability_date",
            Self::Gtin => "gtin",
            Self::Mpn => "mpn",
            Self::Sku => "sku",
            Self::Brand => "brand",
            Self::IdentifierExists => "identifier_exists",
            Self::Condition => "condition",
            Self::SellerName => "seller_name",
            Self::GroupId => "item_group_id",
            Self::Color => "color",
            Self::Size => "size",
            Self::Material => "material",
            Self::Pattern => "pattern",
            Self::AgeGroup => "age_group",
            Self::Gender => "gender",
            Self::Multipack => "multipack",
            Self::VariantOptions => "variant_dict",
        }
    }
}

/// The letters and digits of a short name or keyword in lower case, without the `g:` of Google's XML.
pub(super) fn squeezed<'a>(text: &str, buffer: &'a mut [u8; 32]) -> Option<&'a [u8]> {
    let text = text.trim();
    let mut length = 0;
    for byte in text.strip_prefix("g:").unwrap_or(text).bytes() {
        if !matches!(byte, b' ' | b'_' | b'-') {
            *buffer.get_mut(length)? = byte.to_ascii_lowercase();
            length += 1;
        }
    }
    Some(&buffer[..length])
}

#[derive(Debug, Default)]
pub(super) struct Record {
    /// Where the item starts.
    pub line: u64,
    /// What was wrong with the way that it is written.
    pub faults: Vec<Finding>,
    /// Values may be cut off or in the wrong field, so none is judged.
    pub is_damaged: bool,
    /// The product only stands for its variations, which WooCommerce lists apart.
    pub variations: usize,
    text: String,
    spans: [Range<usize>; FIELDS],
    lines: [u64; FIELDS],
    oversized: [bool; FIELDS],
}

impl Record {
    pub fn starting_at(line: u64) -> Self {
        Self { line, text: String::with_capacity(1024), ..Self::default() }
    }

    /// The value without the space around it, unless it is empty.
    pub fn get(&self, field: Field) -> Option<&str> {
        self.text.get(self.spans[field as usize].clone()).filter(|value| !value.is_empty())
    }

    /// Whether the item has the field, even one too long to keep.
    pub fn has(&self, field: Field) -> bool {
        !self.spans[field as usize].is_empty() || self.oversized[field as usize]
    }

    pub fn line_of(&self, field: Field) -> u64 {
        self.lines[field as usize].max(self.line)
    }

    /// Keeps a value, unless the field has one. Only GTINs may repeat, and are joined by commas.
    pub fn add(&mut self, field: Field, value: &str) {
        self.add_at(field, value, self.line);
    }

    pub fn add_at(&mut self, field: Field, value: &str, line: u64) {
        match self.get(field) {
            None => self.replace(field, value, line),
            Some(first) if field == Field::Gtin && first.len() < 1024 => {
                self.replace(field, &format!("{first},{value}"), self.line_of(field));
            }
            Some(_) => {}
        }
    }

    pub fn replace(&mut self, field: Field, value: &str, line: u64) {
        let value = value.trim();
        if value.len() > MAX_FIELD_BYTES {
            self.oversized[field as usize] = true;
            let message = format!("The value has {} bytes, and at most 256 KiB are read.", value.len());
            let finding = Finding::new(Code::InvalidValue, message, "Shorten it.");
            self.faults.push(finding.in_field(field.name()).on_line(line));
        } else if !value.is_empty() {
            self.spans[field as usize] = self.text.len()..self.text.len() + value.len();
            self.lines[field as usize] = line;
            self.text.push_str(value);
        }
    }

    /// Reports that the item cannot be read surely.
    pub fn damage(&mut self, fault: Finding) {
        if !self.is_damaged {
            self.faults.push(fault);
        }
        self.is_damaged = true;
    }
}
