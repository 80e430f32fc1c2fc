//! `reports/R-report.md`: what did not fit the brochure, the statistics and the method.

use shakmaty::Chess;

use super::candidates::headline;
use super::markdown::{Markdown, plain};
use crate::analysis::collection::Collection;
use crate::analysis::errors::Errors;
use crate::analysis::findings::Finding;
use crate::analysis::publish::Published;
use crate::analysis::selection::Selection;
use crate::analysis::{largest_first, share};
use crate::base::phrase::{count, percent};
use crate::chess::{PositionKey, notation};
use crate::facts::{Facts, Group, Kind, Statistics};

const RUNNERS_UP: usize = 20;
const LINES: usize = 10;

pub fn overview(
    collection: &Collection,
    errors: &Errors,
    found: &[Finding],
    selection: &Selection,
    published: &Published,
    facts: &Facts,
) -> String {
    let mut page = Markdown::default();
    page.heading(1, &format!("{}: report", collection.title));
    page.paragraph(plain(&facts.cover.scope));
    facts.cover.notice.iter().for_each(|notice| page.paragraph(plain(notice)));

    if let Some(losses) = &facts.losses {
        page.heading(2, "Whole games");
        page.paragraph(plain(&losses.summary));
        page.list(
            facts
                .weaknesses
                .iter()
                .map(|it| plain(&format!("{} ({}). {} {}", it.title, it.id, it.claim, it.cost))),
        );
    }

    page.heading(2, "In the brochure");
    page.table(
        ["Id", "Title", "Games", "Loss"],
        facts.positions.iter().map(|shown| {
            [
                plain(&shown.id),
                plain(&shown.title),
                shown.games.to_string(),
                format!("{:.0}", shown.wp_loss),
            ]
        }),
    );

    let is_printed =
        |finding: &Finding| published.proofs.iter().any(|proof| proof.finding.id == finding.id);
    let row = |finding: &Finding| {
        let id = finding.id.to_string();
        let failed = published
            .rejections
            .iter()
            .find(|rejection| rejection.id == id)
            .map(|rejection| rejection.reason());
        let why = if is_printed(finding) {
            "it is printed"
        } else {
            failed.or(selection.passed_over.get(&finding.id).map(String::as_str)).unwrap_or("")
        };
        [
            format!("`{id}`"),
            plain(&headline(finding)),
            finding.members.len().to_string(),
            format!("{:.1}", finding.score.total),
            plain(why),
        ]
    };
    let header = ["Id", "Finding", "Games", "Score", "Why it is not printed"];
    page.heading(2, "The next findings");
    page.table(
        header,
        found
            .iter()
            .filter(|finding| finding.id.kind != Kind::Drift && !is_printed(finding))
            .take(RUNNERS_UP)
            .map(row),
    );

    page.heading(2, "Drift");
    let drifting = errors.courses.iter().filter(|course| course.drift.is_some()).count();
    page.paragraph(format!(
        "{} of {} got worse with no one error. The set-ups where that is the rule:",
        drifting,
        count(errors.courses.len(), "game")
    ));
    page.table(header, found.iter().filter(|finding| finding.id.kind == Kind::Drift).map(row));

    page.heading(2, "Errors by line");
    page.table(
        ["Line", "Errors"],
        largest_first(errors.errors(), |error| &error.line).iter().take(LINES).map(
            |(line, errors)| {
                let (path, moves) = collection[errors[0].game].path(errors[0].ply);
                let length = path
                    .iter()
                    .position(|position| PositionKey::of(position) == **line)
                    .unwrap_or(0);
                [notation::numbered(&Chess::default(), &moves[..length]), errors.len().to_string()]
            },
        ),
    );
    statistics(&mut page, &facts.statistics, facts.method.worse_by_move);

    page.heading(2, "Confirmation");
    let survival = errors.survival;
    page.paragraph(format!(
        "The screening flagged {} as errors. {} of them were searched again more deeply, and {} of those survived confirmation ({}).",
        count(survival.flagged, "move"),
        survival.checked,
        survival.survived,
        percent(share(survival.survived, survival.checked)),
    ));

    page.heading(2, "Method");
    page.list(
        facts
            .method
            .notes
            .iter()
            .map(|note| format!("**{}.** {}", note.heading, plain(&note.text))),
    );
    page.finish()
}

fn statistics(page: &mut Markdown, statistics: &Statistics, worse_by_move: u16) {
    let worse = format!("Worse by move {worse_by_move}");
    let mut groups = |by: &str, groups: Vec<(String, &Group)>| {
        page.heading(2, &format!("By {}", by.to_lowercase()));
        page.table(
            [by, "Games", "Score", "Errors a game", &worse],
            groups.into_iter().map(|(name, group)| {
                [
                    plain(&name),
                    group.games.to_string(),
                    percent(group.score),
                    format!("{:.2}", group.errors_per_game),
                    percent(group.already_worse),
                ]
            }),
        );
    };
    groups(
        "Family",
        statistics
            .families
            .iter()
            .chain([&statistics.overall])
            .map(|group| (group.name.clone(), group))
            .collect(),
    );
    groups(
        "System",
        statistics
            .systems
            .iter()
            .map(|row| (format!("{}: {}", row.family, row.group.name), &row.group))
            .collect(),
    );
    groups(
        "Opponent's rating",
        statistics.opponents.iter().map(|group| (group.name.clone(), group)).collect(),
    );

    page.heading(2, "By move number");
    page.table(
        ["Move", "Errors in 100 games"],
        statistics
            .by_move
            .iter()
            .map(|row| [row.number.to_string(), format!("{:.1}", row.errors_per_100_games)]),
    );
    page.heading(2, "By category");
    page.table(
        ["Category", "Errors"],
        statistics.by_category.iter().map(|row| [row.label.clone(), row.count.to_string()]),
    );
}
