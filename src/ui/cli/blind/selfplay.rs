//! `pirc blind selfplay`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use serde_json::json;

use crate::base::atomic::{self, Access};
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::phrase::count;
use crate::blind::{Game, Mode};
use crate::bots::Kind;
use crate::bots::driver::take_turn;
use crate::chess::{Ending, Side};
use crate::replay::Replay;
use crate::ui::cli::Session;
use crate::ui::cli::args::EngineArgs;

#[derive(Args)]
pub struct SelfplayArgs {
    /// It has White in the first game
    first: Kind,
    second: Kind,
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The same seed gives the same games, unless a model plays
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "blind")]
    mode: Mode,
    /// Save each game there: its PGN, what each side heard, and the bots' thoughts
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub(super) fn run(session: &mut Session, args: &SelfplayArgs) -> Result<()> {
    let (stable, kinds) = (super::stable(session, &args.engine)?, [args.first, args.second]);
    let (mut seeds, mut wins, mut spent) =
        (fastrand::Rng::with_seed(args.seed), [0; 2], [(0.0, 0); 2]);
    for number in 1..=args.games {
        // Which of the two has each colour.
        let who = |side: Side| side.pick(number + 1, number) as usize % 2;
        let mut game = super::game(args.mode, Side::BOTH.map(|side| kinds[who(side)].name()))?;
        let [first, second] = kinds
            .map(|kind| stable.bot(kind, seeds.u64(..), stable.prepare(kind)?, Box::new(|_| {})));
        let mut bots = [first?, second?];
        for side in Side::BOTH.into_iter().cycle() {
            if game.opened().is_some() || session.is_stopped() {
                break;
            }
            let (started, (seconds, moves)) = (Instant::now(), spent[who(side)]);
            take_turn(&mut game, side, &mut *bots[who(side)])?;
            spent[who(side)] = (seconds + started.elapsed().as_secs_f64(), moves + 1);
        }
        let Some((whole, _)) = game.opened() else { return Ok(()) };
        if let Some(Ending::Won(winner)) = whole.end.map(|end| end.ending) {
            wins[who(winner)] += 1;
        }
        let [white, black] = Side::BOTH.map(|side| kinds[who(side)].name());
        let (result, moves) = (
            Replay::played(whole).summary(None).result_text,
            count(whole.sheet.plies().div_ceil(2), "move"),
        );
        session.terminal.note(&format!("{number}. {white} against {black}: {result}, in {moves}"));
        if let Some(folder) = &args.transcripts {
            let (file, text) = (
                folder.join(format!("game-{number:03}.json")),
                format!("{:#}\n", transcript(&game)),
            );
            atomic::write(&file, text.as_bytes(), Access::Ordinary)
                .map_err(|error| Diagnostic::io("write", "a transcript", &error))?;
        }
    }
    let (draws, each) = (
        args.games - wins[0] - wins[1],
        spent.map(|(seconds, moves)| seconds / f64::from(moves.max(1))),
    );
    let slower = each[0].max(each[1]);
    session.terminal.json(
        &json!({"games": args.games, "wins": wins, "draws": draws, "seconds_per_move": slower}),
    );
    let names = match kinds {
        [first, second] if first == second => ["the first", "the second"],
        _ => kinds.map(Kind::name),
    };
    let [first, second] =
        [0, 1].map(|at| format!("{} won {} at {:.2} s a move", names[at], wins[at], each[at]));
    session.terminal.answer(&format!(
        "Of {}, {first}, {second}, and {draws} were drawn.",
        count(args.games as usize, "game")
    ));
    session.next("blind play", "lets you try it yourself");
    Ok(())
}

fn transcript(game: &Game) -> serde_json::Value {
    let [white, black] = Side::BOTH.map(|side| {
        let view = game.view(Some(side));
        Vec::from_iter(view.heard.iter().map(|&it| view.words(it)))
    });
    json!(game.opened().map(|(whole, thoughts)| {
        json!({"pgn": Replay::played(whole).pgn(None), "termination": whole.end.map(|it| it.termination), "white": white, "black": black, "thoughts": thoughts})
    }))
}
