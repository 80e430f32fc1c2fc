//! The list of opening lines, from a mock of its repository and from a folder.

use std::fs;

use super::*;

const TSV: &str = "eco\tname\tpgn\nB07\tPirc Defense\t1. e4 d6\nA40\tQueen's Pawn\t1. d4\n";

#[test]
fn the_files_are_stored_only_if_all_are_sound() {
    let world = World::new(Site::Lichess);
    let [downloaded, copied, refused] = ["a", "b", "c"].map(|name| world.games.path().join(name));
    world.stage.lock().unwrap().script = ["<html>", TSV, TSV, TSV, TSV, TSV].map(ok).into();
    assert_eq!(openings(&downloaded, None, &world.sites), Ok(10));
    assert_eq!(openings(&copied, Some(&downloaded), &world.sites), Ok(10));
    assert_eq!(fs::read_to_string(copied.join("e.tsv")).unwrap(), TSV);

    fs::write(downloaded.join("e.tsv"), TSV.replace("d4", "d5")).unwrap();
    let error = openings(&refused, Some(&downloaded), &world.sites).unwrap_err();
    assert_eq!(error.place.unwrap().to_string(), "e.tsv:3");
    assert!(!refused.exists());
}
