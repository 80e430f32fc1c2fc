//! Sets the exercises that come from the player's own games, and keeps their results.

use fastrand::Rng;
use shakmaty::Move;

use super::TutorContext;
use crate::analysis::judge::Judge;
use crate::analysis::weakness::{Topic, months};
use crate::analysis::weigh::play;
use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::base::hash::ContentHash;
use crate::chess::{Scoresheet, notation};
use crate::facts::{Mark, Weakness};
use crate::pipeline::graph::history;
use crate::pipeline::graph::steps::{Errors, Facts, Mistakes, Repertoire, Scope, Tree};
use crate::storage::tutor::PRACTICE;
use crate::tutor::cards::Card;
use crate::tutor::exercise::Exercise;
use crate::tutor::lines::{self, Preparation};
use crate::tutor::material::Material;
use crate::tutor::moments::{self, Moment, Source};
use crate::tutor::practice::{LATEST, LINES, Practice, Try};
use crate::tutor::progress::Skill;
use crate::tutor::schedule::Grade;
use crate::words::Coach;

/// For each exercise on a worksheet, so many mistakes may be tried.
const TRIES: usize = 6;

/// What is drilled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Games(Source),
    Lines,
}

impl Subject {
    pub const LATEST: Self = Self::Games(Source::Latest);

    /// The name of its skill.
    pub fn id(self) -> String {
        match self {
            Self::Games(Source::Weakness(topic)) => topic.to_string(),
            Self::Games(Source::Latest) => LATEST.to_owned(),
            Self::Lines => LINES.to_owned(),
        }
    }
}

/// The same until the next answer, so that a restart finds its searches made.
fn seeded(by: &(impl serde::Serialize + ?Sized), answers: usize) -> Rng {
    Rng::with_seed(ContentHash::of(&(by, answers)).as_u64())
}

impl TutorContext {
    /// None before the first build, and for a scout.
    pub(super) fn material(&self) -> Result<Option<&Material>> {
        if let Some(known) = self.material.get() {
            return Ok(known.as_ref());
        }
        let (graph, all) = (self.snapshot.graph()?, Scope::default());
        let traces = &graph.store().traces;
        let mut builds =
            history::outlines(traces).filter(|it| it.traces.contains_key(&Facts.into()));
        let read = builds.next().filter(|_| !self.snapshot.inputs.scout).and_then(|it| {
            let (collection, tree) =
                (it.value(traces, Repertoire(all))?, it.value(traces, Tree(all))?);
            let records = it.value(traces, Mistakes(all)).unwrap_or_default();
            Some(Material::new(collection, tree, &it.value(traces, Errors(all))?, records))
        });
        Ok(self.material.get_or_init(|| read).as_ref())
    }

    pub fn has_material(&self) -> bool {
        self.snapshot.facts.is_some() && !self.snapshot.inputs.scout
    }

    pub fn has_preparation(&self) -> bool {
        self.has_material() && self.snapshot.inputs.prepared.moves().next().is_some()
    }

    pub fn practice(&self) -> Result<Practice> {
        Ok(self.files.read(PRACTICE)?.unwrap_or_default())
    }

    fn change_practice(&self, change: impl FnOnce(&mut Practice)) -> Result<()> {
        let change = |practice: &mut Practice| {
            change(practice);
            Ok(())
        };
        self.files.change(PRACTICE, || Ok(Practice::default()), change)
    }

    pub fn enter_try(&self, skill: &str, exercise: &str, grade: Grade) -> Result<()> {
        self.change_practice(|it| {
            it.enter(skill, Try { at: self.now(), exercise: exercise.to_owned(), grade })
        })
    }

    pub fn enter_round(&self) -> Result<()> {
        self.change_practice(|it| it.rounds.push(self.now()))
    }

    /// The weightiest that is due, or else the one that will be soonest.
    pub fn top_weakness(&self) -> Result<Option<Subject>> {
        let printed = self.snapshot.weaknesses().iter().map(|it| &*it.id);
        let topic = self.practice()?.next(printed, self.now()).and_then(Topic::named);
        Ok(topic.map(|it| Subject::Games(Source::Weakness(it))))
    }

