use super::*;
use crate::analysis::glimpse::commonest_slips;
use crate::analysis::survey::Survey;
use crate::chess::{Side, sheet};

#[test]
fn a_glimpse_has_the_commonest_slips_and_needs_no_search_of_its_own() {
    let archive = Archive::new("", &[FRENCH, SICILIAN, DAMIANO, SICILIAN]);
    let errors = commonest_slips(&archive.oracle, archive.games()).unwrap();
    assert_eq!(Vec::from_iter(errors.lapses.iter().map(|it| &*it.san)), ["h5"; 2]);
    let screened = archive.errors();
    let verdict = |errors: &Errors, it: &crate::analysis::errors::Lapse| {
        errors.at(it.game, it.ply).map(|it| it.verdict.clone())
    };
    assert!(errors.lapses.iter().all(|it| verdict(&screened, it) == verdict(&errors, it)));
}

/// For `player`, of a game in which Black's 2...f6 has these scores.
fn survey(player: Side, screened: i32, after_the_reply: i32, second: i32) -> Survey {
    let mut oracle = Scripted::new(Defaults::new());
    oracle.is_level_elsewhere = true;
    for (pass, cp) in [(Pass::Screen, screened), (Pass::Second, second)] {
        oracle.set("e4 e5 Nf3", pass, &[("Nc6", 0)]);
        oracle.set("e4 e5 Nf3 f6", pass, &[("Nxe5", cp)]);
    }
    oracle.set("e4 e5 Nf3 f6 Nxe5", Pass::Screen, &[("Qe7", after_the_reply)]);
    Survey::of(&oracle, player, sheet("", "e4 e5 Nf3 f6 Nxe5").moves()).unwrap()
}

/// The loss that it is listed with.
fn listed(screened: i32, after_the_reply: i32, second: i32) -> Option<f64> {
    let survey = survey(Side::Black, screened, after_the_reply, second);
    survey.errors.first().map(|it| it.verdict.loss.round())
}

#[test]
fn a_fall_after_the_reply_earns_a_move_a_second_look() {
    assert_eq!(listed(20, 20, 150), None);
    assert_eq!(listed(20, 150, 150), Some(13.0));
    assert_eq!(listed(20, 150, 20), None);
}

#[test]
fn no_loss_is_too_large_for_a_second_look() {
    assert_eq!(listed(900, 900, 20), None);
}

#[test]
fn a_move_is_counted_alike_whoever_the_player_is() {
    let [own, opponents] = [Side::Black, Side::White].map(|player| survey(player, 80, 80, 300));
    assert_eq!((own.errors.len(), own.moves), (1, opponents.moves));
}
