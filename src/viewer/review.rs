//! What the judge says of a game, from the searches that have been made.

use serde::Serialize;
use shakmaty::Chess;

use crate::analysis::cause::Point;
use crate::analysis::judge::Judge;
use crate::analysis::verdict::Played;
use crate::analysis::weigh::Assessment;
use crate::chess::{Ply, Score, Scoresheet, Side, notation, replay};
use crate::engine::Search;
use crate::facts::{Class, GameReview};
use crate::rules::budgets::Pass;

const LINE_PLIES: usize = 8;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// One for each position, where it has been searched.
    pub positions: Vec<Option<PositionScore>>,
    /// One for each move, where it is an error.
    pub errors: Vec<Option<Error>>,
    /// For one of the player's own games, once each of its moves has been looked at.
    pub turns: Option<GameReview>,
    /// The searches that would judge every move alike.
    #[serde(skip)]
    pub lacking: Vec<Search>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionScore {
    pub score: Score,
    /// `+0.35`, `#-2`
    pub text: String,
    /// White's winning chances, in percent.
    pub wp: f64,
    /// Nothing where the game is over, or where the score is that of the position before.
    pub best: Option<Best>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Best {
    pub uci: String,
    pub san: String,
    /// Numbered, from that move on.
    pub line: String,
    pub depth: u8,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MoveError"))]
pub struct Error {
    pub class: Class,
    pub loss_wp: f64,
    /// Whether the verdict comes from a shallow search, and so gives way to a deeper one.
    pub provisional: bool,
    /// Whether it lets a rule draw the game, which its position alone does not show.
    pub draws: bool,
    pub best: Best,
}

impl Review {
    /// It asks `judge` for the searches that would leave no verdict provisional, and does without.
    pub fn of(judge: Judge, game: &Scoresheet) -> Self {
        let (positions, moves) = game.path();
        let verdicts = Vec::from_iter((0..moves.len() as u16).map(|ply| {
            let played = Played::in_game(&positions, &moves, Ply(ply));
            drop(judge.verdict(&played, Pass::Confirm));
            judge.known(&played)
        }));
        let mut review = Self::default();
        for (at, position) in positions.iter().enumerate() {
            drop(Assessment::at(judge.oracle, position, Pass::Confirm));
            let (reached, left) =
                (verdicts[..at].last().cloned().flatten(), verdicts.get(at).cloned().flatten());
            // The best move that is shown is the one against which the next move was judged.
            let assessed = match &left {
                Some(verdict) => Assessment::at(judge.stored, position, verdict.pass).ok(),
                None => judge.deepest(|oracle, pass| Assessment::at(oracle, position, pass)),
            };
            let best = assessed.as_ref().and_then(|it| Best::of(position, it));
            let score = assessed.map(|it| it.score).or(reached.map(|verdict| verdict.after));
            review.positions.push(score.map(|score| PositionScore::new(score, best.clone())));
            let error = left.filter(|verdict| verdict.class >= Class::Flag).zip(best);
            review.errors.extend((at < moves.len()).then_some(error.map(|(verdict, best)| {
                Error {
                    class: verdict.class,
                    loss_wp: tenths(verdict.loss),
                    provisional: verdict.is_provisional(),
                    draws: matches!(verdict.point(), Point::Drawn(_)),
                    best,
                }
            })));
        }
        review
    }
}

impl PositionScore {
    pub fn new(score: Score, best: Option<Best>) -> Self {
        let text = match score {
            Score::Mate { moves: 0, .. } => "Mate".to_owned(),
            _ => score.to_string(),
        };
        Self { score, text, wp: tenths(score.wp(Side::White)), best }
    }
}

impl Best {
    fn of(position: &Chess, assessed: &Assessment) -> Option<Self> {
        let line = assessed.lines().first()?;
        let moves = replay(position, &line.moves[..line.moves.len().min(LINE_PLIES)]).1;
        Some(Self {
            san: notation::san(position, *moves.first()?),
            uci: line.moves[0].to_string(),
            line: notation::numbered(position, &moves),
            depth: line.depth,
        })
    }
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}
