//! Runs the bots' turns in the blind games, one at a time in each, and files the games that end.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::App;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::blind::{Game, View};
use crate::bots::driver::{Table, take_turn};
use crate::bots::{Bot, Kind, Stable};
use crate::chess::Side;
use crate::play::{Match, Person, Refusal};
use crate::storage::{BlindGames, Hosted};

/// So many bots think at once, `casual` aside. The others begin when their game is next looked at.
const MOST_THINKING: usize = 8;
/// So many keep their memory between turns. One that has lost it starts again from its view.
const MOST_KEPT: usize = 64;
const BACK_OFF: Duration = Duration::from_secs(5);

enum Seat {
    Resting(Box<dyn Bot>),
    Thinking,
    Failed(Instant, Diagnostic),
}

pub struct Hosting {
    pub games: BlindGames,
    pub stable: Stable,
    seats: Mutex<HashMap<String, Seat>>,
}

impl Hosting {
    pub fn new(games: BlindGames, stable: Stable) -> Self {
        Self { games, stable, seats: Mutex::default() }
    }

    fn seats(&self) -> MutexGuard<'_, HashMap<String, Seat>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a game among the others. Its blind record is kept for as long as it is.
    pub fn was_blind(&self, id: &str) -> bool {
        self.games.get(id).is_some()
    }

    /// Why a game's bot does not move.
    pub fn trouble(&self, id: &str) -> Option<Diagnostic> {
        match self.seats().get(id) {
            Some(Seat::Failed(_, why)) => Some(why.clone()),
            _ => None,
        }
    }
}

struct Shared<'a>(&'a App, &'a str);

impl Table for Shared<'_> {
    fn view(&self, side: Side) -> Option<View> {
        Some(self.0.hosting.games.get(self.1)?.game.view(Some(side)))
    }

    fn change(&mut self, change: &dyn Fn(&mut Game) -> Result<(), Refusal>) -> Result<()> {
        self.0
            .change_blind(self.1, |hosted| change(&mut hosted.game).map_err(|it| it.explain()))
            .map(drop)
    }
}

impl App {
    /// A game that ends is filed with the others before anyone hears of its end.
    pub(super) fn change_blind<R, E: From<Diagnostic>>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Hosted) -> Result<R, E>,
    ) -> Result<Option<R>, E> {
        let outcome = self.hosting.games.change(id, |hosted| -> Result<R, E> {
            let outcome = change(hosted)?;
            if let Some((whole, _)) = hosted.game.opened().filter(|_| !hosted.is_filed) {
                let filed = Match { is_blind: true, ..whole.clone() };
                // One that nobody joined was no game.
                let holder = whole.holders().next().filter(|_| whole.open_side().is_none());
                holder.map(|_| self.matches.add(filed)).transpose()?;
                hosted.is_filed = true;
            }
            Ok(outcome)
        });
        self.changes.send_replace(());
        outcome
    }

    /// It is called at every change to a game and every look at one, so a restart forgets nothing.
    pub(super) fn wake_bot(self: &Arc<Self>, hosted: &Hosted) {
        let Some((side, kind)) =
            hosted.bot.filter(|(side, _)| hosted.game.view(Some(*side)).is_to_move())
        else {
            return;
        };
        let (id, mut seats) = (hosted.game.id().as_str().to_owned(), self.hosting.seats());
        let thinking = seats.values().filter(|seat| matches!(seat, Seat::Thinking)).count();
        match seats.get(&id) {
            Some(Seat::Thinking) => return,
            Some(Seat::Failed(at, _)) if at.elapsed() < BACK_OFF => return,
            _ if thinking >= MOST_THINKING && kind != Kind::Casual => return,
            _ => {}
        }
        let (app, own, old) = (self.clone(), id.clone(), seats.insert(id.clone(), Seat::Thinking));
        if std::thread::Builder::new().spawn(move || app.think(&own, (side, kind), old)).is_err() {
            seats.remove(&id);
        }
    }

    fn think(self: Arc<Self>, id: &str, (side, kind): (Side, Kind), old: Option<Seat>) {
        let (app, own) = (Arc::downgrade(&self), id.to_owned());
        let tell = move |link: &crate::bots::recon::Link| {
            let note = |hosted: &mut Hosted| Ok::<_, Diagnostic>(hosted.link.replace(link.clone()));
            drop(app.upgrade().map(|app| app.change_blind(&own, note)));
        };
        let bot = match old {
            Some(Seat::Resting(bot)) => Ok(bot),
            _ => self.hosting.stable.bot(
                kind,
                fastrand::u64(..),
                self.hosting.games.get(id).and_then(|it| it.link),
                Box::new(tell),
            ),
        };
        let done = bot
            .and_then(|mut bot| take_turn(&mut Shared(&self, id), side, &mut *bot).map(|()| bot));
        let mut seats = self.hosting.seats();
        if seats.len() > MOST_KEPT {
            seats.retain(|_, seat| matches!(seat, Seat::Thinking));
        }
        seats.insert(
            id.to_owned(),
            done.map_or_else(|why| Seat::Failed(Instant::now(), why), Seat::Resting),
        );
        drop(seats);
        // Whoever waits for a game looks at it again, which wakes its bot if that is due once more.
        self.changes.send_replace(());
    }

    pub(super) fn hand_over_blind(&self, from: &Person, to: Option<&Person>) -> Result<()> {
        for id in self.hosting.games.select(|it| it.game.sides_of(from).next().is_some()) {
            self.change_blind(&id, |hosted| {
                hosted.game.hand_over(from, to);
                Ok::<_, Diagnostic>(())
            })?;
        }
        Ok(())
    }

    /// Removes guests' old games, and the record of a filed game that has since been deleted.
    pub(super) fn tidy_blind(&self) {
        let is_spent = |it: &Hosted| match it.is_filed {
            true => self.matches.get(it.game.id().as_str()).is_none(),
            false => {
                it.game.holders().all(|person| matches!(person, Person::Guest(_)))
                    && Timestamp::now().duration_since(it.touched) > self.settings.guests_games_last
            }
        };
        for id in self.hosting.games.select(is_spent) {
            // If the disk refuses, the next round tries again.
            drop(self.hosting.games.remove(&id));
            self.hosting.seats().remove(&id);
        }
    }
}
