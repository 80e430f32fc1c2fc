//! What each key does. It touches no terminal, file or engine.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::picker::{Picker, Row};
use super::watching::Watching;
use crate::chess::Side;

const PAGE: isize = 15;

/// What is to be done about the game that is open.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    /// Read what the store knows of it.
    Review,
    Analyse,
    Copy(String),
    Save,
}

pub struct Screen<'a> {
    pub picker: Picker<'a>,
    pub watching: Option<Watching>,
    /// What has been typed of a search in the list, or of a ply in a game.
    pub typed: Option<String>,
    /// It stands until the next key.
    pub message: Option<String>,
    pub is_analysing: bool,
    pub is_done: bool,
    pub hides_names: bool,
    pub has_colour: bool,
}

impl<'a> Screen<'a> {
    pub fn new(picker: Picker<'a>, hides_names: bool, has_colour: bool) -> Self {
        let (watching, typed, message, is_analysing, is_done) = Default::default();
        Self { picker, watching, typed, message, is_analysing, is_done, hides_names, has_colour }
    }

    pub fn open(&mut self, row: Row, ply: usize) -> Effect {
        let game = if self.hides_names { row.game.without_names() } else { row.game.clone() };
        self.watching = Some(Watching::new(game, row.side.unwrap_or(Side::White), ply));
        Effect::Review
    }

    /// Says whether anything has changed in that time.
    pub fn pass(&mut self, time: Duration) -> bool {
        self.watching.as_mut().is_some_and(|watching| watching.pass(time))
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Effect> {
        if key.is_release() {
            return None;
        }
        self.message = None;
        let is_ctrl_c =
            key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
        self.is_done = is_ctrl_c || (key.code == KeyCode::Char('q') && self.typed.is_none());
        match self.typed.take() {
            _ if self.is_done => None,
            Some(typed) => self.type_on(typed, key.code),
            None if self.watching.is_some() => self.in_game(key.code),
            None => self.in_list(key.code),
        }
    }

    fn type_on(&mut self, mut typed: String, key: KeyCode) -> Option<Effect> {
        match key {
            KeyCode::Char(letter) if self.watching.is_none() || letter.is_ascii_digit() => {
                typed.push(letter)
            }
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Esc => typed.clear(),
            _ => {}
        }
        let is_over = matches!(key, KeyCode::Enter | KeyCode::Esc | KeyCode::Down);
        match &mut self.watching {
            None => self.picker.search_for(&typed, self.hides_names),
            Some(watching) if is_over && !typed.is_empty() => {
                watching.go_to(typed.parse().unwrap_or(usize::MAX))
            }
            Some(_) => {}
        }
        self.typed = Some(typed).filter(|_| !is_over);
        None
    }

    fn in_list(&mut self, key: KeyCode) -> Option<Effect> {
        let picker = &mut self.picker;
        match key {
            KeyCode::Up | KeyCode::Char('k') => picker.step(-1),
            KeyCode::Down | KeyCode::Char('j') => picker.step(1),
            KeyCode::PageUp => picker.step(-PAGE),
            KeyCode::PageDown => picker.step(PAGE),
            KeyCode::Home => picker.step(isize::MIN),
            KeyCode::End => picker.step(isize::MAX),
            KeyCode::Char('/') => self.typed = Some(picker.search.clone()),
            KeyCode::Esc => picker.search_for("", self.hides_names),
            KeyCode::Enter => {
                return picker.shown.get(picker.selected).copied().map(|row| self.open(row, 0));
            }
            _ => {}
        }
        None
    }

    fn in_game(&mut self, key: KeyCode) -> Option<Effect> {
        let game = self.watching.as_mut()?;
        match key {
            KeyCode::Left | KeyCode::Char('h') => game.go_to(game.ply.saturating_sub(1)),
            KeyCode::Right | KeyCode::Char('l') => game.go_to(game.ply + 1),
            KeyCode::Home | KeyCode::Up => game.go_to(0),
            KeyCode::End | KeyCode::Down => game.go_to(usize::MAX),
            KeyCode::Char(' ') => game.toggle_autoplay(),
            KeyCode::Char('+' | '=') => game.speed_up(1),
            KeyCode::Char('-') => game.speed_up(-1),
            KeyCode::Char('f') => game.view = !game.view,
            KeyCode::Char('g') => self.typed = Some(String::new()),
            KeyCode::Char('e') if game.next_error().is_none() => {
                self.message =
                    Some("The engine has found no error so far; a analyses the rest.".to_owned());
            }
            KeyCode::Char('c') => {
                self.message = Some(game.fen());
                return Some(Effect::Copy(game.fen()));
            }
            KeyCode::Char('s') => return Some(Effect::Save),
            KeyCode::Char('a') if game.review.lacking.is_empty() => {
                self.message = Some("All of this game has been analysed.".to_owned());
            }
            KeyCode::Char('a') if !self.is_analysing => return Some(Effect::Analyse),
            KeyCode::Esc | KeyCode::Backspace => self.watching = None,
            _ => {}
        }
        None
    }
}
