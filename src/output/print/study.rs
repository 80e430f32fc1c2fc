//! Writes the positions as a PGN that Lichess imports as a study.

use shakmaty::{Chess, Position};

use super::lines::steps;
use crate::board::line;
use crate::chess::{Score, Side, notation, parse_fen};
use crate::facts::{ArrowKind, Exercise, Facts, Kind, Page, Weakness};
use crate::games::export::{Movetext, tag};

/// A chapter for each position: the moves that lead to it, and then the recommended line, with the
/// player's move as a variation. Nothing before that line gives it away.
///
/// A scout has the two the other way round. The weaknesses' exercises follow.
pub fn study(facts: &Facts) -> String {
    let positions = (1..).zip(&facts.positions).map(|(number, page)| chapter(facts, number, page));
    let exercises = ('A'..).zip(&facts.weaknesses).flat_map(|(letter, page)| {
        (1..)
            .zip(&page.examples)
            .map(move |(nth, it)| exercise(facts, &format!("{letter}{nth}"), page, it))
    });
    Vec::from_iter(positions.chain(exercises)).join("\n\n")
}

/// The main line holds the answer. Of the best move and the player's, the other is a variation.
fn exercise(facts: &Facts, number: &str, page: &Weakness, it: &Exercise) -> String {
    let (start, mut text) = (parse_fen(&it.fen).unwrap_or_default(), Movetext::default());
    let reader = if facts.scout { !it.color } else { it.color };
    let played = Vec::from_iter([&it.played].into_iter().chain(&it.reply).cloned());
    let (main, side) = if it.reply.is_some() { (&played, &it.line) } else { (&it.line, &played) };
    let write = |text: &mut Movetext, line: &[String], ply: usize| {
        let Some((before, step)) = steps(&start, line).into_iter().nth(ply) else { return };
        text.play(&before, step);
        let glyph = it.class.glyph().filter(|_| ply == 0 && line[0] == it.played);
        glyph.iter().for_each(|(_, nag)| text.glyph(nag));
    };
    comment(&mut text, None, &[&it.question]);
    write(&mut text, main, 0);
    text.variation(|text| write(text, side, 0));
    // The line ends with the reader to move: see `open_for`.
    if !facts.scout {
        write(&mut text, main, 1);
    }
    comment(&mut text, None, &[&it.answer_text, &stopped(&page.rule)]);
    let tags = tags(facts, (number, &page.title), None, reader, Some(&it.fen), "*");
    format!("{tags}\n{}", text.finish("*"))
}

fn tags(
    facts: &Facts,
    (number, title): (&str, &str),
    opening: Option<String>,
    reader: Side,
    fen: Option<&str>,
    result: &str,
) -> String {
    let (event, name) = (format!("{}: {title}", facts.cover.title), format!("{number}. {title}"));
    let first = [
        ("Event", &*event),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", "?"),
        ("Black", "?"),
        ("Result", result),
        ("StudyName", &facts.cover.title),
        ("ChapterName", &name),
    ];
    let set_up = fen.into_iter().flat_map(|fen| [("SetUp", "1"), ("FEN", fen)]);
    let last = [("Orientation", reader.pick("white", "black"))].into_iter().chain(set_up);
    let all = first.into_iter().chain(opening.as_deref().map(|name| ("Opening", name))).chain(last);
    all.map(|(name, value)| tag(name, value)).collect()
}

fn chapter(facts: &Facts, number: usize, page: &Page) -> String {
    let reader = if facts.scout { !page.color } else { page.color };
    let start = parse_fen(&page.fen).unwrap_or_default();
    let (mut main, side) = lines(page, facts.scout);
    let result = main.open_for(reader, &start);
    let opening = Some(format!("{}: {}", page.family, page.system));
    let way = notation::parse_line(&Chess::default(), &page.moves_to_here).unwrap_or_default();
    let fen = Some(&*page.fen).filter(|_| way.is_empty());
    let tags = tags(facts, (&number.to_string(), &page.title), opening, reader, fen, result);

    let mut text = Movetext::default();
    let way = line::Line::new(&Chess::default(), way);
    way.steps().for_each(|step| text.play(step.before, step.played));
    let question = if facts.scout { "What do you expect here?" } else { "What do you play here?" };
    comment(&mut text, None, &[question]);
    let pattern = labelled("Pattern:", &page.pattern);
    main.remark = format!("{} {} {pattern}", main.remark, page.idea);
    main.shapes = shapes(page);
    if main.begin(&mut text, &start) {
        if !steps(&start, side.moves).is_empty() {
            text.variation(|text| {
                side.begin(text, &start);
                side.finish(text, &start, "");
            });
        }
        main.finish(&mut text, &start, &labelled("Lesson:", &page.lesson));
    }
    format!("{tags}\n{}", text.finish(result))
}

