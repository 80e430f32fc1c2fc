//! One page's facts, as drafted from its proof.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use super::record::{examples, member, record};
use crate::analysis::cause::Scored;
use crate::analysis::collection::{Collection, GameIx};
use crate::analysis::errors::Games;
use crate::analysis::findings::Bond;
use crate::analysis::largest_first;
use crate::analysis::likeness::Placement;
use crate::analysis::publish::Proof;
use crate::chess::notation::{fen, numbered, san, sans};
use crate::chess::{PackedMove, Ply, replay};
use crate::facts::{Arrow, ArrowKind, Drill, Page};
use crate::games::Game;
use crate::rules::Rules;
use crate::words;

pub const TEXT_FIELDS: [&str; 5] = ["title", "idea", "pattern", "lesson", "rule"];

/// A game up to one of its positions.
pub(super) struct Path {
    pub moves: Vec<Move>,
    pub position: Chess,
}

impl Path {
    pub fn to(game: &Game, ply: Ply) -> Self {
        let (mut positions, moves) =
            replay(&Chess::default(), &game.moves[..ply.index().min(game.moves.len())]);
        Self { moves, position: positions.pop().unwrap_or_default() }
    }

    pub fn last_move(&self) -> Option<[String; 2]> {
        self.moves.last().and_then(|&last| squares(last))
    }
}

/// A proof with its moves unpacked.
struct Unpacked<'a> {
    proof: &'a Proof,
    scout: bool,
    path: Path,
    line: Vec<Move>,
    /// From the habitual move on.
    refutation: Vec<Move>,
    related: Vec<Chess>,
    harmless: Vec<Chess>,
    drill: Option<(Path, Scored, GameIx)>,
}

pub fn pages(rules: &dyn Rules, games: Games, proofs: &[Proof], scout: bool) -> Vec<Page> {
    let page = |proof| {
        let unpacked = Unpacked::of(games.collection, proof, scout);
        let draft =
            words::draft(&unpacked.case(games)).expect("a page's cause is that of its diagram");
        unpacked.page(rules, games, draft)
    };
    proofs.iter().map(page).collect()
}

impl<'a> Unpacked<'a> {
    fn of(collection: &Collection, proof: &'a Proof, scout: bool) -> Self {
        let (finding, head) = (&proof.finding, &proof.finding.head);
        let path = Path::to(&collection[head.game].game, head.ply);
        let elsewhere = finding.members.iter().filter(|member| {
            finding.is_look_alike() && member.choice.position != head.choice.position
        });
        Self {
            line: replay(&path.position, &proof.line).1,
            refutation: replay(
                &path.position,
                &[&[head.choice.played], &proof.refutation[..]].concat(),
            )
            .1,
            related: largest_first(elsewhere, |member| &member.choice.position)
                .iter()
                .map(|(_, same)| same[0].position())
                .collect(),
            harmless: proof
                .harmless
                .positions
                .iter()
                .map(|(position, ply)| position.position_at(*ply))
                .collect(),
            drill: proof.drill.as_ref().map(|drill| {
                let path = Path::to(&collection[drill.game].game, drill.ply);
                let answer =
                    Scored::new(&path.position, replay(&path.position, &drill.line).1, drill.score);
                (path, answer, drill.game)
            }),
            proof,
            scout,
            path,
        }
    }

