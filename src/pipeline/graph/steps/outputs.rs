//! From proved findings to the files in `results/` and `reports/`.

use serde::{Deserialize, Serialize};

use super::errors::Scoped;
use super::findings::{found, listed_errors, told_errors};
use super::{
    Departures, Games, Lines, Publish, Scope, Selection, Stage, Statistics, Step, WeaknessDraft,
    Weaknesses, if_whole_games, some_games, step,
};
use crate::analysis::publish::text;
use crate::base::diagnostic::Diagnostic;
use crate::facts::{self, Page, Weakness};
use crate::output::{compose, print, report};
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};
use crate::pipeline::trial;
use crate::words::Coach;

const ALL: Scope = Scope { oldest: None };

/// The folder of page pictures, all of which belong to the latest brochure.
pub const PAGES_FOLDER: &str = "reports/brochure-pages";
/// Likewise its charts.
pub const FIGURES_FOLDER: &str = "reports/figures";

pub fn facts_file(repertoire: &str) -> String {
    format!("results/{repertoire}-facts.json")
}

pub fn page_file(number: usize) -> String {
    format!("{PAGES_FOLDER}/page-{number:02}.png")
}

pub fn brochure_file(repertoire: &str) -> String {
    format!("results/{repertoire}-key-positions.pdf")
}

step! {
    /// The pages in the program's own words.
    struct Draft;
}

impl Step for Draft {
    type Output = Vec<Page>;
    const STAGE: Stage = Stage::Draft;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let scoped = Scoped::ask(cx, ALL)?;
        let pages = compose::pages(cx.oracle(), scoped.games(), &*cx.ask(Publish(ALL))?);
        let summary = Summary::of_set("page", pages.iter().map(|page| page.id.clone()));
        Ok((pages, summary))
    }
}

step! {
    /// The pages with the player's words laid over the draft, and checked.
    struct Verification;
}

impl Step for Verification {
    type Output = Vec<Page>;
    const STAGE: Stage = Stage::Verification;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let (collection, drafts) = (some_games(cx, ALL)?, cx.ask(Draft)?);
        let (prose, untouched) = (cx.prose(), Default::default());
        let mut pages = (drafts.iter())
            .map(|draft| {
                let typed = prose.pages.get(&draft.id).unwrap_or(&untouched);
                let check = text::check_page(draft, typed, &collection)?;
                Ok(compose::reworded(draft, typed, check, &collection))
            })
            .collect::<Result<Vec<Page>, _>>()
            .map_err(|objection| cx.object(objection))?;
        prose.order.arrange(&mut pages, |page| &page.id);
        let summary = Summary::of_set("page", pages.iter().map(|page| page.id.clone()));
        Ok((pages, summary))
    }
}

step! {
    /// The fact table.
    struct Facts;
}

impl Step for Facts {
    type Output = facts::Facts;
    const STAGE: Stage = Stage::Facts;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let collection = some_games(cx, ALL)?;
        // Asked for together, so that their searches run side by side.
        let (pages, whole) = (cx.ask(Verification), if_whole_games(cx, WeaknessDraft));
        let (tree, pages, whole) = (cx.ask(Lines)?, pages?, whole?);
        let (statistics, departures) = (cx.ask(Statistics)?, cx.ask(Departures)?);
        let preparation = Option::as_ref(&departures);
        let openings = compose::Openings { statistics: &statistics, tree: &tree, preparation };
        let reworded = |draft: &Weakness| match cx.prose().pages.get(&draft.id) {
            Some(typed) => text::check_weakness(&draft.id, typed)
                .map(|()| compose::reworded_weakness(draft, typed)),
            None => Ok(draft.clone()),
        };
        let whole = whole.as_deref().map(|(losses, drafts)| {
            let mut pages = drafts.iter().map(reworded).collect::<Result<Vec<_>, _>>()?;
            cx.prose().order.arrange(&mut pages, |page| &page.id);
            Ok((losses.clone(), pages))
        });
        let whole = whole.transpose().map_err(|objection| cx.object(objection))?;
        text::check_cover(cx.prose()).map_err(|objection| cx.object(objection))?;
        let setting = compose::Setting {
            engine: cx.engine().as_ref().map_or("no engine", |engine| &engine.name),
            effort: *cx.effort(),
            synthetic: *cx.is_synthetic(),
            scout: *cx.scout(),
            whole_games: whole.is_some(),
            links: *cx.links(),
            look: *cx.appearance(),
            prose: cx.prose(),
        };
        let facts = compose::facts(cx.oracle(), &setting, &collection, &pages, &openings, whole);
        let json = serde_json::to_string_pretty(&facts)
            .map_err(|error| Diagnostic::new(error.to_string()))?;
        cx.emit(facts_file(&facts.repertoire), json + "\n");
        let ids = facts.weaknesses.iter().map(|it| &it.id).chain(pages.iter().map(|page| &page.id));
        let summary =
            Summary::of_set(if facts.losses.is_some() { "page" } else { "position" }, ids.cloned());
        Ok((facts, summary))
    }
}

