//! Games played through the server, against Stockfish and against each other.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::{Client, Project, games, rounds};

fn project() -> Project {
    Project::with_games(&games::pgn(0..2))
}

fn has_plies(plies: usize) -> impl Fn(&Value) -> bool {
    move |state| state["game"]["plies"] == plies
}

#[test]
fn stockfish_mates_and_an_undo_clears_the_result() {
    let project = project();
    let server = project.serve("");
    let mut owner = server.client();
    let wish =
        json!({"fen": "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 30", "color": "white", "level": 3500});
    let game =
        format!("games/{}", owner.post("games", wish).is(201)["game"]["id"].as_str().unwrap());
    assert_eq!(owner.act(&game, "Rb9").is(422)["error"]["code"], "illegal_move");
    let moved = owner.act(&game, "Ra1").is(200);
    let mated = owner.get(&format!("{game}?after={}", moved["live"]["revision"])).is(200);
    assert_eq!(
        [&mated["moves"][1]["san"], &mated["result"], &mated["termination"]],
        ["Rxa1#", "0-1", "checkmate"]
    );

    let undone = owner.act(&game, "undo").is(200);
    assert_eq!(
        [&undone["moves"], &undone["result"], &undone["termination"]],
        [&json!([]), &json!("*"), &Value::Null]
    );
    owner
        .post(&format!("{game}/actions"), json!({"action": "move", "move": "h3", "ply": 2}))
        .is(409);
    owner.post(&format!("{game}/feed"), json!({})).is(400);
    owner.send("DELETE", &game, json!({})).is(204);
    owner.get(&game).is(404);
    let imported = owner.games("").remove(0);
    owner.send("DELETE", &imported, json!({})).is(403);
}

#[test]
fn every_level_answers_even_after_a_broken_engine_and_a_restart() {
    let project = project();
    let server = project.serve("--engine false");
    let mut owner = server.client();
    let games = [400, 1200, 1600].map(|level| {
        let state = owner.post("games", json!({"color": "black", "level": level})).is(201);
        format!("games/{}", state["game"]["id"].as_str().unwrap())
    });
    owner.until(&games[0], |state| state["live"]["trouble"]["hint"].is_string());
    drop(server);

    let server = project.serve("-j1");
    let mut owner = server.client();
    games.iter().for_each(|game| drop(owner.until(game, has_plies(1))));
    let searches = server.process.so_far().searches;
    let depths: Vec<_> =
        searches.iter().map(|it| it.split("depth ").nth(1).map(|it| &it[..1])).collect();
    assert_eq!(depths, [Some("1"), Some("4"), None]);
}

#[test]
fn friends_play_by_link_and_get_no_advice_until_the_end() {
    let project = project();
    let server = project.serve("--accounts --open-registration");
    let (mut ann, mut bob) = (server.member("Ann"), server.client());
    let game = ann.start("friend");
    assert_eq!(
        bob.post(&format!("{game}/join"), json!({"name": "Bob"})).is(200)["live"]["yours"],
        json!(["black"])
    );
    server.client().post(&format!("{game}/join"), json!({})).is(409);
    bob.act(&game, "e5").is(409);
    for (white, black) in [("Nf3", "Nf6"), ("Ng1", "Ng8")].repeat(2) {
        ann.act(&game, white).is(200);
        bob.act(&game, black).is(200);
    }
    ann.get(&format!("{game}/analysis")).is(403);
    assert_eq!(ann.get(&game).is(200)["live"]["claim"], "threefold_repetition");
    assert_eq!(ann.act(&game, "draw").is(200)["result"], "1/2-1/2");
    bob.get(&format!("{game}/analysis")).is(200);

    ann.send("DELETE", &game, json!({})).is(204);
    assert_eq!((ann.games(""), bob.games("result=draw")), (vec![], vec![game]));
}

#[test]
fn a_game_feeds_the_analysis_only_on_request_and_is_listed_once() {
    let project = project();
    let read = || project.pirc("games --json").succeeds().json_lines();
    let server = project.serve("");
    let mut owner = server.client();
    let game = owner.start("computer");
    owner.act(&game, "e4").is(200);
    owner.until(&game, has_plies(2));
    owner.act(&game, "resign").is(200);
    assert_eq!(read().len(), 2);

    let note = owner.post(&format!("{game}/feed"), json!({})).is(200);
    assert!(note["note"].as_str().unwrap().contains("once the settings have all speeds"));
    let copy = read().into_iter().find(|it| it["plies"] == 2).unwrap();
    assert_eq!([&copy["color"], &copy["result"]], ["white", "loss"]);
    owner.until(&format!("games/{}", copy["id"].as_str().unwrap()), has_plies(2));
    assert_eq!(owner.games("").len(), 3);
    assert!(!project.files().keys().any(|file| file.contains(&game["games/".len()..][..12])));

    owner.send("DELETE", &game, json!({})).is(204);
    assert_eq!(read().len(), 2);
}

