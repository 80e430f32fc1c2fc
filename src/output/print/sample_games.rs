//! The facts of whole games for tests, with every text and list at its longest.

use super::sample::prose;
use crate::chess::{GameId, Outcome, Score};
use crate::facts::*;

/// Adds `pages` weaknesses with as many exercises each, all on one diagram.
pub fn add_weaknesses(facts: &mut Facts, diagram: &Page, pages: usize) {
    let exercise = Exercise {
        game: GameId("0123456789ab".to_owned()),
        date: Some("2023-09-17".to_owned()),
        result: Outcome::Loss,
        ply: 9,
        fen: diagram.fen.clone(),
        color: diagram.color,
        last_move: diagram.last_move.clone(),
        played: diagram.habitual.clone(),
        best: diagram.recommended.clone(),
        line: diagram.line.clone(),
        reply: None,
        cause: "ignored-threat".to_owned(),
        class: Class::Blunder,
        wp_loss: 31.0,
        arrows: diagram.arrows[..1].to_vec(),
        question: prose(90),
        answer: "125...Nbxd7+".to_owned(),
        answer_text: prose(420),
        viewer: "http://localhost:7472/?replay=0123456789ab&ply=9".to_owned(),
    };
    let month = |nth: usize| {
        let rate = |rate: f64| (!nth.is_multiple_of(5)).then_some(rate);
        let (rate, low, high) = (rate(0.12), rate(0.08), rate(0.17));
        let period = Period { games: 30, errors: 12, chances: 100, rate, low, high };
        Month { month: format!("{}-{:02}", 2022 + nth / 12, nth % 12 + 1), period }
    };
    let weakness = |nth: usize| Weakness {
        id: format!("weakness-{nth}"),
        cause: None,
        detail: None,
        situation: None,
        title: prose(limits::TITLE),
        claim: prose(180),
        cost: prose(140),
        pattern: vec![prose(125); 4],
        rule: prose(limits::RULE),
        lesson: prose(limits::LESSON),
        drafted: Vec::new(),
        errors: 1200,
        games: 900,
        chances: 10_000,
        unit: "moves in endings with rooks and minor pieces".to_owned(),
        rate: 0.12,
        opponents_errors: 800,
        opponents_chances: 10_000,
        opponents_rate: 0.08,
        personal: nth < 2,
        loss_share: 0.3,
        turned: 200,
        trend: RateTrend { months: (0..30).map(month).collect(), ..RateTrend::default() },
        trend_text: prose(90),
        examples: vec![exercise.clone(); pages],
    };
    let compared = Compared {
        id: "weakness-better".to_owned(),
        label: "In endings with rooks and minor pieces".to_owned(),
        errors: 1200,
        rate: 0.12,
        opponents_rate: 0.08,
        personal: true,
        strength: false,
    };
    let (id, title, text) = (compared.id.clone(), prose(100), prose(170));
    facts.cover.focus = Some(prose(limits::TITLE + 21));
    facts.weaknesses = (0..pages).map(weakness).collect();
    facts.losses = Some(Losses {
        games: 2000,
        lost: 1000,
        summary: prose(130),
        turned_on: vec![Count { label: "The clock, in a playable position".into(), count: 99 }; 15],
        notes: vec![prose(120); 2],
        situations: vec![compared; 15],
        verdict: prose(140),
        strength: Some(Strength { id, title, text, rate: 0.08, opponents_rate: 0.12 }),
    });
}

pub fn review(diagram: &Page, turns: usize) -> GameReview {
    let habit = OldHabit { id: String::new(), title: String::new(), games: 9, text: prose(100) };
    let turn = TurningPoint {
        ply: 9,
        own: true,
        decisive: true,
        fen: diagram.fen.clone(),
        last_move: diagram.last_move.clone(),
        played: diagram.habitual.clone(),
        best: diagram.recommended.clone(),
        line: diagram.line.clone(),
        cause: "ignored-threat".to_owned(),
        class: Class::Blunder,
        provisional: false,
        eval_before: Score::Centipawns(0),
        eval_after: Score::Centipawns(400),
        wp_before: 50.0,
        wp_after: 19.0,
        arrows: diagram.arrows[..2].to_vec(),
        title: "125...Nbxd7+??".to_owned(),
        verdict: prose(70),
        text: prose(420),
        habits: vec![habit; 2],
    };
    GameReview {
        game: GameId("0123456789ab".to_owned()),
        date: None,
        color: diagram.color,
        result: Outcome::Loss,
        title: "Lost on time as Black, after 125 moves".to_owned(),
        scope: prose(100),
        summary: prose(170),
        course: vec![50.0; 1 + 100 * turns],
        turning_points: vec![turn; turns],
    }
}
