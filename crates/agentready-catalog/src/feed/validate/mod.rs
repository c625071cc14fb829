//! Makes a record a typed item, and judges it by its destination's rules.

mod across;
mod dates;
mod identifiers;
mod price;

use std::borrow::Cow;

use agentready_checks::Availability;
use url::Url;

pub(super) use self::across::Seen;
pub(super) use self::price::minor_digits;
use super::finding::{Code, Finding};
use super::read::Vocabulary;
use super::record::{Field, Record, squeezed};
use super::{Destination, FeedItem, Format};

/// Whose rules apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rules {
    Google,
    Openai,
    /// OpenAI's, for a feed with Google's names.
    OpenaiAsGoogle,
    Acp,
    /// A platform's own list, which nobody accepts or rejects.
    Platform,
}

impl Rules {
    pub fn of(format: Format, vocabulary: Vocabulary, chosen: Option<Destination>) -> Self {
        match (format, format.destination(chosen)) {
            (Format::Acp, _) => Self::Acp,
            _ if format.is_platform_list() => Self::Platform,
            (_, Some(Destination::Openai)) if vocabulary == Vocabulary::Openai => Self::Openai,
            (_, Some(Destination::Openai)) => Self::OpenaiAsGoogle,
            _ => Self::Google,
        }
    }

    fn required(self) -> &'static [Field] {
        use Field::{Availability, Brand, Description, Id, ImageLink, Link, Price, SellerName, Title};
        match self {
            Self::Google => &[Id, Title, Description, Link, ImageLink, Availability, Price],
            Self::OpenaiAsGoogle => &[Id, Title, Description, Link, ImageLink, Availability, Price, Brand],
            Self::Openai => {
                &[Id, Title, Description, Link, ImageLink, Availability, Price, Brand, SellerName]
            }
            Self::Acp => &[Id, Title],
            Self::Platform => &[Id],
        }
    }

    /// What the destination calls a field.
    pub fn name(self, field: Field) -> &'static str {
        match (self, field) {
            (Self::Openai, Field::Id) => "item_id",
            (Self::Openai | Self::Acp, Field::Link) => "url",
            (Self::Openai, Field::ImageLink) => "image_url",
            (Self::Openai, Field::GroupId) => "group_id",
            (Self::Acp, Field::GroupId) => "variant_options",
            (Self::Acp, Field::Gtin) => "barcodes",
            _ => field.name(),
        }
    }

    /// Whether the values are as the merchant wrote them, and not put together by our reader.
    fn is_flat(self) -> bool {
        !matches!(self, Self::Acp | Self::Platform)
    }
}

/// One record while it is judged.
struct Validation<'a> {
    record: &'a Record,
    rules: Rules,
    findings: Vec<Finding>,
}

pub(super) fn item(mut record: Record, rules: Rules) -> FeedItem {
    let findings = std::mem::take(&mut record.faults);
    let mut validation = Validation { record: &record, rules, findings };
    let owned = |field| record.get(field).map(str::to_owned);
    let mut item = FeedItem {
        line: record.line,
        id: owned(Field::Id),
        title: owned(Field::Title),
        is_from_platform: rules == Rules::Platform,
        has_sale_field: rules.is_flat(),
        is_damaged: record.is_damaged,
        variations: record.variations,
        ..FeedItem::default()
    };
    if !record.is_damaged {
        validation.presence_and_lengths();
        item.link = validation.address(Field::Link);
        validation.address(Field::ImageLink);
        (item.price, item.sale) = validation.prices();
        item.availability = validation.availability();
        validation.condition();
        item.gtins = validation.identifiers();
        (item.sku, item.mpn, item.group_id) = (owned(Field::Sku), owned(Field::Mpn), owned(Field::GroupId));
        item.has_option = Field::VARYING.into_iter().any(|field| record.has(field));
        item.multipack =
            record.get(Field::Multipack).and_then(|count| count.split(['.', ',']).next()?.parse().ok());
        item.traits = across::traits_of(&record, rules);
    }
    item.findings = validation.findings.into_iter().map(|finding| item.about(finding)).collect();
    item
}

