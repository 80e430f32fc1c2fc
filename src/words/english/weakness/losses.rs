//! The sentences of "How you lose".

use super::{Coach, phrases};
use crate::analysis::cause::Kind;
use crate::analysis::weakness::ledger::{Decider, Record};
use crate::analysis::weakness::{Comparison, Situation};
use crate::base::phrase::{count, list, thousands};
use crate::board::phase::Phase;
use crate::words::english::voice::{capital, sentence};

impl Coach {
    pub fn losses(self, records: &[Record]) -> String {
        let (you, games) = (capital(self.you()), count(records.len(), "game"));
        let lost = records.iter().filter(|it| it.decider.is_some()).count();
        let turns = records.iter().filter_map(Record::turning_point);
        match (lost, turns.filter(|it| it.fault.cause.is_concrete()).count()) {
            (0, _) => format!("{you} lost none of {games}."),
            (_, 0) => format!("{you} lost {} of {games}.", thousands(lost)),
            (_, concrete) => format!(
                "{you} lost {} of {games}. In {} of them, the game turned on one move, with material or mate at stake.",
                thousands(lost),
                thousands(concrete),
            ),
        }
    }

    /// What a lost game turned on, as the label of a row.
    pub fn decider(self, decider: &Decider) -> String {
        capital(match decider {
            Decider::Mistake(it) if it.is_flag() => "the clock, in a playable position",
            Decider::Mistake(it) if it.fault.cause.is_concrete() => phrases::one(it.fault.cause),
            Decider::Mistake(it) if it.fault.cause == Kind::Unknown => phrases::one(Kind::Unknown),
            Decider::Mistake(_) => "a positional mistake",
            Decider::Slowly => "no one mistake",
            Decider::GivenUp => "giving up a playable position",
        })
    }

    pub fn notes_on_losses(self, records: &[Record]) -> Vec<String> {
        let turns = || records.iter().filter_map(Record::turning_point);
        let phases =
            Vec::from_iter(Phase::ALL.map(Situation::of_phase).into_iter().filter_map(|phase| {
                let there = turns().filter(|it| it.situations.has(phase)).count();
                (there > 0).then(|| format!("{} {}", phrases::when(phase), count(there, "time")))
            }));
        let thrown = records.iter().filter(|it| it.decider.is_some() && it.was_winning).count();
        let notes = [
            (!phases.is_empty()).then(|| format!("the turning point came {}", list(&phases))),
            (thrown > 0).then(|| {
                format!(
                    "in {} of the lost games {} had been winning, by three pawns or more",
                    thousands(thrown),
                    self.you()
                )
            }),
        ];
        notes.into_iter().flatten().map(|note| sentence(&note)).collect()
    }

    /// The label of a row that compares the two sides.
    pub fn situation(self, situation: Situation) -> String {
        match situation {
            Situation::LostOnTime => "Lost on time, in 100 games".to_owned(),
            Situation::AfterOwnMistake => "Straight after one's own mistake".to_owned(),
            Situation::Fast => "Made fast, in 100 of all moves".to_owned(),
            Situation::ShortOfTime => "In time trouble, in 100 of all moves".to_owned(),
            _ => capital(phrases::when(situation)),
        }
    }

    /// `personal` counts the pages that are, and `pages` all.
    pub fn verdict(self, personal: usize, pages: usize, is_any_personal: bool) -> String {
        let (you, your) = (self.you(), self.your());
        let own = if self.scout { "theirs" } else { "yours" };
        match (personal, pages) {
            (0, 0) => "No sort of mistake comes up often enough in these games to be worth a page."
                .to_owned(),
            (0, _) if is_any_personal => "These are chosen by what they cost.".to_owned(),
            (0, _) => format!(
                "Nothing here is proved to be {own} in particular: {your} opponents go wrong in much the same ways. These are what cost most."
            ),
            _ if personal == pages => format!(
                "{} weakness here is {own} in particular: {you} have it more than {your} opponents do.",
                if pages == 1 { "The" } else { "Each" }
            ),
            _ => format!(
                "What is marked is {own} in particular: {you} do it more than {your} opponents. The rest is there for what it costs."
            ),
        }
    }

    /// Its title and its text.
    pub fn strength(self, it: &Comparison) -> (String, String) {
        let title = format!("{} less often than {} opponents", self.name(it.topic), self.your());
        (title, format!("{} That is too large a gap to be luck.", self.rates(it)))
    }
}
