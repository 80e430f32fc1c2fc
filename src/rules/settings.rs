//! `pirc.toml` and `player.toml`.

use std::str::FromStr;

use jiff::civil::Date;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::budgets::Effort;
use crate::facts::Appearance;
use crate::games::Speed;

pub const FILE: &str = "pirc.toml";
pub const PLAYER_FILE: &str = "player.toml";

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub repertoire: toml::Spanned<String>,
    pub effort: Effort,
    /// Without it, the repertoire decides.
    pub speeds: Option<Speeds>,
    #[serde(deserialize_with = "first_day")]
    pub since: Option<Date>,
    #[serde(deserialize_with = "last_day")]
    pub until: Option<Date>,
    /// Without it, the repertoire decides.
    pub whole_games: Option<bool>,
    /// Whether the reader is the player's opponent.
    pub scout: bool,
    /// Whether every build downloads new games first.
    pub fetch: bool,
    pub engine: EngineSettings,
    pub privacy: Privacy,
    pub brochure: Appearance,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            repertoire: toml::Spanned::new(0..0, "auto".to_owned()),
            effort: Effort::default(),
            speeds: None,
            since: None,
            until: None,
            whole_games: None,
            scout: false,
            fetch: false,
            engine: EngineSettings::default(),
            privacy: Privacy::default(),
            brochure: Appearance::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EngineSettings {
    pub path: Option<toml::Spanned<String>>,
    /// With 0, only the workers search.
    pub jobs: Option<u16>,
    pub workers: Vec<WorkerSettings>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkerSettings {
    pub command: toml::Spanned<CommandLine>,
    /// Without it, one.
    pub slots: Option<std::num::NonZeroU16>,
}

/// A program and its arguments, written as a list, or as one text that is split as a shell would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    pub program: String,
    pub arguments: Vec<String>,
}

/// Where a backslash parts folders, it escapes nothing.
fn split(command: &str, has_backslash_paths: bool) -> Option<Vec<String>> {
    // No argument can hold this character.
    const STAND_IN: &str = "\0";
    let kept = if has_backslash_paths { STAND_IN } else { "\\" };
    let words = shlex::split(&command.replace('\\', kept))?;
    Some(words.iter().map(|word| word.replace(kept, "\\")).collect())
}

impl<'de> Deserialize<'de> for CommandLine {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = match Texts::deserialize(deserializer)? {
            Texts::One(text) => split(&text, cfg!(windows)).ok_or_else(|| {
                D::Error::custom("a quote in this command is not closed; write both of its ends")
            })?,
            Texts::Many(words) => words,
        };
        let (program, arguments) =
            words.split_first().filter(|it| !it.0.is_empty()).ok_or_else(|| {
                D::Error::custom("the command is empty; write one such as \"ssh HOST stockfish\"")
            })?;
        Ok(Self { program: program.clone(), arguments: arguments.to_vec() })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Privacy {
    /// Whether outputs link to the games' pages on their sites, which name both players.
    pub links: bool,
}

/// Which of the player's games are looked at, whatever the repertoire.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Filter {
    pub speeds: Option<Speeds>,
    pub since: Option<Date>,
    pub until: Option<Date>,
}

impl Filter {
    /// Why a game of this date is left out, if it is.
    pub fn outside_dates(&self, date: Option<Date>) -> Option<String> {
        let early = self.since.filter(|&since| date.is_none_or(|date| date < since));
        let late = self.until.filter(|&until| date.is_none_or(|date| date > until));
        (early.map(|since| format!("not dated from {since} (`since`)")))
            .or_else(|| late.map(|until| format!("not dated up to {until} (`until`)")))
    }
}

impl Settings {
    pub fn filter(&self) -> Filter {
        Filter { speeds: self.speeds.clone(), since: self.since, until: self.until }
    }
}

/// A set of speeds, written as a list, as `"blitz,rapid"` or as `"all"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speeds(Vec<Speed>);

impl Speeds {
    pub fn all() -> Self {
        Self(Speed::ALL.to_vec())
    }

    pub fn contains(&self, speed: Speed) -> bool {
        self.0.contains(&speed)
    }
}

impl FromStr for Speeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split([',', ' ']).filter(|word| !word.is_empty()).collect();
        let named = |speed: &Speed| words.contains(&speed.name()) || words.contains(&"all");
        let known = |word: &&str| *word == "all" || Speed::ALL.iter().any(|s| s.name() == *word);
        if words.is_empty() || !words.iter().all(known) {
            let names = Speed::ALL.map(Speed::name).join(", ");
            return Err(format!("these are not speeds; write \"all\", or some of: {names}"));
        }
        Ok(Self(Speed::ALL.into_iter().filter(named).collect()))
    }
}

impl std::fmt::Display for Speeds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if *self == Self::all() {
            return f.write_str("all");
        }
        f.write_str(&self.0.iter().map(|speed| speed.name()).collect::<Vec<_>>().join(", "))
    }
}

