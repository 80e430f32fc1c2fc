//! A server for several people: who may see and change what.

use serde_json::{Value, json};

use crate::harness::{PASSWORD, Project, assert_private, games};

const FILE: &str = "training/accounts.json";

fn credentials(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD})
}

#[test]
fn nobody_lists_changes_or_deletes_anothers_games() {
    let project = Project::with_games(&games::pgn(0..2));
    let server = project.serve("--accounts --open-registration");
    let (mut ann, mut guest) = (server.member("Ann"), server.client());
    let game = ann.start("friend");
    let before = ann.act(&game, "e4").is(200);
    guest.start("friend");
    for (mut other, status) in [(server.member("Bob"), 403), (guest, 403), (server.client(), 401)] {
        for action in ["e5", "undo", "resign", "draw", "decline"] {
            other.act(&game, action).is(status);
        }
        other.send("DELETE", &game, json!({})).is(status);
        other.post(&format!("{game}/feed"), json!({})).is(status);
        for path in ["users/me/games", "users/me", "archive/games", "users", "/metrics"] {
            assert!(!other.get(path).text.contains(&game["games/".len()..]), "{path}");
        }
        // Whoever has been given its id may watch.
        assert_eq!(other.get(&game).is(200)["live"]["yours"], json!([]));
    }
    assert_eq!((ann.get(&game).is(200), ann.games("")), (before, vec![game.clone()]));
    assert_eq!(game.len(), "games/".len() + 128 / 4);
}

#[test]
fn the_projects_games_and_findings_are_the_owners_alone() {
    let project = Project::built();
    let server = project.serve("--accounts --open-registration");
    let (mut first, mut owner) = (server.member("First"), server.client());
    let with_key = |key: &str| json!({"name": "Ann", "password": PASSWORD, "owner_key": key});
    owner.post("users", with_key("guessed")).is(403);
    owner.post("users", with_key(server.owner_key.as_ref().unwrap())).is(201);
    first.post("sign-in", with_key(server.owner_key.as_ref().unwrap())).is(403);

    let (game, finding) = (owner.games("").remove(0), &project.printed()[0]);
    let hidden = ["", "/history", "/pgn", "/analysis"].map(|rest| (format!("{game}{rest}"), 404));
    let barred = [
        "findings".into(),
        "brochure.pdf".into(),
        "users".into(),
        "tutor".into(),
        format!("findings/{finding}/why"),
        format!("users/me/games?finding={finding}"),
    ];
    for (path, status) in hidden.into_iter().chain(barred.map(|path| (path, 403))) {
        assert_eq!(owner.get(&path).status, 200, "{path}");
        first.get(&path).is(status);
        server.client().get(&path).is(if status == 403 { 401 } else { 404 });
    }
    assert_eq!(first.get("users/me/openings").is(200), json!({"openings": []}));
    assert!(first.games("").is_empty());
    let conversation = owner.post("tutor", json!({"start": "lesson"})).is(200);
    first.post("tutor", json!({"start": "lesson"})).is(403);
    first.post(&format!("tutor/{}", conversation["id"].as_str().unwrap()), json!({})).is(403);

    drop(server);
    assert_eq!(project.serve("--accounts --open-registration").owner_key, None);
    let server = project.serve("--accounts --open-registration --new-owner");
    (first.url, owner.url) = (server.url.clone(), server.url.clone());
    first
        .post(
            "sign-in",
            json!({"name": "first", "password": PASSWORD, "owner_key": server.owner_key}),
        )
        .is(200);
    assert_eq!((first.games("").len(), owner.games("").len()), (60, 0));
}

#[test]
fn a_sign_in_survives_a_restart_and_is_refused_once_it_has_expired() {
    let project = Project::with_games(&games::pgn(0..2));
    let mut server = project.serve("--accounts --open-registration");
    let mut ann = server.member(games::PLAYER);
    let game = ann.start("friend");
    let stored = project.read(FILE);
    assert!(
        stored.contains("$argon2id$")
            && !stored.contains(PASSWORD)
            && !stored.contains(&ann.cookies["pirc_sign_in"])
    );
    assert_private("the terminal", &server.process.so_far().stderr);

    for (expires, status) in [("2999-01-01T00:00:00Z", 200), ("2001-01-01T00:00:00Z", 401)] {
        drop(server);
        let mut roll: Value = serde_json::from_str(&stored).unwrap();
        roll["accounts"][0]["sign_ins"][0]["expires"] = expires.into();
        project.write(FILE, roll.to_string());
        server = project.serve("--accounts --open-registration");
        ann.url.clone_from(&server.url);
        ann.get("users/me/games").is(status);
        ann.act(&game, "draw").is(status);
    }
    ann.post("games", json!({})).is(401);
    ann.post("sign-in", credentials(games::PLAYER)).is(200);
    assert_eq!(ann.games(""), [game]);

    let mut stolen = ann.clone();
    ann.send("DELETE", "sign-in", json!({})).is(204);
    stolen.get("users/me/games").is(401);
}

