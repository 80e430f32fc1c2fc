//! Drills from the player's own games, the day's round, and the analysis board.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::harness::{Project, games};
use crate::tutoring::{at, said, says};
use crate::whole_games::whole;

const PREPARED: &str = "content/repertoire.pgn";
/// The bishop on g4 can be taken.
const LOOSE: &str = "2r3k1/5ppp/8/8/6b1/4N3/5PPP/1R4K1 w - - 0 30";

/// A conversation whose next line depends on its last screen.
pub struct Sitting<'a> {
    project: &'a Project,
    process: Child,
    screens: BufReader<ChildStdout>,
    pub screen: Value,
}

impl Project {
    pub fn sitting(&self, hours: i64, arguments: &str) -> Sitting<'_> {
        let mut command = self.command_in(r#"exec "$@""#);
        command
            .env("PIRC_NOW", at(hours).to_string())
            .env("TZ", "UTC")
            .arg("--json")
            .args(arguments.split(' '));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let screens = BufReader::new(process.stdout.take().unwrap());
        let mut sitting = Sitting { project: self, process, screens, screen: Value::Null };
        sitting.read();
        sitting
    }
}

impl Sitting<'_> {
    fn read(&mut self) {
        self.screen =
            serde_json::from_str(&(&mut self.screens).lines().next().unwrap().unwrap()).unwrap();
    }

    pub fn say(&mut self, text: &str) -> String {
        writeln!(self.process.stdin.as_ref().unwrap(), "{text}").unwrap();
        self.read();
        assert!(self.screen["problem"].is_null(), "{text}: {}", self.screen);
        said(&self.screen)
    }

    pub fn offers(&self, word: &str) -> bool {
        self.screen["choices"].as_array().unwrap().iter().any(|it| it["word"] == word)
    }

    fn fen(&self) -> String {
        self.screen["board"]["fen"].as_str().unwrap().to_owned()
    }

    /// Plays what `pirc explain` finds best, to the end of the exercise.
    pub fn find_the_rest(&mut self) {
        while self.offers("show") {
            let run = self.project.run(self.project.command_in(r#""$@""#).args([
                "explain",
                "--json",
                "--fen",
                &self.fen(),
            ]));
            let told = self.say(run.succeeds().json()["candidates"][0]["uci"].as_str().unwrap());
            assert!(told.contains("is right"), "{told}");
        }
    }

    /// Gives up every exercise, and gives each one's title, first position and last words.
    fn give_up(&mut self) -> Vec<[String; 3]> {
        let mut seen = Vec::new();
        while self.screen["board"].is_object() {
            let (title, fen) = (self.screen["title"].as_str().unwrap().to_owned(), self.fen());
            while self.offers("show") {
                self.say("show");
            }
            seen.push([title, fen, said(&self.screen)]);
            self.say("next");
        }
        seen
    }
}

impl Drop for Sitting<'_> {
    fn drop(&mut self) {
        self.process.wait().unwrap();
    }
}

#[test]
fn a_round_a_day_has_cards_and_new_positions_and_ends_with_what_changed() {
    let project = whole();
    project.build("facts");
    let weakness = project.facts()["weaknesses"][0].clone();
    let title = weakness["title"].as_str().unwrap();
    let mut round = project.sitting(0, "train");
    let seen = round.give_up();
    assert!(seen[0][0].starts_with("A card: 1 of"), "{seen:?}");
    let own = Vec::from_iter(seen.iter().filter(|it| it[0].starts_with(title)));
    assert_eq!(BTreeSet::from_iter(own.iter().map(|it| &it[1])).len(), 4, "{seen:?}");
    assert!(
        own.iter().all(|it| it[2].contains("your game") || it[2].contains("Nothing is threatened"))
    );
    for part in
        [&format!("0 of {} right", seen.len()), "back to the start", "0 of 4 now", "No real game"]
    {
        says(&round.screen, part);
    }
    assert_ne!(round.screen["choices"][0]["label"], "Today's round");

    let skill = &project.sit(1, "progress", &[])[0]["training"]["skills"][0];
    assert_eq!(
        [&skill["id"], &skill["tries"], &skill["right"]],
        [&weakness["id"], &json!(4), &json!(0)]
    );
    assert_eq!(project.sit(24, "train", &[])[0]["title"].as_str().unwrap()[..9], *"A card: 1");
    assert!(project.pirc("drill weakness-beter").fails().contains("there is no drill"));
}

