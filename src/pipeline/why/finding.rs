//! Explains a finding: its fate, its score term by term and its games; or one fact of its page.

use std::collections::BTreeSet;

use serde::Serialize;
use shakmaty::Chess;

use super::cause::Comparison;
use super::leaves::AsBuilt;
use super::{Inquiry, Line, leaves, values};
use crate::analysis::collection::Collection;
use crate::analysis::errors::Lapse;
use crate::analysis::findings::Finding;
use crate::base::diagnostic::{Diagnostic, Result, nearest};
use crate::base::phrase::{count, percent};
use crate::chess::Scoresheet;
use crate::chess::notation::{fen, numbered};
use crate::facts::{FindingId, Page, Thread};
use crate::output::report::headline;
use crate::pipeline::graph::history::{self, Build};
use crate::pipeline::graph::steps::{
    Errors, Facts, Findings, Publish, Repertoire, Scope, Selection,
};
use crate::pipeline::graph::{Graph, Node};
use crate::pipeline::store::Traces;

/// How many of a finding's games are listed, unless all are asked for.
const FEW: usize = 8;

const NOT_PRINTED: &str = "is not printed, because ";

/// A finding as one build had it.
struct Standing {
    finding: Finding,
    /// `is printed as position 3`
    fate: String,
    page: Option<Page>,
}

impl Standing {
    fn of(build: &Build, traces: &Traces, id: &str) -> Option<Self> {
        let all = Scope::default();
        let published = build.value(traces, Publish(all)).unwrap_or_default();
        if let Some(proof) =
            published.proofs.iter().find(|it| it.id == id || it.finding.id.to_string() == id)
        {
            let pages = build.value(traces, Facts).map(|facts| facts.positions).unwrap_or_default();
            let (number, page) = (1..).zip(pages).find(|(_, page)| page.id == proof.id).unzip();
            let place = number.map(|number| format!(" as position {number}")).unwrap_or_default();
            return Some(Self {
                finding: proof.finding.clone(),
                fate: format!("is printed{place}"),
                page,
            });
        }
        let (selection, found) = (
            build.value(traces, Selection(all))?,
            build.value(traces, Findings(all))?.among(&build.value(traces, Errors(all))?),
        );
        let pinned = selection
            .pool
            .iter()
            .find(|contender| contender.entry.as_deref() == Some(id))
            .map(|contender| &contender.finding);
        let saved: Option<FindingId> = id.parse().ok();
        let holds = |finding: &&Finding| {
            saved.as_ref().is_some_and(|saved| {
                finding.members.iter().any(|member| saved.names(&member.choice))
            })
        };
        let finding = pinned
            .or_else(|| found.iter().find(|finding| Some(&finding.id) == saved.as_ref()))
            .or_else(|| {
                found.iter().find(|it| saved.as_ref().is_some_and(|saved| saved.is_like(&it.id)))
            })
            .or_else(|| found.iter().find(holds))?;
        let own_id = finding.id.to_string();
        let fate = match published
            .rejections
            .iter()
            .find(|rejection| rejection.id == id || rejection.id == own_id)
        {
            _ if published.proofs.iter().any(|proof| proof.finding.id == finding.id) => {
                format!("is now part of {own_id}, which is printed")
            }
            Some(rejection) if rejection.is_fixed() => {
                format!("{NOT_PRINTED}{}", rejection.reason())
            }
            Some(rejection) => {
                format!("{NOT_PRINTED}it failed verification: {}", rejection.reason())
            }
            None => selection.passed_over.get(&finding.id).map_or_else(
                || "is chosen for print".to_owned(),
                |why| format!("{NOT_PRINTED}{why}"),
            ),
        };
        Some(Self { finding: finding.clone(), fate, page: None })
    }
}

/// Nothing if the last build has no such candidate.
pub fn why_not_printed(graph: &Graph, id: &str) -> Option<String> {
    let traces = &graph.store().traces;
    let fate = Standing::of(&history::outlines(traces).next()?, traces, id)?.fate;
    Some(fate.strip_prefix(NOT_PRINTED).map_or_else(|| format!("it {fate}"), str::to_owned))
}

/// A finding's position and its moves: the player's, and the better one if a page prints it.
pub fn moves_of(graph: &Graph, id: &str) -> Option<(Scoresheet, Vec<String>)> {
    let traces = &graph.store().traces;
    let (build, standing) = history::builds(traces)
        .take(2)
        .find_map(|build| Standing::of(&build, traces, id).map(|standing| (build, standing)))?;
    let head = &standing.finding.head;
    let collection = build.value(traces, Repertoire(Scope::default()))?;
    let game = &collection[head.game].game;
    let sheet = Scoresheet::of(Chess::default(), game.moves.get(..head.ply.index())?);
    let better = standing.page.map(|page| page.recommended);
    Some((sheet, [head.choice.played.to_string()].into_iter().chain(better).collect()))
}

