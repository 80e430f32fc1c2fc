//! Gives this build of pirc a version that changes with any of its code or built-in files.
//!
//! Every trace is kept under it, so a step whose code changed is never served from an old trace,
//! and there is no number that someone must remember to raise.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for root in ["src", "brochure", "rules", "content", "Cargo.lock"]
        .map(Path::new)
        .into_iter()
        .filter(|root| root.exists())
    {
        println!("cargo::rerun-if-changed={}", root.display());
        hash(root, &mut hasher)?;
    }
    println!("cargo::rustc-env=PIRC_CODE_VERSION={:016x}", hasher.finish());
    Ok(())
}

fn hash(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut entries =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash(entry, hasher))
}
