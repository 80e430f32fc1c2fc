//! The provisional findings that a long build shows while it runs. No result depends on them.

use serde::{Deserialize, Serialize};

use super::errors::Scoped;
use super::{Mistakes, Scope, Screening, Stage, Step, if_whole_games, records};
use crate::analysis::errors::{Errors, Games};
use crate::analysis::findings::{self, Finding};
use crate::analysis::glimpse;
use crate::analysis::selection::Selection;
use crate::analysis::weakness::Weaknesses;
use crate::analysis::weakness::ledger::Record;
use crate::output::report;
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};
use crate::words::Coach;

const WEAKNESSES: usize = 2;
const OPENINGS: usize = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum FirstLook {
    /// From the commonest moves and the newest games.
    Glimpse,
    /// From the whole screening. It comes with a candidates report.
    Screened,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leaders {
    /// How many the screening has flagged, once it is complete.
    pub errors: Option<usize>,
    pub titles: Vec<String>,
}

impl Step for FirstLook {
    type Output = Leaders;
    const STAGE: Stage = Stage::FirstLook;

    fn run(&self, cx: &Cx) -> Result<(Leaders, Summary), Halt> {
        let scoped = Scoped::ask(cx, Scope::default())?;
        let leaders = match self {
            Self::Glimpse => glimpsed(cx, scoped.games())?,
            Self::Screened => screened(cx, scoped.games())?,
        };
        Ok((leaders, Summary::default()))
    }
}

fn glimpsed(cx: &Cx, games: Games) -> Result<Leaders, Halt> {
    let newest = if *cx.whole_games() { glimpse::newest(games.collection) } else { &[] };
    // Asked for together, so that their searches run side by side.
    let (errors, records) = (glimpse::commonest_slips(cx.oracle(), games), records(cx, newest));
    let (errors, records) = (errors?, records?);
    let (_, selection) = choose(cx, games, &errors);
    Ok(Leaders { errors: None, titles: titles(cx, &records, &selection) })
}

fn screened(cx: &Cx, games: Games) -> Result<Leaders, Halt> {
    let errors = cx.ask(Screening(Scope::default()))?;
    let records = if_whole_games(cx, Mistakes(Scope::default()))?.unwrap_or_default();
    let (found, selection) = choose(cx, games, &errors);
    cx.emit(
        format!("reports/{}-candidates.md", cx.repertoire_name()),
        report::candidates(games, &found, &selection, *cx.links(), true),
    );
    Ok(Leaders { errors: Some(errors.errors().count()), titles: titles(cx, &records, &selection) })
}

fn choose(cx: &Cx, games: Games, errors: &Errors) -> (Vec<Finding>, Selection) {
    let found = findings::find(cx.oracle(), games, errors);
    let selection = Selection::of(cx.oracle(), games, errors, &found, &[]);
    (found, selection)
}

fn titles(cx: &Cx, records: &[Record], selection: &Selection) -> Vec<String> {
    let (coach, weaknesses) =
        (Coach { scout: *cx.scout() }, Weaknesses::of(cx.oracle(), records, &[]));
    let weaknesses = weaknesses.leading().map(|it| coach.so_far(it, records.len()));
    // A headline would call a gambit a slip.
    let slips = selection.pool.iter().filter(|it| it.finding.head.theory().is_none());
    let openings = slips.map(|it| report::headline(&it.finding));
    weaknesses.take(WEAKNESSES).chain(openings.take(OPENINGS)).collect()
}