/// Nothing if `typed` names no finding.
pub(super) fn explain(inquiry: &Inquiry, typed: &str) -> Result<Option<Vec<Line>>> {
    let traces = &inquiry.graph.store().traces;
    let selection = Node::from(Selection(Scope::default()));
    let mut builds = inquiry.builds(&selection);
    let Some(new) = builds.next() else { return Ok(None) };
    let old = builds.next();
    let readings = std::iter::once((typed, None))
        .chain(typed.match_indices('.').map(|(at, _)| (&typed[..at], Some(&typed[at + 1..]))));
    let Some((id, fact, now)) = readings
        .into_iter()
        .find_map(|(id, fact)| Some((id, fact, Standing::of(&new, traces, id)?)))
    else {
        let was_there = old.as_ref().filter(|old| Standing::of(old, traces, typed).is_some());
        let causes =
            |old| Comparison::new(old, &new, inquiry).causes(&Findings(Scope::default()).into());
        return Ok(was_there.map(|old| {
            vec![Line::new(format!("{typed} is no longer a candidate, because"), causes(old))]
        }));
    };
    let before = old.as_ref().and_then(|old| Standing::of(old, traces, id));
    let top: Node =
        if new.traces.contains_key(&Facts.into()) { Facts.into() } else { selection.clone() };
    let causes = || {
        old.as_ref().map(|old| Comparison::new(old, &new, inquiry).causes(&top)).unwrap_or_default()
    };

    let (mut paragraphs, change) = if let Some(fact) = fact {
        let value = value_of(&now, id, fact)?;
        let earlier = before.as_ref().and_then(|before| value_of(before, id, fact).ok());
        let change = (earlier.as_ref() != Some(&value)).then(|| {
            earlier.map_or_else(
                || "added it".to_owned(),
                |earlier| format!("changed it ({})", values::from_to(&earlier, &value)),
            )
        });
        (vec![Line::new(format!("{typed} is {value}"), origin(inquiry, &new, &now, fact))], change)
    } else {
        let collection = new.value(traces, Repertoire(Scope::default()));
        let mut paragraphs = vec![describe(id, &now), terms(&now.finding)];
        paragraphs
            .extend(collection.map(|collection| {
                games(inquiry, &new, &now.finding, &collection, inquiry.verbose)
            }));
        (paragraphs, change(before.as_ref(), &now))
    };
    if old.is_some() {
        paragraphs.push(change.map_or_else(
            || Line::leaf("The last build did not change it."),
            |change| Line::new(format!("The last build {change}, because"), causes()),
        ));
    }
    Ok(Some(paragraphs))
}

fn change(before: Option<&Standing>, now: &Standing) -> Option<String> {
    let Some(before) = before else { return Some("found it".to_owned()) };
    let figures = |standing: &Standing| {
        let printed =
            if standing.fate.starts_with(NOT_PRINTED) { "not printed" } else { "printed" };
        [
            printed.to_owned(),
            count(standing.finding.members.len(), "game"),
            format!("score {:.1}", standing.finding.score.total),
        ]
    };
    let changed: Vec<String> = (figures(before).iter().zip(figures(now)))
        .filter(|(old, new)| *old != new)
        .map(|(old, new)| format!("{old} -> {new}"))
        .collect();
    if changed.is_empty() {
        return (before.page != now.page).then(|| "changed its page".to_owned());
    }
    Some(format!("changed it ({})", changed.join("; ")))
}

fn describe(id: &str, standing: &Standing) -> Line {
    let finding = &standing.finding;
    let title = standing.page.as_ref().map(|page| format!("“{}”", page.title));
    Line::new(
        format!("{id} {}", standing.fate),
        title
            .into_iter()
            .chain([headline(finding), fen(&finding.head.position())])
            .map(Line::leaf)
            .collect(),
    )
}

fn terms(finding: &Finding) -> Line {
    let (score, verdict) = (finding.score, &finding.head.verdict);
    let games = count(finding.members.len(), "game");
    let first = match score.scouting {
        None => format!(
            "points lost in {games}, less the searches' error, weighed by age, opponent, clock and likeness"
        ),
        Some(it) => format!(
            "points in 100 games: they follow the line in {}, and go wrong in {} of those; that gains {:.0}, and else you risk {:.0}",
            percent(Some(it.way.likelihood)),
            percent(Some(it.erring)),
            it.gain,
            it.risk,
        ),
    };
    let depth = verdict.d_seen.max(verdict.d_stab);
    let factors = [
        (score.sure, format!("for what {games} can prove")),
        (score.shallow, format!("for how plain it is: the engine sees it at depth {depth}")),
        (
            score.results,
            format!("for the results: {} of these games were lost", percent(Some(score.loss_rate))),
        ),
        (score.teach, format!("for how well it can be taught: {}", verdict.category.name())),
        (
            score.often,
            format!("for a position that was reached in {}", count(finding.reached, "game")),
        ),
        (
            score.current,
            format!("for how often its line is played lately: {}", finding.family.title),
        ),
    ];
    let occasional = [
        (score.lately, "because the diagram has gone better lately"),
        (score.focus, "for games that share a set-up, but no position"),
        (score.level, "because at this rating loose pieces and threats matter more"),
    ];
    let occasional =
        occasional.into_iter().filter(|it| it.0 != 1.0).map(|(by, why)| (by, why.to_owned()));
    let factors =
        factors.into_iter().chain(occasional).map(|(by, why)| format!("x {by:4.2}  {why}"));
    let terms =
        [format!("{:6.1}  {first}", score.weight)].into_iter().chain(factors).map(Line::leaf);
    Line::new(format!("Its score is {:.1}:", score.total), terms.collect())
}

