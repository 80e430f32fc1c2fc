//! Renders the fact table: the brochure with its pictures, and the study.
//!
//! Nothing here reads a file, a clock or the network, so equal inputs give equal bytes.

mod annotated;
mod binder;
mod frames;
mod lines;
mod overflow;
pub mod pieces;
mod preparation;
#[cfg(test)]
mod sample;
#[cfg(test)]
mod sample_games;
mod study;
#[cfg(test)]
mod tests;
mod world;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use typst::foundations::{Smart, Value};
use typst_layout::{Page, PagedDocument};
use typst_pdf::PdfOptions;
use typst_render::RenderOptions;
use typst_svg::SvgOptions;

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::ContentHash;
use crate::facts::Facts;
pub use annotated::annotated;
pub use binder::{Brochure, binder};
pub use preparation::preparation;
pub use study::study;
pub use world::Files;

/// The built-in template, as each file's name and text.
pub const TEMPLATE: &[(&str, &str)] = &[
    ("theme.typ", include_str!("../../../brochure/theme.typ")),
    ("brochure.typ", include_str!("../../../brochure/brochure.typ")),
    ("board.typ", include_str!("../../../brochure/board.typ")),
    ("charts.typ", include_str!("../../../brochure/charts.typ")),
    ("cover.typ", include_str!("../../../brochure/cover.typ")),
    ("statistics.typ", include_str!("../../../brochure/statistics.typ")),
    ("position.typ", include_str!("../../../brochure/position.typ")),
    ("sections.typ", include_str!("../../../brochure/sections.typ")),
    ("record.typ", include_str!("../../../brochure/record.typ")),
    ("repertoire.typ", include_str!("../../../brochure/repertoire.typ")),
    ("tree.typ", include_str!("../../../brochure/tree.typ")),
    ("pages.typ", include_str!("../../../brochure/pages.typ")),
    ("losses.typ", include_str!("../../../brochure/losses.typ")),
    ("answers.typ", include_str!("../../../brochure/answers.typ")),
    ("weakness.typ", include_str!("../../../brochure/weakness.typ")),
    ("review.typ", include_str!("../../../brochure/review.typ")),
    ("figures.typ", include_str!("../../../brochure/figures.typ")),
    ("worksheet.typ", include_str!("../../../brochure/worksheet.typ")),
];

/// Where the brochure and its charts begin.
pub const BROCHURE_FILES: [&str; 2] = ["brochure.typ", "figures.typ"];
pub const WORKSHEET_FILE: &str = "worksheet.typ";
pub const REVIEW_FILE: &str = "review.typ";

const PAGE_PPI: u16 = 100;
const ONE_PAGER_PPI: u16 = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    pub pdf: Vec<u8>,
    /// Every page as a PNG.
    pub pages: Vec<Vec<u8>>,
    /// For each of `pages`, the key under which `drawn` may offer it again.
    pub page_keys: Vec<ContentHash>,
    pub pagination: Pagination,
    /// The first page as a PNG that is fine enough to print.
    pub one_pager: Vec<u8>,
    pub one_pager_key: ContentHash,
    /// The file stem and the SVG of every chart.
    pub figures: Vec<(String, String)>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pagination {
    pub pages: usize,
    /// Where each weakness and position is printed, by its id, counting from 1.
    pub numbers: BTreeMap<String, usize>,
}

