//! Time controls, as sites, boards and people write them.

use super::Speed;
use super::reading::{Reading, centiseconds};

const MINUTE: f64 = 60.0;
const DAY: f64 = 86_400.0;

/// Where a game was played, since the sites class speeds and run clocks differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Venue {
    ChessCom,
    Lichess,
    /// Another site, which keeps to the standard and counts in seconds.
    Server,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// The first period, in centiseconds. A delay counts as an increment.
    Clock {
        base: u32,
        increment: u32,
    },
    Daily,
    Unknown,
}

impl Control {
    /// What a tag says, unless the game's clocks show otherwise.
    pub fn read(text: &str, venue: Venue, readings: &[Reading]) -> Self {
        let is_site = matches!(venue, Venue::ChessCom | Venue::Lichess);
        if text.trim() == "-" && is_site {
            return Self::Daily;
        }
        let Some(written) = Written::parse(text) else {
            return Self::of_clocks(readings, None);
        };
        let first = first_clock(readings);
        // Berserk halves a clock, and a late player's has run.
        let fits = |base: &f64| match first {
            Some(first) => (base * 0.45..=base * 1.1 + written.increment + 2.0).contains(&first),
            None => spent_in_opening(readings) <= base + 20.0 * written.increment,
        };
        let bases = written.bases(venue);
        match bases.iter().copied().find(fits) {
            _ if bases[0] >= DAY => Self::Daily,
            None if first.is_some() && !is_site => {
                Self::of_clocks(readings, Some(written.increment))
            }
            base => Self::of_seconds(base.unwrap_or(bases[0]), written.increment),
        }
    }

    fn of_clocks(readings: &[Reading], increment: Option<f64>) -> Self {
        let Some(first) = first_clock(readings) else { return Self::Unknown };
        // The quickest move gains nearly all of the increment. More is a new period.
        let gains = (readings.iter().zip(readings.iter().skip(2)))
            .filter_map(|(before, after)| after.left?.checked_sub(before.left?));
        let gain = gains.filter(|&gain| gain <= 6_000).max().unwrap_or(0);
        let increment = increment.unwrap_or((f64::from(gain) / 100.0).ceil());
        let minutes = ((first - increment).max(0.0) / MINUTE).round();
        Self::of_seconds(if minutes > 0.0 { minutes * MINUTE } else { first }, increment)
    }

    fn of_seconds(base: f64, increment: f64) -> Self {
        match [base, increment].map(|seconds| (seconds.min(DAY) * 100.0).round() as u32) {
            _ if base >= DAY => Self::Daily,
            [0, 0] => Self::Unknown,
            [base, increment] => Self::Clock { base, increment },
        }
    }

    /// For the tag `TimeControl`: the text that it was read from, where the standard means the same.
    pub fn in_pgn(self, written: &str) -> Option<String> {
        let is_plain = (1..=40).contains(&written.len())
            && written.chars().all(|c| c.is_ascii_digit() || "+/:.-".contains(c));
        match self {
            _ if is_plain && Self::read(written, Venue::Server, &[]) == self => {
                Some(written.to_owned())
            }
            Self::Clock { base, increment } => {
                Some(format!("{}+{}", f64::from(base) / 100.0, f64::from(increment) / 100.0))
            }
            Self::Daily | Self::Unknown => is_plain.then(|| written.to_owned()),
        }
    }

    pub fn speed(self, venue: Venue) -> Option<Speed> {
        let seconds = match self {
            Self::Clock { base, increment } => (u64::from(base) + 40 * u64::from(increment)) / 100,
            Self::Daily => return Some(Speed::Daily),
            Self::Unknown => return None,
        };
        Some(match (venue, seconds) {
            (_, ..180) => Speed::Bullet,
            (Venue::Lichess, ..480) => Speed::Blitz,
            (Venue::Lichess, ..1500) => Speed::Rapid,
            (Venue::Lichess, ..21600) => Speed::Classical,
            (Venue::Lichess, _) => Speed::Daily,
            (_, ..600) => Speed::Blitz,
            (_, ..3600) | (Venue::ChessCom, _) => Speed::Rapid,
            _ => Speed::Classical,
        })
    }
}

/// A speed as the sites' JSON names it, or as a person does in place of a time control.
pub fn speed_named(text: &str) -> Option<Speed> {
    text.to_lowercase().split(|c: char| !c.is_alphabetic()).find_map(|word| match word {
        "ultrabullet" => Some(Speed::Bullet),
        "correspondence" => Some(Speed::Daily),
        word => Speed::ALL.into_iter().find(|speed| speed.name() == word),
    })
}

