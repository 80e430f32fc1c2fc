//! A sample of the places where the opponent's pieces may be, given all that has been heard.

use std::collections::BTreeMap;

use fastrand::Rng;
use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, Move, Position, PositionError, Role, Setup, Square,
};

use crate::blind::{Announced, Heard, announce, rule};
use crate::board::pieces::{self, Placed};
use crate::board::structure::is_undeveloped;

const SAMPLE: usize = 300;
/// With fewer boards left than this, more are made.
const FEW: usize = 40;
const MOST_JOLTS: usize = 3_000;

pub struct Belief {
    color: Color,
    own: Board,
    /// The opponent's pieces on each board of the sample. There is one at least.
    others: Vec<Board>,
    /// Both sides' rooks that may castle, as far as this side knows.
    castling: Bitboard,
    /// The last move and the refusals after it, which a new board has to agree with.
    lately: Vec<Heard>,
}

fn only(board: &Board, color: Color) -> Board {
    board.iter().filter(|(_, piece)| piece.color == color).collect()
}

impl Belief {
    pub fn new(color: Color) -> Self {
        let (own, others) = (only(&Board::new(), color), vec![only(&Board::new(), !color)]);
        Self { color, own, others, castling: Bitboard::CORNERS, lately: Vec::new() }
    }

    /// With this side to move.
    pub fn boards(&self) -> Vec<Chess> {
        self.others.iter().filter_map(|others| self.position(others, self.color)).collect()
    }

    fn position(&self, others: &Board, turn: Color) -> Option<Chess> {
        let board: Board = self.own.iter().chain(others).collect();
        let setup = Setup { board, turn, castling_rights: self.castling, ..Setup::empty() };
        let position = setup
            .position(CastlingMode::Standard)
            .or_else(PositionError::ignore_invalid_castling_rights);
        position.ok().filter(|_| !self.own.occupied().intersects(others.occupied()))
    }

    pub fn hear(&mut self, heard: Heard, rng: &mut Rng) {
        let turn = match heard {
            Heard::Moved { by, .. } => by.into(),
            Heard::Refused(..) => self.color,
        };
        // Each board is drawn again for every move that the opponent may have made on it.
        let draws = if turn == self.color { self.others.len() } else { SAMPLE };
        let old = self.others.iter().cycle().take(draws);
        let mut new: Vec<_> =
            old.filter_map(|others| self.step(&self.position(others, turn)?, heard, rng)).collect();
        for round in 0..MOST_JOLTS {
            if new.len() >= FEW || new.len() == draws {
                break;
            }
            let others = self.jolted(heard, 1 + round / 400, rng);
            let position = self.position(&others, turn).filter(|it| self.agrees(it));
            new.extend(position.and_then(|position| self.step(&position, heard, rng)));
        }
        self.others = match resampled(&new, rng) {
            none if none.is_empty() => vec![self.patched(heard, rng)],
            sample => sample,
        };
        if let Heard::Moved { played, said, .. } = heard {
            match played.filter(|_| turn == self.color) {
                Some(played) => played.apply(&mut self.own),
                None => {
                    said.capture.into_iter().for_each(|square| self.own.discard_piece_at(square))
                }
            }
            let home = Bitboard::from_rank(turn.backrank());
            let has_moved_king =
                said.castles || played.is_some_and(|it| self.own.kings().contains(it.to));
            self.castling &=
                !(Bitboard::from_iter(played.map(|it| it.from).into_iter().chain(said.capture))
                    | if has_moved_king { home } else { Bitboard::EMPTY });
            self.lately.clear();
        }
        self.lately.push(heard);
    }

    /// The opponent's pieces after `heard`, with how likely it was on this board.
    fn step(&self, position: &Chess, heard: Heard, rng: &mut Rng) -> Option<(Board, f64)> {
        let (played, chance) = match heard {
            Heard::Refused(tried, why) => {
                return (rule(position, tried) == Err(why))
                    .then(|| (only(position.board(), !self.color), 1.0));
            }
            Heard::Moved { played: Some(tried), said, .. } => {
                (rule(position, tried).ok().filter(|&it| announce(position, it) == said)?, 1.0)
            }
            Heard::Moved { said, .. } => self.guess(position, said, rng)?,
        };
        let next = pieces::after(position, played);
        // The game went on, or nobody would be asking.
        (!next.legal_moves().is_empty()).then(|| (only(next.board(), !self.color), chance))
    }

