use super::*;
use crate::analysis::cause::{Cause, Kind, Mistake};
use crate::analysis::weigh::Weighed;
use crate::chess::{notation, sheet};

/// That of hanging a queen, by what the searches of the defence give White.
fn cause(defences: &[(Pass, i32)]) -> Result<Kind, Lacking> {
    let mut oracle = Scripted::new(Defaults::new());
    oracle.set("e4 e5 Nf3", Pass::Second, &[("Nc6", 0)]);
    oracle.set("e4 e5 Nf3 Qg5", Pass::Second, &[("Nxg5", 900)]);
    for &(pass, cp) in defences {
        oracle.set("e4 e5 Nf3 Qg5 Nxg5", pass, &[("d6", cp)]);
    }
    let position = sheet("", "e4 e5 Nf3").position().clone();
    let played = notation::parse_move(&position, "Qg5").unwrap();
    let mistake = Mistake::of(&Weighed::new(&oracle, &position, played, Pass::Second)?, None);
    Ok(Cause::find(&oracle, &mistake, Pass::Second)?.point.kind())
}

#[test]
fn a_glance_may_confirm_a_plain_loss_but_not_acquit_it() {
    assert_eq!(cause(&[(Pass::Screen, 900)]).ok(), Some(Kind::UnsafeSquare));
    assert_eq!(cause(&[(Pass::Screen, 0), (Pass::Second, 900)]).ok(), Some(Kind::UnsafeSquare));
    assert!(!cause(&[(Pass::Screen, 0), (Pass::Second, 0)]).unwrap().is_concrete());
}
