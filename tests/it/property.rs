//! After any sequence of edits, an incremental build gives the bytes of a clean one.
//!
//! `PIRC_TEST_SEED=7 cargo test --test it property` tries another sequence.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::json;

use crate::harness::{POSITIONS, Project, Run, THRESHOLDS, games};

/// The games come in files of this many.
const FILE_GAMES: usize = 6;
const FILES: usize = 10;

#[derive(Clone, Copy, Debug)]
enum Edit {
    Threshold,
    Budget,
    Setting,
    Reword,
    Drop,
    AddGames,
    RemoveGames,
    Undo,
    DeleteOutput,
    BuildPart,
}

const EDITS: [Edit; 10] = {
    use Edit::*;
    [Threshold, Budget, Setting, Reword, Drop, AddGames, RemoveGames, Undo, DeleteOutput, BuildPart]
};

const NUMBERS: [(&str, [i64; 2]); 8] = [
    ("severity.flag", [6, 12]),
    ("severity.slip", [4, 6]),
    ("depth.easy", [2, 5]),
    ("error.games", [1, 3]),
    ("habit.reached", [2, 3]),
    ("score.half_life_months", [1, 40]),
    ("selection.pages", [1, 3]),
    ("verify.drill_gap", [1, 30]),
];

type Files = BTreeMap<String, Vec<u8>>;

struct Player {
    project: Project,
    rng: Rng,
    /// The inputs before each edit.
    earlier: Vec<Files>,
}

impl Player {
    fn game_file(&mut self, is_there: bool) -> (String, usize) {
        let files = (0..FILES).map(|number| (format!("games/{number}.pgn"), number));
        let files = files.filter(|(file, _)| self.project.path(file).exists() == is_there);
        self.rng.choice(files.collect::<Vec<_>>()).unwrap()
    }

    fn add_games(&mut self) {
        let (file, number) = self.game_file(false);
        self.project.write(&file, games::pgn(number * FILE_GAMES..(number + 1) * FILE_GAMES));
    }

    fn apply(&mut self, edit: Edit) {
        let before = self.project.inputs();
        let (project, rng) = (&self.project, &mut self.rng);
        match edit {
            Edit::Threshold => {
                for (key, values) in rng.choose_multiple(NUMBERS, 3) {
                    project.set(THRESHOLDS, key, rng.choice(values).unwrap());
                }
            }
            Edit::Budget => {
                let pass = rng.choice(["screen", "confirm", "publish"]).unwrap();
                project.set("rules/budgets.toml", &format!("standard.{pass}.depth"), rng.i64(6..8));
            }
            Edit::Setting if rng.bool() => project.set("pirc.toml", "since", "2025-02"),
            Edit::Setting => project.set("pirc.toml", "brochure.board", "green"),
            Edit::Reword | Edit::Drop => {
                let entry = rng.choice(project.printed()).map(|id| {
                    json!({"id": id, "drop": matches!(edit, Edit::Drop), "lesson": "Look twice."})
                });
                let title = format!("Edition {}", rng.u8(..));
                let text = json!({"cover": {"title": title}, "positions": Vec::from_iter(entry)});
                project.write(POSITIONS, text.to_string());
            }
            Edit::AddGames => self.add_games(),
            Edit::RemoveGames => {
                let (file, _) = self.game_file(true);
                self.project.remove(&file);
            }
            Edit::Undo => {
                let Some(earlier) = rng.choice(&self.earlier) else { return };
                before.keys().for_each(|file| project.remove(file));
                earlier.iter().for_each(|(file, bytes)| project.write(file, bytes));
            }
            Edit::DeleteOutput => {
                let outputs = project.outputs().into_keys().filter(|file| !file.ends_with(".json"));
                project.remove(&rng.choice(outputs.collect::<Vec<_>>()).unwrap());
            }
            Edit::BuildPart => {
                project.build(rng.choice(["errors", "findings", "facts"]).unwrap());
            }
        }
        self.earlier.push(before);
    }
}

/// A project that has been built once.
fn player(offset: u64, jobs: u8) -> Player {
    let seed = std::env::var("PIRC_TEST_SEED").map_or(1, |seed| seed.parse().unwrap()) * 2 + offset;
    let mut player =
        Player { project: Project::with_games(""), rng: Rng::with_seed(seed), earlier: Vec::new() };
    player.project.remove(games::BASE_FILE);
    (0..6).for_each(|_| player.add_games());
    player.project.build(&format!("-j {jobs}"));
    assert!(!player.project.printed().is_empty(), "these games give no page to compare");
    player
}

/// `rebuild` makes the edits that it is given, and brings the project up to date.
fn check(mut player: Player, clean_jobs: u8, mut rebuild: impl FnMut(&mut Player, &[Edit])) {
    // Every kind of edit is made, in an order and with values that the seed decides.
    let mut edits = EDITS;
    player.rng.shuffle(&mut edits);
    for some in edits.chunks(2) {
        rebuild(&mut player, some);
        let clean = player.project.clean_copy();
        assert!(clean.build(&format!("-j {clean_jobs}")).run.engines > 0);

        let (kept, fresh) = (player.project.outputs(), clean.outputs());
        let differing: Vec<&String> = kept
            .keys()
            .chain(fresh.keys())
            .filter(|file| kept.get(*file) != fresh.get(*file))
            .collect();
        assert!(differing.is_empty(), "after {some:?} of {edits:?}: {differing:?}");
    }
}

fn check_new_processes(offset: u64, jobs: u8, clean_jobs: u8) {
    check(player(offset, jobs), clean_jobs, |player, edits| {
        edits.iter().for_each(|&edit| player.apply(edit));
        assert_eq!(player.project.build(&format!("-j {jobs}")).run.repeated, 0);
    });
}

#[test]
fn on_one_core_incremental_equals_clean_on_two() {
    check_new_processes(0, 1, 2);
}

#[test]
fn on_two_cores_incremental_equals_clean_on_one() {
    check_new_processes(1, 2, 1);
}

#[test]
fn one_database_that_lives_through_all_edits_equals_clean() {
    let player = player(2, 2);
    let rounds = |run: &Run| run.stderr.matches("Watching for changes").count();
    let mut watch = player.project.spawn(player.project.command().args(["build", "--watch"]));
    let mut done = rounds(&watch.wait_until(|run| rounds(run) > 0));
    check(player, 2, |player, edits| {
        // It is held, so that it finds the edits complete. The last write wakes it in any case.
        watch.signal("STOP");
        edits.iter().for_each(|&edit| player.apply(edit));
        player.project.write("pirc.toml", player.project.read("pirc.toml"));
        watch.signal("CONT");
        let run = watch.wait_until(|run| rounds(run) > done);
        assert!(!run.stderr.contains("error:"), "{run}");
        done = rounds(&run);
    });
}
