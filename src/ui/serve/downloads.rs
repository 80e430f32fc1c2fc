//! Fetches the players' new games, one account at a time as the sites ask, and then asks for a build.

use std::sync::Arc;
use std::time::Duration;

use super::App;
use super::queue::Queue;
use super::workspace::Workspace;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::fetch::{self, Account, Sites};
use crate::pipeline::project::GAMES_FOLDER;

#[derive(Default)]
pub struct Downloads(Queue<Arc<Workspace>>);

impl Downloads {
    pub fn ask(&self, workspace: &Arc<Workspace>) -> Result<()> {
        self.0.push(&workspace.id, workspace.clone(), |_| {
            super::builds::note_wish(workspace)?;
            let mut status = workspace.status();
            status.download = Some("Waiting to download the games".to_owned());
            (status.download_trouble, status.build_trouble) = (None, None);
            Ok(())
        })
    }
}

pub(super) fn work(app: &App) {
    while !app.is_stopped() {
        app.downloads.0.work(Duration::from_secs(60), |_, workspace| {
            // Whoever uses the pages has not opened player.toml.
            let mut trouble =
                download(&workspace).err().map(|why| Diagnostic { place: None, ..why });
            workspace.catch_up();
            match trouble.is_none() || workspace.snapshot().games() > 0 {
                true => trouble = trouble.or(app.builds.ask(&workspace).err()),
                false => app.builds.cancel(&workspace),
            }
            let mut status = workspace.status();
            (status.download, status.download_trouble) = (None, trouble);
            Ok(())
        });
    }
}

/// One account's failure does not keep the others from being fetched, nor those added meanwhile.
fn download(workspace: &Workspace) -> Result<()> {
    let (project, mut tried, mut outcome) = (&workspace.project, Vec::<Account>::new(), Ok(()));
    loop {
        let player = project.player()?;
        let Some(account) = player.accounts.into_iter().find(|it| !tried.contains(it)) else {
            return outcome;
        };
        let sites =
            Sites::from_env().asked_by(player.contact.as_deref(), project.settings()?.scout);
        let mut tell =
            |word: &str| workspace.status().download = Some(format!("Downloading from {word}"));
        tell(&account.site.to_string());
        outcome = outcome
            .and(fetch::fetch(&project.path(GAMES_FOLDER), &account, &sites, &mut tell).map(drop));
        tried.push(account);
    }
}
