//! Writes a new project. It overwrites nothing.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{GAMES_FOLDER, Project, TEMPLATE_FOLDER, game_files};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::fetch::{Account, Site};
use crate::games::{self, GameFile, Name};
use crate::output::print;
use crate::rules::settings::{self, PlayerFile, Settings, Speeds};
use crate::rules::source::Source;
use crate::rules::{budgets, comments, repertoire, rubric, thresholds};
use crate::{content, demo};

const SETTINGS: &str = include_str!("../../../rules/pirc.toml");

const IGNORED: &str = "\
# These hold names, or are only a cache.
/player.toml
/.chesscom_username
/games/
/store/
";

/// What a new project is to hold.
#[derive(Default)]
pub struct Plan {
    pub accounts: Vec<Account>,
    pub names: Vec<Name>,
    /// Files and folders that exist.
    pub games: Vec<PathBuf>,
    pub repertoire: Option<String>,
    pub speeds: Option<Speeds>,
    pub scout: bool,
    pub demo: bool,
    pub template: bool,
}

impl Plan {
    pub fn has_games(&self) -> bool {
        self.demo || !self.accounts.is_empty() || !self.games.is_empty()
    }

    /// Adds the player's name if the files tell it, and says how many records they hold.
    pub fn read_games(&mut self, folder: &Path) -> Result<usize> {
        if self.demo {
            self.names.push(Name::new(demo::PLAYER));
        }
        if self.games.is_empty() {
            return Ok(0);
        }
        let found = game_files::find(
            self.games.iter(),
            &folder.canonicalize().unwrap_or_else(|_| folder.to_owned()),
        )?;
        let read = |(label, path): (&String, &PathBuf)| games::read(label, File::open(path)?);
        let files: Vec<GameFile> = found
            .par_iter()
            .filter(|(_, path)| !game_files::is_dangling(path))
            .map(read)
            .collect::<Result<_, _>>()
            .map_err(|error| Diagnostic::io("read", "a game file", &error))?;
        let records = files.iter().map(GameFile::len).sum();
        if self.names.is_empty() {
            let files: Vec<&GameFile> = files.iter().collect();
            self.names.extend(games::sole_player(&files));
            if self.names.is_empty() && self.accounts.is_empty() {
                let problem = games::Library::merge(&files, &[])
                    .problems
                    .into_iter()
                    .next()
                    .filter(|_| records == 0);
                return Err(problem.unwrap_or_else(|| match records {
                    0 => Diagnostic::new("there are no games at that path").hint(
                        "pirc reads .pgn, .json and .ndjson files, also as .zip, .gz or .zst",
                    ),
                    _ => Diagnostic::new(
                        "cannot tell whose games these are: no one name is in nearly all of them",
                    )
                    .hint("add --player NAME, spelt as in the files"),
                }));
            }
        }
        Ok(records)
    }

    /// A path inside the project is kept from there, so that the folder can be moved.
    fn player_file(&self, project: &Path) -> Result<String> {
        let on = |site| {
            self.accounts
                .iter()
                .filter(|account| account.site == site)
                .map(|account| account.name.reveal().to_owned())
                .collect()
        };
        let root = project.canonicalize().ok();
        let stored = |path: &PathBuf| {
            let path =
                path.canonicalize().map_err(|error| Diagnostic::io("read", "the games", &error))?;
            let inside = root.as_ref().and_then(|root| within(root, &path));
            inside.or_else(|| path.to_str().map(str::to_owned)).ok_or_else(|| {
                Diagnostic::new("the path of the games is not valid Unicode").hint("rename it")
            })
        };
        let file = PlayerFile {
            chesscom: on(Site::ChessCom),
            lichess: on(Site::Lichess),
            names: self.names.iter().map(|name| name.reveal().to_owned()).collect(),
            games: self.games.iter().map(stored).collect::<Result<_>>()?,
            contact: None,
        };
        let keys = toml::to_string(&file).map_err(|error| Diagnostic::new(error.to_string()))?;
        Ok(format!(
            "# Who you are. This file is private: pirc never prints what is in it.\n\
             # `chesscom` and `lichess` list accounts to download, `names` other names of yours in game\n\
             # files, and `games` files or folders to read besides games/. All of them make one player.\n\n{keys}"
        ))
    }

