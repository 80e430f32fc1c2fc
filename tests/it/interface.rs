//! Snapshots of what scripts rely on. A line of them may be added, but none removed or changed.

use std::collections::BTreeSet;

use expect_test::expect_file;
use serde_json::{Value, json};

use crate::harness::{PASSWORD, Project, THRESHOLDS, games};

/// The help of a command, and of each command under it.
fn help(project: &Project, command: &str) -> String {
    let text = project.pirc(&format!("{command} --help")).succeeds().stdout;
    let is_list = |heading: &str| match command {
        "" => heading.ends_with(':') && !heading.starts_with("Options") && heading != "Example:",
        _ => heading == "Commands:",
    };
    let lists = text.split("\n\n").filter_map(|it| it.split_once('\n'));
    let listed = lists.filter(|(heading, _)| is_list(heading)).flat_map(|(_, list)| list.lines());
    let names =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let beneath: String = names.map(|name| help(project, &format!("{command} {name}"))).collect();
    // The options for every command are shown once.
    let own =
        text.split("\n\n").filter(|it| command.is_empty() || !it.starts_with("Options for every"));
    let own = own.take_while(|it| command.is_empty() || !it.starts_with("      --json"));
    format!("$ pirc{command} --help\n{}\n\n{beneath}", Vec::from_iter(own).join("\n\n").trim_end())
}

#[test]
fn the_commands_and_their_flags() {
    expect_file!["snapshots/help.txt"].assert_eq(&help(&Project::blank(), ""));
}

/// Each field that has a value, with its type.
fn shape(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    // A tree is as deep as its answer is long, and the steps are named by what happened to run.
    let path = path.replace(".children[]", "");
    let is_by_step = path.ends_with("steps.ran") || path.ends_with("steps.reused");
    let name = if is_by_step { Some("STEP") } else { path.ends_with("terms").then_some("TERM") };
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| shape(&format!("{path}[]"), item, fields));
            "list"
        }
        Value::Object(entries) => {
            return entries.iter().for_each(|(key, value)| {
                shape(&format!("{path}.{}", name.unwrap_or(key)), value, fields)
            });
        }
    };
    fields.insert(format!("{path}: {kind}\n"));
}

#[test]
fn the_fields_of_the_json() {
    let (project, mut fields) = (Project::built(), BTreeSet::new());
    shape("facts.json ", &project.facts(), &mut fields);
    for line in project.read("reports/errors.jsonl").lines() {
        shape("errors.jsonl ", &serde_json::from_str(line).unwrap(), &mut fields);
    }
    project.write("games/month.pgn", games::pgn(60..66));
    project.set(THRESHOLDS, "severity.flag", 9);
    let why_page = format!("why {}", project.printed()[0]);
    for (name, command) in [
        ("status", "status"),
        ("build", "build facts"),
        ("why", "why facts"),
        ("why ID", &why_page),
        ("explain", "explain --moves e4,e5,Bc4,Nc6,Qh5 --move Nf6"),
        ("games", "games"),
        ("progress", "progress"),
        ("backtest", "backtest"),
        ("cards", "cards"),
        ("train", "train"),
        ("train", "play --color black"),
        ("lesson --list", "lesson --list"),
        ("openings identify", "openings identify e4 d6"),
        ("openings suggest", "openings suggest"),
        ("fetch --openings", "fetch --openings"),
        ("openings search", "openings search pirc"),
        ("openings show", "openings show pirc"),
        ("blind play", "blind play --color black --seed 1"),
        ("blind selfplay", "blind selfplay casual random --games 1"),
        ("draft", "draft"),
        ("doctor", "doctor"),
        ("allow", "allow"),
        ("store verify", "store verify"),
        ("store gc", "store gc"),
        ("store export", "store export all.pirc"),
        ("store import", "store import all.pirc"),
        ("archive import", "archive import games/month.pgn"),
        ("init", "init ../other --demo"),
    ] {
        for value in project.pirc(&format!("{command} --json")).succeeds().json_lines() {
            shape(&format!("{name} "), &value, &mut fields);
        }
    }
    let sharp = project.pirc("explain --moves e4,e6,d4,d5,e5 --deep --json").succeeds().json();
    shape("explain ", &sharp, &mut fields);
    // Whether `doctor` has a note depends on the computer.
    fields.retain(|field| !field.starts_with("doctor .checks[].notes[]"));
    // And whether the opponent's first move has a name depends on chance.
    fields.retain(|field| !field.starts_with("train .board.opening"));
    expect_file!["snapshots/json.txt"].assert_eq(&String::from_iter(fields));
}

