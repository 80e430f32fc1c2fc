//! "Analyse the rest": one game at a time, into the store that builds use too.

use std::sync::Arc;
use std::time::Duration;

use super::App;
use super::error::{Answer, Failure};
use super::queue::Queue;
use super::who::Who;
use super::workspace::Workspace;
use crate::base::diagnostic::Result;
use crate::pipeline::store::{Access, Store};
use crate::play::Person;
use crate::replay::Replay;

const MOST_WAITING: usize = 8;
/// A longer game takes another request.
const MOST_SEARCHES: usize = 400;

#[derive(Clone)]
pub struct Job {
    by: Option<Person>,
    game: Arc<Replay>,
    workspace: Arc<Workspace>,
}

#[derive(Default)]
pub struct Analyst {
    pub queue: Queue<Job>,
}

pub(super) fn ask(app: &App, who: &Who, id: &str, game: &Replay) -> Answer<()> {
    app.engines().and_then(|it| it.first_station()).map_err(Failure::no_engine)?;
    app.analyst.queue.push(
        id,
        Job { by: who.person.clone(), game: game.clone().into(), workspace: who.judging(app) },
        |others| {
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
        },
    )
}

pub(super) fn work(app: &App) {
    while !app.is_stopped() {
        app.analyst.queue.work(Duration::from_secs(60), |_, job| analyse(app, &job));
    }
}

/// The first searches call for others, which prove the causes of the errors.
fn analyse(app: &App, Job { game, workspace, .. }: &Job) -> Result<()> {
    let (snapshot, mut engines, mut left) = (workspace.snapshot(), app.engines()?, MOST_SEARCHES);
    loop {
        let mut searches = snapshot.review(game, &engines)?.lacking;
        searches.truncate(left);
        if searches.is_empty() {
            return Ok(());
        }
        left -= searches.len();
        engines.complete(&Store::open(&snapshot.project.store(), Access::Write)?, &searches)?;
    }
}
