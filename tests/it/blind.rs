//! Blind chess on the server and in the terminal, and its bots against each other.

use fastrand::Rng;
use serde_json::{Value, json};
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::harness::{Client, Project, Reply, rounds};

fn start(client: &mut Client, wish: Value) -> String {
    format!("blind/games/{}", client.post("blind/games", wish).is(201)["id"].as_str().unwrap())
}

fn attempt(client: &mut Client, game: &str, text: &str) -> Reply {
    client.post(&format!("{game}/tries"), json!({"move": text}))
}

#[test]
fn two_friends_play_and_then_replay() {
    let project = Project::init("--no-games");
    let server = project.serve("--accounts --open-registration");
    let (mut ann, mut guest, mut other) =
        (server.member("Ann"), server.client(), server.member("Eve"));
    let game = start(&mut ann, json!({"color": "white"}));
    guest.post(&format!("{game}/join"), json!({"name": "Bob"})).is(200);
    other.post(&format!("{game}/join"), json!({})).is(409);
    attempt(&mut other, &game, "e4").is(403);
    attempt(&mut guest, &game, "e5").is(409);
    for (white, black) in [("f3", "e6"), ("d4", "Bb4")] {
        attempt(&mut ann, &game, white).is(200);
        attempt(&mut guest, &game, black).is(200);
    }
    for (text, code) in [("dxe5", "illegal_move"), ("a3", "wont_help")] {
        assert_eq!(attempt(&mut ann, &game, text).is(422)["error"]["code"], code);
    }
    // Asking for the other colour gives one's own.
    let views = [(&mut ann, ""), (&mut guest, "?color=white"), (&mut other, "")];
    let fens = views.map(|(client, query)| {
        client.get(&format!("{game}{query}")).is(200)["view"]["fen"].clone()
    });
    assert_eq!(
        fens,
        [
            "8/8/8/8/3P4/5P2/PPP1P1PP/RNBQKBNR w",
            "rnbqk1nr/pppp1ppp/4p3/8/1b6/8/8/8 w",
            "8/8/8/8/8/8/8/8 w"
        ]
    );
    assert_eq!(other.get("blind/games").is(200)["games"], json!([]));
    assert_eq!(ann.get("blind/games").is(200)["games"][0]["black"], "Bob");

    attempt(&mut ann, &game, "resign").is(200);
    let replay = &game["blind/".len()..];
    assert_eq!([ann.games(""), guest.games("")], [[replay], [replay]]);
    assert!(guest.get(&format!("{replay}/pgn")).text.contains("1. f3 e6 2. d4 Bb4+ 0-1"));
    ann.send("DELETE", replay, json!({})).is(204);
    guest.send("DELETE", replay, json!({})).is(204);
    ann.until(&game, |it| it["error"]["code"] == "not_found");
    assert!(project.files().keys().all(|file| !file.starts_with("training/blind/")));
}

#[test]
fn a_bot_goes_on_after_a_kill_and_shows_its_beliefs_at_the_end() {
    let project = Project::init("--no-games");
    let mut server = project.serve("");
    let game = start(&mut server.client(), json!({"bot": "tracker", "color": "white"}));
    for (number, text) in [(1, "Nf3"), (2, "a3")] {
        attempt(&mut server.client(), &game, text).is(200);
        drop(server);
        server = project.serve("");
        let state = server.client().until(&game, |it| it["view"]["turn"] == "white");
        assert_eq!(
            (state["view"]["heard"].as_array().unwrap().len(), &state["opened"]),
            (2 * number, &Value::Null)
        );
    }
    let end = attempt(&mut server.client(), &game, "resign").is(200);
    let thoughts = end["opened"]["thoughts"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(
            thoughts.iter().map(|it| (it["ply"].as_u64().unwrap(), it["belief"].is_string()))
        ),
        [(1, true), (3, true)]
    );
}

/// All that the rules have the moderator say of a move.
fn announced(position: &Chess, played: Move) -> impl PartialEq + use<> {
    let next = position.clone().play(played).unwrap();
    (position.them() & !next.us(), played.is_castle(), played.is_promotion(), next.is_check())
}

