//! One page's facts: first as drafted from its proof, then with the player's words laid over.

use shakmaty::uci::UciMove;
use shakmaty::{Chess, Move};

use crate::analysis::collection::{Collection, Entry, GameIx};
use crate::analysis::errors::{Games, Lapse};
use crate::analysis::findings::{Finding, likeness};
use crate::analysis::publish::Proof;
use crate::analysis::{largest_first, verdict};
use crate::chess::notation::{fen, numbered, san, sans};
use crate::chess::{PackedMove, Ply, replay};
use crate::content::Text;
use crate::content::placeholders::Values;
use crate::facts::{
    Arrow, ArrowKind, Check, Drill, Example, Kind, Member, MoveRecord, Page, Record,
};
use crate::games::Outcome;
use crate::phrase::count;
use crate::rules::Rules;
use crate::{board, words};

pub const TEXT_FIELDS: [&str; 5] = ["title", "idea", "pattern", "lesson", "rule"];

/// A game up to one of its positions.
struct Path {
    moves: Vec<Move>,
    position: Chess,
}

impl Path {
    fn to(entry: &Entry, ply: Ply) -> Self {
        let (mut positions, moves) = entry.path(ply);
        Self { moves, position: positions.pop().unwrap_or_default() }
    }

    fn last_move(&self) -> Option<[String; 2]> {
        self.moves.last().and_then(|&last| squares(last))
    }
}

/// A proof with its moves unpacked.
struct Unpacked<'a> {
    proof: &'a Proof,
    path: Path,
    line: Vec<Move>,
    /// From the habitual move on.
    refutation: Vec<Move>,
    related: Vec<Chess>,
    harmless: Vec<Chess>,
    drill: Option<(Path, Vec<Move>, GameIx)>,
}

pub fn pages(rules: &dyn Rules, games: Games, proofs: &[Proof]) -> Vec<Page> {
    let unpacked: Vec<Unpacked> =
        proofs.iter().map(|proof| Unpacked::of(games.collection, proof)).collect();
    let cases: Vec<words::Case> = unpacked.iter().map(|page| page.case(games)).collect();
    (unpacked.iter().zip(words::draft(&cases)))
        .map(|(page, draft)| page.page(rules, games, draft))
        .collect()
}

impl<'a> Unpacked<'a> {
    fn of(collection: &Collection, proof: &'a Proof) -> Self {
        let (finding, head) = (&proof.finding, &proof.finding.head);
        let path = Path::to(&collection[head.game], head.ply);
        let elsewhere = finding
            .members
            .iter()
            .filter(|member| finding.look_alike && member.choice.position != head.choice.position);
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
                .iter()
                .map(|(position, ply)| position.position_at(*ply))
                .collect(),
            drill: proof.drill.as_ref().map(|drill| {
                let path = Path::to(&collection[drill.game], drill.ply);
                let line = replay(&path.position, &drill.line).1;
                (path, line, drill.game)
            }),
            proof,
            path,
        }
    }

    fn case(&self, games: Games) -> words::Case<'_> {
        let (proof, finding, position) = (self.proof, &self.proof.finding, &self.path.position);
        let side = finding.head.ply.side_to_move();
        words::Case {
            mistake: board::Mistake {
                position,
                last_move: self.path.moves.last().copied(),
                played: self.refutation[0],
                best_line: &self.line,
                refutation: &self.refutation[1..],
                best_score: proof.eval_best,
                played_score: proof.verdict.after,
            },
            kind: finding.id.kind,
            also_good: proof.also_good.and_then(|other| other.to_move(position)),
            usual: games.positions.is_usual(&finding.head.choice),
            games: finding.members.len(),
            other_moves: 0,
            scout: false,
            rating: games.collection.entries.iter().rev().find_map(|entry| entry.game.rating),
            system: &finding.system.title,
            related: &self.related,
            harmless: &self.harmless,
            drill: self.drill.as_ref().map(|(path, line, _)| words::DrillCase {
                position: &path.position,
                line,
                punish: Ply(path.moves.len() as u16).side_to_move() != side,
            }),
        }
    }

    fn page(&self, rules: &dyn Rules, games: Games, draft: words::Draft) -> Page {
        let (proof, finding, position) = (self.proof, &self.proof.finding, &self.path.position);
        let (collection, side) = (games.collection, finding.head.ply.side_to_move());
        let loss = proof.eval_best.loss_to(proof.verdict.after, side);
        let own_arrows =
            [(self.refutation[0], ArrowKind::Habitual), (self.line[0], ArrowKind::Recommended)]
                .into_iter()
                .filter_map(|(played, kind)| {
                    squares(played).map(|[from, to]| Arrow { from, to, kind })
                });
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
            wp_best: tenths(proof.eval_best.wp(side)),
            wp_habitual: tenths(proof.verdict.after.wp(side)),
            wp_loss: tenths(loss),
            class: verdict::class(rules, loss),
            games: finding.members.len(),
            members: finding.members.iter().map(|lapse| member(collection, lapse)).collect(),
            record: record(games, finding, position),
            arrows: own_arrows.chain(threats).collect(),
            key_squares: draft.key_squares.iter().map(ToString::to_string).collect(),
            shared_squares: self.shared_squares(),
            idea: draft.idea,
            pattern: draft.pattern,
            lesson: draft.lesson,
            rule: draft.rule,
            drafted: TEXT_FIELDS.map(str::to_owned).into(),
            drill: self.drill.as_ref().map(|(path, line, game)| Drill {
                fen: fen(&path.position),
                last_move: path.last_move(),
                question: draft.question.unwrap_or_default(),
                answer: san(&path.position, line[0]),
                answer_text: draft.answer_text.unwrap_or_else(|| numbered(&path.position, line)),
                game: collection[*game].game.id.clone(),
            }),
            examples: examples(collection, finding).into_iter().map(example).collect(),
            checks: proof.checks.clone(),
        }
    }

    fn shared_squares(&self) -> Vec<String> {
        use shakmaty::Position;
        let shared = self
            .related
            .iter()
            .map(|other| likeness::shared(self.path.position.board(), other.board()));
        shared
            .reduce(|all, these| all & these)
            .into_iter()
            .flatten()
            .map(|square| square.to_string())
            .collect()
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn squares(played: Move) -> Option<[String; 2]> {
    match PackedMove::from(played).uci() {
        UciMove::Normal { from, to, .. } => Some([from, to].map(|square| square.to_string())),
        _ => None,
    }
}

fn member(collection: &Collection, lapse: &Lapse) -> Member {
    Member {
        game: collection[lapse.game].game.id.clone(),
        ply: lapse.ply.0,
        epd: lapse.choice.position.epd(),
        played: lapse.san.clone(),
    }
}

fn record(games: Games, finding: &Finding, position: &Chess) -> Record {
    let head = &finding.head;
    let mut visits: Vec<_> = games
        .positions
        .visits(&head.choice.position)
        .iter()
        .map(|visit| (visit.game, visit.played))
        .collect();
    if visits.is_empty() {
        visits.push((head.game, head.choice.played));
    }
    let mut moves = largest_first(visits, |&(_, played)| played);
    // Only four moves fit, and the habitual one must be among them.
    if let Some(at) =
        moves.iter().position(|(played, _)| *played == head.choice.played).filter(|&at| at > 3)
    {
        moves.swap(3, at);
    }
    let moves = moves.iter().take(4).filter_map(|(played, visits)| {
        let ended = |outcome| {
            visits
                .iter()
                .filter(|(game, _)| games.collection[*game].game.outcome == outcome)
                .count()
        };
        let san = san(position, played.to_move(position)?);
        Some(MoveRecord {
            san,
            games: visits.len(),
            wins: ended(Outcome::Win),
            draws: ended(Outcome::Draw),
            losses: ended(Outcome::Loss),
        })
    });
    let premoves = finding.members.iter().filter(|member| member.premove).count();
    let notes = [
        (finding.id.kind == Kind::Pattern && !finding.look_alike).then(|| {
            format!(
                "What these games share is {}.",
                head.verdict.theme.describe(head.ply.side_to_move())
            )
        }),
        (premoves >= 2)
            .then(|| format!("In {} you moved at once, as a premove.", count(premoves, "game"))),
    ];
    Record {
        reached: finding.reached,
        moves: moves.collect(),
        positions: finding.positions(),
        punished: finding.members.iter().filter(|member| member.punished == Some(true)).count(),
        notes: notes.into_iter().flatten().collect(),
    }
}

/// A loss and an escape, against different opponents, where the games allow.
fn examples<'a>(collection: &'a Collection, finding: &Finding) -> Vec<&'a Entry> {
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
            .map(|(_, entry)| entry)
    };
    let loss = best(true, None);
    loss.into_iter().chain(best(false, loss)).collect()
}

