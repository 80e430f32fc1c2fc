//! Prints sample brochures and reads them back.

use std::cell::Cell;

use super::*;
use crate::facts::{Kind, Paper, limits};

fn template(name: &str, text: &str) -> BTreeMap<String, Vec<u8>> {
    BTreeMap::from([(name.to_owned(), text.into())])
}

fn laid_out(facts: &Facts) -> Result<(PagedDocument, Vec<Diagnostic>)> {
    lay_out(facts, &Files::new(facts, &BTreeMap::new())?)
}

/// Each page's text, without the spaces that line breaks make uncertain.
fn text(facts: &Facts) -> Vec<String> {
    let (document, warnings) = laid_out(facts).unwrap();
    assert_eq!(warnings, []);
    (document.pages().iter())
        .map(|page| frames::texts(&page.frame).iter().map(|run| squeeze(&run.text)).collect())
        .collect()
}

fn squeeze(text: &str) -> String {
    text.split_whitespace().collect()
}

fn template_error(name: &str, source: &str) -> Diagnostic {
    brochure(&sample::facts(1), &template(name, source), &|_| None).unwrap_err()
}

#[test]
fn each_position_has_one_page_however_many_there_are() {
    for count in [1, 3, 5, 8] {
        let facts = sample::facts(count);
        let pages = text(&facts);
        assert_eq!(pages.len(), count + 4);
        for (position, page) in facts.positions.iter().zip(&pages[2..]) {
            assert!(page.contains(&squeeze(&position.idea)), "{count} positions");
            assert!(pages[0].contains(&squeeze(&position.rule)), "{count} positions");
        }
    }
}

#[test]
fn the_longest_text_fits_on_both_papers() {
    for (count, paper) in [(10, Paper::A4), (10, Paper::Letter), (8, Paper::Letter)] {
        let mut facts = sample::longest(count, paper);
        facts.look.figurines = count == 8;
        let pages = text(&facts);
        assert_eq!(pages.len(), count + 4);
        assert!(pages[2].contains(&squeeze(&facts.positions[0].idea)));
    }
}

#[test]
fn the_longest_text_fits_in_a_wider_alphabet() {
    let russian = |text: &mut String| {
        let words = "Белые жертвуют фигуру, и чёрные защищаются ударом в центре. ";
        *text = words.chars().cycle().take(text.chars().count()).collect();
    };
    let mut facts = sample::longest(10, Paper::Letter);
    [&mut facts.cover.title, &mut facts.cover.subtitle].into_iter().for_each(russian);
    for page in &mut facts.positions {
        [&mut page.title, &mut page.idea, &mut page.pattern, &mut page.lesson, &mut page.rule]
            .into_iter()
            .for_each(russian);
    }
    assert_eq!(text(&facts).len(), 14);
}

#[test]
fn the_longest_cover_fits_with_any_number_of_boards() {
    let cover =
        r#"#import "cover.typ": *; #show: styled; #page(..sheet, margin: margin, cover-page)"#;
    for count in 0..10 {
        let facts = sample::longest(count, Paper::Letter);
        let files = Files::new(&facts, &template("brochure.typ", cover)).unwrap();
        assert_eq!(lay_out(&facts, &files).err(), None, "{count} positions");
    }
}

#[test]
fn the_longest_weaknesses_fit_on_both_papers() {
    let diagram = sample::facts(1).positions.remove(0);
    for (positions, weaknesses, paper) in [
        (10, 6, Paper::Letter),
        (8, 4, Paper::Letter),
        (3, 5, Paper::A4),
        (0, 1, Paper::Letter),
        (1, 0, Paper::A4),
    ] {
        let mut facts = sample::longest(positions, paper);
        sample_games::add_weaknesses(&mut facts, &diagram, weaknesses);
        let pages = text(&facts);
        assert!(
            pages[1].starts_with("Howyoulose") && pages[2 + weaknesses].contains("Whereyougowrong")
        );
        for nth in 0..weaknesses {
            assert!(pages[1].contains(&format!("p.{}", nth + 3)));
        }
        assert!(
            (0..positions).all(|nth| pages[0].contains(&format!("p.{}", weaknesses + 4 + nth)))
        );
    }
}

#[test]
fn a_review_has_one_page_however_much_it_says() {
    let facts = sample::longest(1, Paper::Letter);
    for turns in [0, 1, 6] {
        let review = sample_games::review(&facts.positions[0], turns);
        let files = Files::of_review(&review, facts.look, false, &BTreeMap::new()).unwrap();
        assert_eq!(files.compile(REVIEW_FILE).unwrap().0.pages().len(), 1, "{turns}");
    }
}

#[test]
fn with_no_games_there_is_one_page_that_says_so() {
    let mut facts = sample::facts(0);
    let statistics = &mut facts.statistics;
    (statistics.overall.games, statistics.overall.errors) = (0, 0);
    (statistics.overall.score, statistics.overall.errors_per_game) = (None, f64::NAN);
    statistics.systems.clear();
    statistics.families.clear();
    statistics.by_move.clear();
    statistics.by_depth.clear();
    facts.tree = Default::default();
    let pages = text(&facts);
    assert_eq!(pages.len(), 1);
    assert!(pages[0].contains(&squeeze(facts.cover.notice.as_ref().unwrap())));
    assert_eq!(brochure(&facts, &BTreeMap::new(), &|_| None).unwrap().pages.len(), 1);
}

