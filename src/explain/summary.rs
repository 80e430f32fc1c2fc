//! The few sentences under the table: the answer, and where the rubric and the engine part.

use super::Candidate;
use super::weighed::Weighed;
use crate::base::phrase::list;
use crate::words::explanation::Teller;

/// The best move is the only one if the next loses this many points of winning chances.
const ONLY_MOVE_WP: f64 = 10.0;

/// `candidates` describe `all`, and the rubric prefers the one at `preferred`.
pub(super) fn write(
    teller: &Teller,
    all: &[Weighed],
    candidates: &[Candidate],
    preferred: Option<usize>,
) -> Vec<String> {
    let best = &candidates[0];
    let asked = candidates.iter().filter(|it| it.is_asked());
    let mut paragraphs: Vec<String> = asked.map(|it| verdict(teller, it, best)).collect();
    let is_told = candidates.iter().any(|it| it.is_asked() && (it.san == best.san || !it.as_good));
    if !is_told {
        paragraphs.push(verdict(teller, best, best));
    }
    if candidates.iter().all(|it| it.as_good || !it.is_asked()) {
        paragraphs.extend(alternatives(all, candidates));
    }
    let rival = preferred.map(|at| &candidates[at]).filter(|it| !it.as_good);
    // The move that was asked about matters even where the rubric likes a third one still more.
    let flattered = candidates.iter().filter(|it| it.is_asked() && !it.as_good && it.out.is_none());
    let flattered =
        flattered.filter(|it| it.sigma > best.sigma && Some(&it.san) != rival.map(|it| &it.san));
    paragraphs.extend(flattered.chain(rival).map(|it| disagreement(it, best)));
    paragraphs
}

fn verdict(teller: &Teller, it: &Candidate, best: &Candidate) -> String {
    let (played, score, standing) = (it.numbered(), &it.score_text, teller.standing(it.score));
    let named = it
        .class
        .words()
        .map_or(format!("After {played}"), |class| format!("{played} is {class}. After it"));
    let lead = match () {
        () if it.line.len() == 1 && it.motifs.contains(&"mate") => return it.text.clone(),
        () if it.san == best.san => format!("{played} is the best move, and {standing} ({score})."),
        () if it.as_good => {
            format!("{played} is about as good as the best move, and {standing} ({score}).")
        }
        () => format!(
            "{named} {standing}: {score}, against {} after {}.",
            best.score_text,
            best.numbered()
        ),
    };
    let again = it.text.strip_prefix(played).filter(|rest| it.as_good && rest.starts_with(' '));
    format!("{lead} {}", again.map_or(it.text.clone(), |rest| format!("It{rest}")))
}

fn alternatives(all: &[Weighed], candidates: &[Candidate]) -> Option<String> {
    let others = || candidates[1..].iter().filter(|it| it.shown);
    let equals: Vec<&str> =
        others().filter(|it| it.as_good && !it.is_asked()).map(Candidate::numbered).collect();
    if !equals.is_empty() {
        return Some(format!("The engine likes {} about as well.", list(&equals)));
    }
    let next = others().next().filter(|next| next.loss_wp >= ONLY_MOVE_WP && all.len() > 2)?;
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
