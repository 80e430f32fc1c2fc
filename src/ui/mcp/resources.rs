//! The lessons and the references, as Markdown.

use rmcp::model::Resource;

use crate::tutor::curriculum::{self, REFERENCES};

pub const MARKDOWN: &str = "text/markdown";
const LESSON: &str = "pirc://lessons/";
const REFERENCE: &str = "pirc://references/";

pub fn list() -> Vec<Resource> {
    let lessons = curriculum::lessons().iter().map(|it| {
        Resource::new(format!("{LESSON}{}", it.id), &it.id)
            .with_title(&it.title)
            .with_description(format!("A lesson for players below {}", it.up_to))
    });
    let references = REFERENCES.map(|(id, text)| {
        Resource::new(format!("{REFERENCE}{id}"), id).with_title(curriculum::title(text))
    });
    lessons.chain(references).map(|it| it.with_mime_type(MARKDOWN)).collect()
}

pub fn read(uri: &str) -> Option<String> {
    match uri.strip_prefix(LESSON) {
        Some(id) => curriculum::lesson(id)?.markdown().ok(),
        None => curriculum::reference(uri.strip_prefix(REFERENCE)?).map(str::to_owned),
    }
}