#[test]
fn text_that_overflows_is_named() {
    let mut facts = sample::facts(2);
    facts.positions[1].pattern = sample::prose(4000);
    let error = laid_out(&facts).unwrap_err();
    assert_eq!(error.message, "position `p1` does not fit its page: `pattern` has 4000 characters");
    assert_eq!(error.hint, Some(format!("shorten `pattern` to {} characters", limits::PATTERN)));

    let mut facts = sample::facts(8);
    facts.positions[3].rule = sample::prose(900);
    assert!(laid_out(&facts).unwrap_err().message.contains("`rule` of position `p3`"));
}

#[test]
fn a_position_that_an_edited_template_spills_is_an_error() {
    let error = template_error("position.typ", "#let position-page(position, n) = lorem(3000)");
    assert!(error.message.starts_with("position `p0` does not fit"), "{error}");
}

#[test]
fn text_prints_as_typed() {
    let typed = r#"#import $x$ *a* _b_ \ } ] -- -> "q" <l> @r // Слон Ίππος 7...c5"#;
    let mut facts = sample::facts(1);
    facts.cover.subtitle = typed.to_owned();
    let page = &mut facts.positions[0];
    for field in [&mut page.title, &mut page.idea, &mut page.pattern, &mut page.lesson] {
        *field = typed.to_owned();
    }
    let pages = text(&facts);
    assert!(pages[0].contains(&squeeze(typed)));
    assert_eq!(pages[2].matches(&squeeze(typed)).count(), 4);
}

#[test]
fn a_move_is_never_broken_across_lines() {
    let mut facts = sample::facts(1);
    facts.positions[0].idea = "a 17...O-O-O ".repeat(40);
    let (document, _) = laid_out(&facts).unwrap();
    let runs = frames::texts(&document.pages()[2].frame);
    assert_eq!(runs.iter().filter(|run| run.text.contains("17...O-O-O")).count(), 40);
}

#[test]
fn an_endless_word_stays_in_its_column() {
    let mut facts = sample::facts(1);
    facts.positions[0].idea = "m".repeat(300);
    let (document, _) = laid_out(&facts).unwrap();
    let runs = frames::texts(&document.pages()[2].frame);
    assert!(runs.iter().all(|run| run.width().to_mm() < 182.0));
}

#[test]
fn a_glyph_that_no_font_has_is_named() {
    let mut facts = sample::facts(1);
    facts.positions[0].idea = "The 馬 jumps.".to_owned();
    let (_, warnings) = laid_out(&facts).unwrap();
    let messages: Vec<_> = warnings.iter().map(|warning| &warning.message).collect();
    assert_eq!(messages, ["no font has `馬` (U+99AC, page 3); an empty box is printed"]);
}

#[test]
fn only_a_usual_move_is_called_so_and_a_drift_is_no_mistake() {
    let facts = sample::facts(4);
    for (position, page) in facts.positions.iter().zip(&text(&facts)[2..]) {
        let page = page.to_lowercase();
        assert_eq!(page.contains("usual"), position.usual);
        let graded = ["inaccuracy", "mistake", "blunder"].iter().any(|word| page.contains(word));
        assert_eq!(graded, position.kind != Kind::Drift);
    }
}

#[test]
fn a_template_error_has_its_place() {
    let error = template_error("theme.typ", "// Colours.\n#let ink = nonsense");
    assert_eq!(error.message, "unknown variable: nonsense");
    assert_eq!(error.place.unwrap().to_string(), "brochure/theme.typ:2:12");
}

#[test]
fn a_template_sees_only_its_own_folder() {
    for (source, cause) in [
        (r#"#import "@preview/cetz:0.4.0""#, "no packages"),
        (r#"#read("Cargo.toml")"#, "not found"),
        (r#"#read("../pirc.toml")"#, "escape"),
    ] {
        let error = template_error("brochure.typ", source);
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn printing_repeats_and_redraws_only_the_pages_that_changed() {
    let mut facts = sample::facts(2);
    let first = brochure(&facts, &BTreeMap::new(), &|_| None).unwrap();
    assert!(first.pdf.starts_with(b"%PDF"));
    assert_eq!((first.pages.len(), first.figures.len()), (6, 5));

    // A comment moves every source span, and must move no key.
    let commented = template("theme.typ", &format!("// A comment.\n{}", TEMPLATE[0].1));
    assert!(first == brochure(&facts, &commented, &|_| None).unwrap());

    facts.positions[1].idea.push_str(" Take care.");
    let misses = Cell::new(0);
    let drawn = |key| {
        let page = first.page_keys.iter().position(|known| *known == key);
        let png = (page.map(|page| first.pages[page].clone()))
            .or_else(|| (key == first.one_pager_key).then(|| first.one_pager.clone()));
        misses.set(misses.get() + usize::from(png.is_none()));
        png
    };
    let reused = brochure(&facts, &BTreeMap::new(), &drawn).unwrap();
    assert_eq!(misses.get(), 1);
    assert!(reused == brochure(&facts, &BTreeMap::new(), &|_| None).unwrap());
}
