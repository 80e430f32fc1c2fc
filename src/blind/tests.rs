//! The moderator's rules, and that a view holds nothing else.

use fastrand::Rng;
use jiff::Timestamp;
use shakmaty::{Chess, Position};

use super::*;
use crate::base::hash::Token;
use crate::bots::driver::take_turn;
use crate::bots::{Kind, Stable};
use crate::chess::Side::{self, Black, White};
use crate::chess::Termination;
use crate::chess::notation::MoveError;
use crate::games::Name;
use crate::pipeline::build::EngineChoice;
use crate::play::{Refusal, Seat};

/// `tries` are typed by whoever is to move.
fn after(tries: &str) -> Game {
    let seats = [(); 2].map(|()| Seat::Taken { name: Name::new("A"), by: None });
    let mut game = Game::new(Token::of("id"), Timestamp::UNIX_EPOCH, Mode::Blind, seats).unwrap();
    for text in tries.split_whitespace() {
        game.attempt_typed(game.view(None).turn, text).expect(text);
    }
    game
}

fn truth(game: &Game) -> Chess {
    let mut over = game.clone();
    over.give_up(White, Termination::Resignation).ok();
    over.opened().unwrap().0.sheet.position().clone()
}

fn last_heard(game: &Game, side: Side) -> String {
    let view = game.view(Some(side));
    view.words(*view.heard.last().unwrap())
}

#[test]
fn the_moderator_announces_only_what_the_rules_name() {
    for (tries, to_black) in [
        ("e4", "White moved."),
        ("e4 d5 exd5", "White moved and captured on d5."),
        ("e4 a6 e5 d5 exd6", "White moved and captured on d5."),
        ("e4 f6 Qh5", "White moved and gave check."),
        ("e4 e5 Nf3 a6 Bc4 a5 O-O", "White moved and castled."),
        ("h4 g5 hxg5 a6 g6 a5 gxh7 a4 hxg8=N", "White moved, captured on g8 and promoted."),
        ("e4 e5 exd5 exf5", "You played e7e5."),
    ] {
        assert_eq!(last_heard(&after(tries), Black), to_black, "{tries}");
    }
}

#[test]
fn a_try_that_cannot_be_played_is_refused_and_the_turn_stays() {
    use Objection::{IllegalMove, WontHelp};
    for (before, text, why) in [
        ("e4 e5", "e5", IllegalMove),
        ("e4 e5", "exd5", IllegalMove),
        ("e4 b5", "Ba6", IllegalMove),
        ("e4 e5 Nc3 Bb4 d3 a6", "Nd5", IllegalMove),
        ("e4 b6 g3 Ba6 Bg2 h6 Nf3 h5", "O-O", IllegalMove),
        ("d4 e6 h3 Bb4", "Nf3", WontHelp),
        ("d4 e6 h3 Bb4", "Kd2", WontHelp),
        ("d4 e6 h3 Bb4", "dxe5", IllegalMove),
    ] {
        let mut game = after(before);
        assert_eq!(game.attempt_typed(White, text), Ok(Some(why)), "{before} {text}");
        let view = game.view(Some(White));
        assert!(view.is_to_move() && !view.candidates().contains(&view.read(text).unwrap()));
        assert_eq!(game.view(Some(Black)), after(before).view(Some(Black)));
    }
    let mut game = after("e4");
    assert_eq!(game.attempt_typed(White, "d4"), Err(Refusal::NotYourTurn));
    assert_eq!(game.attempt_typed(Black, "Qh4"), Err(Refusal::Move(MoveError::Illegal)));
}

#[test]
fn a_try_is_read_in_any_spelling_from_the_view_alone() {
    let view = after("e4 e5 Nc3 Bb4 d3 a6").view(Some(White));
    for (text, meant) in
        [("nf3", "g1f3"), ("G1-F3", "g1f3"), ("4. exf5!", "e4f5"), ("b3", "b2b3"), ("Bxh6", "c1h6")]
    {
        assert_eq!(view.read(text).unwrap().to_string(), meant);
    }
    // That one of the knights is pinned is not known.
    assert!(matches!(view.read("Ne2"), Err(MoveError::Ambiguous(_))));
    assert_eq!(view.read("hello"), Err(MoveError::NotAMove));
}