#[test]
fn a_move_that_cannot_be_stored_is_not_made_and_a_damaged_game_is_left_alone() {
    let project = project();
    let server = project.serve("");
    let mut owner = server.client();
    let game = owner.start("friend");
    let [folder, aside] = ["training/games", "aside"].map(|name| project.path(name));
    std::fs::rename(&folder, &aside).unwrap();
    project.write("training/games", "");
    owner.act(&game, "e4").is(500);
    assert_eq!(owner.get(&game).is(200)["moves"], json!([]));
    drop(server);

    project.remove("training/games");
    std::fs::rename(aside, folder).unwrap();
    project.write("training/games/cut.json", "{\"format\": 1, \"id");
    let server = project.serve("");
    server.client().act(&game, "e4").is(200);
    assert!(server.process.so_far().stderr.contains("training/games/cut.json"));
    assert_eq!(project.read("training/games/cut.json"), "{\"format\": 1, \"id");
}

/// What the clients of the next test share.
struct Club {
    url: RwLock<String>,
    acknowledged: AtomicUsize,
    is_closing: AtomicBool,
}

/// Plays random moves for one side, and checks each answer against all that it has been told.
fn play(club: &Club, mut client: Client, game: &str, side: &str, seed: u64) -> Vec<Value> {
    let (mut rng, mut told) = (fastrand::Rng::with_seed(seed), Vec::new());
    while !club.is_closing.load(Relaxed) {
        client.url.clone_from(&club.url.read().unwrap());
        let mut ask = |method, path: &str, body: Value| {
            let body = if body.is_null() { String::new() } else { body.to_string() };
            let reply = client
                .try_send(method, path, &[], &body)
                .ok()
                .filter(|it| ![409, 429].contains(&it.status))?;
            let state = reply.is(200);
            let moves = state["moves"].as_array().unwrap();
            assert!(moves.starts_with(&told), "a move is lost: {told:?} became {moves:?}");
            told.clone_from(moves);
            Some(state)
        };
        let due = ask("GET", game, Value::Null).filter(|state| state["live"]["turn"] == side);
        let made = due.and_then(|state| {
            let chosen = rng.choice(state["live"]["legal"].as_array()?)?;
            ask(
                "POST",
                &format!("{game}/actions"),
                json!({"action": "move", "move": chosen, "ply": state["game"]["plies"]}),
            )
        });
        match made {
            Some(_) => drop(club.acknowledged.fetch_add(1, Relaxed)),
            None => std::thread::sleep(Duration::from_millis(100)),
        }
    }
    told
}

#[test]
fn fifty_clients_lose_no_acknowledged_move_to_a_kill() {
    let project = project();
    let mut server = project.serve("--accounts --open-registration");
    let seats = (0..25).flat_map(|_| {
        let (mut white, mut black) = (server.client(), server.client());
        let game = white.start("friend");
        black.post(&format!("{game}/join"), json!({})).is(200);
        [(white, game.clone(), "white"), (black, game, "black")]
    });
    let seats: Vec<_> = seats.collect();
    let club =
        Club { url: server.url.clone().into(), acknowledged: 0.into(), is_closing: false.into() };
    let kills = rounds(3) as usize;

    std::thread::scope(|scope| {
        let club = &club;
        let players: Vec<_> = (seats.iter().zip(0..))
            .map(|((client, game, side), seed)| {
                scope.spawn(move || play(club, client.clone(), game, side, seed))
            })
            .collect();
        for round in 1..=kills {
            while club.acknowledged.load(Relaxed) < 90 * round
                && !players.iter().any(|it| it.is_finished())
            {
                std::thread::sleep(Duration::from_millis(1));
            }
            // The clients wait meanwhile, since another test's server may get the old port.
            let mut url = club.url.write().unwrap();
            drop(server);
            server = project.serve("--accounts --open-registration");
            url.clone_from(&server.url);
        }
        club.is_closing.store(true, Relaxed);
        for (player, (_, game, _)) in players.into_iter().zip(&seats) {
            let told = player.join().unwrap();
            assert!(
                server.client().get(game).is(200)["moves"].as_array().unwrap().starts_with(&told)
            );
        }
        assert!(!server.process.so_far().stderr.contains("warning"));
    });
    println!("count: {kills} kills of the server among {:?} acknowledged moves", club.acknowledged);
}
