//! All that Typst can see: the template's files, the facts, the pieces and the fonts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Serialize;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{DiagSpan, FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World, WorldExt};
use typst_layout::PagedDocument;

use super::{TEMPLATE, lines, pieces};
use crate::base::diagnostic::{Diagnostic, Place, Result};
use crate::base::text;
use crate::facts::{Appearance, Facts, GameReview};

pub const MOST_PAGES: usize = 500;

static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));

static FONTS: LazyLock<Vec<Font>> = LazyLock::new(|| {
    let bundled = (typst_assets::fonts().filter_map(|data| Font::new(Bytes::new(data), 0)))
        .filter(|font| matches!(&*font.info().family, "Libertinus Serif" | "DejaVu Sans Mono"));
    Font::iter(Bytes::new(ttf_inter::REGULAR)).chain(bundled).collect()
});

/// The template's folder, held in memory.
pub struct Files {
    bytes: BTreeMap<String, Bytes>,
    fonts: Vec<Font>,
    book: LazyHash<FontBook>,
}

impl Files {
    pub fn new(facts: &Facts, template: &BTreeMap<String, Vec<u8>>) -> Result<Self> {
        Self::with([("facts", json(facts)), ("lines", json(&lines::of(facts)?))], template)
    }

    /// Of the facts, a worksheet has only those that the theme reads.
    pub fn of_worksheet(
        tasks: &impl Serialize,
        look: Appearance,
        template: &BTreeMap<String, Vec<u8>>,
    ) -> Result<Self> {
        let facts = serde_json::json!({"look": look, "scout": false});
        Self::with([("facts", json(&facts)), ("tasks", json(tasks))], template)
    }

    /// Likewise.
    pub fn of_review(
        review: &GameReview,
        look: Appearance,
        scout: bool,
        template: &BTreeMap<String, Vec<u8>>,
    ) -> Result<Self> {
        let facts = serde_json::json!({"look": look, "scout": scout});
        Self::with([("facts", json(&facts)), ("review", json(review))], template)
    }

    fn with<const N: usize>(
        data: [(&str, Bytes); N],
        template: &BTreeMap<String, Vec<u8>>,
    ) -> Result<Self> {
        let built_in = TEMPLATE.iter().map(|&(name, text)| (name.to_owned(), Bytes::new(text)));
        let own = template.iter().map(|(name, data)| (name.clone(), Bytes::new(data.clone())));
        let mut bytes: BTreeMap<_, _> = built_in.chain(own).collect();

        for (name, data) in template.iter().filter(|(name, _)| name.ends_with(".typ")) {
            text::typed(&format!("brochure/{name}"), data)?;
        }

        let mut fonts = FONTS.clone();
        for (name, data) in bytes.iter().filter(|(name, _)| is_font(name)) {
            let known = fonts.len();
            fonts.extend(Font::iter(data.clone()));
            if fonts.len() == known {
                return Err(Diagnostic::new("this file is not a font that can be read")
                    .at(Place::file(format!("brochure/{name}")))
                    .hint("use a TrueType or OpenType file, or remove it"));
            }
        }

        bytes.extend(data.map(|(name, json)| (format!("pirc/{name}.json"), json)));
        for (name, svg) in pieces::all() {
            bytes.insert(format!("pirc/pieces/{name}.svg"), Bytes::from_string(svg));
        }
        Ok(Self { bytes, book: LazyHash::new(FontBook::from_fonts(&fonts)), fonts })
    }

    /// Everything, for [`Self::unpacked`] in another process.
    pub fn packed(&self) -> BTreeMap<String, Vec<u8>> {
        self.bytes.iter().map(|(name, bytes)| (name.clone(), bytes.to_vec())).collect()
    }

    pub fn unpacked(files: &BTreeMap<String, Vec<u8>>) -> Result<Self> {
        Self::with([], files)
    }

    /// The files and fonts, for a Typst that runs by itself.
    pub fn into_folder(self) -> BTreeMap<String, Vec<u8>> {
        let fonts = (self.fonts.iter().zip(1..))
            .map(|(font, number)| (format!("fonts/{number}.otf"), font.data().to_vec()));
        self.bytes.into_iter().map(|(name, bytes)| (name, bytes.to_vec())).chain(fonts).collect()
    }

    /// Lays out the document that starts in the file `main`, and returns it with its warnings.
    pub fn compile(&self, main: &str) -> Result<(PagedDocument, Vec<Diagnostic>)> {
        let compiled = typst::compile::<PagedDocument>(&Document { files: self, main });
        let document = compiled.output.map_err(|errors| self.first_error(&errors))?;
        if document.pages().len() > MOST_PAGES {
            return Err(Diagnostic::new(format!(
                "the template makes more than {MOST_PAGES} pages"
            ))
            .at(Place::file("brochure"))
            .hint("look for a loop that runs too long"));
        }
        Ok((document, compiled.warnings.iter().map(|warning| self.explain(warning)).collect()))
    }

    pub fn first_error(&self, errors: &[SourceDiagnostic]) -> Diagnostic {
        (errors.first())
            .map_or_else(|| Diagnostic::new("the template failed"), |error| self.explain(error))
    }

    fn explain(&self, problem: &SourceDiagnostic) -> Diagnostic {
        let callers = problem.trace.iter().map(|point| point.span.into());
        let place = std::iter::once(problem.span).chain(callers).find_map(|span| self.place(span));
        let hint = problem.hints.first().map_or(
            "correct the template, or delete a file of brochure/ to get the built-in one back",
            |hint| &hint.v,
        );
        Diagnostic {
            message: problem.message.to_string(),
            place: place.map(Box::new),
            hint: Some(hint.to_owned()),
        }
    }

    fn place(&self, span: DiagSpan) -> Option<Place> {
        let world = Document { files: self, main: "brochure.typ" };
        let id = span.id()?;
        let file = format!("brochure/{}", id.vpath().get_without_slash());
        Some(match (world.source(id), world.range(span)) {
            (Ok(source), Some(range)) => Place::in_text(file, source.text(), range.start),
            _ => Place::file(file),
        })
    }
}

fn is_font(name: &str) -> bool {
    let name = name.to_lowercase();
    [".ttf", ".otf", ".ttc", ".otc"].iter().any(|extension| name.ends_with(extension))
}

fn json(value: &impl Serialize) -> Bytes {
    Bytes::new(serde_json::to_vec(value).expect("the facts have no maps, so they are valid JSON"))
}

/// The files, with one of them as the start.
struct Document<'a> {
    files: &'a Files,
    main: &'a str,
}

impl World for Document<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.files.book
    }

    fn main(&self) -> FileId {
        let path = VirtualPath::new(self.main).expect("it is the name of a built-in file");
        RootedPath::new(VirtualRoot::Project, path).intern()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let bytes = self.file(id)?;
        let text = text::typed("", &bytes).map_err(|_| FileError::InvalidUtf8)?;
        Ok(Source::new(id, text.into_owned()))
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        if *id.root() != VirtualRoot::Project {
            let cause = "pirc loads no packages; copy the package's files into brochure/";
            return Err(FileError::Other(Some(cause.into())));
        }
        let name = id.vpath().get_without_slash();
        (self.files.bytes.get(name).cloned())
            .ok_or_else(|| FileError::NotFound(format!("brochure/{name}").into()))
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.files.fonts.get(index).cloned()
    }

    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        None
    }
}
