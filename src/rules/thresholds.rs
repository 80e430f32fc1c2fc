//! The keys of `rules/thresholds.toml`. A new threshold is a line there and a line here.

use serde::{Deserialize, Serialize};

use super::numbers::{Allowed, Numbers};
use super::source::Source;
use crate::base::diagnostic::Result;

pub const FILE: &str = "rules/thresholds.toml";
pub const DEFAULTS: &str = include_str!("../../rules/thresholds.toml");

const CHANCES: Allowed = Allowed::Real(0.0, 100.0);
const SHARE: Allowed = Allowed::Real(0.0, 1.0);
const FACTOR: Allowed = Allowed::Real(0.0, 10.0);
const SECONDS: Allowed = Allowed::Real(0.0, 3600.0);
const SPAN: Allowed = Allowed::Real(1.0, 10_000.0);
const CENTIPAWNS: Allowed = Allowed::Whole(0, 1000);
const POSITION: Allowed = Allowed::Whole(0, 400);
const DEPTH: Allowed = Allowed::Whole(1, 99);
const COUNT: Allowed = Allowed::Whole(1, 1_000_000);
const PAGES: Allowed = Allowed::Whole(1, 10);
const UP_TO_SIX: Allowed = Allowed::Whole(0, 6);
const FEW: Allowed = Allowed::Whole(0, 32);