impl Serialize for Speeds {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Speeds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        one_or_many(deserializer)?.join(",").parse().map_err(D::Error::custom)
    }
}

/// Who the player is and where their games are. It is private, so it has no `Debug`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerFile {
    #[serde(deserialize_with = "one_or_many")]
    pub chesscom: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub lichess: Vec<String>,
    /// Further names under which the player appears in game files.
    #[serde(deserialize_with = "one_or_many")]
    pub names: Vec<String>,
    /// Files and folders of games, besides `games/`.
    #[serde(deserialize_with = "one_or_many")]
    pub games: Vec<String>,
    /// Where a site can reach whoever downloads from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes, or a list of such texts")]
enum Texts {
    One(String),
    Many(Vec<String>),
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(match Texts::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::Many(texts) => texts,
    })
}

/// The first and last day of a year, month or day: `2024`, `2024-03`, `2024-03-17`.
pub fn period(text: &str) -> Result<(Date, Date), String> {
    let parts: Result<Vec<i16>, _> = text.trim().split(['-', '.', '/']).map(str::parse).collect();
    let day = |year: i16, month: i16, day: i16| {
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok().filter(|_| year >= 1000)
    };
    match parts.as_deref() {
        Ok(&[year]) => day(year, 1, 1).map(|first| (first, first.last_of_year())),
        Ok(&[year, month]) => day(year, month, 1).map(|first| (first, first.last_of_month())),
        Ok(&[year, month, of_month]) => day(year, month, of_month).map(|date| (date, date)),
        _ => None,
    }
    .ok_or_else(|| {
        "this is not a date; write the year first: \"2024-03-17\", \"2024-03\" or \"2024\""
            .to_owned()
    })
}

fn typed_period<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(Date, Date), D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    period(&text).map_err(D::Error::custom)
}

fn first_day<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Date>, D::Error> {
    typed_period(deserializer).map(|(first, _)| Some(first))
}

fn last_day<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Date>, D::Error> {
    typed_period(deserializer).map(|(_, last)| Some(last))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use jiff::civil::date;

    use super::*;
    use crate::rules::source::Source;

    fn read(text: &str) -> crate::base::diagnostic::Result<Settings> {
        Source::new(FILE, text).toml()
    }

    #[test]
    fn a_period_includes_both_of_its_ends() {
        let settings = read("since = 2023\nuntil = \"2024-02\"").unwrap();
        assert_eq!(
            (settings.since, settings.until),
            (Some(date(2023, 1, 1)), Some(date(2024, 2, 29)))
        );
        assert_eq!(read("since = 2023-05-06").unwrap().since, Some(date(2023, 5, 6)));
    }

    #[test]
    fn a_command_keeps_the_backslashes_of_windows_paths() {
        let words = split(r#""C:\Program Files\ssh.exe" -i \\nas\key 'a\b'"#, true).unwrap();
        assert_eq!(words, [r"C:\Program Files\ssh.exe", "-i", r"\\nas\key", r"a\b"]);
        assert_eq!(split(r"my\ engine 'a\b'", false).unwrap(), ["my engine", r"a\b"]);
    }

    #[test]
    fn speeds_may_be_written_in_several_ways() {
        let listed = read("speeds = [\"rapid\", \"Blitz\"]").unwrap().speeds;
        assert_eq!(listed, read("speeds = \"blitz, rapid\"").unwrap().speeds);
        assert!(!listed.unwrap().contains(Speed::Bullet));
    }

    #[test]
    fn mistakes_get_a_place_and_a_hint() {
        let texts = [
            "\nefort = \"quick\"",
            "effort = \"fast\"",
            "effort = “quick”",
            "since = \"01/02/2024\"",
            "engine.jobs = \"2\"",
            "engine.jobs = 2,5",
            r#"engine.path = "C:\Users\sf.exe""#,
            r#"engine.path = "D:\sf.exe""#,
        ];
        let errors = texts.map(|text| read(text).unwrap_err().to_string());
        expect![[r#"
            unknown key `efort`
              --> pirc.toml:2:1
              hint: the nearest known key is `effort`
            unknown value `fast`
              --> pirc.toml:1:10
              hint: use one of: quick, standard, thorough
            string values must be quoted, expected literal string
              --> pirc.toml:1:10
              hint: use straight quotes ("), not curly ones
            this is not a date
              --> pirc.toml:1:9
              hint: write the year first: "2024-03-17", "2024-03" or "2024"
            this value cannot be read
              --> pirc.toml:1:15
              hint: write a whole number up to 65535, without quotes
            this value cannot be read
              --> pirc.toml:1:16
              hint: write a number with a point and no comma, such as 9.5 or 10000
            this value cannot be read
              --> pirc.toml:1:20
              hint: put a path with backslashes in single quotes, such as 'C:\chess\games.pgn'
            this value cannot be read
              --> pirc.toml:1:19
              hint: put a path with backslashes in single quotes, such as 'C:\chess\games.pgn'"#]]
        .assert_eq(&errors.join("\n"));
    }
}
