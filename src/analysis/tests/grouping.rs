use super::*;

fn found(all: &[Played]) -> Vec<String> {
    told(&Archive::new("", all).found())
}

#[test]
fn an_error_takes_two_games_and_a_habit_five() {
    assert_eq!(found(&[DAMIANO]), [""; 0]);
    assert_eq!(found(&[DAMIANO; 2]), ["error f6 x2"]);
    assert_eq!(found(&[DAMIANO; 5]), ["error f6 x5", "habit f6 x5"]);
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

#[test]
fn look_alikes_make_a_pattern_only_while_they_are_near_and_the_advice_holds() {
    let alike = ["e4 e5 Nf3 a6 a3 f6", "e4 e5 Nf3 a6 h3 f6", "e4 e5 Nf3 a6 b3 f6"];
    let alike = alike.map(|moves| Played { moves, ..DAMIANO });
    let patterns = |thresholds, all: &[Played]| {
        told(Archive::new(thresholds, all).found().iter().filter(|it| it.is_look_alike()))
    };
    assert_eq!(patterns("", &alike), ["pattern f6 x3"]);
    assert_eq!(patterns("pattern.men = 1", &alike), [""; 0]);
    // Here the better move is another, and the page's is known to be as bad as the played one.
    let mut archive = Archive::new("", &[alike[0], alike[1], Played { better: "d6", ..alike[2] }]);
    assert_eq!(archive.found().iter().filter(|it| it.is_look_alike()).count(), 1);
    archive.oracle.set("e4 e5 Nf3 a6 b3", Pass::Second, &[("d6", 0), ("Nc6", 150)]);
    for moves in ["e4 e5 Nf3 a6 a3", "e4 e5 Nf3 a6 h3"] {
        archive.oracle.set(moves, Pass::Second, &[("Nc6", 0), ("d6", 150)]);
    }
    assert_eq!(archive.found().iter().filter(|it| it.is_look_alike()).count(), 0);
}
