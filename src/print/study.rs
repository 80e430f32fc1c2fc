//! Writes the positions as a PGN that Lichess imports as a study.

use shakmaty::{Chess, Position};

use super::lines::steps;
use crate::chess::{Score, notation, parse_fen};
use crate::facts::{ArrowKind, Class, Facts, Kind, Page};

/// The PGN standard wants fewer than 80 characters in a line of movetext.
const WIDTH: usize = 79;

/// A chapter for each position: the recommended line, with the player's move as a variation.
///
/// A scout has the two the other way round.
pub fn study(facts: &Facts) -> String {
    let chapters: Vec<String> =
        (1..).zip(&facts.positions).map(|(number, page)| chapter(facts, number, page)).collect();
    chapters.join("\n\n")
}

fn chapter(facts: &Facts, number: usize, page: &Page) -> String {
    let name = format!("{number}. {}", page.title);
    let reader = if facts.scout { !page.color } else { page.color };
    let tags = [
        ("Event", &*format!("{}: {}", facts.cover.title, page.title)),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", "?"),
        ("Black", "?"),
        ("Result", "*"),
        ("StudyName", &facts.cover.title),
        ("ChapterName", &name),
        ("Opening", &format!("{}: {}", page.family, page.system)),
        ("Orientation", reader.pick("white", "black")),
        ("SetUp", "1"),
        ("FEN", &page.fen),
    ]
    .map(|(name, value)| format!("[{name} \"{}\"]\n", escape(value)));

    let mut text = Movetext::default();
    let reached = labelled("Reached by", &page.moves_to_here);
    let pattern = labelled("Pattern:", &page.pattern);
    text.comment(shapes(page), &[&reached, &page.idea, &pattern]);
    if let Ok(start) = parse_fen(&page.fen) {
        moves(&mut text, &start, page, facts.scout);
    }
    text.words.push("*".to_owned());
    format!("{}\n{}", tags.concat(), wrap(&text.words))
}

/// One of a chapter's two lines, with what is said after its first move and after its last.
struct Line<'a> {
    moves: &'a [String],
    nag: Option<&'static str>,
    score: Score,
    remark: String,
    end_score: Option<Score>,
    verdict: &'a str,
}

fn moves(text: &mut Movetext, start: &Chess, page: &Page, scout: bool) {
    let also = page.also_good.as_ref().map_or(String::new(), |san| format!(" {san} is as good."));
    let best = Line {
        moves: &page.line,
        nag: None,
        score: page.eval_best,
        remark: format!("{}{also}", if scout { "Their best move." } else { "Recommended." }),
        end_score: Some(page.eval_line_end),
        verdict: &page.line_verdict,
    };
    let (your, you) = if scout { ("Their", "they") } else { ("Your", "you") };
    let whose = match page.usual {
        true => format!("{your} usual move."),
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
        end_score: None,
        verdict: &page.refutation_verdict,
    };
    let (main, side) = if scout { (habitual, best) } else { (best, habitual) };
    if main.begin(text, start) {
        if !steps(start, side.moves).is_empty() {
            text.words.push("(".to_owned());
            side.begin(text, start);
            side.finish(text, start, "");
            text.words.push(")".to_owned());
            text.flowing = false;
        }
        main.finish(text, start, &labelled("Lesson:", &page.lesson));
    }
}

impl Line<'_> {
    /// Says whether there is a first move.
    fn begin(&self, text: &mut Movetext, start: &Chess) -> bool {
        let Some(&(_, first)) = steps(start, self.moves).first() else { return false };
        text.play(start, first);
        text.words.extend(self.nag.map(str::to_owned));
        text.comment([eval(self.score)], &[&self.remark]);
        true
    }

    fn finish(&self, text: &mut Movetext, start: &Chess, last_words: &str) {
        let steps = steps(start, self.moves);
        steps.iter().skip(1).for_each(|(before, played)| text.play(before, *played));
        // A move takes one evaluation, and the only move of a line already has its own.
        let end = self.end_score.filter(|_| steps.len() > 1).map(eval);
        text.comment(end, &[&sentence(self.verdict), last_words]);
    }
}

