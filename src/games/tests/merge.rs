//! One player's games from many files.

use super::json::{chesscom_game, lichess_game};
use super::*;

fn game(tags: &str, moves: &str) -> GameFile {
    file(format!("{PLAYERS}{tags}\n{moves}\n"))
}

#[test]
fn one_id_is_one_game_and_another_id_another() {
    let [one, two] =
        ["abcd1234", "abcd5678"].map(|id| format!("[Site \"https://lichess.org/{id}\"]"));
    let moves = "1. e4 e5 2. Nf3 f6 *";
    let mut files =
        vec![game(&one, moves), game(&one, "1. e4 {hm} e5 2. Nf3 f6 *"), game(&one, "e4")];
    let before = merged(&files);
    assert_eq!((before.games.len(), before.duplicates, before.games[0].moves.len()), (1, 2, 4));
    files.push(game(&two, moves));
    let after = merged(&files).games;
    assert_eq!(after.len(), 2);
    assert!(after.contains(&before.games[0]) && after[0].id != after[1].id);
}

#[test]
fn without_ids_the_tags_tell_games_apart() {
    for (a, b, games) in [
        ("[Date \"2024.01.05\"] [Site \"Leeds\"]", "[Date \"2024-1-5\"] [Site \"Leeds ENG\"]", 1),
        ("[Date \"2024.01.05\"]", "", 1),
        ("[Date \"2024.01.05\"]", "[Date \"2024.01.06\"]", 2),
        ("[Round \"1\"]", "[Round \"2\"]", 2),
        ("[Site \"https://example.org/a\"]", "[Site \"https://example.org/b\"]", 2),
    ] {
        assert_eq!(merged(&[game(a, "e4 e5"), game(b, "e4 e5")]).games.len(), games, "{a} {b}");
    }
}

#[test]
fn a_game_in_two_formats_keeps_its_id_and_the_best_of_both() {
    let plain = game("[Date \"2023.11.15\"]", "1. e4 c5 1-0");
    let rich = file(chesscom_game(1).to_string());
    let both = merged(&[plain.clone(), rich.clone()]);
    assert_eq!((&both.games, both.duplicates), (&merged(&[rich]).games, 1));
    assert_eq!(both.games[0].id, merged(&[plain]).games[0].id);
}

#[test]
fn the_order_of_files_does_not_matter() {
    let mut files = vec![
        file(chesscom_game(1).to_string()),
        file(chesscom_game(2).to_string()),
        file(lichess_game("abcd1234").to_string()),
        game("[WhiteElo \"1\"]", "e4 c5"),
        game("[WhiteElo \"2\"]", "d4"),
        game("[WhiteElo \"3\"]", "d4"),
        game("", "e5"),
        game("", "Ke2"),
    ];
    let expected = merged(&files);
    assert_eq!((expected.games.len(), expected.problems.len()), (4, 2));
    for seed in 0..20 {
        fastrand::Rng::with_seed(seed).shuffle(&mut files);
        assert_eq!(merged(&files), expected, "seed {seed}");
    }
}

#[test]
fn several_names_are_one_player() {
    let games = file(
        "[White \"Léa, Ann\"][Black \"Bob\"] e4 * [White \"Bob\"][Black \"A_L\"] d4 *\n\
         [White \"a-l\"][Black \"Bob\"] c4 * [White \"a_l\"][Black \"Ann Lea\"] b3 *",
    );
    let library = Library::merge(&[&games], &["ann lea", "a_l"].map(Name::new));
    assert_eq!(library.games.len(), 2);
    assert_eq!((library.skipped["other_players"], library.skipped["both_sides"]), (1, 1));
}

#[test]
fn the_sole_player_is_in_nearly_every_game_and_alone_in_that() {
    let against = |name: &str| file(format!("[White \"{name}\"][Black \"Ann\"] e4"));
    let [bob, cy, di, ed] = ["Bob", "Cy", "Di", "Ed"].map(against);
    let stray = file("[White \"Flo\"][Black \"Gus\"] e4");
    assert_eq!(sole_player(&[&bob, &cy, &di, &ed, &stray]), Some(Name::new("Ann")));
    assert_eq!(sole_player(&[&bob, &bob]), None);
    assert_eq!(sole_player(&[&bob, &stray]), None);
}

/// Twelve half-moves, and then 30 more.
const SHORT: &str = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6";
const MORE: &str = "Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5 Rc1 Be6 Qa4 c5 Qa3 Rc8 Bb5 a6 dxc5 bxc5 \
                    O-O Ra7 Be2 Nd7 Nd4 Qf8 Nxe6 fxe6 e4 d4 f4 Qe7";

/// `tags` are written as `Date=2024.05.01;Round=2`.
fn sheet(tags: &str, moves: &str) -> GameFile {
    let tags = tags.split(';').filter_map(|tag| tag.split_once('='));
    let mut all = std::collections::BTreeMap::from([("White", "Ann"), ("Black", "Quill, Ned")]);
    all.extend([("Date", "2024.05.01"), ("Event", "Spring Open")].into_iter().chain(tags));
    let tags: String = all.iter().map(|(name, value)| export::tag(name, value)).collect();
    file(format!("{tags}\n{moves} 1-0"))
}

