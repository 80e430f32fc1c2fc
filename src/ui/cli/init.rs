//! `pirc init`

use std::path::PathBuf;

use clap::Args;
use clap::error::ErrorKind;
use serde_json::json;

use super::{Session, folder};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::fetch::{Account, Site};
use crate::games::{Mask, Name};
use crate::pipeline::project::Project;
use crate::pipeline::project::init::{self, Plan};
use crate::rules::settings::Speeds;

#[derive(Args)]
pub struct InitArgs {
    /// The project's folder; it is made if need be
    pub dir: Option<PathBuf>,
    /// Your account on chess.com; may be given more than once
    #[arg(long, value_name = "NAME")]
    pub chesscom: Vec<String>,
    /// Your account on Lichess; may be given more than once
    #[arg(long, value_name = "NAME")]
    pub lichess: Vec<String>,
    /// A file or folder of games; may be given more than once
    #[arg(long, value_name = "PATH", num_args = 1)]
    pub games: Vec<PathBuf>,
    /// Your name in those files, unless it is in nearly every game
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Which games to study: auto, white, black, pirc-kid, caro-kann, london [default: auto]
    #[arg(long, value_name = "R")]
    pub repertoire: Option<String>,
    /// Such as blitz,rapid, or all [default: the repertoire's]
    #[arg(long, value_name = "LIST")]
    pub speeds: Option<Speeds>,
    /// The games are an opponent's: show what to steer into, and how to punish it
    #[arg(long)]
    pub scout: bool,
    /// Use built-in synthetic games
    #[arg(long, conflicts_with_all = ["chesscom", "lichess", "games", "player"])]
    pub demo: bool,
    /// Begin without games, for the tutor alone
    #[arg(long, conflicts_with_all = ["chesscom", "lichess", "games", "demo"])]
    pub no_games: bool,
    /// Put the brochure's template in the project, for editing
    #[arg(long)]
    pub brochure: bool,
}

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
        let base = session.folder();
        session.terminal.folder =
            if base.as_os_str() == "." { dir.clone() } else { base.join(dir) };
    }
    let mut folder = session.folder().to_owned();
    if !plan.has_games() && !args.no_games {
        let Ok(project) = Project::find(&folder) else {
            let message = "say where your games are: --chesscom NAME, --lichess NAME or --games PATH; or try --demo, or --no-games";
            InitArgs::augment_args(clap::Command::new("pirc init"))
                .error(ErrorKind::MissingRequiredArgument, message)
                .exit();
        };
        folder = project.root().to_owned();
    }
    if plan.games.iter().any(|path| !path.exists()) {
        return Err(Diagnostic::new("a path given to --games does not exist")
            .hint("check its spelling, and put it in quotes if it has spaces"));
    }

    let records = plan.read_games(&folder)?;
    session.terminal.hide(mask(&plan));
    let written = init::write(&folder, &plan)?;
    let terminal = &session.terminal;
    terminal.json(&json!({ "written": written }));
    let place = terminal.safe(&folder::shown(session.folder()));
    terminal.say(&match (written.len(), plan.has_games() || args.no_games) {
        (0, _) => format!("The project in {place} is complete; nothing was changed."),
        (files, false) => format!("Added {} to the project in {place}.", count(files, "file")),
        _ if plan.demo => format!("Started a project in {place}, with synthetic games."),
        _ if records > 0 => {
            format!("Started a project in {place}, with {}.", count(records, "game"))
        }
        _ => format!("Started a project in {place}."),
    });
    match (args.no_games, plan.accounts.is_empty()) {
        (true, _) => session.next("train", "begins with a gentle game"),
        (_, true) => session.next("build", "will analyse the games and print the brochure"),
        _ => session.next("build", "will download and analyse the games and print the brochure"),
    }
    Ok(())
}
