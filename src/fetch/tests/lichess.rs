//! Downloads from a mock of Lichess.

use expect_test::expect;
use serde_json::json;

use super::*;

/// A day of 2024, counted from 0, in Unix milliseconds.
fn ms(day: i64) -> i64 {
    1_704_067_200_000 + day * 86_400_000
}

fn line(day: i64, status: &str) -> String {
    let players = json!({"white": {"user": {"name": NAME}}, "black": {}});
    let game = json!({"id": format!("game{day:04}"), "createdAt": ms(day), "status": status,
                      "players": players, "moves": "e4"});
    format!("{game}\n")
}

fn games(days: &[i64]) -> String {
    days.iter().map(|&day| line(day, "resign")).collect()
}

fn since(request: &str) -> Option<i64> {
    request.split_once("since=")?.1.split([' ', '&']).next()?.parse().ok()
}

#[test]
fn a_later_fetch_overlaps_and_stores_each_game_once() {
    let world = World::new(Site::Lichess);
    let first = world.run([ok(&games(&[1, 2, 40]))]);
    assert_eq!((first.result, since(&first.requests[0])), (Ok(3), None));
    for part in ["/api/games/user/zed_q?sort=dateAsc", "accept: application/x-ndjson", "Bearer set"]
    {
        assert!(first.requests[0].contains(part), "{part}");
    }
    let second = world.run([ok(&games(&[39, 40, 41]))]);
    assert_eq!((second.result, since(&second.requests[0])), (Ok(2), Some(ms(33))));
    assert_eq!(world.stored_games(), 5);

    std::fs::remove_file(&world.files()[0]).unwrap();
    let third = world.run([ok(&games(&[1, 2, 39, 40, 41]))]);
    assert_eq!((third.result, since(&third.requests[0])), (Ok(2), None));
}

#[test]
fn a_long_game_is_waited_for() {
    let world = World::new(Site::Lichess);
    assert_eq!(world.run([ok(&(line(1, "started") + &games(&[40])))]).result, Ok(1));
    let finished = world.run([ok(&games(&[1, 40]))]);
    assert_eq!((finished.result, since(&finished.requests[0])), (Ok(1), Some(ms(1))));
    assert_eq!(since(&world.run([ok("")]).requests[0]), Some(ms(33)));
}

#[test]
fn a_broken_stream_resumes_where_it_stopped() {
    let world = World::new(Site::Lichess);
    let run = world.run([
        Reply::Send(cut(&games(&[10, 11, 12]))),
        Reply::Stall(cut(&games(&[11, 12, 13]))),
        status(429, "Retry-After: 5\r\n"),
        status(503, ""),
        ok("<html>Sign in</html>"),
    ]);
    expect![[r#"
        cannot download the games from Lichess: the reply is not what was asked for
          hint: sign in to the network if it asks, or try later"#]]
    .assert_eq(&run.result.unwrap_err());
    let starts: Vec<_> = run.requests.iter().map(|request| since(request)).collect();
    assert_eq!(starts, [None, Some(ms(11)), Some(ms(12)), Some(ms(12)), Some(ms(12))]);
    assert_eq!(
        (run.sleeps, world.stored_games(), world.last_fetched()),
        (vec![1, 1, 60, 4], 3, None)
    );
    assert_eq!(world.run([ok(&games(&[10, 11, 12, 13]))]).result, Ok(1));
    assert!(world.last_fetched().is_some());
}

#[test]
fn a_stream_that_keeps_breaking_is_finished_as_long_as_it_brings_games() {
    let broken = (10..20).map(|day| Reply::Send(cut(&games(&[day, day + 1]))));
    let run = World::new(Site::Lichess).run(broken.chain([ok(&games(&[20]))]));
    assert_eq!((run.result, run.sleeps), (Ok(11), vec![1; 10]));
}

#[test]
fn a_refusal_points_to_the_token() {
    for code in [401, 404] {
        let error = World::new(Site::Lichess).run([status(code, "")]).result.unwrap_err();
        assert!(error.contains("PIRC_LICHESS_TOKEN"), "{error}");
    }
}
