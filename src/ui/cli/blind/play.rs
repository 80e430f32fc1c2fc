//! `pirc blind play`: a line in, the board and the announcements out.

use std::io::BufRead;
use std::sync::mpsc;

use clap::Args;
use serde_json::json;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::blind::{Game, Mode, View};
use crate::bots::Kind;
use crate::bots::driver::take_turn;
use crate::chess::{Side, Termination};
use crate::play::Refusal;
use crate::replay::Replay;
use crate::ui::cli::args::{EngineArgs, SideFlag};
use crate::ui::cli::terminal::{BAD, BOLD, DIM, Terminal, wrap};
use crate::ui::cli::{Session, diagram};

#[derive(Args)]
pub struct PlayArgs {
    /// Your opponent
    #[arg(default_value = "casual")]
    bot: Kind,
    #[command(flatten)]
    color: SideFlag,
    #[arg(long, default_value = "blind")]
    mode: Mode,
    /// For the bot's choices [default: by lot]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &PlayArgs) -> Result<()> {
    let (stable, side) =
        (super::stable(session, &args.engine)?, args.color.side().unwrap_or(Side::White));
    let (terminal, link, (tell, failovers)) =
        (&session.terminal, stable.prepare(args.bot)?, mpsc::channel());
    let model = link
        .as_ref()
        .map(|it| terminal.safe(&format!(", which is {} on {}", it.model, it.endpoint)))
        .unwrap_or_default();
    let tell =
        Box::new(move |link: &crate::bots::recon::Link| drop(tell.send(link.failover.clone())));
    let mut bot =
        stable.bot(args.bot, args.seed.unwrap_or_else(|| fastrand::u64(..)), link, tell)?;
    let mut game = super::game(
        args.mode,
        side.pick(["Player", args.bot.name()], [args.bot.name(), "Player"]),
    )?;
    terminal.say(&format!("You have {side}, against {}{model}.\nType a try, such as Nf3 or g1f3; or tries, board or resign.", args.bot.name()));

    let (mut lines, mut told) = (std::io::stdin().lock().split(b'\n'), 0);
    loop {
        take_turn(&mut game, !side, &mut *bot)?;
        failovers.try_iter().flatten().for_each(|line| terminal.note(&terminal.safe(&line)));
        let view = game.view(Some(side));
        let news = &view.heard[std::mem::replace(&mut told, view.heard.len())..];
        terminal.json(&view.described());
        news.iter().for_each(|&heard| terminal.answer(&view.words(heard)));
        if view.heard.is_empty()
            || view.end.is_some()
            || news.iter().any(|it| matches!(it, crate::blind::Heard::Moved { .. }))
        {
            draw(terminal, &view.pieces, side);
        }
        if view.end.is_some() {
            reveal(terminal, &game, side);
            session.next("serve", "lets you play a friend, in a browser");
            return Ok(());
        }
        let line = lines
            .next()
            .transpose()
            .map_err(|error| Diagnostic::io("read", "the input", &error))?;
        let text = line.map_or("resign".to_owned(), |line| {
            crate::base::text::entered(&line).trim().to_owned()
        });
        if let Err(refusal) = obey(terminal, &mut game, &view, &text) {
            let why = refusal.explain();
            terminal.json(&json!({"error": {"code": refusal.code(), "message": why.message}}));
            terminal.answer(&format!("{BAD}{}{BAD:#}", terminal.safe(&why.to_string())));
        }
    }
}

fn obey(terminal: &Terminal, game: &mut Game, view: &View, text: &str) -> Result<(), Refusal> {
    match text {
        "resign" | "quit" => game.give_up(view.turn, Termination::Resignation)?,
        "" | "board" => draw(terminal, &view.pieces, view.turn),
        "tries" => terminal.answer(
            &wrap(&Vec::from_iter(view.candidates().iter().map(ToString::to_string)).join(" "), 79)
                .join("\n"),
        ),
        _ => {
            let tried = view.read(text).map_err(Refusal::Move)?;
            let is_old = !view.candidates().contains(&tried);
            if let Some(why) = game.attempt(view.turn, tried)?.filter(|_| is_old) {
                terminal.answer(&format!("That still {}.", why.words()));
            }
        }
    }
    Ok(())
}

fn draw(terminal: &Terminal, board: &shakmaty::Board, side: Side) {
    let shade = |square| diagram::shade(square, &[], &[]);
    terminal.answer(
        &diagram::lines(board, side, terminal.has_colour().then_some(&shade as _)).join("\n"),
    );
}

fn reveal(terminal: &Terminal, game: &Game, side: Side) {
    let Some((whole, thoughts)) = game.opened() else { return };
    let replay = Replay::played(whole);
    terminal.json(&json!({"pgn": replay.pgn(None), "thoughts": thoughts}));
    terminal.answer(&format!(
        "{BOLD}{}.{BOLD:#}\n\n{}",
        replay.summary(None).result_text,
        replay.pgn(None).trim_end()
    ));
    for thought in thoughts.iter().filter(|_| terminal.verbose) {
        terminal.answer(&format!("\n{DIM}Before its move {}{DIM:#}", thought.ply / 2 + 1));
        thought.text.iter().for_each(|text| terminal.answer(&terminal.safe(text)));
        thought
            .belief
            .iter()
            .filter_map(|it| it.parse().ok())
            .for_each(|board| draw(terminal, &board, side));
    }
    if !thoughts.is_empty() && !terminal.verbose {
        terminal.say("\nWith -v, the bot's thoughts follow the game.");
    }
}
