//! Makes the built-in puzzles: from seeded random positions and known opening lines, each proved by the engine.

mod positions;
mod proof;

use fastrand::Rng;

use self::proof::{Aim, prove};
use super::puzzles::{self, Puzzle};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::board::line::Line;
use crate::board::motifs::motifs;
use crate::board::tactics::{Device, wins};
use crate::chess::{PackedMove, PositionKey, Scoresheet, notation, replay};
use crate::engine::{Budget, Pool, Search};

const LINES: &str = include_str!("../../../content/puzzle-lines.txt");

const SEED: u64 = 1;
const EACH: usize = 12;
const BATCH: usize = 200;
/// It gives up after so many.
const MOST_BATCHES: usize = 500;
/// Enough to see whether a position is worth proving.
const GLANCE: Budget = Budget { nodes: 5_000, depth: Some(5), lines: 1, hash_mb: 1 };

const TACTICS: [&str; 7] =
    ["backRankMate", "mateIn2", "skewer", "discoveredAttack", "pin", "fork", "hangingPiece"];
/// The pieces besides the two kings, with how many of each kind are wanted.
const ENDINGS: [(&str, usize); 3] = [("P", 6), ("Q", 3), ("R", 3)];

/// The text of `content/puzzles.csv`.
pub fn generate(pool: &mut Pool) -> Result<Vec<u8>> {
    let (mut rng, mut all) = (Rng::with_seed(SEED), Vec::new());
    all.extend(tactics(pool, &mut rng)?);
    for (pieces, wanted) in ENDINGS {
        let (mut found, mut seen) = (Vec::new(), std::collections::HashSet::new());
        while found.len() < wanted {
            let is_new = |it: &Scoresheet| seen.insert(PositionKey::of(it.position()));
            let Some(sheet) = positions::ending(&mut rng, pieces).filter(is_new) else { continue };
            let aim = if pieces == "P" { Aim::OnlyWin } else { Aim::MateInTwo };
            found.extend(
                prove(pool, &sheet, aim)?.map(|solution| puzzle(&sheet, &solution, "endgame")),
            );
        }
        all.extend(found);
    }
    for line in LINES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (kind, moves) = line.split_once(' ').unwrap_or_default();
        let mut sheet = Scoresheet::default();
        sheet.play_all(moves)?;
        let (aim, themes) = match sheet.path().1.pop().filter(|_| kind == "book") {
            Some(last) => {
                sheet = sheet.until(sheet.plies() - 1);
                (Aim::Sound(last), "opening bookMove")
            }
            None => (Aim::Punish, "trap"),
        };
        let solution = prove(pool, &sheet, aim)?
            .ok_or_else(|| Diagnostic::new(format!("the engine does not confirm `{line}`")))?;
        all.push(puzzle(&sheet, &solution, themes));
    }
    Ok(puzzles::write(&all))
}

/// Each shows one motif and no other, so that it can teach it.
fn tactics(pool: &mut Pool, rng: &mut Rng) -> Result<Vec<Puzzle>> {
    let mut found: [Vec<Puzzle>; TACTICS.len()] = Default::default();
    for _ in 0..MOST_BATCHES {
        let sheets: Vec<Scoresheet> =
            std::iter::repeat_with(|| positions::middlegame(rng)).flatten().take(BATCH).collect();
        let glance = |it: &Scoresheet| Search {
            position: PositionKey::of(it.position()),
            budget: GLANCE,
            only: Vec::new(),
        };
        let glances = pool.answer(sheets.iter().map(glance))?;
        for sheet in &sheets {
            let kind = |moves: &[shakmaty::Move]| {
                let line = Line::new(sheet.position(), moves.iter().copied());
                let mut names = motifs(&line, sheet.path().1.pop());
                let won = wins(&line, 0, sheet.turn().into());
                names.extend(
                    won.iter()
                        .any(|it| matches!(it.device, Device::Skewer { .. }))
                        .then_some("skewer"),
                );
                let mut kinds = (0..TACTICS.len()).filter(|&kind| names.contains(&TACTICS[kind]));
                let is_mate = names.contains(&"mate");
                kinds.next().filter(|&kind| if is_mate { kind < 2 } else { kinds.next().is_none() })
            };
            let seen = kind(&replay(sheet.position(), &glances[&glance(sheet)].lines[0].moves).1);
            let Some(wanted) = seen.filter(|&kind| found[kind].len() < EACH) else { continue };
            let aim = if wanted < 2 { Aim::Mate } else { Aim::Material };
            if let Some(solution) = prove(pool, sheet, aim)?.filter(|it| kind(it) == seen) {
                let themes = if wanted < 2 {
                    format!("{} mate", TACTICS[wanted])
                } else {
                    TACTICS[wanted].to_owned()
                };
                found[wanted].push(puzzle(sheet, &solution, &themes));
            }
        }
        if found.iter().all(|kind| kind.len() == EACH) {
            found.iter_mut().for_each(|kind| kind.sort_by_key(|it| it.moves.len()));
            return Ok(found.concat());
        }
    }
    Err(Diagnostic::new("too few positions show each motif"))
}

fn puzzle(sheet: &Scoresheet, solution: &[shakmaty::Move], themes: &str) -> Puzzle {
    let fen = notation::fen(sheet.until(sheet.plies().saturating_sub(1)).position());
    let moves = sheet
        .moves()
        .last()
        .copied()
        .into_iter()
        .chain(solution.iter().map(|&it| PackedMove::from(it)));
    let moves = Vec::from_iter(moves.map(|it| it.to_string())).join(" ");
    Puzzle {
        id: format!("pirc-{}", ContentHash::of(&(&fen, &moves)).short(6)),
        fen,
        moves,
        rating: None,
        themes: themes.to_owned(),
    }
}
