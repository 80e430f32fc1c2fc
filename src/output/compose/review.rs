//! The facts of one game's review.

use shakmaty::Chess;

use super::diagram::{Path, arrow, tenths};
use crate::analysis::cause::Branch;
use crate::analysis::collection::opening_of;
use crate::analysis::review::Reviewed;
use crate::analysis::verdict::Verdict;
use crate::analysis::weakness::Topic;
use crate::analysis::weakness::ledger::Record;
use crate::board::quiet_end;
use crate::chess::notation::{fen, numbered, san, sans};
use crate::chess::{Ply, PositionKey};
use crate::facts::{ArrowKind, Facts, GameReview, OldHabit, TurningPoint};
use crate::games::{Game, Speed};
use crate::words::{Account, Coach};

const LINE_PLIES: usize = 6;

/// `facts` are the last build's, whose pages are the old habits.
pub fn review(game: &Game, reviewed: &Reviewed, facts: Option<&Facts>, coach: Coach) -> GameReview {
    let Reviewed { course, record, turns } = reviewed;
    let reviewer = Reviewer { game, record, facts, coach };
    let turning_points: Vec<_> =
        turns.iter().filter_map(|(ply, verdict)| reviewer.turning_point(*ply, verdict)).collect();
    let course = Vec::from_iter(course.iter().map(|&chances| tenths(chances.into())));
    let scope = [
        game.date().map(|date| date.strftime("%-d %b %Y").to_string()),
        (game.speed != Speed::Unknown).then(|| game.speed.name().to_owned()),
        opening_of(game).map(|opening| opening.name.to_string()),
    ];
    GameReview {
        game: game.id.clone(),
        date: game.date().map(|date| date.to_string()),
        color: game.side,
        result: game.outcome,
        title: coach.game(game),
        scope: Vec::from_iter(scope.into_iter().flatten()).join(" · "),
        summary: coach.story(record, &turning_points, course.last().copied().unwrap_or_default()),
        course,
        turning_points,
    }
}

/// In SAN, as far as it takes to come to rest.
pub(super) fn better_line(position: &Chess, account: &Account) -> Vec<String> {
    let line = account.line(Branch::Better).map_or(&[][..], |line| line.moves());
    sans(position, &line[..quiet_end(position, line, LINE_PLIES).max(2).min(line.len())])
}

struct Reviewer<'a> {
    game: &'a Game,
    record: &'a Record,
    facts: Option<&'a Facts>,
    coach: Coach,
}

impl Reviewer<'_> {
    fn turning_point(&self, ply: Ply, verdict: &Verdict) -> Option<TurningPoint> {
        let (game, path) = (self.game, Path::to(self.game, ply));
        let (position, own) = (&path.position, ply.side_to_move() == game.side);
        let (played, best) =
            (game.moves[ply.index()].to_move(position)?, verdict.best.to_move(position)?);
        let account = Account::against(
            position,
            path.moves.last().copied(),
            verdict.cause.as_ref()?,
            verdict.class,
        );
        let [wp_before, wp_after] =
            [verdict.before, verdict.after].map(|it| tenths(it.wp(game.side)));
        let arrows = [arrow(played, ArrowKind::Habitual), arrow(best, ArrowKind::Recommended)];
        let glyph = verdict.class.glyph().map_or("", |(glyph, _)| glyph);
        let san_played = san(position, played);
        Some(TurningPoint {
            ply: ply.0,
            own,
            decisive: self.record.turning_point().is_some_and(|it| it.ply == ply),
            fen: fen(position),
            last_move: path.last_move(),
            best: san(position, best),
            line: better_line(position, &account),
            cause: <&str>::from(verdict.point().kind()).to_owned(),
            class: verdict.class,
            provisional: verdict.is_provisional(),
            eval_before: verdict.before,
            eval_after: verdict.after,
            wp_before,
            wp_after,
            arrows: arrows.into_iter().flatten().collect(),
            title: format!("{}{glyph}", numbered(position, &[played])),
            verdict: self.coach.turn(own, verdict.class, [wp_before, wp_after]),
            text: self.coach.tell(&account, position, game.side, game.rating),
            habits: match self.facts.filter(|_| own) {
                Some(facts) => {
                    self.habits(facts, ply, &PositionKey::of(position).epd(), &san_played)
                }
                None => Vec::new(),
            },
            played: san_played,
        })
    }

    fn habits(&self, facts: &Facts, ply: Ply, epd: &str, played: &str) -> Vec<OldHabit> {
        let mistake = self.record.own.mistakes.iter().find(|it| it.ply == ply);
        let weaknesses = facts.weaknesses.iter().filter(|it| {
            Topic::named(&it.id).zip(mistake).is_some_and(|(topic, mistake)| topic.holds(mistake))
        });
        let pages = (facts.positions.iter())
            .filter(|page| page.members.iter().any(|it| it.epd == epd && it.played == played));
        let all = (pages.map(|it| (&it.id, &it.title, it.games)))
            .chain(weaknesses.map(|it| (&it.id, &it.title, it.games)));
        // A page of one game may be this very game's.
        (all.filter(|&(.., games)| games > 1))
            .map(|(id, title, games)| OldHabit {
                id: id.clone(),
                title: title.clone(),
                games,
                text: self.coach.old_habit(title, games),
            })
            .collect()
    }
}
