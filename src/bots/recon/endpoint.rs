//! Talks to Ollama and to llama.cpp's server. A failure is a few words, which never hold the address.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use ureq::Agent;

use super::prompt::Schema;
use super::settings::{Api, Endpoint, Settings};
use crate::fetch::agent;

const CHECK: Duration = Duration::from_secs(4);
const LONGEST_REPLY: u64 = 1 << 20;

#[derive(Clone, Serialize)]
pub struct Message {
    pub role: &'static str,
    pub content: String,
}

/// A request for an answer. Each server has its own key for the schema.
#[derive(Serialize)]
struct Body<'a> {
    #[serde(flatten)]
    rest: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'a Schema>,
    #[serde(skip_serializing_if = "Option::is_none")]
    json_schema: Option<&'a Schema>,
}

pub struct Reply {
    pub content: String,
    /// Of a model that thinks aloud first.
    pub thinking: String,
    pub is_cut_off: bool,
}

pub struct Call<'a> {
    pub settings: &'a Settings,
    pub endpoint: &'a Endpoint,
}

impl Call<'_> {
    fn request(
        &self,
        path: &str,
        body: Option<Body>,
        patience: Duration,
    ) -> Result<Value, &'static str> {
        let url = format!("{}{path}", self.endpoint.url.trim_end_matches('/'));
        let config = agent::config_for(&url).timeout_global(Some(patience)).max_redirects(0);
        let agent: Agent = config.build().into();
        let reply = match body {
            Some(body) => {
                let body = serde_json::to_string(&body).map_err(|_| "cannot be asked")?;
                agent.post(url).content_type("application/json").send(body)
            }
            None => agent.get(url).call(),
        };
        let text = reply.and_then(|mut reply| {
            reply.body_mut().with_config().limit(LONGEST_REPLY).read_to_string()
        });
        let text = text.map_err(|error| match error {
            ureq::Error::Timeout(_) => "is too slow",
            ureq::Error::StatusCode(503) => "is busy",
            ureq::Error::StatusCode(_) => "refuses the request",
            error if agent::is_tls_failure(&error) => {
                "has no secure connection (TLS) that can be trusted"
            }
            _ => "does not answer",
        })?;
        serde_json::from_str(&text).map_err(|_| "is no model server")
    }

    pub fn check(&self) -> Result<(), &'static str> {
        if self.endpoint.api == Api::LlamaCpp {
            return self.request("/health", None, CHECK).map(drop);
        }
        let (listed, wanted) =
            (self.request("/api/tags", None, CHECK)?, self.settings.model_of(self.endpoint));
        let mut models = listed["models"].as_array().into_iter().flatten();
        match models.find(|it| it["name"] == wanted || it["name"] == format!("{wanted}:latest")) {
            Some(model) if model["remote_host"].as_str().is_some_and(|host| !host.is_empty()) => {
                Err("would pass the game on to a cloud")
            }
            Some(_) => Ok(()),
            None => Err("lacks the model"),
        }
    }

    /// It turns thinking off and asks for a format only where it is told to, since either setting
    /// breaks some models.
    pub fn chat(
        &self,
        messages: &[Message],
        schema: Option<&Schema>,
        most_tokens: usize,
        seed: u64,
        patience: Duration,
    ) -> Result<Reply, &'static str> {
        let (model, seed) = (self.settings.model_of(self.endpoint), seed % (1 << 31));
        let schema = schema.filter(|_| self.endpoint.strict);
        let may_think = self.endpoint.think.unwrap_or(self.settings.think);
        let (message, thinking, ending) = match self.endpoint.api {
            Api::Ollama => {
                let options = json!({"seed": seed, "num_ctx": self.settings.context, "num_predict": most_tokens});
                let mut rest = json!({"model": model, "messages": messages, "stream": false, "keep_alive": "30m", "options": options});
                // A model that cannot think refuses `true`.
                if !may_think {
                    rest["think"] = false.into();
                }
                let body = Body { rest, format: schema, json_schema: None };
                let reply = self.request("/api/chat", Some(body), patience)?;
                (reply["message"].clone(), "thinking", reply["done_reason"].clone())
            }
            Api::LlamaCpp => {
                let mut rest = json!({"model": model, "messages": messages, "seed": seed, "max_tokens": most_tokens});
                if !may_think {
                    rest["chat_template_kwargs"] = json!({"enable_thinking": false});
                }
                let body = Body { rest, format: None, json_schema: schema };
                let choice =
                    &self.request("/v1/chat/completions", Some(body), patience)?["choices"][0];
                (choice["message"].clone(), "reasoning_content", choice["finish_reason"].clone())
            }
        };
        let text = |field: &str| message[field].as_str().unwrap_or_default().to_owned();
        Ok(Reply {
            content: text("content"),
            thinking: text(thinking),
            is_cut_off: ending == "length",
        })
    }
}
