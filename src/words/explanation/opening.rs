//! What comes first in an opening position.

use shakmaty::{Chess, Move};

use crate::base::phrase::list;
use crate::board::line::Line;
use crate::board::principles::{Danger, Priority};
use crate::words::voice::{Voice, bare, number};

pub(super) fn write(v: Voice, position: &Chess, priority: &Priority, breaks: &[Move]) -> String {
    let whose = v.whose(v.player);
    let first = match priority {
        Priority::King(danger) => {
            let why = match danger {
                Danger::Check => "it is in check".to_owned(),
                Danger::Mate(mate) => format!("mate is threatened on {}", mate.to()),
                Danger::OpenCentre => "it has not castled, and the centre is open".to_owned(),
                Danger::Exposed => "it is exposed".to_owned(),
            };
            format!("{whose} king comes first here: {why}")
        }
        Priority::Development(own, other) => {
            let squares: Vec<String> = own.iter().map(|piece| piece.square.to_string()).collect();
            let (noun, verb) = if own.len() == 1 { ("piece", "is") } else { ("pieces", "are") };
            let lag = match other {
                _ if *other >= own.len() => String::new(),
                0 => format!(", and {} none", v.does(!v.player, "have")),
                _ => format!(", and {} only {}", v.does(!v.player, "have"), number(*other)),
            };
            format!(
                "development comes first here: {whose} {noun} on {} {verb} still at home{lag}",
                list(&squares)
            )
        }
        Priority::Centre(Some(pawn)) => {
            format!("the centre comes first here: {} is under attack", v.piece(*pawn))
        }
        Priority::Centre(None) => "the centre comes first here".to_owned(),
    };
    let breaks: Vec<String> =
        breaks.iter().map(|&push| bare(&Line::new(position, [push]), 0)).collect();
    let breaks = match breaks.len() {
        0 => String::new(),
        1 => format!(" The pawn break to look at is {}.", breaks[0]),
        _ => format!(" The pawn breaks to look at are {}.", list(&breaks)),
    };
    format!("By the principles of the opening, {first}.{breaks}")
}
