//! The viewer's list of games, at the usual size and at ten times that.

use pirc::inspect::{Built, Game};
use serde_json::Value;

use crate::project::medians;
use crate::server::Server;
use crate::{Bench, Result, Target, archive, ratio};

impl Server {
    /// A page of the list, and its milliseconds.
    fn page(&self, query: &str) -> Result<(Value, f64)> {
        self.ask(&format!("users/me/games?{query}"), None)
    }

    /// The query for a page near the end.
    fn deep(&self) -> Result<String> {
        let mut queries = vec![String::new()];
        while let Some(next) =
            self.page(&format!("limit=50&{}", queries[queries.len() - 1]))?.0["next"].as_str()
        {
            queries.push(format!("cursor={next}"));
        }
        Ok(queries.swap_remove(queries.len().saturating_sub(2)))
    }
}

pub fn measure(bench: &Bench) -> Result {
    let usual = Built::open(&bench.project("games", "standard")?.folder)?.games()?;
    let many: Vec<Game> = usual.iter().flat_map(archive::tenfold).collect();
    let (small, large) =
        (Server::start(bench, "usual-list", &usual)?, Server::start(bench, "tenfold-list", &many)?);
    println!("{} games against {}", many.len(), usual.len());
    let same = |query: &str| (query.to_owned(), query.to_owned());
    for (what, (of_large, of_small), target) in [
        ("The first page", same(""), Target::AtMost(1.2)),
        ("A page near the end", (large.deep()?, small.deep()?), Target::AtMost(1.2)),
        ("Losses with Black", same("result=loss&color=black"), Target::AtMost(1.2)),
        ("A filter that no game fits", same("opening=none"), Target::None),
    ] {
        let times = medians(201, |_| Ok((large.page(&of_large)?.1, small.page(&of_small)?.1)))?;
        ratio(&format!("{what}, tenfold / usual"), times, "ms", target);
    }
    ratio(
        "Starting, before any build, tenfold / usual",
        (large.start, small.start),
        "ms",
        Target::None,
    );
    Ok(())
}
