//! The tools for what the player's real games show.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::tool::{Nothing, Tool};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::facts::{Page, Weakness};
use crate::games::Mask;
use crate::tutor::TutorContext;

pub fn tools() -> Vec<Tool> {
    let all = [
        Tool::new(
            "list_findings",
            "Lists the mistakes that the player's real games repeat: weaknesses over whole games, and findings in the opening.",
            list_findings,
        ),
        Tool::new(
            "get_finding",
            "Gives one finding, with its position, lines, idea, games and trend; or one weakness, with its rates and exercises.",
            get_finding,
        ),
        Tool::new(
            "review_game",
            "Gives the turning points of one real game, with their causes, and says which are old habits.",
            review_game,
        ),
        Tool::new(
            "why",
            "Says why a finding was chosen or an output rebuilt, and what it is made of.",
            why,
        ),
    ];
    all.map(Tool::reading).into()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Reviewed {
    /// Without it, the last game.
    game_id: Option<String>,
}

fn review_game(tutor: &mut TutorContext, it: Reviewed) -> Result<Value> {
    Ok(json!(tutor.turning_points(it.game_id.as_deref())?))
}

fn list_findings(tutor: &mut TutorContext, _: Nothing) -> Result<Value> {
    let brief = |it: &Page| json!({"id": it.id, "title": it.title, "fen": it.fen, "habitual": it.habitual, "recommended": it.recommended, "games": it.games, "wp_loss": it.wp_loss, "status": it.trend.status});
    let hint = tutor
        .snapshot()
        .facts
        .is_none()
        .then_some("there are none until `pirc build` has been run");
    let weakness = |it: &Weakness| json!({"id": it.id, "title": it.title, "claim": it.claim, "cost": it.cost, "personal": it.personal, "games": it.games, "status": it.trend.status});
    let snapshot = tutor.snapshot();
    Ok(json!({
        "losses": snapshot.facts.as_ref().map(|facts| &facts.losses),
        "weaknesses": Vec::from_iter(snapshot.weaknesses().iter().map(weakness)),
        "findings": Vec::from_iter(snapshot.findings().iter().map(brief)),
        "hint": hint,
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Finding {
    #[serde(alias = "finding_id")]
    id: String,
}

fn get_finding(tutor: &mut TutorContext, it: Finding) -> Result<Value> {
    if let Some(weakness) = tutor.snapshot().weaknesses().iter().find(|page| page.id == it.id) {
        return Ok(json!(weakness));
    }
    let page = tutor.snapshot().findings().iter().find(|page| page.id == it.id);
    let mut page = page
        .ok_or_else(|| Diagnostic::new("there is no such finding").hint("call list_findings"))?
        .clone();
    // A game's link leads to its players' names.
    page.examples.iter_mut().for_each(|example| example.link = None);
    Ok(json!(page))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Asked {
    /// A finding's id, a target such as brochure, one fact as ID.eval_best, or a FEN.
    #[serde(alias = "artifact", alias = "id")]
    artefact: String,
}

fn why(tutor: &mut TutorContext, it: Asked) -> Result<Value> {
    let mut lines = crate::pipeline::why::explain(&tutor.snapshot().graph()?, &it.artefact, false)?;
    let mask = Mask::new(tutor.snapshot().inputs.player.iter());
    lines.iter_mut().for_each(|line| line.rewrite(&|text| mask.apply(text)));
    Ok(json!({ "why": lines }))
}
