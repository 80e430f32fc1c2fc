//! Reads dates in the spellings that programs and people use.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

/// When a game began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Start {
    /// In an unknown time zone.
    Day(Date),
    Utc(DateTime),
}

impl Start {
    /// From seconds or milliseconds. No site has a game from before 1973, so the size tells which.
    pub fn from_unix(time: i64) -> Option<Self> {
        let seconds = if time < 100_000_000_000 { time } else { time / 1000 };
        Some(Self::Utc(TimeZone::UTC.to_datetime(Timestamp::from_second(seconds).ok()?)))
    }

    pub fn datetime(self) -> DateTime {
        match self {
            Self::Day(day) => day.to_datetime(Time::midnight()),
            Self::Utc(moment) => moment,
        }
    }

    /// Whether both could be said of one game. A local day may lie either side of the UTC one.
    pub fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Day(day), Self::Utc(moment)) | (Self::Utc(moment), Self::Day(day)) => {
                day.duration_since(moment.date()).as_hours().abs() <= 24
            }
            _ => self == other,
        }
    }
}

/// Why a date that is written out gives no day.
#[derive(Debug, PartialEq, Eq)]
pub enum DateError {
    /// Such as `01/02/2024`.
    Ambiguous,
    Invalid,
}

/// The day, or `None` where the text leaves all or part of it unknown.
pub fn parse(text: &str) -> Result<Option<Date>, DateError> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let text = text.to_lowercase();
    let parts: Vec<&str> =
        text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let named = |part: &str| MONTHS.iter().position(|month| part.starts_with(month));
    let number = |part: &str| -> Option<i16> {
        match named(part) {
            Some(index) => i16::try_from(index + 1).ok(),
            // This drops the rest of `5th` and of `05T18`.
            None => part.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok(),
        }
    };
    let [year, month, day] = match parts[..] {
        _ if text.contains('?') => return Ok(None),
        [digits] if digits.len() == 8 => [&digits[..4], &digits[4..6], &digits[6..]],
        [] | [_] | [_, _] => return Ok(None),
        [month, day, year, ..] if named(month).is_some() => [year, month, day],
        [year, month, day, ..] if year.len() == 4 => [year, month, day],
        [_, _, year, ..] if year.len() != 4 => return Err(DateError::Ambiguous),
        [month, day, year, ..] if number(day) > Some(12) => [year, month, day],
        // Nobody who writes dates with dots puts the month first.
        [day, month, year, ..]
            if number(day) > Some(12)
                || number(day) == number(month)
                || named(month).is_some()
                || text.contains('.') =>
        {
            [year, month, day]
        }
        _ => return Err(DateError::Ambiguous),
    };
    let small = |part| number(part).and_then(|n| i8::try_from(n).ok());
    match (number(year), small(month), small(day)) {
        (Some(0), _, _) | (_, Some(0), _) | (_, _, Some(0)) => Ok(None),
        (Some(year @ 1000..), Some(month), Some(day)) => {
            Date::new(year, month, day).map(Some).map_err(|_| DateError::Invalid)
        }
        _ => Err(DateError::Invalid),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_but_never_guessed() {
        let spellings = "2024.03.05|2024-3-5|2024/03/05|20240305|05.03.2024|5th March 2024|\
                         Mar 5, 2024|2024-03-05T18:00:00Z";
        for text in spellings.split('|') {
            assert_eq!(parse(text), Ok(Some(jiff::civil::date(2024, 3, 5))), "{text}");
        }
        assert_eq!(parse("03/25/2024"), parse("25/03/2024"));
        assert_eq!(parse("2024.??.??"), Ok(None));
        assert_eq!(parse("05/03/2024"), Err(DateError::Ambiguous));
        assert_eq!(parse("2024.02.30"), Err(DateError::Invalid));
    }
}
