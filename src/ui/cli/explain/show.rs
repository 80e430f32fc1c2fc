//! An explanation on 80 columns: the answer, the board, and the candidates side by side.

use anstyle::Style;
use shakmaty::Position;

use crate::base::phrase::list;
use crate::board::pieces::{landing, origin};
use crate::chess::notation::parse_move;
use crate::explain::{Candidate, Explanation, Question, Term};
use crate::ui::cli::diagram;
use crate::ui::cli::terminal::{BAD, BOLD, DIM, GOOD, Terminal, wrap};

const WIDTH: usize = 79;
const LABEL: usize = 20;
const COLUMN: usize = 11;
const COLUMNS: usize = (WIDTH - LABEL) / COLUMN;

pub(super) fn print(terminal: &Terminal, question: &Question, explanation: &Explanation) {
    let shown: Vec<&Candidate> = explanation.candidates.iter().filter(|it| it.shown).collect();
    let paragraphs = |all: &[String]| Vec::from_iter(all.iter().map(|it| wrap(it, WIDTH)));
    let mut blocks = paragraphs(&explanation.summary);
    blocks.push(head(terminal, question, explanation));
    blocks.extend(
        shown
            .chunks(shown.len().div_ceil(shown.len().div_ceil(COLUMNS)))
            .map(|some| table(explanation, some)),
    );
    if terminal.verbose {
        blocks.extend(paragraphs(&explanation.disagreements));
        blocks.extend(shown.iter().map(|it| working(it)));
    } else {
        blocks.push(shown.iter().flat_map(|it| hanging(&it.score_text, &it.line_text)).collect());
    }
    let others = explanation.candidates.iter().filter(|it| !it.shown);
    let others: Vec<String> =
        others.map(|it| format!("{}\u{a0}{}", it.san, it.score_text)).collect();
    let mut notes = Vec::from_iter(
        (!others.is_empty())
            .then(|| format!("At a glance, and so provisional: {}.", others.join(", "))),
    );
    notes.extend((!terminal.verbose).then(|| "-v shows what each term is made of.".to_owned()));
    let notes = wrap(&notes.join(" "), WIDTH).into_iter();
    blocks.push(notes.map(|line| format!("{DIM}{}{DIM:#}", line.replace('\u{a0}', " "))).collect());
    blocks.retain(|block| !block.is_empty());
    terminal.answer(&Vec::from_iter(blocks.iter().map(|block| block.join("\n"))).join("\n\n"));
}

/// The board, with what is to be said of the position beside it.
fn head(terminal: &Terminal, question: &Question, explanation: &Explanation) -> Vec<String> {
    let position = question.position();
    let best = explanation.candidates.first().and_then(|best| parse_move(position, &best.uci).ok());
    let [last, best] = [question.last_move, best]
        .map(|it| it.map_or(Vec::new(), |it| vec![origin(it), landing(it)]));
    let shade = |square| diagram::shade(square, &last, &best);
    let board = diagram::lines(
        position.board(),
        explanation.turn,
        terminal.has_colour().then_some(&shade as _),
    );

    let mut notes =
        Vec::from_iter(explanation.opening.as_ref().map(|opening| opening.text.clone()));
    let shifts = explanation
        .shifts
        .iter()
        .map(|it| format!("{} by {:.2}, as {}", it.term.words(), it.by, it.because));
    if terminal.verbose {
        notes.push(match shifts.collect::<Vec<_>>().join("; ") {
            shifts if shifts.is_empty() => "No weight is shifted.".to_owned(),
            shifts => format!("Weights raised: {shifts}."),
        });
        notes.extend(explanation.deeper.map(|why| format!("Searched deeper, as {why}.")));
    }
    let mut beside = vec![format!("{BOLD}{} to move{BOLD:#}", explanation.turn)];
    beside.extend(notes.iter().flat_map(|note| wrap(note, WIDTH - diagram::WIDTH - 3)));
    let blank = " ".repeat(diagram::WIDTH);
    let row = |row| {
        format!(
            "{}   {}",
            board.get(row).unwrap_or(&blank),
            beside.get(row).map_or("", String::as_str)
        )
    };
    (0..board.len().max(beside.len())).map(|at| row(at).trim_end().to_owned()).collect()
}

fn table(explanation: &Explanation, shown: &[&Candidate]) -> Vec<String> {
    let row = |label: &str, cell: &dyn Fn(&Candidate) -> (Style, String)| {
        let cells = shown
            .iter()
            .map(|it| cell(it))
            .map(|(style, text)| format!("{style}{text:>COLUMN$}{style:#}"));
        format!("{label:LABEL$}{}", cells.collect::<String>())
    };
    let signed =
        |value: f64| if value.abs() < 0.005 { "0.00".to_owned() } else { format!("{value:+.2}") };
    let mut rows = vec![
        row("", &|it| (BOLD, it.san.clone())),
        row("Engine, for White", &|it| {
            (if it.as_good { GOOD } else { BAD }, it.score_text.clone())
        }),
        row(&format!("Rubric, for {}", explanation.turn), &|it| match it.out {
            Some(_) => (BAD, "out".to_owned()),
            None => (BOLD, signed(it.sigma)),
        }),
    ];
    rows.extend(explanation.weights.iter().map(|(term, &weight)| {
        let label = match term {
            Term::Material if weight == 0.0 => "  (material in it)".to_owned(),
            _ => format!("  {:13}{weight:.2}", term.words()),
        };
        row(&label, &|it| (Style::new(), signed(it.terms[term].value)))
    }));
    // Material that is counted inside forcing play stands under it.
    if explanation.weights[&Term::Material] == 0.0 {
        rows[4..].rotate_right(1);
    }
    rows
}

fn hanging(label: &str, text: &str) -> Vec<String> {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels.zip(wrap(text, WIDTH - 9)).map(|(label, line)| format!("{label:>7}  {line}")).collect()
}

/// All that is behind one column.
fn working(it: &Candidate) -> Vec<String> {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", it.numbered())];
    lines.extend(hanging(&it.score_text, &format!("{} (depth {})", it.line_text, it.depth)));
    lines.extend(hanging("", &it.text));
    lines.extend(it.out.iter().flat_map(|out| hanging("Out", out.words())));
    lines.extend(hanging("Motifs", &it.motifs.join(", ")));
    for (label, kept) in [("Keeps", true), ("Breaks", false)] {
        let names =
            it.principles.iter().filter(|rule| rule.kept == kept).map(|rule| rule.name.words());
        lines.extend(hanging(label, &list(&names.collect::<Vec<_>>())));
    }
    for (term, reckoning) in it.terms.iter().filter(|(_, it)| !it.facts.is_empty()) {
        lines.push(format!("  {DIM}{}, after {} half-moves{DIM:#}", term.words(), it.judged_after));
        lines.extend(
            reckoning
                .facts
                .iter()
                .flat_map(|fact| hanging(&format!("{:+.2}", fact.points), &fact.text)),
        );
    }
    lines
}
