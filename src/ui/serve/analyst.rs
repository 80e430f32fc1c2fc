//! "Analyse the rest": one game at a time, into the store that builds use too.

use std::time::Duration;

use super::App;
use super::error::{Answer, Failure};
use super::queue::Queue;
use super::who::Who;
use crate::engine::Search;
use crate::pipeline::store::{Access, Store};
use crate::play::Person;

const MOST_WAITING: usize = 8;
/// A longer game takes another request.
const MOST_SEARCHES: usize = 300;

#[derive(Clone)]
pub struct Job {
    by: Option<Person>,
    searches: Vec<Search>,
}

#[derive(Default)]
pub struct Analyst {
    pub queue: Queue<Job>,
}

pub(super) fn ask(app: &App, who: &Who, game: &str, mut searches: Vec<Search>) -> Answer<()> {
    app.engines().and_then(|it| it.first_station()).map_err(Failure::no_engine)?;
    searches.truncate(MOST_SEARCHES);
    app.analyst.queue.push(game, Job { by: who.person.clone(), searches }, |others| {
        if others.len() >= MOST_WAITING {
            return Err(Failure::too_many(
                "the engine has enough to do; try again in a minute",
                60,
            ));
        }
        if !who.is_owner() && others.iter().any(|other| other.by == who.person) {
            return Err(Failure::too_many("another of your games is being analysed", 30));
        }
        app.limits.analysis(who)
    })
}

pub(super) fn work(app: &App) {
    while !app.is_stopped() {
        app.analyst.queue.work(Duration::from_secs(60), |_, job| {
            let store = Store::open(&app.project.snapshot().project.store(), Access::Write)?;
            app.engines()?.complete(&store, &job.searches)
        });
    }
}
