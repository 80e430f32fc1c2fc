//! Replays what the texts of random positions say, and turns the board round.

use fastrand::Rng;
use shakmaty::{Color, Role, Square};

use super::*;
use crate::board::line::{Line, Step};
use crate::board::pieces::Placed;
use crate::chess::notation::parse_line;
use crate::chess::{PackedMove, PositionKey, Score};
use crate::engine::{Evaluation, Search};
use crate::words::tests::{named, play};

fn questions(seed: u64, count: usize) -> Vec<Question> {
    let mut rng = Rng::with_seed(seed);
    let question = |_| {
        let (plies, rating) = (rng.usize(4..70), rng.u16(600..1600));
        let game = play(&mut rng, &Chess::default(), plies);
        let mut question = Question::new(game.end().clone()).ok()?;
        question.last_move = game.moves().last().copied().filter(|_| rng.bool());
        question.asked = vec![rng.choice(game.end().legal_moves())?];
        question.reader = Reader { rating: Some(rating), is_player: rng.bool() };
        Some(question)
    };
    (0..count).filter_map(question).collect()
}

/// The claims of `text` that are checked, or the first that `lines` do not bear out.
fn check(text: &str, lines: &[Line]) -> Result<usize, String> {
    let player = lines[0].at(0).turn();
    let steps: Vec<Step> = lines.iter().flat_map(Line::steps).collect();
    let boards: Vec<_> =
        steps.iter().flat_map(|step| [step.before.board(), step.after.board()]).collect();
    let fits = |piece: Placed, (owner, role, square): (Option<Color>, Role, Square)| {
        (piece.role, piece.square) == (role, square)
            && owner.is_none_or(|owner| owner == piece.color)
    };
    let words: Vec<&str> =
        text.split(' ').map(|word| word.trim_end_matches(['.', ',', ':', ';', ')'])).collect();
    let (mut spoken, mut claims) = (Vec::<&Step>::new(), 0);
    for (at, &word) in words.iter().enumerate() {
        let numbered = word.split_once('.').filter(|(_, san)| san.contains(char::is_alphabetic));
        let number = numbered.and_then(|(number, _)| number.parse::<u32>().ok());
        let san = word.rsplit('.').next().unwrap();
        let is_this = |step: &&Step| {
            notation::san(step.before, step.played) == san
                && number.is_none_or(|it| it == step.before.fullmoves().get())
        };
        spoken.extend(steps.iter().filter(is_this));
        let here = named(&words[at..words.len().min(at + 4)].join(" "), player).pop();
        let object =
            words.get(at + 1..at + 5).and_then(|words| named(&words.join(" "), player).pop());
        let holds = match (word, object, here) {
            _ if number.is_some() => steps.iter().any(|step| is_this(&step)),
            ("takes" | "removes", Some(piece), _) => {
                spoken.iter().any(|step| step.victim.is_some_and(|it| fits(it, piece)))
            }
            (
                "attacks" | "forks" | "threatens" | "challenges" | "pins" | "traps",
                Some(piece),
                _,
            ) => spoken.iter().any(|step| {
                let board = step.after.board();
                Placed::at(board, piece.2).is_some_and(|it| fits(it, piece))
                    && board.attacks_to(piece.2, step.piece.color, board.occupied()).any()
            }),
            (.., Some(piece)) => boards
                .iter()
                .any(|board| Placed::at(board, piece.2).is_some_and(|it| fits(it, piece))),
            _ if let Ok(square) = word.parse::<Square>() => boards.iter().any(|board| {
                Color::ALL
                    .iter()
                    .any(|&color| board.attacks_to(square, color, board.occupied()).any())
                    || board.occupied().contains(square)
            }),
            _ => continue,
        };
        if !holds {
            return Err(format!("`{}` in: {text}", words[at..words.len().min(at + 5)].join(" ")));
        }
        claims += 1;
    }
    Ok(claims)
}

#[test]
fn every_piece_square_and_capture_that_a_text_names_is_on_the_board() {
    let (mut fixture, mut claims) = (Fixture::new(""), 0);
    for question in questions(1, 40) {
        let (explanation, start) = (fixture.answer(&question), &question.position);
        let line =
            |it: &Candidate| Line::new(start, parse_line(start, &it.line.join(" ")).unwrap());
        let all: Vec<Line> = explanation.candidates.iter().map(line).collect();
        let mut confirm = |text: &str, lines: &[Line]| {
            assert!(
                !["  ", " ,", " . ", ",.", "the the"].iter().any(|slip| text.contains(slip)),
                "{text}"
            );
            claims +=
                check(text, lines).unwrap_or_else(|fault| panic!("{}: {fault}", explanation.fen));
        };
        for (it, own) in explanation.candidates.iter().zip(&all) {
            confirm(&it.text, &[vec![own.clone()], it.account.boards()].concat());
            for reckoning in it.terms.values() {
                let sum: f64 = reckoning.facts.iter().map(|fact| fact.points).sum();
                assert!((sum - reckoning.value).abs() < 1e-6);
                reckoning
                    .facts
                    .iter()
                    .for_each(|fact| confirm(&fact.text, &[own.head(it.judged_after)]));
            }
        }
        let proofs = explanation.candidates.iter().flat_map(|it| it.account.boards());
        let all = Vec::from_iter(all.iter().cloned().chain(proofs));
        explanation
            .summary
            .iter()
            .chain(&explanation.disagreements)
            .for_each(|text| confirm(text, &all));
    }
    assert!(claims > 5_000, "{claims}");
}

