//! How near a cheaper effort comes to the reference method, and at what cost.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use pirc::chess::{PackedMove, PositionKey, Score, Side};
use pirc::diagnostic::Diagnostic;
use pirc::engine::{Budget, Line, Pool, Program, Search, Station};
use pirc::inspect::{Built, Page};
use serde_json::Value;
use shakmaty::Position;

use crate::project::Project;
use crate::{Bench, Result, Target, ratio};

const MORE_NODES: &str = "\
[thorough]
screen.nodes = 180_000
confirm.nodes = 1_200_000
publish.nodes = 12_000_000
";

const DEEPEST: Budget = Budget { nodes: 10_000_000, depth: None, lines: 4, hash_mb: 128 };

/// A move that loses fewer points than this is as good as the best.
const OK: f64 = 3.0;

pub fn of_efforts(bench: &Bench) -> Result {
    let standard = [Target::AtMost(0.1), Target::AtLeast(0.9)];
    let built = compare(bench, "standard", &bench.project("standard", "standard")?, standard)?;
    refute(bench, &built.pages()?)?;
    compare(bench, "quick", &bench.project("quick", "quick")?, [Target::None; 2]).map(drop)
}

pub fn of_more_nodes(bench: &Bench) -> Result {
    let project = bench.project("ceiling", "thorough")?;
    project.write("rules/budgets.toml", MORE_NODES)?;
    compare(bench, "thorough + 20%", &project, [Target::None; 2]).map(drop)
}

fn compare(bench: &Bench, name: &str, project: &Project, targets: [Target; 2]) -> Result<Built> {
    let thorough = bench.project("thorough", "thorough")?;
    let (built, reference) = (project.built()?, thorough.built()?);
    let report = |what: &str, sides, unit, target| {
        ratio(&format!("{what}, {name} / thorough"), sides, unit, target);
    };
    let nodes = |built: &Built| built.searches().iter().map(|it| it.1).sum::<u64>() as f64 / 1e6;
    report("Nodes", (nodes(&built), nodes(&reference)), "million", targets[0]);
    let (ours, theirs) = (reference.worth(&built.pages()?)?, reference.worth(&reference.pages()?)?);
    report("Worth", (ours.iter().sum(), theirs.iter().sum()), "points", targets[1]);
    println!("  page by page: {ours:.1?} / {theirs:.1?}");

    let (ours, theirs) = (Statistics::of(bench, project)?, Statistics::of(bench, &thorough)?);
    let sides = |figure: &dyn Fn(&Statistics) -> f64| (figure(&ours), figure(&theirs));
    report("Errors", sides(&|it| it.errors.len() as f64), "moves", Target::None);
    let shared = ours.errors.intersection(&theirs.errors).count() as f64;
    report("Errors in both", (shared, theirs.errors.len() as f64), "moves", Target::None);
    report("Already worse", sides(&|it| it.already_worse), "of the games", Target::None);
    report("Seen by depth 8", sides(&|it| it.plain), "of the errors", Target::None);
    report("Put down to planning", sides(&|it| it.planning), "of the errors", Target::None);
    Ok(built)
}

struct Statistics {
    /// Each as its game and ply.
    errors: BTreeSet<(String, String)>,
    already_worse: f64,
    plain: f64,
    planning: f64,
}

impl Statistics {
    fn of(bench: &Bench, project: &Project) -> Result<Self> {
        let read = |file: &str| std::fs::read_to_string(project.folder.join(file));
        let facts: Value =
            serde_json::from_str(&read(&format!("results/{}-facts.json", bench.repertoire))?)?;
        let errors: Vec<Value> = read("reports/errors.jsonl")?
            .lines()
            .map(serde_json::from_str)
            .collect::<serde_json::Result<_>>()?;
        let plain = errors.iter().filter(|error| error["d_seen"].as_u64() <= Some(8)).count();
        let planning = errors.iter().filter(|error| error["category"] == "plan").count();
        Ok(Self {
            errors: errors
                .iter()
                .map(|it| (it["game"].to_string(), it["ply"].to_string()))
                .collect(),
            already_worse: facts["statistics"]["overall"]["already_worse"]
                .as_f64()
                .unwrap_or(f64::NAN),
            plain: plain as f64 / errors.len() as f64,
            planning: planning as f64 / errors.len() as f64,
        })
    }
}

/// At ten million nodes, each move that is advised must still be good, and each habit still bad.
fn refute(bench: &Bench, pages: &[Page]) -> Result {
    let advised = pages.iter().flat_map(|page| {
        [(page.position.clone(), page.recommended)].into_iter().chain(page.drill.clone())
    });
    let habits = pages.iter().map(|page| (page.position.clone(), page.habitual));
    let mut moves: Vec<_> = advised.collect();
    let first_habit = moves.len();
    moves.extend(habits);
    let losses = losses(bench, &moves)?;
    let (advised, habits) = losses.split_at(first_habit);
    let refuted = advised.iter().filter(|&&loss| loss >= OK).count()
        + habits.iter().filter(|&&loss| loss < OK).count();
    println!("Printed moves refuted at 10M nodes: {refuted} of {}", losses.len());
    println!("  advised moves lose {advised:.1?}, habits {habits:.1?}");
    Ok(())
}

/// A move is scored by its line if it is among the best, and else by the position after it.
fn losses(bench: &Bench, moves: &[(PositionKey, PackedMove)]) -> Result<Vec<f64>> {
    let station = Station::local(Program::locate(bench.engine.as_deref())?, bench.jobs);
    let mut pool = Pool::new(vec![station], None, Arc::default());
    let before = search(&mut pool, moves.iter().map(|(position, _)| position.clone()))?;
    let listed = |(position, played): &(PositionKey, PackedMove)| -> Option<Score> {
        before[position].iter().find(|line| line.moves[0] == *played).map(|line| line.score)
    };
    let next = |(position, played): &(PositionKey, PackedMove)| {
        let mut board = position.position();
        board.play_unchecked(played.to_move(&board).expect("a printed move is legal"));
        PositionKey::of(&board)
    };
    let after = search(&mut pool, moves.iter().filter(|it| listed(it).is_none()).map(next))?;
    let losses = moves.iter().map(|choice| {
        let score = listed(choice).unwrap_or_else(|| after[&next(choice)][0].score);
        before[&choice.0][0].score.loss_to(score, Side::from(choice.0.position().turn()))
    });
    Ok(losses.collect())
}

fn search(
    pool: &mut Pool,
    positions: impl Iterator<Item = PositionKey>,
) -> Result<HashMap<PositionKey, Vec<Line>>> {
    let deep = |position| Search { position, budget: DEEPEST, only: Vec::new() };
    let answers = pool.answer(positions.map(deep)).map_err(Diagnostic::from)?;
    Ok(answers.into_iter().map(|(search, found)| (search.position, found.lines)).collect())
}
