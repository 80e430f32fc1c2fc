//! `pirc init`

use clap::CommandFactory;
use clap::error::ErrorKind;
use serde_json::json;

use super::Session;
use super::args::{Cli, InitArgs};
use super::terminal::{BOLD, shown_path};
use crate::diagnostic::{Diagnostic, Result};
use crate::fetch::{Account, Site};
use crate::games::Name;
use crate::phrase::count;
use crate::privacy::Mask;
use crate::project::Project;
use crate::project::init::{self, Plan};

pub(super) fn run(session: &mut Session, args: &InitArgs) -> Result<()> {
    let accounts = [(Site::ChessCom, &args.chesscom), (Site::Lichess, &args.lichess)]
        .into_iter()
        .flat_map(|(site, names)| names.iter().map(move |name| Account::parse(site, name)));
    let mut plan = Plan {
        accounts: accounts.collect::<Result<_>>()?,
        names: args.player.iter().map(|name| Name::new(name)).collect(),
        games: args.games.iter().map(|path| session.typed_path(path)).collect(),
        repertoire: args.repertoire.clone(),
        speeds: args.speeds.clone(),
        scout: args.scout,
        demo: args.demo,
        template: args.brochure,
    };
    let mask = |plan: &Plan| {
        Mask::new(plan.names.iter().chain(plan.accounts.iter().map(|account| &account.name)))
    };
    session.terminal.hide(mask(&plan));
    if let Some(dir) = &args.dir {
        session.folder =
            if session.folder.as_os_str() == "." { dir.clone() } else { session.folder.join(dir) };
    }
    let mut folder = session.folder.clone();
    if !plan.has_games() && !args.no_games {
        let Ok(project) = Project::find(&folder) else {
            let message = "say where your games are: --chesscom NAME, --lichess NAME or --games PATH; or try --demo, or --no-games";
            Cli::command().error(ErrorKind::MissingRequiredArgument, message).exit();
        };
        folder = project.root().to_owned();
    }
    if plan.games.iter().any(|path| !path.exists()) {
        return Err(Diagnostic::new("a path given to --games does not exist")
            .hint("check its spelling, and put it in quotes if it has spaces"));
    }

    let records = plan.read_games(&folder)?;
    if !plan.demo {
        session.terminal.hide(mask(&plan));
    }
    let written = init::write(&folder, &plan)?;
    let terminal = &session.terminal;
    terminal.json(&json!({ "written": written }));
    let place = terminal.safe(&shown_path(&session.folder));
    terminal.say(&match (written.len(), plan.has_games() || args.no_games) {
        (0, _) => format!("The project in {place} is complete; nothing was changed."),
        (files, false) => format!("Added {} to the project in {place}.", count(files, "file")),
        _ if plan.demo => format!("Started a project in {place}, with synthetic games."),
        _ if records > 0 => {
            format!("Started a project in {place}, with {}.", count(records, "game"))
        }
        _ => format!("Started a project in {place}."),
    });
    if args.no_games {
        terminal.say(&format!(
            "Next: {BOLD}{}{BOLD:#} begins with a gentle game.",
            terminal.safe(&session.command("train"))
        ));
        return Ok(());
    }
    let fetching = if plan.accounts.is_empty() { "" } else { "download and " };
    terminal.say(&format!(
        "Next: {BOLD}{}{BOLD:#} will {fetching}analyse the games and print the brochure.",
        terminal.safe(&session.command("build"))
    ));
    Ok(())
}
