//! The page of a position that the player has chosen, or of a line that scores poorly.

use shakmaty::Position;

use super::diagram::{Diagram, Path};
use super::record::{self, example};
use crate::analysis::cause::Scored;
use crate::analysis::collection::Named;
use crate::analysis::errors::Games;
use crate::analysis::positions::is_usual;
use crate::analysis::publish::PositionProof;
use crate::analysis::repertoire::results;
use crate::analysis::repertoire::tree::Passage;
use crate::chess::openings::Opening;
use crate::chess::{Outcome, PositionKey, parse_fen, replay};
use crate::facts::{Kind, Member, Page, Thread, TrackRecord};
use crate::rules::Rules;
use crate::words::{self, PoorLine};

pub fn page(rules: &dyn Rules, games: Games, proof: &PositionProof) -> Page {
    let (collection, passages) = (games.collection, &proof.passages);
    let position = parse_fen(&proof.fen).expect("a proof's position was written by pirc");
    let path = Path { position, ..Path::of(&proof.route) };
    let (position, last_move) = (&path.position, path.moves.last().copied());
    let habitual = proof.refuted.as_ref().map(|it| it.line[0]);
    let wrong =
        Vec::from_iter(passages.iter().filter(|it| habitual.is_some() && it.next == habitual));
    let played = Vec::from_iter(passages.iter().filter_map(|passage| passage.next));
    let usual = habitual.is_some_and(|habitual| is_usual(rules, &played, habitual));

    let also_good = proof.advised.also_good.and_then(|other| other.to_move(position));
    let mistake = proof.refuted.as_ref().map(|refuted| words::Case {
        position,
        last_move,
        cause: &refuted.cause,
        class: refuted.verdict.class,
        kind: proof.kind,
        thread: Thread::Position,
        also_good,
        usual,
        games: wrong.len(),
        other_moves: 0,
        scout: games.scout,
        rating: collection.rating(),
        related: 0,
        harmless: &[],
        drill: None,
    });
    let overall = results::of(collection, collection.iter().map(|(game, _)| game));
    let part = results::poor_part(rules, collection, passages, &overall);
    let unless = part.and_then(|(commonest, _)| commonest);
    let (with, without): (Vec<Passage>, Vec<Passage>) =
        passages.iter().partition(|it| it.next == unless.or(proof.advised.line.first().copied()));
    let poor = PoorLine {
        results: part.map_or_else(|| results::along(collection, passages), |(_, results)| results),
        unless: unless.and_then(|it| it.to_move(position)),
        split: [with, without].map(|some| results::along(collection, &some)),
        first_error_move: proof.first_error_move,
    };
    let way = replay(&Default::default(), &proof.route).0;
    let opening = Opening::of(position).or_else(|| Opening::deepest(&way));
    let better =
        Scored::new(position, replay(position, &proof.advised.line).1, proof.advised.eval_best);
    let draft = words::draft_position(&words::PositionCase {
        better: &better,
        last_move,
        also_good,
        scout: games.scout,
        rating: collection.rating(),
        name: opening.as_ref().map(|it| it.variation().unwrap_or(it.family())),
        mistake,
        poor: (proof.kind == Kind::Line).then_some(poor),
    });

    let (family, system) = match passages
        .iter()
        .rfind(|it| collection[it.game].game.moves.starts_with(&proof.route))
    {
        Some(last) => collection.names_at(last.game, last.ply),
        None => Named::of_opening(opening.as_ref(), position.turn().into()),
    };
    let diagram = Diagram {
        id: &proof.id,
        kind: proof.kind,
        path: &path,
        family: &family,
        system: &system,
        advised: &proof.advised,
        refuted: proof.refuted.as_ref(),
        checks: &proof.checks,
    };
    let record =
        TrackRecord { here: wrong.len(), ..record::at(collection, position, passages, habitual) };
    let page = diagram.page(collection, draft, record);
    let member = |it: &&Passage| Member {
        game: collection[it.game].game.id.clone(),
        ply: it.ply.0,
        epd: PositionKey::of(position).epd(),
        played: page.habitual.clone(),
    };
    // The last loss, and the last game that was none.
    let examples = [true, false].into_iter().filter_map(|lost| {
        let it = passages
            .iter()
            .rfind(|it| (collection[it.game].game.outcome == Outcome::Loss) == lost)?;
        Some(example(&collection[it.game], it.ply.0))
    });
    Page {
        usual,
        games: wrong.len(),
        members: wrong.iter().map(member).collect(),
        trend: proof.trend.clone(),
        examples: examples.collect(),
        ..page
    }
}
