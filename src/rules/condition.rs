//! The sentences of a repertoire file, such as `not you played d5 by move 12`.

use serde::{Deserialize, Serialize};
use shakmaty::san::San;
use shakmaty::{Move, Role};

use crate::chess::Side;

const GRAMMAR: &str = "write it like \"you played d6 by move 12\", \"not opponent played Be3 or Bg5\", \
                       \"you opened with e4\", \"family NAME\" or \"flag NAME\"";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Condition {
    text: String,
    negated: bool,
    test: Test,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Played { by_player: bool, any_of: Vec<San>, by_move: usize },
    Family(Vec<String>),
    Flag(Vec<String>),
}

/// What conditions are judged on.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub side: Side,
    pub moves: &'a [Move],
    /// Empty until the family is known.
    pub family: &'a str,
    pub flags: &'a [String],
}

impl Subject<'_> {
    pub fn meets(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.passes(&condition.test) != condition.negated)
    }

    fn passes(&self, test: &Test) -> bool {
        match test {
            Test::Family(names) => names.iter().any(|name| name == self.family),
            Test::Flag(names) => names.iter().any(|name| self.flags.contains(name)),
            Test::Played { by_player, any_of, by_move } => {
                let mover = if *by_player { self.side } else { !self.side };
                (self.moves.iter().skip(mover.pick(0, 1)).step_by(2).take(*by_move))
                    .any(|&played| any_of.iter().any(|&wanted| is(wanted, played)))
            }
        }
    }
}

/// `d5` is a push and never a capture, but `Be3` is any bishop's arrival on e3.
fn is(wanted: San, played: Move) -> bool {
    match wanted {
        San::Normal { role, file, rank, capture, to, .. } => {
            let from = played.from();
            !played.is_castle()
                && (role, to) == (played.role(), played.to())
                && file.is_none_or(|file| from.is_some_and(|from| from.file() == file))
                && rank.is_none_or(|rank| from.is_some_and(|from| from.rank() == rank))
                && (capture == played.is_capture() || (role != Role::Pawn && !capture))
        }
        other => other.matches(played),
    }
}

impl Condition {
    /// The families and the flags that it names.
    pub(super) fn names(&self) -> (&[String], &[String]) {
        match &self.test {
            Test::Family(names) => (names, &[]),
            Test::Flag(names) => (&[], names),
            Test::Played { .. } => (&[], &[]),
        }
    }
}

impl TryFrom<String> for Condition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let negated = words.first() == Some(&"not");
        let wrong = || format!("`{text}` is not a condition; {GRAMMAR}");
        let test = match &words[usize::from(negated)..] {
            ["family", names @ ..] => Test::Family(alternatives(names).ok_or_else(wrong)?),
            ["flag", names @ ..] => Test::Flag(alternatives(names).ok_or_else(wrong)?),
            [who @ ("you" | "opponent"), rest @ ..] => {
                let (moves, by_move) = match rest {
                    ["opened", "with", moves @ ..] => (moves, 1),
                    ["played", moves @ .., "by", "move", n] => {
                        (moves, n.parse().map_err(|_| wrong())?)
                    }
                    ["played", moves @ ..] => (moves, usize::MAX),
                    _ => return Err(wrong()),
                };
                let any_of = (alternatives(moves).ok_or_else(wrong)?.iter())
                    .map(|word| {
                        let plain = word.trim_start_matches(['.', '…']).replace('0', "O");
                        plain.parse().map_err(|_| format!("`{word}` is not a move"))
                    })
                    .collect::<Result<_, _>>()?;
                Test::Played { by_player: *who == "you", any_of, by_move }
            }
            _ => return Err(wrong()),
        };
        Ok(Self { text: words.join(" "), negated, test })
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> Self {
        condition.text
    }
}

/// `a or b or c`
fn alternatives(words: &[&str]) -> Option<Vec<String>> {
    (words.split(|word| *word == "or"))
        .map(|between| match between {
            [word] => Some((*word).to_owned()),
            _ => None,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use shakmaty::Chess;

    use super::*;
    use crate::chess::notation::parse_line;

    fn holds(condition: &str, side: Side, moves: &str) -> bool {
        let moves = parse_line(&Chess::default(), moves).unwrap();
        let subject = Subject { side, moves: &moves, family: "pirc", flags: &[] };
        subject.meets(&[condition.to_owned().try_into().unwrap()])
    }

    #[test]
    fn a_capture_is_no_push() {
        let game = "1. d4 e6 2. d5 exd5";
        assert!(!holds("you played d5", Side::Black, game));
        assert!(holds("you played exd5", Side::Black, game));
        assert!(holds("opponent played d5", Side::Black, game));
        assert!(holds("you played d5", Side::White, game));
    }

    #[test]
    fn a_piece_arrives_with_or_without_a_capture() {
        let game = "1. e4 Nf6 2. Nc3 Nxe4 3. Nxe4";
        assert!(holds("you played Ne4", Side::Black, game));
        assert!(holds("opponent played Nce4", Side::Black, game));
        assert!(!holds("opponent played Nge4", Side::Black, game));
    }

    #[test]
    fn a_move_limit_includes_its_own_move() {
        let game = "1. e4 d6 2. d4 Nf6 3. Nc3 g6";
        assert!(holds("you played g6 by move 3", Side::Black, game));
        assert!(holds("not you played g6 by move 2", Side::Black, game));
        assert!(holds("you opened with g6 or d6", Side::Black, game));
        assert!(holds("family kid or pirc", Side::Black, game));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "not", "you played", "you played d9", "you played d6 g6", "flag a or"] {
            assert!(Condition::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
