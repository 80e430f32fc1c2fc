//! Chooses the next puzzle, and imports more.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;

use super::TutorContext;
use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::base::hash::ContentHash;
use crate::chess::{Ply, Scoresheet};
use crate::facts::Class;
use crate::pipeline::graph::history;
use crate::pipeline::graph::steps::{Errors, Scope};
use crate::rules::Threshold;
use crate::storage::tutor::PUZZLES;
use crate::tutor::exercise::Exercise;
use crate::tutor::puzzles::{self, Puzzle, THEMES, is_same_theme};

const OWN: &str = "own";

pub struct Posed {
    pub id: String,
    pub themes: String,
    pub exercise: Exercise,
}

impl Posed {
    pub fn described(&self) -> Value {
        let mut value = self.exercise.described();
        (value["id"], value["themes"]) =
            (self.id.clone().into(), self.themes.split_whitespace().collect());
        value
    }
}

#[derive(Default, Serialize)]
pub struct Imported {
    pub added: usize,
    pub known: usize,
    pub skipped: usize,
    /// Whether the file goes on beyond the limit.
    pub more: bool,
    #[serde(skip)]
    pub problems: Vec<Diagnostic>,
}

impl TutorContext {
    /// The one that has been tried least, and of those the nearest to the player's rating.
    ///
    /// Without a theme, the player's own games and the other puzzles take turns.
    pub fn puzzle(&mut self, theme: Option<&str>, except: &[String]) -> Result<Posed> {
        let (journal, rating) = (self.journal()?, self.rating()?);
        let mut tries: HashMap<&str, usize> = HashMap::new();
        for (id, solved) in journal.puzzles().chain(except.iter().map(|id| (&**id, true))) {
            *tries.entry(id).or_default() += 1 + usize::from(solved);
        }
        let tried = |id: &str| tries.get(id).copied().unwrap_or(0);
        let wants_own =
            theme.is_some_and(|it| [OWN, "mine"].iter().any(|own| is_same_theme(it, own)));
        let last =
            except.last().map(String::as_str).or(journal.puzzles().next_back().map(|it| it.0));
        let is_own_turn = last.is_none_or(|id| !id.starts_with(OWN));
        if wants_own || theme.is_none() && is_own_turn {
            let mut own = self.own_puzzles()?;
            own.retain(|it| wants_own || tried(&it.id) == 0);
            own.sort_by_key(|it| tried(&it.id));
            match own.into_iter().find_map(|it| self.confirmed(it).transpose()).transpose()? {
                Some(own) => return Ok(own),
                _ if wants_own => {
                    return Err(Diagnostic::new("your games have given no puzzle yet")
                        .hint("add your games, and run `pirc build`"));
                }
                _ => {}
            }
        }
        let text = self.files.text(PUZZLES)?;
        let imported: Vec<Puzzle> =
            puzzles::read(PUZZLES, &text).flatten().map(|(_, it)| it).collect();
        let all = || puzzles::built_in().iter().chain(&imported);
        let mut fitting: Vec<&Puzzle> =
            all().filter(|it| theme.map_or(!it.has("bookMove"), |theme| it.has(theme))).collect();
        // The built-in ones have no rating, and suit about this one.
        let distance = |it: &Puzzle| it.rating.unwrap_or(800).abs_diff(rating) / 200;
        fitting.sort_by_cached_key(|it| {
            (tried(&it.id), distance(it), theme.is_none().then(|| ContentHash::of(&it.id)))
        });
        let posed = fitting.into_iter().find_map(|it| {
            Some(Posed {
                id: it.id.clone(),
                themes: it.themes.clone(),
                exercise: it.exercise(theme).ok()?,
            })
        });
        posed.ok_or_else(|| {
            let (typed, known) = (
                theme.unwrap_or_default(),
                BTreeSet::from_iter(all().flat_map(|it| it.themes.split(' '))),
            );
            let hint = nearest(typed, known).map_or_else(
                || format!("use one of: {}, {OWN}", THEMES.map(|(name, ..)| name).join(", ")),
                |near| format!("the nearest known theme is `{near}`"),
            );
            Diagnostic::new(format!("no puzzle has the theme `{typed}`")).hint(hint)
        })
    }

