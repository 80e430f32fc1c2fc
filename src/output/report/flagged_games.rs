//! `reports/flagged-games-review.md`: how the games were classified, and which are in doubt.

use shakmaty::Chess;

use super::markdown::{Markdown, plain};
use crate::analysis::collection::{Collection, MISMATCH};
use crate::analysis::{largest_first, share};
use crate::base::phrase::{count, percent};
use crate::chess::{Ply, notation};
use crate::games::Library;

pub fn flagged_games(library: &Library, collection: &Collection, links: bool) -> String {
    let (entries, rescued) = (&collection.entries, collection.rescued());
    let mut page = Markdown::default();
    page.heading(1, &format!("{}: which games count", collection.title));
    page.paragraph(format!(
        "Of the {}, the repertoire's conditions take {}, and opening names rescue {rescued} more.",
        count(library.games.len(), "game"),
        entries.len() - rescued,
    ));
    let named: Vec<_> = entries.iter().filter(|entry| entry.game.site_opening.is_some()).collect();
    if named.iter().any(|entry| entry.has_flag(MISMATCH)) {
        let agreed = named.iter().filter(|entry| !entry.has_flag(MISMATCH)).count();
        page.paragraph(format!(
            "The site's opening name agrees with the conditions in {agreed} of the {} that have one ({}).",
            count(named.len(), "game"),
            percent(share(agreed, named.len())),
        ));
    }

    page.heading(2, "Left out");
    let skipped = library
        .skipped
        .iter()
        .map(|(reason, games)| format!("{games} skipped: {}", reason.replace('_', " ")));
    let copies = (library.duplicates > 0).then(|| format!("{} seen twice", library.duplicates));
    page.list(
        collection
            .left_out
            .iter()
            .map(|(reason, games)| format!("{games} {reason}"))
            .chain(skipped)
            .chain(copies),
    );
    if !library.problems.is_empty() {
        page.heading(2, "What could not be read");
        page.table(
            ["Where", "Why", "Hint"],
            library.problems.iter().map(|problem| {
                let place = problem.place.as_ref().map(ToString::to_string);
                [place, Some(problem.message.clone()), problem.hint.clone()]
                    .map(|text| plain(&text.unwrap_or_default()))
            }),
        );
    }

    page.heading(2, "Families and systems");
    let mut rows = Vec::new();
    for (family, games) in largest_first(entries, |entry| &entry.family) {
        rows.push([
            format!("**{}**", plain(&family.title)),
            String::new(),
            games.len().to_string(),
        ]);
        let systems = largest_first(games, |entry| &entry.system);
        rows.extend(
            systems.iter().map(|(system, games)| {
                [String::new(), plain(&system.title), games.len().to_string()]
            }),
        );
    }
    page.table(["Family", "System", "Games"], rows);

    page.heading(2, "Doubtful classifications");
    page.table(
        ["Game", "Family", "Flags", "First moves", "The site's name"],
        entries.iter().rev().filter(|entry| !entry.flags.is_empty()).map(|entry| {
            [
                super::candidates::cite(&entry.game, links),
                plain(&entry.family.title),
                plain(&entry.flags.join(", ")),
                notation::numbered(&Chess::default(), &entry.path(Ply(16)).1),
                plain(entry.game.site_opening.as_deref().unwrap_or("")),
            ]
        }),
    );
    page.finish()
}
