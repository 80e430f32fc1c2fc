//! The builds that the pages ask for. One runs at a time, and a long one gives way to shorter ones.
//!
//! Giving way costs little, since every search that a build has made is in the store.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::App;
use super::workspace::{Workspace, lock};
use crate::author::news::News;
use crate::author::{self, Desk};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::build::progress::Update;
use crate::pipeline::build::{Builder, Engines, Running, Summary};
use crate::pipeline::graph::Purpose;
use crate::pipeline::store::BuildLock;

/// While this file is there, a server that starts goes on with the build.
const WISH: &str = "store/build.wanted";
const SHORTEST_TURN: Duration = Duration::from_secs(10);
const WAITING: &str = "Waiting for its turn";

#[derive(Default)]
pub struct Builds {
    line: Mutex<Line>,
    arrivals: Condvar,
}

#[derive(Default)]
struct Line {
    /// In order of arrival.
    waiting: Vec<Arc<Workspace>>,
    /// With the flag that stops it.
    running: Option<(Arc<Workspace>, Arc<AtomicBool>)>,
}

impl Line {
    fn join(&mut self, workspace: &Arc<Workspace>) {
        self.leave(workspace);
        self.waiting.push(workspace.clone());
        let mut status = workspace.status();
        let build = status.build.get_or_insert_default();
        (build.stage, build.left) = (WAITING.to_owned(), None);
        status.build_trouble = None;
    }

    fn leave(&mut self, workspace: &Workspace) {
        self.waiting.retain(|it| it.id != workspace.id);
        let running = self.running.iter().filter(|(it, _)| it.id == workspace.id);
        running.for_each(|(_, stop)| stop.store(true, Ordering::Relaxed));
    }

    /// The place of the one that has had the engines least, and how long that was.
    fn neediest(&self) -> Option<(Duration, usize)> {
        self.waiting.iter().enumerate().map(|(at, it)| (it.status().served, at)).min()
    }
}

/// So turns grow longer as all builds do, and one that has just been asked for never waits long.
fn gives_way(turn: Duration, served: Duration, others_least: Duration) -> bool {
    turn >= SHORTEST_TURN && 2 * others_least < served
}

pub fn note_wish(workspace: &Workspace) -> Result<()> {
    workspace.project.write(WISH, b"")
}

pub fn was_wished(workspace: &Workspace) -> bool {
    workspace.project.path(WISH).exists()
}

fn forget_wish(workspace: &Workspace) {
    drop(std::fs::remove_file(workspace.project.path(WISH)));
    workspace.status().build = None;
}

impl Builds {
    /// If its build is running, that starts again with the files as they are now.
    pub fn ask(&self, workspace: &Arc<Workspace>) -> Result<()> {
        let mut line = lock(&self.line);
        note_wish(workspace)?;
        line.join(workspace);
        self.arrivals.notify_one();
        Ok(())
    }

    pub fn cancel(&self, workspace: &Workspace) {
        let mut line = lock(&self.line);
        line.leave(workspace);
        forget_wish(workspace);
    }

    fn next(&self) -> Option<(Arc<Workspace>, Arc<AtomicBool>)> {
        let (line, patience) = (lock(&self.line), Duration::from_secs(60));
        let waited = self.arrivals.wait_timeout_while(line, patience, |it| it.waiting.is_empty());
        let (mut line, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let (_, at) = line.neediest()?;
        line.running = Some((line.waiting.remove(at), Arc::default()));
        line.running.clone()
    }
}

pub(super) fn work(app: &App) {
    while !app.is_stopped() {
        let Some((workspace, stop)) = app.builds.next() else { continue };
        let (began, served) = (Instant::now(), workspace.status().served);
        let before = workspace.status().build.clone().unwrap_or_default();
        let mut show = |update: Update| {
            let Update::Progress(progress) = update else { return };
            let (mut line, now) = (lock(&app.builds.line), Running::of(progress));
            let turn = began.elapsed();
            if app.is_stopped() || stop.load(Ordering::Relaxed) {
                stop.store(true, Ordering::Relaxed);
            } else if line
                .neediest()
                .is_some_and(|(least, _)| gives_way(turn, served + turn, least))
            {
                line.join(&workspace);
            } else {
                let share = before.share + (1.0 - before.share) * now.share;
                let leaders =
                    if now.leaders.is_empty() { before.leaders.clone() } else { now.leaders };
                workspace.status().build = Some(Running { share, leaders, ..now });
            }
        };
        let build = || at_desk(app, &workspace, &stop, &mut show, |desk| desk.build(&[]));
        let outcome = std::thread::scope(|scope| scope.spawn(build).join());
        let outcome =
            outcome.unwrap_or_else(|_| Err(Diagnostic::new("the build could not finish")));
        if matches!(outcome, Ok(None)) {
            std::thread::sleep(Duration::from_millis(200));
        }
        workspace.catch_up();
        workspace.status().served = served + began.elapsed();

        let mut line = lock(&app.builds.line);
        line.running = None;
        match outcome {
            Ok(Some(built)) => tell(&workspace, built),
            _ if stop.load(Ordering::Relaxed) => {}
            Ok(None) => {
                line.join(&workspace);
                continue;
            }
            Err(why) => workspace.status().build_trouble = Some(why),
        }
        if !stop.load(Ordering::Relaxed) {
            forget_wish(&workspace);
            workspace.status().served = Duration::ZERO;
        }
    }
}

/// Keeps what a build has to say, for the pages.
pub fn tell(workspace: &Workspace, (summary, news): (Summary, News)) {
    let mut status = workspace.status();
    (status.warnings, status.news, status.build_trouble) = (summary.warnings, news, None);
}

/// Works on a project as the commands do. Nothing if somebody else is doing so.
pub(super) fn at_desk<T>(
    app: &App,
    workspace: &Workspace,
    stop: &Arc<AtomicBool>,
    show: &mut dyn FnMut(Update),
    work: impl FnOnce(&mut Desk) -> Result<T>,
) -> Result<Option<T>> {
    let (project, club) = (&workspace.project, &app.workspaces.home.project);
    let engines = || Engines::new(&app.engine, stop.clone());
    // The others take their rules from it.
    if club.upgrade(|_| Vec::new()).is_due() {
        let Ok(_lock) = BuildLock::try_take(&club.store().folder)? else { return Ok(None) };
        author::upgrade(club, engines(), stop, || {})?;
    }
    let Ok(_lock) = BuildLock::try_take(&project.store().folder)? else { return Ok(None) };
    let mut settings = project.settings()?;
    settings.effort = workspace.snapshot().effort.unwrap_or(settings.effort);
    let inputs = project.inputs(&settings, &project.player()?)?;
    let builder = &mut Builder::open(project, inputs, engines()?, Purpose::Build)?;
    work(&mut Desk { project, builder, show }).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_gives_way_to_one_that_has_had_less_than_half_its_time() {
        let gives_way = |seconds: [u64; 3]| {
            let [turn, served, least] = seconds.map(Duration::from_secs);
            gives_way(turn, served, least)
        };
        assert!(gives_way([10, 10, 0]) && gives_way([10, 900, 0]) && gives_way([11, 21, 10]));
        assert!(!gives_way([9, 900, 0]) && !gives_way([300, 600, 300]));
    }
}
