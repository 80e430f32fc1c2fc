//! The language model as a player, against servers that misbehave.

use serde_json::{Value, json};

use crate::harness::model::Manner::*;
use crate::harness::model::{MODEL, Model, last_message};
use crate::harness::{MODELS, Project};

fn with_models(settings: &str, models: &[(&Model, &str)]) -> Project {
    let project = Project::init("--no-games");
    let listed = models.iter().zip(["first", "second", "third"]);
    let listed: String = listed.map(|((model, api), label)| model.endpoint(label, api)).collect();
    std::fs::write(project.home().join(MODELS), format!("{settings}\n{listed}")).unwrap();
    project
}

/// The transcript of a game with White.
fn play(project: &Project) -> Value {
    project.pirc("blind selfplay recon casual --games 1 --transcripts out").succeeds();
    serde_json::from_str(&project.read("out/game-001.json")).unwrap()
}

fn plies(transcript: &Value) -> usize {
    transcript["white"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| !it.as_str().unwrap().starts_with("Your try"))
        .count()
}

#[test]
fn it_plays_a_whole_game_in_one_chat_that_never_overflows() {
    for api in ["ollama", "llama.cpp"] {
        let model = Model::start(&[Sound]);
        let game = play(&with_models("context = 2048", &[(&model, api)]));
        assert!(
            !["resignation", "ai_unavailable"].contains(&game["termination"].as_str().unwrap())
        );
        assert!(game["thoughts"][0]["text"].as_str().unwrap().contains("secret"));
        let chats = model.chats();
        for chat in &chats {
            assert!(
                chat["model"] == MODEL
                    && ["format", "think", "json_schema"].iter().all(|key| chat.get(key).is_none())
            );
            let messages = chat["messages"].as_array().unwrap();
            let length: usize =
                messages.iter().map(|it| it["content"].as_str().unwrap().len()).sum();
            assert!(length < 2 * 2048, "{length}");
        }
        let holds = |text| chats.iter().any(|chat| chat.to_string().contains(text));
        assert!(
            holds("The summary.") && holds("Black moved and captured on") && !holds("Black played")
        );
    }
}

#[test]
fn it_resigns_after_five_unusable_answers_in_a_turn() {
    let model = Model::start(&[Junk, CutOff, Wrong, Junk, Sound, Junk]);
    let game = play(&with_models("", &[(&model, "ollama")]));
    assert_eq!(game["termination"], "resignation");
    let chats = model.chats();
    assert!(
        last_message(&chats[2]).contains("too long")
            && last_message(&chats[3]).contains("not one of")
    );
    assert_eq!((plies(&game), chats.len()), (2, 10), "{game}");
}

#[test]
fn thinking_can_be_turned_off() {
    for (api, key) in [("ollama", "/think"), ("llama.cpp", "/chat_template_kwargs/enable_thinking")]
    {
        let model = Model::start(&[Junk]);
        play(&with_models("think = false", &[(&model, api)]));
        assert_eq!(model.chats()[1].pointer(key), Some(&json!(false)));
    }
}

#[test]
fn a_strict_endpoint_is_held_to_the_candidates_except_in_a_summary() {
    for (api, key) in [("ollama", "format"), ("llama.cpp", "json_schema")] {
        let (model, project) = (Model::start(&[Sound]), Project::init("--no-games"));
        let settings = format!("context = 2048\n{}strict = true", model.endpoint("small", api));
        std::fs::write(project.home().join(MODELS), settings).unwrap();
        play(&project);
        let mut summaries = 0;
        for chat in model.chats() {
            if let Some((_, listed)) = last_message(&chat).split_once("Candidates: ") {
                let allowed = &chat[key]["properties"]["move"]["enum"];
                assert_eq!(allowed, &json!(Vec::from_iter(listed.split(' '))));
            } else {
                assert!(chat.get(key).is_none());
                summaries += 1;
            }
        }
        assert!(summaries > 0);
    }
}

#[test]
fn a_try_that_the_moderator_refuses_is_not_held_against_it() {
    let model = Model::start(&[[Probing; 20].as_slice(), &[Junk]].concat());
    let game = play(&with_models("", &[(&model, "ollama")]));
    let refused = game["white"].as_array().unwrap().len() - plies(&game);
    assert!(refused > 5 && plies(&game) > 0, "{game}");
}

#[test]
fn it_fails_over_once_and_never_back() {
    let models =
        [[Sound, Slow, Sound], [Sound, Sound, Down], [Sound; 3]].map(|it| Model::start(&it));
    let [first, second, third] = &models;
    let listed = [(first, "ollama"), (second, "llama.cpp"), (third, "ollama")];
    let game = play(&with_models("move_seconds = 3", &listed));
    assert_eq!(game["termination"], "ai_unavailable");
    assert_eq!(models.each_ref().map(|it| it.chats().len()), [2, 3, 0]);
    assert_eq!(first.chats()[1]["messages"], second.chats()[0]["messages"]);
}

#[test]
fn a_game_is_refused_if_no_model_is_ready() {
    let model = Model::start(&[Sound]);
    let project = with_models("model = \"other\"", &[(&model, "ollama")]);
    let run = project.pirc("blind play recon");
    assert!(run.fails().contains("\"first\" lacks the model") && !run.fails().contains("127.0"));
    let server = project.serve("");
    let refusal = server.client().post("blind/games", json!({"bot": "recon"})).is(503);
    assert_eq!(refusal["error"]["code"], "ai_unavailable");
    assert_eq!(server.client().get("blind/games").is(200)["games"], json!([]));

    for (settings, cause) in [
        ("context = 10", "models.toml:1"),
        ("\nmodle = 1", "models.toml:2"),
        ("context = 131072\nfirst_move_seconds = 0", "`first_move_seconds`"),
    ] {
        let run = with_models(settings, &[(&model, "ollama")]).pirc("blind play recon");
        assert!(run.fails().contains(cause), "{run}");
    }
}

#[test]
fn the_page_hears_of_a_failover_at_once_and_of_the_reasoning_afterwards() {
    let (first, second) = (Model::start(&[Down]), Model::start(&[Sound]));
    let project = with_models("", &[(&first, "ollama"), (&second, "ollama")]);
    let server = project.serve("");
    let mut client = server.client();
    let created = client.post("blind/games", json!({"bot": "recon", "color": "black"})).is(201);
    assert_eq!(created["bot"]["state"], "starting up");
    let game = format!("blind/games/{}", created["id"].as_str().unwrap());
    let state = client.until(&game, |it| it["view"]["turn"] == "black");
    let failover = "\"first\" refuses the request, so \"second\" has taken over.";
    assert_eq!(
        state["bot"]["link"],
        json!({"model": MODEL, "endpoint": "second", "failover": failover})
    );
    assert!(!state.to_string().contains("secret") && !state.to_string().contains("127.0"));
    let end = client.post(&format!("{game}/tries"), json!({"move": "resign"})).is(200);
    assert!(end["opened"]["thoughts"].to_string().contains("secret"));
}
