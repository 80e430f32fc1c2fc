//! The half of the idea that is about the better move.

use super::{Text, onward, story};
use crate::board::aims::{Aim, aims};
use crate::board::gains::{Gain, GainKind};
use crate::board::line::Line;
use crate::facts::Kind;
use crate::words::Page;
use crate::words::clauses::{self};
use crate::words::topic::Topic;
use crate::words::voice::{bare, list, material, moves, mv};
use shakmaty::Position;

/// The better move, what it does at once, and what it leads to.
pub(super) fn better(page: &Page) -> Text {
    let (v, reading) = (page.voice, &page.reading);
    let (good, bad) = (&reading.good, &reading.bad);
    if good.plies() == 0 {
        return Text::new();
    }
    let best = mv(good, 0);
    let mut aims = aims(good, bad);
    if let Topic::Neglects(lead) = page.topic {
        aims.sort_by_key(|aim| *aim != lead);
    }
    aims.sort_by_key(|aim| *aim == Aim::Checks);
    aims.truncate(2);
    let does: Vec<String> =
        aims.iter().filter_map(|&aim| clauses::aim(v, good, bad, aim)).collect();
    let does = list(&does);
    let mut text = vec![(
        0,
        match page.case.kind {
            _ if does.is_empty() => match plan(good) {
                Some(plan) => format!("Better is {best}, with {plan} to follow."),
                None => format!("Better is {}.", moves(good, 0, 3)),
            },
            Kind::Drift => format!("The better plan starts with {best}, which {does}."),
            _ => v.pick([
                format!("Instead, {best} {does}."),
                format!("The right move is {best}, which {does}."),
                format!("Play {best}: it {does}."),
                format!("Compare {best}, which {does}."),
            ]),
        },
    )];
    let feared = matches!(page.topic, Topic::Loses(..) | Topic::Allows(_));
    let same_reply =
        feared && bad.step(1).zip(good.step(1)).is_some_and(|(a, b)| a.played == b.played);
    let mut gains = reading.forgone.clone();
    let attacked = |gain: &Gain| {
        aims.iter().any(|aim| matches!(aim, Aim::Attacks { .. }))
            && matches!(gain.kind, GainKind::Chase { .. })
    };
    let retreat = gains.iter().find(|gain| gain.ply == 0 && attacked(gain)).and(good.step(1));
    gains.retain(|gain| gain.ply > if same_reply { 2 } else { 0 });
    let told = story(v, good, v.player, &gains, if retreat.is_some() { 1 } else { 2 });
    if let Some(retreat) = retreat {
        text.push((2, format!("{} has to spend a move on {}.", v.opponent, mv(good, retreat.ply))));
    } else if same_reply && good.plies() > 2 {
        let why =
            clauses::purpose(v, good, 2).map(|why| format!(", which {why}")).unwrap_or_default();
        text.push((
            1,
            format!("If {} comes anyway, you have {}{why}.", bare(good, 1), mv(good, 2)),
        ));
    }
    let planned = aims.iter().any(|aim| matches!(aim, Aim::Prepares { .. } | Aim::Reroutes { .. }));
    if !told.is_empty() {
        text.push((
            2,
            onward(
                v.pick(["In that line", "Further on,", "As play goes on,"]),
                &told.join(", and "),
            ),
        ));
    } else if let Some(plan) = plan(good).filter(|_| !does.is_empty() && !same_reply && !planned) {
        text.push((
            4,
            v.pick([
                format!("Later in the line you play {plan}."),
                format!("The follow-up includes {plan}."),
            ]),
        ));
    }
    text.extend(
        reading
            .won
            .iter()
            .map(|win| (3, format!("Along the way you even win {}.", material(&win.spoils))))
            .filter(|_| reading.won.as_ref().is_some_and(|win| win.spoils.given.is_empty())),
    );
    text
}

/// The quiet moves among the player's next three.
fn plan(good: &Line) -> Option<String> {
    let quiet = [2, 4, 6]
        .into_iter()
        .filter_map(|ply| good.step(ply))
        .filter(|step| step.victim.is_none() && !step.before.is_check());
    let moves: Vec<String> = quiet.take(2).map(|step| bare(good, step.ply)).collect();
    (!moves.is_empty()).then(|| list(&moves))
}