#[test]
fn one_game_from_two_sources_is_one_game_and_keeps_both_ids() {
    let long = format!("{SHORT} {MORE}");
    for ((a, a_moves), (b, b_moves)) in [
        (("Round=4", SHORT), ("Round=4.17", SHORT)),
        (("Round=04", SHORT), ("Round=4;Event=12th Spring Congress;Site=Leeds 2024", SHORT)),
        (("Round=4;WhiteElo=1710", SHORT), ("Round=4;WhiteElo=1688", SHORT)),
        (("TimeControl=90+30", SHORT), ("TimeControl=5400+30;ECO=D55", SHORT)),
        (("", SHORT), ("Black=FM Quill,N (2290)", SHORT)),
        (("", SHORT), ("Black=Ned Quil", SHORT)),
        (("", SHORT), ("White=Ann (1700)", SHORT)),
        (("", SHORT), ("", &format!("{SHORT} Bh4"))),
        (("Round=4", &format!("{SHORT} Bf4")), ("Round=4", &format!("{SHORT} Bh4"))),
        (("", &format!("{SHORT} Kd4")), ("", &long)),
        (("", &format!("{long} e5 Rb8")), ("Date=2024.04.27;Site=Leeds", &format!("{long} f5"))),
    ] {
        let files = [sheet(a, a_moves), sheet(b, b_moves)];
        let library = merged(&files);
        assert_eq!((library.games.len(), library.duplicates), (1, 1), "{a} / {b}: {a_moves}");
        for alone in files.map(|file| merged(&[file]).games.remove(0)) {
            assert!(library.games[0].has_id(&alone.id.0), "{a} / {b}");
            assert!(library.games[0].moves.len() >= alone.moves.len());
        }
    }
}

#[test]
fn any_tag_tells_a_rematch_apart() {
    for tag in [
        "Time=19:0#:00",
        "EndTime=2#:15",
        "ServerGameNo=70#",
        "Board=#",
        "Round=2.#",
        "Event=Blitz game #",
        "BlackElo=150#",
        "Key=abc#x",
        "Date=197#.??.??",
    ] {
        let files = ["1", "2", "3", "2"].map(|n| sheet(&tag.replace('#', n), SHORT));
        let library = merged(&files);
        assert_eq!((library.games.len(), library.duplicates), (3, 1), "{tag}");
        assert!(library.games.iter().any(|it| it.id == merged(&files[..1]).games[0].id));
    }
    let longer = format!("{SHORT} Bh4 b6 cxd5 Nxd5");
    for (b, moves) in [("Black=Quill, Tom", SHORT), ("Date=2024.05.02", SHORT), ("", &longer)] {
        assert_eq!(merged(&[sheet("", SHORT), sheet(b, moves)]).games.len(), 2, "{b}");
    }
}

#[test]
fn another_spelling_is_the_player_only_if_it_can_be_nobody_else() {
    let found = |names: &[(&str, &str)]| {
        let game = |(white, black): &(&str, &str)| {
            format!("[White \"{white}\"][Black \"{black}\"] e4 *\n")
        };
        let games = file(names.iter().map(game).collect::<String>());
        let library = Library::merge(&[&games], &[Name::new("Nora Quill")]);
        assert!(!format!("{:?}", library.doubts).contains("Quill"));
        (library.games.len(), library.doubts.len())
    };
    assert_eq!(
        found(&[("Quill,N", "A"), ("WFM Nora Quill (2105)", "B"), ("Quill, Tom", "C")]),
        (2, 0)
    );
    assert_eq!(found(&[("Quill,N", "A"), ("Quill, Ned", "B")]), (0, 1));
    assert_eq!(found(&[("Quill,N.J.", "A"), ("Quill,N.K.", "B")]), (0, 1));
    assert_eq!(found(&[("Quill", "A")]), (0, 1));
    assert_eq!(found(&[("Quill,N", "Nora Quill"), ("Quill,N", "B")]), (1, 0));
}

#[test]
fn a_legacy_encoding_finds_its_player_and_changes_no_id() {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (name, encoding) in [
        ("Яна", WINDOWS_1251),
        ("Петрова, Ольга", WINDOWS_1251),
        ("Łucja Żak", WINDOWS_1250),
        ("Hélène Bøe", WINDOWS_1252),
    ] {
        let text = format!("[White \"{name}\"]\n[Black \"Bob\"]\n1. e4 *");
        let bytes = encoding.encode(&text).0;
        let games = Library::merge(&[&file(&bytes)], &[Name::new(name)]).games;
        assert_eq!(games[0].name.reveal(), name);
        let misread = file(WINDOWS_1252.decode(&bytes).0.as_bytes());
        let id = &Library::merge(&[&misread], &[Name::new("Bob")]).games[0].id;
        assert_eq!(games[0].id, *id, "{name}");
    }
}

#[test]
fn one_days_games_are_in_the_order_of_their_hours_or_rounds() {
    for tag in ["Time=1#:30", "Round=#"] {
        let moves = ["a3", "b3", "c3", "d3", "e3", "f3"];
        let files = Vec::from_iter(
            (1..).zip(moves).map(|(n, it)| sheet(&tag.replace('#', &n.to_string()), it)),
        );
        let alone = files.iter().map(|file| merged(std::slice::from_ref(file)).games.remove(0));
        assert_eq!(merged(&files).games, Vec::from_iter(alone));
    }
}
