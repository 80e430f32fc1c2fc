//! An input's value in the one form that is compared, stored and shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::repertoire::prepared::Prepared;
use crate::base::hash::ContentHash;
use crate::chess::{PositionKey, notation};
use crate::content::Pin;
use crate::engine::Identity;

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

    pub fn hidden(value: &impl Serialize) -> Self {
        Self::Hash(ContentHash::of(value))
    }

    pub fn of_pins(pins: &[Pin]) -> Self {
        let described = pins.iter().map(|pin| {
            let other = pin
                .finding
                .as_ref()
                .map(ToString::to_string)
                .filter(|finding| *finding != pin.entry);
            let other = pin.fen.clone().or(other);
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
        let described = prepared.moves().map(|(position, played, role)| {
            let name = notation::numbered(&position, played.to_move(&position).as_slice());
            let place = ContentHash::of(&PositionKey::of(&position)).short(8);
            (format!("{name} ({place})"), role.to_owned())
        });
        Self::Fields(described.collect())
    }

    pub fn of_engine(engine: &Option<Identity>) -> Self {
        Self::of(&engine.as_ref().map(|engine| {
            BTreeMap::from([
                ("name", engine.name.clone()),
                ("network", engine.network.clone()),
                ("probe", engine.probe.short(24)),
            ])
        }))
    }

    pub fn of_template(template: &BTreeMap<String, Vec<u8>>) -> Self {
        let text = |bytes: &[u8]| {
            std::str::from_utf8(bytes)
                .map_or_else(|_| ContentHash::of_bytes(bytes).to_string(), str::to_owned)
        };
        Self::Files(template.iter().map(|(name, bytes)| (name.clone(), text(bytes))).collect())
    }
}
