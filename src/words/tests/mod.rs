//! Texts for real mistakes, by the real Stockfish, and the checker against forgeries.

mod cases;
mod pages;

use std::sync::Arc;

use fastrand::Rng;
use shakmaty::{Chess, Color, Position, Role, Square};

use super::account::{Claim, Debt, Part, Statement};
use super::*;
use crate::analysis::cause::{Branch, Kind};
use crate::analysis::verdict::{Played, Verdict};
use crate::board::deeds::Deed;
use crate::board::flaws::Flaw;
use crate::board::line::Line;
use crate::board::pieces::{self, Placed};
use crate::board::tactics::{Device, Exposure};
use crate::chess::{Score, sheet};
use crate::explain::tests::Fixture;
use crate::rules::budgets::Pass;

/// A move with its verdict.
struct Judged {
    position: Chess,
    last_move: Option<shakmaty::Move>,
    verdict: Arc<Verdict>,
}

impl Judged {
    /// `played` after `moves` from `fen`.
    fn new(fixture: &mut Fixture, fen: &str, moves: &str, played: &str) -> Self {
        let sheet = sheet(fen, moves);
        Self::of(fixture, sheet.position(), sheet.path().1.pop(), sheet.read(played).unwrap())
    }

    fn of(
        fixture: &mut Fixture,
        position: &Chess,
        last_move: Option<shakmaty::Move>,
        played: shakmaty::Move,
    ) -> Self {
        let played = Played::new(position, played, last_move);
        let verdict = fixture.consult(|judge| judge.oracle.judge(&played, Pass::Confirm));
        Self { position: position.clone(), last_move, verdict }
    }

    fn account(&self) -> Account {
        let cause = self.verdict.cause.as_ref().expect("the move is worse than the best");
        Account::against(&self.position, self.last_move, cause, self.verdict.class)
    }

    fn text(&self, rating: u16, telling: Telling) -> String {
        let reader = Reader { rating: Some(rating), is_player: true };
        Voice::new(self.position.turn(), reader).tell(&self.account(), telling)
    }

    fn case(&self) -> Option<Case<'_>> {
        Some(Case {
            position: &self.position,
            last_move: self.last_move,
            cause: self.verdict.cause.as_ref()?,
            class: self.verdict.class,
            kind: crate::facts::Kind::Error,
            thread: crate::facts::Thread::Position,
            also_good: None,
            usual: false,
            games: 3,
            other_moves: 0,
            scout: false,
            rating: Some(1500),
            related: 0,
            harmless: &[],
            drill: None,
        })
    }
}

/// Random play that mostly takes what is left hanging, so that lines hold real tactics.
pub fn play(rng: &mut Rng, start: &Chess, plies: usize) -> Line {
    let mut position = start.clone();
    let moves = std::iter::from_fn(|| {
        let legal = position.legal_moves();
        let played =
            legal.into_iter().max_by_key(|&m| pieces::see(&position, m) * 10 + rng.i32(0..16))?;
        position.play_unchecked(played);
        Some(played)
    });
    Line::new(start, moves.take(plies))
}

/// Each "your knight on f6" of a text, with its owner if one is given.
pub fn named(text: &str, player: Color) -> Vec<(Option<Color>, Role, Square)> {
    let words: Vec<&str> = text.split([' ', ',', '.', ':', ';']).collect();
    let piece = |words: &[&str]| {
        let role =
            Role::ALL.into_iter().find(|&role| name(role) == words[1] && words[2] == "on")?;
        let owner = match words[0] {
            "your" | "Your" => Some(player),
            "White's" => Some(Color::White),
            "Black's" => Some(Color::Black),
            _ => None,
        };
        Some((owner, role, words[3].parse().ok()?))
    };
    words.windows(4).filter_map(piece).collect()
}

const FORK: &str = "r3k3/pp3ppp/8/1N6/8/6P1/PP3P1P/2B3K1 b - - 0 20";

