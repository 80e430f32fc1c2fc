//! A coach and their pupils on one server.

use std::collections::BTreeMap;
use std::io::Cursor;

use serde_json::{Value, json};

use crate::harness::games::{self, PLAYER};
use crate::harness::{Client, PASSWORD, Project, Server};

const MATE: &str = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30";

struct Pupil {
    id: String,
    client: Client,
}

fn coach(server: &Server) -> Client {
    let mut coach = server.client();
    coach
        .post(
            "users",
            json!({"name": "Coach", "password": PASSWORD, "owner_key": server.owner_key}),
        )
        .is(201);
    coach
}

/// Who has asked for a build of these games.
fn pupil(server: &Server, coach: &mut Client, name: &str, pgn: &str) -> Pupil {
    let invitation = coach.post("invitations?pupil=true", json!({})).is(201)["invitation"].take();
    let mut client = server.client();
    let account = client
        .post("users", json!({"name": name, "password": PASSWORD, "invitation": invitation}))
        .is(201);
    client.upload(pgn, PLAYER).is(200);
    client.send("PATCH", "project", json!({"repertoire": "pirc-kid"})).is(200);
    Pupil { id: account["id"].as_str().unwrap().to_owned(), client }
}

fn assign(coach: &mut Client, players: &[&String], work: Value) -> crate::harness::Reply {
    let assignment =
        json!({"players": players, "work": work, "due": "2099-01-01", "note": "Look twice."});
    coach.post("club/assignments", assignment)
}

fn files_of(project: &Project, pupil: &Pupil) -> BTreeMap<String, Vec<u8>> {
    let mut files = project.files();
    files.retain(|file, _| file.contains(&pupil.id) && !file.contains("/store/"));
    files
}

/// Each method and path that `src/ui/serve/api/mod.rs` has.
fn routes() -> Vec<(String, String)> {
    let each = include_str!("../../src/ui/serve/api/mod.rs").split(".route(\"/").skip(1).flat_map(
        |route| {
            let (path, handlers) = route.lines().next().unwrap().split_once('"').unwrap();
            let methods = ["get", "post", "put", "patch", "delete"].into_iter();
            let methods = methods.filter(move |it| {
                [" ", "."].iter().any(|before| handlers.contains(&format!("{before}{it}(")))
            });
            methods.map(move |it| (it.to_uppercase(), path.to_owned()))
        },
    );
    each.collect()
}

/// A request that the route would take, about `other` wherever it can be.
fn body(method: &str, path: &str, other: &Pupil) -> Value {
    match (method, path) {
        (_, "users" | "sign-in") => json!({"name": "Secret Ann", "password": "not her password"}),
        (_, "users/me" | "users/me/password") => json!({"password": "not his password"}),
        (_, "users/{id}" | "users/{id}/password") => {
            json!({"password": PASSWORD, "new_password": "taken over"})
        }
        (_, "games") => json!({"opponent": "friend"}),
        (_, "games/{id}/actions") => json!({"action": "resign"}),
        (_, "blind/games/{id}/tries") => json!({"move": "resign"}),
        (_, "explain" | "verdict") => json!({"moves": "e4"}),
        (_, "tutor") => json!({"start": "cards"}),
        (_, "tutor/{id}") => json!({"say": "show"}),
        (_, "project") => json!({"since": "2001"}),
        (_, "project/accounts") => json!({"site": "lichess", "name": "nobody"}),
        (_, "pages") => json!({"order": []}),
        (_, "pages/{id}") => json!({"title": "Taken over"}),
        (_, "pages/{id}/keeping") => json!({"keeping": "dropped"}),
        (_, "club/assignments") => {
            json!({"players": [other.id], "work": {"kind": "position", "fen": MATE}, "due": "2099-01-01"})
        }
        _ => json!({}),
    }
}

