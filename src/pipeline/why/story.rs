//! What the last build did to an artefact, and why.

use super::cause::Comparison;
use super::{Inquiry, Line, Subject};
use crate::base::hash::ContentHash;
use crate::base::phrase::count;
use crate::pipeline::graph::history::{Build, Written};

impl Subject {
    fn content(&self, build: &Build) -> Option<ContentHash> {
        let trace = build.traces.get(&self.node)?;
        self.file.as_ref().map_or(Some(trace.result), |file| trace.files.get(file).copied())
    }
}

pub(super) fn tell(inquiry: &Inquiry, subject: &Subject) -> Vec<Line> {
    let mut builds = inquiry.builds(&subject.node);
    let Some(mut new) = builds.next() else { return Vec::new() };
    let name = &subject.name;
    let Some(mut old) = builds.next() else {
        let why = if new.upgraded {
            "was rebuilt because pirc itself was upgraded"
        } else {
            "was built for the first time"
        };
        return vec![Line::leaf(format!("{name} {why}."))];
    };
    let compare =
        |old: &Build, new: &Build| Comparison::new(old, new, inquiry).causes(&subject.node);
    if subject.content(&new).is_none() {
        return vec![Line::new(format!("{name} is no longer made, because"), compare(&old, &new))];
    }
    if subject.content(&old) != subject.content(&new) {
        let verb = if new.ran.contains(&subject.node) {
            "was rebuilt"
        } else {
            "came back from the store, as an earlier build made it,"
        };
        return vec![Line::new(format!("{name} {verb} because"), compare(&old, &new))];
    }

    let cut_off = Comparison::new(&old, &new, inquiry).cut_offs(&subject.node);
    let mut paragraphs = vec![match subject.file.as_ref().and_then(|file| new.written.get(file)) {
        Some(Written::WasAltered) => Line::new(
            format!("{name} came back from the store because"),
            vec![Line::leaf("the file had been altered")],
        ),
        Some(_) => Line::new(
            format!("{name} came back from the store because"),
            vec![Line::leaf("the file had been deleted")],
        ),
        None if cut_off.is_empty() => {
            Line::leaf(format!("{name} was not rebuilt: nothing that it depends on had changed."))
        }
        None => {
            Line::new(format!("{name} was not rebuilt: a change stopped short of it."), cut_off)
        }
    }];
    for (ago, older) in (1..).zip(builds) {
        (new, old) = (old, older);
        if subject.content(&old) != subject.content(&new) {
            paragraphs.push(Line::new(
                format!("It last changed {} before that, because", count(ago, "build")),
                compare(&old, &new),
            ));
            break;
        }
    }
    paragraphs
}
