//! Moves as people write them: strict on the way out, forgiving on the way in.

use std::fmt;

use shakmaty::fen::Fen;
use shakmaty::san::{San, SanError, SanPlus};
use shakmaty::uci::UciMove;
use shakmaty::{Chess, EnPassantMode, Move, Position, Role};

use super::letters::{Language, is_foreign};
use super::{PackedMove, Side};
use crate::base::diagnostic::Diagnostic;

/// Why some text is not a move in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveError {
    NotAMove,
    Illegal,
    /// With the moves that it might mean.
    Ambiguous(Vec<String>),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAMove => "is not a move",
            Self::Illegal => "is not legal",
            Self::Ambiguous(_) => "is ambiguous",
        })
    }
}

impl MoveError {
    fn among(position: &Chess, readings: &[Move]) -> Self {
        if readings.is_empty() {
            return Self::Illegal;
        }
        Self::Ambiguous(readings.iter().map(|&reading| san(position, reading)).collect())
    }

    /// For `text`, which someone typed as a move in `position`.
    pub fn explain(&self, text: &str, position: &Chess) -> Diagnostic {
        let hint = match self {
            Self::Ambiguous(readings) => format!("write {}", readings.join(" or ")),
            Self::NotAMove => "write a move as Nf3, O-O, e8=Q or g1f3".to_owned(),
            Self::Illegal => {
                let side = Side::from(position.turn());
                let is_others =
                    position.clone().swap_turn().is_ok_and(|it| parse_move(&it, text).is_ok());
                match () {
                    () if position.is_check() => format!("{side} has to get out of check"),
                    () if is_others => format!("{side} is to move"),
                    () => format!("no piece of {side}'s can do that"),
                }
            }
        };
        Diagnostic::new(format!("`{}` {self}", text.trim())).hint(hint)
    }
}

pub fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// The move in SAN, with its check sign: `Bxf7+`.
pub fn san(position: &Chess, played: Move) -> String {
    SanPlus::from_move(position.clone(), played).to_string()
}

/// Each move of a line in SAN.
pub fn sans(start: &Chess, line: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    line.iter()
        .map(|&played| SanPlus::from_move_and_play_unchecked(&mut position, played).to_string())
        .collect()
}

/// A line as a book prints it, numbered from the position's counter: `7...c5 8.dxc5 Qa5`.
pub fn numbered(start: &Chess, line: &[Move]) -> String {
    let first = (start.fullmoves().get() as usize - 1) * 2 + usize::from(start.turn().is_black());
    let words: Vec<String> = (first..)
        .zip(sans(start, line))
        .map(|(ply, san)| match (ply % 2, ply / 2 + 1) {
            (0, number) => format!("{number}.{san}"),
            (_, number) if ply == first => format!("{number}...{san}"),
            _ => san,
        })
        .collect();
    words.join(" ")
}

/// Reads one move in any common spelling: `Nf3`, `5...c5!?`, `0-0`, `e8Q`, `Ng1-f3`, `♘f3`, `e1g1`.
pub fn parse_move(position: &Chess, text: &str) -> Result<Move, MoveError> {
    let text = plain(text);
    if let Ok(uci @ UciMove::Normal { .. }) = text.replace('-', "").parse::<UciMove>()
        && let Ok(played) = uci.to_move(position)
    {
        return Ok(played);
    }
    let san: San = text.parse().map_err(|_| MoveError::NotAMove)?;
    let read = |san: San| {
        san.to_move(position).or_else(|error| with_other_capture_sign(san, position).ok_or(error))
    };
    read(san).map_err(|error| {
        let readings: Vec<Move> = match error {
            SanError::IllegalSan => promotions(san).filter_map(|san| read(san).ok()).collect(),
            SanError::AmbiguousSan => {
                position.legal_moves().into_iter().filter(|&it| san.matches(it)).collect()
            }
        };
        MoveError::among(position, &readings)
    })
}

/// The four moves that a pawn's move may mean if it names no piece.
fn promotions(san: San) -> impl Iterator<Item = San> {
    [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].into_iter().filter_map(move |role| {
        let mut promoting = san;
        let San::Normal { role: Role::Pawn, promotion: piece @ None, .. } = &mut promoting else {
            return None;
        };
        *piece = Some(role);
        Some(promoting)
    })
}

/// Like [`parse_move`], with the piece letters of `language`.
pub fn parse_move_in(language: Language, position: &Chess, text: &str) -> Result<Move, MoveError> {
    parse_move(position, &language.translate(unnumbered(text)).ok_or(MoveError::NotAMove)?)
}

