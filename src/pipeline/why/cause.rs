//! Compares two builds' traces, from a step down to the values that changed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Inquiry, Line, drafted};
use crate::base::phrase::{count, thousands};
use crate::content;
use crate::pipeline::graph::history::Build;
use crate::pipeline::graph::input::{Input, Value};
use crate::pipeline::graph::steps::{Games, Parse};
use crate::pipeline::graph::trace::{Summary, Trace};
use crate::pipeline::graph::{Graph, Node, Outcome};

/// How many lines of one sort are shown, unless all are asked for.
const FEW: usize = 5;

pub(super) struct Comparison<'a> {
    old: &'a Build,
    new: &'a Build,
    inquiry: &'a Inquiry<'a>,
    /// One change reaches a step by many paths. It is told once, along the longest.
    told_steps: BTreeSet<&'a Node>,
    told_inputs: BTreeSet<&'a Input>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Build, new: &'a Build, inquiry: &'a Inquiry) -> Self {
        Self { old, new, inquiry, told_steps: BTreeSet::new(), told_inputs: BTreeSet::new() }
    }

    fn pair(&self, node: &Node) -> Option<(&'a Trace, &'a Trace)> {
        self.old.traces.get(node).zip(self.new.traces.get(node))
    }

    /// What `node` read that was different.
    pub fn causes(&mut self, node: &Node) -> Vec<Line> {
        self.causes_at(node, 0)
    }

    fn causes_at(&mut self, node: &Node, depth: usize) -> Vec<Line> {
        let Some((old, new)) = self.pair(node) else { return Vec::new() };
        let (before, after): (BTreeMap<_, _>, BTreeMap<_, _>) =
            (old.steps().collect(), new.steps().collect());
        let differing: BTreeSet<&Node> = before
            .keys()
            .chain(after.keys())
            .copied()
            .filter(|read| before.get(read) != after.get(read))
            .collect();
        let (per_game, stages): (Vec<&Node>, Vec<&Node>) =
            differing.into_iter().partition(|read| read.is_per_game());

        let mut lines = Vec::new();
        for read in stages.into_iter().rev() {
            if self.told_steps.insert(read) {
                lines.extend(self.stage(read, depth));
            }
        }
        let (files, tables): (Vec<&Node>, Vec<&Node>) =
            per_game.into_iter().partition(|read| matches!(read, Node::Parse(_)));
        let files = files
            .iter()
            .map(|file| file_change(self.old.traces.get(file), self.new.traces.get(file)))
            .collect();
        lines.extend(self.few(files, "file").into_iter().map(Line::leaf));
        lines.extend(self.tables(&tables));
        lines.extend(self.inputs(old, new));
        lines
    }

    fn stage(&mut self, node: &Node, depth: usize) -> Option<Line> {
        let (old, new) = self.pair(node)?;
        let mut causes = self.causes_at(node, depth + 1);
        let change = difference(&old.summary, &new.summary);
        // A step that only hands a change on adds a level and no news.
        let hands_on = matches!(&causes[..], [only] if !only.children.is_empty() && only.text.contains(&change));
        if hands_on && depth > 0 && !self.inquiry.verbose {
            return causes.pop();
        }
        (!causes.is_empty())
            .then(|| Line::new(format!("{} changed{change}, because", new.label()), causes))
    }

    /// The screening tables that came, went or changed, as one line each.
    fn tables(&mut self, tables: &[&Node]) -> Vec<Line> {
        let changed: Vec<_> = tables.iter().filter_map(|table| self.pair(table)).collect();
        let added = tables
            .iter()
            .filter(|table| {
                self.new.ran.contains(**table) && !self.old.traces.contains_key(**table)
            })
            .count();
        let causes: Vec<Line> =
            changed.iter().flat_map(|(old, new)| self.inputs(old, new)).collect();
        let added = (added > 0)
            .then(|| Line::leaf(format!("moves were screened in {}", count(added, "new game"))));
        let changed = (!causes.is_empty()).then(|| {
            Line::new(format!("moves changed in {}, because", count(changed.len(), "game")), causes)
        });
        added.into_iter().chain(changed).collect()
    }

    fn inputs(&mut self, old: &'a Trace, new: &'a Trace) -> Vec<Line> {
        let before: BTreeMap<&Input, &Value> = old.inputs().collect();
        let (mut lines, mut is_only_copied) = (Vec::new(), false);
        for (input, value) in new.inputs() {
            if let Some(old) = before.get(input).filter(|old| **old != value)
                && self.told_inputs.insert(input)
            {
                let traces = &self.inquiry.graph.store().traces;
                let changes = drafted::changes(traces, [self.old, self.new], input, [old, value]);
                is_only_copied |=
                    changes.is_empty() && matches!(input, Input::Prose | Input::Claims);
                lines.extend(self.few(changes, "value"));
            }
        }
        if is_only_copied && lines.is_empty() {
            lines.push(format!("{}: fields that repeat the draft came or went", content::FILE));
        }
        lines.into_iter().map(Line::leaf).collect()
    }

    fn few(&self, lines: Vec<String>, noun: &str) -> Vec<String> {
        if self.inquiry.verbose { lines } else { few(lines, noun) }
    }

    /// The steps at or beneath `node` that read something new and came out as before.
    pub fn cut_offs(&mut self, node: &Node) -> Vec<Line> {
        let mut lines = Vec::new();
        for new in self.new.beneath(node) {
            let Some((old, _)) = self
                .pair(&new.node)
                .filter(|(old, _)| old.result == new.result && old.reads != new.reads)
            else {
                continue;
            };
            let label = new.label();
            if matches!(new.node, Node::Parse(_)) {
                lines.push(Line::leaf(format!("{label} changed, but its games did not")));
                continue;
            }
            let causes =
                if new.node.is_per_game() { self.inputs(old, new) } else { self.causes(&new.node) };
            lines.extend(
                (!causes.is_empty())
                    .then(|| Line::new(format!("{label} came out the same, although"), causes)),
            );
        }
        lines
    }
}

