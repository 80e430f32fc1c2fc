//! Puts the fact table together from proofs, words and statistics.

mod diagram;
mod finding;
mod method;
mod position;
mod record;
mod review;
mod reword;
mod weakness;

pub use review::review;
pub use reword::{reworded, reworded_weakness};
pub use weakness::WholeGames;

use crate::analysis::collection::Collection;
use crate::analysis::errors::Games;
use crate::analysis::largest_first;
use crate::analysis::publish::Published;
use crate::base::phrase::{count, list};
use crate::content::Prose;
use crate::facts::{
    Adherence, Appearance, Cover, Facts, Losses, Outline, Page, Statistics, Weakness, limits,
};
use crate::rules::budgets::Effort;
use crate::rules::{Rules, Threshold as T};
use crate::words::Coach;

/// So many gaps of each kind in the preparation are printed.
const GAPS: usize = 4;

/// What the fact table says that does not come from the games.
pub struct Setting<'a> {
    pub engine: &'a str,
    pub effort: Effort,
    pub synthetic: bool,
    pub scout: bool,
    pub whole_games: bool,
    pub links: bool,
    pub look: Appearance,
    pub prose: &'a Prose,
}

/// The opening as a whole.
pub struct Openings<'a> {
    pub statistics: &'a Statistics,
    pub tree: &'a Outline,
    pub preparation: Option<&'a Adherence>,
}

/// The findings by their scores, and then the other positions.
pub fn pages(rules: &dyn Rules, games: Games, published: &Published) -> Vec<Page> {
    let findings = published.proofs.iter().map(|proof| finding::page(rules, games, proof));
    findings.chain(published.positions.iter().map(|it| position::page(rules, games, it))).collect()
}

pub fn facts(
    rules: &dyn Rules,
    setting: &Setting,
    collection: &Collection,
    pages: &[Page],
    openings: &Openings,
    whole_games: Option<(Losses, Vec<Weakness>)>,
) -> Facts {
    let mut positions = pages.to_vec();
    let (mut statistics, mut tree) = (openings.statistics.clone(), openings.tree.clone());
    let page_at = |fen: &str| pages.iter().position(|page| is_same_position(&page.fen, fen));
    for line in &mut tree.lines {
        line.position =
            line.first_slip.as_ref().and_then(|it| page_at(&it.fen)).or(page_at(&line.fen));
    }
    for row in &mut statistics.systems {
        row.position = pages.iter().position(|page| {
            page.family_index == row.family_index && page.system == row.group.name
        });
    }
    if !setting.links {
        positions
            .iter_mut()
            .flat_map(|page| &mut page.examples)
            .for_each(|example| example.link = None);
    }
    let (losses, weaknesses) = whole_games.unzip();
    let mut cover = cover(rules, setting, collection, pages);
    if let Some(weaknesses) = &weaknesses {
        let first = weaknesses.first().map(|it| &it.title).or(pages.first().map(|page| &page.rule));
        cover.focus = first.map(|first| Coach { scout: setting.scout }.focus(first));
    }
    Facts {
        repertoire: collection.name.clone(),
        scout: setting.scout,
        cover,
        method: method::describe(rules, setting, collection, pages, weaknesses.as_deref()),
        losses,
        weaknesses: weaknesses.unwrap_or_default(),
        positions,
        tree,
        preparation: openings.preparation.map(|it| it.brief(GAPS)),
        statistics,
        look: setting.look,
    }
}

/// Whatever their counters say.
fn is_same_position(one: &str, other: &str) -> bool {
    one.split(' ').take(4).eq(other.split(' ').take(4))
}

fn cover(rules: &dyn Rules, setting: &Setting, collection: &Collection, pages: &[Page]) -> Cover {
    let pages = pages.iter().filter(|page| page.kind.is_finding()).count();
    let games = count(collection.entries.len(), "game");
    let mut months: Vec<String> =
        [collection.entries.iter().find_map(|entry| entry.game.date()), collection.newest()]
            .into_iter()
            .flatten()
            .map(|date| date.strftime("%b %Y").to_string())
            .collect();
    months.dedup();
    let scope = [games.clone(), months.join(" → "), speeds(collection), setting.engine.to_owned()];
    let notices = [
        setting.synthetic.then(|| "A demonstration: these games are synthetic, and their bad habits were planted.".to_owned()),
        (pages < rules.count(T::SelectionLeastPages).min(rules.count(T::SelectionPages))).then(|| {
            let found = if pages == 0 { "No mistake".to_owned() } else { format!("Only {}", count(pages, "mistake")) };
            let place = if setting.whole_games { " in the opening" } else { "" };
            format!("{found}{place} came back often enough in {games} to be worth a page. More games may show more.")
        }),
    ];
    let notices: Vec<String> = notices.into_iter().flatten().collect();
    let drafted_subtitle = match (pages, setting.scout) {
        (_, false) if setting.whole_games => {
            "How you lose, and the opening mistakes that you keep repeating"
        }
        (_, true) if setting.whole_games => "How they lose, and the lines to steer into",
        (0, _) => "What the games show so far",
        (_, false) => "The mistakes that you keep repeating, and what to play instead",
        (_, true) => "The lines to steer into, and how to punish the mistakes there",
    };
    let drafted_title = match collection.title.strip_prefix("Your ") {
        _ if !setting.scout => collection.title.clone(),
        Some(rest) => format!("Scouting their {rest}"),
        None => format!("Scouting: {}", collection.title),
    };
    Cover {
        focus: None,
        title: setting
            .prose
            .title
            .clone()
            .unwrap_or_else(|| drafted_title.chars().take(limits::COVER_TITLE).collect()),
        subtitle: setting.prose.subtitle.clone().unwrap_or_else(|| drafted_subtitle.to_owned()),
        scope: scope.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
        notice: (!notices.is_empty()).then(|| notices.join(" ")),
    }
}

/// The speeds at which the games were played, commonest first.
fn speeds(collection: &Collection) -> String {
    let known = collection
        .entries
        .iter()
        .map(|entry| entry.game.speed)
        .filter(|&speed| speed != crate::games::Speed::Unknown);
    list(
        &largest_first(known, |&speed| speed)
            .iter()
            .map(|(speed, _)| speed.name())
            .collect::<Vec<_>>(),
    )
}
