//! A mistake in a file gives the file, the line, the cause and a hint, and loses nothing.

use expect_test::{Expect, expect};
use serde_json::json;

use crate::harness::games::{self, PLAYER, RIVAL};
use crate::harness::{POSITIONS, Project, THRESHOLDS};

/// The build fails and changes no file; once the mistake is mended there is nothing to redo.
#[track_caller]
fn check(file: &str, text: &str, error: Expect) {
    let project = Project::built();
    let good = project.read(file);
    project.write(file, text);
    let without_store =
        || project.files().into_iter().filter(|(file, _)| !file.starts_with("store/"));
    let before: Vec<_> = without_store().collect();
    let run = project.pirc("build --json");
    error.assert_eq(run.fails());
    assert_eq!((run.stdout.as_str(), run.engines), ("", 0));
    assert!(without_store().eq(before));

    project.write(file, good);
    project.build("").assert_idle();
}

#[test]
fn toml_that_does_not_parse() {
    check(
        "pirc.toml",
        "repertoire = \"pirc-kid\"\neffort = quick\n",
        expect![[r#"
        error: string values must be quoted, expected literal string
          --> pirc.toml:2:10
           | effort = quick
           |          ^
          hint: a line looks like `key = 8`, `key = "text"` or `key = ["a", "b"]`
    "#]],
    );
}

#[test]
fn an_unknown_key() {
    check(
        THRESHOLDS,
        "[severity]\nok = 3\nflg = 10\n",
        expect![[r#"
        error: unknown key `severity.flg`
          --> rules/thresholds.toml:3:1
           | flg = 10
           | ^
          hint: the nearest known key is `severity.flag`
    "#]],
    );
}

#[test]
fn a_value_of_the_wrong_kind() {
    check(
        "rules/budgets.toml",
        "[standard]\nscreen = { nodes = -5 }\n",
        expect![[r#"
            error: `standard.screen.nodes` must be a whole number from 1 to 10000000000
              --> rules/budgets.toml:2:20
               | screen = { nodes = -5 }
               |                    ^
              hint: correct it, or delete the line to get the built-in value
        "#]],
    );
}

#[test]
fn a_condition_that_is_no_sentence() {
    let text = "title = \"Mine\"\ncolor = \"black\"\nwhen = [\"I played d6\"]\n";
    check(
        "rules/repertoires/pirc-kid.toml",
        text,
        expect![[r#"
            error: `I played d6` is not a condition
              --> rules/repertoires/pirc-kid.toml:3:8
               | when = ["I played d6"]
               |        ^
              hint: write it like "you played d6 by move 12", "not opponent played Be3 or Bg5", "you opened with e4", "family NAME" or "flag NAME"
        "#]],
    );
}

#[test]
fn json_that_does_not_parse() {
    let text = "{\"positions\": [\n  {\"id\": \"mine\",\n   \"lesson\": \"Say \"check\".\"}\n]}\n";
    check(
        POSITIONS,
        text,
        expect![[r#"
        error: this is not valid JSON: unexpected token
          --> content/positions.json:3:20
           |    "lesson": "Say "check"."}
           |                    ^
          hint: look for a missing comma, quote or bracket just before here; inside text, write \" and \\
    "#]],
    );
}

#[test]
fn a_filter_that_leaves_no_game_says_what_it_removed() {
    check(
        "pirc.toml",
        "repertoire = \"pirc-kid\"\nspeeds = \"rapid\"\n",
        expect![[r#"
        error: no games fit the repertoire pirc-kid: of 60 read, 38 of speed blitz (`speeds` is rapid), 22 played as White
          hint: in pirc.toml, try speeds = "all" or repertoire = "auto", or widen `since` and `until`
    "#]],
    );
}

#[test]
fn another_name_finds_no_games_and_takes_no_side() {
    check(
        "player.toml",
        "names = [\"Cy\"]\n",
        expect![[r#"
        error: no games of yours were found in 1 file: 60 skipped as other players
          hint: check that player.toml has your name as the files spell it
    "#]],
    );
}

#[test]
fn a_bad_game_is_listed_and_the_others_are_read() {
    let project = Project::with_games(&games::pgn(0..2));
    let game = |moves| format!("[White \"{RIVAL}\"]\n[Black \"{PLAYER}\"]\n\n{moves}\n\n");
    let bad = game("1. d4 d5 2. Nf3 Nf6 3. Nd2 *") + &game("1. e4 e5\n2. Ke3 *");
    project.write("games/club.pgn", bad + &games::pgn(2..3));
    project.write("games/month.json", "{\"games\": [\n{\"rules\": \"chess\", \"pgn\": ");

    // A warning is repeated while its cause lasts, though nothing runs the second time.
    let (first, second) = (project.build("games"), project.build("games"));
    second.assert_idle();
    assert_eq!(first.run.stderr, second.run.stderr);
    expect![[r#"
        warning: game 1 is skipped: `Nd2` is ambiguous as White's move 3
          --> games/club.pgn:4:24
          hint: write `Nbd2` or `Nfd2`
        warning: game 2 is skipped: `Ke3` is not legal as White's move 2
          --> games/club.pgn:10:4
          hint: check this move and those before it against the score sheet
        warning: the JSON is cut short, so the games after this point are not read
          --> games/month.json:2:26
          hint: download the games again
    "#]]
    .assert_eq(&first.run.stderr);
    let games = &first.summary["games"];
    assert_eq!((&games["read"], &games["skipped"]), (&json!(3), &json!({"unreadable": 2})));
}

#[test]
#[cfg(target_os = "linux")]
fn what_exceeds_a_limit_is_refused_in_little_memory_and_its_cause_is_named() {
    use std::io::Write;
    let packed = |text: &str| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let game = format!("[White \"{PLAYER}\"]\n[Black \"{RIVAL}\"]\n1. e4 ");
    for (start, filler, cause) in [
        (game.as_str(), "(", "variations are nested more than 200 deep"),
        (&format!("{game}{{"), "x", "a comment is not closed"),
        ("{\"games\":[", "{},", "10,000 records are no games"),
    ] {
        let project = Project::with_games("");
        project.remove(games::BASE_FILE);
        project.write(
            "games/bomb.gz",
            [packed(start), packed(&filler.repeat(1 << 20)).repeat(2)].concat(),
        );
        let mut capped = project.command_in("ulimit -d 100000; exec \"$@\"");
        let run = project.run(capped.env("RAYON_NUM_THREADS", "1").arg("build"));
        assert!(run.fails().contains(cause) && run.fails().contains("--> games/bomb.gz"), "{run}");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let project = Project::built();
    let (outputs, study) = (project.outputs(), "results/pirc-kid-key-positions.pgn");
    project.remove(study);
    std::fs::create_dir(project.path(study)).unwrap();
    expect![[r#"
        error: cannot write results/pirc-kid-key-positions.pgn: a folder has that name
          hint: rename the folder
    "#]]
    .assert_eq(project.pirc("build").fails());
    std::fs::remove_dir(project.path(study)).unwrap();
    project.build("").assert_idle();
    assert!(project.outputs() == outputs);
}
