use super::*;
use crate::facts::Thread;

fn found(all: &[Played]) -> Vec<String> {
    told(&Archive::new("", all).found())
}

#[test]
fn an_error_takes_two_games_and_a_habit_five() {
    assert_eq!(found(&[DAMIANO]), [""; 0]);
    assert_eq!(found(&[DAMIANO; 2]), ["error f6 x2"]);
    assert_eq!(found(&[DAMIANO; 5]), ["habit f6 x5"]);
}

#[test]
fn a_small_loss_is_a_habit_but_no_error() {
    assert_eq!(found(&[Played { answer: ("Nxe5", 75), ..DAMIANO }; 5]), ["habit f6 x5"]);
    assert_eq!(found(&[Played { answer: ("Nxe5", 40), ..DAMIANO }; 5]), [""; 0]);
}

#[test]
fn the_commonest_error_in_a_position_is_its_diagram() {
    let other = played("e4 e5 Nf3 Qg5", "Nc6", ("Nxg5", 900));
    assert_eq!(found(&[other, DAMIANO, DAMIANO]), ["error f6 x3"]);
}

/// The first two are one position.
fn alike() -> [Played; 4] {
    ["e4 e5 Nf3 a6 a3 f6", "e4 e5 Nf3 a6 a3 f6", "e4 e5 Nf3 a6 h3 f6", "e4 e5 Nf3 a6 b3 f6"]
        .map(|moves| Played { moves, ..DAMIANO })
}

fn patterns(archive: &Archive) -> Vec<(Thread, usize)> {
    let found = archive.found().into_iter().filter(Finding::is_look_alike);
    found.map(|it| (it.thread, it.members.len())).collect()
}

#[test]
fn look_alikes_make_a_pattern_only_while_they_are_near_and_the_diagram_recurs() {
    assert_eq!(patterns(&Archive::new("", &alike())), [(Thread::Played, 4)]);
    assert_eq!(patterns(&Archive::new("pattern.men = 1", &alike())), []);
    assert_eq!(patterns(&Archive::new("", &alike()[1..])), []);
}

#[test]
fn the_same_move_is_another_idea_where_it_is_wrong_for_another_reason() {
    let [first, second, third, fourth] = alike();
    let other = Played { better: "d6", answer: ("Bc4", 150), ..fourth };
    assert_eq!(patterns(&Archive::new("", &[first, second, third, other])), [(Thread::Played, 3)]);
}

#[test]
fn other_moves_that_miss_the_same_capture_make_one_pattern() {
    let missing = |moves| played(moves, "exd4", ("d5", 150));
    let with = |own| [own, own, "e4 e5 a3 h6 d4 b6", "e4 e5 h3 h6 d4 g6"].map(missing);
    assert_eq!(patterns(&Archive::new("", &with("e4 e5 d4 b6"))), [(Thread::Missed, 4)]);
    // This one is a gambit, by another order of moves.
    assert_eq!(patterns(&Archive::new("", &with("e4 e5 d4 a6"))), []);
}

#[test]
fn a_solid_habit_is_no_member_of_a_looser_pattern() {
    let [loose, _, solid, other] = alike();
    let found = Archive::new("", &[loose, loose, other, solid, solid, solid]).found();
    let by_games_here = Vec::from_iter(found.iter().map(|it| (it.here(), it.members.len())));
    assert_eq!(by_games_here, [(3, 6), (2, 3)]);
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.barred.is_some())), [false, true]);
}

#[test]
fn theory_is_no_game_of_another_moves_page() {
    let slip = played("e4 e5 Nf3 h6", "Nc6", ("Nxe5", 150));
    let philidor = played("e4 e5 Nf3 d6", "Nc6", ("d4", 150));
    assert_eq!(found(&[slip, slip, philidor]), ["error h6 x2"]);
}

#[test]
fn only_the_same_reply_joins_a_position_in_which_the_better_move_is_impossible() {
    let [first, second, third, _] = alike();
    let with = |answer| {
        let other = played("e4 e5 Nf3 Nc6 b3 f6", "d6", answer);
        patterns(&Archive::new("", &[first, second, third, other]))
    };
    assert_eq!(with(DAMIANO.answer), [(Thread::Played, 4)]);
    assert_eq!(with(("Bc4", 150)), [(Thread::Played, 3)]);
}
