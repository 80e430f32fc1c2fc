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
    assert!(linking().any(|file| file == PDF));
    project.set("pirc.toml", "privacy.links", false);
    project.build("");
    assert_eq!(linking().next(), None);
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
fn a_folder_is_named_without_the_home_folder() {
    let project = Project::blank();
    let folder = project.home().join(format!("{PLAYER} games"));
    let mut init = project.command();
    init.arg("init").arg(folder).args(["--lichess", PLAYER]);
    assert!(project.run(&mut init).succeeds().stdout.contains("\"~/*** games\""));
}
