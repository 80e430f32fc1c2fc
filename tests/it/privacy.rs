//! No name or private path is shown. The harness checks the terminal in every test.

use std::os::unix::fs::PermissionsExt;

use crate::harness::games::{self, PLAYER, RIVAL};
use crate::harness::{PDF, Project, assert_private};

/// Games with links, in a folder and a file that are named after their players.
fn exported() -> Project {
    let project = Project::blank();
    let linked = games::each(pirc::demo::PGN)[games::BASE].iter().zip(1000..).fold(
        String::new(),
        |pgn, (game, id)| {
            let tags = format!("[Site \"https://lichess.org/link{id}\"]\n[Annotator \"{PLAYER}\"]");
            pgn + &game.replace("[Site \"?\"]", &tags)
        },
    );
    project.write(&format!("../{PLAYER}/{PLAYER}_vs_{RIVAL}1.pgn"), linked);
    let broken = format!("[White \"{RIVAL}1\"]\n[Black \"{PLAYER}\"]\n\n1. e4 {RIVAL}1 *\n");
    project.write(&format!("../{PLAYER}/{RIVAL}1 again.pgn"), broken);
    project
}

#[test]
fn no_output_has_a_name_or_a_private_path() {
    let (project, base) = (exported(), Project::built());
    let folder = project.home().join(PLAYER);
    let mut init = project.command();
    init.args(["init", "--repertoire", "pirc-kid", "--games"]).arg(folder);
    project.run(&mut init).succeeds();
    // The evaluations hold no names, so one project's serve another.
    for (file, bytes) in base.files() {
        if file.starts_with("rules/") || file == "store/evaluations.redb" {
            project.write(&file, bytes);
        }
    }

    let build = project.pirc("build -v").succeeds();
    assert!(build.stderr.contains("***/*** again.pgn:4:7"), "{build}");
    assert!(project.why("-v brochure").contains("***/***_vs_***.pgn: 60 games"));
    let id = &project.printed()[0];
    for command in ["games", "status -v", "doctor", "draft", &format!("why -v {id}")] {
        project.pirc(command).succeeds();
        project.pirc(&format!("{command} --json")).succeeds();
    }

    let shareable = ["results/", "reports/", "content/", "store/evaluations"];
    for (file, bytes) in project.files() {
        assert_private("a file's name", &file);
        if shareable.iter().any(|start| file.starts_with(start)) {
            assert_private(&file, &String::from_utf8_lossy(&bytes));
        }
    }
    let printed = project.pdf_text();
    assert!(printed.contains("Stockfish"));
    assert_private(PDF, &printed);

    let linking = || {
        let has_link = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("lichess.org/link");
        project
            .outputs()
            .into_iter()
            .filter(move |(_, bytes)| has_link(bytes))
            .map(|(file, _)| file)
    };
    assert_eq!(linking().next(), None);
    let example = &project.facts()["positions"][0]["examples"][0];
    let viewer = format!("localhost:7472/?replay={}&ply=", example["game"].as_str().unwrap());
    assert!(String::from_utf8_lossy(&project.outputs()[PDF]).contains(&viewer));

    project.set("pirc.toml", "privacy.links", true);
    project.build("");
    assert!(linking().any(|file| file == PDF));

    project.write("rules/repertoires/mine.toml", "based_on = \"pirc-kid\"");
    project.write("pirc.toml", "repertoire = \"mine\"");
    assert!(project.build("facts").run.stderr.contains("--> results/pirc-kid-facts.json"));
}

#[test]
fn the_file_with_the_names_is_private_and_ignored() {
    let project = Project::init(&format!("--lichess {PLAYER}"));
    assert!(project.read("player.toml").contains(PLAYER));
    assert_eq!(project.path("player.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let ignored = project.read(".gitignore");
    assert!(["/player.toml", "/games/", "/store/"].iter().all(|path| ignored.contains(path)));
}

#[test]
fn whatever_holds_a_name_is_its_owners_alone() {
    let project = Project::with_games(&games::pgn(0..3));
    let assert_closed = || {
        let is_closed =
            |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o077 == 0;
        let named = project.files().into_iter();
        let named = named.filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(PLAYER));
        let named: Vec<String> = named.map(|(file, _)| file).collect();
        assert!(named.contains(&"store/project.redb".to_owned()));
        for file in named {
            let top = file.split('/').next().unwrap();
            assert!(is_closed(&project.path(&file)) || is_closed(&project.path(top)), "{file}");
        }
    };
    project.build("games");
    assert_closed();

    // As an earlier pirc left it, or a copy from a USB stick.
    std::fs::copy(project.path("store/project.redb"), project.path("store/project.redb.damaged-1"))
        .unwrap();
    let opened =
        std::process::Command::new("chmod").args(["-R", "a+rX"]).arg(project.path("")).status();
    assert!(opened.unwrap().success());
    project.pirc("games").succeeds();
    assert_closed();
}

#[test]
fn a_mistake_in_the_file_with_the_names_is_not_quoted() {
    let project = Project::with_games("");
    for text in [
        format!("names = [{PLAYER}]"),
        format!("{PLAYER} = true"),
        format!("names = {{ {PLAYER} = 1 }}"),
        format!("chesscom = [\"{PLAYER} and me\"]"),
        format!("games = [\"/{PLAYER}/gone\"]"),
    ] {
        project.write("player.toml", &text);
        assert!(project.pirc("build").fails().contains("player.toml"), "{text}");
    }
}

#[test]
fn a_suggested_command_runs_as_printed_and_shows_no_name() {
    let home = Project::blank();
    for folder in ["demo", "Rook's $games", "-x", "../my chess", &format!("../{PLAYER} games")] {
        let project = home.path(folder);
        let player =
            if folder == "demo" { vec!["--demo"] } else { vec!["--no-games", "--player", PLAYER] };
        let mut init = home.command();
        let whole = std::path::absolute(&project).unwrap();
        let said = home.run(init.arg("init").arg(whole).args(player)).succeeds().stdout;
        let printed = said.split("Next: pirc ").nth(1).unwrap();
        let flag = printed.split(" train ").next().unwrap().split(" build ").next().unwrap();
        assert!(!flag.contains('*'), "{said}");

        // A hint's command has the flag too.
        let mut why = home.command_in(&format!("exec \"$1\" {flag} why brochure"));
        let hint = format!("run `pirc {flag} build` first");
        assert!(home.run(&mut why).fails().contains(&hint), "{folder}");
    }
}
