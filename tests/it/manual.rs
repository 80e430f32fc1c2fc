//! The README and `docs/`: their commands run, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{Project, games};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let docs = walkdir::WalkDir::new(Path::new(ROOT).join("docs")).into_iter();
    let files = docs
        .map(|it| it.unwrap().into_path())
        .chain(["README.md", "CHANGELOG.md"].map(|it| Path::new(ROOT).join(it)));
    let pages = files.filter(|it| it.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// What is in fenced blocks, or else what is between them.
fn parts(text: &str, fenced: bool) -> impl Iterator<Item = &str> {
    text.split("```").skip(fenced.into()).step_by(2)
}

/// A page's commands follow each other in one project, which has been built unless they start one.
fn follow(commands: &[Vec<String>]) {
    let folder = commands.iter().find(|it| it[1] == "init").map(|it| &it[2]);
    let project = if folder.is_some() { Project::blank() } else { Project::built() };
    project.sites.list_games(40);
    project.write("classics.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
    let game = || {
        let listed = project.pirc("games --json").succeeds().json_lines();
        listed[0]["id"].as_str().unwrap()[..8].to_owned()
    };
    for command in commands {
        let real = |word: &String| match word.as_str() {
            _ if Some(word) == folder => ".".to_owned(),
            "NAME" | "THEIR_NAME" => games::PLAYER.to_owned(),
            "habit-3fa91c2b" => project.printed().remove(0),
            "3fa91c2b" => game(),
            "0.0.0.0" => "127.0.0.1".to_owned(),
            _ => word.clone(),
        };
        let words = Vec::from_iter(command[1..].iter().map(real));
        match words[0].as_str() {
            "serve" => drop(project.serve(&words[1..].join(" ")).client().get("/healthz").is(200)),
            // Its list of games needs a terminal.
            "replay" if words.len() == 1 => {
                drop(project.pirc(&format!("replay {}", game())).succeeds())
            }
            _ => drop(project.run(project.command().args(&words)).succeeds()),
        }
        if words[0] == "init" {
            project.shrink();
        }
    }
}

#[test]
fn the_commands_in_each_page_run() {
    let mut count = 0;
    for (_, text) in pages() {
        let blocks = parts(&text, true).filter_map(|block| block.strip_prefix("sh\n"));
        let lines = blocks.flat_map(str::lines).filter(|line| line.starts_with("pirc "));
        let commands = Vec::from_iter(lines.map(|line| shlex::split(line).expect(line)));
        if !commands.is_empty() {
            follow(&commands);
        }
        count += commands.len();
    }
    assert!(count > 30);
}

#[test]
fn the_commands_and_files_that_the_text_names_exist() {
    let (project, mut count) = (Project::blank(), 0);
    for (path, text) in pages() {
        for code in parts(&text, false).flat_map(|prose| prose.split('`').skip(1).step_by(2)) {
            let words = shlex::split(code).unwrap_or_default();
            if let Some(("pirc", rest)) = code.split_once(' ')
                && !["help", "completions", "evaluations"].iter().any(|it| rest.starts_with(it))
            {
                let words = words[1..].iter().map(|it| if it == "N" { "50" } else { it });
                project.run(project.command().args(words).arg("--help")).succeeds();
                count += 1;
            }
            if ["src/", "scripts/", "tests/", "benches/"].iter().any(|it| code.starts_with(it)) {
                assert!(Path::new(ROOT).join(&words[0]).exists(), "{code}, in {}", path.display());
            }
        }
    }
    assert!(count > 30);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let mut count = 0;
    for (path, text) in pages() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let there = String::from_utf8_lossy(&fs::read(target).expect(link)).into_owned();
            let mut headings = there.lines().filter(|line| line.starts_with('#')).map(anchor);
            assert!(
                wanted.is_empty() || headings.any(|it| it == wanted),
                "{link}, in {}",
                path.display()
            );
            count += 1;
        }
    }
    assert!(count > 30);
}
