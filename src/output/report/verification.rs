//! `reports/verify-report.md`: every check, passed or failed, with the engine's lines.

use std::collections::BTreeMap;

use shakmaty::Chess;

use super::markdown::{Markdown, plain};
use crate::analysis::publish::Published;
use crate::analysis::selection::Selection;
use crate::base::phrase::count;
use crate::chess::{notation, parse_fen, replay};
use crate::engine::Line;
use crate::facts::{Check, Facts};

pub fn verification(selection: &Selection, published: &Published, facts: &Facts) -> String {
    let mut page = Markdown::default();
    page.heading(1, "Verification");
    page.paragraph(format!(
        "{} checked {}, and each passed every check. {} gave way to an alternate.",
        plain(&facts.method.engine),
        count(facts.positions.len(), "printed page"),
        count(published.rejections.len(), "other finding"),
    ));
    let findings = published.proofs.iter().map(|proof| (&proof.id, &proof.advised));
    let advised = BTreeMap::from_iter(
        findings.chain(published.positions.iter().map(|it| (&it.id, &it.advised))),
    );
    for shown in &facts.positions {
        page.heading(2, &format!("{}: {}", shown.id, shown.title));
        let position = parse_fen(&shown.fen).unwrap_or_default();
        checked(&mut page, &position, &shown.checks, &advised[&shown.id].engine_lines);
    }
    for rejection in &published.rejections {
        page.heading(2, &format!("{}: not printed", rejection.id));
        let (position, ply) = &rejection.position;
        checked(&mut page, &position.position_at(*ply), &rejection.checks, &rejection.engine_lines);
    }
    if !selection.gone.is_empty() {
        page.heading(2, "Entries whose finding has gone");
        page.paragraph("Their text is still in `content/positions.json`.");
        page.list(selection.gone.iter().map(|entry| plain(entry)));
    }
    page.finish()
}

fn checked(page: &mut Markdown, position: &Chess, checks: &[Check], lines: &[Line]) {
    page.paragraph(format!("`{}`", notation::fen(position)));
    page.table(
        ["Check", "Result", "Detail"],
        checks.iter().map(|check| {
            [
                check.name.clone(),
                if check.passed { "pass" } else { "**fail**" }.to_owned(),
                plain(&check.detail),
            ]
        }),
    );
    page.table(
        ["Score", "Depth", "The engine's line"],
        lines.iter().map(|line| {
            [
                line.score.to_string(),
                line.depth.to_string(),
                notation::numbered(position, &replay(position, &line.moves).1),
            ]
        }),
    );
}