fn searches_of(built: &AsBuilt, lapse: &Lapse) -> Vec<Line> {
    let position = lapse.position();
    let played = lapse.choice.played.to_move(&position);
    played.map_or_else(Vec::new, |it| built.searches(&position, it, lapse.verdict.pass))
}

fn games(
    inquiry: &Inquiry,
    build: &Build,
    finding: &Finding,
    collection: &Collection,
    with_searches: bool,
) -> Line {
    let built = AsBuilt::new(inquiry.graph, build);
    let (shown, mut told) = (if inquiry.verbose { usize::MAX } else { FEW }, BTreeSet::new());
    let listed = finding.members.iter().rev().take(shown).map(|member| {
        let (game, position, verdict) =
            (&collection[member.game].game, member.position(), &member.verdict);
        let text = format!(
            "{:10}  {}  {:10} lost {:4.1} ({} -> {}, {} budget), {}",
            game.date().map_or_else(|| "undated".to_owned(), |date| date.to_string()),
            game.id,
            numbered(&position, member.choice.played.to_move(&position).as_slice()),
            verdict.loss,
            verdict.before,
            verdict.after,
            verdict.pass.name(),
            game.outcome.name(),
        );
        let is_new = with_searches && told.insert(&member.choice);
        Line::new(text, if is_new { searches_of(&built, member) } else { Vec::new() })
    });
    let more = finding
        .members
        .len()
        .checked_sub(shown)
        .filter(|&more| more > 0)
        .map(|more| format!("and {}", count(more, "older game")));
    let shared = match finding.thread {
        Thread::Played => format!(", which share the move {}", finding.advice.avoid),
        Thread::Missed => format!(", which all miss {}", finding.advice.play),
        Thread::Position | Thread::Setup => String::new(),
    };
    Line::new(
        format!(
            "It is made of these games, in {}{shared}:",
            count(finding.positions(), "position")
        ),
        listed.chain(more.map(Line::leaf)).collect(),
    )
}

fn value_of(standing: &Standing, id: &str, fact: &str) -> Result<String> {
    fact_of(standing.page.as_ref(), id, &standing.fate, fact)
}

/// One fact of a page of either kind, as text. `fate` says why there is no page, if there is none.
pub(super) fn fact_of(
    page: Option<&impl Serialize>,
    id: &str,
    fate: &str,
    fact: &str,
) -> Result<String> {
    let no_page = || {
        Diagnostic::new(format!("{id} has no facts: it {fate}"))
            .hint(format!("ask `pirc why {id}`"))
    };
    let page = serde_json::to_value(page.ok_or_else(no_page)?).unwrap_or_default();
    let value = page.pointer(&format!("/{}", fact.replace('.', "/"))).ok_or_else(|| {
        let known =
            page.as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str));
        Diagnostic::new(format!("a page has no fact `{fact}`"))
            .hint(format!("the nearest is `{}`", nearest(fact, known).unwrap_or("title")))
    })?;
    Ok(serde_json::from_value::<crate::chess::Score>(value.clone())
        .map_or_else(|_| value.to_string(), |score| score.to_string()))
}

/// Where one fact of a page comes from.
fn origin(inquiry: &Inquiry, build: &Build, standing: &Standing, fact: &str) -> Vec<Line> {
    let Some(page) = &standing.page else { return Vec::new() };
    let searches = searches_of(&AsBuilt::new(inquiry.graph, build), &standing.finding.head);
    match fact.split('.').next().unwrap_or(fact) {
        "eval_best" | "eval_line_end" | "recommended" | "also_good" | "line" | "line_text"
        | "line_verdict" | "wp_best" => searches.into_iter().take(1).collect(),
        "eval_habitual" | "refutation" | "refutation_text" | "refutation_verdict"
        | "wp_habitual" => searches.into_iter().skip(1).collect(),
        "wp_loss" | "class" => {
            vec![Line::new(
                format!("the verdict is: {}", leaves::words(&standing.finding.head.verdict)),
                searches,
            )]
        }
        "title" | "idea" | "pattern" | "lesson" | "rule"
            if !page.drafted.iter().any(|drafted| drafted == fact) =>
        {
            vec![Line::leaf("you wrote it in content/positions.json")]
        }
        "title" | "idea" | "pattern" | "lesson" | "rule" | "arrows" | "key_squares" | "drill" => {
            vec![Line::new(
                "unless content/positions.json gives it, it is drafted from the board and these lines",
                searches,
            )]
        }
        _ => {
            let collection =
                build.value(&inquiry.graph.store().traces, Repertoire(Scope::default()));
            Vec::from_iter(collection.map(|it| games(inquiry, build, &standing.finding, &it, true)))
        }
    }
}
