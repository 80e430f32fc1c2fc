use crossterm::event::KeyCode::{self, End, Enter, Esc, Home, Left, Right};
use expect_test::expect;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use crate::chess::{Side, sheet};
use crate::games::Name;
use crate::replay::Player;

fn games() -> [Replay; 2] {
    [("Bob", "e4 e5 Nf3 Nc6 Bb5"), ("Cy\u{1b}[31m", "d4")].map(|(opponent, moves)| {
        let players = ["Ann", opponent]
            .map(|name| Player { name: Some(Name::new(name)), ..Player::default() });
        Replay { players, sheet: sheet("", moves), ..Replay::default() }
    })
}

fn screen(games: &[Replay], hides_names: bool) -> Screen<'_> {
    let rows = games.iter().map(|game| Row::new(game, Some(Side::White)));
    Screen::new(Picker::new(rows.collect()), hides_names, false)
}

fn press(screen: &mut Screen, keys: &[KeyCode]) -> Option<Effect> {
    keys.iter().fold(None, |_, &key| screen.press(key.into()))
}

fn letters(text: &str) -> Vec<KeyCode> {
    text.chars().map(|letter| if letter == '\n' { Enter } else { KeyCode::Char(letter) }).collect()
}

fn shown(screen: &Screen, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| draw::screen(frame, screen)).unwrap();
    let rows = terminal.backend().buffer().content.chunks(width.into());
    let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
    rows.filter(|row| !row.trim().is_empty()).map(|row| format!("{}\n", row.trim_end())).collect()
}

fn ply(screen: &Screen) -> usize {
    screen.watching.as_ref().unwrap().ply
}

#[test]
fn the_keys_go_through_a_game() {
    let games = games();
    let mut screen = screen(&games, false);
    assert_eq!(press(&mut screen, &[Enter]), Some(Effect::Review));
    for (keys, expected) in [
        (vec![Left, Right, Right], 2),
        (vec![End, Right, Left], 4),
        (vec![Home], 0),
        (letters("g99999999999999999999999\n"), 5),
        (letters("gq3\nf"), 3),
    ] {
        press(&mut screen, &keys);
        assert_eq!(ply(&screen), expected, "{keys:?}");
    }
    expect![[r#"
          Ann                                       Unfinished
        1   R   [·]   B    K    Q    B    N    R    Ply 3 of 5, 1 s a move
        2   P    P    P    ·    P    P    P    P      1. e4        e5
                                                      2. Nf3       Nc6
        3   ·    ·   [N]   ·    ·    ·    ·    ·      3. Bb5
        4   ·    ·    ·    P    ·    ·    ·    ·
        5   ·    ·    ·    p    ·    ·    ·    ·
        6   ·    ·    ·    ·    ·    ·    ·    ·
        7   p    p    p    ·    p    p    p    p
        8   r    n    b    k    q    b    n    r
            h    g    f    e    d    c    b    a
          Bob
        ←→ move  Home End  g go to  e next error  Space autoplay  +- speed  f flip
        a analyse the rest  c copy FEN  s save PGN  Esc list  q quit
    "#]]
    .assert_eq(&shown(&screen, 80, 24));
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";
    assert_eq!(press(&mut screen, &letters("c")), Some(Effect::Copy(fen.to_owned())));
    assert_eq!(press(&mut screen, &letters("s")), Some(Effect::Save));
}

#[test]
fn autoplay_keeps_its_pace_and_stops_at_a_key_or_at_the_end() {
    let games = games();
    let mut screen = screen(&games, false);
    let mut after = |keys: &str, ticks: usize| {
        press(&mut screen, &letters(keys));
        (0..ticks).for_each(|_| _ = screen.pass(Duration::from_millis(500)));
        ply(&screen)
    };
    let plies = [("\n ", 3), (" ", 9), ("+ ", 2), ("h", 9), (" ", 9), (" ", 1)]
        .map(|(keys, ticks)| after(keys, ticks));
    assert_eq!(plies, [1, 1, 3, 2, 5, 1]);
}

#[test]
fn the_list_is_searched_and_can_hide_its_names() {
    let games = games();
    let mut screen = screen(&games, false);
    press(&mut screen, &letters("/cY\n"));
    expect![[r#"
        1 game with "cY"
        Date       You   Result     Opponent             Moves Opening
                   White unfinished Cy [31m              1
        ↑↓ choose   Enter open   / search   q quit
    "#]]
    .assert_eq(&shown(&screen, 80, 24));
    press(&mut screen, &letters("/z\n\n"));
    assert!(screen.watching.is_none());
    press(&mut screen, &[Esc]);
    assert!(shown(&screen, 80, 24).contains("Bob"));

    let mut hidden = self::screen(&games, true);
    assert!(!shown(&hidden, 80, 24).contains("Bob"));
    press(&mut hidden, &[Enter]);
    assert!(!shown(&hidden, 80, 24).contains("Bob") && shown(&hidden, 80, 24).contains("Black"));
}

#[test]
fn no_terminal_is_too_small() {
    let games = games();
    let mut screen = screen(&games, false);
    screen.has_colour = true;
    for key in [Esc, Enter, End] {
        press(&mut screen, &[key]);
        for (width, height) in [(1, 1), (10, 3), (44, 12), (200, 60)] {
            assert!(shown(&screen, width, height).lines().count() <= height.into());
        }
    }
}
