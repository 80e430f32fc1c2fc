//! Gets the official Stockfish for this system from its latest release.
//!
//! **Invariant:** nothing is unpacked or run unless it has the digest that the release publishes.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::Sites;
use super::http::{Client, Fault, body};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::engine::{Identity, Pool, Program, Station};

const RELEASES: &str = "/repos/official-stockfish/Stockfish/releases";
const BY_HAND: &str =
    "download it from https://stockfishchess.org/download/, and put it beside pirc";
/// Of the program, once it is unpacked.
const MOST_BYTES: u64 = 512 << 20;

#[derive(Deserialize)]
struct Release {
    assets: Vec<Download>,
}

#[derive(Deserialize)]
pub struct Download {
    id: u64,
    pub name: String,
    pub size: u64,
    /// `sha256:` and its hexadecimal digits.
    digest: Option<String>,
}

/// What the program is called, and its archive before the extension. It suits any processor of its kind.
fn name_for(system: &str, processor: &str) -> String {
    match (system, processor) {
        ("macos", _) => "stockfish-macos-universal".to_owned(),
        (_, "aarch64") => format!("stockfish-{system}-arm64-universal"),
        _ => format!("stockfish-{system}-{}-universal", processor.replace('_', "-")),
    }
}

fn get<T>(
    sites: &Sites,
    (path, kind): (&str, &str),
    read: impl Fn(Vec<u8>) -> Result<T, Fault>,
) -> Result<T> {
    let mut silent = |_: &str| {};
    let mut client = Client::new(sites, &sites.stockfish, &mut silent);
    let path = format!("{RELEASES}/{path}");
    let got = client.retry(|client| read(body(client.get(&path, &[("Accept", kind)])?)?));
    got.map_err(|fault| match fault {
        Fault::Status { .. } => client.explain("Stockfish", fault).hint(BY_HAND),
        _ => client.explain("Stockfish", fault),
    })
}

pub fn latest(sites: &Sites) -> Result<Download> {
    let read = |json: Vec<u8>| serde_json::from_slice(&json).map_err(|_| Fault::Garbled);
    let Release { assets } = get(sites, ("latest", "application/vnd.github+json"), read)?;
    let names = [".tar.gz", ".zip"].map(|extension| name_for(OS, ARCH) + extension);
    assets.into_iter().find(|it| names.contains(&it.name)).ok_or_else(|| {
        Diagnostic::new(format!("Stockfish's latest release has no download for {OS} on {ARCH}"))
            .hint(BY_HAND)
    })
}

impl Download {
    /// It replaces an earlier download only once it has answered as an engine.
    pub fn install(&self, sites: &Sites) -> Result<Identity> {
        let published = self.digest.as_deref().and_then(|it| it.strip_prefix("sha256:"));
        let published = published.ok_or_else(|| {
            Diagnostic::new("the release publishes no digest to check the download by")
                .hint(BY_HAND)
        })?;
        let archive = get(sites, (&format!("assets/{}", self.id), "application/octet-stream"), Ok)?;
        let digest =
            String::from_iter(Sha256::digest(&archive).iter().map(|it| format!("{it:02x}")));
        if !digest.eq_ignore_ascii_case(published) {
            return Err(Diagnostic::new("the download is not the file that Stockfish published")
                .hint("nothing was installed; try again, or on another network"));
        }
        let program = self.unpack(&archive).ok().flatten().ok_or_else(|| {
            Diagnostic::new("the download does not hold the program").hint(BY_HAND)
        })?;

        let failed = |error| Diagnostic::io("write", "the engine", &error);
        let path = Program::download_path()?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder).map_err(failed)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755));
        let mut file = builder.suffix(EXE_SUFFIX).tempfile_in(folder).map_err(failed)?;
        file.write_all(&program).and_then(|()| file.as_file().sync_data()).map_err(failed)?;
        let new = file.into_temp_path();
        let station = Station::local(Program::locate(Some(&new))?, 1);
        let identity = Pool::new(vec![station], None, Arc::default()).identify(&mut |_| Ok(()));
        let identity = identity.map_err(|_| {
            Diagnostic::new("the official Stockfish does not run on this computer")
                .hint("nothing was installed; get one from your system's package manager")
        })?;
        new.persist(path).map_err(|it| failed(it.error))?;
        Ok(identity)
    }

    fn unpack(&self, archive: &[u8]) -> io::Result<Option<Vec<u8>>> {
        let name = name_for(OS, ARCH) + EXE_SUFFIX;
        let whole = |member: &mut dyn Read| {
            let mut bytes = Vec::new();
            member.take(MOST_BYTES).read_to_end(&mut bytes).map(|_| Some(bytes))
        };
        if self.name.ends_with(".zip") {
            let mut zip = zip::ZipArchive::new(Cursor::new(archive))?;
            let is_it = |&at: &usize| {
                zip.name_for_index(at).is_some_and(|it| Path::new(it).ends_with(&name))
            };
            let Some(at) = (0..zip.len()).find(is_it) else { return Ok(None) };
            return whole(&mut zip.by_index(at)?);
        }
        for member in tar::Archive::new(flate2::read::GzDecoder::new(archive)).entries()? {
            let mut member = member?;
            if member.header().entry_type().is_file() && member.path()?.ends_with(&name) {
                return whole(&mut member);
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_download() {
        let systems = [("windows", "x86_64"), ("macos", "aarch64"), ("linux", "aarch64")];
        assert_eq!(
            systems.map(|(system, processor)| name_for(system, processor)),
            [
                "stockfish-windows-x86-64-universal",
                "stockfish-macos-universal",
                "stockfish-linux-arm64-universal"
            ]
        );
    }
}