/// The fuller clock after the first move, in seconds.
fn first_clock(readings: &[Reading]) -> Option<f64> {
    let left = readings.iter().take(2).filter_map(|reading| reading.left).max()?;
    (left > 0).then(|| f64::from(left) / 100.0)
}

/// The seconds that the slower side used for its first 20 moves.
fn spent_in_opening(readings: &[Reading]) -> f64 {
    let spent = |side| {
        let own = readings.iter().take(40).skip(side).step_by(2);
        own.filter_map(|reading| reading.spent).map(f64::from).sum::<f64>() / 100.0
    };
    spent(0).max(spent(1))
}

/// A control's first period, as far as its text tells.
struct Written {
    base: f64,
    /// The seconds in the base's unit. The standard's `180+2` and a club's `90+30` name none.
    unit: Option<f64>,
    /// Whether the base is for a number of moves, as in `40/120`.
    is_staged: bool,
    /// In seconds.
    increment: f64,
}

/// A number, between the signs or words before and after it.
#[derive(Clone, Copy)]
struct Figure<'a> {
    before: &'a str,
    value: f64,
    after: &'a str,
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace('½', ".5");
        let all = figures(&text);
        let is_staged = all.len() > 1 && (all[0].after == "/" || all[0].counts_moves());
        let mut times = all.iter().skip(usize::from(is_staged)).filter(|it| !it.counts_moves());
        let first = times.next()?;
        let (mut base, mut unit, mut times) = (first.value, first.unit(), times.peekable());
        if let Some(seconds) = on_a_clock_face(&text) {
            (base, unit) = (seconds, Some(1.0));
        } else if unit == Some(3600.0)
            && let Some(minutes) = times.next_if(|next| {
                !next.is_added()
                    && first.after.chars().all(|c| c.is_alphabetic() || c == ' ')
                    && next.unit().is_none_or(|unit| unit == MINUTE)
            })
        {
            (base, unit) = (base * 60.0 + minutes.value, Some(MINUTE));
        }
        // `G/90` and `5|1` are in minutes wherever they are found.
        if first.before.starts_with('g') || first.after == "|" {
            unit = unit.or(Some(MINUTE));
        }
        // In `40/5400:1800+30` the standard gives the increment only to the second period.
        let is_pair = |it: &Figure| all.len() == 2 && it.before.is_empty();
        let increment = (times.take_while(|it| it.before != ":" || unit.is_some()))
            .find(|it| it.is_added() || it.unit() == Some(1.0) || is_pair(it))
            .map_or(0.0, |it| it.value * it.unit().filter(|&unit| unit < DAY).unwrap_or(1.0));
        Some(Self { base, unit, is_staged, increment })
    }

    /// What the base may mean in seconds, the likelier first.
    fn bases(&self, venue: Venue) -> Vec<f64> {
        let (seconds, minutes) = (self.base, self.base * MINUTE);
        // Nobody gives two minutes for 40 moves, or adds half a minute to a minute and a half.
        let is_bullet = [60.0, 120.0].contains(&self.base) && self.increment < 5.0;
        let is_engines = self.increment.fract() != 0.0;
        match (self.unit, venue) {
            (Some(unit), _) => vec![self.base * unit],
            (_, Venue::ChessCom | Venue::Lichess) => vec![seconds],
            _ if self.base > 180.0 => vec![seconds],
            (_, Venue::Server) => vec![seconds, minutes],
            _ if self.is_staged => vec![minutes, seconds],
            _ if self.base == 180.0 || is_bullet || is_engines => vec![seconds, minutes],
            _ => vec![minutes, seconds],
        }
    }
}

impl Figure<'_> {
    fn word(&self) -> &str {
        self.after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    fn counts_moves(&self) -> bool {
        ["moves", "mv", "mvs", "züge", "coups", "jugadas"].contains(&self.word())
    }

    fn unit(&self) -> Option<f64> {
        let word = self.word();
        let begins = |stems: &[&str]| stems.iter().any(|stem| word.starts_with(stem));
        if word == "s"
            || begins(&["sec", "sek", "seg"])
            || self.after.starts_with(['"', '″', '”'])
            || self.after.starts_with("''")
        {
            Some(1.0)
        } else if word == "m" || begins(&["min", "mn"]) || self.after.starts_with(['\'', '′', '’'])
        {
            Some(MINUTE)
        } else if word == "h" || begins(&["hour", "hr", "heure", "hora", "std", "stunde"]) {
            Some(3600.0)
        } else {
            begins(&["day"]).then_some(DAY)
        }
    }

    /// Whether it is an increment or a delay. `+ 30 min` is a further period.
    fn is_added(&self) -> bool {
        let is_marked = self.before.ends_with(['+', '|'])
            || self.before.rsplit([' ', ';', ',']).next().is_some_and(|word| {
                ["d", "d/", "inc", "inc/", "delay", "increment"].contains(&word)
            });
        is_marked && self.unit().is_none_or(|unit| unit == 1.0 || unit == DAY)
    }
}

