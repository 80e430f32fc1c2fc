//! Marks what `pirc draft` copied into `content/positions.json` before it left marks.
//!
//! A field counts as copied only if the program wrote or would write the same, so no edit is lost.

use serde_json::Value;

use crate::base::phrase::count;
use crate::content::placeholders::{OTHER_MOVES, SIMILAR};
use crate::content::write::{self, Editor, Entry};
use crate::content::{Content, FILE};
use crate::facts::Page;
use crate::rules::source::Source;

const QUESTION: &str = "drill.question";
/// Only `draft` writes all of these.
const FIELDS: [&str; 6] = ["title", "rule", "idea", "pattern", "lesson", "fen"];

/// The sentences that counted, by how each begins and what it then holds.
const COUNTS: [(&str, &str, &str); 6] = [
    (OTHER_MOVES, "In ", " chose some other move, and still missed "),
    (OTHER_MOVES, "The missed ", " is the common thread: in "),
    (OTHER_MOVES, "It is not only ", " for other moves in "),
    (SIMILAR, "It recurs in ", " similar positions, one with "),
    (SIMILAR, "You also missed ", " similar positions, one with "),
    (SIMILAR, "The slip recurs in ", " similar positions, one with "),
];

/// The drill's questions, in which `*` is one word: a side or a move.
const QUESTIONS: [&str; 12] = [
    "* to move. Find the mate.",
    "* has just played * How do you win material?",
    "* has just played * What is your strongest reply?",
    "How do you make use of *",
    "Another of your opponent's games. Which move did * miss here?",
    "You have just played * How does * win material?",
    "Take * side. What does * lose, and how?",
    "You have just played * What is * strongest reply?",
    "Take * side. How do you make use of *",
    "Another of your games, with * to move. How do you win material?",
    "Another of your games, with * to move. What do you play?",
    "* to move, in a position that you have had. Which move fits this page's idea?",
];

/// The file's new text, and what has become of its entries.
///
/// `printed` are the pages of the last fact tables, and `drafts` gives today's.
pub fn thawed(
    source: &Source,
    printed: &[Value],
    drafts: impl FnOnce() -> Vec<Page>,
) -> Option<(String, String)> {
    let ids = Content::read(source).ok()?.entries;
    let editor = Editor::open(source).ok()?;
    let mut entries = editor.entries();
    entries.retain(|it| !it.is_marked() && FIELDS.iter().all(|name| it.text(name).is_some()));
    let drafts = if entries.is_empty() { Vec::new() } else { drafts() };
    // Without ids, `draft` took every page. Otherwise each was asked for.
    let has_entry = |page: &Value| ids.iter().any(|id| page["id"] == **id);
    let took_all = printed.len() > 1 && printed.iter().all(has_entry)
        || drafts.len() > 1 && drafts.iter().all(|page| ids.contains(&page.id));
    for entry in &entries {
        let id = entry.text("id").unwrap_or_default();
        let mut copied = still_drafted(entry, printed.iter().find(|page| page["id"] == id));
        for name in ["idea", "pattern"] {
            entry.text(name).into_iter().for_each(|text| entry.set(name, uncounted(&text)));
        }
        let draft = drafts.iter().find(|page| page.id == id);
        let same = draft.into_iter().flat_map(write::fields);
        copied.extend(
            same.filter(|(name, text)| entry.text(name).as_ref() == Some(text)).map(|it| it.0),
        );
        copied.extend(entry.text(QUESTION).filter(|it| is_stock_question(it)).map(|_| QUESTION));
        copied.sort_unstable();
        copied.dedup();
        entry.mark_as_copied(&copied);
        if !took_all || draft.is_none() {
            entry.pin();
        }
    }
    let text = editor.finish();
    let pinned = Content::read(&Source::new(FILE, &text)).ok()?.pins.len();
    let effect = format!(
        "In {FILE}, what you had not reworded follows your games again. It now pins or drops {} of the {} there.",
        count(pinned, "page"),
        ids.len()
    );
    (!entries.is_empty()).then_some((text, effect))
}

/// The texts that the last build found to be its own, whatever today's would be.
fn still_drafted(entry: &Entry, page: Option<&Value>) -> Vec<&'static str> {
    let is_drafted = |page: &Value, name: &str| {
        page["drafted"].as_array().is_some_and(|names| names.contains(&name.into()))
            && entry.text(name).as_deref() == page[name].as_str()
    };
    FIELDS.into_iter().filter(|name| page.is_some_and(|page| is_drafted(page, name))).collect()
}

fn is_stock_question(text: &str) -> bool {
    QUESTIONS.iter().any(|stock| {
        let (words, own) = (stock.split(' '), text.split(' '));
        words.clone().count() == own.clone().count()
            && words.zip(own).all(|(it, own)| it == "*" || it == own)
    })
}

fn uncounted(text: &str) -> String {
    let sentences = text.split_inclusive(". ").map(|sentence| {
        let is_it = |(_, start, middle): &&(&str, &str, &str)| {
            sentence.starts_with(start) && sentence.contains(middle)
        };
        let space = &sentence[sentence.trim_end().len()..];
        COUNTS
            .iter()
            .find(is_it)
            .map_or(sentence.to_owned(), |(name, ..)| format!("{{{name}}}{space}"))
    });
    sentences.collect()
}
