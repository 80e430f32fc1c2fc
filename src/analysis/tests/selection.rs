use super::*;
use crate::analysis::selection::Selection;
use crate::content::Pin;

/// The French mistake is worth the least.
fn archive(thresholds: &str) -> Archive {
    Archive::new(thresholds, &[&[DAMIANO; 5][..], &[SICILIAN; 3], &[FRENCH; 2]].concat())
}

fn select(archive: &Archive, pins: &[Pin]) -> Selection {
    Selection::of(&archive.oracle, archive.games(), &archive.errors(), &archive.found(), pins)
}

fn picks(selection: &Selection) -> Vec<String> {
    told(selection.pool[..selection.picks].iter().map(|pick| &pick.finding))
}

fn pin(archive: &Archive, san: &str, drop: bool) -> Pin {
    let finding = archive.found().into_iter().find(|it| it.head.san == san).map(|it| it.id);
    Pin { entry: san.to_owned(), finding, fen: None, drop }
}

#[test]
fn the_weightiest_come_first() {
    assert_eq!(picks(&select(&archive(""), &[])), ["habit f6 x5", "error h5 x3", "error h6 x2"]);
}

#[test]
fn a_page_keeps_its_place_until_another_is_clearly_ahead() {
    let sound = played("d4 d5 c4 e6", "e6", ("Nc3", 0));
    let only_page = |hold: f64, later: usize| {
        let on = |date, game, games| vec![Played { date, ..game }; games];
        let all = [
            on("2025.05.30", SICILIAN, 6),
            on("2025.05.31", sound, 30),
            on("2025.06.01", DAMIANO, later),
        ];
        let rules =
            format!("selection.pages = 1\nselection.hold = {hold}\nscore.current_doubt = 100");
        picks(&select(&Archive::new(&rules, &all.concat()), &[]))
    };
    assert_eq!(only_page(1.0, 7), ["habit f6 x7"]);
    assert_eq!(only_page(1.5, 7), ["habit h5 x6"]);
    assert_eq!(only_page(1.5, 12), ["habit f6 x12"]);
}

#[test]
fn a_pin_takes_a_page_and_a_drop_frees_one() {
    let archive = archive("selection.pages = 2\nselection.family_share = 1");
    assert_eq!(picks(&select(&archive, &[])), ["habit f6 x5", "error h5 x3"]);
    assert_eq!(
        picks(&select(&archive, &[pin(&archive, "h6", false)])),
        ["error h6 x2", "habit f6 x5"]
    );
    assert_eq!(
        picks(&select(&archive, &[pin(&archive, "f6", true)])),
        ["error h5 x3", "error h6 x2"]
    );
    assert_eq!(select(&archive, &[pin(&archive, "a6", false)]).gone, ["a6"]);
}

#[test]
fn a_page_that_fails_gives_way_to_an_alternate() {
    let archive = archive("selection.pages = 2");
    let selection = select(&archive, &[]);
    let left = selection.without(&archive.oracle, &[selection.pool[1].finding.id.clone()]);
    assert_eq!(told(left.iter().map(|it| &it.finding)), ["habit f6 x5", "error h6 x2"]);
}

#[test]
fn a_page_must_be_worth_something_beside_the_first() {
    let scores = Vec::from_iter(archive("").found().iter().map(|it| it.score.total));
    let pages = |share: f64| {
        let rules = format!(
            "[selection]\nleast_pages = 1\nleast_worth = {share}\nfamily_share = 1\nlikeness_penalty = 0"
        );
        select(&archive(&rules), &[]).picks
    };
    let last = scores[scores.len() - 1] / scores[0];
    assert_eq!([pages(last - 0.01), pages(last + 0.01)], [3, 2]);
}
