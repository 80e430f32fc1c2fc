//! A game as PGN, which pirc and others read back as the same game.

use super::Replay;
use crate::chess::{self, Side, Termination, notation};
use crate::games::export::{Movetext, tag};

const ROSTER: [&str; 3] = ["Event", "Site", "Round"];

impl Replay {
    /// With `plies`, as it stood after so many: before its last move, that is unfinished.
    pub fn pgn(&self, plies: Option<usize>) -> String {
        let sheet = self.sheet.until(plies.unwrap_or(usize::MAX));
        let ending = self.ending.filter(|_| sheet.plies() == self.sheet.plies());
        let result = chess::result(ending);
        let date = match self.started {
            Some(started) if self.is_year_only => started.strftime("%Y.??.??").to_string(),
            Some(started) => started.strftime("%Y.%m.%d").to_string(),
            None => "????.??.??".to_owned(),
        };
        let name = |side| self.player(side).label();
        let known = |name| self.tag(name).map(str::to_owned);
        let roster = [
            ("Event", known("Event")),
            ("Site", self.link.clone().or_else(|| known("Site"))),
            ("Date", Some(date.clone())),
            ("Round", known("Round")),
            ("White", name(Side::White)),
            ("Black", name(Side::Black)),
            ("Result", Some(result.to_owned())),
        ];

        let fen = (!sheet.is_from_the_start()).then(|| notation::fen(sheet.start()));
        // A game that is known only by its day starts at midnight.
        let time =
            self.started.map(|it| it.strftime("%T").to_string()).filter(|it| it != "00:00:00");
        let rating = |side| self.player(side).rating.map(|rating| rating.to_string());
        let mut others = vec![
            ("SetUp", fen.as_ref().map(|_| "1".to_owned())),
            ("FEN", fen),
            ("UTCDate", time.as_ref().map(|_| date)),
            ("UTCTime", time),
            ("WhiteElo", rating(Side::White)),
            ("BlackElo", rating(Side::Black)),
            ("Source", self.credit.source.clone()),
            ("License", self.credit.licence.clone()),
            ("Termination", Some(termination(ending.map(|_| self.termination)).to_owned())),
        ];
        let passed_on = self.tags.iter().filter(|(name, _)| !ROSTER.contains(name));
        others.extend(passed_on.map(|(name, value)| (*name, Some(value.clone()))));
        others.sort();

        let roster = roster.map(|(name, value)| tag(name, value.as_deref().unwrap_or("?")));
        let others = others.into_iter().filter_map(|(name, value)| Some(tag(name, &value?)));
        let mut text = Movetext::default();
        let comment = |plies| self.comments.get(&plies).map_or("", String::as_str);
        text.comment(None, comment(0));
        let (positions, moves) = sheet.path();
        for (ply, (before, played)) in positions.iter().zip(moves).enumerate() {
            text.play(before, played);
            self.marks.get(&(ply + 1)).iter().for_each(|mark| text.glyph(&mark.nag()));
            text.comment(self.clocks.get(ply).copied().flatten().map(clock), comment(ply + 1));
        }
        format!("{}{}\n{}\n", roster.concat(), others.collect::<String>(), text.finish(result))
    }

    /// It has too little of a played game's id to give that away.
    pub fn file_name(&self, plies: Option<usize>) -> String {
        let cut = plies.filter(|&plies| plies < self.sheet.plies());
        let cut = cut.map(|plies| format!("-ply-{plies}")).unwrap_or_default();
        format!("pirc-{:.12}{cut}.pgn", self.id)
    }
}

/// In the standard's words. The outer `None` is a game that has not ended.
fn termination(termination: Option<Option<Termination>>) -> &'static str {
    match termination {
        None => "unterminated",
        Some(None) => "?",
        Some(Some(Termination::Timeout)) => "time forfeit",
        Some(Some(Termination::Abandoned)) => "abandoned",
        Some(Some(Termination::AiUnavailable)) => "emergency",
        Some(Some(_)) => "normal",
    }
}

fn clock(centiseconds: u32) -> String {
    let (seconds, fraction) = (centiseconds / 100, format!(".{:02}", centiseconds % 100));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("[%clk {}:{:02}:{:02}{fraction}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
