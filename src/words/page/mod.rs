//! Drafts the text of a page.

mod cast;
mod position;

use shakmaty::{Chess, Move, Position, Square};

use self::cast::Cast;
pub use self::position::{PositionCase, draft_position};
use super::account::{Account, Claim, Part};
use super::english::{Exception, Headline, Moral, Reader, Telling, Voice};
use crate::analysis::cause::{Branch, Cause, Point, Scored};
use crate::board::contrast::Act;
use crate::board::line::Line;
use crate::board::pieces;
use crate::facts::{Check, Class, Counted, Kind, Thread, limits};

/// One page's mistake.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub position: &'a Chess,
    pub last_move: Option<Move>,
    pub cause: &'a Cause,
    pub class: Class,
    pub kind: Kind,
    pub thread: Thread,
    pub also_good: Option<Move>,
    /// Only then may the text call the move usual.
    pub usual: bool,
    /// The games in which the player made the mistake.
    pub games: usize,
    /// Those of them in which the player chose another move, and missed the same better one.
    pub other_moves: usize,
    /// Whether the reader is the player's opponent, who wants to punish the mistake.
    pub scout: bool,
    pub rating: Option<u16>,
    /// In how many other positions the player made the same mistake.
    pub related: usize,
    /// Look-alike positions in which the same move was fine.
    pub harmless: &'a [Chess],
    pub drill: Option<DrillCase<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct DrillCase<'a> {
    /// From the answer on.
    pub answer: &'a Scored,
    pub last_move: Option<Move>,
}

/// A page's text, each field within [`limits`].
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub title: String,
    pub idea: String,
    pub pattern: String,
    pub counted: Counted,
    pub rule: String,
    pub lesson: String,
    pub question: Option<String>,
    pub answer_text: Option<String>,
    /// At most three.
    pub key_squares: Vec<Square>,
    /// The opponent's threats, as at most two arrows on the diagram.
    pub threats: Vec<(Square, Square)>,
    pub check: Check,
}

/// None if the cause is not one of that position.
pub fn draft(case: &Case) -> Option<Draft> {
    let account = Account::against(case.position, case.last_move, case.cause, case.class);
    let (played, better) = (account.line(Branch::Played)?, account.line(Branch::Better)?);
    let voice = Voice::new(case.position.turn(), Reader { rating: case.rating, is_player: true });
    let voice = if case.scout { voice.scouting() } else { voice };

    let point = point(case, &account);
    let cast = Cast::of(&account, point)?;
    let (subject, mover) = (cast.subject, played.step(0)?.was);
    let is_automatic = case.thread == Thread::Played && case.related > 0;
    let moral = Moral { account: &account, point, subject, mover, is_automatic };
    let Headline { title, rule, lesson } = voice.headline(&moral)?;

    let is_spread =
        (2..case.games).contains(&case.other_moves) && 4 * case.other_moves >= case.games;
    let other_moves = is_spread.then(|| voice.other_moves(better, case.other_moves, case.games));
    let mut idea = Vec::from_iter((case.kind == Kind::Drift).then(|| (3, voice.drift())));
    let told = voice.sentences(&account, Telling { is_usual: case.usual, ..Telling::default() });
    idea.extend(
        told.into_iter()
            .map(|(part, text)| (u8::from(!matches!(part, Part::Fault | Part::Better)), text)),
    );
    idea.extend(case.also_good.map(|other| (4, voice.also_good(better, other))));
    idea.extend(other_moves.clone().map(|text| (2, text)));

    let similar =
        (case.related > 0).then(|| voice.similar(case.thread, [played, better], case.related));
    let exception = exception(case, &account, played, &cast).map(|it| voice.exception(played, it));
    let signs = if account.theory().is_some() { &[] } else { &cast.pieces[..] };
    let pattern = [(0, voice.signal(&account, signs)), (1, similar.clone()), (2, exception)];

    let answer = case.drill.map(|it| Account::in_favour(it.answer.clone(), it.last_move, true));
    Some(Draft {
        title,
        idea: fit(idea, limits::IDEA),
        pattern: fit(
            pattern.into_iter().filter_map(|(rank, text)| Some((rank, text?))).collect(),
            limits::PATTERN,
        ),
        counted: Counted {
            other_moves: other_moves.unwrap_or_default(),
            similar: similar.unwrap_or_default(),
        },
        rule,
        lesson,
        question: answer.as_ref().and_then(|answer| voice.question(played, answer)),
        answer_text: (case.drill.and_then(|drill| voice.punishment(&account, &drill.answer.line)))
            .or_else(|| voice.answer(answer.as_ref()?)),
        key_squares: cast.key_squares,
        threats: cast.threats,
        check: statements_check([Some(&account), answer.as_ref()].into_iter().flatten()),
    })
}

