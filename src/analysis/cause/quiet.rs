//! The cause of an error that neither mates nor changes the material.

use shakmaty::Position;

use super::{Branch, Inquiry, Kind, Mistake, Point, Scored, Theme};
use crate::analysis::Lacking;
use crate::board::contrast::{Act, Contrast, WORTH_TELLING, foiled};
use crate::board::deeds::Deed;
use crate::chess::Score;
use crate::chess::openings::Name;
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

/// A reason must weigh this much, and more for each point that the move loses, up to a limit.
const LEAST_WEIGHT: f64 = 20.0;
const WEIGHT_A_POINT: f64 = 1.5;
const WEIGHTY: f64 = 50.0;

impl Inquiry<'_> {
    pub(super) fn quiet(&mut self) -> Result<Point, Lacking> {
        let (played, better) = (self.known_line().clone(), &self.mistake.better);
        let checks = [2, 4, 6]
            .iter()
            .all(|&ply| ply <= played.line.plies() && played.line.at(ply).is_check());
        if checks && played.score == Score::Centipawns(0) {
            return Ok(Point::PerpetualCheck);
        }
        let loss = better.score.loss_to(self.mistake.played.score, self.player().into());
        let Contrast { flaws, conceded, neglected } = Contrast::of(&played.line, &better.line);
        let allowed =
            conceded.first().filter(|(weight, _)| *weight >= WORTH_TELLING).map(|&(_, act)| act);
        let flaws = flaws.into_iter().map(|(weight, it)| (weight, Point::Flawed(it)));
        let conceded = conceded.into_iter().map(|(weight, it)| (weight, Point::Concedes(it)));
        let neglected = neglected.into_iter().map(|(weight, it)| (weight, Point::Neglects(it)));
        let mut points = Vec::from_iter(flaws.chain(conceded).chain(neglected));
        let least = (LEAST_WEIGHT + WEIGHT_A_POINT * loss).min(WEIGHTY);
        // Beside a piece that goes, for all that it is not proved, only threats and their answers are worth a word.
        let is_material = loss >= self.oracle.get(T::SeverityMistake)
            && better.line.outcome(self.player()) - played.line.outcome(self.player()) >= 2;
        points.retain(|(weight, point)| {
            f64::from(*weight) >= least && (!is_material || is_forcing(point))
        });
        points.sort_by_key(|(weight, _)| -weight);

        let may_search = self.pass >= Pass::Confirm || loss >= self.oracle.get(T::SeverityFlag);
        for (_, point) in points {
            if let Point::Concedes(act) = point
                && !self.is_absent(&played, act, may_search)?
            {
                continue;
            }
            // What else the move allows may be told too, if that is proved as well.
            if let Some(act) = allowed
                .filter(|_| self.pass >= Pass::Confirm && !matches!(point, Point::Concedes(_)))
            {
                self.is_absent(&played, act, true)?;
            }
            self.keep(Branch::Played, played);
            return Ok(point);
        }
        Ok(Point::Unknown)
    }

    /// The engine's line, or one about as strong whose reply is a capture that has a name.
    fn known_line(&self) -> &Scored {
        let Mistake { played, others, .. } = self.mistake;
        let is_known = |it: &&Scored| {
            let reply = it.line.step(1).filter(|reply| reply.victim.is_some());
            self.punishes(it)
                && reply
                    .is_some_and(|reply| Name::of(reply.after).is_some_and(|name| name.is_sharp()))
        };
        [played].into_iter().chain(others).find(is_known).unwrap_or(played)
    }

    /// Whether the reply does not work after the better move, on the board or by a search.
    fn is_absent(&mut self, played: &Scored, act: Act, may_search: bool) -> Result<bool, Lacking> {
        let better = &self.mistake.better;
        if act.ply > 1 || foiled(&played.line, &better.line, act.deed).is_some() {
            return Ok(true);
        } else if !may_search {
            return Ok(false);
        }
        let Some(retort) = self.retort(played.line.moves()[1])? else { return Ok(true) };
        let opponent = (!self.player()).into();
        let is_met = better.score.loss_to(retort.score, opponent) >= self.oracle.get(T::SeverityOk);
        if is_met {
            self.keep(Branch::Retort, retort);
        }
        Ok(is_met)
    }
}

fn is_forcing(point: &Point) -> bool {
    let threatens = |deed: Deed| {
        deed.is_defensive()
            || matches!(
                deed,
                Deed::Traps { .. }
                    | Deed::AttacksTwo { .. }
                    | Deed::Pins(_)
                    | Deed::Uncovers { .. }
            )
    };
    let is_about_castling = point.theme() == Theme::KingInCentre;
    point.kind() == Kind::KingSafety && !is_about_castling
        || matches!(point, Point::Concedes(act) | Point::Neglects(act) if threatens(act.deed))
}
