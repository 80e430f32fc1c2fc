//! The tools that play and analyse.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{Move, Position, Square};

use super::tool::{Tool, sheet};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::chess::{self, Scoresheet, Side, notation, typed_fen};
use crate::engine::Level;
use crate::explain::{Explanation, Question};
use crate::play::Action;
use crate::tutor::game::Tutored;
use crate::tutor::{Setup, TutorContext};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("new_game", "Starts a game against Stockfish, and gives its game_id. If the player has Black, call engine_move next.", new_game),
        Tool::new("set_position", "Starts a game from a FEN, with the player to move. With game_id, that game begins again from it.", set_position),
        Tool::new("make_move", "Plays the player's move. The opponent does not answer until engine_move.", make_move),
        Tool::new("engine_move", "Plays the opponent's move.", engine_move),
        Tool::new("undo_move", "Takes back the player's last move, and any reply to it.", undo_move),
        Tool::new("evaluate_move", "Judges a move that the player might make, or the one just made, and says how to respond.", evaluate_move),
        Tool::new("set_difficulty", "Sets the opponent's level, in one game or for the next ones.", set_difficulty),
        Tool::new("get_board", "Gives a game's position and state.", get_board).reading(),
        Tool::new("get_legal_moves", "Lists the legal moves, in SAN.", get_legal_moves).reading(),
        Tool::new("get_game_pgn", "Gives a game as PGN.", get_game_pgn).reading(),
        Tool::new("analyze_position", "Gives the best moves with their scores, from White's side, lines and reasons.", analyze_position).reading(),
        Tool::new("explain_move", "Says why a move is good or bad, beside the others worth a look, with the facts behind it.", explain_move).reading(),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub game_id: String,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Color {
    #[serde(alias = "White")]
    White,
    #[serde(alias = "Black")]
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if matches!(color, Color::White) { Self::White } else { Self::Black }
    }
}

fn level(rating: u16) -> Result<Level> {
    Level::try_from(rating).map_err(Diagnostic::new)
}

