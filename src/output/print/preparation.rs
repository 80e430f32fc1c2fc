//! Writes a first preparation file.

use shakmaty::Chess;

use crate::analysis::repertoire::proposal::{Chapter, Fork};
use crate::analysis::weigh::play;
use crate::chess::notation::fen;
use crate::games::export::{Movetext, tag};

pub fn preparation(chapters: &[Chapter]) -> String {
    Vec::from_iter(chapters.iter().map(chapter)).join("\n")
}

fn chapter(chapter: &Chapter) -> String {
    let (start, side) = (chapter.start.0.position_at(chapter.start.1), chapter.side);
    let fen = Some(fen(&start)).filter(|_| chapter.start.1.0 > 0);
    let event =
        if fen.is_some() { format!("A page's position as {side}") } else { format!("As {side}") };
    let unknown =
        [("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
    let tags = [("Event", &*event)].into_iter().chain(unknown);
    let tags = tags.chain([("Result", "*"), ("Orientation", side.pick("white", "black"))]);
    let tags = tags.chain(fen.iter().flat_map(|fen| [("SetUp", "1"), ("FEN", fen.as_str())]));
    let mut text = Movetext::default();
    write(&mut text, &start, &chapter.moves);
    format!(
        "{}\n{}",
        String::from_iter(tags.map(|(name, value)| tag(name, value))),
        text.finish("*")
    )
}

fn write(text: &mut Movetext, position: &Chess, forks: &[Fork]) {
    let Some((main, others)) = forks.split_first() else { return };
    let Some(played) = main.played.to_move(position) else { return };
    text.play(position, played);
    if main.is_correction {
        text.comment([], "From your brochure.");
    }
    for other in others {
        text.variation(|text| write(text, position, std::slice::from_ref(other)));
    }
    write(text, &play(position, played), &main.replies);
}
