//! `pirc serve`: the viewer's pages and its JSON API.
//!
//! **Invariant:** every request passes `guard`, and every handler learns who asks, and whose project
//! they may see, from `Who` alone.

mod analyst;
mod api;
mod asking;
mod builds;
mod computer;
mod connections;
mod downloads;
mod error;
mod guard;
mod hosting;
mod limits;
mod metrics;
mod pages;
mod queue;
mod replies;
mod settings;
mod tutoring;
mod upkeep;
mod who;
mod workspace;

use std::io::ErrorKind;
use std::net::TcpListener;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state, map_request_with_state};
use axum::routing::get;
use tokio::sync::{Semaphore, watch};

pub use settings::{BasePath, Club, PublicUrl, Settings};

use self::analyst::Analyst;
use self::computer::Computer;
use self::error::{Answer, Failure};
use self::hosting::Hosting;
use self::limits::Limits;
use self::metrics::Metrics;
use self::workspace::{DEMO, Workspaces};
use crate::accounts::{Account, Accounts};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::Token;
use crate::bots::Stable;
use crate::pipeline::build::{EngineChoice, Engines};
use crate::pipeline::project::GAMES_FOLDER;
use crate::play::Match;
use crate::storage::{BlindGames, Folder, Kept, Matches};
use crate::tutor::TutorContext;
use crate::viewer::ProjectSnapshot;

/// So many requests at once may hash a password or open the store, which take memory and time.
const HEAVY_AT_ONCE: usize = 2;

/// What all requests share.
struct App {
    settings: Settings,
    nearby_url: Option<String>,
    workspaces: Workspaces,
    builds: builds::Builds,
    downloads: downloads::Downloads,
    matches: Matches,
    hosting: Hosting,
    /// Without them, whoever connects is the owner.
    accounts: Option<Accounts>,
    /// Makes whoever signs in with it the owner, once.
    owner_key: Mutex<Option<Token>>,
    engine: EngineChoice,
    computer: Computer,
    analyst: Analyst,
    explaining: asking::Lane,
    glancing: asking::Lane,
    /// What is known of it, once that has been asked.
    engine_state: tokio::sync::Mutex<Option<api::EngineState>>,
    limits: Limits,
    metrics: Metrics,
    heavy: Arc<Semaphore>,
    /// Wakes the requests that wait for a game to change.
    changes: watch::Sender<()>,
    stop: Arc<AtomicBool>,
}

/// It is listening, and answers once it runs.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    /// Where to point a browser.
    pub url: String,
    /// Where to become the owner, if nobody is yet.
    pub owner_url: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

impl Server {
    pub fn bind(
        settings: Settings,
        snapshot: ProjectSnapshot,
        engine: EngineChoice,
        stop: Arc<AtomicBool>,
    ) -> Result<Self> {
        settings.check()?;
        let folder = Folder::of(&snapshot.project);
        let (matches, mut warnings) = Matches::open(folder.clone(), folder.lock()?)?;
        let (blind, problems) = BlindGames::open(folder.clone())?;
        warnings.extend(problems);
        warnings.extend(snapshot.problems.iter().cloned());
        warnings.extend(Engines::new(&engine, stop.clone())?.stations().err());
        let accounts =
            settings.club.map(|club| Accounts::open(folder, club.most_users)).transpose()?;
        let has_owner = accounts.as_ref().is_none_or(|all| all.find(|it| it.is_owner).is_some());
        let needs_owner = !has_owner || settings.club.is_some_and(|club| club.wants_new_owner);
        let owner_key = needs_owner.then(Token::random).transpose()?;

        let listener = TcpListener::bind(settings.address)
            .map_err(|error| cannot_listen(&settings, &error))?;
        let port = listener.local_addr().map_or(settings.address.port(), |it| it.port());
        let addresses = || {
            let networks = if_addrs::get_if_addrs().unwrap_or_default();
            networks.iter().filter(|it| it.is_oper_up()).map(|it| it.ip()).collect()
        };
        let (url, nearby_url) = (settings.url(port), settings.nearby_url(port, addresses));
        let owner_url =
            owner_key.as_ref().map(|key| format!("{url}?view=account#owner={}", key.as_str()));
        let app = App {
            workspaces: Workspaces::new(snapshot),
            builds: Default::default(),
            downloads: Default::default(),
            matches,
            hosting: Hosting::new(blind, Stable::new(engine.clone(), stop.clone())),
            accounts,
            owner_key: owner_key.into(),
            engine,
            computer: Computer::default(),
            analyst: Analyst::default(),
            explaining: asking::Lane::default(),
            glancing: asking::Lane::default(),
            engine_state: Default::default(),
            limits: Limits::default(),
            metrics: Metrics::default(),
            heavy: Semaphore::new(HEAVY_AT_ONCE).into(),
            changes: watch::Sender::new(()),
            settings,
            nearby_url,
            stop,
        };
        Ok(Self { app: app.into(), listener, url, owner_url, warnings })
    }

    /// Where other computers on this network find it, if `url` is only for this one.
    pub fn nearby_url(&self) -> Option<&str> {
        self.app.nearby_url.as_deref()
    }

