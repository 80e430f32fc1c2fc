//! Shows a build's progress: a bar on a terminal, a plain line now and then elsewhere.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::terminal::{Terminal, WARY};
use crate::base::phrase::{count, duration, percent};
use crate::pipeline::build::progress::{Progress, Update};

const PLAIN_EVERY: Duration = Duration::from_secs(15);
const STEPS: u64 = 1000;

pub struct Display<'a> {
    terminal: &'a Terminal,
    bar: Option<ProgressBar>,
    last_line: Option<Instant>,
    has_shown_first_look: bool,
}

impl<'a> Display<'a> {
    pub fn new(terminal: &'a Terminal) -> Self {
        Self { terminal, bar: None, last_line: None, has_shown_first_look: false }
    }

    pub fn show(&mut self, update: Update) {
        match update {
            _ if self.terminal.quiet => {}
            Update::Progress(progress) => self.advance(progress),
            Update::Warning(warning) => self.say(&self.terminal.render(WARY, "warning", warning)),
        }
    }

    fn say(&self, text: &str) {
        let say = || self.terminal.note(text);
        self.bar.as_ref().map_or_else(say, |bar| bar.suspend(say));
    }

    fn advance(&mut self, progress: &Progress) {
        if let Some(look) =
            progress.first_look.filter(|look| !look.titles.is_empty() && !self.has_shown_first_look)
        {
            self.has_shown_first_look = true;
            let leaders = look.titles.join("\n  ");
            self.say(&format!("A first look, still to be confirmed:\n  {leaders}"));
        }
        let left = progress
            .left
            .map_or_else(String::new, |left| format!(", about {} left", duration(left)));
        let figures = format!(
            "{}, {}{left}",
            percent(Some(progress.share)),
            count(progress.work.searches, "search")
        );
        if std::io::stderr().is_terminal() {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{prefix:25} {bar:12} {wide_msg}")
                    .unwrap_or_else(|_| ProgressStyle::default_bar());
                ProgressBar::new(STEPS).with_style(style)
            });
            bar.set_prefix(progress.stage());
            bar.set_position((progress.share * STEPS as f64) as u64);
            bar.set_message(figures);
        } else if self.last_line.is_none_or(|last| last.elapsed() >= PLAIN_EVERY) {
            self.last_line = Some(Instant::now());
            self.terminal.note(&format!("{}: {figures}", progress.stage()));
        }
    }
}

impl Drop for Display<'_> {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
