//! Rewrites `content/demo.pgn`, the synthetic games that the demo analyses.

use std::path::Path;
use std::sync::Arc;
use std::thread::available_parallelism;

use pirc::demo;
use pirc::diagnostic::{Diagnostic, Result};
use pirc::engine::{Pool, Program, Station};

const FILE: &str = "content/demo.pgn";

fn main() -> Result<()> {
    let jobs = available_parallelism().map_or(1, usize::from);
    let mut pool =
        Pool::new(vec![Station::local(Program::locate(None)?, jobs)], None, Arc::default());
    let identity = pool.identify(&mut |_| Ok(()))?;
    let pgn = demo::generate(&mut pool, &demo::RECIPE)?;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    std::fs::write(path, pgn).map_err(|error| Diagnostic::io("write", FILE, &error))?;
    println!("wrote {} games played by {} to {FILE}", demo::RECIPE.games, identity.name);
    Ok(())
}