#[test]
fn on_no_route_does_a_pupil_read_or_change_anothers_data() {
    let project = Project::built();
    let server = project.serve("--accounts");
    let mut coach = coach(&server);
    let hers = games::pgn(games::BASE).replace(games::RIVAL, "secret_rival");
    let mut ann = pupil(&server, &mut coach, "Secret Ann", &hers);
    let mut bob =
        pupil(&server, &mut coach, "Bob", &games::played("1. e4 d6 2. d4 Nf6 3. Nc3 g6", 1..3));
    ann.client.built();
    bob.client.until("project", |it| it["build"].is_null());

    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let page = text(&ann.client.get("pages").is(200)["pages"][0]["id"]);
    ann.client.send("PATCH", &format!("pages/{page}"), json!({"title": "Secret title"})).is(200);
    let assignment =
        text(&assign(&mut coach, &[&ann.id], json!({"kind": "page", "id": page})).is(201)["id"]);
    let sitting = text(&ann.client.post("tutor", json!({"start": "cards"})).is(200)["id"]);
    let game = ann.client.games("").remove(0).replace("games/", "");
    let ids = [&ann.id, &page, &assignment, &sitting, &game];
    let (before, account) = (files_of(&project, &ann), ann.client.get("users/me").is(200));

    // What the coach gets shows that the requests are sound, and that the secrets could be seen.
    let is_told = |text: &str| {
        ["secret", "look twice"].iter().any(|it| text.to_lowercase().contains(it))
            || ids.iter().any(|id| text.contains(*id))
    };
    let (routes, mut told_the_coach) = (routes(), 0);
    assert!(routes.len() > 55, "{routes:?}");
    for (method, route) in &routes {
        for id in &ids[..if route.contains("{id}") { ids.len() } else { 1 }] {
            let path = route.replace("{id}", id).replace("{player}", &ann.id);
            let body =
                if method == "GET" { String::new() } else { body(method, route, &ann).to_string() };
            let send =
                |client: &Client| client.clone().try_send(method, &path, &[], &body).unwrap();
            // He would only sign himself out.
            if (&**method, &**route) == ("DELETE", "sign-in") {
                continue;
            }
            for reply in
                [&bob.client, &bob.client.about(&ann.id), &server.client().about(&ann.id)].map(send)
            {
                assert!(
                    ![415, 422, 500].contains(&reply.status),
                    "{method} {route}: {}",
                    reply.text
                );
                let is_echo = route.ends_with("why") && reply.status == 404;
                assert!(is_echo || !is_told(&reply.text), "{method} {route}: {:.300}", reply.text);
                let is_hers = route.contains("{id}") || route.starts_with("club");
                assert!(!is_hers || reply.status >= 400, "{method} {route}");
                let is_her_file = |bytes: &Vec<u8>| !bytes.is_empty() && *bytes == reply.bytes;
                assert!(!before.values().any(is_her_file), "{method} {route}");
            }
            told_the_coach +=
                usize::from(method == "GET" && is_told(&send(&coach.about(&ann.id)).text));
        }
    }
    assert!(told_the_coach >= 8, "{told_the_coach}");
    assert!(files_of(&project, &ann) == before);
    assert_eq!(ann.client.get("users/me").is(200), account);
    ann.client.post(&format!("tutor/{sitting}"), json!({})).is(200);
    coach.about(&ann.id).post("tutor", json!({"start": "cards"})).is(403);
    for outside in ["..", "%2e%2e", "nobody"] {
        coach.about(outside).get("project").is(404);
    }
}

