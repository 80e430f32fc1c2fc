//! A language model's server on loopback, with Ollama's routes and llama.cpp's.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tiny_http::{Response, Server};

pub const MODEL: &str = "gemma4:26b";

#[derive(Clone, Copy, Debug)]
pub enum Manner {
    /// Names a candidate, amid other text.
    Sound,
    /// The same, and a pawn's capture while there is one to try.
    Probing,
    Junk,
    /// Names a move that is no candidate.
    Wrong,
    CutOff,
    Down,
    /// Never answers.
    Slow,
}

pub struct Model {
    server: Arc<Server>,
    chats: Arc<Mutex<Vec<Value>>>,
}

impl Model {
    /// The last manner stays. Warming it up uses none.
    pub fn start(manners: &[Manner]) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let model = Self { server: server.clone(), chats: Arc::default() };
        let (chats, manners) = (model.chats.clone(), manners.to_vec());
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            for mut request in server.incoming_requests() {
                let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let mut reply = (200, json!({"models": [{"name": MODEL}]}));
                if body["messages"][0]["role"] == "system" {
                    let mut chats = chats.lock().unwrap();
                    let manner = manners[chats.len().min(manners.len() - 1)];
                    chats.push(body.clone());
                    reply = match manner {
                        Manner::Slow => {
                            waiting.push(request);
                            continue;
                        }
                        Manner::Down => (500, json!({"error": "out of memory"})),
                        _ => (200, answer(request.url(), manner, &body, chats.len())),
                    };
                }
                request
                    .respond(Response::from_string(reply.1.to_string()).with_status_code(reply.0))
                    .ok();
            }
        });
        model
    }

    /// As `models.toml` lists it.
    pub fn endpoint(&self, label: &str, api: &str) -> String {
        format!(
            "[[endpoints]]\nlabel = {label:?}\napi = {api:?}\nurl = \"http://{}\"\n",
            self.server.server_addr()
        )
    }

    pub fn chats(&self) -> Vec<Value> {
        self.chats.lock().unwrap().clone()
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

pub fn last_message(chat: &Value) -> &str {
    chat["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap()
}

fn answer(path: &str, manner: Manner, chat: &Value, number: usize) -> Value {
    let listed = last_message(chat).lines().find_map(|line| line.strip_prefix("Candidates: "));
    let all: Vec<&str> = listed.unwrap_or("none").split(' ').collect();
    let is_probe = |it: &&&str| it[1..2] == *"2" && it[3..4] == *"3" && it[..1] != it[2..3];
    let others = Vec::from_iter(all.iter().filter(|it| it.len() < 4 || !is_probe(it)));
    let any = fastrand::Rng::with_seed(number as u64).choice(others).unwrap_or(&all[0]);
    let naming = |tried: &str| {
        let object = json!({"reasoning": "A <b>secret</b> {plan}.", "move": tried});
        format!("<think>{{\"move\": \"a1a1\"}}</think>Here it is:\n```json\n{object}\n```")
    };
    let (content, ending) = match manner {
        _ if listed.is_none() => ("The summary.".to_owned(), "stop"),
        Manner::Junk => ("I like {chess}.".to_owned(), "stop"),
        Manner::Wrong => (naming("e1e8"), "stop"),
        Manner::CutOff => ("{\"reasoning\": \"First of all".to_owned(), "length"),
        Manner::Probing => (naming(all.iter().find(is_probe).unwrap_or(any)), "stop"),
        _ => (naming(any), "stop"),
    };
    let message = json!({"role": "assistant", "content": content});
    match path {
        "/api/chat" => json!({"message": message, "done": true, "done_reason": ending}),
        "/v1/chat/completions" => {
            json!({"choices": [{"message": message, "finish_reason": ending}]})
        }
        _ => panic!("no such route: {path}"),
    }
}
