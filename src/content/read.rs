//! Reads `content/positions.json` into its three values.

use shakmaty::Square;

use super::copied::{self, Copied};
use super::json::{self, Json};
use super::order::Slot;
use super::{COVER, Claim, Claims, Content, Order, Pin, Text};
use crate::base::diagnostic::Result;
use crate::chess::{Choice, PositionKey, notation, parse_fen};
use crate::facts::{Arrow, ArrowKind, FindingId, Kind, WEAKNESS_PREFIX};
use crate::rules::source::Source;

const ENTRY_KEYS: &[&str] = &[
    "id",
    "cluster_id",
    "drop",
    "pin",
    copied::KEY,
    copied::ASSISTED,
    "title",
    "fen",
    "habitual",
    "recommended",
    "idea",
    "pattern",
    "lesson",
    "rule",
    "family",
    "system",
    "arrows_extra",
    "key_squares",
    "line",
    "drill",
    "examples",
];

const WEAKNESS_KEYS: &[&str] =
    &["id", "drop", "pin", copied::KEY, copied::ASSISTED, "title", "rule", "lesson"];

const ARROW_COLORS: [(&str, ArrowKind); 4] = [
    ("yellow", ArrowKind::Threat),
    ("red", ArrowKind::Habitual),
    ("blue", ArrowKind::Recommended),
    ("green", ArrowKind::Recommended),
];

impl Content {
    pub fn read(source: &Source) -> Result<Self> {
        let mut content = Self::default();
        content.places.source = source.clone();
        let Some(value) = json::parse(source)? else { return Ok(content) };
        let mut fields =
            Json { source, value: &value }.fields(Some(&["$schema", "cover", "positions"]))?;
        // The cover's rules are laid over the entries, so they are read last.
        fields.sort_by_key(|(key, _)| *key == "cover");
        for (key, value) in fields {
            match key {
                "positions" => {
                    let slots = value.items()?.into_iter().map(|entry| content.entry(entry));
                    let slots: Vec<Option<Slot>> = slots.collect::<Result<_>>()?;
                    content.prose.order = Order::of(&Vec::from_iter(slots.into_iter().flatten()));
                }
                "cover" => content.cover(value)?,
                _ => {}
            }
        }
        // To move an entry changes the order of the pages, and never which are printed.
        content.pins.sort_by(|a, b| a.entry.cmp(&b.entry));
        content.weakness_pins.sort_by(|a, b| a.entry.cmp(&b.entry));
        content.prose.pages.retain(|_, text| *text != Text::default());
        Ok(content)
    }

    fn note(&mut self, entry: &str, field: &str, value: Json) {
        self.places.offsets.insert((entry.to_owned(), field.to_owned()), value.offset());
    }

