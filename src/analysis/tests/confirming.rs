use super::*;
use crate::analysis::confirm::{regardless, round};
use crate::analysis::game_errors::Survival;

/// The Damiano is theory, so its two lost games must be enough to tell.
const TWO_TELL: &str = "findings.confident_games = 2";
const OTHER: Played = played("e4 e5 Nf3 Qg5", "Nc6", ("Nxg5", 900));

fn next(archive: &Archive, before: &Deepened) -> Deepened {
    round(&archive.oracle, archive.games(), &archive.errors_with(before).unwrap(), before)
}

/// The last moves of the games that are looked at deeply.
fn moves(archive: &Archive, deepened: &Deepened) -> Vec<String> {
    let last = |(&game, _)| archive.collection[game].game.moves[3].to_string();
    let mut moves = Vec::from_iter(deepened.games.iter().map(last));
    moves.sort();
    moves
}

fn confirm(archive: &mut Archive, game: Played, cp: i32) {
    archive.oracle.set("e4 e5 Nf3", Pass::Confirm, &[(game.better, 0)]);
    archive.oracle.set(game.moves, Pass::Confirm, &[(game.answer.0, cp)]);
}

#[test]
fn the_diagram_comes_first_in_all_its_games_then_the_other_members_and_then_nothing() {
    let mut archive = Archive::new(TWO_TELL, &[DAMIANO, DAMIANO, OTHER, SICILIAN]);
    let first = next(&archive, &Deepened::default());
    assert_eq!(moves(&archive, &first), ["f7f6", "f7f6"]);
    assert_eq!(archive.errors_with(&first), Err(Lacking));

    confirm(&mut archive, DAMIANO, 150);
    let second = next(&archive, &first);
    assert_eq!(moves(&archive, &second), ["d8g5", "f7f6", "f7f6"]);

    confirm(&mut archive, OTHER, 900);
    assert_eq!(next(&archive, &second), second);
    let survival = archive.errors_with(&second).unwrap().survival;
    assert_eq!(survival, Survival { flagged: 4, checked: 3, survived: 3 });
}

#[test]
fn a_finding_falls_with_its_diagram_and_costs_no_further_search() {
    let mut archive = Archive::new(TWO_TELL, &[DAMIANO, DAMIANO, OTHER]);
    let first = next(&archive, &Deepened::default());
    confirm(&mut archive, DAMIANO, 10);
    assert_eq!(next(&archive, &first), first);
    let errors = archive.errors_with(&first).unwrap();
    assert_eq!(Vec::from_iter(errors.lapses.iter().map(|it| &*it.san)), ["Qg5"]);
    assert_eq!(errors.survival, Survival { flagged: 3, checked: 2, survived: 0 });
}

#[test]
fn an_error_of_three_games_is_found_if_either_shallow_look_suspects_it() {
    let confirmed = |games: &[Played], misled, cp| {
        let mut archive = Archive::new("", games);
        confirm(&mut archive, OTHER, cp);
        archive.oracle.set(OTHER.moves, misled, &[("Nxg5", 0)]);
        moves(&archive, &regardless(&archive.oracle, archive.games(), &archive.errors()).unwrap())
    };
    for misled in [Pass::Screen, Pass::Second] {
        assert_eq!(confirmed(&[OTHER; 3], misled, 900), ["d8g5"; 3]);
        assert_eq!(confirmed(&[OTHER; 3], misled, 70), [""; 0]);
        assert_eq!(confirmed(&[OTHER, OTHER, DAMIANO, DAMIANO, DAMIANO], misled, 900), [""; 0]);
    }
}
