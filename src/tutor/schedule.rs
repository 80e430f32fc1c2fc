//! When a card is due: SM-2, on a ladder that begins with hours.

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::base::phrase::count;

/// In hours. After the last, each interval is the one before times the ease.
const LADDER: [u32; 6] = [4, 24, 3 * 24, 7 * 24, 14 * 24, 30 * 24];
const FIRST_EASE: f64 = 2.5;
const LEAST_EASE: f64 = 1.3;
/// Ten years.
const LONGEST: u32 = 3650 * 24;

/// From 0, no idea, to 5, at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Grade(u8);

impl Grade {
    pub const GAVE_UP: Self = Self(0);
    pub const WRONG: Self = Self(1);
    pub const WITH_HELP: Self = Self(3);
    pub const AT_ONCE: Self = Self(5);

    pub fn passes(self) -> bool {
        self.0 >= 3
    }

    /// Whether it was right at the first try, and without help.
    pub fn is_right(self) -> bool {
        self.0 > Self::WITH_HELP.0
    }
}

impl TryFrom<i64> for Grade {
    type Error = &'static str;

    fn try_from(grade: i64) -> Result<Self, Self::Error> {
        u8::try_from(grade).ok().filter(|&it| it <= 5).map(Self).ok_or("a grade is from 0 to 5")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub due: Timestamp,
    pub interval_hours: u32,
    pub ease: f64,
}

impl Schedule {
    /// For a mistake that has just been shown.
    pub fn new(now: Timestamp) -> Self {
        Self::at_once(now).after_hours(LADDER[0], now)
    }

    pub fn at_once(now: Timestamp) -> Self {
        Self { due: now, interval_hours: 0, ease: FIRST_EASE }
    }

    #[must_use]
    pub fn graded(self, grade: Grade, now: Timestamp) -> Self {
        if !grade.passes() {
            return self.after_hours(LADDER[0], now);
        }
        let stretched = (f64::from(self.interval_hours) / 24.0 * self.ease).ceil() * 24.0;
        let rung = LADDER.into_iter().find(|&hours| hours > self.interval_hours);
        let short = f64::from(5 - grade.0);
        let ease = (self.ease + 0.1 - short * (0.08 + 0.02 * short)).max(LEAST_EASE);
        let eased = Self { ease: (ease * 100.0).round() / 100.0, ..self };
        eased.after_hours(rung.unwrap_or(stretched as u32).min(LONGEST), now)
    }

    /// The mistake has come back, so the ladder begins again.
    #[must_use]
    pub fn relapsed(self, now: Timestamp) -> Self {
        Self { due: now.min(self.due), interval_hours: 0, ..self }
    }

    /// `4 hours`, `3 days`
    pub fn interval(self) -> String {
        match self.interval_hours as usize {
            hours @ ..24 => count(hours, "hour"),
            hours => count(hours / 24, "day"),
        }
    }

    fn after_hours(self, interval_hours: u32, now: Timestamp) -> Self {
        let due = now.saturating_add(SignedDuration::from_hours(interval_hours.into()));
        Self { due: due.unwrap_or(now), interval_hours, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(grades: &[i64]) -> Vec<(u32, f64)> {
        let step = |it: &mut Schedule, &grade: &i64| {
            *it = it.graded(grade.try_into().unwrap(), it.due);
            Some((it.interval_hours, it.ease))
        };
        grades.iter().scan(Schedule::at_once(Timestamp::UNIX_EPOCH), step).collect()
    }

    #[test]
    fn the_ladder_is_climbed_and_then_stretched_by_the_ease() {
        let hours: Vec<u32> = walk(&[4; 8]).into_iter().map(|(hours, _)| hours).collect();
        assert_eq!(hours, [4, 24, 72, 168, 336, 720, 75 * 24, 188 * 24]);
        assert_eq!(walk(&[5; 60])[59].0, LONGEST);
    }

    #[test]
    fn a_failure_begins_again_and_only_a_pass_moves_the_ease() {
        assert_eq!(walk(&[5, 3, 2, 4]), [(4, 2.6), (24, 2.46), (4, 2.46), (24, 2.46)]);
        assert_eq!(walk(&[3; 12])[11].1, LEAST_EASE);
        assert!(Grade::try_from(6).is_err() && Grade::try_from(-1).is_err());
    }
}
