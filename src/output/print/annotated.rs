//! Writes a review as PGN. It names nobody.

use shakmaty::Chess;

use super::lines::steps;
use super::study::{comment, eval, stopped};
use crate::chess::{self, replay};
use crate::facts::GameReview;
use crate::games::Game;
use crate::games::export::{Movetext, tag};

pub fn annotated(game: &Game, review: &GameReview) -> String {
    let result = chess::result(game.ending());
    let date =
        game.date().map_or("????.??.??".to_owned(), |date| date.strftime("%Y.%m.%d").to_string());
    let (white, black) = game.side.pick(("Player", "Opponent"), ("Opponent", "Player"));
    let tags = [
        ("Event", &*format!("Review of game {}", game.id)),
        ("Site", "?"),
        ("Date", &date),
        ("Round", "?"),
        ("White", white),
        ("Black", black),
        ("Result", result),
        ("Annotator", "pirc"),
    ]
    .map(|(name, value)| tag(name, value));

    let mut text = Movetext::default();
    comment(&mut text, None, &[&review.summary]);
    let (path, moves) = replay(&Chess::default(), &game.moves);
    for (ply, (before, played)) in path.iter().zip(moves).enumerate() {
        text.play(before, played);
        let Some(turn) = review.turning_points.iter().find(|turn| usize::from(turn.ply) == ply)
        else {
            continue;
        };
        turn.class.glyph().iter().for_each(|(_, nag)| text.glyph(nag));
        let habits = Vec::from_iter(turn.habits.iter().map(|habit| stopped(&habit.text)));
        let words = Vec::from_iter(
            [&*turn.verdict, &turn.text].into_iter().chain(habits.iter().map(String::as_str)),
        );
        comment(&mut text, [eval(turn.eval_after)], &words);
        text.variation(|text| {
            steps(before, &turn.line)
                .iter()
                .for_each(|(before, played)| text.play(before, *played));
        });
    }
    format!("{}\n{}", tags.concat(), text.finish(result))
}
