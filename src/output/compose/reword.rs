//! Lays the player's words over a drafted page.

use super::diagram::TEXT_FIELDS;
use super::record::example;
use super::weakness::WEAKNESS_FIELDS;
use crate::analysis::collection::{Collection, Entry};
use crate::content::Text;
use crate::content::placeholders::Values;
use crate::facts::{ArrowKind, Check, Page, Weakness};

/// `draft` with the player's words over it and its placeholders filled in.
pub fn reworded(draft: &Page, typed: &Text, text_check: Check, collection: &Collection) -> Page {
    let mut page = draft.clone();
    let values = Values {
        counted: &draft.counted,
        best: page.eval_best,
        habitual: page.eval_habitual,
        line_end: page.eval_line_end,
        wp_loss: page.wp_loss,
    };
    let lay = |shown: &mut String, typed: &Option<String>| {
        *shown = values.fill(typed.as_ref().unwrap_or(shown))
    };
    let fields = [
        (&mut page.title, &typed.title),
        (&mut page.idea, &typed.idea),
        (&mut page.pattern, &typed.pattern),
        (&mut page.lesson, &typed.lesson),
        (&mut page.rule, &typed.rule),
    ];
    page.drafted.clear();
    for (name, (shown, typed)) in TEXT_FIELDS.into_iter().zip(fields) {
        page.drafted
            .extend(typed.as_ref().is_none_or(|typed| typed == shown).then(|| name.to_owned()));
        lay(shown, typed);
    }
    lay(&mut page.family, &typed.family);
    lay(&mut page.system, &typed.system);
    if let Some(drill) = &mut page.drill {
        lay(&mut drill.question, &typed.question);
        lay(&mut drill.answer_text, &None);
    }
    if let Some(arrows) = &typed.arrows_extra {
        page.arrows.retain(|arrow| arrow.kind != ArrowKind::Threat);
        page.arrows.extend_from_slice(arrows);
    }
    page.key_squares = typed.key_squares.clone().unwrap_or(page.key_squares);
    if let Some(ids) = typed.examples.as_ref().filter(|ids| !ids.is_empty()) {
        let entry = |id: &String| collection.entries.iter().find(|entry| entry.game.has_id(id));
        let mut entries: Vec<&Entry> = ids.iter().filter_map(entry).collect();
        entries.dedup_by_key(|entry| &entry.game.id);
        let ply = |entry: &Entry| {
            draft.members.iter().find(|it| it.game == entry.game.id).map(|it| it.ply)
        };
        let examples = entries.into_iter().filter_map(|entry| Some(example(entry, ply(entry)?)));
        page.examples = Some(Vec::from_iter(examples.take(2)))
            .filter(|it| !it.is_empty())
            .unwrap_or(page.examples);
    }
    page.checks.insert(page.checks.len().saturating_sub(2), text_check);
    page
}

/// `draft` with the player's words over it. Its figures are always the program's.
pub fn reworded_weakness(draft: &Weakness, typed: &Text) -> Weakness {
    let mut page = Weakness { drafted: Vec::new(), ..draft.clone() };
    let fields = [
        (&mut page.title, &typed.title),
        (&mut page.rule, &typed.rule),
        (&mut page.lesson, &typed.lesson),
    ];
    for (name, (shown, typed)) in WEAKNESS_FIELDS.into_iter().zip(fields) {
        match typed.as_ref().filter(|typed| *typed != shown) {
            Some(typed) => shown.clone_from(typed),
            None => page.drafted.push(name.to_owned()),
        }
    }
    page
}
