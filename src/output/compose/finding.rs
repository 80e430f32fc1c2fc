//! A finding's page, as drafted from its proof.

use shakmaty::{Chess, Position};

use super::diagram::{Diagram, Path};
use super::record::{examples, member, of_finding};
use crate::analysis::cause::Scored;
use crate::analysis::errors::Games;
use crate::analysis::findings::Finding;
use crate::analysis::largest_first;
use crate::analysis::likeness::Placement;
use crate::analysis::publish::Proof;
use crate::analysis::repertoire::steering::{Fit, Way};
use crate::board::line::Line;
use crate::chess::notation::{fen, numbered, san};
use crate::chess::{Ply, replay};
use crate::facts::{Drill, Page, Scouting, Thread};
use crate::rules::Rules;
use crate::words::{self, Prospect, Reader, Voice};

pub fn page(rules: &dyn Rules, games: Games, proof: &Proof) -> Page {
    let (collection, finding, head) = (games.collection, &proof.finding, &proof.finding.head);
    let path = Path::to(&collection[head.game].game, head.ply);
    let (related, usual) = (related(finding), games.positions.is_usual(rules, &head.choice));
    let harmless =
        proof.harmless.positions.iter().map(|(position, ply)| position.position_at(*ply));
    let drill = proof.drill.as_ref().map(|drill| {
        let (game, path) =
            (&collection[drill.game].game, Path::to(&collection[drill.game].game, drill.ply));
        let answer =
            Scored::new(&path.position, replay(&path.position, &drill.line).1, drill.score);
        (game, path, answer)
    });
    let others =
        finding.members.iter().filter(|it| it.verdict.played_motif != finding.advice.avoid);
    let case = words::Case {
        position: &path.position,
        last_move: path.moves.last().copied(),
        cause: &proof.refuted.cause,
        class: proof.refuted.verdict.class,
        kind: finding.id.kind,
        thread: finding.thread,
        also_good: proof.advised.also_good.and_then(|other| other.to_move(&path.position)),
        usual,
        games: finding.members.len(),
        other_moves: if finding.thread == Thread::Setup { 0 } else { others.count() },
        scout: games.scout,
        rating: collection.rating(),
        related: related.len(),
        harmless: &Vec::from_iter(harmless),
        drill: (drill.as_ref()).map(|(_, path, answer)| words::DrillCase {
            answer,
            last_move: path.moves.last().copied(),
        }),
    };
    let mut draft = words::draft(&case).expect("a page's cause is that of its diagram");
    let drill = drill.as_ref().map(|(game, path, Scored { line, .. })| Drill {
        fen: fen(&path.position),
        last_move: path.last_move(),
        question: draft.question.take().unwrap_or_default(),
        answer: san(&path.position, line.moves()[0]),
        answer_text: (draft.answer_text.take())
            .unwrap_or_else(|| numbered(&path.position, &line.moves()[..1])),
        game: game.id.clone(),
    });
    let diagram = Diagram {
        id: &proof.id,
        kind: finding.id.kind,
        path: &path,
        family: &finding.family,
        system: &finding.system,
        advised: &proof.advised,
        refuted: Some(&proof.refuted),
        checks: &proof.checks,
    };
    let shared = related.iter().map(|it| Placement::of(&path.position).shared(Placement::of(it)));
    let shared = shared.reduce(|all, these| all & these).into_iter().flatten();
    let (mut record, scouting) = (
        of_finding(games, proof, &path.position),
        games.scout.then(|| scouting(games, proof, &path)),
    );
    record.notes.splice(..0, scouting.iter().map(|it| it.text.clone()));
    Page {
        thread: finding.thread,
        usual,
        games: finding.members.len(),
        confident: finding.is_confident(rules),
        members: finding.members.iter().map(|lapse| member(collection, lapse)).collect(),
        trend: proof.trend.clone(),
        scouting,
        shared_squares: shared.map(|square| square.to_string()).collect(),
        drill,
        examples: examples(collection, finding),
        ..diagram.page(collection, draft, record)
    }
}

/// The members' positions besides the diagram, the commonest first.
fn related(finding: &Finding) -> Vec<Chess> {
    let elsewhere = (finding.members.iter())
        .filter(|it| finding.is_look_alike() && it.choice.position != finding.head.choice.position);
    let by_position = largest_first(elsewhere, |member| &member.choice.position);
    by_position.iter().map(|(_, same)| same[0].position()).collect()
}

fn scouting(games: Games, proof: &Proof, path: &Path) -> Scouting {
    let (finding, position) = (&proof.finding, &path.position);
    let way = Way::to(games, finding.head.game, finding.head.ply);
    let own_move = |ply: Ply| {
        let before = Path::to(&games.collection[finding.head.game].game, ply).position;
        numbered(&before, &path.moves[ply.index()..=ply.index()])
    };
    let fit = match way.fit {
        Fit::Unknown => None,
        Fit::Fits => Some(Ok(())),
        Fit::Leaves(ply) => Some(Err(own_move(ply))),
    };
    let best = Line::new(position, replay(position, &proof.advised.line).1);
    let prospect = Prospect {
        likelihood: way.likelihood,
        erred: [finding.here(), finding.reached],
        best: (&best, proof.advised.eval_best),
        fit,
    };
    Scouting {
        likelihood: way.likelihood,
        fits: prospect.fit.as_ref().map(Result::is_ok),
        text: Voice::new(position.turn(), Reader::default()).prospect(&prospect),
    }
}
