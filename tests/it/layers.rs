//! The shape of `src/`, as `docs/architecture.md` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// No file in these does I/O, or reads a clock.
const PURE: [&str; 8] = [
    "chess/",
    "facts/",
    "method/",
    "output/",
    "pipeline/graph/",
    "practice/blind/",
    "practice/play/",
    "practice/replay/",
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
        (file.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned(), code)
    });
    read.filter(|(path, _)| {
        path.contains('/') && !path.contains("tests") && path != "input/fuzz.rs"
    })
    .collect()
}

fn word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// A layer, and a module in it.
type Module = (String, String);

/// The modules that each one names.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut imports: BTreeMap<Module, BTreeSet<Module>> = BTreeMap::new();
    for (path, code) in sources() {
        let (layer, rest) = path.split_once('/').unwrap();
        let named = imports.entry((layer.into(), word(rest).into())).or_default();
        for path in code.split("crate::").skip(1) {
            let rest = path[word(path).len()..].trim_start_matches("::");
            let inner = match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap().split(',').map(word).collect(),
                None => vec![word(rest)],
            };
            named.extend(inner.into_iter().map(|it| (word(path).into(), it.into())));
        }
    }
    imports
}

#[test]
fn a_layer_imports_only_from_those_before_it_in_the_alphabet() {
    let imports = imports();
    assert!(imports[&("ui".into(), "cli".into())].contains(&("pipeline".into(), "build".into())));
    for (module, named) in &imports {
        let later = named.iter().find(|(layer, _)| *layer > module.0 || layer.is_empty());
        assert_eq!(later, None, "in {module:?}");
    }
}

#[test]
fn no_modules_import_each_other() {
    let mut left = imports();
    // These three are one module each.
    left.retain(|(layer, _), _| !["chess", "engine", "facts"].contains(&layer.as_str()));
    while let Some(free) = (left.iter())
        .find(|(own, named)| named.iter().all(|it| it == *own || !left.contains_key(it)))
        .map(|(module, _)| module.clone())
    {
        left.remove(&free);
    }
    assert!(left.is_empty(), "there is a circle among {:?}", left.keys());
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