#[test]
fn the_game_opens_at_its_end_and_no_sooner() {
    assert!(after("f3 e5 g4").opened().is_none());
    assert_eq!(after("f3 e5 g4").view(None).pieces.occupied().count(), 0);
    for (tries, how) in [
        ("f3 e5 g4 Qh4", Termination::Checkmate),
        ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Termination::ThreefoldRepetition),
    ] {
        let mut game = after(tries);
        assert_eq!(game.opened().unwrap().0.end.unwrap().termination, how);
        assert_eq!(game.view(Some(White)).pieces.occupied().count(), 32);
        assert_eq!(game.attempt_typed(White, "a3"), Err(Refusal::Over));
    }
}

#[test]
fn the_candidates_hold_every_legal_move() {
    for seed in 0..20 {
        let (mut rng, mut game) = (Rng::with_seed(seed), after(""));
        while game.opened().is_none() && game.view(None).ply() < 120 {
            let (position, side) = (truth(&game), game.view(None).turn);
            let candidates = game.view(Some(side)).candidates();
            for played in position.legal_moves() {
                assert!(candidates.contains(&played.into()), "seed {seed}: {played}");
            }
            game.attempt(side, rng.choice(candidates).unwrap()).unwrap();
        }
    }
}

/// What the rules let a side learn from a try, worked out apart from the moderator and the view.
fn told(position: &Chess, tried: Try) -> Option<impl PartialEq + use<>> {
    let played = tried.uci().to_move(position).ok()?;
    let next = position.clone().play(played).unwrap();
    let taken = position.them() & !next.us();
    Some((taken, played.is_castle(), played.is_promotion(), next.is_check(), next.is_game_over()))
}

#[test]
fn games_that_differ_only_in_what_is_hidden_look_the_same_to_a_player_and_a_bot() {
    let stable = Stable::new(EngineChoice::plain(None), Default::default());
    let (mut differing, mut captures) = (0, 0);
    for seed in 0..30 {
        let (mut rng, side) = (Rng::with_seed(seed), Side::BOTH[seed as usize % 2]);
        let mut games = [after(""), after("")];
        for _ in 0..80 {
            let (turn, [one, other]) = (games[0].view(None).turn, games.each_ref().map(truth));
            let [mut tries, mut others] =
                games.each_ref().map(|it| it.view(Some(turn)).candidates());
            rng.shuffle(&mut tries);
            rng.shuffle(&mut others);
            let is_alike = |&[a, b]: &[Try; 2]| {
                // Which objection a side in check hears is news to it.
                (turn != side || a == b && (told(&one, a).is_some() || !one.is_check()))
                    && told(&one, a) == told(&other, b)
            };
            let mut pairs = tries.iter().flat_map(|&a| others.iter().map(move |&b| [a, b]));
            let Some(pair) = pairs.find(is_alike) else { break };
            games
                .iter_mut()
                .zip(pair)
                .for_each(|(game, tried)| _ = game.attempt(turn, tried).unwrap());
            if games.iter().any(|game| game.opened().is_some()) {
                break;
            }
            for watcher in [Some(side), None] {
                assert_eq!(games[0].view(watcher), games[1].view(watcher), "seed {seed}");
            }
            differing += usize::from(truth(&games[0]).board() != truth(&games[1]).board());
        }
        captures += games[0].view(None).moves().filter(|(.., said)| said.capture.is_some()).count();
        if seed < 6 && games.iter().all(|game| game.view(Some(side)).is_to_move()) {
            let [first, second] = games.map(|game| {
                let mut bot = stable.bot(Kind::Tracker, seed, None, Box::new(|_| {})).unwrap();
                bot.choose(&game.view(Some(side))).unwrap()
            });
            assert_eq!(first, second, "seed {seed}");
        }
    }
    assert!(differing > 1000 && captures > 20, "{differing} {captures}");
}

#[test]
fn the_bots_take_back_and_the_tracker_knows_where() {
    let stable = Stable::new(EngineChoice::plain(None), Default::default());
    for kind in [Kind::Casual, Kind::Tracker] {
        let mut game = after("e4 e5 Qh5 Nc6 Qxe5");
        let mut bot = stable.bot(kind, 1, None, Box::new(|_| {})).unwrap();
        take_turn(&mut game, Black, &mut *bot).unwrap();
        assert_eq!(last_heard(&game, Black), "You played c6e5 and captured on e5.");
        game.give_up(White, Termination::Resignation).unwrap();
        let belief = game.opened().unwrap().1.first().and_then(|it| it.belief.clone());
        let on_e5 =
            belief.map(|it| it.parse::<shakmaty::Board>().unwrap().role_at(shakmaty::Square::E5));
        assert_eq!(on_e5, (kind == Kind::Tracker).then_some(Some(shakmaty::Role::Queen)));
    }
}
