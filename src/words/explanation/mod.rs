//! The words of `pirc explain`. Against a move they are a page's idea.

mod favour;
mod opening;

pub use super::reason::Reason;
use shakmaty::{Chess, Color, Move, Position};

use super::voice::{Turns, Voice, capital, moves, mv, name};
use super::{Case, Page, clauses, idea};
use crate::board::Mistake;
use crate::board::ledger::{Deed, Entry, Item};
use crate::board::line::{Line, Step};
use crate::board::point::Point;
use crate::board::principles::Priority;
use crate::chess::Score;
use crate::facts::Kind;

#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    pub rating: Option<u16>,
    /// Whether it is the reader's move. Otherwise the text speaks of White and Black.
    pub is_player: bool,
}

/// Speaks to one reader about one side's moves.
pub struct Teller {
    player: Color,
    reader: Reader,
}

impl Teller {
    pub fn new(player: Color, reader: Reader) -> Self {
        Self { player, reader }
    }

    /// Each text starts afresh, so that it does not depend on which others were written.
    fn say<T>(&self, write: impl FnOnce(Voice) -> T) -> T {
        let turns = Turns::default();
        write(Voice::to(self.player, self.reader.rating, &turns).addressed(self.reader.is_player))
    }

    /// `you are slightly better`
    pub fn standing(&self, score: Score) -> String {
        self.say(|v| idea::standing(v, score))
    }

    pub fn in_favour(
        &self,
        line: &Line,
        score: Score,
        last_move: Option<Move>,
        foil: Option<&Line>,
    ) -> String {
        self.say(|v| favour::write(v, line, score, last_move, foil))
    }

    pub fn against(&self, mistake: Mistake) -> (String, Reason) {
        let case = Case {
            mistake,
            kind: Kind::Error,
            also_good: None,
            usual: false,
            games: 0,
            other_moves: 0,
            scout: false,
            rating: self.reader.rating,
            system: "",
            related: &[],
            harmless: &[],
            drill: None,
        };
        self.say(|v| against(&Page::spoken(&case, v)))
    }

    pub fn opening(&self, position: &Chess, priority: &Priority, breaks: &[Move]) -> String {
        self.say(|v| opening::write(v, position, priority, breaks))
    }

    /// One entry of the ledger of `line`.
    pub fn entry(&self, line: &Line, entry: &Entry) -> String {
        capital(&self.say(|v| match &entry.item {
            Item::Stands(feature) => clauses::feature(v, feature),
            Item::Gone(feature) => clauses::former(
                v,
                feature,
                line.follow(feature.piece.square, 0, line.plies()).is_none(),
            ),
            &Item::Move(ply, deed) => {
                let moved = line.step(ply).map_or("", |step| name(step.piece.role));
                let does = match deed {
                    Deed::Mates => "is mate".to_owned(),
                    Deed::Takes(victim) => format!("takes {}", v.piece(victim)),
                    Deed::Promotes => format!("makes a {moved}"),
                    Deed::Checks => "gives check".to_owned(),
                    Deed::Threatens(target) => format!("threatens {}", v.piece(target)),
                    Deed::ThreatensMate(on) => format!("threatens mate on {on}"),
                    Deed::Flees => format!("spends a move on saving the {moved}"),
                };
                format!("{} {does}", mv(line, ply))
            }
        }))
    }
}

fn against(page: &Page) -> (String, Reason) {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let (played, mistake) = (mv(bad, 0), &page.case.mistake);
    let instead = || {
        format!(
            "Instead, {}",
            favour::write(v, good, mistake.best_score, mistake.last_move, Some(bad))
        )
    };
    if bad.at(1).is_stalemate() {
        let text = format!(
            "{played} is stalemate: {} no move, and the game is drawn.",
            v.does(!v.player, "have")
        );
        return (format!("{text} {}", instead()), Reason::Position);
    }
    if matches!(page.story(), Some(Point::Mated | Point::MissedMate)) {
        return (idea::write(page).0, Reason::Mate);
    }
    if let Some(step) = crowning(bad, !v.player).filter(|_| crowning(good, !v.player).is_none()) {
        let text = format!(
            "{played} lets a pawn through: {} makes a {}.",
            moves(bad, 1, step.ply + 1),
            name(step.piece.role)
        );
        return (format!("{text} {}", instead()), Reason::Material);
    }
    if crowning(good, v.player).is_some() && crowning(bad, v.player).is_none() {
        return (
            format!("{played} misses the chance to promote a pawn. {}", instead()),
            Reason::Material,
        );
    }
    match idea::reason(page) {
        Reason::None => {
            let (best, refutation) = (mv(good, 0), moves(bad, 0, bad.plies()));
            let text = format!(
                "The engine prefers {best} to {played}, for no reason that shows on the board. \
                 It expects {refutation}. {}",
                instead()
            );
            (text, Reason::None)
        }
        reason => (idea::write(page).0, reason),
    }
}

/// The promotion by which `color` comes out of the line with a new piece.
fn crowning(line: &Line, color: Color) -> Option<Step<'_>> {
    let promotion =
        line.steps_of(color).find(|step| step.played.is_promotion() && !line.is_taken(step.ply))?;
    (line.gained(color, line.plies()) >= 2 && promotion.is_safe()).then_some(promotion)
}
