//! Explains a page that is about a line or a chosen position, and so has no finding behind it.

use super::finding::fact_of;
use super::{Inquiry, Line};
use crate::base::diagnostic::Result;
use crate::facts::Kind;
use crate::pipeline::graph::steps::Facts;

/// Nothing if `typed` names no such page, and no fact of one.
pub(super) fn explain(inquiry: &Inquiry, typed: &str) -> Result<Option<Vec<Line>>> {
    let build = inquiry.builds(&Facts.into()).next();
    let Some(facts) = build.and_then(|it| it.value(&inquiry.graph.store().traces, Facts)) else {
        return Ok(None);
    };
    let named = (1..).zip(&facts.positions).filter(|(_, page)| !page.kind.is_finding()).find_map(
        |(number, page)| {
            let rest = typed.strip_prefix(&page.id)?;
            (rest.is_empty() || rest.starts_with('.')).then_some((
                number,
                page,
                rest.strip_prefix('.'),
            ))
        },
    );
    let Some((number, page, fact)) = named else { return Ok(None) };
    if let Some(fact) = fact {
        return Ok(Some(vec![Line::leaf(format!(
            "{typed} is {}",
            fact_of(Some(page), &page.id, "", fact)?
        ))]));
    }
    let reason = match page.kind {
        Kind::Line => {
            "its games score far below what the ratings promised (lines.poor_by)".to_owned()
        }
        _ => "you chose it in content/positions.json".to_owned(),
    };
    let checks =
        page.checks.iter().map(|check| Line::leaf(format!("{}: {}", check.name, check.detail)));
    let about = [format!("“{}”", page.title), page.fen.clone(), page.idea.clone()].map(Line::leaf);
    Ok(Some(vec![
        Line::new(
            format!("{typed} is printed as position {number}, because {reason}"),
            about.into(),
        ),
        Line::new("It has passed these checks:", checks.collect()),
    ]))
}
