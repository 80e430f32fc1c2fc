//! The statistics, on invented games in which every mistake is put there by a seeded rule.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::LazyLock;

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::date;

use super::ledger::{Decider, Record, shuffled};
use super::*;
use crate::analysis::cause::Kind;
use crate::analysis::scripted::Scripted;
use crate::analysis::survey::{Fault, Look};
use crate::analysis::weigh::Assessment;
use crate::board::phase::Phase;
use crate::chess::{Outcome, Ply, Termination, sheet};
use crate::content::Pin;
use crate::facts::Change;
use crate::games::{self, Game, Library, Name};
use crate::rules::Defaults;
use crate::rules::budgets::Pass;

static RULES: LazyLock<Defaults> = LazyLock::new(Defaults::new);
/// A loss with White. Its moves are never read.
static GAME: LazyLock<Game> = LazyLock::new(|| {
    let pgn = "[White \"Ann\"]\n[Black \"Guest\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 0-1\n";
    let file = games::read("games/x", Cursor::new(pgn)).unwrap();
    Library::merge(&[&file], &[Name::new("Ann")]).games.remove(0)
});
const CAUSES: [Kind; 5] = [
    Kind::IgnoredThreat,
    Kind::UnsafeSquare,
    Kind::AllowedTactic,
    Kind::MissedTactic,
    Kind::RemovedGuard,
];

fn look(chances: f32, mistake: Option<(Kind, f32)>) -> Look {
    Look {
        chances,
        loss: mistake.map_or(0.0, |(_, loss)| loss),
        phase: Phase::Middlegame,
        ending: None,
        fault: mistake.map(|(cause, _)| Fault { cause, detail: None, is_plain: true }),
    }
}

/// What the odds of a mistake may depend on.
struct Moment {
    game: usize,
    is_own: bool,
    is_better: bool,
    cause: Kind,
}

/// Two games a day. Each side has good and bad days, so that a game's mistakes hang together.
fn archive(seed: u64, games: usize, times: impl Fn(Moment) -> f64) -> Vec<Record> {
    let mut rng = Rng::with_seed(seed);
    let record = |game: usize| {
        let (form, chances) = ([rng.f64(), rng.f64()], [30.0, 50.0, 70.0][rng.usize(..3)]);
        let looks = Vec::from_iter((0..60).map(|ply| {
            let (is_own, cause) = (ply % 2 == 0, CAUSES[rng.usize(..CAUSES.len())]);
            let chances = if is_own { chances } else { 100.0 - chances };
            let moment = Moment { game, is_own, is_better: chances > 60.0, cause };
            let odds = 0.14 * form[ply % 2] * times(moment);
            look(chances, (rng.f64() < odds).then_some((cause, 20.0)))
        }));
        let date = Some(date(2025, 1, 1) + (game as i64 / 2).days());
        Record { date, ..Record::of(&*RULES, &GAME, &looks, 5.0) }
    };
    (0..games).map(record).collect()
}

fn twice_if(holds: bool) -> f64 {
    if holds { 2.0 } else { 1.0 }
}

fn claims(records: &[Record]) -> Vec<(String, Standing)> {
    let all = compare(&*RULES, records).into_iter();
    all.filter(|it| it.standing != Standing::Unproved)
        .map(|it| (it.topic.to_string(), it.standing))
        .collect()
}

fn pin(&(entry, drop): &(&str, bool)) -> Pin {
    Pin { entry: entry.to_owned(), finding: None, fen: None, drop }
}

fn printed(records: &[Record], pins: &[(&str, bool)]) -> Vec<String> {
    let found = Weaknesses::of(&*RULES, records, &Vec::from_iter(pins.iter().map(pin)));
    found.printed().map(|it| it.topic.to_string()).collect()
}

#[test]
fn every_topic_has_an_id_of_its_own_which_users_can_keep() {
    let all = Topic::all();
    assert_eq!(BTreeSet::from_iter(all.iter().map(Topic::to_string)).len(), all.len());
    for id in [
        "weakness-better",
        "weakness-lost-on-time",
        "weakness-rook-ending",
        "weakness-allowed-tactic-fork",
        "weakness-ignored-threat-knight",
        "weakness-unsafe-square-fast",
        "weakness-passive-piece-blocked-pawn",
    ] {
        assert_eq!(Topic::named(id).map(|topic| topic.to_string()).as_deref(), Some(id));
    }
}

#[test]
fn equal_players_are_seldom_told_apart() {
    let told_apart = (0..40).filter(|&seed| !claims(&archive(seed, 100, |_| 1.0)).is_empty());
    assert!(told_apart.count() <= 2);
}

#[test]
fn a_planted_weakness_leads_and_is_gone_once_the_sides_are_shuffled() {
    let records = archive(1, 300, |it| twice_if(it.is_own && it.is_better));
    assert!(claims(&records).contains(&("weakness-better".to_owned(), Standing::Personal)));
    assert_eq!(printed(&records, &[])[0], "weakness-better");
    assert!((0..20).filter(|&seed| !claims(&shuffled(&records, seed)).is_empty()).count() <= 1);
}

#[test]
fn what_the_opponents_do_more_is_a_strength() {
    let records = archive(2, 300, |it| twice_if(!it.is_own && it.cause == Kind::MissedTactic));
    let found = Weaknesses::of(&*RULES, &records, &[pin(&("weakness-missed-tactic", false))]);
    assert!(found.strength().is_none(), "no page is called a strength");
    let found = Weaknesses::of(&*RULES, &records, &[]);
    let (it, _) = found.get(Topic::of_cause(Kind::MissedTactic)).unwrap();
    assert_eq!(it.standing, Standing::Strength);
}

