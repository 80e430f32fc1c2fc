//! How long an analysis board waits for a verdict, in positions that have never been searched.

use pirc::inspect::Built;
use serde_json::json;

use crate::server::Server;
use crate::{Bench, Result, Target, ratio};

const TRIES: usize = 101;
const AIM_MS: f64 = 300.0;

pub fn measure(bench: &Bench) -> Result {
    let games = Built::open(&bench.project("games", "standard")?.folder)?.games()?;
    let games = Vec::from_iter(games.into_iter().filter(|it| it.moves.len() > 20).take(TRIES));
    drop(std::fs::remove_dir_all(bench.work.join("tries")));
    let (server, mut rng) = (Server::start(bench, "tries", &games)?, fastrand::Rng::with_seed(1));
    let mut times = [Vec::new(), Vec::new()];
    for game in &games {
        let moves = Vec::from_iter(
            game.moves[..rng.usize(12..game.moves.len())].iter().map(ToString::to_string),
        );
        let (position, _) = server.ask(&format!("position?moves={}", moves.join("+")), None)?;
        let legal = position["legal"].as_array().into_iter().flatten().filter_map(|it| it.as_str());
        let Some(tried) = rng.choice(Vec::from_iter(legal)) else { continue };
        for (times, deep) in times.iter_mut().zip([false, true]) {
            let question = json!({"moves": format!("{} {tried}", moves.join(" ")), "deep": deep});
            times.push(server.ask("verdict", Some(&question))?.1);
        }
    }
    let kinds = [("A verdict", Target::AtMost(1.0)), ("The deep one after it", Target::None)];
    for (mut times, (what, target)) in times.into_iter().zip(kinds) {
        times.sort_by(f64::total_cmp);
        let median = *times.get(times.len() / 2).ok_or("no game is long enough")?;
        ratio(&format!("{what}, against {AIM_MS} ms"), (median, AIM_MS), "ms", target);
    }
    Ok(())
}
