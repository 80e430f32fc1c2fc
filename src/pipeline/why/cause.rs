//! Compares two builds' traces, from a step down to the values that changed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Inquiry, Line, drafted};
use crate::base::phrase::{count, thousands};
use crate::content;
use crate::pipeline::graph::history::Build;
use crate::pipeline::graph::input::Input;
use crate::pipeline::graph::steps::{Games, Parse};
use crate::pipeline::graph::trace::{Summary, Trace};
use crate::pipeline::graph::value::Value;
use crate::pipeline::graph::{Graph, Node, Outcome, Stage};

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
            if !self.told_steps.insert(read) {
                continue;
            }
            // The rounds of confirming would be a long ladder with nothing on it.
            if matches!(read.stage, Stage::Screening | Stage::Confirming) && !self.inquiry.verbose {
                lines.extend(self.causes_at(read, depth));
            } else {
                lines.extend(self.stage(read, depth));
            }
        }
        let (files, tables): (Vec<&Node>, Vec<&Node>) =
            per_game.into_iter().partition(|read| read.stage == Stage::Parse);
        let mut files: Vec<String> = files
            .iter()
            .map(|file| file_change(self.old.traces.get(file), self.new.traces.get(file)))
            .collect();
        files.sort();
        lines.extend(self.few(files, "file").into_iter().map(Line::leaf));
        lines.extend(self.games(tables));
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

    /// The games that came or were judged otherwise, as a line for each stage.
    fn games(&mut self, nodes: Vec<&Node>) -> Vec<Line> {
        let traces = nodes.into_iter().filter_map(|node| self.new.traces.get(node));
        let nodes: BTreeSet<&Node> =
            traces.flat_map(|trace| trace.steps().map(|it| it.0).chain([&trace.node])).collect();
        let is_new =
            |node: &&&Node| self.new.ran.contains(node) && !self.old.traces.contains_key(node);
        let mut lines = Vec::new();
        for (stage, done) in
            [(Stage::Moves, "moves were screened"), (Stage::Survey, "both sides were read")]
        {
            let added = nodes.iter().filter(|node| node.stage == stage).filter(is_new);
            let added = added.filter(|node| self.told_steps.insert(node)).count();
            lines.extend(
                (added > 0).then(|| Line::leaf(format!("{done} in {}", count(added, "new game")))),
            );
        }
        for stage in [Stage::Moves, Stage::GameErrors, Stage::Survey] {
            let pairs =
                nodes.iter().filter(|node| node.stage == stage).filter_map(|it| self.pair(it));
            let changed: Vec<_> = pairs.filter(|(old, new)| old.result != new.result).collect();
            let causes: Vec<Line> =
                changed.iter().flat_map(|(old, new)| self.inputs(old, new)).collect();
            if let Some((_, first)) = changed.first().filter(|_| !causes.is_empty()) {
                let games = count(changed.len(), "game");
                lines.push(Line::new(
                    format!("{} changed in {games}, because", first.label()),
                    causes,
                ));
            }
        }
        lines
    }

    fn inputs(&mut self, old: &'a Trace, new: &'a Trace) -> Vec<Line> {
        let before: BTreeMap<&Input, &Value> = self.old.inputs_of(old).collect();
        let (mut lines, mut is_only_copied) = (Vec::new(), false);
        for (input, value) in self.new.inputs_of(new) {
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
            let Some((old, _)) = self.pair(&new.node).filter(|(old, _)| {
                old.result == new.result && (old.inputs, &old.steps) != (new.inputs, &new.steps)
            }) else {
                continue;
            };
            let label = new.label();
            if new.node.stage == Stage::Parse {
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
        graph.inputs().files.keys().map(|file| Parse { file: file.clone() }.into()).collect();
    let files: BTreeSet<&Node> =
        last.traces.keys().filter(|node| node.stage == Stage::Parse).chain(&present).collect();
    let files = files.into_iter().filter_map(|file| {
        let (old, new) = (last.traces.get(file), present.get(file).and_then(now));
        (old.map(|old| old.result) != new.as_ref().map(|new| new.result))
            .then(|| file_change(old, new.as_ref()))
    });
    let mut files = Vec::from_iter(files);
    files.sort();
    let mut lines = few(files, "file");

    let read = last.inputs();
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
