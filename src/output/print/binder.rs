//! Several brochures as one PDF, to be printed and handed out.

use std::collections::BTreeMap;

use serde_json::json;

use super::world::{Files, MOST_PAGES};
use crate::base::diagnostic::{Diagnostic, Result};

const MAIN: &str = "binder.typ";

pub struct Brochure {
    pub whose: String,
    pub pdf: Vec<u8>,
    pub pages: usize,
}

/// Each begins on a sheet of its own.
pub fn binder(brochures: Vec<Brochure>) -> Result<Vec<u8>> {
    let mut files = BTreeMap::from([(MAIN.to_owned(), include_bytes!("binder.typ").to_vec())]);
    let (mut listed, mut all) = (Vec::new(), 0);
    for (number, Brochure { whose, pdf, pages }) in brochures.into_iter().enumerate() {
        let file = format!("{number}.pdf");
        all += pages.next_multiple_of(2);
        listed.push(json!({"whose": whose, "file": file, "pages": pages}));
        files.insert(file, pdf);
    }
    if all > MOST_PAGES {
        return Err(Diagnostic::new(format!("that would be more than {MOST_PAGES} pages"))
            .hint("choose fewer pupils"));
    }
    files.insert("binder.json".to_owned(), json!(listed).to_string().into_bytes());
    super::document(&Files::unpacked(&files)?, MAIN)
}
