//! Evaluations and counts in free text. They come from placeholders, so that they can never go stale.

use crate::chess::Score;
use crate::facts::Counted;

pub const OTHER_MOVES: &str = "other_moves";
pub const SIMILAR: &str = "similar";
pub const NAMES: [&str; 6] =
    ["eval:best", "eval:habitual", "eval:line_end", "wp_loss", OTHER_MOVES, SIMILAR];

/// What the placeholders stand for on one page.
pub struct Values<'a> {
    pub best: Score,
    pub habitual: Score,
    pub line_end: Score,
    pub wp_loss: f64,
    pub counted: &'a Counted,
}

impl Values<'_> {
    pub fn fill(&self, text: &str) -> String {
        let values = [
            self.best.to_string(),
            self.habitual.to_string(),
            self.line_end.to_string(),
            format!("{:.0}", self.wp_loss),
            self.counted.other_moves.clone(),
            self.counted.similar.clone(),
        ];
        let filled = (NAMES.iter().zip(values)).fold(text.to_owned(), |text, (name, value)| {
            let space = if value.is_empty() { "" } else { " " };
            (text.replace(&format!(" {{{name}}}"), &format!("{space}{value}")))
                .replace(&format!("{{{name}}}"), &value)
        });
        filled.trim_start().to_owned()
    }
}

/// Drafted text with a placeholder for each sentence that counts.
pub fn uncounted(text: &str, counted: &Counted) -> String {
    let sentences = [(OTHER_MOVES, &counted.other_moves), (SIMILAR, &counted.similar)];
    (sentences.into_iter().filter(|(_, sentence)| !sentence.is_empty()))
        .fold(text.to_owned(), |text, (name, sentence)| {
            text.replace(sentence, &format!("{{{name}}}"))
        })
}

/// The first word in braces that is not a placeholder. Other braces are just text.
pub fn unknown(text: &str) -> Option<&str> {
    let looks_like_one = |name: &&str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | ':'))
    };
    (text.split('{').skip(1))
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .find(|name| looks_like_one(name) && !NAMES.contains(name))
}

/// The first evaluation that is written out, such as `+0.8`, `#3` or `40 cp`.
pub fn literal_evaluation(text: &str) -> Option<String> {
    let words: Vec<&str> = (text
        .split(|c: char| c.is_whitespace() || "()[]{}\"“”;/=*".contains(c)))
    .map(|word| word.trim_end_matches(['.', ',', ':', '!', '?']))
    .filter(|word| !word.is_empty())
    .collect();
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let decimal = |text: &str| {
        text.split_once(['.', ',']).is_some_and(|(whole, part)| digits(whole) && digits(part))
    };
    let is_unit =
        |text: &str| matches!(text.to_lowercase().as_str(), "cp" | "centipawn" | "centipawns");
    words.iter().enumerate().find_map(|(at, &word)| {
        let size = word.trim_start_matches(['+', '-', '−', '–', '±']);
        let unit = size.trim_start_matches(|c: char| c.is_ascii_digit());
        let in_pawns = (size != word && decimal(size))
            || word == "0.00"
            || word.strip_prefix('+').is_some_and(digits);
        let mate = size
            .strip_prefix('#')
            .is_some_and(|moves| digits(moves.trim_start_matches(['-', '+'])));
        if in_pawns || mate || (unit != size && is_unit(unit)) {
            return Some(word.to_owned());
        }
        words
            .get(at + 1)
            .filter(|next| digits(size) && is_unit(next))
            .map(|next| format!("{word} {next}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evaluations_are_found_in_any_common_form() {
        for (text, found) in [
            ("White is +0.8.", "+0.8"),
            ("level (−0,15) again", "−0,15"),
            ("it is #3 now", "#3"),
            ("then #-2!", "#-2"),
            ("costs 40 cp, sadly", "40 cp"),
            ("costs 40cp", "40cp"),
        ] {
            assert_eq!(literal_evaluation(text).as_deref(), Some(found));
        }
    }

    #[test]
    fn moves_results_and_markup_are_no_evaluations() {
        let text =
            "7...c5 8.Bxf7+ Qh4# 1-0, 0-0, 3+2 blitz, 1.5 points, #import $x$ } {eval:best} { a }";
        assert_eq!(literal_evaluation(text), None);
        assert_eq!(unknown(text), None);
        assert_eq!(unknown("{wp_loss} and {eval:bset}"), Some("eval:bset"));
    }
}