fn few(mut lines: Vec<String>, noun: &str) -> Vec<String> {
    if lines.len() > FEW + 1 {
        let more = lines.split_off(FEW).len();
        lines.push(format!("and {}", count(more, &format!("more {noun}"))));
    }
    lines
}

/// ` (1 in, 1 out)`, ` (212 -> 171)`, or nothing.
fn difference(old: &Summary, new: &Summary) -> String {
    let (came, went) = (
        new.members.difference(&old.members).count(),
        old.members.difference(&new.members).count(),
    );
    if came + went > 0 {
        format!(" ({came} in, {went} out)")
    } else if old.count() == new.count() {
        String::new()
    } else {
        format!(" ({} -> {})", thousands(old.count()), thousands(new.count()))
    }
}

fn file_change(old: Option<&Trace>, new: Option<&Trace>) -> String {
    let games = |trace: &Trace| count(trace.summary.count(), "game");
    match (old, new) {
        (Some(old), Some(new)) if old.summary.count() == new.summary.count() => {
            format!("{} was edited", new.label())
        }
        (Some(old), Some(new)) => {
            format!("{} changed ({} -> {})", new.label(), old.summary.count(), games(new))
        }
        (None, Some(new)) => format!("{} was added ({})", new.label(), games(new)),
        (Some(old), None) => format!("{} was removed ({})", old.label(), games(old)),
        (None, None) => "a game file changed".to_owned(),
    }
}

/// The inputs that `last` read and that are different now.
pub fn since(last: &Build, graph: &Graph) -> Vec<String> {
    if !last.traces.contains_key(&Games.into()) {
        return Vec::new();
    }
    let now = |node: &Node| match graph.outcome(node) {
        Outcome::Done(settled) => Some(settled.trace.clone()),
        _ => None,
    };
    let present: BTreeSet<Node> =
        graph.game_files().map(|file| Parse { file: file.clone() }.into()).collect();
    let files: BTreeSet<&Node> =
        last.traces.keys().filter(|node| matches!(node, Node::Parse(_))).chain(&present).collect();
    let files = files.into_iter().filter_map(|file| {
        let (old, new) = (last.traces.get(file), present.get(file).and_then(now));
        (old.map(|old| old.result) != new.as_ref().map(|new| new.result))
            .then(|| file_change(old, new.as_ref()))
    });
    let mut lines = few(files.collect(), "file");

    let read: BTreeMap<&Input, &Value> = last.traces.values().flat_map(Trace::inputs).collect();
    let another_repertoire = read
        .get(&Input::RepertoireName)
        .is_some_and(|old| *old != graph.reading(&Input::RepertoireName));
    for (input, old) in read {
        let follows = matches!(input, Input::Setup)
            || (another_repertoire && matches!(input, Input::Repertoire));
        if old != graph.reading(input) && !follows {
            let (traces, new) = (&graph.store().traces, graph.reading(input));
            lines.extend(few(drafted::changes(traces, [last; 2], input, [old, new]), "value"));
        }
    }
    lines
}
