//! What a page says of the player's own games.

use shakmaty::Chess;

use crate::analysis::collection::{Collection, Entry};
use crate::analysis::errors::{Games, Lapse};
use crate::analysis::findings::Finding;
use crate::analysis::publish::Proof;
use crate::analysis::repertoire::prepared::Departure;
use crate::analysis::repertoire::results;
use crate::analysis::repertoire::tree::{self, Passage};
use crate::base::phrase::count;
use crate::chess::notation::{numbered, san};
use crate::chess::{Outcome, PackedMove, Ply};
use crate::facts::{Example, Member, MoveRecord, Results, TrackRecord, VIEWER_PORT};
use crate::games::Game;

pub(super) fn member(collection: &Collection, lapse: &Lapse) -> Member {
    Member {
        game: collection[lapse.game].game.id.clone(),
        ply: lapse.ply.0,
        epd: lapse.choice.position.epd(),
        played: lapse.san.clone(),
    }
}

/// For a page of one position, in which nothing has gone wrong.
pub(super) fn at(
    collection: &Collection,
    position: &Chess,
    passages: &[Passage],
    habitual: Option<PackedMove>,
) -> TrackRecord {
    let mut moves = tree::moves(passages);
    // Only four moves fit, and the habitual one must be among them.
    if let Some(at) = moves.iter().position(|it| Some(it.0) == habitual).filter(|&at| at > 3) {
        moves.swap(3, at);
    }
    let moves = moves.iter().take(4).filter_map(|(played, same)| {
        let Results { games, wins, draws, losses, .. } = results::along(collection, same);
        Some(MoveRecord {
            san: san(position, played.to_move(position)?),
            games,
            wins,
            draws,
            losses,
        })
    });
    TrackRecord {
        reached: passages.len(),
        results: results::along(collection, passages),
        here: 0,
        moves: moves.collect(),
        positions: usize::from(!passages.is_empty()),
        punished: 0,
        harmless: 0,
        notes: Vec::new(),
    }
}

pub(super) fn of_finding(games: Games, proof: &Proof, position: &Chess) -> TrackRecord {
    let (finding, head, scout) = (&proof.finding, &proof.finding.head, games.scout);
    let visits = head.moves_beside(games.positions).into_iter().flat_map(|(_, visits)| visits);
    let passages = Vec::from_iter(visits.map(|it| Passage {
        game: it.game,
        ply: it.ply,
        next: Some(it.played),
    }));
    let premoves = finding.members.iter().filter(|member| member.premove).count();
    let you = if scout { "they" } else { "you" };
    let notes = [
        preparation(games, head).filter(|_| !scout),
        (!finding.is_one_idea()).then(|| {
            format!(
                "What these games share is {}.",
                head.verdict.point().theme().describe(head.ply.side_to_move())
            )
        }),
        (premoves >= 2)
            .then(|| format!("In {} {you} moved at once, as a premove.", count(premoves, "game"))),
    ];
    TrackRecord {
        here: finding.here(),
        positions: finding.positions(),
        punished: finding.members.iter().filter(|member| member.punished == Some(true)).count(),
        harmless: proof.harmless.games,
        notes: notes.into_iter().flatten().collect(),
        ..at(games.collection, position, &passages, Some(head.choice.played))
    }
}

/// Where the game that the diagram is from left the lines of `content/repertoire.pgn`.
fn preparation(games: Games, head: &Lapse) -> Option<String> {
    let (path, moves) = games.collection[head.game].path(Ply(head.ply.0 + 1));
    let name = |ply: Ply, played| numbered(&path[ply.index()], &[played]);
    let played = |ply: Ply| name(ply, moves[ply.index()]);
    Some(
        match games.prepared.departure(
            head.ply.side_to_move(),
            games.collection.has_one_colour(),
            &path,
            &moves,
        )? {
            Departure::Followed(ply) if ply == head.ply => {
                format!("{} is in your preparation: change it there.", played(ply))
            }
            Departure::Followed(ply) => format!("Your preparation ends with {}.", played(ply)),
            Departure::Left(ply, prepared) if ply.side_to_move() == head.ply.side_to_move() => {
                let instead = name(ply, *prepared.first()?);
                format!("You left your preparation with {}; it has {instead}.", played(ply))
            }
            Departure::Left(ply, _) => {
                format!("{} left your preparation with {}.", ply.side_to_move(), played(ply))
            }
        },
    )
}

/// A loss and an escape, against different opponents, where the games allow.
pub(super) fn examples(collection: &Collection, finding: &Finding) -> Vec<Example> {
    let best = |lost: bool, other: Option<&Entry>| {
        (finding.members.iter().map(|member| (member, &collection[member.game])))
            .filter(|(_, entry)| {
                other.is_none_or(|other| other.game.opponent != entry.game.opponent)
            })
            .max_by_key(|(member, entry)| {
                let ended_so = (entry.game.outcome == Outcome::Loss) == lost;
                (
                    member.san == finding.head.san,
                    ended_so,
                    member.choice == finding.head.choice,
                    member.game,
                )
            })
    };
    let loss = best(true, None);
    let both = loss.into_iter().chain(best(false, loss.map(|(_, entry)| entry)));
    both.map(|(member, entry)| example(entry, member.ply.0)).collect()
}

pub(super) fn example(entry: &Entry, ply: u16) -> Example {
    let game = &entry.game;
    Example {
        game: game.id.clone(),
        date: game.date().map(|date| date.to_string()),
        rating: game.rating,
        opponent_rating: game.opponent_rating,
        result: game.outcome,
        moves: game.moves.len().div_ceil(2),
        link: game.link.clone(),
        viewer: viewer(game, ply),
    }
}

pub(super) fn viewer(game: &Game, ply: u16) -> String {
    format!("http://localhost:{VIEWER_PORT}/?replay={}&ply={ply}", game.id)
}
