//! What one side gains in a line, short of material.

use std::mem::discriminant;

use shakmaty::{Bitboard, Color, File, Position, Role, Square};

use super::line::{Line, Step};
use super::men::{self, Man, Pin, rank};
use super::structure::{self as st, is_central, is_centre_file};

/// A gain, and the ply of the move that brings it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain {
    pub ply: usize,
    pub kind: GainKind,
}

/// The weightiest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GainKind {
    /// The other king has to move, and can never castle.
    KingMoved {
        to: Square,
    },
    /// A piece is given for less, to get at the king.
    Sacrifice {
        man: Man,
        victim: Man,
    },
    MateThreat {
        on: Square,
    },
    /// A man is taken, and no man of its worth is taken in return.
    Takes {
        victim: Man,
    },
    /// A pawn in front of the other king is taken or drawn away.
    Shelter,
    /// A piece is attacked and moves.
    Chase {
        by: Man,
        target: Man,
        to: Square,
    },
    /// The other side's fianchettoed bishop is exchanged, and ours of that colour may be too.
    Fianchetto {
        bishop: Man,
    },
    /// The h-pawn makes contact with the pawns in front of the king.
    Storm {
        pawn: Man,
        target: Man,
    },
    Outpost {
        man: Man,
    },
    /// A central pawn crosses the middle and stays there.
    Space {
        pawn: Man,
    },
    Break {
        pawn: Man,
        target: Man,
    },
    /// A new pin that holds for a move at least.
    Pin(Pin),
    /// The other side is left with doubled pawns.
    Doubled {
        file: File,
        isolated: bool,
    },
    Isolated {
        pawn: Man,
    },
    BishopPair,
    /// Pawns side by side on the d- and e-files.
    Centre,
    /// A piece comes to stay in the other half, or in the centre.
    Post {
        man: Man,
    },
    /// A move that makes the other side look after `target`.
    Pressure {
        by: Man,
        target: Man,
    },
    OpenFile {
        rook: Man,
    },
    /// So many minor pieces are still at home on each side.
    Development {
        own: usize,
        other: usize,
    },
    /// Castled, while the other king is still on its square.
    Castled,
}

impl GainKind {
    fn weight(self) -> usize {
        match self {
            Self::KingMoved { .. } | Self::Sacrifice { .. } | Self::MateThreat { .. } => 12,
            Self::Chase { by, .. } if by.role == Role::Pawn => 10,
            Self::Shelter | Self::Fianchetto { .. } | Self::Storm { .. } => 10,
            Self::Chase { .. } | Self::Outpost { .. } | Self::Space { .. } => 8,
            Self::Doubled { isolated: true, .. } => 9,
            Self::Break { .. } | Self::Centre | Self::BishopPair | Self::Doubled { .. } => 7,
            Self::Pin(_) | Self::Isolated { .. } | Self::Development { .. } => 6,
            Self::Post { .. } | Self::Pressure { .. } | Self::OpenFile { .. } => 5,
            Self::Takes { victim } => {
                if victim.is_piece() {
                    13
                } else {
                    9
                }
            }
            Self::Castled => 3,
        }
    }

    /// Whether the two would read as the same complaint.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Chase { by, target, .. }, Self::Chase { by: b, target: t, .. }) => {
                (by, target.role) == (b, t.role)
            }
            (Self::Space { pawn }, Self::Space { pawn: p } | Self::Break { pawn: p, .. })
            | (Self::Break { pawn, .. }, Self::Break { pawn: p, .. } | Self::Space { pawn: p }) => {
                pawn == p
            }
            (Self::Takes { victim }, Self::Takes { victim: v }) => victim.value() <= v.value(),
            (Self::Post { man }, Self::Post { man: m }) => man == m,
            (Self::Pressure { target, .. }, Self::Pressure { target: t, .. }) => target == t,
            _ => discriminant(&self) == discriminant(&other),
        }
    }
}

/// What `color` gains in `line`, the weightiest and earliest first.
pub fn gains(line: &Line, color: Color) -> Vec<Gain> {
    let mut gains = lasting(line, color);
    for step in line.steps_of(color) {
        gains.extend(by_move(line, &step).map(|kind| Gain { ply: step.ply, kind }));
    }
    // A passing threat far down the line has nothing to do with the first move.
    gains.retain(|gain| match gain.kind {
        GainKind::Pressure { .. } | GainKind::Post { .. } | GainKind::OpenFile { .. } => {
            gain.ply <= 4
        }
        GainKind::Pin(_) | GainKind::Break { .. } | GainKind::Chase { .. } => gain.ply <= 6,
        _ => true,
    });
    gains.sort_by_key(|gain| 20 + gain.ply - gain.kind.weight() * 3 / 2);
    gains
}

