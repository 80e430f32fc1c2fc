//! A running `pirc serve`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use pirc::inspect::Game;
use serde_json::Value;

use crate::project::{Project, write};
use crate::{Bench, Result, archive};

pub struct Server {
    process: Child,
    url: String,
    agent: ureq::Agent,
    pub owner_key: Option<String>,
    /// The milliseconds until it listened.
    pub start: f64,
}

/// A request, from whoever has this cookie.
#[derive(Default)]
pub struct Request<'a> {
    pub path: &'a str,
    /// With one, it is posted.
    pub body: Option<String>,
    pub cookie: &'a str,
}

pub struct Reply {
    pub json: Value,
    pub milliseconds: f64,
    /// The one that it sets.
    pub cookie: String,
}

impl Server {
    pub fn start(bench: &Bench, name: &str, games: &[Game]) -> Result<Self> {
        let file = bench.work.join(format!("{name}.pgn"));
        write(&file, archive::pgn(games))?;
        Self::of(&bench.project_of(name, "standard", Some(&file))?, &[])
    }

    pub fn of(project: &Project, flags: &[&str]) -> Result<Self> {
        let mut serve = Command::new(env!("CARGO_BIN_EXE_pirc"));
        serve.arg("-C").arg(&project.folder).args(["serve", "--json", "--port", "0"]).args(flags);
        let started = Instant::now();
        let mut process = serve.env_remove("PIRC_STORE").stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().ok_or("no pipe")?).read_line(&mut line)?;
        let (start, said) =
            (1e3 * started.elapsed().as_secs_f64(), serde_json::from_str::<Value>(&line)?);
        Ok(Self {
            process,
            url: said["url"].as_str().unwrap_or_default().to_owned(),
            agent: ureq::Agent::config_builder().proxy(None).build().into(),
            owner_key: said["owner_url"]
                .as_str()
                .and_then(|it| Some(it.rsplit_once('=')?.1.to_owned())),
            start,
        })
    }

    pub fn send(&self, Request { path, body, cookie }: Request) -> Result<Reply> {
        let (started, url) = (Instant::now(), format!("{}api/v1/{path}", self.url));
        let mut reply = match body {
            Some(body) => self
                .agent
                .post(url)
                .header("cookie", cookie)
                .content_type("application/json")
                .send(body)?,
            None => self.agent.get(url).header("cookie", cookie).call()?,
        };
        let text = reply.body_mut().read_to_string()?;
        let milliseconds = 1e3 * started.elapsed().as_secs_f64();
        let set =
            reply.headers().get("set-cookie").and_then(|it| it.to_str().ok()?.split(';').next());
        Ok(Reply {
            json: serde_json::from_str(&text)?,
            milliseconds,
            cookie: set.unwrap_or_default().to_owned(),
        })
    }

    /// The answer, and its milliseconds. With a `body` it is posted.
    pub fn ask(&self, path: &str, body: Option<&Value>) -> Result<(Value, f64)> {
        let reply = self.send(Request { path, body: body.map(Value::to_string), cookie: "" })?;
        Ok((reply.json, reply.milliseconds))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}