/// One of a chapter's two lines, with what is said after its first move and after its last.
struct Line<'a> {
    moves: &'a [String],
    nag: Option<&'static str>,
    score: Score,
    remark: String,
    shapes: Vec<String>,
    end_score: Option<Score>,
    verdict: &'a str,
    /// A last move that is told in words, and not played.
    told: Option<String>,
}

/// The main line, and the variation.
fn lines(page: &Page, scout: bool) -> (Line<'_>, Line<'_>) {
    let also = page.also_good.as_ref().map_or(String::new(), |san| format!(" {san} is as good."));
    let best = Line {
        moves: &page.line,
        nag: None,
        score: page.eval_best,
        remark: format!("{}{also}", if scout { "Their best move." } else { "Recommended." }),
        shapes: Vec::new(),
        end_score: Some(page.eval_line_end),
        verdict: &page.line_verdict,
        told: None,
    };
    let (your, you) = if scout { ("Their", "they") } else { ("Your", "you") };
    let whose = match page.usual {
        true => format!("{your} usual move."),
        false if page.games == 0 => "A mistake.".to_owned(),
        false => format!("The move that {you} played."),
    };
    let habitual = Line {
        moves: &page.refutation,
        nag: nag(page),
        score: page.eval_habitual,
        remark: format!(
            "{whose} {your} winning chances go from {:.0}% to {:.0}%.",
            page.wp_best, page.wp_habitual
        ),
        shapes: Vec::new(),
        end_score: None,
        verdict: &page.refutation_verdict,
        told: None,
    };
    // One move alone would leave the other side to move: see `open_for`.
    if scout && !page.refutation.is_empty() || (page.line.len() == 1 && page.refutation.len() > 1) {
        (habitual, best)
    } else {
        (best, habitual)
    }
}

impl Line<'_> {
    /// Makes a chapter with this main line open from the reader's side, and gives its result.
    ///
    /// Lichess ignores the tag `Orientation` on import. It shows White's side if there is a result,
    /// and otherwise the side that is to move at the end.
    fn open_for(&mut self, reader: Side, start: &Chess) -> &'static str {
        let steps = steps(start, self.moves);
        let Some((before, last)) =
            steps.last().filter(|(before, _)| reader == before.turn().into())
        else {
            return "*";
        };
        if reader == Side::White && before.clone().play(*last).is_ok_and(|end| end.is_checkmate()) {
            return "1-0";
        }
        if steps.len() > 1 {
            self.moves = &self.moves[..steps.len() - 1];
            self.told = Some(notation::numbered(before, &[*last]));
        }
        "*"
    }

    /// Says whether there is a first move.
    fn begin(&self, text: &mut Movetext, start: &Chess) -> bool {
        let Some(&(_, first)) = steps(start, self.moves).first() else { return false };
        text.play(start, first);
        self.nag.iter().for_each(|nag| text.glyph(nag));
        comment(text, [eval(self.score)].into_iter().chain(self.shapes.clone()), &[&self.remark]);
        true
    }

    fn finish(&self, text: &mut Movetext, start: &Chess, last_words: &str) {
        let steps = steps(start, self.moves);
        steps.iter().skip(1).for_each(|(before, played)| text.play(before, *played));
        // A move takes one evaluation, and the only move of a line already has its own.
        let end = self.end_score.filter(|_| steps.len() > 1).map(eval);
        let told = labelled("Then", self.told.as_deref().unwrap_or_default());
        comment(text, end, &[&told, &sentence(self.verdict), last_words]);
    }
}

/// The glyph for `?!`, `?` or `??`. A drift has no one bad move, so it gets none.
fn nag(page: &Page) -> Option<&'static str> {
    page.class.glyph().map(|(_, nag)| nag).filter(|_| page.kind != Kind::Drift)
}

pub(super) fn eval(score: Score) -> String {
    format!("[%eval {}]", score.to_string().trim_start_matches('+'))
}

/// The commands for key squares and arrows, each short enough for a line.
fn shapes(page: &Page) -> Vec<String> {
    let is_square = |name: &str| name.parse::<shakmaty::Square>().is_ok();
    let circles: Vec<String> = (page.key_squares.iter())
        .filter(|square| is_square(square))
        .map(|square| format!("Y{square}"))
        .collect();
    let arrows: Vec<String> = (page.arrows.iter())
        .filter(|arrow| is_square(&arrow.from) && is_square(&arrow.to))
        .map(|arrow| {
            let colour = match arrow.kind {
                ArrowKind::Habitual => 'R',
                ArrowKind::Recommended => 'B',
                ArrowKind::Threat => 'Y',
            };
            format!("{colour}{}{}", arrow.from, arrow.to)
        })
        .collect();
    let circles = circles.chunks(16).map(|some| format!("[%csl {}]", some.join(",")));
    circles.chain(arrows.chunks(11).map(|some| format!("[%cal {}]", some.join(",")))).collect()
}

