//! Keeps up with the clock and with the projects' folders: new games, a finished build, old guests.

use std::time::Duration;

use jiff::Timestamp;

use super::App;
use crate::play::{Match, Person};

const EVERY: Duration = Duration::from_millis(500);

pub(super) fn work(app: &App) {
    while !app.is_stopped() {
        for workspace in app.workspaces.all() {
            workspace.catch_up();
            workspace.tutoring.rest_if_idle();
        }
        app.workspaces.sweep();
        app.expire_guests_games();
        app.limits.tidy();
        std::thread::sleep(EVERY);
    }
}

impl App {
    pub(super) fn expire_guests_games(&self) {
        let now = Timestamp::now();
        let has_expired = |game: &Match| {
            game.holders().all(|person| matches!(person, Person::Guest(_)))
                && now.duration_since(game.updated) > self.settings.guests_games_last
        };
        for id in self.matches.select(has_expired) {
            // If the disk refuses, the next round tries again.
            drop(self.change(id.as_str(), |game| {
                let guests: Vec<Person> =
                    game.holders().filter(|_| has_expired(game)).cloned().collect();
                guests.iter().for_each(|guest| game.hand_over(guest, None));
                Ok(())
            }));
        }
        self.tidy_blind();
    }
}
