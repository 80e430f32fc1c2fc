//! The tools for writing the brochure.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::tool::{Nothing, Tool};
use crate::author::{Failure, Hand, Writing};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::typed_fen;
use crate::facts::limits;
use crate::games::Mask;
use crate::pipeline::graph::steps::Facts;
use crate::tutor::TutorContext;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "draft_page",
            "Drafts the page of a finding, a weakness or any position, with the engine's lines. It changes nothing.",
            draft_page,
        )
        .reading(),
        Tool::new(
            "write_page",
            "Checks a page's words and moves, and gives all failures. If there are none, the page is kept for the next build.",
            write_page,
        ),
        Tool::new(
            "build",
            "Prints the brochure, and says which pages it has and which left. With new games it may take minutes.",
            build,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Named {
    /// A finding's or a weakness's.
    id: Option<String>,
    /// Or any position, with the player to move.
    fen: Option<String>,
}

fn named(id: Option<String>, fen: Option<String>) -> Result<String> {
    fen.iter().try_for_each(|fen| typed_fen(fen).map(drop))?;
    id.xor(fen).ok_or_else(|| Diagnostic::new("give either `id` or `fen`"))
}

fn draft_page(tutor: &mut TutorContext, it: Named) -> Result<Value> {
    let name = named(it.id, it.fen)?;
    tutor.at_desk(|desk| {
        let mut drafts = desk.draft(&[name])?;
        let id = drafts.asked.remove(0);
        // A game's link leads to its players' names.
        drafts.positions.iter_mut().flat_map(|it| &mut it.examples).for_each(|it| it.link = None);
        let position = drafts.positions.iter().find(|it| it.id == id).map(|it| json!(it));
        let weakness = drafts.weaknesses.iter().find(|it| it.id == id).map(|it| json!(it));
        Ok(json!({
            "page": position.or(weakness),
            "players_own": desk.players_fields(&id, FIELDS.into_iter())?,
            "limits": {"title": limits::TITLE, "idea": limits::IDEA, "pattern": limits::PATTERN, "lesson": limits::LESSON, "rule": limits::RULE, "question": limits::QUESTION},
            "id": id,
        }))
    })
}

/// The names in `content/positions.json` of the fields of [`Written`], in their order.
const FIELDS: [&str; 10] = [
    "recommended",
    "line.moves",
    "line.claim",
    "habitual",
    "title",
    "idea",
    "pattern",
    "lesson",
    "rule",
    "drill.question",
];

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Written {
    id: Option<String>,
    fen: Option<String>,
    /// The better move, in SAN.
    recommended: Option<String>,
    /// Its moves, from the recommended one on.
    line: Option<String>,
    /// About the end of the line, such as "equal" or "white_better".
    claim: Option<String>,
    /// The move to warn of.
    habitual: Option<String>,
    title: Option<String>,
    /// Evaluations are written {eval:best}, {eval:habitual}, {eval:line_end} and {wp_loss}.
    idea: Option<String>,
    pattern: Option<String>,
    lesson: Option<String>,
    /// The page's line on the cover.
    rule: Option<String>,
    /// The drill's.
    question: Option<String>,
    /// Replaces the player's own words too. Only if they have asked for that.
    #[serde(default)]
    overwrite: bool,
}

fn write_page(tutor: &mut TutorContext, it: Written) -> Result<Value> {
    let texts = [
        it.recommended,
        it.line,
        it.claim,
        it.habitual,
        it.title,
        it.idea,
        it.pattern,
        it.lesson,
        it.rule,
        it.question,
    ];
    let fields =
        FIELDS.into_iter().zip(texts).filter_map(|(name, text)| Some((name, text?))).collect();
    let writing = Writing {
        page: named(it.id, it.fen)?,
        fields,
        hand: Hand::Assistant { overwrite: it.overwrite },
    };
    let (id, failures) = tutor.at_desk(|desk| desk.write(&writing))?;
    let mask = mask(tutor);
    let failures = Vec::from_iter(
        failures.into_iter().map(|it| Failure { message: mask.apply(&it.message), ..it }),
    );
    Ok(json!({"id": id, "written": failures.is_empty(), "failures": failures}))
}

fn build(tutor: &mut TutorContext, _: Nothing) -> Result<Value> {
    let mask = mask(tutor);
    tutor.at_desk(|desk| {
        let (summary, news) = desk.build(&[])?;
        let facts = desk.builder.graph.value(Facts)?;
        let weaknesses = facts.weaknesses.iter().map(|it| (&it.id, &it.title));
        let pages = weaknesses.chain(facts.positions.iter().map(|it| (&it.id, &it.title)));
        Ok(json!({
            "pages": Vec::from_iter(pages.map(|(id, title)| json!({"id": id, "title": title}))),
            "written": summary.written,
            "warnings": Vec::from_iter(summary.warnings.iter().map(|it| mask.apply(&it.message))),
            "news": news,
        }))
    })
}

fn mask(tutor: &TutorContext) -> Mask {
    Mask::new(tutor.snapshot().inputs.player.iter()).for_prose()
}
