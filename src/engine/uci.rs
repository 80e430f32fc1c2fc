//! The text of UCI. ruci, which brings a shakmaty of its own, stays in this file.

use std::borrow::Cow;

use ruci::engine::Message;
use shakmaty::uci::UciMove;

use super::{LINE_LENGTH, MOST_CP, Search};
use crate::chess::notation::fen;
use crate::chess::{Score, Scoresheet, Side};

/// One line from an engine.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Name(String),
    /// An option, with its default if that is text, or its range if it is a number.
    Option {
        name: String,
        text: Option<String>,
        range: Option<(u16, u16)>,
    },
    UciOk,
    ReadyOk,
    Info(Info),
    BestMove(Option<UciMove>),
    /// A banner, noise, or anything else that is not UCI.
    Other(String),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Info {
    pub nodes: Option<u64>,
    pub line: Option<Report>,
}

/// What the engine says of one of its lines. Its moves are not yet known to be legal.
#[derive(Debug, PartialEq, Eq)]
pub struct Report {
    pub depth: u8,
    /// 1 for the best line.
    pub rank: usize,
    /// `None` if it is only a bound.
    pub score: Option<MoverScore>,
    pub moves: Vec<UciMove>,
}

/// A score for the side to move, as UCI gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoverScore(ruci::Score);

impl MoverScore {
    pub fn for_white(self, mover: Side) -> Score {
        match self.0 {
            ruci::Score::Centipawns(cp) => {
                let cp = cp.clamp(-MOST_CP as isize, MOST_CP as isize) as i32;
                Score::Centipawns(mover.pick(cp, -cp))
            }
            ruci::Score::MateIn(moves) => Score::Mate {
                moves: moves.unsigned_abs().try_into().unwrap_or(u16::MAX),
                winner: if moves > 0 { mover } else { !mover },
            },
        }
    }
}

impl Reply {
    pub fn parse(line: &str) -> Self {
        let line = line.trim();
        match line.parse() {
            Ok(Message::Id(ruci::Id::Name(name) | ruci::Id::NameAndAuthor { name, .. })) => {
                Self::Name(name.into_owned())
            }
            Ok(Message::Option(option)) => Self::Option {
                name: option.name.into_owned(),
                range: match option.r#type {
                    ruci::OptionType::Spin { min: Some(min), max: Some(max), .. } => {
                        min.try_into().ok().zip(max.try_into().ok())
                    }
                    _ => None,
                },
                text: match option.r#type {
                    ruci::OptionType::String { default } => default.map(Cow::into_owned),
                    _ => None,
                },
            },
            Ok(Message::UciOk(_)) => Self::UciOk,
            Ok(Message::ReadyOk(_)) => Self::ReadyOk,
            Ok(Message::Info(info)) => {
                Self::Info(Info { nodes: info.nodes.map(|n| n as u64), line: report(&info) })
            }
            Ok(Message::BestMove(best)) => {
                Self::BestMove(best.normal().and_then(|best| our_move(&best.r#move)))
            }
            _ => Self::Other(line.to_owned()),
        }
    }
}

fn report(info: &ruci::Info<'_>) -> Option<Report> {
    let score = info.score?;
    let moves: Vec<UciMove> = info.pv.iter().take(LINE_LENGTH).map_while(our_move).collect();
    if moves.is_empty() {
        return None;
    }
    Some(Report {
        depth: info.depth?.depth.try_into().ok()?,
        rank: info.multi_pv.unwrap_or(1),
        score: score.bound.is_none().then_some(MoverScore(score.kind)),
        moves,
    })
}

fn our_move(theirs: &impl ToString) -> Option<UciMove> {
    theirs.to_string().parse().ok()
}

pub fn hello() -> String {
    format!("{}\n", ruci::Uci)
}

pub fn ping() -> String {
    format!("{}\n", ruci::IsReady)
}

pub fn set_option(name: &str, value: impl ToString) -> String {
    format!("{}\n", ruci::SetOption { name: name.into(), value: Some(value.to_string().into()) })
}

/// The commands that start a search.
pub fn go(search: &Search) -> String {
    let go = ruci::Go {
        depth: search.budget.depth.map(|depth| depth.max(1).into()),
        // To Stockfish a limit of 0 is no limit.
        nodes: Some(search.budget.nodes.max(1).try_into().unwrap_or(usize::MAX)),
        ..ruci::Go::default()
    };
    // ruci would put `searchmoves` first, where Stockfish takes the limits after it for moves.
    let only: String = search.only.iter().map(|only| format!(" {only}")).collect();
    let keyword = if only.is_empty() { "" } else { " searchmoves" };
    let fen = fen(&search.position.position());
    // Without a new game, what the last search left in the hash table would change the score.
    format!("{}\nposition fen {fen}\n{go}{keyword}{only}\n", ruci::UciNewGame)
}

/// The commands that ask for a move. The game's moves go along, so that the engine sees repetitions.
pub fn play(game: &Scoresheet, depth: Option<u8>, nodes: u64) -> String {
    let go = ruci::Go {
        depth: depth.map(Into::into),
        nodes: nodes.try_into().ok(),
        ..ruci::Go::default()
    };
    let moves: String = game.moves().iter().map(|played| format!(" {played}")).collect();
    let keyword = if moves.is_empty() { "" } else { " moves" };
    format!("{}\nposition fen {}{keyword}{moves}\n{go}\n", ruci::UciNewGame, fen(game.start()))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::chess::PositionKey;
    use crate::chess::notation::{after, parse_move};
    use crate::engine::Budget;

    #[test]
    fn a_search_has_no_history_and_names_its_moves_last() {
        let position = after("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5");
        let search = Search {
            position: PositionKey::of(&position),
            budget: Budget { nodes: 20_000, depth: Some(8), lines: 1, hash_mb: 1 },
            only: ["O-O", "c3"].map(|san| parse_move(&position, san).unwrap().into()).into(),
        };
        expect![[r#"
            ucinewgame
            position fen r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 1
            go depth 8 nodes 20000 searchmoves e1g1 c2c3
        "#]]
        .assert_eq(&go(&search));
    }

    #[test]
    fn no_shuffle_of_uci_words_makes_a_report_without_moves() {
        let words = "info depth multipv score cp mate lowerbound nodes pv string bestmove id name \
            option type default currline e2e4 0000 é -1 0 7 300 -9223372036854775808";
        let words: Vec<&str> = words.split(' ').collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let line: Vec<&str> = (0..12).filter_map(|_| rng.choice(&words).copied()).collect();
            if let Reply::Info(Info { line: Some(report), .. }) = Reply::parse(&line.join(" ")) {
                assert!(!report.moves.is_empty(), "{line:?}");
            }
        }
    }
}