/// The chief thing that one move achieves.
fn by_move(line: &Line, step: &Step) -> Option<GainKind> {
    let (man, board, color) = (step.man, step.after.board(), step.man.color);
    let reply = line.step(step.ply + 1);
    let taken = reply.is_some_and(|reply| reply.victim == Some(man));
    let stays = line.follow(man.square, step.ply + 1, line.plies()) == Some(man.square)
        && !men::hangs(line.end().board(), man);
    let king = board.king_of(!color)?;
    if let Some(victim) = step.victim
        && taken
        && man.value() > victim.value() + 1
        && king.distance(man.square) <= 2
        && line.gained(color, step.ply + 3) < 0
    {
        return Some(GainKind::Sacrifice { man, victim });
    }
    if let Some(mate) = men::mate_threat(step.after).filter(|_| !taken) {
        return Some(GainKind::MateThreat { on: mate.to() });
    }
    let takes_back = line.moves()[..step.ply]
        .last()
        .is_some_and(|last| last.is_capture() && last.to() == man.square);
    if let Some(victim) =
        step.victim.filter(|victim| !takes_back && (!taken || victim.value() > man.value()))
        && line.spoils(color).won.contains(&victim.role)
        && line.gained(color, line.plies()) >= i32::from(!victim.is_piece())
    {
        return Some(GainKind::Takes { victim });
    }
    let targets = step.new_targets();
    if let Some(reply) = reply.filter(|reply| reply.victim.is_none() && reply.was.is_piece())
        && targets.contains(&reply.was)
    {
        return Some(GainKind::Chase { by: man, target: reply.was, to: reply.man.square });
    }
    if let Some(target) = st::break_target(step) {
        if man.square.file() == File::H && king.file() >= File::E && rank(color, man.square) >= 5 {
            return Some(GainKind::Storm { pawn: man, target });
        }
        if is_central(target.square) {
            return Some(GainKind::Break { pawn: man, target });
        }
    }
    if step.is_push() {
        let crosses = is_central(man.square) && rank(color, man.square) >= 5;
        return (crosses && stays).then_some(GainKind::Space { pawn: man });
    }
    if taken || !step.is_safe() {
        return None;
    }
    if stays && man.role == Role::Knight && st::is_outpost(line.end().board(), color, man.square) {
        return Some(GainKind::Outpost { man });
    }
    let mut pins = men::men(board, board.attacks_from(man.square) & board.by_color(!color))
        .into_iter()
        .filter_map(|front| men::pin_on(board, front));
    if let Some(pin) = pins.find(|pin| pin.by == man && pin.front.is_piece())
        && men::pin_on(line.board(step.ply + 2), pin.front) == Some(pin)
        && pin.front.stands_on(line.board(step.ply + 2))
    {
        return Some(GainKind::Pin(pin));
    }
    if step.victim.is_some() || man.role == Role::King {
        return None;
    }
    if let Some(&target) = targets.iter().find(|target| target.role != Role::King) {
        return Some(GainKind::Pressure { by: man, target });
    }
    if man.role == Role::Rook && stays && st::is_open(line.end().board(), man.square.file()) {
        return Some(GainKind::OpenFile { rook: man });
    }
    let forward = rank(color, man.square) >= 5 || Bitboard::CENTER.contains(man.square);
    (stays && forward && man.is_minor() && is_central(man.square)).then_some(GainKind::Post { man })
}

/// What holds at the end of the line and did not at its start.
fn lasting(line: &Line, color: Color) -> Vec<Gain> {
    let (start, end, other) = (line.board(0), line.end().board(), !color);
    let mut gains = Vec::new();
    let mut since = |kind, holds: &dyn Fn(&shakmaty::Board) -> bool| {
        if !holds(start) && holds(end) {
            let ply = (0..line.plies()).rev().find(|&ply| !holds(line.board(ply))).unwrap_or(0);
            gains.push(Gain { ply, kind });
        }
    };
    if st::has_bishop_pair(start, other) && line.gained(color, line.plies()).abs() <= 1 {
        let pair = |b: &_| st::has_bishop_pair(b, color) && !st::has_bishop_pair(b, other);
        since(GainKind::BishopPair, &pair);
    }
    since(GainKind::Centre, &|board| st::has_centre(board, color));
    // While a bishop can still be taken back, the pair is not yet won.
    let unsettled = men::hanging(end, color).iter().any(|man| man.role == Role::Bishop);
    for file in File::ALL {
        let isolated = st::is_isolated(end, other, file);
        let on_file = men::men(end, st::pawns(end, other) & Bitboard::from_file(file));
        // A pawn that is about to be taken, or has just been won, is no weakness to speak of.
        if on_file.iter().any(|&pawn| men::hangs(end, pawn)) || line.gained(other, line.plies()) > 0
        {
            continue;
        }
        since(GainKind::Doubled { file, isolated }, &|board| st::is_doubled(board, other, file));
        if let [pawn] = on_file[..] {
            since(GainKind::Isolated { pawn }, &|board| st::is_isolated(board, other, file));
        }
    }
    let mut add = |ply, kind| gains.push(Gain { ply, kind });
    for step in line.steps() {
        let mine = step.man.color == color;
        if !mine && step.was.role == Role::King && !step.played.is_castle() {
            if step.before.castles().has_color(other) {
                add(step.ply, GainKind::KingMoved { to: step.man.square });
            }
        } else if let Some(pawn) = if mine { step.victim } else { step.victim.and(Some(step.was)) }
            && st::shelter(step.before.board(), other).contains(pawn.square)
            && st::shelter(end, other).count() < st::shelter(start, other).count()
            && !is_centre_file(pawn.square)
            && end.by_piece(color.queen()).any()
        {
            add(step.ply, GainKind::Shelter);
        }
        if let Some(bishop) = st::fianchetto(start, other)
            && line.follow(bishop.square, 0, step.ply).is_some()
            && line.follow(bishop.square, 0, step.ply + 1).is_none()
        {
            add(step.ply, GainKind::Fianchetto { bishop });
        }
        if mine && step.played.is_castle() && end.king_of(other).is_some_and(is_centre_file) {
            add(step.ply, GainKind::Castled);
        }
    }
    // Counted after an equal number of moves, or the side that moved last would always lead.
    let even = line.plies() / 2 * 2;
    let at_home = |ply, side| st::undeveloped(line.board(ply), side).len();
    let lead = |ply| at_home(ply, other) as i32 - at_home(ply, color) as i32;
    if lead(even) > lead(0) && lead(line.plies()) >= 2 {
        let (own, other) = (at_home(line.plies(), color), at_home(line.plies(), other));
        add(line.plies().saturating_sub(1), GainKind::Development { own, other });
    }
    gains.retain(|gain| !(unsettled && gain.kind == GainKind::BishopPair));
    gains
}
