//! What every position's page has: its diagram, its lines and its drafted words.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move, Position};

use crate::analysis::collection::{Collection, Named};
use crate::analysis::largest_first;
use crate::analysis::publish::{Advised, Refuted};
use crate::chess::notation::{fen, numbered, san, sans};
use crate::chess::{PackedMove, Ply, replay};
use crate::facts::{Arrow, ArrowKind, Check, Class, Kind, Page, Thread, TrackRecord, Trend};
use crate::games::Game;
use crate::words;

pub const TEXT_FIELDS: [&str; 5] = ["title", "idea", "pattern", "lesson", "rule"];

/// A game up to one of its positions.
pub(super) struct Path {
    pub moves: Vec<Move>,
    pub position: Chess,
}

impl Path {
    pub fn to(game: &Game, ply: Ply) -> Self {
        Self::of(&game.moves[..ply.index().min(game.moves.len())])
    }

    pub fn of(moves: &[PackedMove]) -> Self {
        let (mut positions, moves) = replay(&Chess::default(), moves);
        Self { moves, position: positions.pop().unwrap_or_default() }
    }

    pub fn last_move(&self) -> Option<[String; 2]> {
        self.moves.last().and_then(|&last| squares(last))
    }
}

pub(super) struct Diagram<'a> {
    pub id: &'a str,
    pub kind: Kind,
    pub path: &'a Path,
    pub family: &'a Named,
    pub system: &'a Named,
    pub advised: &'a Advised,
    pub refuted: Option<&'a Refuted>,
    pub checks: &'a [Check],
}

impl Diagram<'_> {
    /// It has no games yet.
    pub fn page(&self, collection: &Collection, draft: words::Draft, record: TrackRecord) -> Page {
        let (position, advised) = (&self.path.position, self.advised);
        let (side, verdict) = (position.turn().into(), self.refuted.map(|it| &it.verdict));
        let line = replay(position, &advised.line).1;
        let refutation = self.refuted.map_or_else(Vec::new, |it| replay(position, &it.line).1);
        let own_arrows = [(&refutation, ArrowKind::Habitual), (&line, ArrowKind::Recommended)]
            .into_iter()
            .filter_map(|(line, kind)| arrow(*line.first()?, kind));
        let threats = draft.threats.iter().map(|(from, to)| Arrow {
            from: from.to_string(),
            to: to.to_string(),
            kind: ArrowKind::Threat,
        });
        let families = largest_first(&collection.entries, |entry| &entry.family);
        let first = |line: &[Move]| line.first().map_or_else(String::new, |&it| san(position, it));
        let (before, after) =
            verdict.map_or((advised.eval_best, advised.eval_best), |it| (it.before, it.after));
        Page {
            id: self.id.to_owned(),
            kind: self.kind,
            thread: Thread::Position,
            title: draft.title,
            fen: fen(position),
            color: side,
            family: self.family.title.clone(),
            family_index: (families.iter().position(|(family, _)| *family == self.family))
                .unwrap_or(families.len()),
            system: self.system.title.clone(),
            moves_to_here: numbered(&Chess::default(), &self.path.moves),
            last_move: self.path.last_move(),
            habitual: first(&refutation),
            usual: false,
            recommended: first(&line),
            also_good: advised
                .also_good
                .and_then(|it| it.to_move(position))
                .map(|it| san(position, it)),
            line: sans(position, &line),
            line_text: numbered(position, &line),
            refutation: sans(position, &refutation),
            refutation_text: numbered(position, &refutation),
            eval_best: advised.eval_best,
            eval_habitual: after,
            eval_line_end: advised.eval_line_end,
            line_verdict: words::verdict(advised.eval_line_end),
            refutation_verdict: words::verdict(after),
            wp_best: tenths(before.wp(side)),
            wp_habitual: tenths(after.wp(side)),
            wp_loss: tenths(verdict.map_or(0.0, |it| it.loss)),
            class: verdict.map_or(Class::Ok, |it| it.class),
            games: 0,
            confident: true,
            members: Vec::new(),
            record,
            trend: Trend::default(),
            scouting: None,
            arrows: own_arrows.chain(threats).collect(),
            key_squares: draft.key_squares.iter().map(ToString::to_string).collect(),
            shared_squares: Vec::new(),
            idea: draft.idea,
            pattern: draft.pattern,
            lesson: draft.lesson,
            rule: draft.rule,
            counted: draft.counted,
            drafted: TEXT_FIELDS.map(str::to_owned).into(),
            drill: None,
            examples: Vec::new(),
            checks: self.checks.iter().cloned().chain([draft.check]).collect(),
        }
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
