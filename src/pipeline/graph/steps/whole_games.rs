//! From whole games to the weaknesses, and their pages.

use std::sync::Arc;

use jiff::civil::Date;

use super::{Scope, Stage, Step, some_games, step};
use crate::analysis::collection::Entry;
use crate::analysis::survey::{self, MOST_PLIES};
use crate::analysis::weakness::ledger::Record;
use crate::analysis::weakness::{self, Topic, exercises, months};
use crate::base::diagnostic::{Diagnostic, Place, nearest};
use crate::chess::{GameId, PackedMove, Side};
use crate::content::{self, Objection};
use crate::facts::{Losses, RateTrend, Weakness};
use crate::output::compose::WholeGames;
use crate::pipeline::graph::input::ReadInputs;
use crate::pipeline::graph::trace::Summary;
use crate::pipeline::graph::{Cx, Halt};
use crate::words::Coach;

/// So many weaknesses fit the page that lists them.
const MOST_PAGES: usize = 6;

step! {
    /// One whole game, with both sides' moves judged. Its arguments are all that it knows of it.
    struct Survey { game: GameId, side: Side, moves: Vec<PackedMove> }
}

impl Step for Survey {
    type Output = survey::Survey;
    const STAGE: Stage = Stage::Survey;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let survey = survey::Survey::of(cx.oracle(), self.side, &self.moves)?;
        let summary = Summary::sized(survey.moves.len(), "move");
        Ok((survey, summary))
    }
}

/// Its result, unless only openings are read.
pub(super) fn if_whole_games<S: Step>(cx: &Cx, step: S) -> Result<Option<Arc<S::Output>>, Halt> {
    cx.whole_games().then(|| cx.ask(step)).transpose()
}

/// One for each game. The newest are asked for, and so searched, first.
pub(super) fn surveys(cx: &Cx, entries: &[Entry]) -> Result<Vec<Arc<survey::Survey>>, Halt> {
    let mut surveys = cx.ask_all(entries.iter().rev().map(|entry| {
        let moves = entry.game.moves.iter().copied().take(MOST_PLIES).collect();
        Survey { game: entry.game.id.clone(), side: entry.game.side, moves }
    }))?;
    surveys.reverse();
    Ok(surveys)
}

pub(super) fn records(cx: &Cx, entries: &[Entry]) -> Result<Vec<Record>, Halt> {
    let games = entries.iter().zip(surveys(cx, entries)?);
    Ok(games.map(|(entry, it)| Record::of(cx.oracle(), &entry.game, &it.moves, it.end)).collect())
}

step! {
    /// Each game's mistakes by both sides, with their situations.
    struct Mistakes(pub Scope);
}

impl Step for Mistakes {
    type Output = Vec<Record>;
    const STAGE: Stage = Stage::Mistakes;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let records = records(cx, &some_games(cx, self.0)?.entries)?;
        let summary =
            Summary::sized(records.iter().map(|it| it.own.mistakes.len()).sum(), "mistake");
        Ok((records, summary))
    }
}

step! {
    /// Every comparison with the opponents, and which of them get a page.
    struct Weaknesses(pub Scope);
}

impl Step for Weaknesses {
    type Output = weakness::Weaknesses;
    const STAGE: Stage = Stage::Weaknesses;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        // The player's entries were written knowing all games, so a part of them is judged without.
        let pins = if self.0.oldest.is_none() { &cx.weakness_pins()[..] } else { &[] };
        if let Some(pin) = pins.iter().filter(|pin| !pin.drop).nth(MOST_PAGES) {
            return Err(cx.object(Objection {
                entry: pin.entry.clone(),
                field: "id",
                message: format!("more than {MOST_PAGES} weaknesses are pinned"),
                hint: "every entry pins its weakness; give some of them \"drop\": true".to_owned(),
            }));
        }
        let found = weakness::Weaknesses::of(cx.oracle(), &cx.ask(Mistakes(self.0))?, pins);
        for entry in &found.gone {
            let ids = Vec::from_iter(Topic::all().iter().map(ToString::to_string));
            let hint = match nearest(entry, ids.iter().map(String::as_str)).filter(|id| id != entry)
            {
                Some(id) => format!("did you mean `{id}`?"),
                None => "its text is kept".to_owned(),
            };
            let message = format!("the entry {entry} matches no weakness in these games");
            cx.warn(Diagnostic::new(message).at(Place::file(content::FILE)).hint(hint));
        }
        let summary = Summary::of_set("pick", found.printed().map(|it| it.topic.to_string()));
        Ok((found, summary))
    }
}

step! {
    /// The positions on the weaknesses' pages, as the engine has proved them.
    struct Exercises;
}

impl Step for Exercises {
    type Output = exercises::Exercises;
    const STAGE: Stage = Stage::Exercises;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let all = Scope::default();
        let (records, weaknesses) = (cx.ask(Mistakes(all))?, cx.ask(Weaknesses(all))?);
        let topics = weaknesses.printed().map(|it| it.topic);
        let found = exercises::find(cx.oracle(), &*some_games(cx, all)?, &records, topics)?;
        let summary = Summary::sized(found.pages.iter().map(Vec::len).sum(), "exercise");
        Ok((found, summary))
    }
}

step! {
    /// The pages on whole games, in the program's own words.
    struct WeaknessDraft;
}

impl Step for WeaknessDraft {
    type Output = (Losses, Vec<Weakness>);
    const STAGE: Stage = Stage::WeaknessDraft;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let all = Scope::default();
        let whole = WholeGames {
            rules: cx.oracle(),
            collection: &*some_games(cx, all)?,
            records: &cx.ask(Mistakes(all))?,
            weaknesses: &*cx.ask(Weaknesses(all))?,
            coach: Coach { scout: *cx.scout() },
        };
        let pages = whole.pages(&*cx.ask(Exercises)?);
        let summary = Summary::of_set("page", pages.iter().map(|page| page.id.clone()));
        Ok(((whole.losses(), pages), summary))
    }
}

step! {
    /// The trend of each printed weakness with its sentence, for the games from `since` on.
    struct Rates { pub since: Option<Date> }
}

impl Step for Rates {
    type Output = Vec<(RateTrend, String)>;
    const STAGE: Stage = Stage::Rates;

    fn run(&self, cx: &Cx) -> Result<(Self::Output, Summary), Halt> {
        let (all, coach) = (Scope::default(), Coach { scout: *cx.scout() });
        let (records, weaknesses) = (cx.ask(Mistakes(all))?, cx.ask(Weaknesses(all))?);
        let trends = weaknesses.printed().map(|it| {
            let trend = months::trend(cx.oracle(), &records, it.topic, self.since);
            let text = coach.trend(it.topic, &trend);
            (trend, text)
        });
        Ok((trends.collect(), Summary::default()))
    }
}