/// A game that has just ended is closed, and gets its report.
fn state(tutor: &mut TutorContext, mut game: Tutored) -> Result<Value> {
    if game.game.end.is_some() && !game.closed {
        game = tutor.close(&game)?.0;
    }
    let (sheet, end) = (&game.game.sheet, game.game.end);
    let moves = notation::sans(sheet.start(), &sheet.path().1);
    Ok(json!({
        "game_id": game.id(),
        "fen": notation::fen(sheet.position()),
        "board": format!("{:?}", sheet.position().board()),
        "turn": sheet.turn(),
        "player_color": game.side,
        "target_elo": game.level(),
        "last_move": moves.last(),
        "moves": moves,
        "is_check": sheet.position().is_check(),
        "is_game_over": end.is_some(),
        "result": chess::result(end.map(|it| it.ending)),
        "termination": end.map(|it| it.termination),
        "opening": tutor.identify(sheet).opening,
        "report": end.map(|_| game.report()),
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewGame {
    /// From 100 to 3500. Without it, the level that suits the player.
    target_elo: Option<u16>,
    /// White, unless it is given.
    player_color: Option<Color>,
}

fn new_game(tutor: &mut TutorContext, it: NewGame) -> Result<Value> {
    let color = Some(it.player_color.map_or(Side::White, Side::from));
    let game = tutor.start(Setup {
        level: it.target_elo.map(level).transpose()?,
        color,
        assisted: true,
        ..Setup::default()
    })?;
    state(tutor, game)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SetPosition {
    fen: String,
    /// This game goes on from the new position.
    game_id: Option<String>,
    target_elo: Option<u16>,
}

fn set_position(tutor: &mut TutorContext, it: SetPosition) -> Result<Value> {
    let (start, level) = (typed_fen(&it.fen)?, it.target_elo.map(level).transpose()?);
    let game = match it.game_id {
        Some(id) => tutor.change_game(&id, |game| game.restart(start, level))?,
        None => {
            tutor.start(Setup { level, start: Some(start), assisted: true, ..Setup::default() })?
        }
    };
    state(tutor, game)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Played {
    game_id: String,
    /// In SAN or UCI.
    r#move: String,
}

fn make_move(tutor: &mut TutorContext, it: Played) -> Result<Value> {
    let game = tutor.game(&it.game_id)?;
    if game.game.computer_is_due().is_some() {
        return Err(Diagnostic::new("it is the opponent's turn").hint("call engine_move"));
    }
    let action = if it.r#move == "resign" { Action::Resign } else { Action::Move(it.r#move) };
    let game = tutor.act(&game, &action, None)?;
    state(tutor, game)
}

fn engine_move(tutor: &mut TutorContext, it: Game) -> Result<Value> {
    let game = tutor.reply(&tutor.game(&it.game_id)?)?;
    state(tutor, game)
}

fn undo_move(tutor: &mut TutorContext, it: Game) -> Result<Value> {
    // What is taken back still counts.
    let game = tutor.annotate(&tutor.game(&it.game_id)?)?;
    let game = tutor.act(&game, &Action::Undo, None)?;
    state(tutor, game)
}

/// A move that can be played now, or failing that one of the last two, with the game before it.
pub fn meant(sheet: &Scoresheet, side: Option<Side>, text: &str) -> Result<(Scoresheet, Move)> {
    let made = |back: usize| {
        let before = sheet.until(sheet.plies().checked_sub(back)?);
        let played =
            before.read(text).ok().filter(|&it| sheet.moves()[before.plies()] == it.into())?;
        Some((before, played))
    };
    // On the opponent's turn, what was just played comes first: both sides may have an O-O.
    let just_made = made(1).filter(|_| side.is_some_and(|side| side != sheet.turn()));
    match (just_made, sheet.read(text)) {
        (Some(made), _) => Ok(made),
        (None, Ok(played)) => Ok((sheet.clone(), played)),
        (None, Err(why)) => made(2).or_else(|| made(1)).ok_or(why),
    }
}

fn evaluate_move(tutor: &mut TutorContext, it: Played) -> Result<Value> {
    let game = tutor.game(&it.game_id)?;
    let (before, played) = meant(&game.game.sheet, Some(game.side), &it.r#move)?;
    let (note, was_played) =
        (tutor.judge(&before, played)?, before.plies() < game.game.sheet.plies());
    let is_own = was_played && before.turn() == game.side;
    let card =
        (is_own && note.deserves_card()).then(|| tutor.remember(&game, &note, true)).transpose()?;
    Ok(json!({
        "move": note.played,
        "was_played": was_played,
        "fen": note.fen,
        "best_move": note.best,
        "best_reply": note.reply,
        "cp_loss": note.loss_cp,
        "loss_wp": note.loss_wp,
        "classification": note.class,
        "response": note.response(),
        "explanation": note.text,
        "principle": note.deserves_card().then_some(note.topic.principle(tutor.register()?)),
        "puzzle_theme": note.deserves_card().then_some(note.topic.about().theme),
        "card_id": card.map(|(card, _)| card.id),
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Difficulty {
    game_id: Option<String>,
    /// From 100 to 3500.
    target_elo: u16,
}

fn set_difficulty(tutor: &mut TutorContext, it: Difficulty) -> Result<Value> {
    let level = level(it.target_elo)?;
    let Some(id) = it.game_id else {
        return tutor.set_level(level).map(|()| json!({ "target_elo": level }));
    };
    let game = tutor.change_game(&id, |game| {
        game.set_level(level);
        Ok(())
    })?;
    state(tutor, game)
}

fn get_board(tutor: &mut TutorContext, it: Game) -> Result<Value> {
    let game = tutor.game(&it.game_id)?;
    state(tutor, game)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Legal {
    game_id: String,
    /// Only the moves of the piece on this square, such as g1.
    square: Option<String>,
}

fn get_legal_moves(tutor: &mut TutorContext, it: Legal) -> Result<Value> {
    let from = it.square.map(|it| it.to_lowercase().parse::<Square>()).transpose();
    let (from, game) = (
        from.map_err(|_| Diagnostic::new("a square is written as g1"))?,
        tutor.game(&it.game_id)?.game,
    );
    let position = game.sheet.position();
    let moves = position
        .legal_moves()
        .into_iter()
        .filter(|it| game.end.is_none() && from.is_none_or(|from| it.from() == Some(from)));
    Ok(json!({ "moves": Vec::from_iter(moves.map(|it| notation::san(position, it))) }))
}

fn get_game_pgn(tutor: &mut TutorContext, it: Game) -> Result<Value> {
    Ok(json!({ "pgn": tutor.game(&it.game_id)?.replay().pgn(None) }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Analysed {
    /// Give this or `fen`.
    game_id: Option<String>,
    fen: Option<String>,
}

fn analyze_position(tutor: &mut TutorContext, it: Analysed) -> Result<Value> {
    let mut question = Question::after(&sheet(tutor, it.game_id.as_deref(), it.fen.as_deref())?)?;
    question.reader.rating = tutor.reader()?.rating;
    let Explanation { fen, turn, candidates, summary, .. } = tutor.explain(&question)?;
    let lines = candidates.iter().filter(|it| it.shown).map(|it| {
        json!({"san": it.san, "score": it.score, "depth": it.depth, "line": it.line, "motifs": it.motifs, "text": it.text})
    });
    Ok(
        json!({"fen": fen, "turn": turn, "best_move": candidates[0].san, "lines": Vec::from_iter(lines), "summary": summary}),
    )
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Explained {
    /// Give this or `fen`.
    game_id: Option<String>,
    fen: Option<String>,
    /// One that can be played, or in a game one that has just been.
    r#move: String,
    /// Whom the words should suit. Without it, the player.
    rating: Option<u16>,
}

fn explain_move(tutor: &mut TutorContext, it: Explained) -> Result<Value> {
    let side = it.game_id.as_deref().map(|id| tutor.game(id)).transpose()?.map(|game| game.side);
    let (before, _) =
        meant(&sheet(tutor, it.game_id.as_deref(), it.fen.as_deref())?, side, &it.r#move)?;
    let mut question = Question::after(&before)?;
    question.ask(&it.r#move)?;
    question.reader.rating = it.rating.or(tutor.reader()?.rating);
    let mut explanation = tutor.explain(&question)?;
    // All of it would fill an assistant's memory.
    explanation.candidates.retain(|it| it.shown);
    explanation
        .candidates
        .iter_mut()
        .flat_map(|it| it.terms.values_mut())
        .for_each(|term| term.facts.truncate(3));
    Ok(json!(explanation))
}