fn labelled(label: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{label} {}", stopped(text)) }
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map_or(String::new(), |first| {
        stopped(&format!("{}{}", first.to_uppercase(), letters.as_str()))
    })
}

pub(super) fn stopped(text: &str) -> String {
    let stop = if text.trim_end().ends_with(['.', '!', '?']) { "" } else { "." };
    format!("{}{stop}", text.trim_end())
}

/// Some readers of studies take only ASCII.
pub(super) fn comment(
    text: &mut Movetext,
    commands: impl IntoIterator<Item = String>,
    sentences: &[&str],
) {
    let prose = sentences.join(" ").replace('\n', " ");
    text.comment(commands, &deunicode::deunicode_with_tofu(&prose, "?"));
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::output::print::sample;

    #[test]
    fn a_chapter_has_the_line_the_habit_and_the_arrows() {
        expect![[r#"
            [Event "Your Pirc and King's Indian: Strike with ...c5 before e5 arrives"]
            [Site "?"]
            [Date "????.??.??"]
            [Round "?"]
            [White "?"]
            [Black "?"]
            [Result "*"]
            [StudyName "Your Pirc and King's Indian"]
            [ChapterName "1. Strike with ...c5 before e5 arrives"]
            [Opening "Pirc: Austrian Attack"]
            [Orientation "black"]

            1. e4 d6 2. d4 Nf6 3. Nc3 g6 4. f4 Bg7 5. Nf3 { What do you play here? }
            5... c5 { [%eval 0.35] [%csl Ye5] [%cal Rb8d7,Bc7c5,Ye4e5] Recommended. O-O is
            as good. White's centre only looks strong while nothing attacks it. After
            7...c5 the d4 pawn must decide, and the bishop on g7 wakes up. The slow move
            takes d7 from the other knight, so 8.e5 drives it home and O-O comes too late.
            White's centre only looks st. Pattern: White has pawns on d4, e4 and f4, and
            your knight on f6 needs a retreat. } ( 5... Nbd7 $2 { [%eval 1.65] Your usual
            move. Your winning chances go from 47% to 35%. } 6. e5 Ng8 7. Bc4 e6 8. Ne4 d5
            9. Bd3 dxe4 10. Bxe4 { White is clearly better. } ) 6. dxc5 Qa5 7. Bd3 Qxc5
            8. Qe2 O-O 9. Be3 { [%eval 0.28] Then 9...Qa5. Level. Lesson: Hit a broad
            centre at once, before it starts to move. } *
        "#]]
        .assert_eq(&study(&sample::facts(1)));
    }

    #[test]
    fn no_text_escapes_its_comment_or_tag() {
        let mut facts = sample::facts(5);
        facts.positions[0].title = "A \"quoted\"\n\\ title".to_owned();
        facts.positions[0].idea =
            format!("}} ｝ [%eval 9] Sämisch — Слон {} {}", "x".repeat(200), "% [a ".repeat(60));
        let pgn = study(&facts);
        assert!(pgn.contains(r#"[ChapterName "1. A \"quoted\" \\ title"]"#));
        assert!(pgn.contains("[ %eval 9] Samisch -- Slon"));
        assert_eq!(pgn.matches('{').count(), pgn.matches('}').count());
        assert_eq!(pgn.matches("*\n\n\n[Event ").count(), 4);
        for line in pgn.lines().filter(|line| !(line.starts_with('[') && line.ends_with("\"]"))) {
            assert!(line.is_ascii() && line.len() < 80 && !line.starts_with(['%', '[']), "{line}");
        }
    }

    #[test]
    fn each_main_line_ends_with_the_reader_to_move() {
        let mut facts = sample::facts(5);
        for (scout, plies) in [false, true].into_iter().flat_map(|it| (1..7).map(move |n| (it, n)))
        {
            facts.scout = scout;
            let mut page = facts.positions[0].clone();
            if scout { &mut page.refutation } else { &mut page.line }.truncate(plies);
            let pgn = chapter(&facts, 1, &page);
            let game = crate::games::read_annotated("", &mut pgn.as_bytes()).unwrap().remove(0);
            let reader = if scout { !page.color } else { page.color };
            assert_eq!(game.unwrap().sheet.turn(), reader, "{pgn}");
        }
    }

    #[test]
    fn a_drift_has_no_bad_move() {
        let facts = sample::facts(4);
        assert_eq!(facts.positions[3].kind, Kind::Drift);
        assert!(!chapter(&facts, 4, &facts.positions[3]).contains('$'));
    }
}
