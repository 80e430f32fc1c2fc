//! For someone who starts pirc without a project, or by a double click.

use std::io::IsTerminal;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use super::Session;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::facts::VIEWER_PORT;
use crate::pipeline::project::Project;
use crate::pipeline::project::init::{self, Plan};

/// Whether somebody sits at this computer, and could see a browser.
pub(super) fn is_there() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|it| !it.is_empty());
    let has_screen =
        cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    has_screen && !is_set("SSH_CONNECTION") && std::io::stdout().is_terminal()
}

/// Plain `pirc` on a desktop means these.
pub(super) fn arguments() -> Option<Vec<String>> {
    (std::env::args_os().len() == 1 && is_there()).then(|| {
        let is_free = TcpListener::bind((Ipv4Addr::LOCALHOST, VIEWER_PORT)).is_ok();
        let port = if is_free { VIEWER_PORT } else { 0 }.to_string();
        ["pirc", "serve", "--open", "--port", &port].map(str::to_owned).into()
    })
}

impl Session {
    /// Outside a project, goes to the one in the user's documents, or starts one in an empty folder.
    ///
    /// Gives the place, in words, if it was outside.
    pub(super) fn settle_in(&mut self) -> Result<Option<&'static str>> {
        if self.find().is_ok() {
            return Ok(None);
        }
        let is_empty = self.folder().read_dir().is_ok_and(|mut files| files.next().is_none());
        let (folder, place) = match is_empty {
            true => (self.folder().to_owned(), "this folder"),
            false if self.is_outside() => {
                (documents()?.join("my-chess"), "the folder my-chess among your documents")
            }
            false => return Ok(None),
        };
        if Project::find(&folder).is_err() {
            if folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
                return Err(Diagnostic::new(format!(
                    "{place} holds other files, and is no project"
                ))
                .hint("rename it, or start pirc in an empty folder"));
            }
            init::write(&folder, &Plan::default())?;
        }
        self.terminal.folder = folder;
        Ok(Some(place))
    }
}

fn documents() -> Result<PathBuf> {
    dirs::document_dir().or_else(dirs::home_dir).ok_or_else(|| {
        Diagnostic::new("there is no home folder in which to start a project")
            .hint("start one with `pirc init my-chess --no-games`")
    })
}