#[test]
fn registering_has_its_rules_and_guessing_is_slowed() {
    let project = Project::with_games(&games::pgn(0..2));
    let server = project.serve("--accounts --open-registration --max-users 2");
    let (mut zoe, mut other) = (server.member("Zoë"), server.client());
    other.post("users", credentials(" ZOE")).is(409);
    other.post("games", json!({"name": "zoe"})).is(409);
    other.post("users", json!({"name": "Bob", "password": "short"})).is(400);
    other.post("users", credentials("")).is(400);
    server.member("Bob");
    assert_eq!(other.post("users", credentials("Cy")).is(403)["error"]["code"], "full");

    let mut elsewhere = zoe.clone();
    let change = |password| json!({"password": password, "new_password": "another one"});
    zoe.send("PUT", "users/me/password", change("guessed")).is(401);
    zoe.send("PUT", "users/me/password", change(PASSWORD)).is(204);
    zoe.get("users/me/games").is(200);
    elsewhere.get("users/me/games").is(401);

    let guess = |_| other.post("sign-in", json!({"name": "Bob", "password": "guessed"})).status;
    assert_eq!((0..20).map(guess).find(|&status| status != 401), Some(429));
    other.post("sign-in", credentials("bob")).is(429);
}

#[test]
fn a_deleted_account_takes_its_games_and_leaves_its_name_on_shared_ones() {
    let project = Project::with_games(&games::pgn(0..2));
    let server = project.serve("--accounts --open-registration");
    let (mut ann, mut bob, mut owner) =
        (server.member("Ann"), server.member("Bob"), server.client());
    let (alone, shared) = (ann.start("friend"), ann.start("friend"));
    bob.post(&format!("{shared}/join"), json!({})).is(200);
    ann.send("DELETE", "users/me", json!({"password": "guessed"})).is(401);
    ann.send("DELETE", "users/me", json!({"password": PASSWORD})).is(204);

    bob.get(&alone).is(404);
    let kept = bob.get(&shared).is(200);
    assert_eq!(
        [&kept["game"]["white"]["name"], &kept["result"], &kept["termination"]],
        ["Ann", "0-1", "abandoned"]
    );
    assert!(server.member("Ann").games("").is_empty());

    owner
        .post("users", json!({"name": "Cy", "password": PASSWORD, "owner_key": server.owner_key}))
        .is(201);
    let users = owner.get("users").is(200);
    let [bobs, anns] =
        [0, 1].map(|index| format!("users/{}", users["users"][index]["id"].as_str().unwrap()));
    let reset = json!({"password": PASSWORD, "new_password": "a new start"});
    bob.send("PUT", &format!("{anns}/password"), reset.clone()).is(403);
    bob.send("DELETE", &anns, json!({"password": PASSWORD})).is(403);
    owner.send("PUT", &format!("{bobs}/password"), reset).is(204);
    bob.post("sign-in", json!({"name": "Bob", "password": "a new start"})).is(200);
    owner.send("DELETE", &bobs, json!({"password": PASSWORD})).is(204);
    bob.get("users/me/games").is(401);
    owner.get(&shared).is(404);
    assert!(!project.files().keys().any(|file| file.starts_with("training/games/")));
}

#[test]
fn a_guests_game_goes_unless_an_account_has_it() {
    let project = Project::with_games(&games::pgn(0..2));
    let server = project.serve("--accounts --open-registration");
    let (mut guest, mut newcomer) = (server.client(), server.client());
    let (kept, shared, lone) =
        (newcomer.start("friend"), guest.start("friend"), guest.start("friend"));
    newcomer.post("users", credentials("Ann")).is(201);
    newcomer.post(&format!("{shared}/join"), json!({})).is(200);
    assert_eq!(guest.games(""), [lone.clone(), shared.clone()]);

    drop(server);
    let server = project.serve("--accounts --open-registration --anonymous-game-ttl 1s");
    (guest.url, newcomer.url) = (server.url.clone(), server.url.clone());
    guest.until(&lone, |answer| answer["error"]["code"] == "not_found");
    assert_eq!(newcomer.games(""), [shared, kept]);
}

#[test]
fn accounts_that_cannot_be_read_are_left_as_they_are() {
    let project = Project::with_games(&games::pgn(0..2));
    for (text, cause) in
        [(r#"{"format": 2}"#, "newer pirc"), (r#"{"format": 1, "accounts": "xq_rival"#, "damaged")]
    {
        project.write(FILE, text);
        assert!(project.pirc("serve --port 0 --accounts").fails().contains(cause));
        assert_eq!(project.read(FILE), text);
    }
}

#[test]
fn registering_takes_an_invitation_which_serves_once() {
    let project = Project::init("--no-games");
    let server = project.serve("--accounts");
    let mut owner = server.client();
    owner
        .post("users", json!({"name": "Ann", "password": PASSWORD, "owner_key": server.owner_key}))
        .is(201);
    let [first, second, third] =
        [(); 3].map(|()| owner.post("invitations", json!({})).is(201)["invitation"].clone());
    assert!(!project.read(FILE).contains(first.as_str().unwrap()));
    drop(server);
    let mut roll: serde_json::Value = serde_json::from_str(&project.read(FILE)).unwrap();
    roll["invitations"][1]["expires"] = "2020-01-01T00:00:00Z".into();
    project.write(FILE, roll.to_string());

    let server = project.serve("--accounts");
    let mut member = server.client();
    let mut register = |name: &str, invitation: &serde_json::Value| {
        member.post("users", json!({"name": name, "password": PASSWORD, "invitation": invitation}))
    };
    // A stranger does not even learn that a name is taken.
    for key in [&json!(null), &json!("guess"), &second] {
        assert_eq!(register("Ann", key).is(403)["error"]["code"], "no_invitation");
    }
    register("Ann", &first).is(409);
    register("Bob", &first).is(201);
    register("Cy", &first).is(403);
    owner.url.clone_from(&server.url);
    owner.send("DELETE", "invitations", json!({})).is(204);
    register("Cy", &third).is(403);
    member.post("invitations", json!({})).is(403);
}