macro_rules! thresholds {
    ($($name:ident = $key:literal in $allowed:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Threshold { $($name),* }

        impl Threshold {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }

        const KEYS: &[(&str, Allowed)] = &[$(($key, $allowed)),*];
    };
}

thresholds! {
    SeverityOk = "severity.ok" in CHANCES,
    SeveritySlip = "severity.slip" in CHANCES,
    SeverityFlag = "severity.flag" in CHANCES,
    SeverityLateAfter = "severity.late_after" in POSITION,
    SeverityLateFlag = "severity.late_flag" in CHANCES,
    SeverityInaccuracy = "severity.inaccuracy" in CHANCES,
    SeverityMistake = "severity.mistake" in CHANCES,
    SeverityBlunder = "severity.blunder" in CHANCES,
    DepthSettledCp = "depth.settled_cp" in CENTIPAWNS,
    DepthSeenShare = "depth.seen_share" in SHARE,
    DepthEasy = "depth.easy" in DEPTH,
    DepthMedium = "depth.medium" in DEPTH,
    DepthHard = "depth.hard" in DEPTH,
    DepthMediumWeight = "depth.medium_weight" in SHARE,
    DepthHardWeight = "depth.hard_weight" in SHARE,
    DepthBeyondWeight = "depth.beyond_weight" in SHARE,
    CategoryStableDepth = "category.stable_depth" in DEPTH,
    CategoryStableCp = "category.stable_cp" in CENTIPAWNS,
    CategoryJumpCp = "category.jump_cp" in CENTIPAWNS,
    CategoryTacticDepth = "category.tactic_depth" in DEPTH,
    CategoryEngineOnlyBelow = "category.engine_only_below" in CHANCES,
    CauseBorneOutCp = "cause.borne_out_cp" in CENTIPAWNS,
    CauseReplyShare = "cause.reply_share" in SHARE,
    CauseShortMate = "cause.short_mate" in DEPTH,
    ClockPremoveS = "clock.premove_s" in SECONDS,
    ClockLowS = "clock.low_s" in SECONDS,
    ClockMouseslipLoss = "clock.mouseslip_loss" in CHANCES,
    MovesFamiliarGames = "moves.familiar_games" in COUNT,
    MovesLatelyGames = "moves.lately_games" in COUNT,
    MovesPunishedShare = "moves.punished_share" in SHARE,
    FindingsLastPosition = "findings.last_position" in POSITION,
    FindingsPreparedLoss = "findings.prepared_loss" in CHANCES,
    FindingsTheoryScore = "findings.theory_score" in SHARE,
    FindingsLinePosition = "findings.line_position" in POSITION,
    FindingsEarlyLinePosition = "findings.early_line_position" in POSITION,
    FindingsConfidentGames = "findings.confident_games" in COUNT,
    ErrorGames = "error.games" in COUNT,
    ErrorSlips = "error.slips" in COUNT,
    ErrorSingleLoss = "error.single_loss" in CHANCES,
    ErrorSingleReached = "error.single_reached" in COUNT,
    HabitReached = "habit.reached" in COUNT,
    HabitGap = "habit.gap" in CHANCES,
    PatternGames = "pattern.games" in COUNT,
    PatternPositions = "pattern.positions" in COUNT,
    PatternReached = "pattern.reached" in COUNT,
    PatternQuietBelow = "pattern.quiet_below" in CHANCES,
    PatternPieces = "pattern.men" in FEW,
    PatternMoveGames = "pattern.move_games" in COUNT,
    PatternHarmlessPieces = "pattern.harmless_men" in FEW,
    PatternExactShare = "pattern.exact_share" in SHARE,
    PatternAdviceWithin = "pattern.advice_within" in CHANCES,
    PatternAdviceSaves = "pattern.advice_saves" in SHARE,
    DriftFrom = "drift.from" in POSITION,
    DriftTo = "drift.to" in POSITION,
    DriftGain = "drift.gain" in CHANCES,
    DriftEndsAt = "drift.ends_at" in CHANCES,
    DriftWorstMove = "drift.worst_move" in CHANCES,
    DriftGames = "drift.games" in COUNT,
    DriftShare = "drift.share" in SHARE,
    DriftDeviation = "drift.deviation" in CHANCES,
    ScoreLossCap = "score.loss_cap" in CHANCES,
    ScoreShallowError = "score.shallow_error" in CHANCES,
    ScoreDeepError = "score.deep_error" in CHANCES,
    ScoreAlikeWeight = "score.alike_weight" in SHARE,
    ScoreGamesDoubt = "score.games_doubt" in CHANCES,
    ScoreResultsDoubt = "score.results_doubt" in CHANCES,
    ScoreHalfLifeMonths = "score.half_life_months" in SPAN,
    ScoreLeastRecency = "score.least_recency" in SHARE,
    ScoreOpponentSpan = "score.opponent_span" in SPAN,
    ScoreOpponentLeast = "score.opponent_least" in FACTOR,
    ScoreOpponentMost = "score.opponent_most" in FACTOR,
    ScoreDoubtfulWeight = "score.doubtful_weight" in SHARE,
    ScoreLowClockWeight = "score.low_clock_weight" in SHARE,
    ScoreTeachPlan = "score.teach_plan" in FACTOR,
    ScoreTeachTactic = "score.teach_tactic" in FACTOR,
    ScoreTeachEngineOnly = "score.teach_engine_only" in FACTOR,
    ScoreOftenReached = "score.often_reached" in COUNT,
    ScoreOftenBonus = "score.often_bonus" in FACTOR,
    ScoreCurrentGames = "score.current_games" in COUNT,
    ScoreCurrentDoubt = "score.current_doubt" in SPAN,
    ScoreCurrentMost = "score.current_most" in FACTOR,
    ScoreNoviceRating = "score.novice_rating" in SPAN,
    ScoreNoviceWeight = "score.novice_weight" in SHARE,
    ScoreDriftWeight = "score.drift_weight" in SHARE,
    ScoreThemeWeight = "score.theme_weight" in SHARE,
    SelectionPages = "selection.pages" in PAGES,
    SelectionMostPages = "selection.most_pages" in PAGES,
    SelectionLeastPages = "selection.least_pages" in FEW,
    SelectionLeastWorth = "selection.least_worth" in SHARE,
    SelectionHold = "selection.hold" in FACTOR,
    SelectionLikenessPenalty = "selection.likeness_penalty" in SHARE,
    SelectionSameAdvice = "selection.same_advice" in SHARE,
    SelectionFollows = "selection.follows" in SHARE,
    SelectionSameLine = "selection.same_line" in SHARE,
    SelectionSameSystemAndTheme = "selection.same_system_and_theme" in SHARE,
    SelectionSameTheme = "selection.same_theme" in SHARE,
    SelectionSameSystem = "selection.same_system" in SHARE,
    SelectionSameFamily = "selection.same_family" in SHARE,
    SelectionOverlap = "selection.overlap" in SHARE,
    SelectionFamilyShare = "selection.family_share" in SHARE,
    SelectionFamilyPages = "selection.family_pages" in FEW,
    SelectionSystemPages = "selection.system_pages" in FEW,
    SelectionDriftPages = "selection.drift_pages" in FEW,
    SelectionAlternates = "selection.alternates" in FEW,
    LinesMain = "lines.main" in FEW,
    LinesGames = "lines.games" in COUNT,
    LinesPages = "lines.pages" in UP_TO_SIX,
    LinesPoorGames = "lines.poor_games" in COUNT,
    LinesPoorBy = "lines.poor_by" in SHARE,
    LinesPoorErrors = "lines.poor_errors" in FACTOR,
    LinesPreparedGames = "lines.prepared_games" in COUNT,
    ScoutUnfitWeight = "scout.unfit_weight" in SHARE,
    ScoutSafeAt = "scout.safe_at" in CHANCES,
    TrendRecentShare = "trend.recent_share" in SHARE,
    TrendRecentGames = "trend.recent_games" in COUNT,
    TrendChances = "trend.chances" in COUNT,
    TrendLuck = "trend.luck" in SHARE,
    TrendImproving = "trend.improving" in SHARE,
    TrendExpected = "trend.expected" in CHANCES,
    TrendPieces = "trend.men" in FEW,
    TrendPositions = "trend.positions" in COUNT,
    TrendFindings = "trend.findings" in FEW,
    WeaknessBetterAt = "weakness.better_at" in CHANCES,
    WeaknessFastShare = "weakness.fast_share" in SHARE,
    WeaknessInHandShare = "weakness.in_hand_share" in SHARE,
    WeaknessShortShare = "weakness.short_share" in SHARE,
    WeaknessHoldsAt = "weakness.holds_at" in CHANCES,
    WeaknessLuck = "weakness.luck" in SHARE,
    WeaknessErrors = "weakness.errors" in COUNT,
    WeaknessRatio = "weakness.ratio" in FACTOR,
    WeaknessCostShare = "weakness.cost_share" in SHARE,
    WeaknessCostRate = "weakness.cost_rate" in CHANCES,
    WeaknessOverlap = "weakness.overlap" in SHARE,
    WeaknessPages = "weakness.pages" in UP_TO_SIX,
    WeaknessPersonalPages = "weakness.personal_pages" in UP_TO_SIX,
    WeaknessExercises = "weakness.exercises" in UP_TO_SIX,
    WeaknessAnswerGap = "weakness.answer_gap" in CHANCES,
    WeaknessMonthGames = "weakness.month_games" in COUNT,
    WeaknessTrendGames = "weakness.trend_games" in COUNT,
    VerifySecondWithinCp = "verify.second_within_cp" in CENTIPAWNS,
    VerifyLeastLoss = "verify.least_loss" in CHANCES,
    VerifyDrillGap = "verify.drill_gap" in CHANCES,
    VerifyBetterCp = "verify.better_cp" in CENTIPAWNS,
    VerifyEqualCp = "verify.equal_cp" in CENTIPAWNS,
    StatisticsWorsePosition = "statistics.worse_position" in POSITION,
    StatisticsWorseAt = "statistics.worse_at" in CHANCES,
    StatisticsRatingBand = "statistics.rating_band" in SPAN,
    StatisticsVerdictGames = "statistics.verdict_games" in COUNT,
    StatisticsShakyShare = "statistics.shaky_share" in SHARE,
    StatisticsTroubleShare = "statistics.trouble_share" in SHARE,
}

impl Threshold {
    pub fn key(self) -> &'static str {
        KEYS[self as usize].0
    }
}

