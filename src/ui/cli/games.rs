//! `pirc games`

use std::collections::HashMap;

use clap::{Args, ValueEnum};
use jiff::civil::Date;
use serde_json::json;

use super::Session;
use super::args::{EngineArgs, SideFlag};
use super::terminal::{BOLD, DIM};
use crate::analysis::collection::{Entry, opening_of};
use crate::base::diagnostic::Result;
use crate::base::phrase::{count, thousands};
use crate::chess::Outcome;
use crate::games::Game;
use crate::pipeline::graph::steps::{Games, Repertoire, Scope, why_no_games};
use crate::rules::settings::{Speeds, period};

#[derive(Args)]
pub struct GamesArgs {
    #[command(flatten)]
    color: SideFlag,
    /// Only games with this result
    #[arg(long)]
    pub result: Option<ResultArg>,
    /// Only these speeds, such as blitz,rapid
    #[arg(long, value_name = "LIST", alias = "speed")]
    pub speeds: Option<Speeds>,
    /// From this year, month or day on
    #[arg(long, value_name = "DATE", value_parser = period)]
    pub since: Option<(Date, Date)>,
    /// Up to this year, month or day
    #[arg(long, value_name = "DATE", value_parser = period)]
    pub until: Option<(Date, Date)>,
    /// Only games of this family in the repertoire
    #[arg(long, value_name = "NAME")]
    pub family: Option<String>,
    /// Only games in the repertoire
    #[arg(long)]
    pub selected: bool,
    /// Only the newest so many
    #[arg(long, value_name = "N")]
    pub last: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ResultArg {
    Win,
    Draw,
    Loss,
    Unfinished,
}

pub(super) fn run(session: &mut Session, args: &GamesArgs) -> Result<()> {
    let opened = session.open(&EngineArgs::default())?;
    let (terminal, graph) = (&session.terminal, opened.last_built()?);
    let (library, collection) = (graph.value(Games)?, graph.value(Repertoire(Scope::default()))?);
    terminal.warn(&library.problems);
    if library.games.is_empty() {
        return Err(why_no_games(graph.inputs().files.keys().count(), &library, &collection));
    }
    terminal.warn(&library.doubts);
    let entries: HashMap<_, _> =
        collection.entries.iter().map(|entry| (&entry.game.id, entry)).collect();
    let mut shown: Vec<(&Game, Option<&Entry>)> = library
        .games
        .iter()
        .map(|game| (game, entries.get(&game.id).copied()))
        .filter(|&(game, entry)| args.admit(game, entry))
        .collect();
    shown.drain(..shown.len().saturating_sub(args.last.unwrap_or(usize::MAX)));

    terminal.say(&format!(
        "{BOLD}Game          Date        You    Result  Speed   Moves  Opening{BOLD:#}"
    ));
    for &(game, entry) in &shown {
        let opening = entry.map_or_else(|| opening_of(game), |entry| entry.opening.clone());
        terminal.json(&json!({
            "id": game.id,
            "date": game.date(),
            "color": game.side,
            "result": game.outcome,
            "speed": game.speed,
            "plies": game.moves.len(),
            "family": entry.map(|entry| &entry.family.name),
            "system": entry.map(|entry| &entry.system.name),
            "flags": entry.map_or(&[][..], |entry| &entry.flags),
            "opening": opening.as_ref().map(|opening| &opening.name),
            "eco": opening.as_ref().map(|opening| &opening.eco),
            "rating": game.rating,
            "opponent_rating": game.opponent_rating,
        }));
        let name = match entry {
            Some(entry) => format!("{}: {}", entry.family.title, entry.system.title),
            None => format!(
                "{DIM}({}){DIM:#}",
                opening.as_ref().map_or("no name", |opening| opening.family())
            ),
        };
        let date = game.date().map_or_else(|| "-".to_owned(), |date| date.to_string());
        let (result, speed) = (game.outcome.name(), game.speed.name());
        terminal.answer(&format!(
            "{}  {date:10}  {}  {result:6}  {speed:7} {:5}  {name}",
            game.id,
            game.side,
            game.moves.len().div_ceil(2)
        ));
    }
    let selected = shown.iter().filter(|(_, entry)| entry.is_some()).count();
    let outside =
        if selected < shown.len() { "; the others' openings are in brackets" } else { "" };
    terminal.say(&format!(
        "{}, {} in the repertoire {}{outside}.",
        count(shown.len(), "game"),
        thousands(selected),
        collection.name
    ));
    if let Some((last, _)) = shown.last() {
        session.next(&format!("replay {}", last.id), "steps through the last one");
    }
    Ok(())
}

impl GamesArgs {
    fn admit(&self, game: &Game, entry: Option<&Entry>) -> bool {
        let outcome = self.result.map(|result| match result {
            ResultArg::Win => Outcome::Win,
            ResultArg::Draw => Outcome::Draw,
            ResultArg::Loss => Outcome::Loss,
            ResultArg::Unfinished => Outcome::Unfinished,
        });
        let is_of = |typed: &String| {
            entry.is_some_and(|entry| {
                [&entry.family.name, &entry.family.title]
                    .iter()
                    .any(|name| name.to_lowercase().starts_with(&typed.to_lowercase()))
            })
        };
        self.color.side().is_none_or(|side| side == game.side)
            && outcome.is_none_or(|outcome| outcome == game.outcome)
            && self.speeds.as_ref().is_none_or(|speeds| speeds.contains(game.speed))
            && self.since.is_none_or(|(first, _)| game.date().is_some_and(|date| date >= first))
            && self.until.is_none_or(|(_, last)| game.date().is_some_and(|date| date <= last))
            && self.family.as_ref().is_none_or(is_of)
            && (!self.selected || entry.is_some())
    }
}
