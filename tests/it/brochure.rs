//! The printed result: its files, its template, and text that must come out as typed.

use serde_json::json;

use crate::harness::{PDF, Project};

const THEME: &str = "brochure/theme.typ";

#[test]
fn a_build_writes_every_file_and_prints_every_page() {
    let project = Project::built();
    for file in [
        "results/one-pager.png",
        "results/pirc-kid-facts.json",
        "results/pirc-kid-key-positions.pgn",
        "reports/brochure-pages/page-01.png",
        "reports/errors.jsonl",
        "reports/flagged-games-review.md",
        "reports/pirc-kid-candidates.md",
        "reports/pirc-kid-report.md",
        "reports/progress.md",
        "reports/run-log.md",
        "reports/verify-report.md",
    ] {
        assert!(project.path(file).metadata().is_ok_and(|file| file.len() > 0), "{file}");
    }
    assert!(project.outputs().keys().any(|file| file.ends_with(".svg")));

    // Lines break anywhere, and moves are set with spaces and joiners of their own.
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let (printed, facts) = (letters(&project.pdf_text()), project.facts());
    assert_eq!(project.printed().len(), 2);
    for page in facts["positions"].as_array().unwrap() {
        for text in ["title", "lesson", "line_text"].map(|key| page[key].as_str().unwrap()) {
            assert!(printed.contains(&letters(text)), "{text}");
        }
    }
}

#[test]
fn editing_the_template_reruns_only_the_rendering() {
    let project = Project::built();
    project.pirc("init --brochure").succeeds();
    project.build("").assert_idle();

    let (original, theme) = (project.outputs(), project.read(THEME));
    project.write(THEME, format!("{theme}#let ink = rgb(\"#000080\")\n"));
    let build = project.build("");
    assert_eq!((build.run.engines, build.ran()), (0, vec!["brochure"]));
    assert!(project.outputs()[PDF] != original[PDF]);
    let edit = format!("{THEME}:{}", theme.lines().count() + 1);
    let why = project.why(PDF);
    assert!(why.lines().nth(1).unwrap().contains(&edit) && why.contains("#000080"), "{why}");

    let good = project.outputs();
    project.replace(THEME, "rgb(\"#000080\")", "navvy");
    assert!(project.pirc("build").fails().contains(&edit));
    assert!(project.outputs() == good);
}

#[test]
fn markup_and_other_alphabets_print_as_typed_and_a_missing_glyph_warns() {
    let project = Project::built();
    let typed = ["#import $x$ *a* _b_", "\\ } <c> @d `e` // f", "Защита Пирца", "Άμυνα", "Sämisch"];
    let [title, lesson, idea, pattern, rule] = typed;
    project.write_entry(json!({
        "id": project.printed()[0], "system": "王",
        "title": title, "lesson": lesson, "idea": idea, "pattern": pattern, "rule": rule,
    }));
    let run = project.build("brochure").run;
    assert!(run.stderr.contains("warning: ") && run.stderr.contains('王'), "{run}");
    let printed = project.pdf_text();
    typed.iter().for_each(|text| assert!(printed.contains(text), "no `{text}` in: {printed}"));
}