/// A value for every threshold.
#[derive(Clone, Debug, PartialEq)]
pub struct Thresholds(Vec<f64>);

impl Thresholds {
    /// The user's file, laid over the built-in one.
    pub fn read(user: Option<&Source>) -> Result<Self> {
        let allowed = |key: &str| KEYS.iter().find(|known| known.0 == key).map(|known| known.1);
        let numbers = Numbers::read(&Source::new(FILE, DEFAULTS), user, &allowed)?;
        Ok(Self(KEYS.iter().map(|(key, _)| numbers.get(key)).collect()))
    }

    pub fn value(&self, threshold: Threshold) -> f64 {
        self.0[threshold as usize]
    }
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;

    fn check_error(text: &str, expected: Expect) {
        let error = Thresholds::read(Some(&Source::new(FILE, text))).unwrap_err();
        expected.assert_eq(&error.to_string());
    }

    #[test]
    fn a_key_that_is_left_out_takes_its_default() {
        let read = Thresholds::read(Some(&Source::new(FILE, "[severity]\nflag = 10.5"))).unwrap();
        assert_eq!(read.value(Threshold::SeverityFlag), 10.5);
        assert_eq!(read.value(Threshold::SeverityBlunder), 25.0);
    }

    #[test]
    fn an_unknown_key_names_the_nearest() {
        check_error(
            "[severity]\n\nflg = 10",
            expect![[r#"
            unknown key `severity.flg`
              --> rules/thresholds.toml:3:1
              hint: the nearest known key is `severity.flag`"#]],
        );
    }

    #[test]
    fn a_value_out_of_range_is_refused_at_its_line() {
        check_error(
            "[selection]\npages = 2.5",
            expect![[r#"
                `selection.pages` must be a whole number from 1 to 10
                  --> rules/thresholds.toml:2:9
                  hint: correct it, or delete the line to get the built-in value"#]],
        );
        check_error(
            "severity.flag = nan",
            expect![[r#"
                `severity.flag` must be a number from 0 to 100
                  --> rules/thresholds.toml:1:17
                  hint: correct it, or delete the line to get the built-in value"#]],
        );
        check_error(
            "severity.flag = \"ten\"",
            expect![[r#"
                `severity.flag` must be a number from 0 to 100
                  --> rules/thresholds.toml:1:17
                  hint: remove its quotes, or delete the line to get the built-in value"#]],
        );
    }
}
