//! From the errors to the findings that the engine has proved.

use super::errors::Scoped;
use super::{
    Encounters, Errors, Exercises, Scope, Stage, Step, if_whole_games, some_games, step, surveys,
};
use crate::analysis::errors::Lapse;
use crate::analysis::findings::{self, Candidates, Finding};
use crate::analysis::publish::{self, Published};
use crate::analysis::{errors, selection, statistics};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};
use crate::rules::budgets::Pass;
use crate::rules::{Rules, Threshold};
use crate::{content, facts};

/// Every candidate for a page, with its members.
pub(super) fn found(cx: &Cx, scope: Scope) -> Result<Vec<Finding>, Halt> {
    let errors = cx.ask(Errors(scope))?;
    Ok(cx.ask(Findings(scope))?.among(&errors))
}

/// The errors as they are told: where the checks have judged a move, their verdict stands.
pub(super) fn told_errors(cx: &Cx) -> Result<errors::Errors, Halt> {
    let all = Scope::default();
    let (collection, errors, published) =
        (some_games(cx, all)?, cx.ask(Errors(all))?, cx.ask(Publish(all))?);
    Ok(errors.judged_at(cx.oracle(), &collection, &published.judged)?)
}

/// Those of `reports/errors.jsonl`. In whole games, a late error is as any other.
pub(super) fn listed_errors(cx: &Cx) -> Result<Vec<Lapse>, Halt> {
    let (told, exercises) = (told_errors(cx), if_whole_games(cx, Exercises));
    let told = told?;
    let Some(exercises) = exercises? else { return Ok(told.errors().cloned().collect()) };
    let scoped = Scoped::ask(cx, Scope::default())?;
    let all = told.with_whole_games(
        cx.oracle(),
        scoped.games(),
        &surveys(cx, &scoped.collection.entries)?,
    );
    let mut all = all.judged_at(cx.oracle(), &scoped.collection, &exercises.judged)?.lapses;
    all.retain(|lapse| lapse.verdict.loss >= cx.get(Threshold::SeverityFlag));
    Ok(all)
}

step! {
    /// Every candidate for a page.
    struct Findings(pub Scope);
}

impl Step for Findings {
    type Output = Candidates;
    const STAGE: Stage = Stage::Findings;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let found = findings::find(cx.oracle(), scoped.games(), &*cx.ask(Errors(self.0))?);
        let summary = Summary::sized(found.len(), "candidate");
        Ok((Candidates::of(&found), summary))
    }
}

step! {
    /// The findings to print, and their alternates.
    struct Selection(pub Scope);
}

impl Step for Selection {
    type Output = selection::Selection;
    const STAGE: Stage = Stage::Selection;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let (errors, found) = (cx.ask(Errors(self.0))?, found(cx, self.0)?);
        // The player's entries were written knowing all games, so a part of them is judged without.
        let pins = if self.0.oldest.is_none() { &cx.pins()[..] } else { &[] };
        let selection =
            selection::Selection::of(cx.oracle(), scoped.games(), &errors, &found, pins);
        for entry in &selection.gone {
            cx.warn(
                Diagnostic::new(format!("the entry {entry} matches no finding in these games, so it is not printed"))
                    .at(Place::file(content::FILE))
                    .hint("its text is kept; the candidates report in reports/ lists the ids that there are"),
            );
        }
        let picks =
            selection.pool[..selection.picks].iter().map(|pick| pick.finding.id.to_string());
        let summary = Summary::of_set("pick", picks);
        Ok((selection, summary))
    }
}

step! {
    /// The engine's checks on all that is printed.
    struct Publish(pub Scope);
}

impl Step for Publish {
    type Output = Published;
    const STAGE: Stage = Stage::Publish;

    fn run(&self, cx: &Cx) -> Result<(Published, Summary), Halt> {
        let scoped = Scoped::ask(cx, self.0)?;
        let (errors, selection) = (cx.ask(Errors(self.0))?, cx.ask(Selection(self.0))?);
        let encounters = cx.ask(Encounters(self.0))?;
        let brief =
            publish::Brief { games: scoped.games(), errors: &errors, encounters: &encounters };
        let published = publish::publish(cx.oracle(), brief, &selection, cx.claims())
            .map_err(|stop| cx.halt(stop))?;
        let published =
            published.with_all_verdicts(cx.oracle(), brief, &cx.searched(Pass::Publish))?;
        for rejection in published.rejections.iter().filter(|rejection| rejection.pinned) {
            cx.warn(
                Diagnostic::new(format!(
                    "the entry {} is not printed: {}",
                    rejection.id,
                    rejection.reason()
                ))
                .at(Place::file(content::FILE))
                .hint("its text is kept; reports/verify-report.md has the engine's lines"),
            );
        }
        let summary = Summary::of_set(
            "proved position",
            (published.proofs.iter().map(|proof| proof.id.clone()))
                .chain(published.positions.iter().map(|proof| proof.id.clone())),
        );
        Ok((published, summary))
    }
}

step! {
    /// Where the player goes wrong, in figures.
    struct Statistics;
}

impl Step for Statistics {
    type Output = facts::Statistics;
    const STAGE: Stage = Stage::Statistics;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scope = Scope::default();
        Ok((
            statistics::of(cx.oracle(), &*some_games(cx, scope)?, &told_errors(cx)?),
            Summary::default(),
        ))
    }
}
