//! Finds the engine's executable, or the one that leads to it.

use std::env::{self, consts::OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;

/// Where Debian and Homebrew put Stockfish. These are often missing from `PATH`.
const FOLDERS: [&str; 4] =
    ["/usr/games", "/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin"];

/// Each package manager, and how it installs Stockfish.
const INSTALLERS: [(&str, &str); 8] = [
    ("apt-get", "sudo apt install stockfish"),
    ("dnf", "sudo dnf install stockfish"),
    ("zypper", "sudo zypper install stockfish"),
    ("brew", "brew install stockfish"),
    ("port", "sudo port install stockfish"),
    // Arch keeps Stockfish in its user repository, which pacman itself does not read.
    ("pacman", "yay -S stockfish"),
    ("winget", "winget install Stockfish.Stockfish"),
    ("pkg", "pkg install stockfish"),
];

/// A command that is meant to start a UCI engine. No shell reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// Links are left as they are, since some programs go by the name that they are called by.
    path: PathBuf,
    arguments: Vec<String>,
    /// Where it runs, if not where pirc does.
    folder: Option<PathBuf>,
}

impl Program {
    /// The named path or command; without a name, the Stockfish that pirc downloaded or else the system's.
    pub fn locate(named: Option<&Path>) -> Result<Self> {
        let name = named.unwrap_or(Path::new("stockfish"));
        let here = || which::which(Path::new(".").join(named?)).ok();
        let path = match named {
            Some(_) => installed(name).or_else(here),
            None => (Self::download_path().into_iter().chain([name.to_owned()]))
                .find_map(|place| which::which(place).ok())
                .or_else(|| searched_folders().find_map(stockfish_in)),
        };
        let path = path.ok_or_else(|| not_found(named))?;
        Ok(Self { path, arguments: Vec::new(), folder: None })
    }

    /// Where `pirc engine install` puts Stockfish.
    pub fn download_path() -> Result<PathBuf> {
        let folder = dirs::data_local_dir().ok_or_else(|| {
            Diagnostic::new("there is no home folder in which to keep an engine").hint("set HOME")
        })?;
        Ok(folder.join("pirc").join(format!("stockfish{}", env::consts::EXE_SUFFIX)))
    }

