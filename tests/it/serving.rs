//! What holds for every request: where it may come from, its limits, its caching and its errors.

use serde_json::json;

use crate::harness::{Project, games};

fn project() -> Project {
    Project::with_games(&games::pgn(0..2))
}

#[test]
fn another_sites_page_gets_nothing() {
    let project = project();
    let server = project.serve("");
    let mut owner = server.client();
    let own = server.url.trim_end_matches('/');
    for (header, value, status) in [
        ("host", "chess.example", 403),
        ("host", "localhost.example:80", 403),
        ("host", "192.0.2.1", 403),
        ("host", "localhost:8000", 200),
        ("origin", "http://chess.example", 403),
        ("origin", "http://127.0.0.1:1", 403),
        ("origin", "null", 403),
        ("origin", own, 200),
        ("sec-fetch-site", "cross-site", 403),
    ] {
        owner.get_with("users/me/games", &[(header, value)]).is(status);
        let made = owner.try_send("POST", "games", &[(header, value)], r#"{"opponent": "friend"}"#);
        made.unwrap().is(if status == 200 { 201 } else { status });
    }
    owner
        .get_with("/", &[("sec-fetch-site", "cross-site"), ("sec-fetch-mode", "navigate")])
        .is(200);
    owner.try_send("POST", "games", &[("content-type", "text/plain")], "{}").unwrap().is(415);
    assert_eq!(owner.games("finished=false&color=").len(), 2);
}

#[test]
fn only_a_server_with_accounts_listens_to_other_computers() {
    let project = project();
    for flags in ["--bind 0.0.0.0", "--public-url https://chess.example"] {
        assert!(
            project.pirc(&format!("serve --port 0 {flags}")).fails().contains("needs --accounts")
        );
    }
    let server = project.serve("");
    assert!(project.pirc("serve --port 0").fails().contains("another `pirc serve`"));
    let port = server.url.rsplit(':').next().unwrap().trim_end_matches('/');
    assert!(
        self::project()
            .pirc(&format!("serve --port {port}"))
            .fails()
            .contains("another program uses it")
    );
}

#[test]
fn behind_a_proxy_it_goes_by_its_public_name_and_path() {
    let project = project();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let arguments = format!(
        "serve --json --accounts --open-registration --port {port} --public-url https://chess.example/club"
    );
    let mut process = project.spawn(project.command().args(arguments.split(' ')));
    assert_eq!(
        process.wait_until(|run| run.stdout.ends_with('\n')).json()["url"],
        "https://chess.example/club/"
    );
    let mut client = crate::harness::Client::new(format!("http://127.0.0.1:{port}/club/"));

    let proxied = [
        ("host", "chess.example"),
        ("origin", "https://chess.example"),
        ("x-forwarded-for", "192.0.2.1"),
    ];
    let made = client.try_send("POST", "games", &proxied, r#"{"opponent": "friend"}"#).unwrap();
    for part in ["HttpOnly", "SameSite=Lax", "Secure", "Path=/club/"] {
        assert!(made.header("set-cookie").contains(part), "{part}");
    }
    client.get_with("/metrics", &proxied).is(403);
    client.get_with("/healthz", &[("host", "other.example")]).is(403);

    let mut attempt = |forwarded: &str| {
        let body = r#"{"name": "Ann", "password": "wrong"}"#;
        client.try_send("POST", "sign-in", &[("x-forwarded-for", forwarded)], body).unwrap().status
    };
    assert!((0..30).any(|made_up| attempt(&format!("198.51.100.{made_up}, 192.0.2.1")) == 429));
    assert_eq!(attempt("192.0.2.2"), 401);
}

#[test]
fn every_file_of_the_pages_is_served_under_the_base_path_and_the_policy() {
    let project = project();
    let server = project.serve("--base-path chess/club/");
    let mut owner = server.client();
    let public = concat!(env!("CARGO_MANIFEST_DIR"), "/web/public/");
    for entry in
        walkdir::WalkDir::new(public).into_iter().flatten().filter(|it| it.path().is_file())
    {
        let file = entry.path().to_str().unwrap().strip_prefix(public).unwrap();
        let reply = owner.get(&format!("/{}", file.trim_end_matches("index.html")));
        assert_eq!(reply.text, std::fs::read_to_string(entry.path()).unwrap(), "{file}");
        assert!(
            reply
                .header("content-security-policy")
                .starts_with("default-src 'none'; script-src 'self';")
        );
    }
    owner.url = server.url.replace("chess/club/", "");
    assert_eq!(
        owner.get("/chess/club?replay=a&ply=1").header("location"),
        "/chess/club/?replay=a&ply=1"
    );
    owner.get("users/me").is(404);
}

#[test]
fn an_answer_that_has_not_changed_is_not_sent_again() {
    let project = project();
    let server = project.serve("");
    let mut owner = server.client();
    let game = owner.start("friend");
    let paths = ["users/me/games".to_owned(), format!("{game}/history"), format!("{game}/pgn")];
    let tags = paths.clone().map(|path| owner.get(&path).header("etag").to_owned());
    for status in [304, 200] {
        for (path, tag) in paths.iter().zip(&tags) {
            let reply = owner.get_with(path, &[("if-none-match", &format!("\"other\", W/{tag}"))]);
            assert_eq!((reply.status, reply.text.is_empty()), (status, status == 304), "{path}");
        }
        owner.act(&game, "e4");
    }
    assert!(
        owner
            .get(&paths[2])
            .header("content-disposition")
            .starts_with("attachment; filename=\"pirc-")
    );
    let metrics = owner.get("/metrics").text;
    assert!(
        metrics.contains("_count{route=\"/api/v1/games/{id}/pgn\",status=\"304\"} 1\n"),
        "{metrics}"
    );
    assert!(
        metrics.contains("pirc_played_games 1\n") && !metrics.contains(&game["games/".len()..])
    );
}

#[test]
fn a_bad_request_gets_its_error_as_json() {
    let project = project();
    let server = project.serve("");
    let mut owner = server.client();
    let game = owner.start("friend");
    for (path, status) in [
        ("nothing", 404),
        ("games/..%2f..%2fplayer.toml/pgn", 404),
        ("games/%ff", 400),
        ("games", 405),
    ] {
        owner.get(path).is(status);
    }
    for ply in ["1", "-1", "x", "99999999999999999999"] {
        owner.get(&format!("{game}/pgn?ply={ply}")).is(400);
    }
    owner.try_send("POST", "games", &[], "{").unwrap().is(400);
    for (body, status) in [
        (json!({"fen": "8/8/8/8/8/8/8/8 w - -"}), 400),
        (json!({"fen": "k7/8/8/8/8/8/8/K7 w - -"}), 409),
        (json!({"level": 7}), 422),
        (json!({"colour": "white"}), 422),
        (json!({"name": "\u{202e}Ann"}), 400),
        (json!({"name": "x".repeat(17_000)}), 413),
    ] {
        owner.post("games", body).is(status);
    }
    assert_eq!(owner.games("finished=false"), [game]);
}

#[test]
fn a_client_that_asks_too_much_is_told_when_to_come_back() {
    let project = project();
    let server = project.serve("--accounts --open-registration -j1");
    let mut member = server.member("Ann");
    let analyses = [(); 2].map(|()| format!("{}/analysis", member.start("computer")));
    project.replace(
        "rules/budgets.toml",
        "nodes = 10_000, depth = 8",
        "nodes = 9_000_000_000, depth = 0",
    );
    drop(server);
    let server = project.serve("--accounts --open-registration -j1");
    member.url.clone_from(&server.url);
    member.post(&analyses[0], json!({})).is(200);
    member.post(&analyses[1], json!({})).is(429);

    // A new cookie does not make a new guest's allowance.
    let mut replies =
        (0..2000).map(|_| server.client().post("games", json!({"opponent": "friend"})));
    let refused = replies.find(|reply| reply.status != 201).unwrap();
    refused.is(429);
    assert!((1..=10).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    member.start("friend");
}