/// The ways to take a move that was typed in any case: `nf3`, `E4`. A `b` is first of all a pawn.
pub fn spellings(text: &str) -> Vec<String> {
    let (own, lower) = (plain(text), plain(text).to_lowercase());
    // `Bc4` that cannot be played must not turn into a pawn's capture.
    if own.parse::<San>().is_ok()
        && text.contains(['K', 'Q', 'R', 'B', 'N'])
        && text != text.to_uppercase()
    {
        return vec![own];
    }
    let mut capital = lower.clone();
    capital.get_mut(..1).iter_mut().for_each(|first| first.make_ascii_uppercase());
    vec![own, plain(&lower), capital]
}

/// What a typed move may mean in other languages, in English letters.
pub fn translations(text: &str) -> Vec<String> {
    let text = unnumbered(text);
    let languages = Language::FOREIGN.into_iter().filter(|_| is_foreign(text));
    languages.filter_map(|language| Some(plain(&language.translate(text)?))).collect()
}

/// Like [`parse_move`], in any of the text's [`spellings`] and [`translations`].
pub fn parse_typed(position: &Chess, text: &str) -> Result<Move, MoveError> {
    let english = parse_any_case(position, text);
    // A phone makes `dxe5` into `Dxe5`, which is also a queen's move in German.
    let foreign = translations(text).into_iter().map(|spelling| parse_move(position, &spelling));
    let readings: Vec<_> = [english].into_iter().chain(foreign).collect();
    let mut legal: Vec<Move> = readings.iter().flatten().copied().collect();
    legal.sort_by_key(|&played| PackedMove::from(played));
    legal.dedup();
    if legal.len() > 1 { Err(MoveError::among(position, &legal)) } else { likeliest(readings) }
}

fn parse_any_case(position: &Chess, text: &str) -> Result<Move, MoveError> {
    likeliest(spellings(text).into_iter().map(|spelling| parse_move(position, &spelling)))
}

fn likeliest(
    readings: impl IntoIterator<Item = Result<Move, MoveError>>,
) -> Result<Move, MoveError> {
    let rank = |reading: &Result<Move, MoveError>| match reading {
        Ok(_) => 0,
        Err(MoveError::Ambiguous(_)) => 1,
        Err(MoveError::Illegal) => 2,
        Err(MoveError::NotAMove) => 3,
    };
    readings.into_iter().min_by_key(rank).unwrap_or(Err(MoveError::NotAMove))
}

/// Score sheets often leave out the `x` of a capture, or have one too many.
fn with_other_capture_sign(mut san: San, position: &Chess) -> Option<Move> {
    // A bare square is a pawn's push, whatever could take there.
    if let San::Normal { role, file, capture, .. } = &mut san
        && (*role != Role::Pawn || file.is_some())
    {
        *capture = !*capture;
    }
    san.to_move(position).ok()
}

/// Reads a line with or without move numbers. The error holds the word that is wrong.
pub fn parse_line(start: &Chess, text: &str) -> Result<Vec<Move>, (String, MoveError)> {
    let mut position = start.clone();
    text.split_whitespace()
        .filter(|word| !plain(word).is_empty())
        .map(|word| {
            let played = parse_typed(&position, word).map_err(|error| (word.to_owned(), error))?;
            position.play_unchecked(played);
            Ok(played)
        })
        .collect()
}

/// Whether a word of a line is more than a move's number or the game's result.
pub(super) fn may_be_move(word: &str) -> bool {
    let is_number = word.chars().all(|c| c.is_ascii_digit() || c == '.');
    !is_number && !plain(word).is_empty() && !["*", "1-0", "0-1", "1/2-1/2"].contains(&word)
}

fn unnumbered(text: &str) -> &str {
    let text = text.trim();
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    match after_number.trim_start_matches(['.', '…']) {
        rest if rest.len() < after_number.len() => rest.trim_start(),
        _ => text,
    }
}

/// Strips a move of its number, annotations and typography.
fn plain(text: &str) -> String {
    let text = unnumbered(text).trim_end_matches(['!', '?', '+', '#']);
    let mut plain: String = (text.trim_end_matches("e.p.").chars())
        .filter_map(|c| match c {
            '♔' | '♚' => Some('K'),
            '♕' | '♛' => Some('Q'),
            '♖' | '♜' => Some('R'),
            '♗' | '♝' => Some('B'),
            '♘' | '♞' => Some('N'),
            '♙' | '♟' => None,
            '‐' | '‑' | '–' | '—' | '−' => Some('-'),
            '×' | ':' | 'х' => Some('x'),
            // The Cyrillic letters that look like files, and how Windows-1251 shows them in Latin-1.
            'а' | 'à' => Some('a'),
            'с' | 'ñ' => Some('c'),
            'е' | 'å' => Some('e'),
            '0' | 'o' => Some('O'),
            other => Some(other),
        })
        .collect();
    if !plain.starts_with('O') && plain != "--" {
        plain.retain(|c| c != '-');
    }
    with_equals_sign(&plain).unwrap_or(plain)
}