    /// Until the stop flag is set.
    pub fn run(self) -> Result<()> {
        let Self { app, listener, .. } = self;
        let failed = |error: std::io::Error| {
            Diagnostic::new(format!("the server cannot run: {}", error.kind()))
        };
        app.expire_guests_games();
        let work = |work: fn(&App)| {
            let app = app.clone();
            std::thread::Builder::new().spawn(move || work(&app)).map(drop).map_err(failed)
        };
        work(App::take_up)?;
        work(upkeep::work)?;
        work(downloads::work)?;
        work(builds::work)?;
        work(analyst::work)?;
        (0..app.engine.jobs.clamp(1, computer::MOST_AT_ONCE))
            .try_for_each(|_| work(computer::work))?;

        // The tutor's opponent ends with the thread that started it.
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime
            .enable_all()
            .thread_keep_alive(Duration::from_secs(600))
            .build()
            .map_err(failed)?;
        let served = runtime.block_on(async {
            let stopped = async {
                while !app.is_stopped() {
                    tokio::time::sleep(Duration::from_millis(50)).await;
                }
            };
            // Nothing is lost by cutting requests off: what they have acknowledged is on the disk.
            tokio::select! {
                served = connections::serve(listener, router(&app)) => served,
                () = stopped => Ok(()),
            }
        });
        runtime.shutdown_background();
        served.map_err(failed)
    }
}

fn router(app: &Arc<App>) -> Router {
    let base = app.settings.base.as_str();
    let routes = Router::new()
        .nest(&format!("{base}/api/v1"), api::routes())
        .route(&format!("{base}/healthz"), get(metrics::health))
        .route(&format!("{base}/metrics"), get(metrics::show))
        .merge(pages::routes(base))
        .layer(from_fn_with_state(app.clone(), guard::admit))
        .layer(from_fn(replies::finish))
        .layer(from_fn_with_state(app.clone(), metrics::count))
        .with_state(app.clone());
    // Before a route is chosen.
    Router::new().fallback_service(routes).layer(map_request_with_state(app.clone(), who::about))
}

fn cannot_listen(settings: &Settings, error: &std::io::Error) -> Diagnostic {
    let port = settings.address.port();
    let (cause, hint) = match error.kind() {
        ErrorKind::AddrInUse => {
            ("another program uses it".to_owned(), "choose another with --port")
        }
        ErrorKind::AddrNotAvailable => {
            ("that address is not this computer's".to_owned(), "check --bind")
        }
        kind => (kind.to_string(), "choose a port above 1023 with --port"),
    };
    Diagnostic::new(format!("cannot listen on port {port}: {cause}")).hint(hint)
}

impl App {
    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn engines(&self) -> Result<Engines> {
        Engines::new(&self.engine, self.stop.clone())
    }

    /// It starts no engine yet. A pupil's has only one, since a club has many.
    fn tutor(&self, workspace: &workspace::Workspace) -> Result<TutorContext> {
        let jobs = if workspace.is_pupils() { self.engine.jobs.min(1) } else { self.engine.jobs };
        let engine = EngineChoice { jobs, ..self.engine.clone() };
        TutorContext::open(workspace.snapshot(), &engine, self.stop.clone())
    }

    fn pupils(&self) -> Vec<Account> {
        let all = self.accounts.iter().flat_map(Accounts::all);
        all.filter(|it| it.is_pupil && !it.is_owner).collect()
    }

    /// Opens every project, and goes on with the builds that the last server left.
    fn take_up(&self) {
        let demo =
            self.workspaces.home.project.pupils(DEMO).root().exists().then(|| DEMO.to_owned());
        let ids = self.pupils().into_iter().map(|it| it.id.as_str().to_owned()).chain(demo);
        let others = ids.filter_map(|id| self.workspaces.of(&id).ok());
        for workspace in [self.workspaces.home.clone()].into_iter().chain(others) {
            if builds::was_wished(&workspace) {
                drop(self.build(&workspace, false));
            }
        }
    }

    /// Like `pirc build`, it downloads first if it is asked to or an account has never been fetched.
    fn build(&self, workspace: &Arc<workspace::Workspace>, is_to_fetch: bool) -> Result<()> {
        let (project, games) = (&workspace.project, workspace.project.path(GAMES_FOLDER));
        let is_due = |account| is_to_fetch || crate::fetch::last_fetched(&games, account).is_none();
        match project.player()?.accounts.iter().any(is_due) {
            true => self.downloads.ask(workspace),
            false => self.builds.ask(workspace),
        }
    }

    /// As [`Matches::change`], and it tells all who wait for the game.
    fn change(
        &self,
        id: &str,
        change: impl FnOnce(&mut Match) -> Answer<()>,
    ) -> Answer<Option<Arc<Kept>>> {
        let kept = self.matches.change(id, change)?;
        kept.iter().for_each(|kept| self.computer.wake(&kept.game));
        self.changes.send_replace(());
        Ok(kept)
    }

    /// Runs work that waits for the disk, off the threads that answer requests.
    async fn blocking<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Self) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let done = tokio::task::spawn_blocking(move || work(&self)).await;
        done.map_err(|_| Failure::from(Diagnostic::new("the server could not finish this")))?
    }

    /// Like `blocking`, and only a few at once.
    async fn heavy<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Self) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        // The work holds the permit, since it goes on even if its client hangs up.
        let permit = self.heavy.clone().acquire_owned().await;
        let work = move |app: &Self| {
            let _permit = permit;
            work(app)
        };
        self.blocking(work).await
    }
}
