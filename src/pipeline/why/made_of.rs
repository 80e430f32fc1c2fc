//! What an artefact is made of, stage by stage, down to games, rule values and searches.

use std::collections::{BTreeMap, BTreeSet};

use super::{Line, values};
use crate::analysis::group_by;
use crate::base::phrase::count;
use crate::pipeline::graph::history::Build;
use crate::pipeline::graph::input::Input;
use crate::pipeline::graph::trace::Trace;
use crate::pipeline::graph::value::Value;
use crate::pipeline::graph::{Node, Stage};

/// How many values of one file are shown for a step, unless all are asked for.
const FEW: usize = 3;

pub(super) fn list(build: &Build, node: &Node, verbose: bool) -> Line {
    let mut traces = build.beneath(node);
    traces.sort_by_key(|trace| (trace.node.stage, trace.label()));
    let repertoire = values::repertoire_name(build);
    let (mut told, mut counted) = (BTreeSet::new(), BTreeSet::new());
    // Going up from the games, each value and search is put with the first step that used it.
    let mut stages: Vec<Line> = (traces.chunk_by(|a, b| a.node.name() == b.node.name()))
        .map(|same| {
            let read: BTreeMap<&Input, &Value> = same
                .iter()
                .flat_map(|trace| build.inputs_of(trace))
                .filter(|(input, _)| told.insert(*input))
                .collect();
            let mut searches = BTreeMap::<_, usize>::new();
            for &((pass, budget), ref positions) in same.iter().flat_map(|trace| &trace.searches) {
                *searches.entry((pass, budget)).or_default() += positions
                    .iter()
                    .filter(|&&position| counted.insert((budget, position)))
                    .count();
            }
            let searches = (searches.into_iter().filter(|(_, made)| *made > 0)).map(
                |((pass, budget), made)| {
                    format!("{} at the {} budget: {budget}", count(made, "search"), pass.name())
                },
            );
            let files = (same.iter().filter(|trace| verbose && trace.node.stage == Stage::Parse))
                .map(|trace| {
                    format!("{}: {}", trace.label(), count(trace.summary.count(), "game"))
                });
            Line::new(
                heading(same),
                searches
                    .chain(inputs(&read, &repertoire, verbose))
                    .chain(files)
                    .map(Line::leaf)
                    .collect(),
            )
        })
        .collect();
    stages.reverse();
    Line::new("It is made of", stages)
}

fn heading(same: &[&Trace]) -> String {
    let name = same[0].node.name();
    let total = same.iter().map(|trace| trace.summary.count()).sum();
    let Some((_, noun)) = &same[0].summary.size else { return name.to_owned() };
    let across = match same[0].node.stage {
        Stage::Parse => format!(" in {}", count(same.len(), "file")),
        Stage::Moves | Stage::Survey => format!(" in {}", count(same.len(), "game")),
        _ => String::new(),
    };
    format!("{name}: {}{across}", count(total, noun))
}

/// A line for each file that was read from.
fn inputs(read: &BTreeMap<&Input, &Value>, repertoire: &str, verbose: bool) -> Vec<String> {
    let described = read.iter().filter_map(|(input, value)| {
        let (file, key) = input.source(repertoire)?;
        let fields = match value {
            Value::Fields(fields) => fields.clone(),
            _ => BTreeMap::new(),
        };
        let parts = match input {
            Input::Budget(..) | Input::Setup => Vec::new(),
            Input::Engine => fields
                .get("name")
                .map(|name| name.trim_matches('"').to_owned())
                .into_iter()
                .collect(),
            Input::Player => vec!["the player's names".to_owned()],
            Input::Repertoire => {
                vec!["which games belong, and their families and systems".to_owned()]
            }
            Input::Prepared if fields.is_empty() => Vec::new(),
            Input::Prepared => vec![count(fields.len(), "prepared move")],
            Input::Template => vec!["the template".to_owned()],
            Input::Prose | Input::Claims => fields.into_keys().collect(),
            Input::Pins | Input::WeaknessPins => {
                fields.iter().map(|(id, state)| format!("{id} {state}")).collect()
            }
            Input::Filter | Input::Appearance => {
                fields.iter().map(|(name, value)| format!("{name} = {value}")).collect()
            }
            _ => vec![format!("{key} = {}", values::show(value))],
        };
        Some(parts.into_iter().map(move |part| (file.clone(), part)))
    });
    (group_by(described.flatten(), |(file, _)| file.clone()).into_iter())
        .map(|(file, parts)| {
            let shown = if verbose || parts.len() <= FEW + 1 { parts.len() } else { FEW };
            let more = (shown < parts.len()).then(|| format!("and {} more", parts.len() - shown));
            format!(
                "{file}: {}",
                parts
                    .into_iter()
                    .take(shown)
                    .map(|(_, part)| part)
                    .chain(more)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        })
        .collect()
}
