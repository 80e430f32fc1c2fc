//! The findings whose trends `pirc progress` lists: the printed ones, and the costliest of the past.

use serde::{Deserialize, Serialize};

use super::encounters::Encounters;
use super::findings::Finding;
use super::publish::Published;
use super::weigh::Weighed;
use super::{Lacking, Oracle, all, trend};
use crate::facts::Trend;
use crate::rules::Threshold as T;
use crate::rules::budgets::Pass;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Followed {
    pub finding: Finding,
    pub trend: Trend,
}

/// The findings without a page, each unlike the others and the printed ones.
pub fn unprinted(
    oracle: &dyn Oracle,
    encounters: &Encounters,
    found: &[Finding],
    published: &Published,
) -> Result<Vec<Followed>, Lacking> {
    // Scores fade with age, and a habit that was broken long ago is the best news of all.
    let cost = |finding: &Finding| {
        let cap = oracle.get(T::ScoreLossCap);
        finding.members.iter().map(|member| member.verdict.loss.min(cap)).sum::<f64>()
    };
    let was_rejected = |finding: &Finding, is_fixed: bool| {
        (published.rejections.iter())
            .any(|rejection| rejection.finding == finding.id && rejection.is_fixed() == is_fixed)
    };
    let mut field: Vec<&Finding> = (found.iter())
        .filter(|finding| finding.is_one_idea() && finding.barred.is_none())
        .filter(|finding| !was_rejected(finding, false))
        .collect();
    field.sort_by(|a, b| {
        was_rejected(b, true).cmp(&was_rejected(a, true)).then(cost(b).total_cmp(&cost(a)))
    });

    let mut listed: Vec<&Finding> = published.proofs.iter().map(|proof| &proof.finding).collect();
    for finding in field {
        if listed.len() < published.proofs.len() + oracle.count(T::TrendFindings)
            && listed.iter().all(|other| !finding.repeats(oracle, other))
        {
            listed.push(finding);
        }
    }
    let followed = all(listed[published.proofs.len()..].iter().map(|&finding| {
        // A build confirms only what might be printed.
        let position = finding.head.position();
        let Some(played) = finding.head.choice.played.to_move(&position) else { return Ok(None) };
        if Weighed::new(oracle, &position, played, Pass::Confirm)?.loss()
            < oracle.get(T::SeveritySlip)
        {
            return Ok(None);
        }
        let trend = trend::follow(oracle, encounters, finding)?;
        Ok(Some(Followed { finding: finding.clone(), trend }))
    }))?;
    Ok(followed.into_iter().flatten().collect())
}