    /// So many questions on openings, the shortest first. Without the full list they are the built-in ones.
    pub fn quiz(&self, query: Option<&str>, questions: usize) -> Result<Vec<Exercise>> {
        let mut all: Vec<Exercise> = match self.book() {
            Err(_) if query.is_none() => {
                let known = puzzles::built_in().iter().filter(|it| it.has("bookMove"));
                fastrand::choose_multiple(known, questions)
                    .iter()
                    .map(|it| it.exercise(None))
                    .collect::<Result<_>>()?
            }
            book => {
                let book = book?;
                fastrand::choose_multiple(book.quizzed(query)?, questions)
                    .iter()
                    .map(|it| it.quiz())
                    .collect::<Result<_>>()?
            }
        };
        all.sort_by_key(|it| Ply::of(it.position()));
        Ok(all)
    }

    /// The worst moves of the last build's games that a person could have seen, the newest first.
    fn own_puzzles(&self) -> Result<Vec<Posed>> {
        let graph = self.snapshot.graph()?;
        let traces = &graph.store().traces;
        let errors =
            history::outlines(traces).find_map(|it| it.value(traces, Errors(Scope::default())));
        let lapses =
            errors.iter().filter(|_| !self.snapshot.inputs.scout).flat_map(|it| &it.lapses).rev();
        let plain =
            lapses.filter(|it| it.verdict.class >= Class::Mistake && it.verdict.shallow >= 1.0);
        let posed = plain.filter_map(|lapse| {
            let sheet = Scoresheet::new(lapse.choice.position.position_at(lapse.ply));
            let ask = format!("In your game you played {}. Find a better move.", lapse.san);
            let exercise = Exercise::new(sheet, &lapse.verdict.best.to_string(), ask).ok()?;
            Some(Posed {
                id: format!("{OWN}-{}", ContentHash::of(&lapse.choice.position).short(8)),
                themes: OWN.to_owned(),
                exercise: Exercise { mistake: Some(lapse.san.clone()), ..exercise },
            })
        });
        Ok(posed.collect())
    }

    /// Most errors have had only a shallow search. Nothing if a deep one clears the move of the game.
    fn confirmed(&mut self, mut posed: Posed) -> Result<Option<Posed>> {
        let Exercise { sheet, mistake, solution, .. } = &mut posed.exercise;
        let played = sheet.read(mistake.as_deref().unwrap_or_default())?;
        let old = self.attempt(sheet, played, Threshold::SeverityFlag)?;
        *solution = vec![old.best()];
        Ok((old.verdict.class >= Class::Flag).then_some(posed))
    }

    /// Adds up to `limit` new ones, each with all its moves checked.
    pub fn import_puzzles(&self, label: &str, text: &str, limit: usize) -> Result<Imported> {
        self.files.rewrite(PUZZLES, |old| {
            let mut all: Vec<Puzzle> =
                puzzles::read(PUZZLES, old).map(|it| Ok(it?.1)).collect::<Result<_>>()?;
            let (mut known, mut import) = (
                HashSet::<String>::from_iter(all.iter().map(|it| it.id.clone())),
                Imported::default(),
            );
            for row in puzzles::read(label, text) {
                let checked = row.and_then(|(place, puzzle)| match puzzle.exercise(None) {
                    Ok(_) => Ok(puzzle),
                    Err(why) => {
                        Err(Diagnostic::new(format!("this puzzle is skipped: {}", why.message))
                            .at(place))
                    }
                });
                match checked {
                    Err(problem) => import.problems.push(problem),
                    Ok(puzzle) if known.contains(&puzzle.id) => import.known += 1,
                    Ok(_) if import.added == limit => import.more = true,
                    Ok(puzzle) => {
                        known.insert(puzzle.id.clone());
                        all.push(puzzle);
                        import.added += 1;
                    }
                }
                if import.more {
                    break;
                }
            }
            import.skipped = import.problems.len();
            if import.added + import.known == 0 {
                let none = Diagnostic::new("the file holds no puzzle that can be read");
                let none = import
                    .problems
                    .first()
                    .and_then(|it| it.place.clone())
                    .map_or(none.clone(), |place| none.at(*place));
                return Err(none.hint("use Lichess's CSV, with the columns FEN and Moves"));
            }
            Ok((puzzles::write(&all), import))
        })
    }
}
