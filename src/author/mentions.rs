//! Checks the moves and pieces that an assistant's sentences name against the page's proved lines.

use std::collections::BTreeSet;

use shakmaty::san::San;
use shakmaty::{Board, Position, Role, Square};

use crate::base::diagnostic::Diagnostic;
use crate::chess::{notation, parse_fen, replay};
use crate::facts::Page;

const PIECES: [(&str, Role); 6] = [
    ("pawn", Role::Pawn),
    ("knight", Role::Knight),
    ("bishop", Role::Bishop),
    ("rook", Role::Rook),
    ("queen", Role::Queen),
    ("king", Role::King),
];

/// What `text` names that neither the page as it will be printed has, nor its draft.
///
/// A weakness has no position, so its words can name nothing.
pub fn unproved(text: &str, pages: Option<(&Page, &Page)>) -> Vec<Diagnostic> {
    let (mut known, mut boards) = (BTreeSet::new(), Vec::new());
    if let Some((page, draft)) = pages {
        let lines = [&page.line, &page.refutation].into_iter().flatten();
        let played = page.record.moves.iter().map(|it| &it.san).chain(&page.also_good);
        let drill = page.drill.iter().map(|it| &it.answer_text);
        let told = [&page.moves_to_here, &draft.title, &draft.idea, &draft.pattern, &draft.lesson];
        known.extend(
            lines.chain(played).chain(drill).chain(told).flat_map(|it| words(it)).map(|it| it.0),
        );
        for line in [&page.line, &page.refutation] {
            boards.extend(along(&page.fen, &line.join(" ")));
        }
        boards.extend(page.drill.iter().flat_map(|it| along(&it.fen, &it.answer)));
    }
    let moves =
        BTreeSet::from_iter(moves(text).filter(|it| !known.contains(it))).into_iter().map(|san| {
            Diagnostic::new(format!(
                "{san} is in none of this page's lines, so nothing has checked it"
            ))
            .hint("leave it out, or pass it in `recommended`, `habitual` or `line`")
        });
    let stands = |&(_, role, square): &(&str, Role, Square)| {
        boards.iter().any(|it| it.role_at(square) == Some(role))
    };
    let pieces = pieces(text).into_iter().filter(|it| !stands(it)).map(|(name, _, square)| {
        Diagnostic::new(format!(
            "there is no {name} on {square}, in the diagram or along its lines"
        ))
        .hint("take the pieces' squares from the page's `fen`")
    });
    moves.chain(pieces).collect()
}

fn along(fen: &str, line: &str) -> Vec<Board> {
    let Ok(start) = parse_fen(fen) else { return Vec::new() };
    let moves =
        Vec::from_iter(notation::parse_line(&start, line).into_iter().flatten().map(Into::into));
    replay(&start, &moves).0.iter().map(|it| it.board().clone()).collect()
}

/// Each word without its number, marks and punctuation, and whether it had a number or dots before it.
fn words(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.split(|c: char| c.is_whitespace() || "/—–(,;".contains(c)).map(|word| {
        let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
        let (number, rest) = word.rsplit_once(['.', '…']).unzip();
        (rest.unwrap_or(word).trim_start_matches(|c: char| !c.is_alphanumeric()), number.is_some())
    })
}

/// A bare `e5` may be a square, so a pawn's step counts only with its number or dots.
fn moves(text: &str) -> impl Iterator<Item = &str> {
    let is_move = |&(word, is_numbered): &(&str, bool)| {
        word.parse::<San>().is_ok_and(|san| san.to_string() == word)
            && (is_numbered || word.len() > 2)
    };
    words(text).filter(is_move).map(|it| it.0)
}

/// From "the knight on f6".
fn pieces(text: &str) -> Vec<(&'static str, Role, Square)> {
    let words = Vec::from_iter(words(text).map(|it| it.0));
    let named = words.windows(3).filter(|it| it[1] == "on").filter_map(|it| {
        let (name, role) = PIECES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(it[0]))?;
        Some((name, role, it[2].parse().ok()?))
    });
    named.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_and_pieces_are_found_as_people_write_them() {
        let text = "After 7...c5! (or …Nbd7, O-O) the Knight on f6 eyes e4; Bad is 8.dxc5?? Be careful: Qh4#.";
        assert_eq!(Vec::from_iter(moves(text)), ["c5", "Nbd7", "O-O", "dxc5", "Qh4"]);
        assert_eq!(pieces(text), [("knight", Role::Knight, Square::F6)]);
    }
}
