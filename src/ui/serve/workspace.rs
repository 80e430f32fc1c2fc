//! The projects that a server holds: its own, the demo's, and one for each pupil.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::tutoring::Tutoring;
use crate::author::news::News;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::club::projects;
use crate::pipeline::build::Running;
use crate::pipeline::project::Project;
use crate::pipeline::project::init::Plan;
use crate::viewer::ProjectSnapshot;

/// Stands where a pupil's id would. Its synthetic games never mix with anybody's own.
pub const DEMO: &str = "demo";

pub struct Workspace {
    /// A pupil's account's. It is empty for the server's own.
    pub id: String,
    pub project: Project,
    pub tutoring: Tutoring,
    /// Changes to its files take turns.
    pub editing: Arc<tokio::sync::Mutex<()>>,
    /// The last snapshot that could be read, and why a later one could not.
    seen: Mutex<(Arc<ProjectSnapshot>, Option<Diagnostic>)>,
    /// Of the files, as they were before that reading.
    stamp: Mutex<Option<ContentHash>>,
    status: Mutex<Status>,
}

/// What this server is doing for a project, and how it last went.
#[derive(Clone, Default)]
pub struct Status {
    /// The last word of a download that waits or runs.
    pub download: Option<String>,
    pub download_trouble: Option<Diagnostic>,
    /// Of a build that waits or runs.
    pub build: Option<Running>,
    /// How long that build has had the engines.
    pub served: Duration,
    pub build_trouble: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub news: News,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workspace {
    fn new(id: &str, snapshot: ProjectSnapshot) -> Arc<Self> {
        Arc::new(Self {
            id: id.to_owned(),
            project: snapshot.project.clone(),
            tutoring: Tutoring::default(),
            editing: Arc::default(),
            seen: (Arc::new(snapshot), None).into(),
            stamp: Mutex::default(),
            status: Mutex::default(),
        })
    }

    pub fn is_pupils(&self) -> bool {
        !self.id.is_empty() && self.id != DEMO
    }

    pub fn snapshot(&self) -> Arc<ProjectSnapshot> {
        lock(&self.seen).0.clone()
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        lock(&self.status)
    }

    /// Why its files cannot be read, or else why its last build failed.
    pub fn trouble(&self) -> Option<Diagnostic> {
        let unreadable = lock(&self.seen).1.clone();
        unreadable.or_else(|| self.status().build_trouble.clone())
    }

    /// This server's download or build, or else another process's build.
    pub fn running(&self) -> Option<Running> {
        let Status { download, build, .. } = self.status().clone();
        let download = download.map(|stage| Running { stage, ..Running::default() });
        build.or(download).or_else(|| Running::read(&self.project))
    }

    /// Reads the project again if its files have changed.
    pub fn catch_up(&self) {
        let mut last = lock(&self.stamp);
        let snapshot = self.snapshot();
        // A build's searches change the store all the time, and its findings only at the end.
        let stamp = Some(snapshot.stamp(Running::read(&self.project).is_none()));
        if std::mem::replace(&mut *last, stamp) != stamp {
            let read = snapshot.read_again();
            *lock(&self.seen) =
                read.map_or_else(|why| (snapshot, Some(why)), |new| (new.into(), None));
        }
    }
}

pub struct Workspaces {
    pub home: Arc<Workspace>,
    others: Mutex<BTreeMap<String, Arc<Workspace>>>,
    /// Those whose folders are to go. Until the last request or build lets go of one, it may write there.
    left: Mutex<Option<Vec<Weak<Workspace>>>>,
}

impl Workspaces {
    pub fn new(home: ProjectSnapshot) -> Self {
        Self { home: Workspace::new("", home), others: Mutex::default(), left: Some(vec![]).into() }
    }

    /// Those that are open.
    pub fn all(&self) -> Vec<Arc<Workspace>> {
        [&self.home].into_iter().chain(lock(&self.others).values()).cloned().collect()
    }

    /// `id` is an account's, or [`DEMO`]. The project is made if need be.
    pub fn of(&self, id: &str) -> Result<Arc<Workspace>> {
        if let Some(open) = lock(&self.others).get(id) {
            return Ok(open.clone());
        }
        let plan = Plan { demo: id == DEMO, ..Plan::default() };
        let project = projects::open(&self.home.project, id, plan)?;
        let new = Workspace::new(id, ProjectSnapshot::read(&project, self.home.snapshot().effort)?);
        Ok(lock(&self.others).entry(id.to_owned()).or_insert(new).clone())
    }

    /// Deletes a pupil's project.
    pub fn remove(&self, id: &str) -> Result<()> {
        let mut left = lock(&self.left);
        projects::leave(&self.home.project.pupils(id))?;
        left.get_or_insert_default()
            .extend(lock(&self.others).remove(id).as_ref().map(Arc::downgrade));
        Ok(())
    }

    pub fn sweep(&self) {
        let mut left = lock(&self.left);
        let Some(waiting) = left.take() else { return };
        let used = Vec::from_iter(waiting.iter().filter_map(Weak::upgrade));
        projects::sweep(&self.home.project, |id| used.iter().any(|it| it.id == id));
        *left = (!used.is_empty()).then_some(waiting);
    }
}