    fn case(&self, games: Games) -> words::Case<'_> {
        let (proof, finding, position) = (self.proof, &self.proof.finding, &self.path.position);
        words::Case {
            position,
            last_move: self.path.moves.last().copied(),
            cause: &proof.cause,
            class: proof.verdict.class,
            kind: finding.id.kind,
            also_good: proof.also_good.and_then(|other| other.to_move(position)),
            usual: games.positions.is_usual(&finding.head.choice),
            games: finding.members.len(),
            other_moves: (finding.members.iter())
                .filter(|_| finding.bond == Bond::Position)
                .filter(|member| member.verdict.played_motif != finding.advice.avoid)
                .count(),
            scout: self.scout,
            rating: games.collection.rating(),
            related: self.related.len(),
            harmless: &self.harmless,
            drill: (self.drill.as_ref()).map(|(path, answer, _)| words::DrillCase {
                answer,
                last_move: path.moves.last().copied(),
            }),
        }
    }

    fn page(&self, rules: &dyn Rules, games: Games, draft: words::Draft) -> Page {
        let (proof, finding, position) = (self.proof, &self.proof.finding, &self.path.position);
        let (collection, side) = (games.collection, finding.head.ply.side_to_move());
        let own_arrows =
            [(self.refutation[0], ArrowKind::Habitual), (self.line[0], ArrowKind::Recommended)]
                .into_iter()
                .filter_map(|(played, kind)| arrow(played, kind));
        let threats = draft.threats.iter().map(|(from, to)| Arrow {
            from: from.to_string(),
            to: to.to_string(),
            kind: ArrowKind::Threat,
        });
        let families = largest_first(&collection.entries, |entry| &entry.family);
        Page {
            id: proof.id.clone(),
            kind: finding.id.kind,
            title: draft.title,
            fen: fen(position),
            color: side,
            family: finding.family.title.clone(),
            family_index: families
                .iter()
                .position(|(family, _)| **family == finding.family)
                .unwrap_or(0),
            system: finding.system.title.clone(),
            moves_to_here: numbered(&Chess::default(), &self.path.moves),
            last_move: self.path.last_move(),
            habitual: finding.head.san.clone(),
            usual: games.positions.is_usual(&finding.head.choice),
            recommended: san(position, self.line[0]),
            also_good: proof
                .also_good
                .and_then(|other| other.to_move(position))
                .map(|other| san(position, other)),
            line: sans(position, &self.line),
            line_text: numbered(position, &self.line),
            refutation: sans(position, &self.refutation),
            refutation_text: numbered(position, &self.refutation),
            eval_best: proof.eval_best,
            eval_habitual: proof.verdict.after,
            eval_line_end: proof.eval_line_end,
            line_verdict: words::verdict(proof.eval_line_end),
            refutation_verdict: words::verdict(proof.verdict.after),
            wp_best: tenths(proof.verdict.before.wp(side)),
            wp_habitual: tenths(proof.verdict.after.wp(side)),
            wp_loss: tenths(proof.verdict.loss),
            class: proof.verdict.class,
            games: finding.members.len(),
            confident: finding.is_confident(rules),
            members: finding.members.iter().map(|lapse| member(collection, lapse)).collect(),
            record: record(games, proof, position, self.scout),
            trend: proof.trend.clone(),
            arrows: own_arrows.chain(threats).collect(),
            key_squares: draft.key_squares.iter().map(ToString::to_string).collect(),
            shared_squares: self.shared_squares(),
            idea: draft.idea,
            pattern: draft.pattern,
            lesson: draft.lesson,
            rule: draft.rule,
            counted: draft.counted,
            drafted: TEXT_FIELDS.map(str::to_owned).into(),
            drill: self.drill.as_ref().map(|(path, Scored { line, .. }, game)| Drill {
                fen: fen(&path.position),
                last_move: path.last_move(),
                question: draft.question.unwrap_or_default(),
                answer: san(&path.position, line.moves()[0]),
                answer_text: draft
                    .answer_text
                    .unwrap_or_else(|| numbered(&path.position, &line.moves()[..1])),
                game: collection[*game].game.id.clone(),
            }),
            examples: examples(collection, finding),
            checks: proof.checks.iter().cloned().chain([draft.check]).collect(),
        }
    }

    fn shared_squares(&self) -> Vec<String> {
        let shared = self
            .related
            .iter()
            .map(|other| Placement::of(&self.path.position).shared(Placement::of(other)));
        shared
            .reduce(|all, these| all & these)
            .into_iter()
            .flatten()
            .map(|square| square.to_string())
            .collect()
    }
}

pub(super) fn arrow(played: Move, kind: ArrowKind) -> Option<Arrow> {
    squares(played).map(|[from, to]| Arrow { from, to, kind })
}

pub(super) fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn squares(played: Move) -> Option<[String; 2]> {
    match PackedMove::from(played).uci() {
        UciMove::Normal { from, to, .. } => Some([from, to].map(|square| square.to_string())),
        _ => None,
    }
}