#[test]
fn games_that_differ_only_in_what_is_hidden_give_the_same_bytes_on_every_route() {
    for seed in 0..rounds(2) {
        let projects = [(); 2].map(|()| Project::init("--no-games"));
        let server = projects[0].serve("--accounts --open-registration");
        let mut people = [server.member("Ann"), server.member("Bob"), server.client()];
        let game = start(&mut people[0], json!({"color": "white"}));
        people[1].post(&format!("{game}/join"), json!({})).is(200);
        drop(server);
        let files =
            projects[0].files().into_iter().filter(|(file, _)| file.starts_with("training/"));
        files.for_each(|(file, bytes)| projects[1].write(&file, bytes));
        let servers =
            projects.each_ref().map(|project| project.serve("--accounts --open-registration"));
        let at = |twin: usize, who: usize| {
            let mut client = people[who].clone();
            client.url.clone_from(&servers[twin].url);
            client
        };

        let (id, watcher) = (&game["blind/games/".len()..], seed as usize % 2);
        let own = ["", "?color=white", "?color=black"].map(|query| format!("{game}{query}"));
        let ordinary = ["", "/history", "/pgn", "/pgn?ply=1", "/analysis"]
            .map(|rest| format!("games/{id}{rest}"));
        let lists = [
            "blind/games",
            "users/me",
            "users/me/games",
            "users/me/openings",
            "archive/games",
            "tutor",
            "findings",
        ];
        let paths = Vec::from_iter(own.into_iter().chain(ordinary).chain(lists.map(String::from)));
        let (mut rng, mut boards) = (Rng::with_seed(seed), [Chess::default(), Chess::default()]);
        for ply in 0..30 {
            let [mut ones, mut others] = boards.each_ref().map(Position::legal_moves);
            rng.shuffle(&mut ones);
            rng.shuffle(&mut others);
            ones.sort_by_key(|it| !it.is_capture());
            let uci = |it: Move| it.to_uci(CastlingMode::Standard).to_string();
            let mut pairs = ones.iter().flat_map(|&a| others.iter().map(move |&b| [a, b]));
            let Some(pair) = pairs.find(|&[a, b]| {
                (ply % 2 != watcher || uci(a) == uci(b))
                    && announced(&boards[0], a) == announced(&boards[1], b)
            }) else {
                break;
            };
            if ply == 1 - watcher {
                attempt(&mut at(0, ply), &game, ["a2b3", "a7b6"][ply]).is(422);
            }
            let answers = [0, 1].map(|twin| {
                boards[twin].play_unchecked(pair[twin]);
                attempt(&mut at(twin, ply % 2), &game, &uci(pair[twin])).is(200)
            });
            if answers.iter().any(|it| !it["opened"].is_null()) {
                break;
            }
            assert!(ply % 2 != watcher || answers[0] == answers[1]);
            for (who, path) in
                [watcher, 2].into_iter().flat_map(|who| paths.iter().map(move |path| (who, path)))
            {
                let [one, other] = [0, 1].map(|twin| {
                    let mut reply = at(twin, who).get(path);
                    reply.headers.remove("date");
                    (reply.status, reply.headers, reply.text)
                });
                assert_eq!(one, other, "seed {seed}, ply {ply}: {path}");
            }
        }
        assert!(
            boards[0].board() != boards[1].board() && boards[0].fullmoves().get() > 5,
            "seed {seed}"
        );
        for rest in ["analysis", "feed", "join"] {
            let [one, other] =
                [0, 1].map(|twin| at(twin, watcher).post(&format!("games/{id}/{rest}"), json!({})));
            assert!(one.status >= 400 && one.text == other.text, "{rest}");
        }
        projects[0].pirc(&format!("explain --game {id} --ply 1")).fails();
        let call = |tool| json!({"jsonrpc": "2.0", "id": tool, "method": "tools/call", "params": {"name": tool, "arguments": {"game_id": id}}});
        let client = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        let hello = json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": client});
        projects[0]
            .write("calls", format!("{hello}\n{}\n{}\n", call("get_board"), call("get_game_pgn")));
        let replies =
            projects[0].run(projects[0].command_in("exec \"$@\" <calls").arg("mcp")).json_lines();
        assert_eq!(
            replies.iter().filter(|it| it["result"]["isError"] == true).count(),
            2,
            "{replies:?}"
        );
    }
}

