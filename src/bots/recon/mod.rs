//! A language model as a player, with one chat for each game as its memory.

mod endpoint;
mod prompt;
mod settings;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use self::endpoint::{Call, Message, Reply};
use self::prompt::Schema;
pub use self::settings::Settings;
use super::{Bot, Decision};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::blind::{Thought, Try, View};

/// After so many in one turn it resigns.
const MOST_UNUSABLE: usize = 5;
/// Lists of squares take about a token for every two characters.
const CHARACTERS_PER_TOKEN: usize = 2;
/// Of one answer, so much is kept to be shown.
const LONGEST_THOUGHT: usize = 2_000;

/// Which model plays a game. Its opponent may know all of this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    pub model: String,
    /// Its label.
    pub endpoint: String,
    /// Why it took over from another, if it did.
    pub failover: Option<String>,
}

pub type Tell = Box<dyn Fn(&Link) + Send>;

/// The first endpoint that is ready. All that are get their model loaded meanwhile.
pub fn connect(settings: &Settings) -> Result<Link> {
    let checks: Vec<_> = settings
        .endpoints
        .iter()
        .map(|endpoint| (endpoint, Call { settings, endpoint }.check()))
        .collect();
    let ready = || checks.iter().filter(|(_, check)| check.is_ok()).map(|(endpoint, _)| *endpoint);
    // A game fails over only once.
    for endpoint in ready().take(2) {
        let (settings, endpoint) = (settings.clone(), endpoint.clone());
        let (hello, patience) = (
            [Message { role: "user", content: "Hello".to_owned() }],
            Duration::from_secs(settings.first_move_seconds.into()),
        );
        drop(std::thread::Builder::new().spawn(move || {
            Call { settings: &settings, endpoint: &endpoint }
                .chat(&hello, None, 1, 0, patience)
                .is_ok()
        }));
    }
    let first = ready().next().ok_or_else(|| {
        let faults = checks.iter().filter_map(|(endpoint, check)| {
            Some(format!("; \"{}\" {}", endpoint.label, check.err()?))
        });
        Diagnostic::new(format!("no language model is ready{}", String::from_iter(faults)))
            .at(Place::file(settings::FILE))
            .hint(format!(
                "start its server with {}, or list another endpoint; casual and tracker need no model",
                settings.model
            ))
    })?;
    Ok(Link {
        model: settings.model_of(first).to_owned(),
        endpoint: first.label.clone(),
        failover: None,
    })
}

pub struct Recon {
    settings: Settings,
    link: Link,
    tell: Tell,
    seed: u64,
    /// After the rules and the example.
    chat: Vec<Message>,
    /// How much of the view has been told.
    told: usize,
    /// Whether this endpoint has answered yet.
    is_warm: bool,
    /// A ply, and how many unusable answers it has had.
    unusable: (usize, usize),
}

impl Recon {
    pub fn new(settings: Settings, link: Link, seed: u64, tell: Tell) -> Self {
        Self {
            settings,
            link,
            tell,
            seed,
            chat: Vec::new(),
            told: 0,
            is_warm: false,
            unusable: (0, 0),
        }
    }

    /// A quarter of the context is left for the answer.
    fn answer_tokens(&self) -> usize {
        self.settings.context as usize / 4
    }

    /// Nothing if no endpoint is left.
    fn ask(&mut self, messages: &[Message], schema: Option<&Schema>) -> Option<Reply> {
        loop {
            let settings = &self.settings;
            let mut onward = settings
                .endpoints
                .iter()
                .skip_while(|it| it.label != self.link.endpoint)
                .map(|endpoint| Call { settings, endpoint });
            let seconds =
                if self.is_warm { settings.move_seconds } else { settings.first_move_seconds };
            self.seed = self.seed.wrapping_add(1);
            let fault = match onward.next()?.chat(
                messages,
                schema,
                self.answer_tokens(),
                self.seed,
                Duration::from_secs(seconds.into()),
            ) {
                Ok(reply) => {
                    self.is_warm = true;
                    return Some(reply);
                }
                Err(fault) => fault,
            };
            let next = onward
                .filter(|_| self.link.failover.is_none())
                .find(|call| call.check().is_ok())?
                .endpoint;
            let failover = Some(format!(
                "\"{}\" {fault}, so \"{}\" has taken over.",
                self.link.endpoint, next.label
            ));
            (self.link, self.is_warm) = (
                Link {
                    model: settings.model_of(next).to_owned(),
                    endpoint: next.label.clone(),
                    failover,
                },
                false,
            );
            (self.tell)(&self.link);
        }
    }

