//! Tells what a build has changed.

use super::terminal::{BAD, DIM, GOOD, Terminal, WARY};
use crate::author::news::{Fixed, Left, News};
use crate::base::phrase::count;
use crate::output::report::Recurrence;

pub(super) fn tell(terminal: &Terminal, news: &News) {
    let games = count(news.new_games, "new game");
    match news.came_back.len() {
        _ if news.new_games == 0 => {}
        0 => terminal.say(&format!("None of your known mistakes came back in the {games}.")),
        known => {
            terminal.say(&format!("{} came back in the {games}:", count(known, "known mistake")))
        }
    }
    let line = |label: String, title: &str, id: &str| {
        terminal.say(&format!(
            "  {label} {}  {DIM}{}{DIM:#}",
            terminal.safe(title),
            terminal.safe(id)
        ));
    };
    for Recurrence { id, title, games, .. } in &news.came_back {
        line(format!("{BAD}Again in {}:{BAD:#}", count(games.len(), "game")), title, id);
    }
    for Recurrence { id, title, avoided, .. } in &news.avoided {
        line(format!("{GOOD}Avoided in {}:{GOOD:#}", count(*avoided, "game")), title, id);
    }
    for Fixed { id, title } in &news.fixed {
        line(format!("{GOOD}Fixed, so it gives up its page:{GOOD:#}"), title, id);
    }
    for Left { id, title, reason } in
        news.left.iter().filter(|it| news.fixed.iter().all(|fixed| fixed.id != it.id))
    {
        line(format!("{WARY}No longer printed:{WARY:#}"), title, id);
        terminal.say(&format!("    because {}", terminal.safe(reason)));
    }
}
