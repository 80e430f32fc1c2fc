//! Downloads from a mock of chess.com.

use std::fs;

use expect_test::expect;
use serde_json::json;

use super::*;

/// The list of 2024's first months. Its addresses lead to no host, as they must not be followed.
fn list(months: u32) -> Reply {
    let urls: Vec<_> =
        (1..=months).map(|month| format!("/pub/player/x/games/2024/{month:02}")).collect();
    ok(&json!({ "archives": urls }).to_string())
}

fn month(ids: std::ops::Range<u32>) -> String {
    let game = |id| {
        let url = format!("https://www.chess.com/game/live/{id}");
        json!({"url": url, "pgn": format!("[White \"{NAME}\"] 1. e4 *")})
    };
    json!({"games": ids.map(game).collect::<Vec<_>>()}).to_string()
}

#[test]
fn a_month_is_rechecked_until_a_week_after_its_end() {
    let world = World::new(Site::ChessCom);
    assert_eq!(world.last_fetched(), None);
    let tagged = Reply::Send(http(200, "ETag: W/\"v1\"\r\n", &month(3..4)));
    let first = world.run([list(2), ok(&month(1..3)), tagged]);
    assert_eq!(first.result, Ok(3));
    assert!(first.requests[1].starts_with("GET /pub/player/zed_q/games/2024/01 "));
    assert!(first.requests[1].contains("user-agent: pirc/"));
    assert!(!first.requests[1].contains("authorization"));
    assert_eq!(fs::read_to_string(&world.files()[0]).unwrap(), month(1..3));

    // The month has not even ended everywhere, and then the site's data may lag.
    world.set_time("2024-03-08T23:00Z");
    let unchanged = world.run([list(2), Reply::Send(http(304, "", ""))]);
    assert_eq!(unchanged.result, Ok(0));
    assert!(unchanged.requests[1].contains("if-none-match: W/\"v1\""));

    world.set_time("2024-03-09T00:00Z");
    assert_eq!(world.run([list(2), ok(&month(3..5))]).result, Ok(1));
    assert_eq!(world.run([list(2)]).result, Ok(0));
    assert_eq!(world.last_fetched(), Some(world.stage.now()));

    fs::remove_file(&world.files()[0]).unwrap();
    assert_eq!(world.run([list(2), ok(&month(1..3))]).result, Ok(2));
    assert_eq!(world.stored_games(), 4);
}

#[test]
fn a_passing_fault_is_retried_after_the_wait_that_was_asked_for() {
    for (fault, sleeps) in [
        (status(301, "Location: /moved\r\n"), &[][..]),
        (status(429, "Retry-After: 7\r\n"), &[7]),
        (status(503, "Retry-After: Fri, 01 Mar 2024 12:00:30 GMT\r\n"), &[30]),
        (status(500, ""), &[1]),
        (ok("<html>Sign in</html>"), &[1]),
        (Reply::Send(String::new()), &[1]),
        (Reply::Send(cut(&month(1..3))), &[1]),
        (Reply::Stall(String::new()), &[1]),
    ] {
        let run = World::new(Site::ChessCom).run([list(1), fault, ok(&month(1..3))]);
        assert_eq!((run.result, &run.sleeps[..]), (Ok(2), sleeps));
    }
}

#[test]
fn a_broken_month_spares_the_others_and_is_asked_for_again() {
    let world = World::new(Site::ChessCom);
    world.set_time("2025-01-01T00:00Z");
    let broken = [(); 4].map(|()| status(502, ""));
    let run = world.run([list(4)].into_iter().chain(broken).chain([
        status(410, ""),
        status(404, ""),
        ok(&month(1..2)),
    ]));
    expect![[r#"
        cannot download 2024-01 from chess.com: the site is in trouble (HTTP 502)
          hint: try again later; what was downloaded is kept"#]]
    .assert_eq(&run.result.unwrap_err());
    assert_eq!((run.sleeps, world.stored_games(), world.last_fetched()), (vec![1, 2, 4], 1, None));
    assert_eq!(world.run([list(4), ok(&month(2..3)), ok(&month(3..4))]).result, Ok(2));
    assert_eq!(world.stored_games(), 3);
}

#[test]
fn a_bad_reply_never_replaces_a_good_one() {
    let world = World::new(Site::ChessCom);
    world.set_time("2024-01-20T00:00Z");
    assert_eq!(world.run([list(1), ok(&month(1..3))]).result, Ok(2));
    assert_eq!(world.run([list(1), ok(&month(0..0))]).result, Ok(0));
    assert!(world.run([list(1)].into_iter().chain([(); 4].map(|()| ok("<html>")))).result.is_err());
    assert_eq!(world.stored_games(), 2);
}

#[test]
fn a_lasting_refusal_is_explained_at_once() {
    let world = World::new(Site::ChessCom);
    let huge = Reply::Send("HTTP/1.1 200 X\r\nContent-Length: 999999999\r\n\r\n".to_owned());
    let scripts = [
        vec![status(404, "")],
        vec![status(429, "Retry-After: 86400\r\n")],
        vec![huge],
        vec![status(410, "")],
        vec![],
    ];
    expect![[r#"
        chess.com has no account of that name
          --> player.toml
          hint: check its spelling
        cannot download the list of months from chess.com: there were too many requests (HTTP 429, asking for a wait of 86400 s)
          hint: try again later; what was downloaded is kept
        cannot download the list of months from chess.com: the reply is too large
          hint: export the games from the site as PGN
        chess.com no longer serves the games of this account
          hint: build without fetching; the games that were downloaded are kept
        chess.com no longer serves the games of this account
          hint: build without fetching; the games that were downloaded are kept"#]]
        .assert_eq(&scripts.map(|script| world.run(script).result.unwrap_err()).join("\n"));
}

#[test]
fn a_damaged_note_is_replaced_and_a_newer_one_is_left_alone() {
    let world = World::new(Site::ChessCom);
    assert_eq!(world.run([list(1), ok(&month(1..3))]).result, Ok(2));
    let note = world.files()[0].with_file_name(".fetch.json");
    fs::write(&note, "{\"form").unwrap();
    assert_eq!(world.run([list(1), ok(&month(1..3))]).result, Ok(0));
    fs::write(&note, "{\"format\":2}").unwrap();
    assert!(world.run([]).result.unwrap_err().starts_with("a newer pirc"));
    assert_eq!(fs::read_to_string(&note).unwrap(), "{\"format\":2}");
}

#[test]
fn the_site_gets_a_contact_and_its_refusal_is_explained() {
    let agent = |world: &World| {
        let run = world.run([status(403, "")]);
        assert!(run.result.unwrap_err().contains("contact = "));
        run.requests[0].lines().find(|it| it.starts_with("user-agent")).unwrap().to_owned()
    };
    let mut world = World::new(Site::ChessCom);
    let origin = world.sites.chesscom.origin.clone();
    let plain = Sites::from_variables(|name| name.ends_with("_URL").then(|| origin.clone()));
    world.sites = plain.clone();
    assert!(
        agent(&world)
            .ends_with("(contact: the owner of the requested account at https://www.chess.com)")
    );
    world.sites = plain.clone().asked_by(Some("zoë@example.org\r\nX: (1)"), false);
    let sent = agent(&world);
    assert!(sent.contains("(contact: zoe@example.org") && sent.ends_with("X:  1 )"), "{sent}");
    world.sites = plain.asked_by(None, true);
    assert!(!agent(&world).contains("contact"), "a scout is not the account's owner");
}
