//! The answer in a few sentences, and where the rubric and the engine part.

use super::Candidate;
use crate::base::phrase::list;
use crate::words::{Telling, Voice};

/// The best move is the only one if the next loses this many points of winning chances.
const ONLY_MOVE_WP: f64 = 10.0;

/// `candidates` has the best move first.
pub(super) fn write(voice: Voice, candidates: &[Candidate]) -> Vec<String> {
    let best = &candidates[0];
    let asked = candidates.iter().filter(|it| it.is_asked());
    let mut paragraphs: Vec<String> = asked.map(|it| answer(voice, it, best)).collect();
    let is_told = candidates.iter().any(|it| it.is_asked() && (it.san == best.san || !it.as_good));
    if !is_told {
        paragraphs.push(answer(voice, best, best));
    }
    if candidates.iter().all(|it| it.as_good || !it.is_asked()) {
        paragraphs.extend(alternatives(candidates));
    }
    paragraphs
}

/// The rubric prefers the candidate at `preferred`.
pub(super) fn disagreements(candidates: &[Candidate], preferred: Option<usize>) -> Vec<String> {
    let best = &candidates[0];
    let rival = preferred.map(|at| &candidates[at]).filter(|it| !it.as_good);
    // The move that was asked about matters even where the rubric likes a third one still more.
    let flattered = candidates.iter().filter(|it| it.is_asked() && !it.as_good && it.out.is_none());
    let flattered =
        flattered.filter(|it| it.sigma > best.sigma && Some(&it.san) != rival.map(|it| &it.san));
    flattered.chain(rival).map(|it| disagreement(it, best)).collect()
}

fn answer(voice: Voice, it: &Candidate, best: &Candidate) -> String {
    let (played, score, standing) = (it.numbered(), &it.score_text, voice.standing(it.score));
    let verdict = match () {
        () if it.line.len() == 1 && it.motifs.contains(&"mate") => return it.text.clone(),
        () if it.san == best.san => format!("{played} is the best move, and {standing} ({score})."),
        () if it.as_good => {
            format!("{played} is about as good as the best move, and {standing} ({score}).")
        }
        () => voice.verdict(&it.account, it.class, [it.score, best.score]),
    };
    format!(
        "{verdict} {}",
        voice.tell(&it.account, Telling { goes_on: true, ..Telling::default() })
    )
}

fn alternatives(candidates: &[Candidate]) -> Option<String> {
    let others = || candidates[1..].iter().filter(|it| it.shown);
    let equals: Vec<&str> =
        others().filter(|it| it.as_good && !it.is_asked()).map(Candidate::numbered).collect();
    if !equals.is_empty() {
        return Some(format!("The engine likes {} about as well.", list(&equals)));
    }
    let next =
        others().next().filter(|next| next.loss_wp >= ONLY_MOVE_WP && candidates.len() > 2)?;
    Some(format!(
        "Nothing else comes close: the next best is {} ({}).",
        next.numbered(),
        next.score_text
    ))
}

fn disagreement(rival: &Candidate, best: &Candidate) -> String {
    let (played, better) = (rival.numbered(), best.numbered());
    format!(
        "The rubric alone would put {played} above {better}. The engine does not, and has the last \
         word: it gives {} after {}.",
        rival.score_text, rival.line_text
    )
}
