//! How many opening pages keep their diagrams when a tenth more games come in.

use pirc::inspect::{Built, Game, Page};
use serde_json::Value;

use crate::{Bench, Result, Target, archive, project, ratio};

/// In percent of the games.
const CUTS: [usize; 5] = [50, 60, 70, 80, 90];

pub fn measure(bench: &Bench) -> Result {
    let project = bench.project("steady", "standard")?;
    project::run(project.command()?.arg("games"))?;
    let games = Built::open(&project.folder)?.window()?;
    for cut in CUTS {
        let older = games.len() * cut / 100;
        let more = older + older / 10;
        let ((before, _), (after, news)) =
            (build(bench, &games[..older])?, build(bench, &games[..more])?);
        let fixed =
            Vec::from_iter(news["fixed"].as_array().into_iter().flatten().map(|it| &it["id"]));
        let open = Vec::from_iter(
            before.iter().filter(|page| fixed.iter().all(|id| **id != page.id.to_string())),
        );
        let kept = open.iter().filter(|page| after.iter().any(|it| it.position == page.position));
        let what = format!("Diagrams kept from {older} to {more} games");
        ratio(&what, (kept.count() as f64, open.len() as f64), "pages", Target::AtLeast(0.75));
    }
    Ok(())
}

/// The pages of these games, and what their build reported.
fn build(bench: &Bench, games: &[Game]) -> Result<(Vec<Page>, Value)> {
    let file = bench.work.join("steady.pgn");
    project::write(&file, archive::pgn(games))?;
    let project = bench.project_of("steady", "standard", Some(&file))?;
    project.write(
        "pirc.toml",
        format!("repertoire = {:?}\nwhole_games = false\n", bench.repertoire),
    )?;
    let report = serde_json::from_slice(&project::run(project.command()?.arg("facts"))?.1)?;
    Ok((Built::open(&project.folder)?.pages()?, report))
}
