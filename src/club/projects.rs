//! Makes, packs and deletes the pupils' projects.

use std::fs;
use std::io::{self, Cursor, ErrorKind, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::base::atomic;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::pipeline::project::init::{self, Plan};
use crate::pipeline::project::{PLAYERS_FOLDER, Project};
use crate::rules::settings;

/// A file with this extension says that the folder of its name is to go.
const LEFT: &str = "left";

/// All that a build cannot make again, and the brochure.
const PACKED: [&str; 8] =
    ["pirc.toml", "player.toml", "games", "rules", "content", "brochure", "training", "results"];

/// It is written if it is not there.
pub fn open(club: &Project, id: &str, mut plan: Plan) -> Result<Project> {
    let project = club.pupils(id);
    if has_left(&project) {
        return Err(Diagnostic::new("this pupil has left"));
    }
    if !project.path(settings::FILE).exists() {
        plan.read_games(project.root())?;
        init::write(project.root(), &plan)?;
    }
    Ok(project)
}

pub fn has_left(project: &Project) -> bool {
    project.root().with_extension(LEFT).exists()
}

/// From here on the project counts as deleted, whatever still has its files open.
pub fn leave(project: &Project) -> Result<()> {
    atomic::write_durably(&project.root().with_extension(LEFT), b"")
        .map_err(|error| Diagnostic::io("write", PLAYERS_FOLDER, &error))?;
    drop(fs::remove_dir_all(project.root()));
    Ok(())
}

/// Finishes the deletions, but of the projects that are `in_use`. What fails is left for the next time.
pub fn sweep(club: &Project, in_use: impl Fn(&str) -> bool) {
    for file in club.path(PLAYERS_FOLDER).read_dir().into_iter().flatten().flatten() {
        let name = file.file_name();
        let id = name.to_str().and_then(|it| it.strip_suffix(LEFT)?.strip_suffix('.'));
        if let Some(id) = id.filter(|id| !id.is_empty() && !in_use(id))
            && fs::remove_dir_all(club.pupils(id).root())
                .err()
                .is_none_or(|it| it.kind() == ErrorKind::NotFound)
        {
            drop(fs::remove_file(file.path()));
        }
    }
}

/// A zip of a project that opens by itself, with `played` as the games that were played here.
pub fn pack(project: Option<&Project>, played: &str) -> Result<Vec<u8>> {
    let pack = || -> io::Result<Vec<u8>> {
        let (mut zip, options) =
            (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
        for (top, path) in project.iter().flat_map(|it| PACKED.map(|top| (top, it.path(top)))) {
            for entry in path.exists().then(|| walkdir::WalkDir::new(&path)).into_iter().flatten() {
                let file = entry?.into_path();
                if file.is_file() && file.extension().is_none_or(|it| it != "lock") {
                    let within = file.strip_prefix(&path).unwrap_or(&file).iter();
                    let parts =
                        [top.into()].into_iter().chain(within.map(|it| it.to_string_lossy()));
                    zip.start_file(
                        format!("my-chess/{}", Vec::from_iter(parts).join("/")),
                        options,
                    )?;
                    zip.write_all(&fs::read(file)?)?;
                }
            }
        }
        zip.start_file("my-chess/played-at-the-club.pgn", options)?;
        zip.write_all(played.as_bytes())?;
        Ok(zip.finish()?.into_inner())
    };
    pack().map_err(|error| Diagnostic::io("pack", "your files", &error))
}
