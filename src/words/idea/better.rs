//! The half of the idea that is about the better move.

use shakmaty::Position;

use super::{Text, story};
use crate::base::phrase::list;
use crate::board::aims::Aim;
use crate::board::flaws::Flaw;
use crate::board::gains::{Gain, GainKind};
use crate::board::lapse::Lapse;
use crate::board::line::{Line, Step};
use crate::board::pieces::Placed;
use crate::board::point::Point;
use crate::board::structure::scope;
use crate::board::tactics::{Win, explain};
use crate::board::timing::postponed;
use crate::facts::Kind;
use crate::words::voice::{Voice, bare, material, moves, mv, name};
use crate::words::{Page, clauses};

/// The better move, what it does at once, and what it leads to.
pub fn better(page: &Page) -> Text {
    let (v, reading) = (page.voice, &page.reading);
    let (good, bad) = (&reading.good, &reading.bad);
    if good.plies() == 0 {
        return Text::new();
    }
    let mut aims = page.diagnosis.aims.clone();
    aims.sort_by_key(|&aim| page.topic() != Some(&Point::Neglects(aim)));
    if let Some(kept) = kept_guard(page).filter(|kept| !aims.contains(kept)) {
        aims.insert(aims.len().min(1), kept);
    }
    aims.truncate(if matches!(aims.first(), Some(Aim::Regains { .. })) { 1 } else { 2 });
    let does = aims.iter().filter_map(|&aim| {
        let named = page.story() == Some(&Point::Neglects(aim));
        named.then(|| clauses::again(v, aim)).flatten().or_else(|| clauses::aim(v, good, bad, aim))
    });
    let mut does: Vec<String> = does.collect();
    if page.topic() == Some(&Point::Mated) && !aims.contains(&Aim::StopsMate) {
        does = vec!["avoids that mate".to_owned()];
    }
    let mut text = vec![(0, recommend(page, &list(&does)))];

    text.extend(more_room(page).map(|room| (3, room)));

    let mut from = 1;
    if let Some(&Aim::Regains { ply }) = aims.first() {
        text.extend(explain(good, ply).map(|win| (0, regain(v, good, 0, &win))));
        from = ply + 1;
    }
    let feared = matches!(page.topic(), Some(Point::Loses(..) | Point::Allows(_)));
    if feared && from == 1 && good.plies() > 2 && bad.moves().get(1) == good.moves().get(1) {
        let why = clauses::purpose(v, good, 2).map(|why| format!(", which {why}"));
        let (reply, has) = (bare(good, 1), v.does(v.player, "have"));
        text.push((
            1,
            format!("If {reply} comes anyway, {has} {}{}.", mv(good, 2), why.unwrap_or_default()),
        ));
        from = 3;
    }
    let mut gains = reading.forgone.clone();
    gains.sort_by_key(|&gain| page.topic() != Some(&Point::Forgoes(gain)));
    // What the move itself brings for good is not among its aims.
    gains.retain(|gain| gain.ply >= from || gain.kind.is_lasting() && gain.ply == 0);
    let is_lead = |gain: &Gain| matches!(gain.kind, GainKind::Development { .. });
    gains.retain(|gain| !is_lead(gain) || !reading.conceded.iter().any(is_lead));
    let gains = story::choose(v, good, v.player, &gains, 0, 1);
    let rank = if matches!(page.topic(), Some(Point::Forgoes(_))) { 0 } else { 3 };
    let told = match gains[..] {
        [gain] if gain.ply == 0 => {
            vec![format!("It also {}.", clauses::gain(v, good, v.player, gain))]
        }
        _ => story::tell(v, good, v.player, &gains, from),
    };
    text.extend(told.into_iter().map(|told| (rank, told)));
    if let Some(win) = reading.won.as_ref().filter(|win| win.spoils.given.is_empty()) {
        text.push((
            2,
            format!(
                "By the end of that line {} won {}.",
                v.does(v.player, "have"),
                material(&win.spoils)
            ),
        ));
    } else if gains.is_empty() && from == 1 && !v.scout() {
        text.extend(follow_up(page, &aims).map(|next| (4, next)));
    }
    text
}

/// How the two squares compare, where both moves are with one piece and the better has more room.
fn more_room(page: &Page) -> Option<String> {
    let (played, best) = (page.reading.bad.step(0)?, page.reading.good.step(0)?);
    let [less, more] = [played, best].map(|step| scope(step.after.board(), step.piece));
    (page.flaw() == Some(Flaw::OtherSquare) && more >= less + 2).then(|| {
        let (noun, goal, to) = (name(best.piece.role), best.piece.square, played.piece.square);
        format!("From {goal} the {noun} has {more} squares to go to, against {less} from {to}.")
    })
}

