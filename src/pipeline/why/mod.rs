//! Explains an artefact from the traces of the last builds: why it changed, and what it is made of.
//!
//! **Invariant:** it starts no engine and runs no step beyond reading game files.

mod cause;
mod drafted;
mod finding;
mod leaves;
mod made_of;
mod page;
mod position;
mod story;
mod values;
mod weakness;

use serde::Serialize;

pub use cause::since;
pub use finding::{moves_of, why_not_printed};

use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::chess::typed_fen;
use crate::facts::Mark;
use crate::pipeline::graph::history::{self, Build};
use crate::pipeline::graph::{Graph, Node, steps};

/// A statement, and the ones that back it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WhyLine"))]
pub struct Line {
    pub text: String,
    pub children: Vec<Line>,
}

impl Line {
    fn new(text: impl Into<String>, children: Vec<Self>) -> Self {
        Self { text: text.into(), children }
    }

    fn leaf(text: impl Into<String>) -> Self {
        Self::new(text, Vec::new())
    }

    /// Changes the text of this line and of all under it.
    pub fn rewrite(&mut self, change: &dyn Fn(&str) -> String) {
        self.text = change(&self.text);
        self.children.iter_mut().for_each(|child| child.rewrite(change));
    }

    /// This line and all under it, each with its depth.
    pub fn walk(&self, depth: usize, visit: &mut dyn FnMut(usize, &Self)) {
        visit(depth, self);
        self.children.iter().for_each(|child| child.walk(depth + 1, visit));
    }
}

/// What is being explained: a step, or one of its files.
struct Subject {
    name: String,
    node: Node,
    file: Option<String>,
}

/// The builds that made one step, newest first, and how much to say about them.
struct Inquiry<'a> {
    graph: &'a Graph,
    verbose: bool,
}

impl Inquiry<'_> {
    fn builds(&self, node: &Node) -> impl Iterator<Item = Build> {
        history::builds(&self.graph.store().traces)
            .filter(move |build| build.traces.contains_key(node))
    }
}

/// The id of the page that the last brochure has under this number or letter.
pub fn page_id(graph: &Graph, typed: &str) -> Option<String> {
    let (mark, traces) = (Mark::read(typed)?, &graph.store().traces);
    let facts = history::outlines(traces).find_map(|build| build.value(traces, steps::Facts))?;
    facts.id_at(mark).map(str::to_owned)
}

/// One paragraph for each question that can be answered about `artefact`.
pub fn explain(graph: &Graph, artefact: &str, verbose: bool) -> Result<Vec<Line>> {
    let (inquiry, id) = (Inquiry { graph, verbose }, page_id(graph, artefact));
    let artefact = id.as_deref().unwrap_or(artefact);
    let Some(last) = history::builds(&graph.store().traces).next() else {
        return Err(Diagnostic::new("this version of pirc has built nothing here yet")
            .hint("run `pirc build` first"));
    };
    let subject =
        history::builds(&graph.store().traces).find_map(|build| subject(&build, artefact));
    let mut paragraphs = if let Some(subject) = subject {
        let mut paragraphs = story::tell(&inquiry, &subject);
        paragraphs.extend(
            inquiry
                .builds(&subject.node)
                .next()
                .map(|build| made_of::list(&build, &subject.node, verbose)),
        );
        paragraphs
    } else if artefact.matches('/').count() == 7 {
        let position = typed_fen(&artefact.replace('_', " "))
            .map_err(|why| why.hint("put the whole FEN in quotes"))?;
        position::explain(&inquiry, &position)
    } else if let Some(paragraphs) = weakness::explain(&inquiry, artefact)? {
        paragraphs
    } else if let Some(paragraphs) = page::explain(&inquiry, artefact)? {
        paragraphs
    } else {
        finding::explain(&inquiry, artefact)?.ok_or_else(|| unknown(&last, artefact))?
    };
    let changes = since(&last, graph);
    if !changes.is_empty() {
        paragraphs.push(Line::new(
            "Changed since the last build, for the next one to take in:",
            changes.into_iter().map(Line::leaf).collect(),
        ));
    }
    Ok(paragraphs)
}

/// An output by its path or bare name, or a target or step by its name.
fn subject(build: &Build, typed: &str) -> Option<Subject> {
    let typed = typed.replace('\\', "/");
    let ending = match typed.as_str() {
        "brochure" => ".pdf",
        "study" => "-key-positions.pgn",
        "reports" => "-report.md",
        _ => "/",
    };
    let names = |file: &str| {
        file.rsplit('/').next() == Some(&typed)
            || typed == file
            || typed.ends_with(&format!("/{file}"))
            || file.ends_with(ending)
    };
    let by_file = build.traces.values().find_map(|trace| {
        let file = trace.files.keys().find(|file| names(file))?;
        Some(Subject { name: file.clone(), node: trace.node.clone(), file: Some(file.clone()) })
    });
    by_file.or_else(|| {
        let node = build.traces.keys().find(|node| node.name() == typed && !node.is_per_game())?;
        Some(Subject { name: typed.clone(), node: node.clone(), file: None })
    })
}

fn unknown(last: &Build, typed: &str) -> Diagnostic {
    let known = last.traces.values().filter(|trace| !trace.node.is_per_game()).flat_map(|trace| {
        let files = trace
            .files
            .keys()
            .flat_map(|file| [file.as_str(), file.rsplit('/').next().unwrap_or(file)]);
        files.chain(trace.summary.members.iter().map(String::as_str)).chain([trace.node.name()])
    });
    let close = nearest(typed, known)
        .filter(|near| strsim::normalized_damerau_levenshtein(typed, near) > 0.5);
    Diagnostic::new(format!("`{typed}` is nothing that the last builds made")).hint(close.map_or_else(
        || "ask about an output file, a target, a finding's id, a fact such as ID.eval_best, or a FEN".to_owned(),
        |near| format!("did you mean `{near}`?"),
    ))
}
