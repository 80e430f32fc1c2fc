//! The weaknesses to choose from, as a part of the candidates report.

use super::markdown::{Markdown, plain};
use crate::analysis::weakness::{Fate, Standing, Weaknesses};
use crate::base::phrase::percent;
use crate::words::{Coach, in_hundred};

/// So many are listed, besides those that differ from the opponents' beyond luck.
const LISTED: usize = 40;

pub fn weaknesses(found: &Weaknesses, coach: Coach) -> String {
    let mut page = Markdown::default();
    page.heading(2, "Weaknesses");
    page.paragraph("Rates are mistakes in 100 chances, over whole games. The printed ones come first, and then the costliest.");
    let listed = found.all.iter().enumerate().filter(|(rank, (it, fate))| {
        fate.is_printed() || *rank < LISTED || it.standing != Standing::Unproved
    });
    page.table(
        [
            "Id",
            "Weakness",
            "Mistakes",
            "Rate",
            "Opponents",
            "Difference",
            "Cost",
            "Games turned",
            "Page",
        ],
        listed.map(|(_, (it, own))| {
            [
                format!("`{}`", it.topic),
                plain(&coach.name(it.topic)),
                it.own.errors.to_string(),
                in_hundred(it.own.value()),
                in_hundred(it.opponents.value()),
                standing(it.standing).to_owned(),
                percent(Some(it.loss_share)),
                it.turned.to_string(),
                fate(*own),
            ]
        }),
    );
    page.finish()
}

pub fn standing(standing: Standing) -> &'static str {
    match standing {
        Standing::Personal => "personal",
        Standing::Strength => "a strength",
        Standing::Unproved => "not proved",
    }
}

/// It follows `is`.
pub fn fate(fate: Fate) -> String {
    let why = match fate {
        Fate::Pinned => "you have pinned it",
        Fate::Personal => "it is personal",
        Fate::Costly => "it is among the costliest causes",
        Fate::Dropped => "you have dropped it",
        Fate::Within(other) => &format!("it is much the same as {other}"),
        Fate::NotPersonal => {
            "it is not personal, and only a broad tactical cause is printed for its cost"
        }
        Fate::TooRare => "it is too rare",
        Fate::NoRoom => "others weigh more",
    };
    format!("{}printed, because {why}", if fate.is_printed() { "" } else { "not " })
}
