//! Reads laid-out pages: their marks, their missing glyphs and a key for how they look.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use typst::foundations::{Label, Selector, Value};
use typst::introspection::{Introspector, MetadataElem};
use typst::layout::{Frame, FrameItem};
use typst::text::TextItem;
use typst::utils::PicoStr;
use typst_layout::{Page, PagedDocument};

use crate::base::diagnostic::Diagnostic;
use crate::base::hash::ContentHash;

/// The page number and the value of each `#metadata(value) <label>`.
pub fn marks(document: &PagedDocument, label: &str) -> Vec<(usize, Value)> {
    let introspector = document.introspector();
    let label = Label::new(PicoStr::intern(label));
    (label.iter().flat_map(|&label| introspector.query(&Selector::Label(label))))
        .filter_map(|mark| {
            let page = introspector.page(mark.location()?)?;
            Some((page.get(), mark.to_packed::<MetadataElem>()?.value.clone()))
        })
        .collect()
}

/// Every run of text in a frame, in the order in which it is drawn.
pub fn texts(frame: &Frame) -> Vec<&TextItem> {
    (frame.items())
        .flat_map(|(_, item)| match item {
            FrameItem::Group(group) => texts(&group.frame),
            FrameItem::Text(text) => vec![text],
            _ => Vec::new(),
        })
        .collect()
}

/// One warning that names the characters which no font has.
pub fn missing_glyphs(pages: &[Page]) -> Option<Diagnostic> {
    const NAMED: usize = 12;
    let mut first_page = BTreeMap::new();
    for (number, page) in (1..).zip(pages) {
        for text in texts(&page.frame) {
            let missing = text.glyphs.iter().filter(|glyph| glyph.id == 0);
            for c in missing.filter_map(|glyph| text.text.get(glyph.range())).flat_map(str::chars) {
                first_page.entry(c).or_insert(number);
            }
        }
    }
    let mut names: Vec<String> = (first_page.iter().take(NAMED))
        .map(|(&c, page)| format!("`{}` (U+{:04X}, page {page})", c.escape_debug(), u32::from(c)))
        .collect();
    if first_page.len() > NAMED {
        names.push(format!("and {} more", first_page.len() - NAMED));
    }
    (!names.is_empty()).then(|| {
        Diagnostic::new(format!("no font has {}; an empty box is printed", names.join(", ")))
            .hint("reword the text, or put a font that has them (.ttf or .otf) in brochure/")
    })
}

/// A hash of all that shows on a page, which is the same in every process.
///
/// A frame's own `Hash` will not do. It covers source spans, whose file numbers depend on what the
/// process has compiled before.
pub fn key(page: &Page, ppi: u16) -> ContentHash {
    let mut hasher = Blake3(blake3::Hasher::new());
    (env!("CARGO_PKG_VERSION"), typst::utils::version().raw(), ppi, &page.fill).hash(&mut hasher);
    hash_frame(&page.frame, &mut hasher);
    hasher.0.finalize().into()
}

fn hash_frame(frame: &Frame, hasher: &mut Blake3) {
    (frame.size(), frame.kind()).hash(hasher);
    for (at, item) in frame.items() {
        match item {
            FrameItem::Group(group) => {
                (b'g', at, group.transform, &group.clip).hash(hasher);
                hash_frame(&group.frame, hasher);
            }
            FrameItem::Text(text) => {
                (b't', at, &text.font, text.size, &text.fill, &text.stroke).hash(hasher);
                text.glyphs.len().hash(hasher);
                for g in &text.glyphs {
                    (g.id, g.x_advance, g.x_offset, g.y_advance, g.y_offset).hash(hasher);
                }
            }
            FrameItem::Shape(shape, _) => (b's', at, shape).hash(hasher),
            FrameItem::Image(image, size, _) => (b'i', at, image, size).hash(hasher),
            FrameItem::Link(..) | FrameItem::Tag(_) => {}
        }
    }
    b'.'.hash(hasher);
}

struct Blake3(blake3::Hasher);

impl Hasher for Blake3 {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let hash = self.0.finalize();
        hash.as_bytes().first_chunk().copied().map_or(0, u64::from_le_bytes)
    }
}
