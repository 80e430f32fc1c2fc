//! Reads games to be studied rather than counted: with their comments, and from any position.

use std::collections::BTreeMap;
use std::io::{self, Read};

use super::{Draft, each_game};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::chess::{Ending, Scoresheet, Termination};
use crate::games::control::Venue;
use crate::games::raw::Skip;
use crate::games::text::{Spot, Text};

const MOST_GAMES: usize = 100_000;

pub struct Annotated {
    /// By their names in lower case. None is empty or unknown.
    pub tags: BTreeMap<String, String>,
    pub started: Option<jiff::civil::DateTime>,
    pub ratings: [Option<u16>; 2],
    pub sheet: Scoresheet,
    pub ending: Option<Ending>,
    pub termination: Option<Termination>,
    /// By the plies that have been played.
    pub comments: BTreeMap<usize, String>,
    pub marks: BTreeMap<usize, Mark>,
    pub has_variations: bool,
}

/// An annotator's verdict on a move, such as `?!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(usize);

impl Mark {
    /// In the order of PGN's numbers for them, from 1.
    const SIGNS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    /// The one that a word ends with, or is the number of.
    pub(super) fn of(word: &str) -> Option<Self> {
        let sign = &word[word.trim_end_matches(['!', '?']).len()..];
        (0..Self::SIGNS.len()).map(Self).find(|it| it.sign() == sign || it.nag() == word)
    }

    pub fn sign(self) -> &'static str {
        Self::SIGNS[self.0]
    }

    pub fn nag(self) -> String {
        format!("${}", self.0 + 1)
    }
}

/// What a draft keeps only of such a game.
#[derive(Clone, Default)]
pub(super) struct Notes {
    pub start: shakmaty::Chess,
    pub comments: BTreeMap<usize, String>,
    pub marks: BTreeMap<usize, Mark>,
    pub has_variations: bool,
}

impl Notes {
    /// Keeps a comment's words, without commands such as `[%clk 0:03:00]`.
    pub fn comment(&mut self, plies: usize, text: &str) {
        let mut parts = text.split("[%");
        let first = parts.next();
        let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
        let is_gap = |c: char| c.is_whitespace() || c.is_control();
        let words = first.into_iter().chain(rest).flat_map(|part| part.split(is_gap));
        for word in words.filter(|word| !word.is_empty()) {
            let comment = self.comments.entry(plies).or_default();
            comment.extend((!comment.is_empty()).then_some(' '));
            comment.push_str(word);
        }
    }
}

/// Each game of a PGN file, or what is wrong with it. `label` names the file in messages.
pub fn read_annotated(
    label: &str,
    source: &mut dyn Read,
) -> io::Result<Vec<Result<Annotated, Diagnostic>>> {
    let (mut text, mut games) = (Text::new(source), Vec::new());
    each_game(&mut text, true, &mut |draft| {
        if games.len() == MOST_GAMES {
            let full = Diagnostic::new("only the first 100,000 games of the file are read");
            games.push(Err(full.at(Place::file(label)).hint("split the file")));
            return false;
        }
        games.push(finish(draft).map_err(|(mut fault, spot)| {
            fault.message = format!("game {} is skipped: {}", games.len() + 1, fault.message);
            fault.at(Place { column: Some(spot.column), ..Place::line(label, spot.line) })
        }));
        true
    });
    text.finish().map(|()| games)
}

fn finish(mut draft: Draft) -> Result<Annotated, (Diagnostic, Spot)> {
    draft.begin_moves(draft.spot);
    let (notes, spot) = (draft.notes.clone().unwrap_or_default(), draft.spot);
    let mut tags = draft.tags.0.clone();
    tags.retain(|_, value| !value.trim_matches(['?', '.', '-']).is_empty());
    let (record, fault) = draft.finish(Venue::Other);
    fault.map_or(Ok(()), Err)?;
    let refuse = |cause: &str, hint: &str| Err((Diagnostic::new(cause).hint(hint), spot));
    let sheet = Scoresheet::of(notes.start, &record.moves);
    if record.skip == Some(Skip::Variant) {
        return refuse("it is not standard chess", "leave it out");
    }
    if sheet.plies() == 0 && sheet.is_from_the_start() {
        return refuse("it has no moves", "add them, or leave it out");
    }
    Ok(Annotated {
        tags,
        started: record.start.map(|start| start.datetime()),
        ratings: record.seats.each_ref().map(|seat| seat.rating),
        sheet,
        ending: record.ending,
        termination: record.termination,
        comments: notes.comments,
        marks: notes.marks,
        has_variations: notes.has_variations,
    })
}
