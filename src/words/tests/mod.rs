//! Checks hundreds of drafts from random games against the board.

mod pages;

use std::collections::BTreeSet;

use fastrand::Rng;
use shakmaty::{CastlingMode, Color, EnPassantMode, Position, Role};

use super::*;
use crate::board::line::Line;
use crate::board::pieces::{self, Placed};
use crate::board::{quiet_end, theme};

/// What a [`Case`] borrows. `bad` begins with the played move.
struct Sample {
    bad: Line,
    good: Line,
    similar: [Chess; 1],
    rating: u16,
}

impl Sample {
    fn case(&self) -> Case<'_> {
        let (position, refutation) = (self.bad.at(0), &self.bad.moves()[1..]);
        let mistake = Mistake {
            position,
            last_move: None,
            played: self.bad.moves()[0],
            best_line: self.good.moves(),
            refutation,
            best_score: Score::Centipawns(0),
            played_score: Score::Centipawns(position.turn().fold_wb(-250, 250)),
        };
        let similar = |given: bool| if given { &self.similar[..] } else { &[] };
        Case {
            mistake,
            kind: if self.rating.is_multiple_of(7) { Kind::Drift } else { Kind::Error },
            also_good: self
                .good
                .at(0)
                .legal_moves()
                .first()
                .copied()
                .filter(|_| self.rating % 5 == 1),
            usual: false,
            games: 3,
            other_moves: usize::from(self.rating % 5) / 2,
            scout: self.rating % 4 == 1,
            rating: Some(self.rating),
            system: "Austrian Attack",
            related: similar(self.rating % 3 == 1),
            harmless: similar(self.rating % 3 == 2),
            drill: Some(DrillCase { position: self.bad.at(1), line: refutation, punish: true }),
        }
    }

    fn random(rng: &mut Rng) -> Option<Self> {
        let plies = rng.usize(6..40);
        let game = play(rng, &Chess::default(), plies);
        let mut line = || {
            let long = play(rng, game.end(), 12);
            let end = quiet_end(game.end(), long.moves(), limits::LINE_PLIES);
            Line::new(game.end(), long.moves()[..end].iter().copied())
        };
        let (bad, good, similar) = (line(), line(), [game.at(plies - 2).clone()]);
        (bad.moves().first()? != good.moves().first()?).then(|| Self {
            bad,
            good,
            similar,
            rating: rng.u16(600..2200),
        })
    }

    fn mirrored(&self) -> Self {
        let flip = |position: &Chess| -> Chess {
            let setup = position.to_setup(EnPassantMode::Legal).into_mirrored();
            setup.position(CastlingMode::Standard).unwrap()
        };
        let line = |line: &Line| {
            Line::new(&flip(line.at(0)), line.moves().iter().map(|m| m.to_mirrored()))
        };
        Self {
            bad: line(&self.bad),
            good: line(&self.good),
            similar: [flip(&self.similar[0])],
            ..*self
        }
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

fn samples(seed: u64, count: usize) -> Vec<Sample> {
    let mut rng = Rng::with_seed(seed);
    (0..count).filter_map(|_| Sample::random(&mut rng)).collect()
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

#[test]
fn every_piece_that_a_draft_names_is_there_and_every_field_fits() {
    let mut checked = 0;
    for pages in samples(1, 300).chunks(10) {
        let drafts = draft(&pages.iter().map(Sample::case).collect::<Vec<_>>());
        for (sample, draft) in pages.iter().zip(&drafts) {
            let (diagram, player) = (sample.bad.board(0), sample.bad.at(0).turn());
            let reader = if sample.case().scout { !player } else { player };
            let in_lines = [&sample.bad, &sample.good]
                .into_iter()
                .flat_map(|line| (0..=line.plies()).map(|ply| line.board(ply)));
            let in_lines: Vec<_> = in_lines.collect();
            let (question, answer) = (draft.question.clone(), draft.answer_text.clone());
            for (text, limit, boards) in [
                (&draft.title, limits::TITLE, &in_lines[..]),
                (&draft.idea, limits::IDEA, &in_lines),
                (&draft.pattern, limits::PATTERN, &[diagram, sample.similar[0].board()]),
                (&draft.rule, limits::RULE, &in_lines),
                (&draft.lesson, limits::LESSON, &in_lines),
                (&question.unwrap_or("?".into()), limits::QUESTION, &in_lines),
                (&answer.unwrap_or("!".into()), limits::IDEA, &in_lines),
            ] {
                assert!((1..=limit).contains(&text.chars().count()), "{text}");
                let slips = ["usual", "  ", " ,", " . ", ",.", "the the"];
                assert!(!slips.iter().any(|slip| text.contains(slip)), "{text}");
                for (owner, role, square) in named(text, reader) {
                    let fits = |piece: Placed| {
                        piece.role == role && owner.is_none_or(|owner| owner == piece.color)
                    };
                    assert!(
                        boards.iter().any(|board| Placed::at(board, square).is_some_and(fits)),
                        "{square} in {text}"
                    );
                    checked += 1;
                }
            }
            assert!(draft.key_squares.len() <= 3 && draft.threats.len() <= 2);
            assert!(
                draft
                    .threats
                    .first()
                    .is_none_or(|arrow| diagram.color_at(arrow.0) == Some(!player))
            );
        }
        let fields: [fn(&Draft) -> &String; 3] = [|d| &d.title, |d| &d.rule, |d| &d.lesson];
        for field in fields {
            assert_eq!(drafts.iter().map(field).collect::<BTreeSet<_>>().len(), drafts.len());
        }
    }
    assert!(checked > 1000, "{checked}");
}

#[test]
fn a_mirrored_mistake_is_read_the_same_way() {
    for sample in samples(2, 200) {
        let mirror = sample.mirrored();
        let (case, other) = (sample.case(), mirror.case());
        assert_eq!(theme(&case.mistake), theme(&other.mistake));
        let [draft, mirrored] = [case, other].map(|case| draft(&[case]).remove(0));
        let flipped: Vec<Square> = draft.key_squares.iter().map(|at| at.flip_vertical()).collect();
        assert_eq!(flipped, mirrored.key_squares, "{}", draft.idea);
        let player = case.mistake.position.turn();
        let player = if case.scout { !player } else { player };
        let flip = |(owner, role, at): (Option<Color>, Role, Square)| {
            (owner.map(Color::other), role, at.flip_vertical())
        };
        let pieces: Vec<_> = named(&draft.title, player).into_iter().map(flip).collect();
        assert_eq!(pieces, named(&mirrored.title, !player));
    }
}

#[test]
fn the_same_mistake_ten_times_still_gives_ten_headlines() {
    let sample = samples(3, 5).remove(0);
    let drafts = draft(&[sample.case(); 10]);
    assert_eq!(drafts.iter().map(|draft| &draft.rule).collect::<BTreeSet<_>>().len(), 10);
}

#[test]
fn lines_that_are_empty_or_illegal_still_give_a_draft() {
    let sample = samples(4, 5).remove(0);
    let case = sample.case();
    let nonsense = &sample.bad.moves()[1..];
    for mistake in [
        Mistake { refutation: &[], ..case.mistake },
        Mistake { best_line: &[], ..case.mistake },
        Mistake { played: nonsense[0], best_line: nonsense, ..case.mistake },
    ] {
        for scout in [false, true] {
            let draft = draft(&[Case { mistake, scout, ..case }]).remove(0);
            assert!(!draft.title.is_empty() && !draft.idea.is_empty());
        }
    }
}

#[test]
fn verdicts_follow_the_bands() {
    let words = [35, 36, -79, -80].map(|cp| verdict(Score::Centipawns(cp)));
    let expected = [
        "level",
        "White is slightly better",
        "Black is slightly better",
        "Black is clearly better",
    ];
    assert_eq!(words, expected);
    assert_eq!(verdict(Score::Mate { moves: 3, winner: Side::Black }), "Black mates in 3");
}
