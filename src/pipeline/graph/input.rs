//! The values that steps read, by name. One list of them feeds both a trace's check and `why`.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::prepared::{self, Prepared};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::chess::{PositionKey, notation};
use crate::content::{self, Claims, Pin, Places, Prose};
use crate::engine::Identity;
use crate::facts::Appearance;
use crate::games::Name;
use crate::rules::budgets::{self, Budgets, Effort, Limit, Pass};
use crate::rules::repertoire::Repertoire;
use crate::rules::settings::{self, Filter};
use crate::rules::thresholds::{self, Threshold, Thresholds};

/// A project's files, read and checked.
#[derive(Clone)]
pub struct Inputs {
    pub player: Arc<Vec<Name>>,
    pub files: Arc<GameFiles>,
    pub choices: Choices,
    pub repertoire: Arc<Repertoire>,
    pub thresholds: Arc<Thresholds>,
    pub budgets: Arc<Budgets>,
    pub prepared: Arc<Prepared>,
    pub pins: Arc<Vec<Pin>>,
    pub claims: Arc<BTreeMap<String, Claims>>,
    pub prose: Arc<Prose>,
    pub places: Arc<Places>,
    pub template: Arc<Template>,
    /// What was passed over as they were read.
    pub warnings: Vec<Diagnostic>,
}

/// By their paths as the project knows them. These may hold names.
pub type GameFiles = BTreeMap<String, GameSource>;
pub type Template = BTreeMap<String, Vec<u8>>;

/// A file is too large to be a salsa input. The input is its hash, which the bytes must match.
#[derive(Clone)]
pub struct GameSource {
    pub hash: ContentHash,
    pub contents: Arc<dyn Contents>,
}

/// Where a game file's bytes come from.
pub trait Contents: Send + Sync + std::panic::RefUnwindSafe {
    fn open(&self) -> io::Result<Box<dyn Bytes>>;
    /// It differs once they have moved.
    fn place(&self) -> &[u8];
}

pub trait Bytes: Read + Seek {}

impl<T: Read + Seek> Bytes for T {}

impl GameSource {
    /// The hash of a link that leads nowhere.
    pub fn dangling() -> ContentHash {
        ContentHash::of("\0a link that leads nowhere")
    }
}

impl PartialEq for GameSource {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.contents.place() == other.contents.place()
    }
}

/// The settings that can change an output.
#[derive(Clone, PartialEq)]
pub struct Choices {
    pub effort: Effort,
    pub filter: Filter,
    pub scout: bool,
    pub links: bool,
    pub look: Appearance,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Input {
    Player,
    GameFiles,
    GameFile(String),
    /// Whether the demo's games are among the files.
    Synthetic,
    Filter,
    RepertoireName,
    Repertoire,
    /// The part of the repertoire that describes the player's set-ups.
    Setup,
    Effort,
    Engine,
    Budget(Effort, Pass),
    Limit(Effort, Limit),
    Threshold(Threshold),
    Prepared,
    Pins,
    Claims,
    Prose,
    Scout,
    Links,
    Appearance,
    Template,
}

impl Input {
    /// Where a person would change it, and under which key. Inputs that may hold names have neither.
    pub fn source(&self, repertoire: &str) -> Option<(String, String)> {
        let (file, key) = match self {
            Self::GameFiles | Self::GameFile(_) | Self::Synthetic => return None,
            Self::Player => (settings::PLAYER_FILE, "names".to_owned()),
            Self::Filter => (settings::FILE, String::new()),
            Self::RepertoireName => (settings::FILE, "repertoire".to_owned()),
            Self::Repertoire => return Some((Repertoire::file_of(repertoire), String::new())),
            Self::Setup => return Some((Repertoire::file_of(repertoire), "setup".to_owned())),
            Self::Effort => ("pirc.toml or --effort", "effort".to_owned()),
            Self::Engine => ("the engine", String::new()),
            Self::Budget(effort, pass) => {
                (budgets::FILE, format!("{}.{}", effort.name(), pass.name()))
            }
            Self::Limit(effort, limit) => {
                (budgets::FILE, format!("{}.{}", effort.name(), limit.key()))
            }
            Self::Threshold(threshold) => (thresholds::FILE, threshold.key().to_owned()),
            Self::Pins | Self::Claims | Self::Prose => (content::FILE, String::new()),
            Self::Prepared => (prepared::FILE, String::new()),
            Self::Scout => (settings::FILE, "scout".to_owned()),
            Self::Links => (settings::FILE, "privacy.links".to_owned()),
            Self::Appearance => (settings::FILE, "brochure".to_owned()),
            Self::Template => ("brochure", String::new()),
        };
        Some((file.to_owned(), key))
    }
}

/// An input's value in full, so that `why` can show the old one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Number(f64),
    /// Each scalar of a structure as JSON, by its dotted path. A bare scalar has the empty path.
    Fields(BTreeMap<String, String>),
    /// The text of some files, by name.
    Files(BTreeMap<String, String>),
    /// For what is private or large.
    Hash(ContentHash),
}

impl Value {
    pub fn of(value: &impl Serialize) -> Self {
        fn flatten(path: String, value: serde_json::Value, fields: &mut BTreeMap<String, String>) {
            let inner =
                |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            match value {
                serde_json::Value::Null => {}
                serde_json::Value::Object(object) => {
                    object.into_iter().for_each(|(key, value)| flatten(inner(&key), value, fields))
                }
                serde_json::Value::Array(items)
                    if items.iter().any(serde_json::Value::is_object) =>
                {
                    (items.into_iter().zip(1..))
                        .for_each(|(item, n)| flatten(format!("{path}[{n}]"), item, fields));
                }
                scalar => drop(fields.insert(path, scalar.to_string())),
            }
        }
        let mut fields = BTreeMap::new();
        flatten(
            String::new(),
            serde_json::to_value(value).expect("inputs have text keys"),
            &mut fields,
        );
        Self::Fields(fields)
    }

    pub fn of_pins(pins: &[Pin]) -> Self {
        let described = pins.iter().map(|pin| {
            let other = pin
                .finding
                .as_ref()
                .map(ToString::to_string)
                .filter(|finding| *finding != pin.entry);
            let state = if pin.drop { "dropped" } else { "pinned" };
            (
                pin.entry.clone(),
                other.map_or_else(|| state.to_owned(), |finding| format!("{state} as {finding}")),
            )
        });
        Self::Fields(described.collect())
    }

    /// Each position goes by a short hash, which keeps apart the moves that share a name.
    pub fn of_prepared(prepared: &Prepared) -> Self {
        let described = prepared.moves().map(|(position, played, is_own)| {
            let name = notation::numbered(&position, played.to_move(&position).as_slice());
            let place = ContentHash::of(&PositionKey::of(&position)).short(8);
            (format!("{name} ({place})"), if is_own { "prepared" } else { "expected" }.to_owned())
        });
        Self::Fields(described.collect())
    }

    pub fn of_engine(engine: Option<&Identity>) -> Self {
        Self::of(&engine.map(|engine| {
            BTreeMap::from([
                ("name", engine.name.clone()),
                ("network", engine.network.clone()),
                ("probe", engine.probe.short(24)),
            ])
        }))
    }

    pub fn of_template(template: &Template) -> Self {
        let text = |bytes: &[u8]| {
            std::str::from_utf8(bytes)
                .map_or_else(|_| ContentHash::of_bytes(bytes).to_string(), str::to_owned)
        };
        Self::Files(template.iter().map(|(name, bytes)| (name.clone(), text(bytes))).collect())
    }
}
