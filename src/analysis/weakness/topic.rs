//! What a weakness can be about: a cause, a situation, or both.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Situation;
use super::ledger::Mistake;
use crate::analysis::cause::Kind;
use crate::analysis::survey::Detail;
use crate::facts::WEAKNESS_PREFIX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Topic {
    /// None for any, as with the others.
    pub cause: Option<Kind>,
    pub detail: Option<Detail>,
    pub situation: Option<Situation>,
}

impl Topic {
    pub fn of_cause(cause: Kind) -> Self {
        Self { cause: Some(cause), detail: None, situation: None }
    }

    pub fn of_situation(situation: Situation) -> Self {
        Self { cause: None, detail: None, situation: Some(situation) }
    }

    /// They are the same for every player, so that no test is chosen by its result.
    pub fn all() -> Vec<Self> {
        let situations = || Situation::VARIANTS.iter().copied();
        let causes = Kind::VARIANTS.iter().filter(|&&cause| cause != Kind::Unknown);
        let by_cause = causes.flat_map(|&cause| {
            let any = Self::of_cause(cause);
            let details = Detail::all_of(cause).into_iter();
            let common = situations().filter(|situation| situation.is_common());
            (std::iter::once(any).chain(details.map(move |it| Self { detail: Some(it), ..any })))
                .chain(common.map(move |it| Self { situation: Some(it), ..any }))
        });
        situations().map(Self::of_situation).chain(by_cause).collect()
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::all().into_iter().find(|topic| topic.to_string().eq_ignore_ascii_case(id.trim()))
    }

    /// Whether it is a cause alone, or a situation alone.
    pub fn is_broad(self) -> bool {
        self.cause.is_none() || self == Self { detail: None, situation: None, ..self }
    }

    /// Whether it is `other`, narrowed down.
    pub fn is_part_of(self, other: Self) -> bool {
        self != other
            && other.is_broad()
            && (other.cause.is_some() && other.cause == self.cause
                || other.situation.is_some() && other.situation == self.situation)
    }

    /// A fallen flag has no position, so the mistakes on the way there stand for it.
    pub fn on_the_board(self) -> Self {
        match self.situation {
            Some(Situation::LostOnTime) => Self::of_situation(Situation::ShortOfTime),
            _ => self,
        }
    }

    pub fn holds(self, mistake: &Mistake) -> bool {
        self.cause.is_none_or(|cause| cause == mistake.fault.cause)
            && self.detail.is_none_or(|detail| Some(detail) == mistake.fault.detail)
            && self.situation.is_none_or(|situation| mistake.situations.has(situation))
    }
}

/// Its id, which users keep in their files: `weakness-allowed-tactic-fork`.
impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.cause.map(Into::into),
            self.detail.map(Detail::name),
            self.situation.map(Into::into),
        ];
        write!(f, "{WEAKNESS_PREFIX}{}", Vec::from_iter(parts.into_iter().flatten()).join("-"))
    }
}
