//! All that a query can read of a project. A new input is a line here, and its value in `load`.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::value::Value;
use crate::analysis::repertoire::prepared::{self, Prepared};
use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;
use crate::content::{self, Claims, Content, Pin, Places, Prose};
use crate::engine::Identity;
use crate::facts::Appearance;
use crate::games::Name;
use crate::rules::budgets::{self, Budgets, Effort, Limit, Pass};
use crate::rules::repertoire::{Repertoire, Setup};
use crate::rules::settings::{self, Filter};
use crate::rules::thresholds::{self, Threshold, Thresholds};

/// Each line gives a field of [`Inputs`], the method of [`ReadInputs`] that reads it, its name in
/// traces, how it is compared and shown, and the file and key where a person would change it.
macro_rules! inputs {
    ($($(#[$doc:meta])* $name:ident, $field:ident: $type:ty, $value:expr, $file:expr, $key:literal;)*) => {
        /// A project's files, read and checked.
        #[derive(Clone)]
        pub struct Inputs {
            $($(#[$doc])* pub $field: $type,)*
            pub files: Arc<GameFiles>,
            pub thresholds: Arc<Thresholds>,
            pub budgets: Arc<Budgets>,
            /// Where the player's entries stand. Only a failure uses them, and it leaves no trace.
            pub places: Arc<Places>,
            /// What was passed over as they were read.
            pub warnings: Vec<Diagnostic>,
        }

        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Input {
            $($name,)*
            GameFiles,
            GameFile(String),
            Budget(Effort, Pass),
            Limit(Effort, Limit),
            Threshold(Threshold),
        }

        impl Inputs {
            /// With no games, and nothing else.
            pub fn of_rules(thresholds: Thresholds, budgets: Budgets) -> Self {
                Self {
                    $($field: Default::default(),)*
                    files: Arc::default(),
                    thresholds: thresholds.into(),
                    budgets: budgets.into(),
                    places: Arc::default(),
                    warnings: Vec::new(),
                }
            }
        }

        /// Reads inputs, and notes each as read.
        pub trait ReadInputs<'db> {
            fn read(&self, input: Input) -> &'db Inputs;

            $(fn $field(&self) -> &'db $type {
                &self.read(Input::$name).$field
            })*
        }

        impl Input {
            pub fn value(&self, inputs: &Inputs) -> Value {
                match self {
                    $(Self::$name => $value(&inputs.$field),)*
                    Self::GameFiles => Value::hidden(&Vec::from_iter(inputs.files.keys())),
                    Self::GameFile(file) => Value::hidden(&inputs.files.get(file).map(|it| it.hash)),
                    Self::Budget(effort, pass) => Value::of(&inputs.budgets.budget(*effort, *pass)),
                    Self::Limit(effort, limit) => Value::Number(inputs.budgets.limit(*effort, *limit)),
                    Self::Threshold(threshold) => Value::Number(inputs.thresholds.value(*threshold)),
                }
            }

            /// Its file and key. Those that are about the game files, which may hold names, have none.
            pub fn source(&self, repertoire: &str) -> Option<(String, String)> {
                let of = |effort: &Effort, key| (budgets::FILE, format!("{}.{key}", effort.name()));
                let (file, key) = match self {
                    $(Self::$name => ($file, $key.to_owned()),)*
                    Self::GameFiles | Self::GameFile(_) => return None,
                    Self::Budget(effort, pass) => of(effort, pass.name()),
                    Self::Limit(effort, limit) => of(effort, limit.key()),
                    Self::Threshold(threshold) => (thresholds::FILE, threshold.key().to_owned()),
                };
                match file {
                    NO_FILE => None,
                    OWN_FILE => Some((Repertoire::file_of(repertoire), key)),
                    file => Some((file.to_owned(), key)),
                }
            }
        }
    };
}

const NO_FILE: &str = "";
/// Stands for that of the repertoire in use.
const OWN_FILE: &str = "the repertoire";

inputs! {
    Player, player: Arc<Vec<Name>>, Value::hidden, settings::PLAYER_FILE, "names";
    /// Whether the demo's games are among the files.
    Synthetic, is_synthetic: bool, Value::of, NO_FILE, "";
    Filter, filter: Filter, Value::of, settings::FILE, "";
    RepertoireName, repertoire_name: String, Value::of, settings::FILE, "repertoire";
    Repertoire, repertoire: Arc<Repertoire>, Value::of, OWN_FILE, "";
    /// The part of the repertoire that describes the player's set-ups.
    Setup, setup: Setup, Value::of, OWN_FILE, "setup";
    Effort, effort: Effort, Value::of, "pirc.toml or --effort", "effort";
    /// Unknown until the engine has been asked once.
    Engine, engine: Option<Identity>, Value::of_engine, "the engine", "";
    Prepared, prepared: Arc<Prepared>, Value::of_prepared, prepared::FILE, "";
    Pins, pins: Arc<Vec<Pin>>, Value::of_pins, content::FILE, "";
    WeaknessPins, weakness_pins: Arc<Vec<Pin>>, Value::of_pins, content::FILE, "";
    Claims, claims: Arc<BTreeMap<String, Claims>>, Value::of, content::FILE, "";
    Prose, prose: Arc<Prose>, Value::of, content::FILE, "";
    WholeGames, whole_games: bool, Value::of, settings::FILE, "whole_games";
    Scout, scout: bool, Value::of, settings::FILE, "scout";
    Links, links: bool, Value::of, settings::FILE, "privacy.links";
    Appearance, appearance: Appearance, Value::of, settings::FILE, "brochure";
    Template, template: Arc<Template>, Value::of_template, "brochure", "";
}

impl Inputs {
    #[must_use]
    pub fn with_content(self, content: Content) -> Self {
        Self {
            pins: content.pins.into(),
            weakness_pins: content.weakness_pins.into(),
            claims: content.claims.into(),
            prose: content.prose.into(),
            places: content.places.into(),
            ..self
        }
    }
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
}

pub trait Bytes: Read + Seek {}

impl<T: Read + Seek> Bytes for T {}

impl PartialEq for GameSource {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl GameSource {
    /// The hash of a link that leads nowhere.
    pub fn dangling() -> ContentHash {
        ContentHash::of("\0a link that leads nowhere")
    }
}