/// `e8=Q` for `e8Q`, `e8q`, `e8(Q)` or `e8/Q`.
fn with_equals_sign(text: &str) -> Option<String> {
    let text = text.strip_suffix(')').unwrap_or(text);
    let head = text.strip_suffix(|c| "QRBNqrbn".contains(c))?;
    let (head, piece) = (head.trim_end_matches(['=', '(', '/']), &text[head.len()..]);
    let is_promotion = head.starts_with(|c| ('a'..='h').contains(&c)) && head.ends_with(['1', '8']);
    is_promotion.then(|| format!("{head}={}", piece.to_uppercase()))
}

/// The position after some moves from the start.
#[cfg(test)]
pub fn after(moves: &str) -> Chess {
    let mut position = Chess::default();
    for played in parse_line(&Chess::default(), moves).unwrap() {
        position.play_unchecked(played);
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_move_is_that_move() {
        let position = after("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5");
        for (expected, spellings) in [
            ("O-O", &["O-O", "0-0", "o-o", "0–0", "e1g1", "e1h1", "4.O-O!"][..]),
            ("Nxe5", &["Nxe5", "♘xe5", "Nf3xe5", "N×e5?", "f3e5", "Ne5", "♘e5!"]),
            ("Nc3", &["Nb1-c3", "b1-c3", "4. Nc3+", "Nxc3"]),
        ] {
            for spelling in spellings {
                let played = parse_move(&position, spelling).expect(spelling);
                assert_eq!(san(&position, played), expected);
            }
        }
    }

    #[test]
    fn a_promotion_needs_its_piece_but_no_equals_sign() {
        let position = crate::chess::parse_fen("r6k/1P6/8/8/8/8/8/2K5 w - - 0 1").unwrap();
        let read = |text| parse_typed(&position, text).map(|played| san(&position, played));
        for text in
            ["b8Q", "b8q", "b8(Q)+", "b8/Q", "b8=q", "b7b8q", "b7-b8Q", "B8Q", "b8D", "b8=Ф"]
        {
            assert_eq!(read(text).as_deref(), Ok("b8=Q+"), "{text}");
        }
        for text in ["bxa8(N)", "ba8N", "b7a8n"] {
            assert_eq!(read(text).as_deref(), Ok("bxa8=N"), "{text}");
        }
        for text in ["b8", "b7b8"] {
            let hint = read(text).unwrap_err().explain(text, &position).hint.unwrap();
            assert_eq!(hint, "write b8=Q+ or b8=R+ or b8=B or b8=N");
        }
    }

    #[test]
    fn a_typed_move_may_have_any_languages_letter_where_only_one_reading_is_legal() {
        let position = after("1. e4 e5 2. d4 d6");
        let read = |text| parse_typed(&position, text).map(|played| san(&position, played));
        for (text, meant) in [("Sf3", "Nf3"), ("Кf3", "Nf3"), ("3.Lb5+", "Bb5+"), ("Dh5", "Qh5")] {
            assert_eq!(read(text).as_deref(), Ok(meant));
        }
        assert_eq!(read("Dxe5").as_deref(), Ok("dxe5"));
        // A knight in German, and a bishop in Czech.
        assert!(matches!(read("Se2"), Err(MoveError::Ambiguous(_))));
        assert_eq!(read("Kf3"), Err(MoveError::Illegal));
    }

    #[test]
    fn a_pawn_captures_only_if_its_file_is_given() {
        let position = after("1. e4 d5");
        assert_eq!(parse_move(&position, "ed5"), parse_move(&position, "e4d5"));
        assert_eq!(parse_move(&position, "d5"), Err(MoveError::Illegal));
    }

    #[test]
    fn an_ambiguous_move_names_its_readings() {
        let position = after("1. d4 d5 2. Nf3 Nf6");
        let readings = vec!["Nbd2".to_owned(), "Nfd2".to_owned()];
        assert_eq!(parse_move(&position, "Nd2"), Err(MoveError::Ambiguous(readings)));
    }

    #[test]
    fn a_line_is_numbered_from_its_position() {
        let position = after("1. e4");
        let line = parse_line(&position, "1... d6 2.d4 Nf6").unwrap();
        assert_eq!(numbered(&position, &line), "1...d6 2.d4 Nf6");
    }
}
