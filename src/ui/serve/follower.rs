//! Keeps up with the clock and with the project's folder: new games, a finished build, old guests.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use jiff::Timestamp;

use super::App;
use crate::base::diagnostic::Diagnostic;
use crate::pipeline::build::Running;
use crate::play::{Match, Person};
use crate::viewer::ProjectSnapshot;

const EVERY: Duration = Duration::from_millis(500);

/// The last snapshot that could be read, and why a later one could not.
pub struct Follower(RwLock<(Arc<ProjectSnapshot>, Option<Diagnostic>)>);

impl Follower {
    pub fn new(snapshot: ProjectSnapshot) -> Self {
        Self((Arc::new(snapshot), None).into())
    }

    pub fn snapshot(&self) -> Arc<ProjectSnapshot> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    pub fn problem(&self) -> Option<Diagnostic> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).1.clone()
    }
}

pub(super) fn follow(app: &App) {
    // A stamp is taken before its reading, so whatever changes in between is read again.
    let mut last = None;
    while !app.is_stopped() {
        let snapshot = app.project.snapshot();
        // A build's searches change the store all the time, and its findings only at the end.
        let stamp = Some(snapshot.stamp(Running::read(&snapshot.project).is_none()));
        if std::mem::replace(&mut last, stamp) != stamp {
            let read = snapshot.read_again();
            *app.project.0.write().unwrap_or_else(PoisonError::into_inner) =
                read.map_or_else(|problem| (snapshot, Some(problem)), |new| (new.into(), None));
        }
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