#[test]
fn a_forged_statement_is_left_unsaid() {
    let account = Judged::new(&mut Fixture::new(""), FORK, "", "h6").account();
    assert_eq!((account.point.map(|it| it.kind()), account.unsaid), (Some(Kind::IgnoredThreat), 0));
    let black = |role, square| Placed { color: Color::Black, role, square };
    let (rook, pawn) = (black(Role::Rook, Square::A8), black(Role::Pawn, Square::F7));
    let win = account.statements.iter().find_map(|it| match it.claim {
        Claim::Wins { win, .. } => Some(win),
        _ => None,
    });
    let (win, mut queen) = (win.unwrap(), win.unwrap());
    queen.spoils.add(Role::Queen, true);
    let forgeries = [
        (1, Claim::Wins { win: queen, debt: Debt::None }),
        (1, Claim::Shows(Device::Fork { targets: [rook, pawn] })),
        (1, Claim::Shows(Device::Trapped { piece: rook })),
        (1, Claim::Mates(None)),
        (1, Claim::Does(Deed::Attacks { target: black(Role::Queen, Square::A8) })),
        (
            0,
            Claim::Exposed {
                piece: pawn,
                how: Exposure::Outnumbered { attackers: 2, defenders: 1 },
            },
        ),
        (0, Claim::Has(Flaw::ForfeitsCastling)),
        (0, Claim::IsRecaptured),
        (40, Claim::Answers),
    ];
    let statement =
        |(ply, claim)| Statement { part: Part::Punishment, branch: Branch::Played, ply, claim };
    for forged in forgeries.map(statement) {
        assert!(!check::holds(&account, &forged), "{forged:?}");
    }

    // The same win, with a score that does not show it.
    let mut level = account.clone();
    level.lines.iter_mut().for_each(|(_, line)| line.score = Score::Centipawns(-500));
    assert!(check::holds(&account, &statement((1, Claim::Wins { win, debt: Debt::None }))));
    let checked = check::checked(level.point, level.statements, level.lines);
    assert!(checked.unsaid > 0 && !checked.has(Part::Punishment) && !checked.has(Part::Fault));
}

#[test]
fn saying_less_leaves_out_statements() {
    let fork = Judged::new(&mut Fixture::new(""), FORK, "", "h6");
    let [beginner, novice, club] = [400, 900, 1500].map(|it| fork.text(it, Telling::default()));
    assert!(beginner.contains("attacks your king and rook on a8 at once,"), "{beginner}");
    assert!(novice.contains("at once (a fork)"), "{novice}");
    assert!(
        club.starts_with("White threatens Nc7+.")
            && club.contains("forks your king and rook on a8"),
        "{club}"
    );

    let hidden = fork.text(1500, Telling { hides_answer: true, ..Telling::default() });
    assert!(
        club.starts_with(&hidden) && club.contains("Better is") && !hidden.contains("Better"),
        "{hidden}"
    );
}

#[test]
fn each_cause_is_told_from_the_others() {
    let mut fixture = Fixture::deep();
    for (moves, played, kind) in [
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "Ng5", Kind::UnsafeSquare),
        ("e4 e5 Nf3 Nc6 Bb5 a6", "O-O", Kind::IgnoredThreat),
        ("d4 d5 c4 e6 Nc3 Nf6 Bg5 h6 Bh4", "Ne4", Kind::RemovedGuard),
        ("e4 e5 Nf3 Nc6", "Nxe5", Kind::BadCapture),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Qc7 Bd3", "Qc6", Kind::UnsafeSquare),
        ("d4 Nf6 Bg5 c6", "e3", Kind::AllowedTactic),
        ("f3 e5", "g4", Kind::AllowedMate),
        ("f3 e5 g4", "Nc6", Kind::MissedMate),
        ("e4 e5 Nf3 Qg5", "d3", Kind::MissedCapture),
        ("d4 Nf6 Bg5 c6 e3", "d5", Kind::MissedTactic),
        ("e4 e5 Nf3 Nc6 Nc3 Nf6 d4 exd4 Nxd4", "Nxd4", Kind::WrongTrade),
        ("e4 e5 Nf3 Nc6", "Ke2", Kind::KingSafety),
    ] {
        let judged = Judged::new(&mut fixture, "", moves, played);
        assert_eq!(judged.verdict.point().kind(), kind, "{moves} {played}");
    }
}

#[test]
fn to_take_back_the_wrong_way_is_not_to_miss_the_recapture() {
    let mut fixture = Fixture::deep();
    let fen = "r2qkbnr/pp3ppp/8/3p4/3n2P1/4P3/PPP2PP1/RN1QKB1R w KQkq - 0 9";
    let text = Judged::new(&mut fixture, fen, "", "exd4").text(1500, Telling::default());
    assert!(!text.contains("misses"), "{text}");
    let text = Judged::new(&mut fixture, "", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "Nf6")
        .text(1500, Telling::default());
    assert!(
        text.contains("get the material back") && text.contains("wins a bishop back"),
        "{text}"
    );
}

#[test]
fn verdicts_follow_the_bands() {
    let cp = Score::Centipawns;
    assert_eq!(
        [
            cp(35),
            cp(36),
            cp(-80),
            cp(300),
            Score::Mate { moves: 3, winner: crate::chess::Side::Black }
        ]
        .map(verdict),
        [
            "level",
            "White is slightly better",
            "Black is clearly better",
            "White is winning",
            "Black mates in 3"
        ]
    );
}
