//! A page's title, rule and lesson. They speak of moves, and of no piece but the moral's.

/// Three format strings, which take their arguments from the scope.
macro_rules! headline {
    ($title:literal, $rule:literal, $lesson:literal $(,)?) => {
        Headline { title: format!($title), rule: format!($rule), lesson: format!($lesson) }
    };
}
pub(super) use headline;

mod material;
mod quiet;

use super::voice::{Voice, bare, placed};
use crate::analysis::cause::{Branch, Point};
use crate::board::line::Line;
use crate::board::pieces::Placed;
use crate::chess::Side;
use crate::facts::limits;
use crate::words::account::{Account, Claim, Part};

/// What a page teaches.
pub struct Moral<'a> {
    pub account: &'a Account,
    pub point: Point,
    /// The piece that it turns on, and the one that the played move moves. Both are on the diagram.
    pub subject: Placed,
    pub mover: Placed,
    /// Whether its games share the played move, whatever was better in each.
    pub is_automatic: bool,
}

pub struct Headline {
    pub title: String,
    pub rule: String,
    pub lesson: String,
}

/// The words that all headlines are made of.
pub(super) struct Terms<'a> {
    line: &'a Line,
    /// The played move, its reply and the better move.
    pub played: String,
    pub reply: String,
    pub best: String,
    pub them: Side,
    pub subject: Placed,
    pub mover: Placed,
}

impl Voice {
    pub(in crate::words) fn headline(self, moral: &Moral) -> Option<Headline> {
        let &Moral { account, point, subject, mover, is_automatic } = moral;
        let (line, better) = (account.line(Branch::Played)?, account.line(Branch::Better)?);
        let (played, reply, best) = (bare(line, 0), bare(line, 1), bare(better, 0));
        let terms =
            Terms { line, played, reply, best, them: (!self.player).into(), subject, mover };
        let trusts_pin =
            account.part(Part::Fault).any(|(it, _)| matches!(it.claim, Claim::TrustsPin(_)));
        let Terms { played, reply, best, them, .. } = &terms;
        let mut headline = match point {
            _ if self.is_scouting() => terms.scouting(account.has(Part::Punishment)),
            _ if account.theory().is_some() => headline!(
                "{played} is a choice, and it has a price",
                "Learn the lines after {played}, or play {best}",
                "{played} is theory, not a slip. Judge it by your results: if they stay poor, {best} is the safer way."
            ),
            Point::Loses { .. } if trusts_pin => {
                let piece = placed(subject);
                headline!(
                    "The {piece} only looks pinned",
                    "No {played}: the {piece} can take back",
                    "Only a pin to the king forbids a move. Before you trust any other, look at the checks that follow if you take what stands behind."
                )
            }
            Point::Loses { win, oversight, .. } => terms.loses(&win, oversight),
            Point::Mated if account.has(Part::Asks) => headline!(
                "{them} threatens mate with {reply}",
                "Stop {reply} first, with {best}",
                "Before you go on with your own plan, look at every check that {them} has. Here {reply} decides the game."
            ),
            Point::Mated => headline!(
                "{played} allows mate",
                "No {played}, because of {reply}",
                "Before you move, look at every check that {them} will have afterwards. Here {reply} decides the game."
            ),
            Point::MissedMate => headline!(
                "There is a mate with {best}",
                "Checks first: {best} mates",
                "When the enemy king is short of squares, look at every check before anything else. Here {best} decides the game."
            ),
            Point::Misses(win) => terms.misses(&win),
            Point::Flawed(flaw) => terms.flawed(flaw),
            Point::Concedes(act) => terms.concedes(act),
            Point::Neglects(_) | Point::Unknown if is_automatic => headline!(
                "{played} is not automatic",
                "Before {played}, look at {best}",
                "You play {played} in many positions like this one. Stop each time, and ask what this one needs: here it is {best}."
            ),
            Point::Neglects(act) => terms.neglects(act),
            Point::Stalemate | Point::PerpetualCheck | Point::Drawn(_) => headline!(
                "{played} lets {them} escape with a draw",
                "Keep the win with {best}",
                "When you are winning, ask how {them} could still draw. After {played} there is a way."
            ),
            Point::Unknown => terms.plain(),
        };
        let name = account.theory().or(account.name_in(Part::Name));
        let named = name.map(|name| format!("{name}: {}", headline.title));
        headline.title =
            named.filter(|it| it.chars().count() <= limits::TITLE).unwrap_or(headline.title);
        Some(headline)
    }
}

impl Terms<'_> {
    fn plain(&self) -> Headline {
        let Self { played, best, .. } = self;
        headline!(
            "{best} rather than {played}",
            "Here, play {best}",
            "Play through both lines on a board, and remember {best} for this position."
        )
    }

    fn scouting(&self, is_punished: bool) -> Headline {
        let Self { played, reply, best, .. } = self;
        match is_punished {
            true => headline!(
                "Punish {played} with {reply}",
                "If {played}, play {reply}",
                "Steer for this position and have {reply} ready. Know what you would do against {best} too."
            ),
            false => headline!(
                "Your opponent misses {best}",
                "Hope for {played}, but be ready for {best}",
                "Steer for this position: with {played} your opponent gets less from it than {best} would give."
            ),
        }
    }
}
