//! Downloads games from chess.com and Lichess.
