//! The facts of the pages on whole games, as drafted.

use strum::VariantArray;

use super::diagram::{Path, arrow, tenths};
use super::record::viewer;
use super::review::better_line;
use crate::analysis::cause::Branch;
use crate::analysis::collection::Collection;
use crate::analysis::largest_first;
use crate::analysis::survey::Detail;
use crate::analysis::weakness::exercises::{Exercise, Exercises, Task};
use crate::analysis::weakness::ledger::Record;
use crate::analysis::weakness::{Comparison, Situation, Standing, Topic, Weaknesses, months};
use crate::chess::notation::{fen, san, sans};
use crate::facts::{self, ArrowKind, Compared, Count, Losses, Strength, Weakness};
use crate::rules::{Rules, Threshold as T};
use crate::words::{Account, Coach};

pub const WEAKNESS_FIELDS: [&str; 3] = ["title", "rule", "lesson"];

/// All that is known of the whole games.
#[derive(Clone, Copy)]
pub struct WholeGames<'a> {
    pub rules: &'a dyn Rules,
    pub collection: &'a Collection,
    pub records: &'a [Record],
    pub weaknesses: &'a Weaknesses,
    pub coach: Coach,
}

impl WholeGames<'_> {
    pub fn pages(self, exercises: &Exercises) -> Vec<Weakness> {
        self.weaknesses
            .printed()
            .zip(&exercises.pages)
            .map(|(it, own)| self.page(it, own))
            .collect()
    }

    fn lost(self) -> usize {
        self.records.iter().filter(|record| record.decider.is_some()).count()
    }

    fn personal(&self) -> impl Iterator<Item = &Comparison> {
        self.weaknesses.all.iter().map(|(it, _)| it).filter(|it| it.standing == Standing::Personal)
    }

    fn page(self, it: &Comparison, exercises: &[Exercise]) -> Weakness {
        let (coach, topic) = (self.coach, it.topic);
        let all = self.records.iter().flat_map(|record| &record.own.mistakes);
        let mistakes = Vec::from_iter(all.filter(|mistake| topic.holds(mistake)));
        let parts = Vec::from_iter(self.personal().filter(|part| part.topic.is_part_of(topic)));
        let (trend, (rule, lesson)) =
            (months::trend(self.rules, self.records, topic, None), coach.advice(topic));
        Weakness {
            id: topic.to_string(),
            cause: topic.cause.map(|cause| <&str>::from(cause).to_owned()),
            detail: topic.detail.map(Detail::name).map(str::to_owned),
            situation: topic.situation.map(|situation| <&str>::from(situation).to_owned()),
            title: coach.title(topic, &mistakes),
            claim: coach.claim(it),
            cost: coach.cost(it, self.lost()),
            pattern: coach.pattern(topic, &mistakes, &parts),
            rule,
            lesson,
            drafted: WEAKNESS_FIELDS.map(str::to_owned).into(),
            errors: it.own.errors,
            games: it.games,
            chances: it.own.chances,
            unit: coach.unit(topic),
            rate: it.own.value(),
            opponents_errors: it.opponents.errors,
            opponents_chances: it.opponents.chances,
            opponents_rate: it.opponents.value(),
            personal: it.standing == Standing::Personal,
            loss_share: it.loss_share,
            turned: it.turned,
            trend_text: coach.trend(topic, &trend),
            trend,
            examples: exercises.iter().filter_map(|exercise| self.exercise(exercise)).collect(),
        }
    }

    fn exercise(self, Exercise { game, ply, task, verdict }: &Exercise) -> Option<facts::Exercise> {
        let game = &self.collection[*game].game;
        let path = Path::to(game, *ply);
        let position = &path.position;
        let played = game.moves[ply.index()].to_move(position)?;
        let account = Account::against(
            position,
            path.moves.last().copied(),
            verdict.cause.as_ref()?,
            verdict.class,
        );
        let (question, answer) = self.coach.exercise(&account, *task)?;
        let refutation = sans(position, account.line(Branch::Played)?.moves());
        Some(facts::Exercise {
            game: game.id.clone(),
            date: game.date().map(|date| date.to_string()),
            result: game.outcome,
            ply: ply.0,
            fen: fen(position),
            color: game.side,
            last_move: path.last_move(),
            played: san(position, played),
            best: san(position, verdict.best.to_move(position)?),
            line: better_line(position, &account),
            reply: refutation.into_iter().nth(1).filter(|_| *task == Task::Refutation),
            cause: <&str>::from(verdict.point().kind()).to_owned(),
            class: verdict.class,
            wp_loss: tenths(verdict.loss),
            arrows: arrow(played, ArrowKind::Habitual).into_iter().collect(),
            question,
            answer,
            answer_text: self.coach.tell(&account, position, game.side, self.collection.rating()),
            viewer: viewer(game, ply.0),
        })
    }

    pub fn losses(self) -> Losses {
        let (coach, weaknesses) = (self.coach, self.weaknesses);
        let deciders =
            self.records.iter().filter_map(|it| Some(coach.decider(it.decider.as_ref()?)));
        let turned_on = largest_first(deciders, String::clone).into_iter();
        let compared = |&situation: &Situation| {
            let (it, _) = weaknesses.get(Topic::of_situation(situation))?;
            let is_enough =
                it.own.errors + it.opponents.errors >= self.rules.count(T::WeaknessErrors);
            is_enough.then(|| Compared {
                id: it.topic.to_string(),
                label: coach.situation(situation),
                errors: it.own.errors,
                rate: it.own.value(),
                opponents_rate: it.opponents.value(),
                personal: it.standing == Standing::Personal,
                strength: it.standing == Standing::Strength,
            })
        };
        let strength = |it: &Comparison| {
            let (title, text) = coach.strength(it);
            let (rate, opponents_rate) = (it.own.value(), it.opponents.value());
            Strength { id: it.topic.to_string(), title, text, rate, opponents_rate }
        };
        let personal = weaknesses.printed().filter(|it| it.standing == Standing::Personal).count();
        Losses {
            games: self.records.len(),
            lost: self.lost(),
            summary: coach.losses(self.records),
            turned_on: turned_on
                .map(|(label, games)| Count { label, count: games.len() })
                .collect(),
            notes: coach.notes_on_losses(self.records),
            situations: Situation::VARIANTS.iter().filter_map(compared).collect(),
            verdict: coach.verdict(
                personal,
                weaknesses.printed().count(),
                self.personal().next().is_some(),
            ),
            strength: weaknesses.strength().map(strength),
        }
    }
}