fn figures(text: &str) -> Vec<Figure<'_>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let split = |text| -> (&str, &str) {
        str::split_at(text, str::find(text, is_digit).unwrap_or(str::len(text)))
    };
    let (mut before, mut rest) = split(text);
    let mut figures = Vec::new();
    while !rest.is_empty() {
        let end = rest.find(|c| !is_digit(c) && c != '.').unwrap_or(rest.len());
        let (after, next) = split(&rest[end..]);
        let value = rest[..end].trim_end_matches('.').parse().ok();
        figures.extend(value.map(|value| Figure {
            before: before.trim(),
            value,
            after: after.trim(),
        }));
        (before, rest) = (after, next);
    }
    figures
}

/// The seconds of `1:30:00` or `5:00`. In `7200:3600`, the colon parts two periods.
fn on_a_clock_face(text: &str) -> Option<f64> {
    let face = text.split(['+', '|', ' ']).next()?;
    let parts: Vec<&str> = face.split(':').collect();
    let is_face = parts.len() > 1 && parts[1..].iter().all(|part| part.len() == 2);
    let seconds = f64::from(centiseconds(face).filter(|_| is_face)?) / 100.0;
    // `1:30` is an hour and a half.
    Some(if parts.len() == 2 && seconds < 180.0 && seconds % 60.0 != 0.0 {
        seconds * MINUTE
    } else {
        seconds
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, venue: Venue, first_clocks: &[u32]) -> String {
        let reading = |&seconds: &u32| Reading { left: Some(seconds * 100), spent: None };
        let readings: Vec<Reading> = first_clocks.iter().map(reading).collect();
        match Control::read(text, venue, &readings) {
            Control::Clock { base, increment } => format!("{}+{}", base / 100, increment / 100),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn a_control_is_read_as_its_writer_meant_it() {
        for (meant, spellings) in [
            ("5400+30", "5400+30;90+30;90 + 30;90'+30\";90m+30s;1h30m+30s;1:30:00+30;G/90 +30"),
            ("5400+30", "40/5400+30:1800+30;40/90+30, 30+30;1.5 hours + 30 sec;90min+30sek"),
            ("5400+30", "90 min for 40 moves + 30 min, with 30 seconds a move;G90 inc 30"),
            ("7200+0", "40/7200:3600;40/120, SD/30;40 moves in 2 hours;2h;7200:3600"),
            ("7200+5", "40/120, SD/30 d5;40/2h d/5"),
            ("600+5", "10|5;10 | 5;10+5;10 5;600+5d;10:00+5;10 min (5 s delay);Rapid 10+5"),
            ("240+0", "4 min;4;240;G/4;Game in 4;4 minutes each;*240"),
            ("180+2", "3+2;180+2;3 mins plus 2 secs"),
            ("60+0", "60;60+0;1+0"),
            ("Daily", "1/259200;3 days per move;1 day"),
            ("Unknown", "-;?;;0+0;untimed"),
        ] {
            for text in spellings.split(';') {
                assert_eq!(read(text, Venue::Other, &[]), meant, "{text}");
            }
        }
        assert_eq!(read("15+0", Venue::Lichess, &[]), "15+0");
        assert_eq!(read("120+12", Venue::Server, &[]), "120+12");
    }

    #[test]
    fn the_clocks_outweigh_the_tag() {
        assert_eq!(read("60+0", Venue::Other, &[3590, 3600]), "3600+0");
        assert_eq!(read("30+1", Venue::Other, &[30, 31]), "30+1");
        assert_eq!(read("600+5", Venue::Other, &[2703, 2690]), "2700+5");
        assert_eq!(read("", Venue::Other, &[181, 180, 183, 175]), "180+2");
        assert_eq!(read("300+3", Venue::Lichess, &[150, 150]), "300+3");
    }
}