#[test]
fn the_fields_of_the_api() {
    let (project, mut fields) = (Project::built(), BTreeSet::new());
    project.write("model.pgn", "[Event \"E\"]\n[Date \"1858\"]\n{ First. } 1. e4 { Then. } 1-0");
    project.pirc("archive import model.pgn --source S --licence L").succeeds();
    let server = project.serve("--accounts --open-registration");
    let mut owner = server.client();
    let credentials = json!({"name": "Ann", "password": PASSWORD, "owner_key": server.owner_key});
    shape("sign-in ", &owner.post("users", credentials).is(201), &mut fields);
    shape("invitation ", &owner.post("invitations", json!({})).is(201), &mut fields);
    server.member("Bob");
    let member = owner.get("users").is(200)["users"][1]["id"].take();
    owner.send("PUT", &format!("users/{}/pupil", member.as_str().unwrap()), json!({})).is(204);
    let work = json!({"kind": "position", "fen": "8/8/8/4k3/8/8/3KP3/8 w - - 0 1"});
    owner
        .post("club/assignments", json!({"players": [member], "work": work, "due": "2099-01-01"}))
        .is(201);
    let finding = format!("finding={}", project.printed()[0]);
    let (imported, played) = (owner.games(&finding).remove(0), owner.start("friend"));
    shape("error ", &owner.act(&played, "e5").is(422), &mut fields);
    owner.act(&played, "draw").is(200);
    let blind = owner.post("blind/games", json!({"color": "white"})).is(201);
    let blind = format!("blind/games/{}", blind["id"].as_str().unwrap());
    for tried in ["exd3", "e4"] {
        owner.post(&format!("{blind}/tries"), json!({"move": tried}));
    }
    let model =
        format!("games/{}", owner.get("archive/games").is(200)["games"][0]["id"].as_str().unwrap());
    for (name, path) in [
        ("users", "users"),
        ("users/me", "users/me"),
        ("openings", "users/me/openings"),
        ("list", &format!("users/me/games?limit=1&{finding}")),
        ("list", "archive/games"),
        ("game", &imported),
        ("game", &played),
        ("game", &model),
        ("analysis", &format!("{imported}/analysis")),
        ("findings", "findings"),
        ("repertoire", "repertoire?moves=e4"),
        ("tutor", "tutor"),
        ("project", "project"),
        ("pages", "pages"),
        ("engine", "engine"),
        ("club", "club"),
        ("blind", &blind),
        ("blind list", "blind/games"),
    ] {
        shape(&format!("{name} "), &owner.get(path).is(200), &mut fields);
    }
    // A finding has the fields of facts.json, and a summary those of a list's row.
    let mut known = BTreeSet::new();
    shape("findings .findings[]", &project.facts()["positions"][0], &mut known);
    shape("findings .findings[]", &project.facts()["positions"][1], &mut known);
    fields.retain(|it| {
        !known.contains(it) && !it.contains(".summary.") && !it.starts_with("game .game.")
    });
    expect_file!["snapshots/api.txt"].assert_eq(&String::from_iter(fields));
}

#[test]
fn completions_and_manual_pages_know_every_command() {
    let project = Project::blank();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            project.pirc(&format!("completions {shell}")).succeeds().stdout.contains("backtest")
        );
    }
    project.pirc("manual man").succeeds();
    assert!(project.read("man/pirc.1").contains("pirc\\-build(1)"));
    assert!(project.read("man/pirc-store-verify.1").contains("repair"));
}