    fn cover(&mut self, cover: Json) -> Result<()> {
        for (key, value) in cover.fields(Some(&["title", "subtitle", "rules"]))? {
            self.note(COVER, key, value);
            match key {
                "title" => self.prose.title = value.text()?,
                "subtitle" => self.prose.subtitle = value.text()?,
                _ => {
                    for (id, rule) in value.fields(None)? {
                        if let Some(text) = rule.text()? {
                            self.note(id, "rule", rule);
                            self.prose.pages.entry(id.to_owned()).or_default().rule = Some(text);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives its place in the order of the pages, unless it drops its page.
    fn entry(&mut self, entry: Json) -> Result<Option<Slot>> {
        let fields = entry.fields(Some(ENTRY_KEYS))?;
        let field = |name: &str| {
            fields.iter().find(|(key, _)| *key == name).map_or(Ok(None), |(_, value)| value.text())
        };
        let Some(id) = field("id")?.or(field("cluster_id")?) else {
            return Err(entry.error(
                "this entry has no `id`",
                "the candidates report in reports/ lists the ids",
            ));
        };
        if !self.entries.insert(id.clone()) {
            return Err(entry
                .error(&format!("there is already an entry for {id}"), "merge the two entries"));
        }
        let (mut text, mut claims, mut drop) = (Text::default(), Claims::default(), false);
        let mut is_pinned = field(copied::KEY)?.is_none();
        for &(key, value) in &fields {
            self.note(&id, key, value);
            match key {
                "drop" => drop = value.switch()?,
                "pin" => is_pinned |= value.switch()?,
                "title" => text.title = value.text()?,
                "idea" => text.idea = value.text()?,
                "pattern" => text.pattern = value.text()?,
                "lesson" => text.lesson = value.text()?,
                "rule" => text.rule = value.text()?,
                "family" => text.family = value.text()?,
                "system" => text.system = value.text()?,
                "arrows_extra" => text.arrows_extra = Some(list(value, arrow)?),
                "key_squares" => text.key_squares = Some(list(value, square)?),
                "examples" => {
                    text.examples = Some(list(value, Json::text)?.into_iter().flatten().collect())
                }
                "fen" => claims.fen = value.text()?,
                "habitual" => claims.habitual = value.text()?,
                "recommended" => claims.recommended = value.text()?,
                "line" => self.line(&id, value, &mut claims)?,
                "drill" => self.drill(&id, value, &mut claims, &mut text)?,
                _ => {}
            }
        }
        let named: Option<FindingId> =
            field("cluster_id")?.unwrap_or_else(|| id.clone()).parse().ok();
        let fen =
            claims.fen.clone().filter(|_| named.as_ref().is_none_or(|it| !it.kind.is_finding()));
        if let Some((_, value)) = fields.iter().find(|(key, _)| *key == "fen")
            && let Some(Err(why)) = fen.as_deref().filter(|_| !drop).map(parse_fen)
        {
            return Err(value.error(&format!("this is not a position: {why}"), "write it as a FEN"));
        }
        let finding = named.or_else(|| anchor(&claims));
        let is_weakness = finding.is_none() && id.starts_with(WEAKNESS_PREFIX);
        if let Some((key, value)) =
            fields.iter().find(|(key, _)| is_weakness && !WEAKNESS_KEYS.contains(key))
        {
            let hint = "its figures and exercises follow your games; you can write its `title`, `rule` and `lesson`";
            return Err(value.error(&format!("a weakness has no `{key}` to edit"), hint));
        }
        let marks = Copied::read(field(copied::KEY)?.unwrap_or_default());
        forget(&marks, &mut text, &mut claims);
        is_pinned |= text != Text::default() || claims != Claims::default();
        if is_pinned || drop {
            let pins = if is_weakness { &mut self.weakness_pins } else { &mut self.pins };
            pins.push(Pin { entry: id.clone(), finding, fen, drop });
        }
        if claims != Claims::default() {
            self.claims.insert(id.clone(), claims);
        }
        self.prose.pages.insert(id.clone(), text);
        Ok((!drop).then(|| Slot { id, drafted_as: marks.place(), is_pinned }))
    }

    fn line(&mut self, id: &str, line: Json, claims: &mut Claims) -> Result<()> {
        for (key, value) in line.fields(Some(&["moves", "claim"]))? {
            self.note(id, &format!("line.{key}"), value);
            match key {
                "moves" => claims.line = value.text()?,
                _ => claims.line_claim = value.one_of("claim", &Claim::NAMED)?,
            }
        }
        Ok(())
    }

    fn drill(&mut self, id: &str, drill: Json, claims: &mut Claims, text: &mut Text) -> Result<()> {
        for (key, value) in drill.fields(Some(&["fen", "question", "answer", "claim"]))? {
            self.note(id, &format!("drill.{key}"), value);
            match key {
                "fen" => claims.drill_fen = value.text()?,
                "question" => text.question = value.text()?,
                "answer" => claims.drill_answer = value.text()?,
                _ => claims.drill_claim = value.one_of("claim", &Claim::NAMED)?,
            }
        }
        Ok(())
    }
}

/// Leaves the fields that are as they were copied to the draft, which follows new games.
fn forget(copied: &Copied, text: &mut Text, claims: &mut Claims) {
    for (name, field) in [
        ("title", &mut text.title),
        ("rule", &mut text.rule),
        ("idea", &mut text.idea),
        ("pattern", &mut text.pattern),
        ("lesson", &mut text.lesson),
        ("drill.question", &mut text.question),
        ("fen", &mut claims.fen),
        ("habitual", &mut claims.habitual),
        ("recommended", &mut claims.recommended),
        ("drill.answer", &mut claims.drill_answer),
    ] {
        field.take_if(|typed| copied.has(name, typed));
    }
    // What the player has said about a line or a drill is true only of that one.
    if claims.line_claim.is_none() {
        claims.line.take_if(|typed| copied.has("line.moves", typed));
    }
    if text.question.is_none() && claims.drill_answer.is_none() && claims.drill_claim.is_none() {
        claims.drill_fen.take_if(|typed| copied.has("drill.fen", typed));
    }
}

/// An entry without a finding's id may still name one by its position and move.
fn anchor(claims: &Claims) -> Option<FindingId> {
    let position = parse_fen(claims.fen.as_deref()?).ok()?;
    let played = notation::parse_typed(&position, claims.habitual.as_deref()?).ok()?.into();
    Some(FindingId::new(Kind::Error, &Choice { position: PositionKey::of(&position), played }))
}

fn list<'a, T>(value: Json<'a>, item: impl Fn(Json<'a>) -> Result<T>) -> Result<Vec<T>> {
    value.items()?.into_iter().map(item).collect()
}

fn square(value: Json) -> Result<String> {
    let typed = value.text()?.unwrap_or_default().to_lowercase();
    let square: Square =
        typed.parse().map_err(|_| value.error("this is not a square", "write it like \"e5\""))?;
    Ok(square.to_string())
}

fn arrow(value: Json) -> Result<Arrow> {
    let wrong = || {
        value.error(
            "this is not an arrow",
            "write two squares and a colour: [\"e4\", \"e5\", \"yellow\"]",
        )
    };
    let (from, to, color) = match value.items()?[..] {
        [from, to] => (from, to, None),
        [from, to, color] => (from, to, color.one_of("colour", &ARROW_COLORS)?),
        _ => return Err(wrong()),
    };
    let arrow =
        Arrow { from: square(from)?, to: square(to)?, kind: color.unwrap_or(ArrowKind::Threat) };
    if arrow.from == arrow.to { Err(wrong()) } else { Ok(arrow) }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::content::{EMPTY, FILE, SCHEMA};

    fn read(text: &str) -> Result<Content> {
        Content::read(&Source::new(FILE, text))
    }

    #[test]
    fn rewording_changes_the_prose_alone() {
        let with = |lesson| {
            read(&format!(
                r#"{{"positions": [{{"id": "a", "habitual": "b5", "lesson": "{lesson}",}},]}}"#
            ))
            .unwrap()
        };
        let (old, new) = (with("Old."), with("New."));
        assert_eq!((&old.pins, &old.claims), (&new.pins, &new.claims));
        assert_ne!(old.prose, new.prose);
    }

    #[test]
    fn the_empty_file_overrides_nothing() {
        let content = read(EMPTY).unwrap();
        assert_eq!((content.pins.len(), content.prose), (0, crate::content::Prose::default()));
    }

    #[test]
    fn the_schema_knows_the_keys_that_are_read() {
        let schema: serde_json::Value = serde_json::from_str(SCHEMA).unwrap();
        let mut read = ENTRY_KEYS.to_vec();
        read.sort_unstable();
        let mut described: Vec<&String> =
            schema["$defs"]["entry"]["properties"].as_object().unwrap().keys().collect();
        described.sort_unstable();
        assert_eq!(described, read);
        assert_eq!(
            schema["$defs"]["claim"]["enum"],
            serde_json::json!(Claim::NAMED.map(|(_, claim)| claim))
        );
    }

    #[test]
    fn mistakes_get_a_place_and_a_hint() {
        let errors = [
            "{\"positions\": [\n{\"id\": \"a\", \"leson\": \"\"}]}",
            "{\"positions\": [\n{\"id\": “a”}]}",
            "{\"positions\": [\n{\"id\": \"a\"\n\"title\": \"b\"}]}",
            "{\"positions\": [{\"id\": \"a\",\n\"key_squares\": [\"e9\"]}]}",
            "{\"positions\": [{\"id\": \"a\", \"line\":\n{\"claim\": \"winning\"}}]}",
            "{\"positions\": [{\"id\": \"a\"},\n{\"id\": \"a\"}]}",
        ]
        .map(|text| read(text).unwrap_err().to_string());
        expect![[r#"
            unknown key `leson`
              --> content/positions.json:2:13
              hint: the nearest known key is `lesson`
            this is not valid JSON: unexpected token
              --> content/positions.json:2:8
              hint: use straight quotes ("), not curly ones
            this is not valid JSON: expected comma
              --> content/positions.json:2:11
              hint: look for a missing comma, quote or bracket just before here; inside text, write \" and \\
            this is not a square
              --> content/positions.json:2:17
              hint: write it like "e5"
            unknown claim `winning`
              --> content/positions.json:2:11
              hint: use one of: white_better, white_slightly_better, equal, black_slightly_better, black_better, white_fine, black_fine, unclear
            there is already an entry for a
              --> content/positions.json:2:1
              hint: merge the two entries"#]].assert_eq(&errors.join("\n"));
    }

    #[test]
    fn deep_nesting_is_refused_without_overflowing_the_stack() {
        assert!(read(&"[".repeat(100_000)).is_err());
    }
}
