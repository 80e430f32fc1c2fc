//! Headlines for a reader who wants to provoke the mistake and punish it.

use super::{Headline, offer};
use crate::board::point::Point;
use crate::words::voice::{bare, capital, material, mv, the, which};
use crate::words::{Page, clauses};

pub fn write(page: &Page) -> Headline {
    let (v, bad, good) = (page.voice, &page.reading.bad, &page.reading.good);
    let (played, best, reply) = (bare(bad, 0), bare(good, 0), bare(bad, 1));
    let (they, numbered) = (capital(&v.who(v.player)), mv(bad, 0));
    let mut headline = match page.topic() {
        // The position is only good for the reader as long as the opponent goes on erring.
        Some(Point::Misses(win)) => {
            let (won, victim) = (material(&win.spoils), the(win.victim));
            offer(
                v,
                texts!["{they} overlooks {best}"],
                texts!["A risk: {they} has missed {best} so far"],
                texts![
                    "{they} has played {played} here, but {best} takes aim at {victim} and wins \
                     {won}. Go in for this line only as a gamble."
                ],
            )
        }
        Some(Point::MissedMate) => offer(
            v,
            texts!["{they} overlooks a mate with {best}"],
            texts!["Stay out of this line: {best} mates"],
            texts![
                "{they} has played {played} here, but {best} leads to mate. Do not count on that \
                 again."
            ],
        ),
        _ if reply.is_empty() => Headline::default(),
        Some(Point::Mated) => offer(
            v,
            texts!["{numbered} allows mate"],
            texts!["After {played}, {reply} leads to mate"],
            texts![
                "Steer for this position. If {played} comes, start with {reply} and play for mate."
            ],
        ),
        Some(Point::Loses(win, _)) => {
            let (won, blow) = (material(&win.spoils), mv(bad, 1));
            offer(
                v,
                texts!["{numbered} loses {won}", "Punish {numbered} with {blow}"],
                texts!["After {played}, {reply} wins {won}", "Meet {played} with {reply}"],
                texts![
                    "Steer for this position, and meet {played} with {reply}: it wins {won}.",
                    "Learn the moves up to the diagram. If {they} repeats {played}, {reply} wins \
                     {won}.",
                ],
            )
        }
        _ => {
            let gain = page.reading.conceded.iter().find(|gain| gain.ply == 1);
            let does = gain
                .map(|&gain| clauses::gain(v, bad, v.reader, gain))
                .or_else(|| clauses::purpose(v, bad, 1));
            let why = does.map(|does| which("", &does)).unwrap_or_default();
            offer(
                v,
                texts![
                    "Meet {numbered} with {reply}",
                    "Your answer to {numbered}: {reply}",
                    "{they} has missed {best} here"
                ],
                texts!["Meet {played} with {reply}", "If {played}, play {reply}"],
                texts![
                    "Steer for this position, and meet {played} with {reply}{why}.",
                    "Head for this line: {they} has played {played} here. Your answer is \
                     {reply}{why}.",
                    "Invite {played}, and be ready with {reply}{why}. Know what you would do \
                     against {best} too.",
                ],
            )
        }
    };
    let fallback = format!("{they} plays {numbered}, not {best}");
    headline.titles.push(fallback.clone());
    headline.rules.push(fallback);
    headline.lessons.push(format!(
        "Steer for this position: {they} has played {numbered} in it, though {best} is better."
    ));
    headline
}