#[test]
fn the_coach_sees_assigns_and_prints_and_a_kill_loses_nothing() {
    let project = Project::built();
    let server = project.serve("--accounts");
    let mut coach = coach(&server);
    let [mut ann, mut bob] =
        ["Ann #1 *", "Bob"].map(|name| pupil(&server, &mut coach, name, &games::pgn(games::BASE)));
    for pupil in [&mut ann, &mut bob] {
        pupil.client.built();
    }
    assert_eq!(server.process.so_far().searches.len(), 0, "the club's evaluations serve all");
    let roster = coach.get("club").is(200);
    assert_eq!(roster["in_common"][0]["players"].as_array().unwrap().len(), 2);
    project.write("../all.pdf", coach.get("club/brochures.pdf").bytes);
    let read =
        std::process::Command::new("pdftotext").arg(project.path("../all.pdf")).arg("-").output();
    let all = String::from_utf8(read.unwrap().stdout).unwrap();
    let pages = Vec::from_iter(all.split_terminator('\u{c}'));
    let his = pages.iter().position(|page| page.contains("Bob")).unwrap();
    assert!(
        pages[0].contains("Ann #1 *") && pages[his].contains("37 games") && his % 2 == 0,
        "{all}"
    );

    let both = [&ann.id, &bob.id];
    for work in [
        json!({"kind": "position", "fen": "8/8"}),
        json!({"kind": "drill", "topic": "x"}),
        json!({"kind": "page", "id": "habit-00000000"}),
    ] {
        assert_eq!(assign(&mut coach, &both, work).is(400)["error"]["field"], "work");
    }
    let id =
        assign(&mut coach, &both, json!({"kind": "position", "fen": MATE})).is(201)["id"].take();
    let page = json!({"kind": "page", "id": roster["players"][0]["pages"][0][0]});
    assign(&mut coach, &[&ann.id], page).is(201);
    let sat = ann.client.post("tutor", json!({"start": "next"})).is(200);
    assert_eq!(sat["screen"]["paragraphs"][0], "Your coach says: Look twice.");
    ann.client
        .post(&format!("tutor/{}", sat["id"].as_str().unwrap()), json!({"say": "Rd8#"}))
        .is(200);
    let sat = ann.client.post("tutor", json!({"start": "next"})).is(200);
    for _ in 0..8 {
        ann.client
            .post(&format!("tutor/{}", sat["id"].as_str().unwrap()), json!({"say": "show"}))
            .is(200);
    }

    drop(server);
    let server = project.serve("--accounts");
    coach.url = server.url.clone();
    let [hers, his] = [0, 1].map(|at| coach.get("club").is(200)["players"][at].take());
    let done =
        [0, 1].map(|at| &hers["assignments"][at]["done"]).map(|it| json!([it["right"], it["of"]]));
    assert_eq!((done, &hers["work"]["answers"]), ([json!([1, 1]), json!([0, 1])], &json!(2)));
    assert_eq!((&his["assignments"][0]["id"], &his["assignments"][0]["done"]), (&id, &Value::Null));
    coach
        .send(
            "DELETE",
            &format!("club/players/{}/assignments/{}", bob.id, id.as_str().unwrap()),
            json!({}),
        )
        .is(204);
    assert_eq!(coach.get("club").is(200)["players"][1]["assignments"], json!([]));
}

#[test]
fn a_pupil_leaves_with_a_project_that_opens_by_itself() {
    let project = Project::built();
    let server = project.serve("--accounts --open-registration");
    let mut coach = coach(&server);
    let mut ann = pupil(&server, &mut coach, "Ann", &games::pgn(games::BASE));
    ann.client.built();
    ann.client.get("tutor").is(200);
    let played = ann.client.start("friend");
    ann.client.act(&played, "a3").is(200);
    assert!(!coach.about(&ann.id).games("").contains(&played));

    let home = Project::blank();
    zip::ZipArchive::new(Cursor::new(ann.client.get("users/me/data.zip").bytes))
        .unwrap()
        .extract(home.home())
        .unwrap();
    std::fs::rename(home.home().join("my-chess"), home.path("")).unwrap();
    assert!(home.read("played-at-the-club.pgn").contains("1. a3"));
    assert!(
        home.path("training/tutor/cards.json").exists()
            && !home.path("training/accounts.json").exists()
    );
    home.build("facts");
    assert_eq!(home.printed(), project.printed());

    ann.client.post("project/build", json!({})).is(200);
    ann.client.send("DELETE", "users/me", json!({"password": PASSWORD})).is(204);
    coach.until("club", |_| project.path("training/players").read_dir().unwrap().count() == 0);
    assert_eq!(coach.get("club").is(200)["players"], json!([]));

    // Whoever merely registers has no project, until the owner makes them a pupil.
    let mut member = server.member("Bob");
    member.get("project").is(403);
    let id = coach.get("users").is(200)["users"][1]["id"].take();
    coach.send("PUT", &format!("users/{}/pupil", id.as_str().unwrap()), json!({})).is(204);
    assert_eq!(member.get("project").is(200)["games"], 0);
}
