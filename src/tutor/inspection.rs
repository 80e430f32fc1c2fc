//! Reads all of `training/` as its commands would, to say what is damaged before one of them does.

use super::assignments::Assignments;
use super::cards::Deck;
use super::game::Tutored;
use super::journal::Journal;
use super::practice::Practice;
use crate::accounts::Accounts;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::storage::tutor::{ASSIGNMENTS, CARDS, Files, JOURNAL, PRACTICE, PUZZLES};
use crate::storage::{BlindGames, Folder, Matches, archive};

/// One for each file or model game that cannot be read. It changes nothing.
pub fn damage(folder: &Folder) -> Result<Vec<Diagnostic>> {
    let files = Files::new(folder.clone());
    let single = [
        files.read::<Assignments>(ASSIGNMENTS).err(),
        files.read::<Deck>(CARDS).err(),
        files.read::<Journal>(JOURNAL).err(),
        files.read::<Practice>(PRACTICE).err(),
        files.text(PUZZLES).err(),
        Accounts::open(folder.clone(), 0).err(),
    ];
    let tutored = files.games()?.into_iter().map(|file| files.read::<Tutored>(&file).err());
    let games = [Matches::read(folder)?.1, BlindGames::open(folder.clone())?.1];
    let others = games.into_iter().flatten().chain(archive::read(folder)?.1);
    Ok(single.into_iter().chain(tutored).flatten().chain(others).collect())
}