    fn settings_file(&self) -> String {
        let mut text = SETTINGS.to_owned();
        if let Some(name) = &self.repertoire {
            text = text.replace(
                "# repertoire = \"auto\"",
                &format!("repertoire = {}", toml::Value::from(name.as_str())),
            );
        }
        if let Some(speeds) = &self.speeds {
            text = text.replace("# speeds = \"blitz, rapid\"", &format!("speeds = \"{speeds}\""));
        }
        if self.scout {
            text = text.replace("# scout = false", "scout = true");
        }
        text
    }
}

/// How `player.toml` names a path that lies inside the project's folder, on any system.
pub(super) fn within(root: &Path, path: &Path) -> Option<String> {
    let parts: Option<Vec<&str>> =
        path.strip_prefix(root).ok()?.iter().map(|it| it.to_str()).collect();
    Some(parts?.join("/")).map(|path| if path.is_empty() { ".".to_owned() } else { path })
}

fn means_the_same(there: &Source, text: &str) -> bool {
    let new = Source::new(&there.file, text);
    if there.file == settings::FILE {
        there.toml::<Settings>() == new.toml()
    } else {
        there.toml::<PlayerFile>() == new.toml()
    }
}

/// Writes the files that are missing, and returns their paths.
pub fn write(folder: &Path, plan: &Plan) -> Result<Vec<String>> {
    let project = Project::at(folder);
    let known = project.repertoire_names();
    if let Some(unknown) = plan.repertoire.as_ref().filter(|name| !known.contains(*name)) {
        return Err(Diagnostic::new(format!("unknown repertoire `{unknown}`"))
            .hint(format!("use one of: {}", Vec::from_iter(known).join(", "))));
    }
    let mut files: Vec<(String, String)> = Vec::new();
    let chosen = [
        (settings::PLAYER_FILE, plan.player_file(folder)?, plan.has_games()),
        (settings::FILE, plan.settings_file(), plan.settings_file() != SETTINGS),
    ];
    for (file, text, is_asked_for) in chosen {
        if is_asked_for && project.source(file)?.is_some_and(|there| !means_the_same(&there, &text))
        {
            return Err(Diagnostic::new(format!(
                "there is already a project here, with another {file}"
            ))
            .hint(format!("nothing was changed; edit {file}, or choose a new folder")));
        }
        files.push((file.to_owned(), text));
    }
    let mut add = |file: &str, text: &str| files.push((file.to_owned(), text.to_owned()));
    add(".gitignore", IGNORED);
    add(thresholds::FILE, &comments::shown(thresholds::DEFAULTS));
    add(budgets::FILE, &comments::shown(budgets::DEFAULTS));
    add(rubric::FILE, &comments::shown(rubric::DEFAULTS));
    add(content::FILE, content::EMPTY);
    add(content::SCHEMA_FILE, content::SCHEMA);
    repertoire::BUILT_IN.iter().for_each(|(name, text)| {
        add(&repertoire::Repertoire::file_of(name), &repertoire::Repertoire::shown(name, text))
    });
    if plan.demo {
        add(&format!("{GAMES_FOLDER}/synthetic.pgn"), demo::PGN);
    }
    if plan.template {
        print::TEMPLATE
            .iter()
            .for_each(|(name, text)| add(&format!("{TEMPLATE_FOLDER}/{name}"), text));
    }

    files.retain(|(file, _)| project.path(file).symlink_metadata().is_err());
    std::fs::create_dir_all(project.path(GAMES_FOLDER))
        .map_err(|error| Diagnostic::io("create", "the project's folder", &error))?;
    project.keep_private();
    files
        .into_iter()
        .map(|(file, text)| project.write(&file, text.as_bytes()).map(|()| file))
        .collect()
}
