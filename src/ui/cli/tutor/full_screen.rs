//! A conversation on a terminal of 80 by 24 cells or more.

use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use ratatui::{DefaultTerminal, Frame};
use shakmaty::Square;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::parse_fen;
use crate::tutor::TutorContext;
use crate::tutor::conversation::{Conversation, Screen};
use crate::ui::cli::Session;
use crate::ui::cli::diagram::large::{self, Board};
use crate::ui::cli::terminal::wrap;

pub(super) const TICK: Duration = Duration::from_millis(200);
const LONGEST_INPUT: usize = 200;

/// What the terminal adds to a screen.
#[derive(Default)]
pub(super) struct View {
    pub has_colour: bool,
    typed: String,
    scroll: usize,
    is_thinking: bool,
}

pub(super) fn run(
    session: &Session,
    tutor: &mut TutorContext,
    mut conversation: Conversation,
) -> Result<()> {
    within(|terminal| {
        let mut view = View::new(session);
        while !conversation.screen().is_over && !session.is_stopped() {
            terminal.draw(|frame| view.draw(frame, conversation.screen()))?;
            let Some(key) = key()? else { continue };
            match key.code {
                _ if is_interrupt(key) => break,
                KeyCode::Char(letter) if view.typed.len() < LONGEST_INPUT => {
                    view.typed.push(letter)
                }
                KeyCode::Backspace => drop(view.typed.pop()),
                KeyCode::Esc => view.typed.clear(),
                KeyCode::Up | KeyCode::PageUp => view.scroll = view.scroll.saturating_sub(4),
                KeyCode::Down | KeyCode::PageDown => view.scroll += 4,
                KeyCode::Enter
                    if !view.typed.is_empty() || !conversation.screen().awaits_move() =>
                {
                    view.is_thinking = true;
                    terminal.draw(|frame| view.draw(frame, conversation.screen()))?;
                    conversation.hear(tutor, &view.typed);
                    view = View::new(session);
                }
                _ => {}
            }
        }
        Ok(())
    })
}

/// Gives the terminal back as it was.
pub(super) fn within(work: impl FnOnce(&mut DefaultTerminal) -> std::io::Result<()>) -> Result<()> {
    let done = ratatui::try_init().and_then(|mut terminal| work(&mut terminal));
    ratatui::restore();
    done.map_err(|error| Diagnostic::io("use", "the terminal", &error))
}

/// Waits for a moment.
pub(super) fn key() -> std::io::Result<Option<KeyEvent>> {
    Ok(match event::poll(TICK)?.then(event::read).transpose()? {
        Some(Event::Key(key)) if key.kind != KeyEventKind::Release => Some(key),
        _ => None,
    })
}

pub(super) fn is_interrupt(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && matches!(key.code, KeyCode::Char('c' | 'd'))
}

impl View {
    pub fn new(session: &Session) -> Self {
        Self { has_colour: session.terminal.has_colour(), ..Self::default() }
    }

    pub fn draw(&mut self, frame: &mut Frame, screen: &Screen) {
        let rows = [Length(1), Fill(1), Length(1), Length(2), Length(1)];
        let [head, body, moves, choices, input] = Layout::vertical(rows).areas(frame.area());
        let opening = screen.board.as_ref().and_then(|it| it.opening.clone()).unwrap_or_default();
        frame.render_widget(
            Line::from_iter([screen.title.as_str().bold(), "  ".into(), opening.dim()]),
            head,
        );

        let mut text = Rect { y: body.y + 1, height: body.height.saturating_sub(1), ..body };
        if let Some((board, Ok(position))) =
            screen.board.as_ref().map(|it| (it, parse_fen(&it.fen)))
        {
            let [left, right] =
                Layout::horizontal([Length(large::WIDTH), Fill(1)]).spacing(2).areas(body);
            let last = board.last.iter().flat_map(|uci| [uci.get(..2), uci.get(2..4)]).flatten();
            let marked = board.arrows.iter().flat_map(|it| [&it.from, &it.to]).chain(&board.keys);
            let squares = |names: Vec<&str>| {
                names.iter().filter_map(|name| name.parse::<Square>().ok()).collect()
            };
            let (last_move, best_move) =
                (squares(last.collect()), squares(marked.map(String::as_str).collect()));
            let drawn = Board {
                position: &position,
                view: board.view,
                last_move,
                best_move,
                has_colour: self.has_colour,
            };
            frame.render_widget(Paragraph::new(drawn.lines()), left);
            let tail = board.moves.len().saturating_sub(moves.width.into());
            frame.render_widget(
                Line::from(board.moves.get(tail..).unwrap_or_default()).dim(),
                moves,
            );
            text = right;
        }
        self.write(frame, Rect { width: text.width.min(79), ..text }, screen);
        frame.render_widget(Paragraph::new(offered(screen, choices.width.into())), choices);

        let prompt = match screen.choices.first() {
            None => return frame.render_widget(Line::from("q quits").dim(), input),
            _ if screen.awaits_move() => "Your move: ".to_owned(),
            _ if screen.is_question => "Your answer: ".to_owned(),
            Some(usual) => format!("Enter for {}, or type: ", usual.word),
        };
        let line = Line::from_iter([
            prompt.bold(),
            self.typed.as_str().into(),
            if self.is_thinking { "  thinking..." } else { "" }.dim(),
        ]);
        frame.set_cursor_position((input.x + (line.width() as u16).min(input.width), input.y));
        frame.render_widget(line, input);
    }

    fn write(&mut self, frame: &mut Frame, area: Rect, screen: &Screen) {
        let wrapped = |text: &str| {
            wrap(&text.replace(char::is_control, " "), area.width.into())
                .into_iter()
                .chain([String::new()])
                .map(Line::from)
        };
        let problem = screen.problem.iter().flat_map(|it| wrapped(it)).map(Stylize::bold);
        let mut lines: Vec<Line> =
            problem.chain(screen.paragraphs.iter().flat_map(|it| wrapped(it))).collect();
        lines.pop();
        let height = usize::from(area.height);
        self.scroll = self.scroll.min(lines.len().saturating_sub(height));
        lines.drain(..self.scroll);
        if lines.len() > height && height > 0 {
            lines[height - 1] = Line::from("↓ more").dim();
        }
        frame.render_widget(Paragraph::new(lines), area);
    }
}

fn offered(screen: &Screen, width: usize) -> Vec<Line<'_>> {
    let mut lines = vec![Line::default()];
    for choice in &screen.choices {
        let label = choice.explained().map(|label| format!(" {label}")).unwrap_or_default();
        let spans: [Span; 3] = [choice.word.bold(), label.dim(), "  ".into()];
        let needed = spans[..2].iter().map(Span::width).sum::<usize>();
        match lines.last_mut().filter(|line| line.width() + needed <= width) {
            Some(line) => line.extend(spans),
            None => lines.push(Line::from_iter(spans)),
        }
    }
    lines
}
