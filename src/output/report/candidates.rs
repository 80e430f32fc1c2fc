//! `reports/R-candidates.md`: the findings to choose from, with the ids to pin, drop and reword.

use super::markdown::{Markdown, plain};
use crate::analysis::cause::Theme;
use crate::analysis::errors::{Games, Lapse};
use crate::analysis::findings::Finding;
use crate::analysis::selection::Selection;
use crate::base::phrase::{count, percent};
use crate::chess::PackedMove;
use crate::chess::notation::{fen, numbered};
use crate::facts::Kind;
use crate::games::Game;

const FINDINGS: usize = 25;
const DRIFTS: usize = 5;

pub fn candidates(
    games: Games,
    found: &[Finding],
    selection: &Selection,
    links: bool,
    provisional: bool,
) -> String {
    let mut page = Markdown::default();
    page.heading(1, &format!("{}: candidates", games.collection.title));
    if provisional {
        page.paragraph("**A first look.** Only the quick screening lies behind it; the build replaces it when it has finished.");
    }
    page.paragraph(
        "To print a finding or reword it, run `pirc draft ID` and edit `content/positions.json`. To keep one out, add \
         `{\"id\": \"ID\", \"drop\": true}` to the positions there. `pirc why ID` explains a finding's score.",
    );
    page.paragraph(
        "Losses are in points of winning chances. `d_seen` is the depth from which the engine sees what is wrong with the \
         played move, and `d_stab` the depth from which it finds a good one: the lower they are, the easier for a person.",
    );
    // The picks are listed whatever their score.
    let picks: Vec<&Finding> =
        selection.pool[..selection.picks].iter().map(|pick| &pick.finding).collect();
    let others = found.iter().filter(|finding| picks.iter().all(|pick| pick.id != finding.id));
    let (drifts, mistakes): (Vec<&Finding>, Vec<&Finding>) =
        picks.iter().copied().chain(others).partition(|finding| finding.id.kind == Kind::Drift);
    for (heading, findings, most) in
        [("Findings", mistakes, FINDINGS), ("Set-ups that drift", drifts, DRIFTS)]
    {
        page.heading(2, heading);
        if findings.is_empty() {
            page.paragraph("None: nothing of this kind comes back often enough in these games.");
        }
        for (number, finding) in (1..).zip(findings.into_iter().take(most)) {
            page.heading(3, &format!("{number}. {}", headline(finding)));
            page.list(details(games, finding, selection, links));
        }
    }
    page.finish()
}

/// A move of a lapse's position with its number: `7...c5`.
pub(super) fn name(lapse: &Lapse, played: PackedMove) -> String {
    let position = lapse.position();
    numbered(&position, played.to_move(&position).as_slice())
}

/// A suggested title.
pub fn headline(finding: &Finding) -> String {
    let head = &finding.head;
    let theme = (head.verdict.point().theme() != Theme::Other)
        .then(|| format!(", {}", head.verdict.point().theme().describe(head.ply.side_to_move())));
    format!(
        "{}, {}: {} instead of {}{}",
        finding.family.title,
        finding.system.title,
        name(head, head.choice.played),
        name(head, head.verdict.best),
        theme.unwrap_or_default(),
    )
}

pub(super) fn cite(game: &Game, links: bool) -> String {
    let text = game.date().map_or_else(|| game.id.to_string(), |date| date.to_string());
    game.link.as_ref().filter(|_| links).map_or(text.clone(), |link| format!("[{text}]({link})"))
}

fn details(games: Games, finding: &Finding, selection: &Selection, links: bool) -> Vec<String> {
    let (head, verdict, collection) = (&finding.head, &finding.head.verdict, games.collection);
    let status = selection
        .passed_over
        .get(&finding.id)
        .map_or_else(|| "chosen".to_owned(), |why| format!("not chosen: {}", plain(why)));
    let played = head.moves_beside(games.positions).into_iter().map(|(played, visits)| {
        let points: Vec<f64> =
            visits.iter().filter_map(|visit| collection[visit.game].points()).collect();
        let score = (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64);
        format!(
            "{} in {}, scoring {}",
            name(head, played),
            count(visits.len(), "game"),
            percent(score)
        )
    });
    let top =
        verdict.top.iter().take(3).map(|&(best, score)| format!("{} ({score})", name(head, best)));
    let flagged =
        |is: fn(&Lapse) -> bool| finding.members.iter().filter(|member| is(member)).count();
    let examples = finding.members.iter().rev().take(3).map(|member| {
        let game = &collection[member.game].game;
        format!("{} `{}` ({})", cite(game, links), game.id, game.outcome.name())
    });
    let join = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join("; ");
    vec![
        format!("**Id:** `{}`, score {:.1}, {status}", finding.id, finding.score.total),
        format!("**FEN:** `{}`", fen(&head.position())),
        format!(
            "**Games:** {} in {}",
            finding.members.len(),
            count(finding.positions(), "position")
        ),
        format!("**Played here:** {}", join(&mut { played })),
        format!("**The engine at depth {}:** {}", verdict.depth, join(&mut { top })),
        format!(
            "**Loss:** {:.1}, to {}; `d_seen` {}, `d_stab` {}",
            verdict.loss, verdict.after, verdict.d_seen, verdict.d_stab
        ),
        format!(
            "**Category:** {}; cause {}; theme {}; motif {}{}",
            verdict.category.name(),
            <&str>::from(verdict.point().kind()),
            <&str>::from(verdict.point().theme()),
            verdict.best_motif,
            verdict.reply_motif.map_or_else(String::new, |reply| format!(", refuted by {reply}")),
        ),
        format!(
            "**Clock:** {}, {}; punished in {}",
            count(flagged(|member| member.premove), "premove"),
            count(flagged(|member| member.possible_mouseslip), "possible mouse slip"),
            flagged(|member| member.punished == Some(true)),
        ),
        format!("**Examples:** {}", join(&mut { examples })),
    ]
}
