//! Evaluations, always from White's side, and what they mean for a player's chances.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Side;

/// The slope of Lichess's curve from centipawns to winning chances.
const SLOPE: f64 = 0.003_682_08;
/// Beyond this many centipawns a position is simply won.
const WON: i32 = 1000;

/// An evaluation from White's side. A mate is never turned into centipawns for storing or printing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Json"))]
pub enum Score {
    Centipawns(i32),
    /// Mate in so many moves; 0 when it stands on the board.
    Mate {
        moves: u16,
        winner: Side,
    },
}

impl Score {
    /// Centipawns in favour of `side` for comparing, within ±1000; a mate counts as the limit.
    pub fn clamped_cp(self, side: Side) -> i32 {
        let white = match self {
            Self::Centipawns(cp) => cp.clamp(-WON, WON),
            Self::Mate { winner, .. } => winner.pick(WON, -WON),
        };
        side.pick(white, -white)
    }

    /// For sorting: the better for `side`, the higher. A quicker mate is a better one.
    pub fn rank(self, side: Side) -> i32 {
        let white = match self {
            Self::Centipawns(cp) => cp,
            Self::Mate { moves, winner } => winner.pick(1, -1) * (i32::MAX - i32::from(moves)),
        };
        side.pick(white, white.saturating_neg())
    }

    /// The win probability of `side`, in percent.
    pub fn wp(self, side: Side) -> f64 {
        100.0 / (1.0 + (-SLOPE * f64::from(self.clamped_cp(side))).exp())
    }

    /// The win probability that `side` gives up in going from this score to `after`; never negative.
    pub fn loss_to(self, after: Self, side: Side) -> f64 {
        (self.wp(side) - after.wp(side)).max(0.0)
    }
}

/// As players write it: `+0.35`, `-1.20`, `0.00`, `#3`, `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(0) => f.write_str("0.00"),
            Self::Centipawns(cp) => write!(f, "{:+.2}", f64::from(cp) / 100.0),
            Self::Mate { moves, winner } => write!(f, "#{}{moves}", winner.pick("", "-")),
        }
    }
}

/// The form that scripts read.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ScoreForm"))]
#[serde(tag = "type", rename_all = "lowercase")]
enum Json {
    Centipawns { value: i32 },
    Mate { value: u16, winner: Side },
}

/// The stored form, since postcard cannot read a tagged enum back.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Score")]
enum Compact {
    Centipawns(i32),
    Mate { moves: u16, winner: Side },
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Compact::serialize(self, serializer);
        }
        match *self {
            Self::Centipawns(value) => Json::Centipawns { value },
            Self::Mate { moves, winner } => Json::Mate { value: moves, winner },
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Compact::deserialize(deserializer);
        }
        Ok(match Json::deserialize(deserializer)? {
            Json::Centipawns { value } => Self::Centipawns(value),
            Json::Mate { value, winner } => Self::Mate { moves: value, winner },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK_MATES: Score = Score::Mate { moves: 3, winner: Side::Black };

    #[test]
    fn win_probability_follows_the_published_curve() {
        for (cp, wp) in [(100, 59.10), (300, 75.11), (1000, 97.54), (5000, 97.54)] {
            assert!((Score::Centipawns(cp).wp(Side::White) - wp).abs() < 0.01);
            assert!((Score::Centipawns(-cp).wp(Side::Black) - wp).abs() < 0.01);
        }
        assert!((BLACK_MATES.wp(Side::Black) - 97.54).abs() < 0.01);
    }

    #[test]
    fn a_mate_stays_a_mate_in_every_form() {
        assert_eq!(BLACK_MATES.to_string(), "#-3");
        assert_eq!(
            serde_json::to_string(&BLACK_MATES).unwrap(),
            r#"{"type":"mate","value":3,"winner":"black"}"#
        );
        let stored = crate::base::hash::encode(&BLACK_MATES);
        assert_eq!(postcard::from_bytes::<Score>(&stored).unwrap(), BLACK_MATES);
    }
}