#[test]
fn a_worksheet_has_its_answers_apart() {
    let project = whole();
    project.build("facts");
    let written = project.pirc("drill a --worksheet --json").succeeds().json();
    let mut text = std::process::Command::new("pdftotext");
    let text =
        text.arg(project.path(written["written"][0].as_str().unwrap())).arg("-").output().unwrap();
    let text = String::from_utf8(text.stdout).unwrap();
    let (tasks, answers) = text.split_once("\u{c}Answers").unwrap();
    assert!(!tasks.contains("From your game"));
    assert_eq!(json!(answers.matches("From your game").count()), written["positions"]);
}

#[test]
fn the_preparation_is_drilled_forgotten_lines_first_and_any_prepared_move_will_do() {
    let pgn = games::played("1. e4 e6 2. d4 d5 3. e5 a6", 1..3)
        + &games::played("1. e4 e6 2. d4 d5 3. Nc3 Nf6", 3..20);
    let project = Project::with_games(&pgn);
    project.write("pirc.toml", "repertoire = \"black\"\nwhole_games = false\n");
    project.build("facts");
    assert!(project.pirc("drill lines").fails().contains("--adopt"));
    project.write(PREPARED, "1. e4 e6 2. d4 d5 3. e5 (3. Nc3 Nf6) 3... c5 (3... b6 4. c3 Qd7) *");

    let mut sitting = project.sitting(0, "drill lines");
    assert_eq!(
        [&sitting.screen["board"]["view"], &sitting.screen["board"]["moves"]],
        ["black", "1.e4"]
    );
    sitting.say("e6");
    assert!(sitting.say("d5").contains("White answers e5"));
    let refusal = sitting.say("Ba3");
    assert!(refusal.contains("Not Ba3. 3...Ba3 is a blunder"), "{refusal}");
    assert!(sitting.say("b6").contains("White answers c3"));
    assert!(sitting.say("Qd7").contains("you have left this line with 3...a6"));
}

#[test]
fn an_unfinished_game_outlasts_sparring_and_a_lesson_takes_solving() {
    let project = Project::built();
    project.sit(0, "play --color white", &["e4"]);
    project.sit(0, "play --spar", &[]);
    says(&project.sit(0, "play", &[])[0], "Your game with White goes on");

    let screens = project.sit(0, "lesson 1", &["", "show", "", "show", "", "show"]);
    says(&screens[6], "The lesson stays open");
    project.sit(0, "play --new", &["resign"]);
    let progress = &project.sit(0, "progress", &[])[0]["training"];
    assert_eq!([&progress["lessons"], &progress["games"]], [0, 0]);

    let puzzles = project.sit(0, "puzzle", &["show", "", "show", "", "show"]);
    let is_own = |at: usize| said(&puzzles[at]).contains("In your game");
    assert_eq!([0, 2, 4].map(is_own), [true, false, true]);
    says(&puzzles[1], "after it");
}

#[test]
fn a_tried_move_gets_a_first_look_and_then_the_verdict_of_explain() {
    let project = Project::init("--no-games");
    let server = project.serve("");
    let mut client = server.client();
    let position = client.get("position?moves=f3+e5+g4+Qh4").is(200);
    assert_eq!([&position["legal"], &position["moves"][3]["san"]], [&json!([]), &json!("Qh4#")]);
    client.get("position?moves=e5").is(400);
    client.post("verdict", json!({"moves": ""})).is(400);

    let mut ask = |deep, hide_answer| {
        let question = json!({"fen": LOOSE, "moves": "Rb8", "color": "white", "deep": deep, "hide_answer": hide_answer});
        client.post("verdict", question).is(200)
    };
    let [first, deep, again] = [ask(false, true), ask(true, false), ask(false, false)];
    assert_eq!([&first["provisional"], &deep["provisional"]], [true, false]);
    assert_eq!([&deep["class"], &deep["reply"]["san"]], ["blunder", "Rxb8"]);
    assert_eq!(
        [&first, &deep].map(|it| it["text"].as_str().unwrap().contains("Nxg4")),
        [false, true]
    );
    assert_eq!(again, deep);
    let explained =
        client.post("explain", json!({"fen": LOOSE, "ask": ["Rb8"], "brief": true})).is(200);
    assert_eq!(explained["candidates"][1]["loss_wp"], deep["loss_wp"]);
}

#[test]
fn training_asks_for_a_build_only_while_the_games_have_had_none() {
    let asks = |it: Project| it.pirc("train").succeeds().stderr.contains("first run `pirc build`");
    assert!(asks(Project::with_games(&games::pgn(0..5))));
    assert!(!asks(Project::built()));
}
