//! What the model is told, and how its answer is read.

use serde::Serialize;
use serde_json::{Value, json};

use crate::blind::{Heard, Try, View};
use crate::board::pieces::pieces_on;
use crate::chess::Side;
use crate::words::name;

/// In characters, under a schema. A small model would go on until it is cut off.
const LONGEST_REASONING: usize = 240;

pub const SUMMARISE: &str = "Your notes are about to be cleared. In at most 120 words, write down what you need to go on: what has been captured, where the enemy men probably are and why, and your plan.";

/// A question and its answer. A small model follows this, where it would copy a template.
pub const EXAMPLE: [&str; 2] = [
    "An example from another game. Your opponent captured on d5.\nYour men: king g1, knight c3, pawn h2.\nCandidates: h2h3 c3b5 c3d5 g1f1",
    r#"{"reasoning": "The man that captured stands on d5, so I take it.", "move": "c3d5"}"#,
];

pub fn rules(view: &View) -> String {
    let side = Side::from(view.color());
    let game = match view.whole {
        Some(_) => "You are playing chess.",
        None => {
            "You are playing blind chess. The rules are those of chess, but you see only your own men. A moderator announces each move, with the square of any capture, and castling, promotion and check. If your try cannot be played, you are told so and try again at no cost. Use the announcements and the refusals as evidence of where the enemy men are."
        }
    };
    format!(
        "{game} You have {side}. Answer with one JSON object, with the keys \"reasoning\", for a sentence or two, and \"move\", for one of the candidates exactly as it is written."
    )
}

/// What has been heard since the model was last told.
pub fn news(view: &View, heard: &[Heard]) -> String {
    let said: Vec<String> = heard.iter().map(|&it| view.words(it)).collect();
    if said.is_empty() { "The game begins.".to_owned() } else { said.join(" ") }
}

/// This goes only with the last message, since it is long and soon out of date.
pub fn situation(view: &View) -> String {
    let army = |color| {
        let all = pieces_on(&view.pieces, view.pieces.by_color(color)).into_iter().rev();
        Vec::from_iter(all.map(|piece| format!("{} {}", name(piece.role), piece.square))).join(", ")
    };
    let others = view
        .whole
        .as_ref()
        .map(|_| format!("\nEnemy men: {}.", army(!view.color())))
        .unwrap_or_default();
    let candidates = Vec::from_iter(view.candidates().iter().map(Try::to_string)).join(" ");
    format!("Your men: {}.{others}\nCandidates: {candidates}", army(view.color()))
}

/// The JSON Schema of the usable answers.
#[derive(Serialize)]
#[serde(tag = "type", rename = "object", rename_all = "camelCase")]
pub struct Schema {
    properties: Properties,
    required: [&'static str; 2],
    additional_properties: bool,
}

/// A model writes them in this order, which a `Value` would not keep.
#[derive(Serialize)]
struct Properties {
    reasoning: Value,
    r#move: Value,
}

pub fn schema(view: &View) -> Schema {
    Schema {
        properties: Properties {
            reasoning: json!({"type": "string", "maxLength": LONGEST_REASONING}),
            r#move: json!({"type": "string", "enum": view.candidates()}),
        },
        required: ["reasoning", "move"],
        additional_properties: false,
    }
}

/// The move and the reasoning of the last object with a move, whatever is written around it.
pub fn extract(content: &str) -> Option<(String, String)> {
    let answer = content.rsplit("</think>").next()?;
    answer.rmatch_indices('{').find_map(|(at, _)| {
        let object =
            serde_json::Deserializer::from_str(&answer[at..]).into_iter::<Value>().next()?.ok()?;
        Some((
            object["move"].as_str()?.to_owned(),
            object["reasoning"].as_str().unwrap_or_default().to_owned(),
        ))
    })
}