    fn guess(&self, position: &Chess, said: Announced, rng: &mut Rng) -> Option<(Move, f64)> {
        let taken = self.last().and_then(|said| said.capture);
        let liking = |it: Move| match Placed::at(position.board(), pieces::origin(it)) {
            _ if Some(it.to()) == taken => 200.0,
            _ if it.is_promotion() => {
                f64::from(pieces::value(it.promotion().unwrap_or(Role::Pawn))).powi(2)
            }
            Some(piece) if piece.role == Role::Pawn => {
                if it.is_capture() {
                    20.0
                } else {
                    2.5
                }
            }
            Some(piece) if it.is_castle() || is_undeveloped(piece) => 4.0,
            Some(piece) if piece.role == Role::King => 0.4,
            _ => 1.0,
        };
        let all = position.legal_moves();
        let is_like = |it: &Move| {
            it.is_capture() == said.capture.is_some() && announce(position, *it) == said
        };
        let fitting: Vec<(Move, f64)> =
            all.iter().copied().filter(is_like).map(|it| (it, liking(it))).collect();
        let share = fitting.iter().map(|(_, liking)| liking).sum::<f64>()
            / all.iter().map(|&it| liking(it)).sum::<f64>();
        Some((*drawn(&fitting, rng)?, share))
    }

    fn last(&self) -> Option<Announced> {
        match self.lately.first() {
            Some(Heard::Moved { said, .. }) => Some(*said),
            _ => None,
        }
    }

    fn agrees(&self, position: &Chess) -> bool {
        self.lately.iter().all(|&heard| match heard {
            Heard::Refused(tried, why) => rule(position, tried) == Err(why),
            Heard::Moved { by, said, .. } => {
                position.is_check() == said.check
                    && said.capture.is_none_or(|at| {
                        Color::from(by) == self.color
                            || position.them().contains(at)
                            || (3..=4).contains(&at.rank().to_u32())
                    })
            }
        })
    }

    /// One of the sample, with so many pieces moved: the first to where `heard` wants one.
    fn jolted(&self, heard: Heard, count: usize, rng: &mut Rng) -> Board {
        let mut board = self.others[rng.usize(..self.others.len())].clone();
        let mut wanted = match heard {
            Heard::Moved { played: Some(_), said, .. } => {
                said.capture.filter(|&at| !board.occupied().contains(at))
            }
            _ => None,
        };
        for _ in 0..count + (board.occupied() & self.own.occupied()).count() {
            let all = Vec::from_iter(board.occupied());
            let Some(from) = (board.occupied() & self.own.occupied()).first().or(rng.choice(all))
            else {
                break;
            };
            let Some(piece) = board.piece_at(from) else { break };
            let is_plausible = |to: &Square| match piece.role {
                Role::Pawn => {
                    to.file().distance(from.file()) <= 1 && !Bitboard::BACKRANKS.contains(*to)
                }
                Role::Bishop => to.is_light() == from.is_light(),
                _ => true,
            };
            let free = (!board.occupied() & !self.own.occupied()).into_iter().filter(is_plausible);
            if let Some(to) = wanted.take().or_else(|| rng.choice(Vec::from_iter(free))) {
                board.discard_piece_at(from);
                board.set_piece_at(to, piece);
            }
        }
        board
    }

    /// With the right number of pieces at least, where no board agrees. The next jolts begin from it.
    fn patched(&self, heard: Heard, rng: &mut Rng) -> Board {
        let mut board = self.others[0].clone();
        if let Heard::Moved { played: Some(_), said: Announced { capture: Some(at), .. }, .. } =
            heard
        {
            let takeable = board.occupied() & !board.kings();
            let victim = Some(at)
                .filter(|&at| takeable.contains(at))
                .or_else(|| rng.choice(Vec::from_iter(takeable)));
            victim.into_iter().for_each(|square| board.discard_piece_at(square));
        }
        board
    }

    /// This side's pieces, and each of the opponent's on the square where it most often stands.
    pub fn likeliest(&self) -> Board {
        let mut counts: BTreeMap<(Square, Role), usize> = BTreeMap::new();
        self.others
            .iter()
            .flatten()
            .for_each(|(square, piece)| *counts.entry((square, piece.role)).or_default() += 1);
        let mut ranked = Vec::from_iter(counts);
        ranked.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let mut board = self.own.clone();
        for ((square, role), _) in ranked {
            let piece = role.of(!self.color);
            if board.piece_at(square).is_none()
                && board.by_piece(piece).count() < self.others[0].by_piece(piece).count()
            {
                board.set_piece_at(square, piece);
            }
        }
        board
    }
}

fn drawn<'a, T>(weighted: &'a [(T, f64)], rng: &mut Rng) -> Option<&'a T> {
    let mut left = rng.f64() * weighted.iter().map(|(_, weight)| weight).sum::<f64>();
    let is_hit = |(_, weight): &&(T, f64)| {
        left -= weight;
        left < 0.0
    };
    weighted.iter().find(is_hit).or(weighted.last()).map(|(it, _)| it)
}

/// At even steps through the weights, which keeps more of the rare boards than drawing would.
fn resampled(weighted: &[(Board, f64)], rng: &mut Rng) -> Vec<Board> {
    let step = weighted.iter().map(|(_, weight)| weight).sum::<f64>() / weighted.len() as f64;
    let (mut next, mut sample) = (rng.f64() * step, Vec::new());
    for (board, weight) in weighted {
        next -= weight;
        while next < 0.0 {
            sample.push(board.clone());
            next += step;
        }
    }
    rng.shuffle(&mut sample);
    sample
}
