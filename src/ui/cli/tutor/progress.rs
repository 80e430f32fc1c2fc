//! The training's half of `pirc progress`.

use crate::base::diagnostic::Result;
use crate::output::report::markdown::{Markdown, plain};
use crate::tutor::progress::Progress;
use crate::ui::cli::Session;
use crate::ui::cli::args::EngineArgs;
use crate::ui::cli::terminal::{BOLD, Terminal, wrap};

pub fn read(session: &mut Session, args: &EngineArgs) -> Result<Progress> {
    let tutor = session.tutor(args)?;
    tutor.sync()?;
    tutor.progress()
}

pub fn show(terminal: &Terminal, progress: &Progress) {
    let row = |label: &str, text: &str| {
        terminal.answer(&format!(
            "  {label:12}{}",
            wrap(&terminal.safe(text), 65).join("\n              ")
        ));
    };
    terminal.answer(&format!("{BOLD}Training{BOLD:#}"));
    progress.table().iter().for_each(|(label, value)| row(label, value));
    terminal.answer(&format!("{BOLD}Plan{BOLD:#}"));
    progress.plan.sides().iter().for_each(|(side, advice)| row(side, advice));
    progress.suggestion.iter().for_each(|it| row("Try", &format!("pirc {}", it.command())));
    if terminal.verbose && !progress.log.is_empty() {
        terminal.answer(&format!("{BOLD}Log{BOLD:#}"));
        progress.log.iter().for_each(|it| row(&it.date.to_string(), &it.text));
    }
}

pub fn write(document: &mut Markdown, progress: &Progress) {
    document.heading(2, "Training");
    document.list(
        progress.table().iter().map(|(label, value)| format!("**{label}**: {}", plain(value))),
    );
    document.heading(2, "Plan");
    document
        .list(progress.plan.sides().map(|(side, advice)| format!("**{side}**: {}", plain(advice))));
    document.heading(2, "Log");
    document.list(progress.log.iter().map(|it| format!("{}: {}", it.date, plain(&it.text))));
}
