//! The viewer's list of games, at the usual size and at ten times that.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use pirc::inspect::{Built, Game};
use serde_json::Value;

use crate::project::{medians, write};
use crate::{Bench, Result, Target, archive, ratio};

struct Server {
    process: Child,
    url: String,
    agent: ureq::Agent,
    /// The milliseconds until it listened.
    start: f64,
}

impl Server {
    fn start(bench: &Bench, name: &str, games: &[Game]) -> Result<Self> {
        let file = bench.work.join(format!("{name}.pgn"));
        write(&file, archive::pgn(games))?;
        let project = bench.project_of(name, "standard", Some(&file))?;
        let mut serve = Command::new(env!("CARGO_BIN_EXE_pirc"));
        serve.arg("-C").arg(&project.folder).args(["serve", "--json", "--port", "0"]);
        let started = Instant::now();
        let mut process = serve.stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().ok_or("no pipe")?).read_line(&mut line)?;
        let start = 1e3 * started.elapsed().as_secs_f64();
        let url =
            serde_json::from_str::<Value>(&line)?["url"].as_str().unwrap_or_default().to_owned();
        Ok(Self {
            process,
            url,
            agent: ureq::Agent::config_builder().proxy(None).build().into(),
            start,
        })
    }

    /// A page of the list, and its milliseconds.
    fn page(&self, query: &str) -> Result<(Value, f64)> {
        let started = Instant::now();
        let url = format!("{}api/v1/users/me/games?{query}", self.url);
        let text = self.agent.get(url).call()?.body_mut().read_to_string()?;
        let time = 1e3 * started.elapsed().as_secs_f64();
        Ok((serde_json::from_str(&text)?, time))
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

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill().and_then(|()| self.process.wait()));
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
