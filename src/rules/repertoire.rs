//! A repertoire file: which games belong, and their families, systems and set-ups.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::de::DeTable;

use super::condition::{Condition, Subject};
use super::settings::Speeds;
use super::source::Source;
use crate::base::diagnostic::Result;
use crate::chess::{Ply, Side};

pub const FOLDER: &str = "rules/repertoires";

const GENERAL: [&str; 3] = ["auto", "white", "black"];
const COLOR: &str = "color";
const BASED_ON: &str = "based_on";
const SHOWN: &str = "\
# This repertoire is built in. To change a part of it, remove the # from that part's lines.
# All families are one part, and so are all flags, all systems and the set-up.
# In a copy under another name, remove it from the next line too.
";

pub const BUILT_IN: &[(&str, &str)] = &[
    ("auto", include_str!("../../rules/repertoires/auto.toml")),
    ("white", include_str!("../../rules/repertoires/white.toml")),
    ("black", include_str!("../../rules/repertoires/black.toml")),
    ("pirc-kid", include_str!("../../rules/repertoires/pirc-kid.toml")),
    ("caro-kann", include_str!("../../rules/repertoires/caro-kann.toml")),
    ("london", include_str!("../../rules/repertoires/london.toml")),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repertoire {
    /// The file's name without `.toml`.
    #[serde(skip)]
    pub name: String,
    #[serde(default)]
    pub title: String,
    pub color: Colors,
    #[serde(default = "Speeds::all")]
    pub speeds: Speeds,
    #[serde(default)]
    pub window: Window,
    #[serde(default)]
    whole_games: Option<bool>,
    #[serde(default)]
    pub when: Vec<Condition>,
    /// Beginnings of opening names that rescue a game.
    #[serde(default)]
    pub names: Vec<String>,
    #[serde(default)]
    pub flag: Vec<Branch>,
    /// With none, families come from opening names; likewise systems.
    #[serde(default)]
    pub family: Vec<Branch>,
    #[serde(default)]
    pub system: Vec<Branch>,
    #[serde(default)]
    pub setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colors {
    White,
    Black,
    Both,
}

impl Colors {
    pub fn contains(self, side: Side) -> bool {
        self != side.pick(Self::Black, Self::White)
    }
}

/// The positions that are analysed, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u16; 2]", into = "[u16; 2]")]
pub struct Window {
    pub first: Ply,
    pub last: Ply,
}

impl Window {
    /// The positions from which `side` moves within the window, in a game of `plies` half-moves.
    pub fn moves_of(self, side: Side, plies: usize) -> impl Iterator<Item = Ply> {
        (self.first.0..self.last.0)
            .map(Ply)
            .filter(move |ply| ply.side_to_move() == side && ply.index() < plies)
    }
}

impl Default for Window {
    fn default() -> Self {
        Self { first: Ply(2), last: Ply(40) }
    }
}

impl TryFrom<[u16; 2]> for Window {
    type Error = &'static str;

    fn try_from([first, last]: [u16; 2]) -> Result<Self, Self::Error> {
        (first < last && last <= 400).then_some(Self { first: Ply(first), last: Ply(last) }).ok_or(
            "this is not a window; write two rising counts of half-moves up to 400, as in [8, 40]",
        )
    }
}

impl From<Window> for [u16; 2] {
    fn from(window: Window) -> Self {
        [window.first.0, window.last.0]
    }
}

/// A flag, family or system.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    pub name: String,
    #[serde(default)]
    pub title: Option<String>,
    #[serde(default)]
    pub when: Vec<Condition>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub core: Vec<String>,
    pub tokens: BTreeMap<String, Vec<Condition>>,
}

impl Setup {
    /// The tokens that fit, sorted.
    pub fn tokens_of(&self, subject: Subject) -> Vec<String> {
        (self.tokens.iter().filter(|(_, when)| subject.meets(when)))
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// The core tokens among `tokens`, as one word.
    pub fn core_of(&self, tokens: &[String]) -> String {
        let core = tokens.iter().filter(|token| self.core.contains(token));
        core.map(String::as_str).collect::<Vec<_>>().join("+")
    }
}

impl Default for Repertoire {
    fn default() -> Self {
        let (name, text) = BUILT_IN[0];
        Self::read(name, &Source::new(&Self::file_of(name), text))
            .expect("the built-in files are tested")
    }
}

impl Repertoire {
    /// Whether its games are read to their ends, as those of no one opening are unless it says so.
    pub fn has_whole_games(&self) -> bool {
        self.whole_games.unwrap_or_else(|| GENERAL.contains(&self.name.as_str()))
    }

    pub fn file_of(name: &str) -> String {
        format!("{FOLDER}/{name}.toml")
    }

    pub fn built_in(name: &str) -> Option<Source> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(Source::new(&Self::file_of(name), text))
    }

    /// A built-in repertoire as comments, for a project.
    pub fn shown(name: &str, built_in: &str) -> String {
        let lines = built_in.lines().filter(|line| !line.starts_with(COLOR)).map(|line| {
            let is_value = !line.is_empty() && !line.starts_with('#');
            format!("{}{line}\n", if is_value { "# " } else { "" })
        });
        format!("{SHOWN}# {BASED_ON} = \"{name}\"\n\n{}", lines.collect::<String>())
    }

    /// The built-in repertoire that a file is laid over. With `color` it stands by itself.
    fn base(name: &str, source: &Source, table: &mut DeTable) -> Result<Option<Source>> {
        let known = Vec::from_iter(BUILT_IN.iter().map(|(name, _)| *name));
        if let Some(typed) = table.remove(BASED_ON) {
            let base = typed.get_ref().as_str().unwrap_or_default();
            let unknown = || source.unknown(typed.span().start, "repertoire", base, &known);
            return Self::built_in(base).map(Some).ok_or_else(unknown);
        }
        if table.contains_key(COLOR) {
            return Ok(None);
        }
        let missing = || {
            source.error(0, "the key `color` is missing").hint(format!(
                "add `color = ...`, or begin with a built-in one: `{BASED_ON} = \"{}\"`",
                known.join("\"` or `\"")
            ))
        };
        Self::built_in(name).map(Some).ok_or_else(missing)
    }

    pub fn read(name: &str, source: &Source) -> Result<Self> {
        let failed = |error| source.toml_error(&error);
        let mut table = DeTable::parse(&source.text).map_err(failed)?;
        let built_in = Self::base(name, source, table.get_mut())?;
        if let Some(built_in) = &built_in {
            let mut whole = DeTable::parse(&built_in.text).map_err(failed)?;
            whole.get_mut().extend(table.into_inner());
            table = whole;
        }
        let mut repertoire = Self::deserialize(toml::Deserializer::from(table)).map_err(failed)?;
        name.clone_into(&mut repertoire.name);
        if repertoire.title.is_empty() {
            name.clone_into(&mut repertoire.title);
        }
        repertoire.check_names(source)?;
        Ok(repertoire)
    }

    /// A misspelt family, flag or token would otherwise just never match.
    fn check_names(&self, source: &Source) -> Result<()> {
        let check = |what: &str, used: &[String], known: Vec<&str>| {
            used.iter().find(|name| !known.contains(&name.as_str())).map_or(Ok(()), |name| {
                let quoted = [format!("\"{name}\""), format!(" {name}\""), format!(" {name} or")];
                let offset = quoted.iter().find_map(|text| source.text.find(text)).unwrap_or(0);
                Err(source.unknown(offset + 1, what, name, &known))
            })
        };
        fn names(branches: &[Branch]) -> Vec<&str> {
            branches.iter().map(|branch| branch.name.as_str()).collect()
        }
        let branches = [&self.flag, &self.family, &self.system].into_iter().flatten();
        let conditions = branches.flat_map(|branch| &branch.when).chain(&self.when);
        for (families, flags) in conditions.map(Condition::names) {
            check("family", families, names(&self.family))?;
            check("flag", flags, names(&self.flag))?;
        }
        check("token", &self.setup.core, self.setup.tokens.keys().map(String::as_str).collect())
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn every_built_in_repertoire_reads() {
        for (name, _) in BUILT_IN {
            let repertoire = Repertoire::read(name, &Repertoire::built_in(name).unwrap()).unwrap();
            assert_ne!(repertoire.title, *name);
        }
    }

    #[test]
    fn mistakes_are_shown_at_their_line() {
        let errors = [
            "color = \"black\"\nwhen = [\n  \"you played d6\",\n  \"you pushed g6\",\n]",
            "color = \"black\"\n[[family]]\nname = \"pirc\"\n[[system]]\nname = \"a\"\nwhen = [\"family prc\"]",
            "color = \"white\"\nwindow = [40, 8]",
        ]
        .map(|text| Repertoire::read("r", &Source::new("r.toml", text)).unwrap_err().to_string());
        expect![[r#"
            `you pushed g6` is not a condition
              --> r.toml:2:8
              hint: write it like "you played d6 by move 12", "not opponent played Be3 or Bg5", "you opened with e4", "family NAME" or "flag NAME"
            unknown family `prc`
              --> r.toml:6:17
              hint: the nearest known family is `pirc`
            this is not a window
              --> r.toml:2:10
              hint: write two rising counts of half-moves up to 400, as in [8, 40]"#]].assert_eq(&errors.join("\n"));
    }
}