#[test]
fn one_terrible_game_makes_no_weakness() {
    let records = archive(3, 100, |it| match (it.game, it.is_own) {
        (0, true) => 1e6,
        _ => 0.1,
    });
    let all = Comparison::of(Topic::of_situation(Situation::Middlegame), &records);
    assert!(all.own.errors > 2 * all.opponents.errors);
    assert_eq!(claims(&records), []);
}

#[test]
fn a_pin_adds_a_page_and_a_drop_makes_room() {
    let records = archive(4, 100, |_| 1.0);
    let usual = printed(&records, &[]);
    let edited = printed(&records, &[(&usual[0], true), ("weakness-worse", false)]);
    assert_eq!((usual.len(), edited.len()), (4, 4));
    assert!(!edited.contains(&usual[0]) && edited.contains(&"weakness-worse".to_owned()));
}

#[test]
fn a_game_turns_on_the_worst_mistake_after_it_was_last_held() {
    let decider = |game: &Game, own: &[(f32, f32)], end| {
        let looks = Vec::from_iter(own.iter().flat_map(|&(chances, loss)| {
            [look(chances, (loss >= 14.0).then_some((Kind::BadCapture, loss))), look(50.0, None)]
        }));
        Record::of(&*RULES, game, &looks, end).decider
    };
    let ply = |decider| match decider {
        Some(Decider::Mistake(it)) => Some(it.ply),
        _ => None,
    };
    // The first blunder was forgiven.
    assert_eq!(ply(decider(&GAME, &[(90.0, 80.0), (55.0, 25.0), (30.0, 20.0)], 5.0)), Some(Ply(2)));
    assert_eq!(decider(&GAME, &[(45.0, 10.0), (35.0, 10.0)], 20.0), Some(Decider::Slowly));
    assert_eq!(decider(&GAME, &[(90.0, 30.0)], 60.0), Some(Decider::GivenUp));
    let flagged = Game { termination: Some(Termination::Timeout), ..GAME.clone() };
    assert!(
        matches!(decider(&flagged, &[(90.0, 30.0)], 60.0), Some(Decider::Mistake(it)) if it.is_flag())
    );
    assert_eq!(ply(decider(&flagged, &[(60.0, 55.0)], 5.0)), Some(Ply(0)));
    assert_eq!(
        decider(&Game { outcome: Outcome::Draw, ..GAME.clone() }, &[(60.0, 55.0)], 5.0),
        None
    );
}

#[test]
fn a_change_is_claimed_only_with_the_games_to_show_it() {
    let topic = Topic::of_situation(Situation::Middlegame);
    let status = |records: &[Record], since| months::trend(&*RULES, records, topic, since).status;
    let learnt = archive(5, 300, |it| twice_if(it.game < 210));
    assert_eq!(status(&learnt, None), Change::Improving);
    assert_eq!(status(&learnt, Some(date(2025, 5, 25))), Change::TooFew);
    assert_eq!(status(&learnt[180..240], None), Change::TooFew);
    assert_eq!(status(&archive(5, 300, |it| twice_if(it.game >= 210)), None), Change::Worsening);
    let changed =
        (0..40).filter(|&seed| status(&archive(seed, 150, |_| 1.0), None) != Change::Unclear);
    assert!(changed.count() <= 2);
}

#[test]
fn a_months_range_holds_the_true_rate_and_a_thin_month_has_none() {
    let topic = Topic::of_situation(Situation::Middlegame);
    let mut months = months::trend(&*RULES, &archive(6, 2 * 1461 + 4, |_| 1.0), topic, None).months;
    let thin = months.pop().unwrap();
    assert_eq!((&*thin.month, thin.period.games, thin.period.rate), ("2029-01", 4, None));
    let held = months
        .iter()
        .filter(|it| (it.period.low.unwrap()..it.period.high.unwrap()).contains(&0.07));
    assert!((43..=48).contains(&held.count()) && months.len() == 48);
}

#[test]
fn to_be_more_often_where_everyone_errs_is_not_personal() {
    // Whoever is better errs, and at one rate. That is the player in three games of four.
    let record = |game: usize| {
        let looks = Vec::from_iter((0..60).map(|ply| {
            let is_better = (ply % 2 == 1) == game.is_multiple_of(4);
            let errs = is_better && (ply / 2 + game / 4).is_multiple_of(7);
            look(if is_better { 70.0 } else { 30.0 }, errs.then_some((Kind::UnsafeSquare, 20.0)))
        }));
        Record::of(&*RULES, &GAME, &looks, 5.0)
    };
    let records = Vec::from_iter((0..200).map(record));
    let all = compare(&*RULES, &records);
    let it = all.iter().find(|it| it.topic.to_string() == "weakness-unsafe-square").unwrap();
    assert!(it.luck < 0.001 && it.own.value() > 1.5 * it.opponents.value(), "{it:?}");
    assert_eq!(it.standing, Standing::Unproved);
}

#[test]
fn an_exercise_needs_an_answer_well_ahead_of_the_next_move() {
    let has_one = |second| {
        let mut oracle = Scripted::new(Defaults::new());
        oracle.set("e4 e5", Pass::Confirm, &[("Nf3", 0), ("h4", second)]);
        let sheet = sheet("", "e4 e5");
        let look = Assessment::at(&oracle, sheet.position(), Pass::Confirm).unwrap();
        clarity::has_one_answer(&oracle, sheet.position(), &look)
    };
    assert_eq!([-60, -70].map(has_one), [false, true]);
}