impl Validation<'_> {
    fn finding(
        &self,
        field: Field,
        message: impl Into<Cow<'static, str>>,
        fix: impl Into<Cow<'static, str>>,
    ) -> Finding {
        let finding = match self.record.get(field) {
            Some(value) => Finding::new(Code::InvalidValue, message, fix).quoting(value),
            None => Finding::new(Code::MissingField, message, fix),
        };
        finding.in_field(self.rules.name(field)).on_line(self.record.line_of(field))
    }

    /// Reports a field as invalid, or as missing if it has no value.
    fn error(
        &mut self,
        field: Field,
        message: impl Into<Cow<'static, str>>,
        fix: impl Into<Cow<'static, str>>,
    ) {
        self.findings.push(self.finding(field, message, fix));
    }

    fn warn(
        &mut self,
        field: Field,
        message: impl Into<Cow<'static, str>>,
        fix: impl Into<Cow<'static, str>>,
    ) {
        self.findings.push(self.finding(field, message, fix).warning());
    }

    fn presence_and_lengths(&mut self) {
        for &field in self.rules.required() {
            if !self.record.has(field) {
                let name = self.rules.name(field);
                self.error(field, format!("The item has no {name}."), format!("Give every item its {name}."));
            }
        }
        let longest_id = if self.rules == Rules::Google { 50 } else { 100 };
        for (field, most) in [(Field::Id, longest_id), (Field::Title, 150), (Field::Description, 5000)] {
            let value = self.record.get(field).filter(|value| value.len() > most && self.rules.is_flat());
            if let Some(length) = value.map(|value| value.chars().count()).filter(|length| *length > most) {
                let finding = self.finding(
                    field,
                    format!("The value has {length} characters."),
                    format!("Shorten it to {most} characters."),
                );
                self.findings.push(if field == Field::Id { finding } else { finding.warning() });
            }
        }
    }

    fn address(&mut self, field: Field) -> Option<String> {
        let written = self.record.get(field)?;
        match Url::parse(written) {
            Ok(url) if matches!(url.scheme(), "http" | "https") && written.len() <= 8192 => Some(url.into()),
            _ if self.rules == Rules::Platform => Some(written.to_owned()),
            _ => {
                self.error(field, "The value is not a web address.", "Write it in full, from https:// on.");
                None
            }
        }
    }

    fn availability(&mut self) -> Option<Availability> {
        let written = self.record.get(Field::Availability)?;
        let is_openai = self.rules == Rules::Openai;
        let keyword = written.rsplit_once("schema.org/").map_or(written, |(_, name)| name);
        let state = match squeezed(keyword, &mut [0; 32]) {
            Some(b"instock" | b"limitedavailability") => Some(Availability::InStock),
            Some(b"outofstock") => Some(Availability::OutOfStock),
            Some(b"preorder") => Some(Availability::PreOrder),
            Some(b"backorder") => Some(Availability::BackOrder),
            Some(b"unknown") if is_openai => return None,
            _ => None,
        };
        let is_misspelt = written == if is_openai { "preorder" } else { "pre_order" };
        if state.is_none() || is_misspelt {
            let fix = if is_openai {
                "Write in_stock, out_of_stock, pre_order, backorder or unknown."
            } else {
                "Write in_stock, out_of_stock, preorder or backorder."
            };
            self.error(Field::Availability, "The destination does not know this stock state.", fix);
        }
        let needs_date = match state {
            Some(Availability::PreOrder) => self.rules.is_flat(),
            Some(Availability::BackOrder) => self.rules == Rules::Google,
            _ => false,
        };
        if needs_date && !self.record.has(Field::AvailabilityDate) {
            let fix = "Give the day on which it ships, as in 2027-03-01T09:00+0100.";
            self.error(
                Field::AvailabilityDate,
                "The item is not on hand, and has no availability_date.",
                fix,
            );
        }
        self.moment(Field::AvailabilityDate, dates::Side::Start);
        state
    }

    fn condition(&mut self) {
        let Some(written) = self.record.get(Field::Condition).filter(|_| self.rules == Rules::Google) else {
            return;
        };
        if !matches!(squeezed(written, &mut [0; 32]), Some(b"new" | b"refurbished" | b"used")) {
            self.warn(
                Field::Condition,
                "Google does not know this condition.",
                "Write new, refurbished or used.",
            );
        }
    }
}
