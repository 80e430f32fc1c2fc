//! Explains a weakness: its fate, its counts and its test; or one fact of its page.

use super::cause::Comparison;
use super::leaves::AsBuilt;
use super::{Inquiry, Line, finding};
use crate::analysis::weakness::{self, Fate, Rate, Topic};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::{count, percent, thousands};
use crate::chess::{notation, parse_fen};
use crate::facts::{Exercise, Weakness};
use crate::output::report::weaknesses::{fate, standing};
use crate::pipeline::graph::Node;
use crate::pipeline::graph::history::Build;
use crate::pipeline::graph::steps::{Facts, Scope, Weaknesses};
use crate::rules::budgets::Pass;
use crate::words::{Coach, in_hundred};

/// Nothing if `typed` names no weakness.
pub(super) fn explain(inquiry: &Inquiry, typed: &str) -> Result<Option<Vec<Line>>> {
    let (id, fact) = typed.split_once('.').map_or((typed, None), |(id, fact)| (id, Some(fact)));
    let Some(topic) = Topic::named(id) else { return Ok(None) };
    let (traces, step) = (&inquiry.graph.store().traces, Weaknesses(Scope::default()));
    let node = Node::from(step.clone());
    let mut builds = inquiry.builds(&node);
    let new = builds.next().ok_or_else(|| {
        Diagnostic::new("the last builds have read no whole games")
            .hint("set `whole_games = true` in pirc.toml, and run `pirc build`")
    })?;
    let standing = |build: &Build| build.value(traces, step.clone())?.get(topic).cloned();
    let Some(now) = standing(&new) else {
        return Ok(Some(vec![Line::leaf(format!("{topic} does not come up in these games"))]));
    };
    let pages = new.value(traces, Facts).map(|facts| facts.weaknesses).unwrap_or_default();
    let page = pages.iter().find(|page| page.id == topic.to_string());

    let exercises =
        page.filter(|page| !page.examples.is_empty()).map(|it| exercises(inquiry, &new, it));
    let mut paragraphs = match fact {
        None => Vec::from_iter([describe(&now, page), test(&now.0)].into_iter().chain(exercises)),
        Some(fact) => {
            let value = finding::fact_of(page, id, &format!("is {}", fate(now.1)), fact)?;
            let is_exercise = fact.starts_with("examples");
            let origin = exercises.filter(|_| is_exercise).unwrap_or_else(|| test(&now.0));
            vec![Line::new(format!("{typed} is {value}"), vec![origin])]
        }
    };
    paragraphs.extend(builds.next().map(|old| {
        let before = standing(&old);
        if before.as_ref() == Some(&now) {
            return Line::leaf("The last build did not change its figures.");
        }
        let errors = before.map_or(0, |(before, _)| before.own.errors);
        Line::new(
            format!(
                "The last build changed its figures ({errors} -> {}), because",
                count(now.0.own.errors, "mistake")
            ),
            Comparison::new(&old, &new, inquiry).causes(&node),
        )
    }));
    Ok(Some(paragraphs))
}

fn describe((it, own): &(weakness::Comparison, Fate), page: Option<&Weakness>) -> Line {
    let title =
        page.map_or_else(|| Coach { scout: false }.name(it.topic), |page| page.title.clone());
    let cost = format!(
        "{} of the points lost by mistakes; the turning point of {}",
        percent(Some(it.loss_share)),
        count(it.turned, "lost game")
    );
    Line::new(
        format!("{} is {}", it.topic, fate(*own)),
        [format!("“{title}”"), cost].map(Line::leaf).into(),
    )
}

fn test(it: &weakness::Comparison) -> Line {
    let unit = Coach { scout: false }.unit(it.topic);
    let rate = |who: &str, rate: Rate| {
        let (errors, chances) = (thousands(rate.errors), thousands(rate.chances));
        format!("{who}: {errors} in {chances} {unit}, or {} in 100", in_hundred(rate.value()))
    };
    let luck = match it.luck {
        ..0.001 => "less than once in 1,000 archives".to_owned(),
        ..0.5 => {
            format!("up to {} in 1,000 archives", count((1000.0 * it.luck).ceil() as usize, "time"))
        }
        _ => "easily".to_owned(),
    };
    let lines = [
        rate("the player", it.own),
        rate("the opponents", it.opponents),
        format!(
            "{:+.1} standard errors apart, game by game; {:+.1} among moves with like winning chances",
            it.z, it.like_for_like
        ),
        format!("over all the comparisons made, luck gives such a difference {luck}"),
    ];
    Line::new(
        format!("The difference from the opponents is {}:", standing(it.standing)),
        lines.map(Line::leaf).into(),
    )
}

fn exercises(inquiry: &Inquiry, build: &Build, page: &Weakness) -> Line {
    let built = AsBuilt::new(inquiry.graph, build);
    let searches = |it: &Exercise| {
        let position = parse_fen(&it.fen).ok().filter(|_| inquiry.verbose)?;
        Some(built.searches(
            &position,
            notation::parse_move(&position, &it.played).ok()?,
            Pass::Publish,
        ))
    };
    let listed = page.examples.iter().map(|it| {
        let date = it.date.as_deref().unwrap_or("undated");
        let text = format!(
            "{date:10}  {}  {} instead of {}: lost {:.1}",
            it.game, it.played, it.best, it.wp_loss
        );
        Line::new(text, searches(it).unwrap_or_default())
    });
    Line::new("Its exercises are from these games:", listed.collect())
}
