//! Reads facts off a board and a line.
