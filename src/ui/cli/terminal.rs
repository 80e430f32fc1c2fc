//! All that reaches the screen passes through here, where names are hidden.

use std::io::Write;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::args::{Color, Global};
use super::folder;
use crate::base::diagnostic::Diagnostic;
use crate::base::phrase::count;
use crate::games::Mask;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARY: Style = AnsiColor::Yellow.on_default().bold();
pub const ACCENT: Style = AnsiColor::Cyan.on_default();

/// How many warnings are shown, unless all are asked for.
const FEW: usize = 5;
/// How much of a quoted line is shown on either side of the spot.
const QUOTED: usize = 50;

pub struct Terminal {
    pub json: bool,
    pub quiet: bool,
    pub verbose: bool,
    mask: Mask,
    /// The project that suggested commands are for.
    pub folder: PathBuf,
}

impl Terminal {
    pub fn new(global: &Global) -> Self {
        match global.color {
            Color::Auto | Color::White | Color::Black => anstream::ColorChoice::Auto,
            Color::Always => anstream::ColorChoice::Always,
            Color::Never => anstream::ColorChoice::Never,
        }
        .write_global();
        Self {
            json: global.json,
            quiet: global.quiet,
            verbose: global.verbose,
            mask: Mask::default(),
            folder: global.folder.clone().map_or_else(|| ".".into(), folder::resolve),
        }
    }

    pub fn has_colour(&self) -> bool {
        anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
    }

    pub fn hide(&mut self, mask: Mask) {
        self.mask = mask.for_prose();
    }

    /// How to run a command on the project from where the user stands.
    pub fn command(&self, rest: &str) -> String {
        if self.folder.as_os_str() == "." {
            return format!("pirc {rest}");
        }
        let folder = folder::argument(&self.folder, &self.mask);
        format!("pirc -C {} {rest}", folder.as_deref().unwrap_or("FOLDER"))
    }

    /// A hint is pirc's own advice and holds no name. Its commands are made to run from here.
    fn advice(&self, hint: &str) -> String {
        let hint = hint.replace(|c: char| c.is_control() && c != '\n', " ");
        let parts = hint.split('`').map(|part| match part.strip_prefix("pirc ") {
            Some(rest) if !rest.starts_with("init") => self.command(rest),
            _ => part.to_owned(),
        });
        parts.collect::<Vec<_>>().join("`")
    }

    /// Text that may come from a file or an argument: without the player's names, or escape codes.
    pub fn safe(&self, text: &str) -> String {
        self.mask.apply(text).replace(|c: char| c.is_control() && c != '\n', " ")
    }

    /// What a command was asked for. A closed pipe, as with `| head`, is no error.
    pub fn answer(&self, line: &str) {
        if !self.json {
            drop(writeln!(anstream::stdout(), "{line}"));
        }
    }

    /// What a command has done.
    pub fn say(&self, line: &str) {
        if !self.quiet {
            self.answer(line);
        }
    }

    pub fn json(&self, value: &impl Serialize) {
        if self.json
            && let Ok(text) = serde_json::to_string(value)
        {
            drop(writeln!(std::io::stdout(), "{text}"));
        }
    }

    /// What a command is doing.
    pub fn note(&self, line: &str) {
        if !self.quiet {
            drop(writeln!(anstream::stderr(), "{line}"));
        }
    }

    pub fn warn(&self, warnings: &[Diagnostic]) {
        let shown = if self.verbose || warnings.len() <= FEW + 1 { warnings.len() } else { FEW };
        warnings[..shown]
            .iter()
            .for_each(|warning| self.note(&self.render(WARY, "warning", warning)));
        if shown < warnings.len() {
            self.note(&format!(
                "... and {}; -v shows them all.",
                count(warnings.len() - shown, "more warning")
            ));
        }
    }

    pub fn fail(&self, error: &Diagnostic) {
        drop(writeln!(anstream::stderr(), "{}", self.render(BAD, "error", error)));
    }

    pub fn render(&self, style: Style, level: &str, diagnostic: &Diagnostic) -> String {
        let mut text =
            format!("{style}{level}{style:#}: {BOLD}{}{BOLD:#}", self.safe(&diagnostic.message));
        if let Some(place) = &diagnostic.place {
            text += &format!("\n  {ACCENT}-->{ACCENT:#} {}", self.safe(&place.to_string()));
            if let Some((quote, column)) = place
                .quote
                .as_deref()
                .zip(place.column)
                .filter(|(quote, _)| !quote.trim().is_empty())
            {
                let head: String = quote.chars().take(column as usize - 1).collect();
                let (quote, spot) = (self.safe(quote), self.safe(&head).chars().count());
                let skipped = spot.saturating_sub(QUOTED);
                let shown: String = quote.chars().skip(skipped).take(2 * QUOTED).collect();
                text += &format!(
                    "\n   {ACCENT}|{ACCENT:#} {shown}\n   {ACCENT}|{ACCENT:#} {:1$}{style}^{style:#}",
                    "",
                    spot - skipped
                );
            }
        }
        if let Some(hint) = &diagnostic.hint {
            text += &format!("\n  {ACCENT}hint{ACCENT:#}: {}", self.advice(hint));
        }
        text
    }
}

/// Breaks plain text at its ordinary spaces.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