/// Prints the brochure.
///
/// `template` is the project's `brochure/` folder, by paths within it such as `theme.typ`; it is
/// laid over [`TEMPLATE`]. `drawn` may return a PNG that an earlier call made under the same key,
/// which saves drawing it. It is only called on the caller's thread.
pub fn brochure(
    facts: &Facts,
    template: &BTreeMap<String, Vec<u8>>,
    drawn: &dyn Fn(ContentHash) -> Option<Vec<u8>>,
) -> Result<Printed> {
    let files = Files::new(facts, template)?;
    // A layout keeps only one core busy.
    let mut charts = Err(Diagnostic::new("the charts were not laid out"));
    let (document, mut warnings) = rayon::in_place_scope(|scope| {
        scope.spawn(|_| charts = files.compile(BROCHURE_FILES[1]));
        lay_out(facts, &files)
    })?;
    let first = document.pages().first().ok_or_else(|| Diagnostic::new("the brochure is empty"))?;
    let mut pictures: Vec<_> =
        document.pages().iter().map(|page| Picture::new(page, PAGE_PPI, drawn)).collect();
    let mut one_pager = Picture::new(first, ONE_PAGER_PPI, drawn);
    let (pdf, drawing) = rayon::join(
        || pdf(&document, &files),
        || rayon::iter::once(&mut one_pager).chain(&mut pictures).try_for_each(Picture::draw),
    );
    let (charts, chart_warnings) = charts?;
    for warning in chart_warnings {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    drawing?;

    // Typst remembers layouts between calls, which would grow without end under `--watch`.
    typst::comemo::evict(4);
    Ok(Printed {
        pdf: pdf?,
        page_keys: pictures.iter().map(|picture| picture.key).collect(),
        pages: pictures.into_iter().filter_map(|picture| picture.png).collect(),
        pagination: pagination(&document),
        one_pager_key: one_pager.key,
        one_pager: one_pager.png.unwrap_or_default(),
        figures: figures(&charts),
        warnings,
    })
}

/// The PDF of a worksheet or a review, which begins in the file `main`.
pub fn document(files: &Files, main: &str) -> Result<Vec<u8>> {
    pdf(&files.compile(main)?.0, files)
}

/// The brochure's pages, all of which fit, and the warnings about them.
fn lay_out(facts: &Facts, files: &Files) -> Result<(PagedDocument, Vec<Diagnostic>)> {
    let (document, mut warnings) = files.compile(BROCHURE_FILES[0])?;
    overflow::check(facts, &document)?;
    warnings.extend(frames::missing_glyphs(document.pages()));
    if !facts.weaknesses.is_empty() && frames::marks(&document, "part").is_empty() {
        warnings.push(
            Diagnostic::new("your copy of the template prints none of the weaknesses")
                .hint("delete brochure/brochure.typ and brochure/cover.typ to get the built-in ones, or set `whole_games = false` in pirc.toml"),
        );
    }
    Ok((document, warnings))
}

fn pdf(document: &PagedDocument, files: &Files) -> Result<Vec<u8>> {
    let options = PdfOptions { timestamp: None, ident: Smart::Auto, ..PdfOptions::default() };
    typst_pdf::pdf(document, &options).map_err(|errors| files.first_error(&errors))
}

fn pagination(document: &PagedDocument) -> Pagination {
    let marks = ["part", "position"].into_iter().flat_map(|label| frames::marks(document, label));
    let numbers = marks.filter_map(|(page, id)| Some((id.cast().ok()?, page))).collect();
    Pagination { pages: document.pages().len(), numbers }
}

/// Each page of `figures.typ` that names itself with a `<figure>` mark.
fn figures(charts: &PagedDocument) -> Vec<(String, String)> {
    let is_stem = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
    };
    (frames::marks(charts, "figure").into_iter())
        .filter_map(|(page, name)| match name {
            Value::Str(name) if is_stem(&name) => {
                let page = charts.pages().get(page - 1)?;
                Some((name.to_string(), typst_svg::svg(page, &SvgOptions::default())))
            }
            _ => None,
        })
        .collect()
}

/// A page on its way to being a PNG.
struct Picture<'a> {
    page: &'a Page,
    ppi: u16,
    key: ContentHash,
    png: Option<Vec<u8>>,
}

impl<'a> Picture<'a> {
    fn new(page: &'a Page, ppi: u16, drawn: &dyn Fn(ContentHash) -> Option<Vec<u8>>) -> Self {
        let key = frames::key(page, ppi);
        Self { page, ppi, key, png: drawn(key) }
    }

    fn draw(&mut self) -> Result<()> {
        if self.png.is_some() {
            return Ok(());
        }
        // An edited template can ask for a page whose pixels would not fit in memory.
        let size = self.page.frame.size();
        if size.x.max(size.y).to_cm() > 120.0 {
            return Err(Diagnostic::new("a page of the brochure is too large to draw")
                .hint("keep the pages in brochure/ within 120 cm"));
        }
        let pixel_per_pt = (f64::from(self.ppi) / 72.0).into();
        let options = RenderOptions { pixel_per_pt, ..RenderOptions::default() };
        let png = (typst_render::render(self.page, &options).encode_png())
            .map_err(|error| Diagnostic::new(format!("cannot draw a page: {error}")))?;
        self.png = Some(png);
        Ok(())
    }
}