#[test]
fn a_game_in_the_terminal_needs_no_project() {
    let project = Project::blank();
    project.write("typed", "exd3\nexd3\nhello\nNf3\ntries\n");
    let run =
        project.run(project.command_in("exec \"$@\" <typed").args(["blind", "play"])).succeeds();
    let (during, after) = run.stdout.rsplit_once("Black moved.").unwrap();
    for said in [
        "Your try e2d3 cannot be played.",
        "That still cannot be played.",
        "is not a move",
        "You played g1f3.",
    ] {
        assert!(during.contains(said), "{said}\n{run}");
    }
    assert!(!during.contains(" q ") && after.contains(" q "), "{run}");
    assert!(
        after.contains("f3g5")
            && after.contains("Black won by resignation")
            && after.contains("1. Nf3 "),
        "{run}"
    );
}

fn selfplay(project: &Project, arguments: &str) -> (Vec<u64>, u64) {
    let run = project.pirc(&format!("blind selfplay {arguments} --json")).succeeds().json();
    let wins: Vec<u64> = serde_json::from_value(run["wins"].clone()).unwrap();
    assert_eq!(wins[0] + wins[1] + run["draws"].as_u64().unwrap(), run["games"]);
    assert!(run["seconds_per_move"].is_f64());
    (wins, run["games"].as_u64().unwrap())
}

#[test]
fn each_bot_beats_the_one_below() {
    let project = Project::blank();
    for arguments in ["casual random --mode vanilla --games 10", "tracker casual --games 4"] {
        let (wins, games) = selfplay(&project, arguments);
        assert!(2 * wins[0] > games && wins[1] == 0, "{arguments}: {wins:?}");
    }
}

#[test]
fn a_seed_gives_the_same_games_with_the_colours_in_turn() {
    let project = Project::blank();
    let moves = |seed| {
        selfplay(&project, &format!("casual random --games 2 --seed {seed} --transcripts out"));
        [1, 2].map(|number| {
            let game: Value =
                serde_json::from_str(&project.read(&format!("out/game-00{number}.json"))).unwrap();
            let side = ["White", "Black"][number - 1];
            assert!(game["pgn"].as_str().unwrap().contains(&format!("[{side} \"casual\"]")));
            game[side.to_lowercase()].clone()
        })
    };
    assert!(moves(7) == moves(7) && moves(7) != moves(8));
}

#[test]
fn a_finished_blind_game_cannot_be_undone() {
    let project = Project::init("--no-games");
    let server = project.serve("");
    let mut owner = server.client();
    let id =
        owner.post("blind/games", json!({"bot": "random", "color": "white"})).is(201)["id"].clone();
    let game = format!("games/{}", id.as_str().unwrap());
    owner.post(&format!("blind/{game}/tries"), json!({"move": "resign"})).is(200);
    assert_eq!(owner.act(&game, "undo").is(409)["error"]["code"], "was_blind");
    assert_eq!(owner.get(&game).is(200)["live"]["blind"], true);
}

#[test]
#[cfg(unix)]
fn an_engine_that_dies_gives_away_no_hidden_piece() {
    let project = Project::init("--no-games");
    let engine = project.home().join("die-2");
    let script = "#!/bin/sh\nwhile read -r line; do case $line in 'position fen '*' b '*) exit 1;; esac; \
                  echo \"$line\"; done | \"$REAL_ENGINE\"\n";
    std::fs::write(&engine, script).unwrap();
    std::fs::set_permissions(&engine, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let server = project.serve("--engine ../die-2");
    let mut owner = server.client();
    let id = owner.post("blind/games", json!({"bot": "tracker", "color": "white"})).is(201)["id"]
        .clone();
    let game = format!("blind/games/{}", id.as_str().unwrap());
    owner.post(&format!("{game}/tries"), json!({"move": "e4"})).is(200);
    let trouble = &owner.until(&game, |it| it["bot"]["trouble"].is_object())["bot"]["trouble"];
    assert!(!trouble.to_string().contains("rnbqkbnr"), "{trouble}");
}
