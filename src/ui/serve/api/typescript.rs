//! Makes `web/api.d.ts` from the types that the routes answer with.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    accounts, analysis, blind, club, editor, engine, findings, games, lists, project, repertoire,
    trying, tutor,
};

struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
            assert_eq!(self.by_name.insert(name, declaration), None, "two types share a name");
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[test]
fn the_pages_have_the_types_of_the_api() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, seen: HashSet::new(), by_name: BTreeMap::new() };
    all.visit::<(accounts::Me, analysis::Analysis, blind::Blind, findings::Findings, games::GameState)>();
    all.visit::<(lists::Page, repertoire::Repertoire, tutor::Training, tutor::Turn)>();
    all.visit::<(crate::explain::Explanation, crate::pipeline::why::Line)>();
    all.visit::<(trying::Variation, trying::Ruling)>();
    all.visit::<(club::Roster, editor::Sheets, engine::EngineState, project::ProjectState)>();
    // The comments are for Rust's readers, and would double the file.
    let plain = |declaration: String| {
        let parts =
            declaration.split("/**").map(|part| part.split_once("*/").map_or(part, |it| it.1));
        format!("  {}\n", Vec::from_iter(parts.flat_map(str::split_whitespace)).join(" "))
    };
    let types = String::from_iter(all.by_name.into_values().map(plain));
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/web/api.d.ts")].assert_eq(&format!(
        "// Generated from the Rust types by `UPDATE_EXPECT=1 cargo test --lib typescript`.\n\ndeclare namespace Api {{\n{types}}}\n"
    ));
}
