//! The dates of a sale. They are ISO 8601, and seldom RFC 3339: seconds and the zone may be left out.

use jiff::civil::Time;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use super::Validation;
use crate::feed::item::{Moment, Sale};
use crate::feed::record::Field;

/// Which end of its day a date without a time stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Start,
    End,
}

impl Validation<'_> {
    /// A sale without its price.
    pub(super) fn sale_period(&mut self) -> Sale {
        let faults_before = self.findings.len();
        let (field, start, end) = match self.record.get(Field::SaleDates) {
            Some(written) => {
                let period = written
                    .split_once('/')
                    .and_then(|(start, end)| moment(start, Side::Start).zip(moment(end, Side::End)));
                if period.is_none() {
                    let fix = "Write the year first, as in 2027-02-24T13:00+0100/2027-02-28T23:59+0100.";
                    self.error(Field::SaleDates, "The value is not two ISO 8601 dates with a slash.", fix);
                }
                let (start, end) = period.unzip();
                (Field::SaleDates, start, end)
            }
            None => {
                let start = self.moment(Field::SaleStart, Side::Start);
                (Field::SaleEnd, start, self.moment(Field::SaleEnd, Side::End))
            }
        };
        if start.zip(end).is_some_and(|(start, end)| end.time < start.time) {
            self.error(field, "The sale ends before it starts.", "Give the earlier date as the start.");
        }
        Sale { price: None, start, end, is_doubtful: self.findings.len() > faults_before }
    }

    pub(super) fn moment(&mut self, field: Field, side: Side) -> Option<Moment> {
        let read = moment(self.record.get(field)?, side);
        if read.is_none() {
            let fix = "Write the year first, as in 2027-02-24 or 2027-02-24T13:00+0100.";
            self.error(field, "The value is not an ISO 8601 date.", fix);
        }
        read
    }
}

fn moment(text: &str, side: Side) -> Option<Moment> {
    let pieces = Pieces::parse(text.trim()).ok()?;
    let time = pieces.time().unwrap_or(if side == Side::Start { Time::MIN } else { Time::MAX });
    let offset = pieces.to_numeric_offset();
    let time = offset.unwrap_or(Offset::UTC).to_timestamp(pieces.date().to_datetime(time)).ok()?;
    Some(Moment { time, has_zone: offset.is_some() })
}