/// The glyph for `?!`, `?` or `??`. A drift has no one bad move, so it gets none.
fn nag(page: &Page) -> Option<&'static str> {
    match page.class {
        _ if page.kind == Kind::Drift => None,
        Class::Ok | Class::Slip | Class::Flag => None,
        Class::Inaccuracy => Some("$6"),
        Class::Mistake => Some("$2"),
        Class::Blunder => Some("$4"),
    }
}

fn eval(score: Score) -> String {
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

fn stopped(text: &str) -> String {
    let stop = if text.trim_end().ends_with(['.', '!', '?']) { "" } else { "." };
    format!("{}{stop}", text.trim_end())
}

fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

/// Movetext as the words between which a line may break.
#[derive(Default)]
struct Movetext {
    words: Vec<String>,
    /// Whether the last word was a move, after which Black's reply needs no number.
    flowing: bool,
}

impl Movetext {
    fn play(&mut self, before: &Chess, played: shakmaty::Move) {
        let (number, san) = (before.fullmoves(), notation::san(before, played));
        self.words.push(match before.turn() {
            shakmaty::Color::White => format!("{number}. {san}"),
            shakmaty::Color::Black if self.flowing => san,
            shakmaty::Color::Black => format!("{number}... {san}"),
        });
        self.flowing = true;
    }

    fn comment(&mut self, commands: impl IntoIterator<Item = String>, sentences: &[&str]) {
        // PGN has no escapes in comments, so what would end one or start a command is replaced.
        // That comes second, since transliteration can itself produce those characters.
        let prose = deunicode::deunicode_with_tofu(&sentences.join(" ").replace('\n', " "), "?")
            .replace(char::is_control, " ")
            .replace('{', "(")
            .replace('}', ")")
            .replace("[%", "[ %");
        let pieces = prose.split_whitespace().flat_map(|word| word.as_bytes().chunks(WIDTH - 1));
        let words: Vec<String> = (commands.into_iter())
            .chain(pieces.map(|piece| String::from_utf8_lossy(piece).into_owned()))
            .collect();
        if !words.is_empty() {
            self.words.push("{".to_owned());
            self.words.extend(words);
            self.words.push("}".to_owned());
            self.flowing = false;
        }
    }
}

fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= WIDTH => *line += &format!(" {word}"),
            // In the first column, `%` hides a line and `[` passes for a tag with some readers.
            _ if word.starts_with(['%', '[']) => lines.push(format!(" {word}")),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;
    use crate::print::sample;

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
            [SetUp "1"]
            [FEN "rnbqk2r/ppp1ppbp/3p1np1/8/3PPP2/2N2N2/PPP3PP/R1BQKB1R b KQkq - 2 5"]

            { [%csl Ye5] [%cal Rb8d7,Bc7c5,Ye4e5] Reached by 1.e4 d6 2.d4 Nf6 3.Nc3 g6 4.f4
            Bg7 5.Nf3. White's centre only looks strong while nothing attacks it. After
            7...c5 the d4 pawn must decide, and the bishop on g7 wakes up. The slow move
            takes d7 from the other knight, so 8.e5 drives it home and O-O comes too late.
            White's centre only looks st. Pattern: White has pawns on d4, e4 and f4, and
            your knight on f6 needs a retreat. } 5... c5 { [%eval 0.35] Recommended. O-O is
            as good. } ( 5... Nbd7 $2 { [%eval 1.65] Your usual move. Your winning chances
            go from 47% to 35%. } 6. e5 Ng8 7. Bc4 e6 8. Ne4 d5 9. Bd3 dxe4 10. Bxe4 {
            White is clearly better. } ) 6. dxc5 Qa5 7. Bd3 Qxc5 8. Qe2 O-O 9. Be3 Qa5 {
             [%eval 0.28] Level. Lesson: Hit a broad centre at once, before it starts to
            move. } *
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
    fn a_drift_has_no_bad_move() {
        let facts = sample::facts(4);
        assert_eq!(facts.positions[3].kind, Kind::Drift);
        assert!(!chapter(&facts, 4, &facts.positions[3]).contains('$'));
    }
}
