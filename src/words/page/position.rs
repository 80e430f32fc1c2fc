//! Drafts a page that is about a position, or about the line that leads to it.

use shakmaty::{Move, Position};

use super::{Case, Draft, draft, fit, statements_check};
use crate::analysis::cause::Scored;
use crate::facts::{Counted, limits};
use crate::words::account::Account;
use crate::words::english::{Headline, PoorLine, Reader, Telling, Voice};

#[derive(Clone, Copy, Debug)]
pub struct PositionCase<'a> {
    /// From the recommended move on.
    pub better: &'a Scored,
    pub last_move: Option<Move>,
    pub also_good: Option<Move>,
    pub scout: bool,
    pub rating: Option<u16>,
    /// The opening's.
    pub name: Option<&'a str>,
    pub mistake: Option<Case<'a>>,
    pub poor: Option<PoorLine>,
}

pub fn draft_position(case: &PositionCase) -> Draft {
    let better = &case.better.line;
    let voice = Voice::new(better.at(0).turn(), Reader { rating: case.rating, is_player: true });
    let voice = if case.scout { voice.scouting() } else { voice };
    let in_favour = || {
        let account = Account::in_favour(case.better.clone(), case.last_move, true);
        let Headline { title, rule, lesson } = voice.position_headline(better);
        let also = case.also_good.map(|other| (1, voice.also_good(better, other)));
        let idea = [(0, voice.tell(&account, Telling::default()))].into_iter().chain(also);
        Draft {
            title,
            idea: fit(idea.collect(), limits::IDEA),
            pattern: String::new(),
            counted: Counted::default(),
            rule,
            lesson,
            question: None,
            answer_text: None,
            key_squares: Vec::new(),
            threats: Vec::new(),
            check: statements_check([&account]),
        }
    };
    let about_moves = case.mistake.as_ref().and_then(draft).unwrap_or_else(in_favour);
    let Some(poor) = &case.poor else { return about_moves };
    let Headline { title, rule, lesson } = voice.poor_headline(case.name, better, poor);
    let mut idea = voice.poor_line((better, case.better.score), poor);
    idea.push((1, about_moves.idea.clone()));
    Draft { title, rule, lesson, idea: fit(idea, limits::IDEA), ..about_moves }
}