    fn messages(&self, view: &View, last: String) -> Vec<Message> {
        let [question, answer] = prompt::EXAMPLE.map(str::to_owned);
        [("system", prompt::rules(view)), ("user", question), ("assistant", answer)]
            .into_iter()
            .map(|(role, content)| Message { role, content })
            .chain(self.chat.iter().cloned())
            .chain([Message { role: "user", content: last }])
            .collect()
    }

    /// Has the chat summed up if `coming` would not fit. Nothing if no endpoint is left.
    fn make_room(&mut self, view: &View, coming: &str) -> Option<()> {
        let length: usize =
            self.messages(view, coming.to_owned()).iter().map(|it| it.content.len()).sum();
        if length > 3 * self.answer_tokens() * CHARACTERS_PER_TOKEN && !self.chat.is_empty() {
            let summary =
                self.ask(&self.messages(view, prompt::SUMMARISE.to_owned()), None)?.content;
            let summary = clipped(
                summary.rsplit("</think>").next().unwrap_or_default(),
                self.answer_tokens(),
            );
            self.chat = vec![
                Message { role: "user", content: "What do you know so far?".to_owned() },
                Message { role: "assistant", content: summary },
            ];
        }
        Some(())
    }

    fn decide(&mut self, view: &View, log: &mut Vec<String>) -> Option<Decision> {
        if self.unusable.0 != view.ply() {
            self.unusable = (view.ply(), 0);
        }
        // After a restart the whole game is news, and only its end may fit.
        let unheard = &view.heard[self.told..];
        let news =
            prompt::news(view, &unheard[unheard.len().saturating_sub(self.answer_tokens() / 25)..]);
        let (situation, mut complaint) = (prompt::situation(view), "");
        self.make_room(view, &format!("{news}\n{situation}"))?;
        while self.unusable.1 < MOST_UNUSABLE {
            let messages = self.messages(view, format!("{news}\n{complaint}{situation}"));
            let reply = self.ask(&messages, Some(&prompt::schema(view)))?;
            match usable(view, &reply) {
                Ok((tried, reasoning)) => {
                    let content = serde_json::json!({"reasoning": clipped(&reasoning, self.answer_tokens() / 2), "move": tried}).to_string();
                    self.chat.extend([
                        Message { role: "user", content: news },
                        Message { role: "assistant", content },
                    ]);
                    self.told = view.heard.len();
                    log.push(format!(
                        "{tried}: {}",
                        clipped(&format!("{} {reasoning}", reply.thinking), LONGEST_THOUGHT)
                    ));
                    return Some(Decision::Try(tried));
                }
                Err(why) => {
                    (self.unusable.1, complaint) = (self.unusable.1 + 1, why);
                    log.push(format!(
                        "Unusable: {}",
                        clipped(
                            &format!("{} {}", reply.thinking, reply.content),
                            LONGEST_THOUGHT / 4
                        )
                    ));
                }
            }
        }
        Some(Decision::Resign)
    }
}

/// The error is what the model is told.
fn usable(view: &View, reply: &Reply) -> Result<(Try, String), &'static str> {
    let fault = if reply.is_cut_off {
        "Your last answer was too long. Be brief.\n"
    } else {
        "Your last answer had no JSON object with a move.\n"
    };
    let (text, reasoning) = prompt::extract(&reply.content).ok_or(fault)?;
    let tried = view.read(&text).ok().filter(|it| view.candidates().contains(it));
    Ok((tried.ok_or("Your last move was not one of the candidates.\n")?, reasoning))
}

fn clipped(text: &str, most: usize) -> String {
    text.trim().chars().take(most).collect()
}

impl Bot for Recon {
    fn choose(&mut self, view: &View) -> Result<(Decision, Thought)> {
        let mut log = Vec::new();
        let decision = self.decide(view, &mut log).unwrap_or(Decision::Unavailable);
        Ok((
            decision,
            Thought {
                text: Some(log.join("\n")).filter(|it| !it.is_empty()),
                ..Thought::default()
            },
        ))
    }
}
