//! The keys of `rules/budgets.toml`: how much engine work each effort does.

use serde::{Deserialize, Serialize};

use super::numbers::{Allowed, Numbers};
use super::source::Source;
use crate::base::diagnostic::Result;
use crate::engine::Budget;

pub const FILE: &str = "rules/budgets.toml";
pub const DEFAULTS: &str = include_str!("../../rules/budgets.toml");

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// A first look
    Quick,
    /// Deep searches only where they can change the brochure
    #[default]
    Standard,
    /// The reference method, with about twenty times the engine work
    Thorough,
}

impl Effort {
    const ALL: [Self; 3] = [Self::Quick, Self::Standard, Self::Thorough];

    pub fn name(self) -> &'static str {
        match self {
            Self::Quick => "quick",
            Self::Standard => "standard",
            Self::Thorough => "thorough",
        }
    }
}

/// The passes of a build, shallowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pass {
    Screen,
    Second,
    Confirm,
    Publish,
}

impl Pass {
    pub const ALL: [Self; 4] = [Self::Screen, Self::Second, Self::Confirm, Self::Publish];

    pub fn name(self) -> &'static str {
        match self {
            Self::Screen => "screen",
            Self::Second => "second",
            Self::Confirm => "confirm",
            Self::Publish => "publish",
        }
    }
}

/// What an effort says besides its budgets. The built-in file explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Limit {
    EarlyUntil,
    DecidedCp,
    EveryPosition,
    Doubtful,
    DoubtfulOwn,
    DoubtfulWhole,
    EveryFlag,
    Frequent,
    Reserves,
    Rounds,
}

/// In the order of `Limit`.
const LIMITS: [(&str, Allowed); 10] = [
    ("early_until", Allowed::Whole(0, 400)),
    ("decided_cp", Allowed::Whole(0, 1000)),
    ("every_position", Allowed::Switch),
    ("doubtful", Allowed::Real(0.0, 100.0)),
    ("doubtful_own", Allowed::Real(0.0, 100.0)),
    ("doubtful_whole", Allowed::Real(0.0, 100.0)),
    ("every_flag", Allowed::Switch),
    ("frequent", Allowed::Whole(0, 1_000_000)),
    ("reserves", Allowed::Whole(0, 32)),
    ("rounds", Allowed::Whole(0, 100)),
];

impl Limit {
    pub const ALL: [Self; 10] = [
        Self::EarlyUntil,
        Self::DecidedCp,
        Self::EveryPosition,
        Self::Doubtful,
        Self::DoubtfulOwn,
        Self::DoubtfulWhole,
        Self::EveryFlag,
        Self::Frequent,
        Self::Reserves,
        Self::Rounds,
    ];

    pub fn key(self) -> &'static str {
        LIMITS[self as usize].0
    }
}

/// For each effort, its budgets and its limits.
#[derive(Clone, Debug, PartialEq)]
pub struct Budgets([([Budget; Pass::ALL.len()], [f64; Limit::ALL.len()]); Effort::ALL.len()]);

impl Budgets {
    /// The user's file, laid over the built-in one.
    pub fn read(user: Option<&Source>) -> Result<Self> {
        let numbers = Numbers::read(&Source::new(FILE, DEFAULTS), user, &allowed)?;
        Ok(Self(Effort::ALL.map(|effort| {
            let budget = |pass: Pass| {
                let get =
                    |field| numbers.get(&format!("{}.{}.{field}", effort.name(), pass.name()));
                Budget {
                    nodes: get("nodes") as u64,
                    depth: Some(get("depth") as u8).filter(|&depth| depth > 0),
                    lines: get("lines") as u8,
                    hash_mb: get("hash_mb") as u16,
                }
            };
            let limit = |limit: Limit| numbers.get(&format!("{}.{}", effort.name(), limit.key()));
            (Pass::ALL.map(budget), Limit::ALL.map(limit))
        })))
    }

    pub fn budget(&self, effort: Effort, pass: Pass) -> Budget {
        self.0[effort as usize].0[pass as usize]
    }

    pub fn limit(&self, effort: Effort, limit: Limit) -> f64 {
        self.0[effort as usize].1[limit as usize]
    }
}

fn allowed(key: &str) -> Option<Allowed> {
    let (effort, rest) = key.split_once('.')?;
    Effort::ALL.iter().find(|known| known.name() == effort)?;
    let Some((pass, field)) = rest.split_once('.') else {
        return LIMITS.iter().find(|limit| limit.0 == rest).map(|limit| limit.1);
    };
    let pass = Pass::ALL.into_iter().find(|known| known.name() == pass)?;
    Some(match field {
        "nodes" => Allowed::Whole(u64::from(pass != Pass::Second), 10_000_000_000),
        "depth" => Allowed::Whole(0, 99),
        // The checks compare the best move with the second.
        "lines" => Allowed::Whole(if pass == Pass::Publish { 2 } else { 1 }, 16),
        "hash_mb" => Allowed::Whole(1, 32_768),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_field_of_a_budget_can_be_changed_alone() {
        let user = Source::new(FILE, "[thorough.confirm]\nnodes = 2_000_000");
        let budget = Budgets::read(Some(&user)).unwrap().budget(Effort::Thorough, Pass::Confirm);
        assert_eq!(budget, Budget { nodes: 2_000_000, depth: None, lines: 3, hash_mb: 16 });
    }

    #[test]
    fn only_the_second_pass_can_be_left_out() {
        let read = |text| Budgets::read(Some(&Source::new(FILE, text)));
        assert!(read("standard.second.nodes = 0").is_ok());
        assert!(read("standard.screen.nodes = 0").is_err());
    }
}
