//! What the searches in the store say about a game.

use serde::Serialize;
use shakmaty::{Chess, Move, Position};

use crate::analysis::verdict;
use crate::chess::{PositionKey, Score, Scoresheet, Side, notation, replay};
use crate::engine::{Budget, Evaluation, Search};
use crate::facts::Class;
use crate::rules::Rules;
use crate::rules::budgets::Pass;

const LINE_PLIES: usize = 8;

#[derive(Debug, Default, Serialize)]
pub struct Review {
    /// One for each position, where it has been searched.
    pub positions: Vec<Option<PositionScore>>,
    /// One for each move, where it is an error.
    pub errors: Vec<Option<Error>>,
    /// The searches that would judge every move alike.
    #[serde(skip)]
    pub lacking: Vec<Search>,
}

#[derive(Clone, Debug, Serialize)]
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
pub struct Best {
    pub uci: String,
    pub san: String,
    /// Numbered, from that move on.
    pub line: String,
    pub depth: u8,
}

#[derive(Debug, Serialize)]
pub struct Error {
    pub class: Class,
    pub loss_wp: f64,
    pub best: Best,
}

/// One position's searches, the deepest first.
struct Searched<'a> {
    position: &'a Chess,
    found: Vec<(Budget, Evaluation)>,
}

impl Review {
    /// `stored` gives every search of a position.
    pub fn of(
        rules: &dyn Rules,
        game: &Scoresheet,
        stored: impl Fn(&PositionKey) -> Vec<(Search, Evaluation)>,
    ) -> Self {
        let (positions, moves) = game.path();
        let searched: Vec<Searched> =
            positions.iter().map(|it| Searched::new(it, &stored)).collect();
        let mut looks: Vec<Option<PositionScore>> = searched.iter().map(Searched::look).collect();
        // A build does not search the position after the engine's own move.
        for (ply, &played) in moves.iter().enumerate() {
            let own = searched[ply].found.iter().find(|(_, found)| is_best(found, played));
            if let (None, Some((_, found))) = (&looks[ply + 1], own) {
                looks[ply + 1] = Some(PositionScore::new(found.lines[0].score, None));
            }
        }
        let budget = rules.budget(Pass::Confirm);
        let lacking = searched.iter().filter(|it| it.score(budget).is_none());
        let search = |it: &Searched| Search {
            position: PositionKey::of(it.position),
            budget,
            only: Vec::new(),
        };
        Self {
            positions: looks,
            errors: searched
                .windows(2)
                .zip(moves)
                .map(|(it, played)| it[0].error(rules, played, &it[1]))
                .collect(),
            lacking: lacking.map(search).collect(),
        }
    }
}

impl PositionScore {
    fn new(score: Score, best: Option<Best>) -> Self {
        let text = match score {
            Score::Mate { moves: 0, .. } => "Mate".to_owned(),
            _ => score.to_string(),
        };
        Self { score, text, wp: tenths(score.wp(Side::White)), best }
    }
}

impl<'a> Searched<'a> {
    fn new(
        position: &'a Chess,
        stored: impl Fn(&PositionKey) -> Vec<(Search, Evaluation)>,
    ) -> Self {
        let whole =
            stored(&PositionKey::of(position)).into_iter().filter(|(it, _)| it.only.is_empty());
        let mut found: Vec<_> = whole.map(|(search, found)| (search.budget, found)).collect();
        found
            .sort_by_key(|(budget, found)| std::cmp::Reverse((budget.nodes, found.lines[0].depth)));
        Self { position, found }
    }

    fn final_score(&self) -> Option<Score> {
        let winner = !Side::from(self.position.turn());
        let mate = self.position.is_checkmate().then_some(Score::Mate { moves: 0, winner });
        mate.or(self.position.is_stalemate().then_some(Score::Centipawns(0)))
    }

    fn score(&self, budget: Budget) -> Option<Score> {
        let found = self.found.iter().find(|(own, _)| *own == budget);
        found.map(|(_, found)| found.lines[0].score).or_else(|| self.final_score())
    }

    fn look(&self) -> Option<PositionScore> {
        match self.found.first() {
            Some((_, found)) => Some(PositionScore::new(found.lines[0].score, self.best(found))),
            None => Some(PositionScore::new(self.final_score()?, None)),
        }
    }

    fn best(&self, found: &Evaluation) -> Option<Best> {
        let line = &found.lines[0];
        let moves = replay(self.position, &line.moves[..line.moves.len().min(LINE_PLIES)]).1;
        Some(Best {
            san: notation::san(self.position, *moves.first()?),
            uci: line.moves[0].to_string(),
            line: notation::numbered(self.position, &moves),
            depth: line.depth,
        })
    }

    /// By the deepest budget that both positions have: two budgets would differ even on a good move.
    fn error(&self, rules: &dyn Rules, played: Move, after: &Self) -> Option<Error> {
        let (found, after) = self.found.iter().find_map(|(budget, found)| {
            let own = is_best(found, played).then_some(found.lines[0].score);
            Some((found, own.or_else(|| after.score(*budget))?))
        })?;
        let loss = found.lines[0].score.loss_to(after, self.position.turn().into());
        let class = Some(verdict::class(rules, loss)).filter(|&class| class >= Class::Flag)?;
        Some(Error { class, loss_wp: tenths(loss), best: self.best(found)? })
    }
}

fn is_best(found: &Evaluation, played: Move) -> bool {
    found.lines[0].moves.first() == Some(&played.into())
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}
