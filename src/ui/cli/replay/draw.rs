//! The two screens: the list, and a game. Both fit in 80 by 24 cells.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Row, Table, Wrap};
use shakmaty::Position;
use shakmaty::uci::UciMove;

use super::screen::Screen;
use super::watching::Watching;
use crate::base::phrase::count;
use crate::chess::{Side, notation};
use crate::facts::Class;
use crate::ui::cli::diagram::large::{self as board, Board};
use crate::viewer::PositionScore;

const LIST_KEYS: &str = "↑↓ choose   Enter open   / search   q quit";
const GAME_KEYS: &str = "←→ move  Home End  g go to  e next error  Space autoplay  +- speed  f flip\n\
                         a analyse the rest  c copy FEN  s save PGN  Esc list  q quit";

pub fn screen(frame: &mut Frame, screen: &Screen) {
    let [main, foot] = Layout::vertical([Fill(1), Length(2)]).areas(frame.area());
    let (prompt, keys) = match &screen.watching {
        Some(watching) => {
            game(frame, main, screen, watching);
            (format!("Go to ply (0 to {})", watching.moves.len()), GAME_KEYS)
        }
        None => {
            list(frame, main, screen);
            ("Search".to_owned(), LIST_KEYS)
        }
    };
    let said =
        screen.typed.as_ref().map(|typed| format!("{prompt}: {typed}_")).or(screen.message.clone());
    let text = said.map_or_else(|| Paragraph::new(keys).dim(), Paragraph::new);
    frame.render_widget(text.wrap(Wrap { trim: false }), foot);
}

fn list(frame: &mut Frame, area: Rect, screen: &Screen) {
    let picker = &screen.picker;
    let [head, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    let search = if picker.search.is_empty() {
        String::new()
    } else {
        format!(" with \"{}\"", picker.search)
    };
    frame.render_widget(Line::from(count(picker.shown.len(), "game") + &search).bold(), head);

    let height = usize::from(body.height.saturating_sub(1)).max(1);
    let first = picker.selected / height * height;
    let rows = picker.shown.iter().enumerate().skip(first).take(height).map(|(index, row)| {
        let style = if index == picker.selected { Style::new().reversed() } else { Style::new() };
        Row::new(row.cells(screen.hides_names)).style(style)
    });
    let header = Row::new(["Date", "You", "Result", "Opponent", "Moves", "Opening"]).dim();
    let widths = [Length(10), Length(5), Length(10), Length(20), Length(5), Fill(1)];
    frame.render_widget(Table::new(rows, widths).header(header), body);
}

fn game(frame: &mut Frame, area: Rect, screen: &Screen, watching: &Watching) {
    let [top, graph] = Layout::vertical([Length(board::HEIGHT + 2), Length(1)]).areas(area);
    let [left, right] = Layout::horizontal([Length(board::WIDTH), Fill(1)]).spacing(2).areas(top);
    let squares =
        |uci: Option<UciMove>| uci.iter().flat_map(|it| [it.from(), it.to()]).flatten().collect();
    let look = watching.review.positions.get(watching.ply).and_then(Option::as_ref);
    let board = Board {
        position: &watching.positions[watching.ply],
        view: watching.view,
        last_move: squares(
            watching.ply.checked_sub(1).map(|ply| watching.game.sheet.moves()[ply].uci()),
        ),
        best_move: squares(look.and_then(|look| look.best.as_ref()?.uci.parse().ok())),
        has_colour: screen.has_colour,
    };
    let lines = [
        vec![player(watching, !watching.view)],
        board.lines(),
        vec![player(watching, watching.view)],
    ];
    frame.render_widget(Paragraph::new(lines.concat()), left);

    let [head, moves, notes] =
        Layout::vertical([Length(3), Length(7), Fill(1)]).spacing(1).areas(right);
    frame.render_widget(Paragraph::new(heading(watching)), head);
    frame.render_widget(Paragraph::new(move_list(watching, moves.height.into())), moves);
    frame.render_widget(Paragraph::new(remarks(screen, watching)).wrap(Wrap { trim: true }), notes);
    frame.render_widget(chances(watching, graph.width.into()), graph);
}

fn player(watching: &Watching, side: Side) -> Line<'static> {
    let player = watching.game.player(side);
    let rating = player.rating.map(|rating| format!(" {rating}")).unwrap_or_default();
    Line::from_iter([
        format!("  {}", player.label().unwrap_or_else(|| side.to_string())).bold(),
        rating.dim(),
    ])
}

