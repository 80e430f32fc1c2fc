//! The tutor through a pipe and in a real terminal, with its clock stopped.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::harness::{Project, RUBRIC, games};

const START: &str = "2026-03-01T09:00:00Z";
const CARDS: &str = "training/tutor/cards.json";
/// The bishop on g4 can be taken.
const LOOSE: &str = "2r3k1/5ppp/8/8/6b1/4N3/5PPP/1R4K1_w_-_-_0_30";

pub fn at(hours: i64) -> Timestamp {
    START.parse::<Timestamp>().unwrap().checked_add(SignedDuration::from_hours(hours)).unwrap()
}

impl Project {
    /// The screens of a command that is given these lines, so many hours after the start.
    #[track_caller]
    pub fn sit(&self, hours: i64, arguments: &str, lines: &[&str]) -> Vec<Value> {
        let mut command = self.command_in(r#"printf %s "$TYPED" | "$@""#);
        command.env("TYPED", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
        command.env("PIRC_NOW", at(hours).to_string()).env("TZ", "UTC");
        self.run(command.arg("--json").args(arguments.split(' ').map(|it| it.replace('_', " "))))
            .succeeds()
            .json_lines()
    }

    fn cards(&self, hours: i64) -> Value {
        self.sit(hours, "cards", &[]).remove(0)
    }
}

fn newcomer() -> Project {
    Project::init("--no-games")
}

pub fn said(screen: &Value) -> String {
    Vec::from_iter(screen["paragraphs"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()))
        .join(" ")
}

#[track_caller]
pub fn says(screen: &Value, part: &str) {
    assert!(said(screen).contains(part), "`{part}` in {screen}");
}

/// With one card, from a blunder.
fn with_a_card() -> Project {
    let project = newcomer();
    project.sit(0, &format!("play --fen {LOOSE}"), &["Rb8", "resign"]);
    project
}

#[test]
fn a_newcomer_gets_a_gentle_game_then_a_lesson_and_a_plan() {
    let project = newcomer();
    let game = project.sit(0, "train", &["e5", "hint", "E4", "undo", "quit"]);
    assert_eq!(
        (&game[0]["title"], &game[0]["board"]["view"]),
        (&json!("Game against level 400"), &json!("white"))
    );
    assert!(game[1]["problem"].as_str().unwrap().contains("not legal"));
    assert_eq!(game[2]["board"]["keys"].as_array().unwrap().len(), 1);
    assert!(
        game[3]["board"]["moves"].as_str().unwrap().starts_with("1.e4 ")
            && game[4]["board"]["moves"] == ""
    );

    let rest =
        project.sit(0, "train", &["r", "resign", "", "", "Ra5", "a1a6", "", "bxh6", "", "Qa4", ""]);
    says(&rest[0], "goes on");
    assert!(rest[1]["problem"].is_string());
    says(&rest[2], "Black won by resignation");
    assert_eq!(rest[3]["title"], "Lesson: Rook, bishop and queen");
    says(&rest[5], "Not Ra5");
    ["2 of 3 right", "Chess: ", "Load: ", "Motivation: "]
        .iter()
        .for_each(|part| says(&rest[11], part));
    let training = &project.sit(24, "progress", &[])[0]["training"];
    assert_eq!([&training["games"], &training["lessons"], &training["streak"]], [1, 1, 1]);
    assert_eq!(project.sit(48, "progress", &[])[0]["training"]["streak"], 0);
    assert!(
        project
            .pirc("progress --markdown")
            .succeeds()
            .stdout
            .contains("- 2026-03-01: Lesson \"Rook")
    );
}

#[test]
fn a_blunder_brings_undo_the_threat_a_card_a_puzzle_and_a_second_try() {
    let project = newcomer();
    let lines = ["Rb8", "puzzle", "show", "", "undo", "resign", "again", "Rb8", "Nxg4"];
    let screens = project.sit(0, &format!("play --elo 900 --fen {LOOSE}"), &lines);
    ["30.Rb8 is a blunder. Take it back?", "Rxb8", "one of your cards"]
        .iter()
        .for_each(|part| says(&screens[1], part));
    assert_eq!(
        screens[1]["board"]["arrows"],
        json!([{"from": "c8", "to": "b8", "kind": "threat"}])
    );
    assert_eq!(
        (&screens[2]["title"], &screens[5]["board"]["fen"]),
        (&json!("A puzzle like it"), &json!(LOOSE.replace('_', " ")))
    );
    says(&screens[6], "30.Rb8 (a blunder; better Nxg4)");
    says(&screens[8], "the old mistake");
    says(&screens[9], "Nxg4 is right");
    let pgn = project.files().into_iter().find(|(file, _)| file.ends_with(".pgn")).unwrap().1;
    assert!(String::from_utf8(pgn).unwrap().contains("[Black \"Stockfish level 900\"]"));
    assert_eq!(project.serve("").client().games("result=loss").len(), 1);
}

#[test]
fn a_smaller_mistake_is_asked_about_and_a_decided_game_is_left_in_peace() {
    let project = newcomer();
    project.remove(RUBRIC);
    let screens = project.sit(
        0,
        "play --fen rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R_b_KQkq_-_1_2",
        &["h6", "to stop Ng5", "go"],
    );
    says(&screens[1], "What did you have in mind?");
    says(&screens[2], "Better is");
    assert_eq!(screens[2]["choices"][0]["label"], "Try again");
    says(&screens[3], "White plays");
    let won = project.sit(0, "play --fen 6k1/5ppp/8/8/8/8/5PPP/1QQ1R1K1_w_-_-_0_30", &["Qxh7+"]);
    assert!(
        said(&won[1]).starts_with("Black plays")
            && project.cards(0)["cards"].as_array().unwrap().len() == 1
    );
}

#[test]
fn a_vice_is_named_and_a_gambit_is_called_by_its_name() {
    let project = newcomer();
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R_w_KQkq_-_2_3";
    let vice = project.sit(0, &format!("play --fen {fen}"), &["Bd3", "unsure"]);
    let heard = said(&vice[1]) + &said(&vice[2]);
    assert!(heard.contains("blocks the d-pawn") && !heard.contains("good move"), "{heard}");
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR_w_KQkq_-_0_2";
    let gambit = project.sit(0, &format!("play --fen {fen}"), &["f4"]);
    says(&gambit[1], "2.f4 is theory, the King's Gambit.");
}

#[test]
fn the_last_words_name_their_move_once_the_board_has_left_it() {
    let (short, long) = (with_a_card(), with_a_card());
    long.replace(CARDS, r#""answer": "Nxg4""#, r#""answer": "Nxg4 h5 Ne3""#);
    says(&long.sit(24, "cards --review", &["Nxg4", "Ne3"])[2], "Back to move 30.");
    let words = said(&short.sit(24, "cards --review", &["Nxg4"])[1]);
    assert!(words.contains("Nxg4 is right") && !words.contains("Back to"), "{words}");
}

#[test]
fn sixty_days_give_the_schedule() {
    let project = with_a_card();
    let (mut reviewed, mut hour) = (Vec::new(), 0);
    // The player looks in twice a day, and is wrong at the third review.
    while hour <= 60 * 24 {
        if project.cards(hour)["due"] == 1 {
            project.sit(hour, "train", &[if reviewed.len() == 2 { "h3" } else { "e3g4" }]);
            reviewed.push(hour);
        }
        hour += if hour % 24 == 0 { 4 } else { 20 };
    }
    let hours: Vec<i64> =
        reviewed.iter().scan(0, |last, &hour| Some(hour - std::mem::replace(last, hour))).collect();
    // The failed card is due after 4 hours, and waits for the next morning.
    assert_eq!(hours, [4, 24, 72, 20, 24, 72, 7 * 24, 14 * 24, 30 * 24]);
    // Seven answers at once have raised the ease to 3.2.
    let card = &project.cards(hour)["cards"][0];
    assert_eq!(
        (&card["interval_hours"], &card["due"]),
        (&json!(96 * 24), &json!(at(reviewed[8] + 96 * 24)))
    );
}

#[test]
fn a_kill_in_a_review_loses_nothing_and_several_processes_lose_nothing_either() {
    let project = with_a_card();
    let mut command = project.command_in(
        r#"mkfifo ../typed; (echo h3; exec sleep 60) > ../typed & exec "$@" < ../typed"#,
    );
    let mut review =
        project.spawn(command.env("PIRC_NOW", at(5).to_string()).args(["train", "--json"]));
    review.wait_until(|run| run.stdout.contains("Not h3"));
    drop(review);
    assert_eq!(project.cards(5)["cards"][0]["reviews"], json!([{"at": at(5), "grade": 1}]));

    std::thread::scope(|scope| {
        for _ in 0..4 {
            let mut command = project.command_in(r#"printf 'show\n\nshow\n\nshow\n' | "$@""#);
            let running = project.spawn(command.args(["puzzle", "mate"]));
            scope.spawn(|| running.finish().succeeds());
        }
    });
    assert_eq!(project.read("training/tutor/journal.json").matches("\"puzzle\"").count(), 12);

    project.write(CARDS, "{\"format\": 2}");
    assert!(project.pirc("train").fails().contains("newer pirc"));
    assert_eq!(project.read(CARDS), "{\"format\": 2}");
}

#[test]
fn a_finding_has_a_card_that_rotates_and_falls_due_when_the_mistake_returns() {
    let project = Project::built();
    let page = project.facts()["positions"][0].clone();
    let card = |hours| {
        project.cards(hours)["cards"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["finding"] == page["id"])
            .unwrap()
            .clone()
    };
    // Each card is a line, which is played by the answers that the tutor shows on the way.
    let review = |hours| {
        let mut sitting = project.sitting(hours, "cards --review");
        let prompts = card(hours)["prompts"].as_array().unwrap().clone();
        let men =
            |it: &Value| it["fen"].as_str().map(|fen| fen.split(' ').next().map(str::to_owned));
        let at = loop {
            match prompts.iter().position(|it| men(it) == men(&sitting.screen["board"])) {
                Some(at) => break at,
                None if sitting.offers("show") => sitting.say("show"),
                None => sitting.say("next"),
            };
        };
        sitting.say(prompts[at]["answer"].as_str().unwrap());
        sitting.find_the_rest();
        (at, said(&sitting.screen))
    };
    let (first, words) = review(0);
    assert!(words.contains("comes back in 4 hours"), "{words}");
    assert_eq!([first, review(4).0], [0, 1]);
    assert_eq!(card(5)["due"], json!(at(28)));

    project.write("games/right.pgn", games::played(&games::through(&page, "line_text"), 1..2));
    assert_eq!(card(5)["due"], json!(at(28)));
    project
        .write("games/again.pgn", games::played(&games::through(&page, "refutation_text"), 2..3));
    assert_eq!(card(6)["due"], json!(at(6)));
}

#[test]
fn sparring_steers_into_the_finding_gives_its_verdict_at_once_and_is_not_rated() {
    let project = Project::built();
    let page = project.facts()["positions"][0].clone();
    let server = project.serve("");
    let mut owner = server.client();
    let games =
        page["trend"]["chances"].as_array().unwrap().iter().map(|it| it["game"].as_str().unwrap());
    let histories =
        Vec::from_iter(games.map(|id| owner.get(&format!("games/{id}/history")).is(200)));
    let before = owner.get("tutor").is(200)["progress"].clone();
    let mut sat = owner.post("tutor", json!({"start": "spar", "topic": page["id"]})).is(200);
    let path = format!("tutor/{}", sat["id"].as_str().unwrap());
    // The player repeats what they played in whichever of the finding's games this is.
    while !said(&sat["screen"]).contains("This was the test") {
        assert!(!sat.to_string().contains(page["title"].as_str().unwrap()));
        let board = &sat["screen"]["board"];
        let mut steps = histories.iter().flat_map(|it| it["moves"].as_array().unwrap().windows(2));
        let own =
            steps.find(|pair| pair[0]["fen"] == board["fen"]).map(|pair| pair[1]["uci"].clone());
        let say = if board["legal"] == json!([]) {
            json!("go")
        } else {
            own.expect("it has left the finding's games")
        };
        sat = owner.post(&path, json!({ "say": say })).is(200);
    }
    says(&sat["screen"], page["title"].as_str().unwrap());
    let end = owner.post(&path, json!({"say": "resign"})).is(200);
    says(&end["screen"], "came from your real opponents.");
    assert!(end["screen"]["board"].is_object());
    let after = owner.get("tutor").is(200)["progress"].clone();
    assert_eq!([&after["rating"], &after["level"]], [&before["rating"], &before["level"]]);

    says(&project.sit(0, "play --spar 1", &["h5"])[1], "you have left the line");
    assert!(newcomer().pirc("play --spar").fails().contains("sparring needs real games"));
}

#[test]
fn each_position_of_a_card_has_its_own_words() {
    let project = Project::built();
    project.cards(0);
    let deck: Value = serde_json::from_str(&project.read(CARDS)).unwrap();
    let cards = deck["cards"].as_array().unwrap().iter();
    let others = Vec::from_iter(cards.flat_map(|card| &card["prompts"].as_array().unwrap()[1..]));
    assert!(!others.is_empty());
    for prompt in others {
        let [fen, text, answer] = ["fen", "text", "answer"].map(|it| prompt[it].as_str().unwrap());
        let dots = if fen.contains(" b ") { "..." } else { "." };
        let numbered = format!("{}{dots}{answer}", fen.rsplit(' ').next().unwrap());
        assert!(text.contains(&numbered), "{fen}: {text}");
    }
}

#[test]
fn cards_go_to_anki_and_to_paper_as_text() {
    let project = with_a_card();
    let markup = "<b>#text(red)[\\\"\\t";
    project.replace(CARDS, "\"text\": \"", &format!("\"text\": \"{markup}"));
    project.pirc("cards --anki --worksheet").succeeds();
    let anki = project.read("results/cards-anki.txt");
    let mut reader = csv::ReaderBuilder::new();
    let notes: Vec<_> = reader
        .delimiter(b'\t')
        .comment(Some(b'#'))
        .has_headers(false)
        .from_reader(anki.as_bytes())
        .into_records()
        .flatten()
        .collect();
    assert!(anki.starts_with("#separator:Tab\n") && notes.len() == 1 && notes[0].len() == 3);
    assert!(notes[0][0].contains("<svg") && notes[0][1].contains("30.Nxg4</b><br>&lt;b&gt;#text"));
    let text = std::process::Command::new("pdftotext")
        .arg(project.path("results/worksheet.pdf"))
        .arg("-")
        .output()
        .unwrap();
    let text = String::from_utf8(text.stdout).unwrap();
    let (tasks, answers) = text.split_once('\u{c}').unwrap();
    assert!(
        tasks.contains("White to move")
            && !tasks.contains("Nxg4")
            && answers.contains("Nxg4")
            && answers.contains("<b>#text")
    );
}

#[test]
fn puzzles_come_from_the_players_games_and_from_a_file() {
    let project = Project::built();
    says(&project.sit(0, "puzzle own", &[])[0], "In your game you played");
    let row = "x1,6k1/5ppp/8/8/8/8/5PPP/3RR1K1 b - - 0 1,g8h8 d1d8,700,1,1,1,oneMove,,\n";
    project.write("p.csv", format!("{row}{}", row.replace("x1", "x2").replace("d1d8", "d1h8")));
    let import = |added: u8| {
        let run = project.pirc("puzzle --import p.csv --json").succeeds();
        assert!(run.stderr.contains("p.csv:2"));
        assert_eq!(
            run.json(),
            json!({"added": added, "known": 1 - added, "skipped": 1, "more": false})
        );
    };
    import(1);
    import(0);
    says(&project.sit(0, "puzzle one move", &["Re8#"])[1], "Re8# is right");
    assert!(project.pirc("puzzle frok").fails().contains("`fork`"));
}

#[test]
fn the_full_list_of_openings_is_offered_where_it_is_needed() {
    let project = newcomer();
    assert!(
        Project::blank()
            .pirc("openings identify 1. e4 d6")
            .succeeds()
            .stdout
            .contains("Pirc Defense")
    );
    assert_eq!(
        project.pirc("openings suggest --color black --json").succeeds().json()["suggestions"][0]["color"],
        "black"
    );
    for command in ["search pirc", "show B07", "quiz pirc"] {
        assert!(
            project.pirc(&format!("openings {command}")).fails().contains("pirc fetch --openings")
        );
    }
    says(&project.sit(0, "openings quiz", &[])[0], "Which move makes it");
    project.pirc("fetch --openings").succeeds();
    assert_eq!(
        project.pirc("openings show b07 --json").succeeds().json()["moves"],
        "1. e4 d6 2. d4 Nf6"
    );
    says(&project.sit(0, "openings quiz", &["g6", "Nf6"])[2], "That is B07");
}

#[test]
#[cfg(unix)]
fn a_lesson_and_a_game_in_a_terminal_of_80_by_24() {
    use std::time::{Duration, Instant};

    let project = newcomer();
    let tmux = |script: &str| {
        project.run(&mut project.command_in(&format!("tmux -u -S ../tmux {script}"))).stdout
    };
    let sees = |part: &str| {
        let started = Instant::now();
        while !tmux("capture-pane -p").contains(part) {
            assert!(
                started.elapsed() < Duration::from_secs(120),
                "`{part}` in\n{}",
                tmux("capture-pane -p")
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    tmux(
        r#"new -d -x 80 -y 24 env -u PIRC_ENGINE timeout 300 sh -c '"$0" lesson check; read -r line' "$@""#,
    );
    for (keys, part) in [
        ("", "Enter for go"),
        ("Enter", "Check: 1 of 3"),
        ("bxe2 BSpace 1 Enter", "Bxe1 is right."),
        ("m Enter", "Motivation:"),
        ("p l Enter", "Your move:"),
        ("e4 Enter", "Black plays"),
        ("C-c", "All is saved."),
    ] {
        tmux(&format!("send {keys}"));
        sees(part);
    }
    tmux("kill-server");
}
