//! What sparring says as soon as the finding has come up, or can no longer.

use super::screen::Said;
use crate::base::diagnostic::Result;
use crate::chess::{Scoresheet, notation};
use crate::tutor::TutorContext;
use crate::tutor::coach::{Class, Note};
use crate::tutor::game::Tutored;
use crate::tutor::practice::SPARRING;
use crate::tutor::schedule::Grade;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Passed,
    Failed,
    /// The player has left every line that leads to the finding.
    Left,
}

/// About the move at the end of `game`, which was made after `before`.
pub(super) fn check(
    tutor: &TutorContext,
    said: &mut Said,
    before: &Scoresheet,
    game: &Tutored,
    note: &Note,
) -> Result<Option<Outcome>> {
    let Some(page) = tutor.sparred_for(game) else { return Ok(None) };
    let (opponents, played, title) =
        (tutor.opponents(game.side, Some(page)), note.numbered(), &page.title);
    if !opponents.is_test(before.position()) {
        let usual =
            opponents.way_on(before.position()).and_then(|it| it.to_move(before.position()));
        let usual = usual.filter(|_| opponents.way_on(game.game.sheet.position()).is_none());
        return Ok(usual.map(|usual| {
            let usual = notation::numbered(before.position(), &[usual]);
            said.say(note.comment().unwrap_or_default());
            said.say(format!("With {played} you have left the line that leads to the test. In your games it went on {usual}."));
            Outcome::Left
        }));
    }
    let is_old =
        page.members.iter().any(|it| note.fen.starts_with(&it.epd) && it.played == note.played);
    let is_passed = !is_old && note.class <= Class::Great;
    let is_first = game.notes.iter().filter(|it| it.fen == note.fen).count() == 1;
    if is_first {
        tutor.enter_try(
            SPARRING,
            &page.id,
            if is_passed { Grade::AT_ONCE } else { Grade::WRONG },
        )?;
    }
    said.say(match (is_passed, is_old) {
        (true, _) => format!("This was the test: \"{title}\". You have passed it with {played}."),
        (_, true) => {
            format!("This was the test: \"{title}\". {played} is a habit from your real games.")
        }
        _ => format!(
            "This was the test: \"{title}\". {played} is not your old mistake, but {} is better.",
            note.best
        ),
    });
    said.say(note.text.clone());
    Ok(Some(if is_passed { Outcome::Passed } else { Outcome::Failed }))
}
