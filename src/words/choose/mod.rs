//! Chooses what to say about a move. What it chooses is checked before anyone sees it.

mod against;
mod better;

use shakmaty::{Chess, Move, Position, Role};

use super::account::{Account, Claim, Debt, Part, Statement};
use super::check;
use crate::analysis::cause::{Branch, Cause, Point, Scored};

use crate::board::deeds::{Deed, deeds};
use crate::board::flaws::flaws;
use crate::board::line::Line;
use crate::board::motifs::Mate;
use crate::board::pieces::{self, Placed, balance, value};
use crate::board::structure::{is_soft_spot, is_undeveloped};
use crate::board::tactics::{Device, Exposure, Win, wins};
use crate::chess::openings::Name;
use crate::facts::Class;

/// A deed of this weight is what a move is about.
const FORCING: i32 = 55;

/// Statements as they are gathered.
struct Choice<'a> {
    lines: &'a [(Branch, Scored)],
    better: &'a Scored,
    point: Option<Point>,
    last_move: Option<Move>,
    statements: Vec<Statement>,
}

impl Account {
    /// Why a move of `class` is worse than the best one.
    pub fn against(position: &Chess, last_move: Option<Move>, cause: &Cause, class: Class) -> Self {
        let lines = cause.lines(position);
        let statements = Choice::of(&lines, Some(cause.point), last_move).map(|mut choice| {
            if let Some(played) = choice.line(Branch::Played) {
                choice.against(played, cause.point, class);
            }
            choice.statements
        });
        check::checked(Some(cause.point), statements.unwrap_or_default(), lines)
    }

    /// What a good move does. Unless it `is_best`, a vice that it has is told too.
    pub fn in_favour(scored: Scored, last_move: Option<Move>, is_best: bool) -> Self {
        let lines = vec![(Branch::Better, scored)];
        let statements = Choice::of(&lines, None, last_move).map(|mut choice| {
            choice.in_favour(is_best);
            choice.statements
        });
        check::checked(None, statements.unwrap_or_default(), lines)
    }
}

impl<'a> Choice<'a> {
    fn of(
        lines: &'a [(Branch, Scored)],
        point: Option<Point>,
        last_move: Option<Move>,
    ) -> Option<Self> {
        let (_, better) =
            lines.iter().find(|(branch, it)| *branch == Branch::Better && it.line.plies() > 0)?;
        Some(Self { lines, better, point, last_move, statements: Vec::new() })
    }

