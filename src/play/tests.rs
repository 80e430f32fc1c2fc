use super::Action::{Decline, Draw, Resign, Undo};
use super::*;
use crate::chess::{Score, sheet};

const ANN: Person = Person::Owner;

fn bob() -> Person {
    Person::Guest(Token::of("bob"))
}

/// Ann has White.
fn game(black: Seat, moves: &str) -> Match {
    let white = Seat::Taken { name: Name::new("Ann"), by: Some(ANN) };
    let mut game =
        Match::new(Token::of(""), Timestamp::UNIX_EPOCH, Scoresheet::default(), [white, black])
            .unwrap();
    for text in moves.split_whitespace() {
        game.apply(game.sheet.turn(), &Action::Move(text.to_owned())).unwrap();
    }
    game
}

fn friends(moves: &str) -> Match {
    game(Seat::Taken { name: Name::new("Bob"), by: Some(bob()) }, moves)
}

fn computer(moves: &str) -> Match {
    game(Seat::Computer { level: Level::default() }, moves)
}

fn termination(game: &Match) -> Option<Termination> {
    game.end.map(|end| end.termination)
}

#[test]
fn a_refused_action_changes_nothing() {
    let stranger = Person::Account(Token::of("cy"));
    let play = |text: &str| Action::Move(text.to_owned());
    let mate = "f3 e5 g4 Qh4";
    for (moves, person, side, action, code) in [
        ("", stranger, None, Resign, "not_your_game"),
        ("", bob(), Some(Side::White), play("e4"), "not_your_game"),
        ("", bob(), None, play("e5"), "not_your_turn"),
        ("", ANN, None, play("e5"), "illegal_move"),
        ("e4", bob(), None, Undo, "nothing_to_undo"),
        ("e4", bob(), None, Decline, "no_offer"),
        (mate, ANN, None, Draw, "game_over"),
        (mate, bob(), None, Resign, "game_over"),
    ] {
        let mut game = friends(moves);
        assert_eq!(game.act(&person, side, &action).unwrap_err().code(), code);
        assert_eq!(game, friends(moves));
    }
}

#[test]
fn undo_goes_back_to_ones_own_turn_and_clears_the_result() {
    for (moves, left) in [("e4", 0), ("e4 e5", 0), ("f3 e5 g4 Qh4", 2), ("e4 f6 d4 g5 Qh5", 4)] {
        let mut game = computer(moves);
        game.act(&ANN, None, &Undo).unwrap();
        assert_eq!((game.sheet.plies(), game.end), (left, None), "{moves}");
    }
    let mut game = computer("e4 e5");
    game.act(&ANN, None, &Resign).unwrap();
    game.act(&ANN, None, &Undo).unwrap();
    assert_eq!(game, computer("e4 e5"));
}

#[test]
fn a_friend_has_to_agree_to_an_undo() {
    let mut game = friends("f3 e5 g4 Qh4");
    game.act(&ANN, None, &Undo).unwrap();
    game.act(&ANN, None, &Undo).unwrap();
    assert_eq!(termination(&game), Some(Termination::Checkmate));
    game.act(&bob(), None, &Undo).unwrap();
    assert_eq!(game, friends("f3 e5"));
}

#[test]
fn a_draw_offer_outlasts_ones_own_move_and_not_the_opponents() {
    let mut game = friends("");
    game.act(&ANN, None, &Draw).unwrap();
    game.act(&ANN, None, &Draw).unwrap();
    game.act(&ANN, None, &Action::Move("e4".into())).unwrap();
    let mut accepted = game.clone();
    accepted.act(&bob(), None, &Draw).unwrap();
    assert_eq!(termination(&accepted), Some(Termination::Agreement));
    game.act(&bob(), None, &Action::Move("e5".into())).unwrap();
    assert_eq!(game, friends("e4 e5"));
}

#[test]
fn a_repetition_is_claimed_without_the_opponent() {
    let mut game = friends(&"Nf3 Nf6 Ng1 Ng8 ".repeat(2));
    game.act(&bob(), None, &Draw).unwrap();
    assert_eq!(termination(&game), Some(Termination::ThreefoldRepetition));
}

#[test]
fn the_computer_takes_a_draw_unless_it_stands_better() {
    let answer = |cp| {
        let mut game = computer("e4");
        let choice =
            Choice { played: sheet("", "e4 e5").moves()[1], score: Some(Score::Centipawns(cp)) };
        game.act(&ANN, None, &Draw).unwrap();
        while game.computer_is_due().is_some() {
            game.computer_acts(choice).unwrap();
        }
        (termination(&game), game.sheet.plies(), game.declined.is_some())
    };
    assert_eq!(answer(30), (Some(Termination::Agreement), 1, false));
    assert_eq!(answer(-30), (None, 2, true));
}

#[test]
fn whoever_leaves_loses_and_keeps_their_name_on_the_game() {
    let mut game = game(Seat::Open, "e4");
    assert_eq!(game.join(bob(), Name::new("Bob")), Ok(Side::Black));
    game.hand_over(&bob(), None);
    assert_eq!(game.black, Seat::Taken { name: Name::new("Bob"), by: None });
    assert_eq!(game.end.unwrap().ending, Ending::Won(Side::White));
    assert_eq!(game.join(bob(), Name::new("Bob")), Err(Refusal::Full));
    assert_eq!(game.act(&ANN, None, &Undo), Err(Refusal::OpponentLeft));
}

#[test]
fn a_draw_that_the_computer_claimed_is_undone_with_the_move_before_it() {
    let mut game = computer("");
    game.sheet = sheet("4k3/8/8/8/8/8/R7/4K3 w - - 99 80", "Ra3");
    game.apply(Side::Black, &Draw).unwrap();
    game.act(&ANN, None, &Undo).unwrap();
    assert_eq!((game.sheet.plies(), game.end), (0, None));
}

#[test]
fn nobody_resigns_to_an_open_seat_and_no_offer_replaces_another() {
    assert_eq!(game(Seat::Open, "e4").act(&ANN, None, &Resign), Err(Refusal::NoOpponent));
    for [first, second] in [[Draw, Undo], [Undo, Draw]] {
        let mut game = friends("e4 e5");
        game.act(&ANN, None, &first).unwrap();
        assert_eq!(game.act(&bob(), None, &second), Err(Refusal::OfferOpen));
    }
}
