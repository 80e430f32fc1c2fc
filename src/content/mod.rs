//! `content/positions.json`: the player's own words, and positions pinned or dropped.
//!
//! The file is three values, so that an edit reaches only the steps that it concerns: pins feed
//! the selection, claims feed the engine's checks, and prose feeds the text checks and the facts.

mod copied;
mod json;
mod order;
pub mod placeholders;
mod read;
pub mod write;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use order::Order;

use crate::base::diagnostic::{Diagnostic, Place};
use crate::facts::{Arrow, FindingId};
use crate::rules::source::Source;

pub const FILE: &str = "content/positions.json";
pub const SCHEMA_FILE: &str = "content/positions.schema.json";
pub const EMPTY: &str = include_str!("../../content/positions.json");
pub const SCHEMA: &str = include_str!("../../content/positions.schema.json");

/// Stands for the cover where an entry's `id` is expected.
pub const COVER: &str = "cover";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Content {
    /// The `id` of every entry, even of one that only holds a copy of the draft.
    pub entries: BTreeSet<String>,
    pub pins: Vec<Pin>,
    pub weakness_pins: Vec<Pin>,
    /// By the entry's `id`. Entries without a claim are left out.
    pub claims: BTreeMap<String, Claims>,
    pub prose: Prose,
    pub places: Places,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// The entry's `id`: a finding's, or a label of its own.
    pub entry: String,
    /// Nothing if the entry names no finding in any way.
    pub finding: Option<FindingId>,
    /// The position that is printed if there is no such finding. An entry with a finding's id has none.
    pub fen: Option<String>,
    pub drop: bool,
}

impl Pin {
    /// Whether it is for the page with this id, or for the same move in a finding of another kind.
    pub fn names(&self, id: &str) -> bool {
        let both = self.finding.as_ref().zip(id.parse::<FindingId>().ok());
        self.entry == id || both.is_some_and(|(own, other)| own.is_like(&other))
    }
}

/// What an entry says that an engine can check, as typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Claims {
    pub fen: Option<String>,
    pub habitual: Option<String>,
    pub recommended: Option<String>,
    pub line: Option<String>,
    pub line_claim: Option<Claim>,
    pub drill_fen: Option<String>,
    pub drill_answer: Option<String>,
    pub drill_claim: Option<Claim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    WhiteBetter,
    WhiteSlightlyBetter,
    Equal,
    BlackSlightlyBetter,
    BlackBetter,
    WhiteFine,
    BlackFine,
    Unclear,
}

impl Claim {
    pub const NAMED: [(&str, Self); 8] = [
        ("white_better", Self::WhiteBetter),
        ("white_slightly_better", Self::WhiteSlightlyBetter),
        ("equal", Self::Equal),
        ("black_slightly_better", Self::BlackSlightlyBetter),
        ("black_better", Self::BlackBetter),
        ("white_fine", Self::WhiteFine),
        ("black_fine", Self::BlackFine),
        ("unclear", Self::Unclear),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Prose {
    #[serde(rename = "cover.title")]
    pub title: Option<String>,
    #[serde(rename = "cover.subtitle")]
    pub subtitle: Option<String>,
    pub order: Order,
    /// By the entry's `id`.
    #[serde(flatten)]
    pub pages: BTreeMap<String, Text>,
}

/// What overrides a page's draft.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Text {
    pub title: Option<String>,
    pub idea: Option<String>,
    pub pattern: Option<String>,
    pub lesson: Option<String>,
    pub rule: Option<String>,
    pub question: Option<String>,
    pub family: Option<String>,
    pub system: Option<String>,
    pub arrows_extra: Option<Vec<Arrow>>,
    pub key_squares: Option<Vec<String>>,
    pub examples: Option<Vec<String>>,
}

/// Where each field of each entry stands. It is kept apart so that moving text redoes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places {
    source: Source,
    offsets: BTreeMap<(String, String), usize>,
}

/// A fault in what the player wrote. It stops the build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objection {
    pub entry: String,
    /// Such as `recommended` or `drill.answer`.
    pub field: &'static str,
    pub message: String,
    pub hint: String,
}

impl Places {
    pub fn locate(&self, objection: Objection) -> Diagnostic {
        let Objection { entry, field, message, hint } = objection;
        let offset = [field, "id"]
            .into_iter()
            .find_map(|field| self.offsets.get(&(entry.clone(), field.to_owned())));
        Diagnostic::new(format!("`{field}` of {entry}: {message}"))
            .at(offset.map_or_else(|| Place::file(FILE), |&offset| self.source.place(offset)))
            .hint(hint)
    }
}