#[test]
fn a_forged_claim_is_noticed() {
    let start = Chess::default();
    let line = [Line::new(&start, parse_line(&start, "e4 d5 exd5 Qxd5 Nc3").unwrap())];
    assert_eq!(
        check("2.exd5 takes Black's pawn on d5. 3.Nc3 attacks the queen on d5.", &line),
        Ok(8)
    );
    for forged in [
        "3.exd5 is good",
        "2.exd5 takes Black's queen on d5",
        "2.exd5 takes White's pawn on d5",
        "3.Nc3 attacks Black's pawn on e7",
        "It shuts in your bishop on c8",
    ] {
        assert!(check(forged, &line).is_err(), "{forged}");
    }
}

/// Without what depends on colour alone: move numbers and scores. `turn` flips all else.
fn neutral(json: &str, turn: bool) -> String {
    let (mut plain, mut rest) = (String::new(), json);
    let pairs = [["White", "Black"], ["white", "black"], ["dark squares", "light squares"]];
    while let Some(next) = rest.chars().next() {
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let is_rank =
            ('1'..='8').contains(&next) && plain.ends_with(|c| "abcdefghNBRQ".contains(c));
        let word = pairs
            .iter()
            .flat_map(|[a, b]| [(a, b), (b, a)])
            .find(|(word, _)| rest.starts_with(**word));
        let (skip, written) = match word {
            Some((word, other)) => (word.len(), if turn { other } else { word }.to_string()),
            None if is_rank => {
                (1, if turn { char::from(b'1' + b'8' - next as u8) } else { next }.to_string())
            }
            None if digits > 0 => (digits, String::new()),
            None if ".+-".contains(next) => (1, String::new()),
            None => (next.len_utf8(), next.to_string()),
        };
        plain += &written;
        rest = &rest[skip..];
    }
    plain
}

#[track_caller]
fn assert_mirrored(one: &str, other: &str) {
    let (one, other) = (neutral(one, true), neutral(other, false));
    one.split('"').zip(other.split('"')).for_each(|(one, other)| assert_eq!(one, other));
    assert_eq!(one.len(), other.len());
}

fn mirrored(position: &Chess) -> Option<Chess> {
    let setup = position.to_setup(shakmaty::EnPassantMode::Legal).into_mirrored();
    setup.position(shakmaty::CastlingMode::Standard).ok()
}

fn for_the_other(score: Score) -> Score {
    match score {
        Score::Centipawns(cp) => Score::Centipawns(-cp),
        Score::Mate { moves, winner } => Score::Mate { moves, winner: !winner },
    }
}

/// What an engine would answer for the other colour, if colour made no difference to it.
fn mirrored_answer(search: Search, mut found: Evaluation) -> (Search, Evaluation) {
    let position = search.position.position();
    let turned = |line: &[PackedMove]| -> Vec<PackedMove> {
        crate::chess::replay(&position, line)
            .1
            .into_iter()
            .map(|it| it.to_mirrored().into())
            .collect()
    };
    for line in &mut found.lines {
        (line.score, line.moves) = (for_the_other(line.score), turned(&line.moves));
    }
    for step in &mut found.history {
        (step.score, step.best) = (for_the_other(step.score), turned(&[step.best])[0]);
    }
    let key = PositionKey::of(&mirrored(&position).unwrap());
    (Search { position: key, only: turned(&search.only), ..search }, found)
}

#[test]
fn a_mirrored_position_with_the_mirrored_lines_gets_the_mirrored_explanation() {
    let (mut fixture, mut reflected) = (Fixture::new(""), Fixture::new(""));
    for question in questions(2, 20) {
        let mirror = Question {
            position: mirrored(&question.position).unwrap(),
            last_move: question.last_move.map(Move::to_mirrored),
            asked: vec![question.asked[0].to_mirrored()],
            ..question.clone()
        };
        let (one, mut answers) = (fixture.answer(&question), Vec::new());
        fixture
            .graph
            .store()
            .evaluations
            .each(|search, found| answers.push(mirrored_answer(search, found)));
        reflected.graph.store().evaluations.put(fixture.graph.engine().unwrap(), &answers).unwrap();
        let other = reflected.answer(&mirror);
        assert_eq!((&one.weights, one.candidates.len()), (&other.weights, other.candidates.len()));
        for (one, other) in one.candidates.iter().zip(&other.candidates) {
            assert_eq!(
                (for_the_other(one.score), one.sigma, &one.motifs),
                (other.score, other.sigma, &other.motifs)
            );
            let [one, other] = [one, other].map(|it| serde_json::to_string(it).unwrap());
            assert_mirrored(&one, &other);
        }
        let [one, other] = [one, other].map(|it| format!("{:?} {:?}", it.summary, it.opening));
        assert_mirrored(&one, &other);
    }
}
