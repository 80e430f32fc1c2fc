//! Rewrites `content/puzzles.csv`, the tutor's built-in puzzles.

use std::path::Path;
use std::sync::Arc;
use std::thread::available_parallelism;

use pirc::diagnostic::{Diagnostic, Result};
use pirc::engine::{Pool, Program, Station};

const FILE: &str = "content/puzzles.csv";

fn main() -> Result<()> {
    let jobs = available_parallelism().map_or(1, usize::from);
    let mut pool =
        Pool::new(vec![Station::local(Program::locate(None)?, jobs)], None, Arc::default());
    let identity = pool.identify(&mut |_| Ok(()))?;
    let csv = pirc::puzzle_generator::generate(&mut pool)?;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    std::fs::write(path, csv).map_err(|error| Diagnostic::io("write", FILE, &error))?;
    println!("wrote {FILE}, proved by {}", identity.name);
    Ok(())
}
