//! The commands as `--help`, a shell and `piece` list them.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Session;
use super::commands::{Cli, GROUPS};
use crate::base::diagnostic::{Diagnostic, Result};

/// With the commands in groups, for which clap has no setting.
pub(super) fn grouped() -> clap::Command {
    let pirc = Cli::command();
    let (header, literal) = (pirc.get_styles().get_header(), pirc.get_styles().get_literal());
    let mut listed = String::new();
    for (heading, names) in GROUPS {
        listed += &format!("{header}{heading}:{header:#}\n");
        for command in names.iter().filter_map(|name| pirc.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            listed += &format!("  {literal}{name:11}{literal:#}  {about}\n");
        }
        listed.push('\n');
    }
    let options = format!("{header}Options for every command:{header:#}\n{{options}}");
    pirc.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listed}{options}{{after-help}}"
    ))
}

pub(super) fn completions(session: &Session, shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pirc", &mut script);
    let script = String::from_utf8_lossy(&script);
    session.terminal.json(&script);
    session.terminal.answer(script.trim_end());
    Ok(())
}

pub(super) fn manual(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Cli::command(), folder))
        .map_err(|error| Diagnostic::io("write", "the manual's pages", &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let pirc = Cli::command();
        let shown = pirc.get_subcommands().filter(|it| !it.is_hide_set());
        let mut names = Vec::from_iter(shown.map(clap::Command::get_name));
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        names.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, names);
    }

    #[test]
    fn every_command_has_examples_that_it_takes() {
        let mut open = vec![Cli::command()];
        while let Some(command) = open.pop() {
            let help = command.get_after_help().unwrap_or_default().to_string();
            let examples = Vec::from_iter(help.lines().filter(|line| line.starts_with("  ")));
            assert!(!examples.is_empty(), "{} has no example", command.get_name());
            for example in examples.into_iter().filter(|line| line.starts_with("  pirc")) {
                let words = shlex::split(example.split(" > ").next().unwrap()).unwrap();
                Cli::command().try_get_matches_from(words).expect(example);
            }
            open.extend(command.get_subcommands().filter(|it| !it.is_hide_set()).cloned());
        }
    }
}
