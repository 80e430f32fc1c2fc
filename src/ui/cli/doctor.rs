//! `pirc doctor`

use serde_json::json;

use super::args::EngineArgs;
use super::terminal::{BAD, GOOD, WARY};
use super::{Opened, Session};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, thousands};
use crate::engine::{Event, Failure, Identity, Pool, Station};
use crate::pipeline::build::{EngineChoice, Engines};
use crate::pipeline::graph::steps::{Games, Positions, Repertoire, Scope};
use crate::pipeline::project::Project;
use crate::pipeline::store::Access;
use crate::storage::Folder;
use crate::tutor::inspection;

/// What a check found, with anything that is worth mending though it works.
type Sound = (String, Vec<Diagnostic>);

pub(super) fn run(session: &mut Session, args: &EngineArgs) -> Result<()> {
    let project = session.find().ok();
    let opened = project.as_ref().map(|_| session.open(args));
    let bare = EngineChoice::plain(args.engine.clone());
    let choice = opened.iter().flatten().next().map_or(&bare, |opened| &opened.engine);

    let mut checks = engines(session, choice);
    if let Some((project, opened)) = project.as_ref().zip(opened.as_ref()) {
        let settings = opened.as_ref().map_err(Clone::clone).and_then(settings);
        let stored = store(project);
        let games = opened
            .iter()
            .next()
            .filter(|_| settings.is_ok() && stored.is_ok())
            .map(|opened| ("games", games(opened)));
        checks.extend([("settings", settings), ("store", stored)].into_iter().chain(games));
        checks.extend(training(project).into_iter().map(|check| ("training", check)));
    }

    let terminal = &session.terminal;
    let mut rows = Vec::new();
    for (name, check) in &checks {
        let (detail, notes) = match check {
            Ok((detail, warnings)) => {
                terminal.answer(&format!("{GOOD}ok{GOOD:#}     {name:9} {detail}"));
                warnings
                    .iter()
                    .for_each(|warning| terminal.answer(&terminal.render(WARY, "note", warning)));
                (
                    detail.clone(),
                    warnings.iter().map(|warning| terminal.safe(&warning.to_string())).collect(),
                )
            }
            Err(error) => {
                terminal.answer(&terminal.render(BAD, &format!("failed {name}"), error));
                (terminal.safe(&error.to_string()), Vec::new())
            }
        };
        rows.push(json!({"name": name, "ok": check.is_ok(), "detail": detail, "notes": notes}));
    }
    let failed = checks.iter().filter(|(_, check)| check.is_err()).count();
    terminal.json(&json!({"ok": failed == 0, "checks": rows}));
    if project.is_none() {
        terminal.say("There is no project here to check; `pirc init` starts one.");
    } else if failed == 0 {
        session.next("build", "makes the brochure, or whatever of it has changed");
    }
    if failed == 0 {
        Ok(())
    } else {
        Err(Diagnostic::new(format!("{} failed", count(failed, "check"))))
    }
}

/// A check for this machine's engine, and one for each worker.
fn engines(session: &Session, choice: &EngineChoice) -> Vec<(&'static str, Result<Sound>)> {
    let stations =
        Engines::new(choice, session.stop.clone()).and_then(|it| Ok(it.stations()?.to_vec()));
    let mut first = None;
    let check = |station: &Station| {
        let name = if station.is_local() { "engine" } else { "worker" };
        (name, engine(session, station, &mut first))
    };
    stations
        .map_or_else(|error| vec![("engine", Err(error))], |all| all.iter().map(check).collect())
}

fn engine(session: &Session, station: &Station, first: &mut Option<Identity>) -> Result<Sound> {
    let mut late = None;
    let answer =
        Pool::new(vec![station.clone()], None, session.stop.clone()).identify(&mut |event| {
            let Event::Late(warning) = event else { return Ok(()) };
            late = Some(warning);
            Err(Failure::Stopped)
        });
    if let Some(late) = late {
        return Ok((format!("{station} has started"), vec![late]));
    }
    let identity = answer?;
    let expected = first.get_or_insert_with(|| identity.clone());
    if *expected != identity {
        return Err(station.differs(&identity, expected));
    }
    if !station.is_local() {
        let slots = count(station.slots, "slot");
        return Ok((format!("{} answers as {station}, with {slots}", identity.name), Vec::new()));
    }
    let slow = (station.program.is_slow_build() == Some(true)).then(|| {
        Diagnostic::new(
            "this Stockfish is a generic build, and your processor could run a faster one",
        )
        .hint("`pirc engine install` gets the official one")
    });
    Ok((format!("{} answers", identity.name), slow.into_iter().collect()))
}

fn settings(opened: &Opened) -> Result<Sound> {
    let inputs = opened.project.inputs(&opened.settings, &opened.player)?;
    let detail = format!(
        "repertoire {}, {} effort; positions.json has {}",
        inputs.repertoire.name,
        inputs.effort.name(),
        count(inputs.pins.len(), "position")
    );
    Ok((detail, inputs.warnings))
}

fn store(project: &Project) -> Result<Sound> {
    let [evaluations, traces] = project.store().verify(Access::Read)?;
    let (evaluations, traces) = (count(evaluations.sound()?, "row"), thousands(traces.sound()?));
    Ok((format!("{evaluations} of evaluations and {traces} of traces, all whole"), Vec::new()))
}

/// One check, or a failed one for each damaged file.
fn training(project: &Project) -> Vec<Result<Sound>> {
    match inspection::damage(&Folder::of(project)) {
        Ok(faults) if faults.is_empty() => vec![Ok(("every file is whole".to_owned(), Vec::new()))],
        Ok(faults) => faults.into_iter().map(Err).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn games(opened: &Opened) -> Result<Sound> {
    let graph = opened.last_built()?;
    if super::fetch::is_first_fetch_due(opened) {
        return Ok(("the first build will download them".to_owned(), Vec::new()));
    }
    graph.value(Positions(Scope::default()))?;
    let (library, collection) = (graph.value(Games)?, graph.value(Repertoire(Scope::default()))?);
    let detail = format!(
        "{} read, {} in the repertoire",
        thousands(library.games.len()),
        thousands(collection.entries.len())
    );
    Ok((detail, library.doubts.iter().chain(&library.problems).take(3).cloned().collect()))
}