fn statements_check<'a>(accounts: impl IntoIterator<Item = &'a Account>) -> Check {
    let [held, unsaid] = (accounts.into_iter())
        .fold([0, 0], |[held, unsaid], it| [held + it.statements.len(), unsaid + it.unsaid]);
    let detail = format!(
        "{held} drafted statements hold on their boards and by the engine's scores; {unsaid} more did not, and are left unsaid"
    );
    Check { name: "statements".to_owned(), passed: true, detail }
}

/// What the page teaches: its cause, if what tells of that has held.
fn point(case: &Case, account: &Account) -> Point {
    let better = account.part(Part::Better).find_map(|(it, line)| match it.claim {
        Claim::Does(deed) if it.branch == Branch::Better => {
            Some(Act { ply: it.ply, by: line.step(it.ply)?.piece, deed })
        }
        _ => None,
    });
    let by_better = better.map_or(Point::Unknown, Point::Neglects);
    let says =
        |part, claim: &dyn Fn(&Claim) -> bool| account.part(part).any(|(it, _)| claim(&it.claim));

    let point = case.cause.point;
    let has_held = match point {
        Point::Loses { .. } | Point::Mated => says(Part::Punishment, &Claim::is_win),
        Point::Misses(_) | Point::MissedMate => says(Part::Better, &Claim::is_win),
        Point::Flawed(flaw) => says(Part::Fault, &|it| *it == Claim::Has(flaw)),
        Point::Concedes(act) => says(Part::Punishment, &|it| *it == Claim::Does(act.deed)),
        Point::Neglects(act) => says(Part::Better, &|it| *it == Claim::Does(act.deed)),
        Point::Stalemate | Point::PerpetualCheck | Point::Drawn(_) => true,
        Point::Unknown => false,
    };
    // A fault of one move is not the lesson of games that mostly had others, unless it costs a piece.
    let is_grave =
        point.kind().is_mate() || matches!(point, Point::Loses { win, .. } if !win.is_slight());
    let is_beside =
        2 * case.other_moves > case.games && point.branch() == Branch::Played && !is_grave;
    if has_held && !is_beside || account.theory().is_some() { point } else { by_better }
}

/// What the nearest position in which the move was fine lacks, of what its punishment needs.
fn exception(case: &Case, account: &Account, played: &Line, cast: &Cast) -> Option<Exception> {
    let (step, reply) = (
        played.step(0)?,
        played
            .step(1)
            .filter(|_| account.has(Part::Punishment) && 2 * case.other_moves <= case.games)?,
    );
    case.harmless.iter().find_map(|there| {
        let after = pieces::after(there, pieces::same_move(there, step.played)?);
        let mut lacking = cast.pieces.iter().filter(|piece| !piece.stands_on(there.board()));
        match (lacking.next(), lacking.next()) {
            (Some(&piece), None) if piece != cast.subject => Some(Exception::Piece(piece)),
            _ => pieces::same_move(&after, reply.played).is_none().then_some(Exception::Reply),
        }
    })
}

/// Joins sentences, leaving out the least needed (the highest rank, then the last) until they fit.
fn fit(mut sentences: Vec<(u8, String)>, limit: usize) -> String {
    loop {
        let text = sentences.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ");
        let spare = (0..sentences.len()).max_by_key(|&index| sentences[index].0);
        match spare {
            Some(spare) if text.chars().count() > limit => sentences.remove(spare),
            _ => return text,
        };
    }
}
