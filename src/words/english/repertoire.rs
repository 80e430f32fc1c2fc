//! The sentences about lines rather than moves: their results, and a scout's way to them.

use shakmaty::Move;

use super::headline::Headline;
use super::voice::{Voice, bare, mv};
use crate::board::line::Line;
use crate::chess::Score;
use crate::facts::{Results, limits};

/// A line that scores far below expectation.
#[derive(Clone, Copy, Debug)]
pub struct PoorLine {
    pub results: Results,
    /// The commonest move there, if only the games without it score poorly. `results` are then theirs.
    pub unless: Option<Move>,
    /// Those with that move, or else the recommended one; and those with any other.
    pub split: [Results; 2],
    pub first_error_move: Option<u16>,
}

/// What a scout can expect.
pub struct Prospect<'a> {
    pub likelihood: f64,
    /// The games in which the opponent went wrong in the diagram, and those that reached it.
    pub erred: [usize; 2],
    /// The opponent's best line, with its score.
    pub best: (&'a Line, Score),
    /// Whether the scout's preparation fits, and else the numbered move that leaves it.
    pub fit: Option<Result<(), String>>,
}

/// `2½ of 14`
fn tally(results: Results) -> String {
    let (whole, half) = (results.points() as usize, results.draws % 2 == 1);
    let whole = if whole == 0 && half { String::new() } else { whole.to_string() };
    format!("{whole}{} of {}", if half { "½" } else { "" }, results.finished())
}

impl Voice {
    /// For a page that warns of no move.
    pub(in crate::words) fn position_headline(self, better: &Line) -> Headline {
        let best = bare(better, 0);
        let lesson = format!(
            "Play through the line after {best} on a board, until you can say what each move is for."
        );
        match self.is_scouting() {
            true => Headline {
                title: format!("Be ready for {best}"),
                rule: format!("Here, expect {best}"),
                lesson,
            },
            false => Headline {
                title: format!("A position to know: {best}"),
                rule: format!("Here, play {best}"),
                lesson,
            },
        }
    }

    pub(in crate::words) fn poor_headline(
        self,
        name: Option<&str>,
        better: &Line,
        poor: &PoorLine,
    ) -> Headline {
        let (best, scores) = (
            bare(better, 0),
            format!("{} {}", self.does(self.player, "score"), tally(poor.results)),
        );
        let scores = match poor.unless {
            Some(usual) => {
                format!("without {} {scores}", bare(&Line::new(better.at(0), [usual]), 0))
            }
            None => scores,
        };
        let title = name
            .map(|name| format!("{name}: {scores}"))
            .filter(|it| it.chars().count() <= limits::TITLE);
        let title = title.unwrap_or_else(|| format!("From here {scores}"));
        match self.is_scouting() {
            true => Headline {
                title,
                rule: format!("Steer for this line, and be ready for {best}"),
                lesson: "Results are no proof. Choose this line if you like the position after the best moves too.".to_owned(),
            },
            false => Headline {
                title,
                rule: format!("Learn this line again, from {best}"),
                lesson: format!("Replay these games, and mark where each first went wrong. Then learn the line after {best}."),
            },
        }
    }

    /// In order, each with how well it can be spared.
    pub(in crate::words) fn poor_line(
        self,
        (better, score): (&Line, Score),
        poor: &PoorLine,
    ) -> Vec<(u8, String)> {
        let PoorLine { results, unless, split: [with, without], first_error_move } = *poor;
        let promised = results.expected.unwrap_or(0.0) * results.finished() as f64;
        let scores = self.does(self.player, "score");
        let chosen =
            unless.map_or_else(|| mv(better, 0), |it| mv(&Line::new(better.at(0), [it]), 0));
        let lead = match unless {
            Some(_) => format!("With {chosen} {scores} {}. With any other move", tally(with)),
            None => "From here".to_owned(),
        };
        let split =
            (unless.is_none() && with.finished() > 1 && without.finished() > 1).then(|| {
                format!(
                    "With {chosen} {scores} {}, and with other moves {}.",
                    tally(with),
                    tally(without)
                )
            });
        let first = first_error_move.filter(|_| unless.is_none()).map(|number| {
            format!(
                "In half of these games or more, {} first error comes by move {number}.",
                self.whose(self.player)
            )
        });
        let sentences = [
            (
                0,
                Some(format!(
                    "{lead} {scores} {}, where the ratings promised about {promised:.0}.",
                    tally(results)
                )),
            ),
            (
                1,
                Some(
                    "Of many lines one must come last, so some of that may be bad luck.".to_owned(),
                ),
            ),
            (0, Some(format!("With best play {}.", self.standing(score)))),
            (2, split),
            (3, first),
        ];
        sentences.into_iter().filter_map(|(rank, text)| Some((rank, text?))).collect()
    }

    pub fn prospect(self, it: &Prospect) -> String {
        let (voice, [wrong, reached]) = (self.scouting(), it.erred);
        let odds = match 100.0 * it.likelihood {
            ..5.0 => "in fewer than 1 game in 20".to_owned(),
            percent => format!("in about {:.0}% of games", 5.0 * (percent / 5.0).round()),
        };
        let fit = match &it.fit {
            Some(Ok(())) => " It fits your preparation.".to_owned(),
            Some(Err(own)) => format!(" With {own} you would leave your preparation."),
            None => String::new(),
        };
        format!(
            "If you play for it, expect this position {odds}; they went wrong in {wrong} of {reached}. If they find {}, {}.{fit}",
            mv(it.best.0, 0),
            voice.standing(it.best.1),
        )
    }
}
