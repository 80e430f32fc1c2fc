//! Exercises from the player's own games: which moment comes next, and what is asked about it.
//!
//! **Invariant:** a question is worded the same whether its answer is yes or no.

mod pose;

use std::cmp::Reverse;
use std::collections::HashMap;

use fastrand::Rng;
use jiff::{SignedDuration, Timestamp};
use shakmaty::{Position, Role};

pub use pose::pose;

use super::material::Material;
use super::practice::{Practice, SET, Try};
use crate::analysis::cause::Kind;
use crate::analysis::collection::GameIx;
use crate::analysis::weakness::clarity::{PLAYABLE, is_punished};
use crate::analysis::weakness::ledger::Mistake;
use crate::analysis::weakness::{Situation, Topic};
use crate::board::line::Line;
use crate::board::pieces;
use crate::chess::Ply;

/// The share of the yes-or-no questions in which all is well.
const HARMLESS: f64 = 0.45;
/// Such a moment lies within so many half-moves of a mistake, so that the two look alike.
const NEAR: u16 = 12;
/// No move before this one is worth a question.
const FIRST: u16 = 6;
/// An exercise that went wrong comes back once, after this long.
const RETURN: SignedDuration = SignedDuration::from_hours(60);

/// Whose mistakes are drilled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Weakness(Topic),
    /// From the last game backwards.
    Latest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Form {
    Threat,
    NoThreat,
    Unsafe,
    Safe,
    Win,
    Best,
    PlayOut,
}

/// One of the player's turns, and what to ask about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub game: GameIx,
    pub ply: Ply,
    pub form: Form,
}

impl Form {
    fn of(cause: Kind) -> Self {
        match cause {
            Kind::IgnoredThreat => Self::Threat,
            _ if is_punished(cause) => Self::Unsafe,
            _ if cause.is_concrete() => Self::Win,
            _ => Self::Best,
        }
    }
}

impl Moment {
    pub fn id(self, material: &Material) -> String {
        format!("{}-{}", material.collection[self.game].game.id.0, self.ply.0)
    }
}

impl Source {
    fn mistakes(self, material: &Material) -> Vec<&(GameIx, Mistake)> {
        let holds = |(_, it): &&(GameIx, Mistake)| match self {
            Self::Weakness(topic) => topic.on_the_board().holds(it),
            Self::Latest => true,
        };
        let all = material.mistakes.iter().filter(holds);
        all.filter(|(_, it)| it.fault.cause != Kind::Unknown && f64::from(it.chances) >= PLAYABLE)
            .collect()
    }

    /// Whether it takes more than one good move to show that it has been learnt.
    fn is_technique(self) -> bool {
        use Situation::{
            AfterOpponentsMistake, AfterOwnMistake, Fast, LostOnTime, Opening, ShortOfTime,
        };
        let Self::Weakness(Topic { cause: None, situation: Some(it), .. }) = self else {
            return false;
        };
        ![Opening, AfterOwnMistake, AfterOpponentsMistake, Fast, ShortOfTime, LostOnTime]
            .contains(&it)
    }
}

/// The mistakes that have not been drilled, the plainest first.
pub fn unseen(
    material: &Material,
    source: Source,
    practice: &Practice,
    rng: &mut Rng,
) -> Vec<Moment> {
    let tried = last_tries(practice);
    let mut mistakes = source.mistakes(material);
    rng.shuffle(&mut mistakes);
    mistakes.sort_by_key(|(game, it)| {
        Reverse((
            (source == Source::Latest).then_some((it.fault.cause.is_concrete(), *game)),
            it.fault.is_plain,
            it.fault.cause.is_concrete(),
            !it.situations.has(Situation::ShortOfTime),
        ))
    });
    let moments = mistakes.into_iter().map(|&it| moment(it));
    moments.filter(|it| !tried.contains_key(&*it.id(material))).collect()
}

/// Those that could be the next exercise, in order. `done` of the skill have gone before.
pub fn candidates(
    material: &Material,
    source: Source,
    (practice, done): (&Practice, usize),
    now: Timestamp,
    rng: &mut Rng,
) -> Vec<Moment> {
    let (tried, mut fresh) = (last_tries(practice), unseen(material, source, practice, rng));
    let old = source.mistakes(material).into_iter().map(|&it| moment(it));
    let mut old = Vec::from_iter(old.filter_map(|it| Some((it, *tried.get(&*it.id(material))?))));
    old.sort_by_key(|(_, last)| last.at);
    let has_rested = |last: &Try| now.duration_since(last.at) >= RETURN;
    let failed = old.iter().filter(|(_, last)| !last.grade.passes() && has_rested(last));
    let mut next = Vec::from_iter(failed.map(|it| it.0).filter(|_| done % SET == 1).take(1));
    if source != Source::Latest {
        fresh.extend(old.iter().map(|it| it.0));
    }

    let is_harmless = rng.f64() < HARMLESS;
    for it in fresh.into_iter().take(SET * SET) {
        if source.is_technique() && done % SET == SET - 1 {
            next.push(Moment { form: Form::PlayOut, ..it });
            continue;
        }
        let twins = harmless(material, it).into_iter().filter(|_| is_harmless);
        next.extend(twins.filter(|it| !tried.contains_key(&*it.id(material))).take(2));
        next.push(it);
    }
    next
}

fn moment((game, mistake): (GameIx, Mistake)) -> Moment {
    Moment { game, ply: mistake.ply, form: Form::of(mistake.fault.cause) }
}

fn last_tries(practice: &Practice) -> HashMap<&str, &Try> {
    let mut tries = Vec::from_iter(practice.tries());
    tries.sort_by_key(|it| it.at);
    tries.into_iter().map(|it| (&*it.exercise, it)).collect()
}

/// The turns around a mistake that look as dangerous as it was, the nearest first.
fn harmless(material: &Material, Moment { game, ply, form }: Moment) -> Vec<Moment> {
    let form = match form {
        Form::Threat => Form::NoThreat,
        Form::Unsafe => Form::Safe,
        _ => return Vec::new(),
    };
    let (path, moves) = material.collection[game].path(Ply(ply.0 + NEAR));
    let line = Line::new(&path[0], moves);
    let is_mistake = |at| material.mistakes.iter().any(|(own, it)| (*own, it.ply) == (game, at));
    let looks_so = |at: &Ply| {
        let (Some(last), Some(own)) = (line.step(at.index() - 1), line.step(at.index())) else {
            return false;
        };
        let exposed = match form {
            Form::Safe => Some(own.after.clone()),
            _ => pieces::pass(own.before),
        };
        let is_tempting = |it: &shakmaty::Move| it.capture().is_some_and(|role| role != Role::Pawn);
        last.victim.is_none()
            && !own.before.is_check()
            && exposed.is_some_and(|it| it.legal_moves().iter().any(is_tempting))
    };
    let own = (ply.0.saturating_sub(NEAR).max(FIRST)..ply.0 + NEAR).map(Ply);
    let own = own.filter(|it| it.side_to_move() == ply.side_to_move() && !is_mistake(*it));
    let mut found = Vec::from_iter(own.filter(looks_so));
    found.sort_by_key(|it| it.0.abs_diff(ply.0));
    found.into_iter().map(|ply| Moment { game, ply, form }).collect()
}