    /// Those that are on offer.
    pub fn subjects(&self) -> Vec<Subject> {
        let topics = self.snapshot.weaknesses().iter().filter_map(|it| Topic::named(&it.id));
        let printed = topics.map(|it| Subject::Games(Source::Weakness(it)));
        let all = printed
            .chain([Subject::LATEST])
            .chain(self.has_preparation().then_some(Subject::Lines));
        all.filter(|_| self.has_material()).collect()
    }

    /// By a weakness's id or its letter in the brochure. Without a name, the top weakness.
    pub fn subject(&self, name: Option<&str>) -> Result<Subject> {
        if !self.has_material() {
            return Err(Diagnostic::new(
                "the drills come from your own games, and none has been analysed",
            )
            .hint("add your games, and run `pirc build`"));
        }
        let Some(name) = name.map(|it| it.trim().to_lowercase()) else {
            return Ok(self.top_weakness()?.unwrap_or(Subject::LATEST));
        };
        let printed = self.snapshot.weaknesses();
        let marked = Mark::read(&name).and_then(|mark| self.snapshot.facts.as_ref()?.id_at(mark));
        let id = marked.unwrap_or(&name);
        match (&*name, Topic::named(id).or_else(|| Topic::named(&format!("weakness-{id}")))) {
            (LATEST, _) => Ok(Subject::LATEST),
            (LINES, _) if self.has_preparation() => Ok(Subject::Lines),
            (LINES, _) => Err(Diagnostic::new("you have no preparation yet")
                .hint("`pirc repertoire --adopt` starts one from your own sound moves")),
            (_, Some(topic)) => Ok(Subject::Games(Source::Weakness(topic))),
            (_, None) => {
                let known = Vec::from_iter(printed.iter().map(|it| &*it.id).chain([LATEST, LINES]));
                let hint = nearest(&name, known.iter().copied()).map_or_else(
                    || format!("use one of: {}", known.join(", ")),
                    |it| format!("the nearest is `{it}`"),
                );
                Err(Diagnostic::new(format!("there is no drill `{name}`")).hint(hint))
            }
        }
    }

    pub fn title_of(&self, subject: Subject) -> String {
        let printed = self.snapshot.weaknesses().iter().find(|it| it.id == subject.id());
        match subject {
            Subject::Games(Source::Weakness(topic)) => printed
                .map_or_else(|| Coach { scout: false }.title(topic, &[]), |it| it.title.clone()),
            Subject::Games(Source::Latest) => "From your latest games".to_owned(),
            Subject::Lines => "Your preparation".to_owned(),
        }
    }

    /// The next exercise with its id. A prepared line that is not due is set only `if_need_be`.
    pub fn exercise(
        &mut self,
        subject: Subject,
        if_need_be: bool,
    ) -> Result<Option<(String, Exercise)>> {
        let (practice, now) = (self.practice()?, self.now());
        let Some(material) = self.material()? else { return Ok(None) };
        let tries = practice.tries_of(&subject.id());
        let mut rng = seeded(&(subject.id(), material.mistakes.len()), tries.len());
        let Subject::Games(source) = subject else {
            let preparation = Preparation { prepared: &self.snapshot.inputs.prepared, material };
            return Ok(preparation.next(tries, (now, !if_need_be), &mut rng));
        };
        let candidates =
            moments::candidates(material, source, (&practice, tries.len()), now, &mut rng);
        candidates.into_iter().find_map(|it| self.posed(it).transpose()).transpose()
    }

