//! `pirc play --follow`

use crossterm::event::KeyCode;

use super::full_screen::{self, TICK, View};
use super::plain;
use crate::base::diagnostic::Result;
use crate::tutor::TutorContext;
use crate::tutor::conversation::Screen;
use crate::ui::cli::Session;

pub(super) fn run(session: &Session, tutor: &mut TutorContext) -> Result<()> {
    let mut shown = Screen::watching(tutor, None);
    let mut seen = None;
    // Says whether anything has changed.
    let mut look = |shown: &mut Screen| {
        let game = tutor.assisted().ok().flatten();
        let is_new = game != seen;
        if is_new {
            (*shown, seen) = (Screen::watching(tutor, game.as_ref()), game);
        }
        is_new
    };
    if session.has_screen() {
        return full_screen::within(|terminal| {
            let mut view = View::new(session);
            loop {
                look(&mut shown);
                terminal.draw(|frame| view.draw(frame, &shown))?;
                let quits = |key| {
                    full_screen::is_interrupt(key)
                        || matches!(key.code, KeyCode::Char('q') | KeyCode::Esc)
                };
                if full_screen::key()?.is_some_and(quits) {
                    return Ok(());
                }
            }
        });
    }
    look(&mut shown);
    plain::show(&session.terminal, &shown);
    while !session.is_stopped() && !shown.is_over {
        std::thread::sleep(TICK);
        if look(&mut shown) {
            plain::show(&session.terminal, &shown);
        }
    }
    Ok(())
}