    fn line(&self, branch: Branch) -> Option<&'a Line> {
        self.lines.iter().find(|(own, _)| *own == branch).map(|(_, scored)| &scored.line)
    }

    fn say(&mut self, part: Part, branch: Branch, ply: usize, claim: Claim) {
        self.statements.push(Statement { part, branch, ply, claim });
    }

    fn count(&self, part: Part) -> usize {
        self.statements.iter().filter(|it| it.part == part).count()
    }

    fn in_favour(&mut self, is_best: bool) {
        let (line, player) = (&self.better.line, self.better.line.at(0).turn());
        let is_borne_out = |win: &&Win| check::is_worth(self.better, win, player);
        let won = wins(line, 0, player);
        let win = won.iter().filter(is_borne_out).min_by_key(|win| win.is_slight());
        if self.better.mate_for(player).is_some() {
            return self.mates(Part::Better, Branch::Better, 0);
        } else if line.at(1).is_stalemate() {
            return self.say(Part::Better, Branch::Better, 0, Claim::Stalemates);
        }
        let vice = flaws(line).into_iter().find(|flaw| flaw.is_vice());
        let is_forced = line.at(0).is_check() || line.moves()[0].is_capture();
        if let Some(vice) = vice.filter(|_| !is_best && !is_forced) {
            self.say(Part::Fault, Branch::Better, 0, Claim::Has(vice));
        }
        match win {
            Some(win) => self.better_wins(*win),
            None => self.asks(),
        }
        self.better_deeds(&[]);
        self.price(None);
    }

    /// The attack that the better move sees to, and a mate that is on its way.
    fn asks(&mut self) {
        let Some(best) =
            self.better.line.step(0).filter(|it| !it.before.is_check() && !it.after.is_check())
        else {
            return;
        };
        let board = best.before.board();
        let all = deeds(&self.better.line, 0);
        // A forcing move that happens to guard a pawn is not about that pawn.
        let is_forcing = all.first().is_some_and(|it| !it.is_defensive() && it.weight() >= FORCING);
        let ward = all.into_iter().find_map(|deed| match deed {
            Deed::Rescues | Deed::Liquidates => Some(best.was),
            _ => deed.ward(),
        });
        let Some((piece, how)) = ward
            .filter(|it| it.is_piece() || !is_forcing)
            .and_then(|it| Some((it, Exposure::of(board, it)?)))
        else {
            return;
        };
        self.say(Part::Asks, Branch::Better, 0, Claim::Exposed { piece, how });
        let Some(passed) = pieces::pass(best.before).filter(|it| pieces::mate_in_one(it).is_none())
        else {
            return;
        };
        let looms = |&next: &Move| {
            let line = Line::new(&passed, [next]);
            let step = line.step(0).filter(|step| is_undeveloped(step.was) && step.is_safe());
            let mate = step.and_then(|step| pieces::mate_threat(step.after));
            mate.and_then(|mate| Placed::at(board, mate.to()))
                .is_some_and(|it| is_soft_spot(board, it))
        };
        let looming = passed.legal_moves().into_iter().filter(looms);
        if let Some(next) = looming.min_by_key(|&it| pieces::order(&passed, it)) {
            self.say(Part::Asks, Branch::Better, 0, Claim::MateLooms(next));
        }
    }

    /// The mate that the move at `ply` begins.
    fn mates(&mut self, part: Part, branch: Branch, ply: usize) {
        let last = self.line(branch).and_then(|line| line.steps().next_back());
        self.say(part, branch, ply, Claim::Mates(last.and_then(|last| Mate::of(&last))));
    }

    /// A win with its device, unless that is only a count on a later board.
    fn wins(&mut self, part: Part, branch: Branch, win: Win, debt: Debt) {
        if win.device.is_named() {
            self.say(part, branch, win.ply, Claim::Shows(win.device));
        }
        self.say(part, branch, win.ply, Claim::Wins { win, debt });
    }

    /// What the better line's win only makes good.
    fn debt(&self, win: &Win) -> Debt {
        let line = &self.better.line;
        let taken =
            self.last_move.filter(|last| last.to() == line.moves()[0].to()).and_then(Move::capture);
        let behind = -balance(line.board(0), line.at(0).turn());
        match taken {
            _ if win.from > 0 => Debt::None,
            Some(role) if value(role) >= win.spoils.points() => Debt::All,
            Some(role) => Debt::Piece(role),
            None if behind >= win.spoils.points()
                && self.last_move.map_or(win.capture == 0, Move::is_capture) =>
            {
                Debt::All
            }
            None => Debt::None,
        }
    }

    /// What follows the move that seems to save the loser.
    fn parry(&mut self) {
        let parry = self.lines.iter().find_map(|(branch, scored)| match *branch {
            Branch::Parry { ply } => Some((*branch, scored, scored.line.step(ply)?)),
            _ => None,
        });
        let Some((branch, scored, tempting)) = parry else { return };
        let (winner, taken) = (!tempting.piece.color, tempting.played.capture());
        let regains = |win: &Win| win.spoils.points() >= taken.map_or(0, value) - 1;
        if scored.mate_for(winner).is_some() {
            self.mates(Part::Parry, branch, tempting.ply + 1);
        } else if let Some(win) =
            wins(&scored.line, tempting.ply + 1, winner).into_iter().find(regains)
        {
            let is_back = win.spoils.won().first().copied().map(value) == taken.map(value)
                && taken != Some(Role::Pawn);
            // An in-between check is the whole point here, and the line shows it.
            let device =
                if win.device == Device::InBetween { Device::Sequence } else { win.device };
            let debt = if is_back { Debt::All } else { Debt::None };
            if win.is_exact || is_back {
                self.wins(Part::Parry, branch, Win { device, is_exact: true, ..win }, debt);
            }
        }
    }

    /// A trap that the played line runs into, or a sharp line that its reply begins.
    fn known_line(&mut self, played: &Line) {
        let is_new = |name: &Name| Name::of(played.at(0)).as_ref() != Some(name);
        let named = played.steps().take(6).find_map(|step| {
            let name = Name::of(step.after).filter(is_new)?;
            let is_blow = step.ply == 1 && name.is_sharp() && self.count(Part::Punishment) > 0;
            (name.is_trap() || is_blow).then_some((step.ply, name))
        });
        if let Some((ply, name)) = named {
            self.say(Part::Name, Branch::Played, ply, Claim::Named(name));
        }
    }
}

impl Point {
    /// The branch on which it is made.
    pub(super) fn branch(&self) -> Branch {
        match self {
            Self::MissedMate | Self::Misses(_) | Self::Neglects(_) | Self::Unknown => {
                Branch::Better
            }
            _ => Branch::Played,
        }
    }
}
