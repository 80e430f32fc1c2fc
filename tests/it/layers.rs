//! The shape of `src/`, as `docs/architecture.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The folders of `src/`. Each imports only from those before it.
const ROOMS: [&str; 26] = [
    "base", "chess", "engine", "facts", "games", "rules", "content", "fetch", "demo", "board",
    "analysis", "words", "explain", "output", "pipeline", "play", "blind", "bots", "replay",
    "storage", "author", "accounts", "viewer", "tutor", "club", "ui",
];

/// No file in these does I/O, or reads a clock.
const PURE: [&str; 11] = [
    "chess/",
    "facts/",
    "board/",
    "analysis/",
    "words/",
    "explain/",
    "output/",
    "pipeline/graph/",
    "blind/",
    "play/",
    "replay/",
];
const IMPURE: [&str; 8] =
    ["std::fs", "File::open", "std::env", "std::net", "std::process", "::now()", "stdin()", "Pool"];

/// Each file by its path in `src/`, without its tests.
fn sources() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let read = files.filter(|it| it.file_type().is_file()).map(|file| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (file.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/"), code)
    });
    read.filter(|(path, _)| {
        !path.contains("tests") && !["lib.rs", "main.rs", "fuzz.rs"].contains(&path.as_str())
    })
    .collect()
}

/// The path of a module, or of something in one, from the crate's root.
type Name = Vec<String>;

/// The paths in a `use` tree, or one written in full.
fn paths(tree: &str) -> Vec<Name> {
    let (mut found, mut open, mut path) = (Vec::new(), Vec::new(), Name::new());
    let spaced = tree.replace("::", " ").replace('{', " { ").replace('}', " , } ");
    for word in spaced.replace(',', " , ").split_whitespace().chain([","]) {
        let depth = open.last().copied().unwrap_or(0);
        match word {
            "{" => open.push(path.len()),
            "}" => {
                open.pop();
                path.truncate(open.last().copied().unwrap_or(0));
            }
            "," if path.len() > depth => {
                found.push(path.clone());
                path.truncate(depth);
            }
            "," => {}
            name => path.push(name.to_owned()),
        }
    }
    found
}

/// What the code of `module` names after `marker`, up to the character that ends it.
fn named(module: &Name, code: &str, marker: &str, ends: fn(char) -> bool) -> Vec<Name> {
    let trees = code.match_indices(marker).filter_map(|(at, _)| code[at..].split(ends).next());
    let from_root = |path: Name| {
        let mut name = module.clone();
        for part in path {
            match part.as_str() {
                "crate" => name.clear(),
                "super" => drop(name.pop()),
                "pub" | "use" | "self" => {}
                _ => name.push(part),
            }
        }
        name
    };
    trees.flat_map(paths).map(from_root).collect()
}

/// The files that each file imports from. A name counts for the file that defines it, and a folder's
/// `mod.rs` is one with the files in that folder.
fn imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let files: BTreeMap<Name, String> = (sources().into_iter())
        .map(|(path, code)| {
            let module = path.trim_end_matches(".rs").trim_end_matches("/mod").split('/');
            let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            (module.map(str::to_owned).collect(), Vec::from_iter(code).join("\n"))
        })
        .collect();
    let mut exports = BTreeMap::new();
    for (module, code) in &files {
        for name in named(module, code, "pub use ", |it| it == ';') {
            exports.insert([module, &name[name.len() - 1..]].concat(), name);
        }
    }
    let file_of = |mut name: Name| loop {
        let length = (0..=name.len()).rfind(|&length| files.contains_key(&name[..length]))?;
        match name.get(..=length).and_then(|it| exports.get(it).filter(|origin| *origin != it)) {
            Some(origin) => name = origin.clone(),
            None => return Some(name[..length].to_vec()),
        }
    };
    let of = |(module, code): (&Name, &String)| {
        let in_full = |it: char| !it.is_alphanumeric() && !"_:".contains(it);
        let names = named(module, code, "use ", |it| it == ';').into_iter();
        let names = names.chain(named(module, code, "crate::", in_full));
        let is_apart = |other: &Name| !other.starts_with(module) && !module.starts_with(other);
        (module.clone(), names.filter_map(file_of).filter(is_apart).collect())
    };
    files.iter().map(of).collect()
}

/// Those that are in a circle, or import one.
fn circles(mut left: BTreeMap<Name, BTreeSet<Name>>) -> Vec<String> {
    loop {
        let before = left.clone();
        left.retain(|_, named| named.iter().any(|it| before.contains_key(it)));
        left.retain(|own, _| before.values().any(|named| named.contains(own)));
        if left.len() == before.len() {
            return left.keys().map(|name| name.join("/")).collect();
        }
    }
}

#[test]
fn a_room_imports_only_from_those_declared_before_it() {
    let (imports, name) = (imports(), |path| paths(path).remove(0));
    assert!(imports[&name("ui::cli::build")].contains(&name("pipeline::build::target")));
    let rank = |file: &Name| ROOMS.iter().position(|room| *room == file[0]).expect(&file[0]);
    for (file, named) in &imports {
        assert_eq!(named.iter().find(|it| rank(it) > rank(file)), None, "in {file:?}");
    }
}

#[test]
fn no_files_import_each_other() {
    assert_eq!(circles(imports()), [""; 0]);
}

#[test]
fn no_folders_of_a_room_import_each_other() {
    let folder = |file: &Name| Name::from_iter(file.iter().take(2).cloned());
    let mut folders = BTreeMap::<Name, BTreeSet<Name>>::new();
    for (file, named) in
        imports().iter().filter(|(file, _)| file[0] == "pipeline" || file[0] == "ui")
    {
        let others = named.iter().map(folder).filter(|it| *it != folder(file));
        folders.entry(folder(file)).or_default().extend(others);
    }
    assert_eq!(circles(folders), [""; 0]);
}

#[test]
fn no_stage_does_io() {
    let sources = sources();
    for folder in PURE {
        assert!(sources.iter().any(|(path, _)| path.starts_with(folder)), "{folder} has gone");
        for (path, code) in sources.iter().filter(|(path, _)| path.starts_with(folder)) {
            assert_eq!(IMPURE.iter().find(|it| code.contains(*it)), None, "in {path}");
        }
    }
}

#[test]
fn only_the_command_line_prints() {
    for (path, code) in sources().iter().filter(|(path, _)| !path.starts_with("ui/cli/")) {
        let printing = ["println!", "dbg!", "io::stdout", "io::stderr"];
        assert_eq!(printing.iter().find(|it| code.contains(*it)), None, "in {path}");
    }
}