fn example(entry: &Entry) -> Example {
    let game = &entry.game;
    Example {
        game: game.id.clone(),
        date: game.date().map(|date| date.to_string()),
        rating: game.rating,
        opponent_rating: game.opponent_rating,
        result: game.outcome,
        moves: game.moves.len().div_ceil(2),
        link: game.link.clone(),
    }
}

/// `draft` with the player's words over it and its placeholders filled in.
pub fn reworded(draft: &Page, typed: &Text, text_check: Check, collection: &Collection) -> Page {
    let mut page = draft.clone();
    let values = Values {
        best: page.eval_best,
        habitual: page.eval_habitual,
        line_end: page.eval_line_end,
        wp_loss: page.wp_loss,
    };
    let lay = |shown: &mut String, typed: &Option<String>| {
        *shown = values.fill(typed.as_ref().unwrap_or(shown))
    };
    let fields = [
        (&mut page.title, &typed.title),
        (&mut page.idea, &typed.idea),
        (&mut page.pattern, &typed.pattern),
        (&mut page.lesson, &typed.lesson),
        (&mut page.rule, &typed.rule),
    ];
    page.drafted.clear();
    for (name, (shown, typed)) in TEXT_FIELDS.into_iter().zip(fields) {
        // Text that `pirc draft` copied and nobody has changed is still the program's.
        page.drafted
            .extend(typed.as_ref().is_none_or(|typed| typed == shown).then(|| name.to_owned()));
        lay(shown, typed);
    }
    lay(&mut page.family, &typed.family);
    lay(&mut page.system, &typed.system);
    if let Some(drill) = &mut page.drill {
        lay(&mut drill.question, &typed.question);
        lay(&mut drill.answer_text, &None);
    }
    if let Some(arrows) = &typed.arrows_extra {
        page.arrows.retain(|arrow| arrow.kind != ArrowKind::Threat);
        page.arrows.extend_from_slice(arrows);
    }
    page.key_squares = typed.key_squares.clone().unwrap_or(page.key_squares);
    if let Some(ids) = typed.examples.as_ref().filter(|ids| !ids.is_empty()) {
        let entry = |id: &String| collection.entries.iter().find(|entry| entry.game.id.0 == *id);
        page.examples = ids.iter().filter_map(entry).take(2).map(example).collect();
    }
    page.checks.insert(page.checks.len().saturating_sub(1), text_check);
    page
}
