use super::*;
use crate::analysis::findings::score::Breakdown;

/// What Black loses as White goes from level to +1.50, by Lichess's curve, less a shallow search's error.
const LOSS: f64 = 13.467 - 2.0;

fn score(all: &[Played]) -> Breakdown {
    Archive::new("", all).found().into_iter().find(|it| it.head.san == "f6").unwrap().score
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 0.02, "{value} is not {expected}");
}

#[test]
fn the_weight_is_the_sum_of_the_losses_each_capped() {
    assert_near(score(&[DAMIANO; 3]).weight, 3.0 * LOSS);
    assert_near(score(&[Played { answer: ("Nxe5", 900), ..DAMIANO }; 3]).weight, 60.0);
}

#[test]
fn a_game_counts_half_after_six_months_and_never_less_than_a_fifth() {
    let with = |date| score(&[Played { date, ..DAMIANO }, DAMIANO]).weight / LOSS;
    assert_near(with("2024.12.01"), 1.5);
    assert_near(with("2015.01.01"), 1.2);
}

#[test]
fn results_count_once_there_are_games_enough_to_believe_them() {
    let won_to_lost = |games| {
        let won = vec![Played { result: "0-1", ..DAMIANO }; games];
        score(&won).total / score(&vec![DAMIANO; games]).total
    };
    assert_near(won_to_lost(2), 17.0 / 19.0);
    assert_near(won_to_lost(30), 9.0 / 15.0);
}

#[test]
fn few_games_count_for_less_and_a_common_position_for_a_fifth_more() {
    let [four, five] = [4, 5].map(|games| score(&vec![DAMIANO; games]));
    assert_eq!([four.sure, five.sure], [4.0 / 5.0, 5.0 / 6.0]);
    assert_eq!([four.often, five.often], [1.0, 1.2]);
}

#[test]
fn an_opening_that_was_given_up_counts_for_less() {
    let earlier = |game| Played { date: "2025.05.31", ..game };
    let given_up = score(&[[earlier(DAMIANO); 10], [FRENCH; 10]].concat());
    let taken_up = score(&[[earlier(FRENCH); 10], [DAMIANO; 10]].concat());
    assert_eq!((given_up.current, taken_up.current), (0.5, 1.5));
}
