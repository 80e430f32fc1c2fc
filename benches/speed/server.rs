//! A running `pirc serve`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use pirc::inspect::Game;
use serde_json::Value;

use crate::project::write;
use crate::{Bench, Result, archive};

pub struct Server {
    process: Child,
    url: String,
    agent: ureq::Agent,
    /// The milliseconds until it listened.
    pub start: f64,
}

impl Server {
    pub fn start(bench: &Bench, name: &str, games: &[Game]) -> Result<Self> {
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

    /// The answer, and its milliseconds. With a `body` it is posted.
    pub fn ask(&self, path: &str, body: Option<&Value>) -> Result<(Value, f64)> {
        let (started, url) = (Instant::now(), format!("{}api/v1/{path}", self.url));
        let mut reply = match body {
            Some(body) => {
                self.agent.post(url).content_type("application/json").send(body.to_string())?
            }
            None => self.agent.get(url).call()?,
        };
        let text = reply.body_mut().read_to_string()?;
        let time = 1e3 * started.elapsed().as_secs_f64();
        Ok((serde_json::from_str(&text)?, time))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}