    /// A worker's command, which runs in `folder`. That it is missing shows when it is started.
    pub fn with_arguments(name: &str, arguments: &[String], folder: &Path) -> Self {
        let name = Path::new(name);
        let path = if is_bare(name) { installed(name) } else { Some(folder.join(name)) };
        Self {
            path: path.unwrap_or_else(|| name.to_owned()),
            arguments: arguments.to_vec(),
            folder: Some(folder.to_owned()),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// The file's name, without the folders that might name the user.
    pub fn label(&self) -> String {
        label(&self.path)
    }

    /// Changes when the file is replaced. It starts nothing.
    pub fn fingerprint(&self) -> ContentHash {
        let resolved = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let stamp = fs::metadata(&resolved).ok().map(|file| {
            let modified = file.modified().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
            (file.len(), modified)
        });
        ContentHash::of(&(resolved.as_os_str().as_encoded_bytes(), stamp, &self.arguments))
    }
}

fn is_bare(name: &Path) -> bool {
    name.parent() == Some(Path::new(""))
}

fn installed(name: &Path) -> Option<PathBuf> {
    let folders = FOLDERS.iter().filter(|_| is_bare(name)).map(|it| Path::new(it).join(name));
    [name.to_owned()].into_iter().chain(folders).find_map(|place| which::which(place).ok())
}

/// Those of `PATH`, the usual ones, and pirc's own.
fn searched_folders() -> impl Iterator<Item = PathBuf> {
    let path = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let own = env::current_exe().ok().and_then(|pirc| Some(pirc.parent()?.to_owned()));
    // A relative folder could be a project's, whose programs need consent.
    path.into_iter().chain(FOLDERS.map(PathBuf::from)).chain(own).filter(|it| it.is_absolute())
}

/// Under its plain name, or a download's, such as `stockfish-windows-x86-64-avx2.exe`.
fn stockfish_in(folder: PathBuf) -> Option<PathBuf> {
    which::which(folder.join("stockfish")).ok().or_else(|| {
        let files = folder.read_dir().ok()?.flatten();
        let builds =
            files.filter_map(|file| Some((fitness(file.file_name().to_str()?)?, file.path())));
        builds.filter(|(_, path)| which::which(path).is_ok()).max().map(|(_, path)| path)
    })
}

/// How well a build of that name suits this processor. Nothing for any other file.
fn fitness(name: &str) -> Option<u8> {
    const SYSTEMS: [&str; 6] = ["win", "macos", "ubuntu", "linux", "android", "x64"];
    let name = name.to_lowercase();
    let words: Vec<&str> = name.strip_suffix(".exe").unwrap_or(&name).split(['-', '_']).collect();
    let is_system = |word: &&str| SYSTEMS.iter().any(|system| word.starts_with(system));
    let is_archive = [".tar", ".zip", ".gz"].iter().any(|ending| name.ends_with(ending));
    (words[0] == "stockfish" && words.iter().any(is_system) && !is_archive).then(|| {
        match words[words.len() - 1] {
            "universal" => 4,
            "avx2" | "bmi2" if has_avx2() => 3,
            newer if ["avx", "bmi", "vnni"].iter().any(|it| newer.starts_with(it)) => 0,
            "popcnt" | "modern" => 2,
            _ => 1,
        }
    })
}

pub(super) fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn label(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn not_found(named: Option<&Path>) -> Diagnostic {
    let install = install_hint(|manager| which::which(manager).is_ok());
    match named {
        None => Diagnostic::new("cannot find Stockfish, the engine that pirc analyses with").hint(
            format!("run `pirc engine install`, {install}, or name an engine with `--engine PATH`"),
        ),
        Some(path) if path.is_dir() => Diagnostic::new("the engine's path is a folder")
            .hint("name the program inside that folder"),
        Some(path) if path.exists() => {
            Diagnostic::new(format!("the engine `{}` is not executable", label(path)))
                .hint("allow it to run, as with `chmod +x`")
        }
        Some(path) => Diagnostic::new(format!("cannot find the engine `{}`", label(path)))
            .hint(format!("check its path; to get Stockfish, {install}")),
    }
}

fn install_hint(is_installed: impl Fn(&str) -> bool) -> String {
    match INSTALLERS.iter().find(|(manager, _)| is_installed(manager)) {
        Some((_, command)) => format!("install it with `{command}`"),
        None => format!("download it for {OS} from https://stockfishchess.org/download/"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hint_fits_the_system() {
        assert_eq!(install_hint(|it| it == "dnf"), "install it with `sudo dnf install stockfish`");
        assert!(install_hint(|_| false).contains("stockfishchess.org"));
    }

    #[test]
    #[cfg(unix)]
    fn a_wrong_path_is_explained_without_its_folders() {
        let home = tempfile::Builder::new().prefix("ann").tempdir().unwrap();
        fs::write(home.path().join("notes"), "").unwrap();
        for (file, message) in [
            ("", "the engine's path is a folder"),
            ("notes", "the engine `notes` is not executable"),
            ("stockfish", "cannot find the engine `stockfish`"),
        ] {
            let error = Program::locate(Some(&home.path().join(file))).unwrap_err();
            assert_eq!(error.message, message);
        }
    }

    #[test]
    fn the_fingerprint_follows_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let program = Program::with_arguments("./engine", &[], folder.path());
        fs::write(&program.path, "one").unwrap();
        let before = program.fingerprint();
        assert_eq!(program.fingerprint(), before);
        fs::write(&program.path, "another").unwrap();
        assert_ne!(program.fingerprint(), before);
    }
}