step! {
    /// The PDF, its pages as pictures, and its charts.
    struct Brochure;
}

impl Step for Brochure {
    type Output = print::Pagination;
    const STAGE: Stage = Stage::Brochure;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let facts = cx.ask(Facts)?;
        trial::vet(cx.template(), &print::BROCHURE_FILES, || {
            print::Files::new(&facts, cx.template())
        })?;
        let printed = print::brochure(&facts, cx.template(), &|key| cx.drawn(key))?;
        let summary = Summary::sized(printed.pages.len(), "page");
        cx.emit(brochure_file(&facts.repertoire), printed.pdf);
        cx.emit_drawing(
            "results/one-pager.png".to_owned(),
            printed.one_pager_key,
            printed.one_pager,
        );
        for ((png, key), number) in printed.pages.into_iter().zip(printed.page_keys).zip(1..) {
            cx.emit_drawing(page_file(number), key, png);
        }
        for (stem, svg) in printed.figures {
            cx.emit(format!("{FIGURES_FOLDER}/{stem}.svg"), svg);
        }
        printed.warnings.into_iter().for_each(|warning| cx.warn(warning));
        Ok((printed.pagination, summary))
    }
}

step! {
    /// The PGN that Lichess imports as a study.
    struct Study;
}

impl Step for Study {
    type Output = ();
    const STAGE: Stage = Stage::Study;

    fn run(&self, cx: &Cx) -> Result<((), Summary), Halt> {
        let facts = cx.ask(Facts)?;
        cx.emit(format!("results/{}-key-positions.pgn", facts.repertoire), print::study(&facts));
        Ok((
            (),
            Summary::sized(
                facts.positions.len()
                    + facts.weaknesses.iter().map(|it| it.examples.len()).sum::<usize>(),
                "chapter",
            ),
        ))
    }
}

/// One file in `reports/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Report {
    FlaggedGames,
    Errors,
    Candidates,
    Overview,
    Repertoire,
    Verification,
}

impl Step for Report {
    type Output = ();
    const STAGE: Stage = Stage::Reports;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let name = cx.repertoire_name();
        let (file, text) = match self {
            Self::FlaggedGames => {
                let collection = some_games(cx, ALL)?;
                (
                    "flagged-games-review.md".to_owned(),
                    report::flagged_games(&*cx.ask(Games)?, &collection, *cx.links()),
                )
            }
            Self::Errors => (
                "errors.jsonl".to_owned(),
                report::error_lines(&*some_games(cx, ALL)?, &listed_errors(cx)?),
            ),
            Self::Candidates => {
                let scoped = Scoped::ask(cx, ALL)?;
                let (found, weaknesses) = (found(cx, ALL), if_whole_games(cx, Weaknesses(ALL)));
                let (found, weaknesses, selection) = (found?, weaknesses?, cx.ask(Selection(ALL))?);
                let openings =
                    report::candidates(scoped.games(), &found, &selection, *cx.links(), false);
                let whole =
                    weaknesses.map(|it| report::weaknesses(&it, Coach { scout: *cx.scout() }));
                (
                    format!("{name}-candidates.md"),
                    Vec::from_iter([openings].into_iter().chain(whole)).join("\n"),
                )
            }
            Self::Overview => {
                let (errors, found, selection) =
                    (told_errors(cx)?, found(cx, ALL)?, cx.ask(Selection(ALL))?);
                let (collection, published, facts) =
                    (some_games(cx, ALL)?, cx.ask(Publish(ALL))?, cx.ask(Facts)?);
                (
                    format!("{name}-report.md"),
                    report::overview(&collection, &errors, &found, &selection, &published, &facts),
                )
            }
            Self::Repertoire => {
                let (facts, departures) = (cx.ask(Facts)?, cx.ask(Departures)?);
                (
                    format!("{name}-repertoire.md"),
                    report::repertoire(&facts, Option::as_ref(&departures)),
                )
            }
            Self::Verification => {
                let (selection, published) = (cx.ask(Selection(ALL))?, cx.ask(Publish(ALL))?);
                (
                    "verify-report.md".to_owned(),
                    report::verification(&selection, &published, &*cx.ask(Facts)?),
                )
            }
        };
        let path = format!("reports/{file}");
        let summary = Summary { label: Some(path.clone()), ..Summary::default() };
        cx.emit(path, text);
        Ok(((), summary))
    }
}