fn heading(watching: &Watching) -> Vec<Line<'static>> {
    let game = watching.game.summary(None);
    let pace = format!("{} s a move", watching.pace().as_secs_f64());
    let pace = if watching.autoplay.is_some() { format!("▶ {pace}") } else { pace };
    vec![
        Line::from(
            format!("{} {}", game.date.unwrap_or_default(), game.result_text).trim().to_owned(),
        ),
        Line::from(game.opening.unwrap_or_default()).dim(),
        Line::from(format!("Ply {} of {}, {pace}", watching.ply, game.plies)).dim(),
    ]
}

fn glyph(watching: &Watching, ply: usize) -> &'static str {
    match watching.review.errors.get(ply).and_then(|error| Some(error.as_ref()?.class)) {
        Some(Class::Blunder) => "??",
        Some(Class::Mistake) => "?",
        Some(_) => "?!",
        None => "",
    }
}

/// The rows around the last move.
fn move_list(watching: &Watching, height: usize) -> Vec<Line<'static>> {
    let (mut lines, mut current) = (Vec::<Line>::new(), 0);
    for (ply, (before, &played)) in watching.positions.iter().zip(&watching.moves).enumerate() {
        if before.turn().is_white() || ply == 0 {
            let gap = before.turn().fold_wb("", "...       ");
            lines.push(Line::from(format!("{:>3}. {gap}", before.fullmoves()).dim()));
        }
        let text = format!("{}{}", notation::san(before, played), glyph(watching, ply));
        let gap = " ".repeat(10_usize.saturating_sub(text.len()));
        let is_last = ply + 1 == watching.ply;
        current = if is_last { lines.len() } else { current };
        let spans = [if is_last { text.reversed() } else { text.into() }, gap.into()];
        lines.last_mut().into_iter().for_each(|line| line.extend(spans.clone()));
    }
    let first = current.saturating_sub(height / 2 + 1).min(lines.len().saturating_sub(height));
    lines.split_off(first)
}

fn remarks(screen: &Screen, watching: &Watching) -> Vec<Line<'static>> {
    let (review, ply) = (&watching.review, watching.ply);
    let mut lines = Vec::new();
    if let Some(error) = ply.checked_sub(1).and_then(|last| review.errors.get(last)?.as_ref()) {
        let played =
            notation::numbered(&watching.positions[ply - 1], &watching.moves[ply - 1..ply]);
        let (glyph, loss, best) = (glyph(watching, ply - 1), error.loss_wp, &error.best.san);
        let so_far = if error.provisional { "At a first look, " } else { "" };
        lines.push(
            format!("{so_far}{played}{glyph} loses {loss:.0} points; {best} was better.")
                .bold()
                .into(),
        );
    }
    let findings =
        watching.findings.iter().filter(|(before, _)| (*before..=before + 1).contains(&ply));
    lines.extend(findings.map(|(_, title)| format!("Finding: {title}").into()));
    lines.extend(watching.game.comments.get(&ply).map(|comment| comment.clone().italic().into()));
    if let Some(Some(look)) = review.positions.get(ply) {
        let line = look.best.as_ref().map(|best| format!("  {}", best.line)).unwrap_or_default();
        lines.push(Line::from_iter([look.text.clone().bold(), line.dim()]));
    }
    if screen.is_analysing {
        lines.push(
            format!("Analysing: {} to go", count(review.lacking.len(), "position")).dim().into(),
        );
    }
    lines
}

/// The winning chances of the side at the bottom, through the game.
fn chances(watching: &Watching, width: usize) -> Line<'static> {
    let looks = &watching.review.positions;
    let each = looks.len().div_ceil(width.max(1)).max(1);
    let bar = |(column, some): (usize, &[Option<PositionScore>])| {
        let wp = some.iter().flatten().map(|look| look.wp).next();
        let height = wp.map(|wp| (watching.view.pick(wp, 100.0 - wp) * 0.08) as usize);
        let bar =
            height.map_or(" ", |height| ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][height.min(7)]);
        if column == watching.ply / each { Span::raw(bar).bold() } else { Span::raw(bar).dim() }
    };
    looks.chunks(each).enumerate().map(bar).collect()
}