    /// So many that have one move for an answer, or as many as there are. They are new ones.
    pub(super) fn for_paper(&mut self, subject: Subject, wanted: usize) -> Result<Vec<Exercise>> {
        let (Subject::Games(source), Some(material)) = (subject, self.material()?) else {
            return Err(Diagnostic::new("only mistakes make a worksheet")
                .hint("name a weakness, or `latest`"));
        };
        let (practice, today) = (self.practice()?, self.today().to_string());
        let unseen = moments::unseen(material, source, &practice, &mut seeded(&today, 0));
        let mut found: Vec<Exercise> = Vec::new();
        for moment in unseen.into_iter().take(TRIES * wanted) {
            let exercise = self.posed(moment)?.and_then(|(_, it)| it.on_paper());
            found.extend(
                exercise.filter(|new| found.iter().all(|it| it.position() != new.position())),
            );
            if found.len() == wanted {
                break;
            }
        }
        Ok(found)
    }

    fn posed(&mut self, moment: Moment) -> Result<Option<(String, Exercise)>> {
        let (reader, mut graph) = (self.reader()?, self.for_judging()?);
        let Some(Some(material)) = self.material.get() else { return Ok(None) };
        let pose = |judge: Judge| moments::pose(judge, &material.collection, moment, reader);
        Ok(self.engines.answer(&mut graph, pose)?.map(|it| (moment.id(material), it)))
    }

    /// How the preparation may go on after the player's move at the end of `sheet`.
    pub fn prepared_sequel(&self, sheet: &Scoresheet) -> Result<Vec<Move>> {
        let prepared = &self.snapshot.inputs.prepared;
        let sequel = |material| Preparation { prepared, material }.sequel(sheet, &mut Rng::new());
        Ok(self.material()?.map(sequel).unwrap_or_default())
    }

    /// A finding's card is a line: the way to its position, and on until the point is made.
    pub fn exercise_of(&mut self, card: &Card) -> Result<Option<Exercise>> {
        let Some(prompt) = card.prompt() else { return Ok(None) };
        let mut exercise = Exercise::of_prompt(prompt).map_err(|why| {
            Diagnostic::new(format!("{} cannot be read: {}", card.id, why.message))
                .hint("mend it in training/tutor/cards.json")
        })?;
        let page = self.snapshot.findings().iter().find(|it| Some(&it.id) == card.finding.as_ref());
        let (Some(page), Some(material)) = (page, self.material()?) else {
            return Ok(Some(exercise));
        };
        let (position, first) = (exercise.position().clone(), exercise.solution[0]);
        let mut rng = seeded(&card.id, card.reviews.len());
        let printed = notation::parse_line(&position, &page.line.join(" ")).ok();
        let mut line = printed
            .filter(|it| page.fen == prompt.fen && it.first() == Some(&first))
            .unwrap_or(vec![first]);
        let after = play(&position, first);
        if let Some(reply) =
            lines::real_reply(&material.tree, &after, &mut rng).filter(|it| line.get(1) != Some(it))
        {
            let sheet = Scoresheet::new(after).with(reply);
            line = [first, reply].into_iter().chain(self.best(&sheet)?).collect();
        }
        exercise.solution = lines::to_the_point(&position, &line);
        Ok(self.material()?.map(|material| lines::led_up_to(material, exercise, &mut rng)))
    }

    /// Each weakness that has been drilled, beside its rate in the real games since.
    pub(super) fn skills(&self, practice: &Practice) -> Result<Vec<Skill>> {
        let drilled = |it: &'_ Weakness| {
            Some((it.clone(), Topic::named(&it.id)?, practice.skills.get(&it.id)?))
        };
        let drilled = Vec::from_iter(self.snapshot.weaknesses().iter().filter_map(drilled));
        let Some(material) = drilled.first().map(|_| self.material()).transpose()?.flatten() else {
            return Ok(Vec::new());
        };
        let graph = self.snapshot.graph()?;
        let skills = drilled.into_iter().filter_map(|(weakness, topic, skill)| {
            let since = self.day_of(skill.tries.first()?.at);
            let trend = months::trend(&graph.rules(), &material.records, topic, Some(since));
            Some(Skill {
                id: weakness.id,
                title: weakness.title,
                tries: skill.tries.len(),
                right: skill.tries.iter().filter(|it| it.grade.is_right()).count(),
                due: self.day_of(skill.schedule.due),
                in_games: Coach { scout: false }.since_training(topic, &trend),
            })
        });
        Ok(skills.collect())
    }
}
