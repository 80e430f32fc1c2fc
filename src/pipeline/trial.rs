//! Lays an edited template out in a process of its own, before pirc does so itself.
//!
//! Typst cannot be interrupted and has no limit on its memory, so only ending a process stops a
//! template that loops. Layout is deterministic: what ends in the trial ends here too.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::hash::encode;
use crate::output::print::{self, Files};

/// The hidden command that runs [`serve`].
pub const COMMAND: &str = "try-template";

const MOST_SECONDS: u32 = 15;
const MOST_BYTES: usize = 1 << 30;
const TICKS_A_SECOND: u32 = 100;
const TOO_SLOW: u8 = 3;
const TOO_LARGE: u8 = 4;

type Folder = BTreeMap<String, Vec<u8>>;

/// Fails only for a limit. Any other fault is found, with its place, by the real layout.
pub fn vet(template: &Folder, mains: &[&str], files: impl FnOnce() -> Result<Files>) -> Result<()> {
    let is_built_in = |(name, bytes): (&String, &Vec<u8>)| {
        print::TEMPLATE.iter().any(|(own, text)| own == name && text.as_bytes() == bytes)
    };
    if template.iter().all(is_built_in) {
        return Ok(());
    }
    let job = encode(&(files()?.packed(), mains));
    let run = || {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(COMMAND).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut trial = command.spawn()?;
        let sent = trial.stdin.take().map_or(Ok(()), |mut input| input.write_all(&job));
        let status = trial.wait();
        sent.and(status)
    };
    let status =
        run().map_err(|error| Diagnostic::io("start", "pirc to try the template", &error))?;
    let excess = match status.code() {
        Some(0) => return Ok(()),
        Some(code) if code == i32::from(TOO_SLOW) => {
            format!("takes more than {MOST_SECONDS} seconds")
        }
        // One vast allocation ends it before its memory is next looked at.
        _ => format!("needs more than {} GB of memory", MOST_BYTES >> 30),
    };
    Err(Diagnostic::new(format!("the template {excess}"))
        .at(Place::file("brochure"))
        .hint("look for a loop that does not end, or delete a file of brochure/ to get the built-in one back"))
}

/// The trial's own side. It gives the process's exit code, and the caller must then end the process.
pub fn serve(mut input: impl Read) -> u8 {
    let mut job = Vec::new();
    let read = input.read_to_end(&mut job).ok();
    let job = read.and_then(|_| postcard::from_bytes::<(Folder, Vec<String>)>(&job).ok());
    let Some((folder, mains)) = job else { return 0 };
    let lay_out = move || {
        let Ok(files) = Files::unpacked(&folder) else { return };
        mains.iter().for_each(|main| drop(files.compile(main)));
    };
    let Ok(layout) = std::thread::Builder::new().stack_size(8 << 20).spawn(lay_out) else {
        return 0;
    };
    // It counts its own waits, so a laptop that sleeps meanwhile fails nothing.
    for _ in 0..MOST_SECONDS * TICKS_A_SECOND {
        if layout.is_finished() {
            return if layout.join().is_ok() { 0 } else { TOO_LARGE };
        }
        if memory_stats::memory_stats().is_some_and(|used| used.physical_mem > MOST_BYTES) {
            return TOO_LARGE;
        }
        std::thread::sleep(Duration::from_secs(1) / TICKS_A_SECOND);
    }
    TOO_SLOW
}
