//! Numbers and lists as English.

use std::time::Duration;

/// `1,768`
pub fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `1 game`, `1,768 games`, `2 searches`
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", thousands(number))
}

/// `a`, `a and b`, `a, b and c`
pub fn list<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// `46%`, or a dash for a share of nothing.
pub fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "–".to_owned(), |share| format!("{:.0}%", share * 100.0))
}

/// `12 s`, `4 min`, `1 h 20 min`, `3 days`: no finer than an estimate deserves.
pub fn duration(duration: Duration) -> String {
    let seconds = duration.as_secs();
    let minutes = (seconds + 30) / 60;
    match seconds {
        ..100 => format!("{} s", seconds.max(1)),
        100..5400 => format!("{minutes} min"),
        5400..172_800 => format!("{} h {} min", minutes / 60, minutes % 60),
        _ => format!("{} days", seconds / 86_400),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!(
            [count(1, "game"), count(1_002_003, "search")],
            ["1 game", "1,002,003 searches"]
        );
        assert_eq!([list(&["a"]), list(&["a", "b", "c"])], ["a", "a, b and c"]);
        assert_eq!(
            [0, 130, 7000].map(|s| duration(Duration::from_secs(s))),
            ["1 s", "2 min", "1 h 57 min"]
        );
    }
}
