//! A line played out: its positions, and what it wins.

use serde::{Deserialize, Serialize};
use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

use super::pieces::{self, Placed, landing, origin, value};

/// Moves with the positions between them. Position `ply` is the one before move `ply`.
#[derive(Clone, Debug)]
pub struct Line {
    positions: Vec<Chess>,
    moves: Vec<Move>,
}

/// One move of a line, seen from both sides.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub ply: usize,
    pub played: Move,
    /// The moving piece, where it starts and where it lands.
    pub was: Placed,
    pub piece: Placed,
    pub victim: Option<Placed>,
    pub before: &'a Chess,
    pub after: &'a Chess,
}

impl Step<'_> {
    /// The pieces that the mover attacks in earnest and did not attack before, dearest first.
    pub fn new_targets(&self) -> Vec<Placed> {
        let old = self.before.board().attacks_from(self.was.square);
        let mut targets = pieces::targets(self.after.board(), self.piece);
        targets.retain(|target| !old.contains(target.square));
        targets
    }

    /// Whether it is a quiet move that neither a check nor an attack on the piece has forced.
    pub fn is_unforced(&self) -> bool {
        self.victim.is_none()
            && !self.before.is_check()
            && !pieces::hangs(self.before.board(), self.was)
    }

    pub fn is_push(&self) -> bool {
        self.was.role == Role::Pawn && self.victim.is_none()
    }

    /// Whether the mover cannot be taken at a profit where it lands.
    pub fn is_safe(&self) -> bool {
        !pieces::hangs(self.after.board(), self.piece)
    }

    /// The piece that would mate if the mover moved again, where it would then stand.
    pub fn mater(&self) -> Option<Placed> {
        let mate = pieces::mate_threat(self.after)?;
        Some(Placed { color: self.piece.color, role: mate.role(), square: mate.to() })
    }
}

impl Line {
    /// Plays `moves` as far as they are legal.
    pub fn new(start: &Chess, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut line = Self { positions: vec![start.clone()], moves: Vec::new() };
        for played in moves {
            if !line.end().is_legal(played) {
                break;
            }
            line.positions.push(pieces::after(line.end(), played));
            line.moves.push(played);
        }
        line
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// The position before move `ply`, or the last one.
    pub fn at(&self, ply: usize) -> &Chess {
        &self.positions[ply.min(self.plies())]
    }

    pub fn board(&self, ply: usize) -> &Board {
        self.at(ply).board()
    }

    pub fn end(&self) -> &Chess {
        self.at(self.plies())
    }

    pub fn step(&self, ply: usize) -> Option<Step<'_>> {
        let played = *self.moves.get(ply)?;
        let (before, after) = (self.at(ply), self.at(ply + 1));
        Some(Step {
            ply,
            played,
            was: Placed::at(before.board(), origin(played))?,
            piece: Placed::at(after.board(), landing(played))?,
            victim: pieces::victim(before, played),
            before,
            after,
        })
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = Step<'_>> {
        (0..self.plies()).filter_map(|ply| self.step(ply))
    }

    pub fn steps_of(&self, color: Color) -> impl DoubleEndedIterator<Item = Step<'_>> {
        self.steps().filter(move |step| step.piece.color == color)
    }

    pub fn head(&self, plies: usize) -> Self {
        let plies = plies.min(self.plies());
        Self { positions: self.positions[..=plies].to_vec(), moves: self.moves[..plies].to_vec() }
    }

    /// The line from move `ply` on.
    pub fn tail(&self, ply: usize) -> Self {
        let ply = ply.min(self.plies());
        Self { positions: self.positions[ply..].to_vec(), moves: self.moves[ply..].to_vec() }
    }

    /// Whether the piece that moves at `ply` is taken at once.
    pub fn is_taken(&self, ply: usize) -> bool {
        self.step(ply).zip(self.step(ply + 1)).is_some_and(|(a, b)| b.victim == Some(a.piece))
    }

    /// Whether move `ply` takes the piece that has just captured.
    pub fn takes_back(&self, ply: usize) -> bool {
        ply > 0 && self.is_taken(ply - 1) && self.moves[ply - 1].is_capture()
    }

    /// Where the piece on `square` in position `from` stands in position `to`, unless it is taken.
    pub fn follow(&self, square: Square, from: usize, to: usize) -> Option<Square> {
        (from..to).filter_map(|ply| self.step(ply)).try_fold(square, |at, step| match step.victim {
            Some(victim) if victim.square == at => None,
            _ if step.was.square == at => Some(step.piece.square),
            _ => Some(match step.played.castling_side() {
                Some(side) if step.played.to() == at => side.rook_to(step.piece.color),
                _ => at,
            }),
        })
    }

    /// A piece of position `ply`, where it stood at the start.
    pub fn at_start(&self, piece: Placed, ply: usize) -> Option<Placed> {
        let mut kin = self.board(0).by_piece(piece.role.of(piece.color)).into_iter();
        let square = kin.find(|&square| self.follow(square, 0, ply) == Some(piece.square))?;
        Some(Placed { square, ..piece })
    }

    /// The material that `color` has gained by position `ply`, in pawns.
    pub fn gained(&self, color: Color, ply: usize) -> i32 {
        pieces::balance(self.board(ply), color) - pieces::balance(self.board(0), color)
    }

    /// The most that the side to move can win by one capture in position `ply`.
    pub fn pending(&self, ply: usize) -> i32 {
        pieces::best_capture(self.at(ply)).map_or(0, |(_, gain)| gain)
    }

    /// The pieces that `color` takes and gives in the whole line.
    pub fn spoils(&self, color: Color) -> Spoils {
        let mut spoils = Spoils::default();
        let mut steps = self.steps().peekable();
        while let Some(step) = steps.next() {
            let Some(victim) = step.victim else { continue };
            // A capture and its even recapture cancel each other, and no other piece of that worth.
            let even =
                |next: &Step| next.victim == Some(step.piece) && step.was.value() == victim.value();
            if steps.next_if(even).is_some() {
                continue;
            }
            spoils.add(victim.role, victim.color != color);
        }
        for step in self.steps().filter(|step| step.played.is_promotion()) {
            spoils.add(step.piece.role, step.piece.color == color);
            spoils.add(Role::Pawn, step.piece.color != color);
        }
        spoils
    }
}

/// What one side has taken and given, with even trades struck out: how many of each kind of piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spoils([i8; 6]);

impl Spoils {
    pub fn add(&mut self, role: Role, won: bool) {
        let sign = if won { 1 } else { -1 };
        let twin = match role {
            Role::Knight => Role::Bishop,
            Role::Bishop => Role::Knight,
            _ => role,
        };
        let evens = |role| self.0[Self::slot(role)] * sign < 0;
        let role = if !evens(role) && evens(twin) { twin } else { role };
        self.0[Self::slot(role)] += sign;
    }

    fn slot(role: Role) -> usize {
        usize::from(role) - 1
    }

    /// Dearest first.
    pub fn won(self) -> Vec<Role> {
        let times = |role| self.0[Self::slot(role)].max(0).unsigned_abs().into();
        Role::ALL.into_iter().rev().flat_map(|role| vec![role; times(role)]).collect()
    }

    pub fn given(self) -> Vec<Role> {
        Self(self.0.map(|count| -count)).won()
    }

    pub fn points(self) -> i32 {
        Role::ALL.into_iter().map(|role| value(role) * i32::from(self.0[Self::slot(role)])).sum()
    }
}