/// The guard that the played move gives up at the cost of material, if the better move keeps it.
fn kept_guard(page: &Page) -> Option<Aim> {
    let Some(&Point::Loses(_, Some(Lapse::Unguards(square)))) = page.topic() else {
        return None;
    };
    let (guard, board) = (page.reading.bad.step(0)?.was, page.reading.good.board(1));
    (guard.stands_on(board) && board.attacks_from(guard.square).contains(square))
        .then_some(Aim::KeepsGuard { guard, square })
}

/// How the material that the move at `ply` gives up comes back.
pub fn regain(v: Voice, line: &Line, ply: usize, win: &Win) -> String {
    let (blow, back) = (mv(line, win.ply), mv(line, win.capture));
    if win.ply <= ply || win.ply == win.capture {
        return format!("After {} the material is back.", moves(line, ply + 1, win.capture + 1));
    }
    let (way, does) = (moves(line, ply + 1, win.ply), clauses::tactic(v, line, win));
    format!("After {way} comes {blow}, which {does}, and {back} wins the material back.")
}

fn recommend(page: &Page, does: &str) -> String {
    let (v, good) = (page.voice, &page.reading.good);
    let (best, player) = (mv(good, 0), v.who(v.player));
    match page.case.kind {
        _ if does.is_empty() && v.scout() => format!("Be ready for {best}, which is better."),
        _ if does.is_empty() => format!("Better is {best}."),
        _ if v.scout() => v.pick(texts![
            "Be ready for the better {best}, which {does}.",
            "{player} should play {best}, which {does}.",
        ]),
        Kind::Drift => format!("The better plan starts with {best}, which {does}."),
        _ => v.pick(texts![
            "Better is {best}, which {does}.",
            "Instead, {best} {does}.",
            "Play {best}: it {does}.",
            "The move to learn is {best}, which {does}.",
        ]),
    }
}

/// How the better line goes on, where it gains nothing that has a name.
fn follow_up(page: &Page, aims: &[Aim]) -> Option<String> {
    let (v, good) = (page.voice, &page.reading.good);
    if let Some(ply) = postponed(good, page.case.mistake.played) {
        let played = bare(good, ply);
        return Some(v.pick(texts![
            "There is still time for {played} afterwards: it is the order that matters.",
            "Only then comes {played}.",
        ]));
    }
    if let Some(&Aim::Break { target }) = aims.first()
        && let Some(fate) = fate(page, target)
    {
        return Some(fate);
    }
    let planned = aims.iter().any(|aim| matches!(aim, Aim::Prepares { .. } | Aim::Reroutes { .. }));
    let plan = plan(good).filter(|_| !planned && (!v.novice || aims.len() < 2))?;
    Some(v.pick(texts![
        "The plan goes on with {plan}.",
        "In the line shown you follow up with {plan}."
    ]))
}

/// What becomes of the pawn that the better move challenges.
fn fate(page: &Page, pawn: Placed) -> Option<String> {
    let (v, good) = (page.voice, &page.reading.good);
    let step = good.steps().skip(1).find(|step| step.was == pawn || step.victim == Some(pawn))?;
    let (played, file, whose) = (mv(good, step.ply), pawn.square.file(), v.whose(pawn.color));
    Some(match step.victim {
        None => format!("In the line shown the pawn pushes on with {played}."),
        Some(_) if step.was == pawn => {
            let recapture = good.is_taken(step.ply).then(|| moves(good, step.ply, step.ply + 2))?;
            format!("In the line shown {recapture} exchanges {whose} {file}-pawn.")
        }
        Some(_) => format!("In the line shown {played} then removes {whose} {file}-pawn."),
    })
}

/// The player's next moves, as long as they are quiet ones that nothing forces.
pub fn plan(good: &Line) -> Option<String> {
    let next = [2, 4, 6].into_iter().filter_map(|ply| good.step(ply));
    // A piece that is defended may still step back from an exchange.
    let is_chased = |step: &Step| {
        let reach = |last: Step| step.before.board().attacks_from(last.piece.square);
        good.step(step.ply - 1).is_some_and(|last| reach(last).contains(step.was.square))
    };
    let quiet = next.filter(|step| step.is_unforced() && !(step.was.is_piece() && is_chased(step)));
    let moves: Vec<String> = quiet.take(2).map(|step| bare(good, step.ply)).collect();
    (moves.len() == 2).then(|| list(&moves))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{after, parse_line};

    #[test]
    fn a_retreat_from_an_exchange_is_no_part_of_a_plan() {
        let start = after("e4 c5 c3 e6 d4 d5 e5 cxd4 cxd4 Nc6");
        let plan = |moves| plan(&Line::new(&start, parse_line(&start, moves).unwrap()));
        assert_eq!(plan("Nf3 Nge7 Bd3 Nb4 Be2 Nf5 O-O").unwrap(), "Bd3 and O-O");
        assert_eq!(plan("Nf3 Nge7 Bd3 Nb4 Be2"), None);
    }
}
