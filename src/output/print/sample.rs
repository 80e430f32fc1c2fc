//! Fact tables for tests. The positions and lines are legal; the counts and scores are invented.

use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::chess::notation::{after, fen, numbered, parse_line, sans};
use crate::chess::{GameId, Outcome, Score, Side};
use crate::facts::*;

/// Family, system, title, the moves to the diagram, the recommended line, the refutation.
const POSITIONS: [[&str; 6]; 5] = [
    [
        "Pirc",
        "Austrian Attack",
        "Strike with ...c5 before e5 arrives",
        "e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Nf3",
        "c5 dxc5 Qa5 Bd3 Qxc5 Qe2 O-O Be3 Qa5",
        "Nbd7 e5 Ng8 Bc4 e6 Ne4 d5 Bd3 dxe4 Bxe4",
    ],
    [
        "King's Indian",
        "Classical",
        "The knight belongs on e7",
        "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5",
        "Ne7 Ne1 Nd7 Be3 f5 f3 f4 Bf2 g5",
        "Nd4 Nxd4 exd4 Qxd4 Re8 Qd3",
    ],
    [
        "Pirc",
        "150 Attack",
        "Do not castle into the h-pawn",
        "e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 g4",
        "h5 g5 Nfd7 f4 b4 Nd1 c5",
        "O-O h4 b4 Nce2 a5 h5 Qc7 hxg6 fxg6 Bh6",
    ],
    [
        "King's Indian",
        "Sämisch",
        "Slow moves let White roll",
        "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 f3 O-O Be3 e5 d5 Nbd7 Qd2",
        "Nh5 O-O-O f5 Kb1 Ndf6 Bd3",
        "Nb6 O-O-O Bd7 g4 a6 h4",
    ],
    [
        "Italian",
        "Two Knights",
        "Guard e4 before you castle",
        "e4 e5 Nf3 Nc6 Bc4 Nf6",
        "d3 Bc5 c3 d6 O-O O-O",
        "O-O Nxe4 Re1 d5 Bb5 Bc5",
    ],
];

const PROSE: &str = "White's centre only looks strong while nothing attacks it. After 7...c5 the d4 \
    pawn must decide, and the bishop on g7 wakes up. The slow move takes d7 from the other knight, \
    so 8.e5 drives it home and O-O comes too late. ";

/// Exactly `length` characters of ordinary prose.
pub fn prose(length: usize) -> String {
    let mut text: String = PROSE.chars().cycle().take(length - 1).collect();
    text.push('.');
    text
}

fn squares(played: Move) -> [String; 2] {
    let uci = played.to_uci(CastlingMode::Standard).to_string();
    [uci[..2].to_owned(), uci[2..4].to_owned()]
}

fn page(index: usize) -> Page {
    let [family, system, title, opening, line, refutation] = POSITIONS[index % POSITIONS.len()];
    let [_, _, _, drill_moves, drill_line, _] = POSITIONS[(index + 2) % 4];
    let (start, drill) = (after(opening), after(drill_moves));
    let opening = parse_line(&Chess::default(), opening).unwrap();
    let (line, refutation) =
        (parse_line(&start, line).unwrap(), parse_line(&start, refutation).unwrap());
    let drill_line = parse_line(&drill, drill_line).unwrap();
    let color = Side::from(start.turn());
    let (best, habitual) = (Score::Centipawns(35), Score::Centipawns(color.pick(-110, 165)));
    let arrow = |played: Move, kind| {
        let [from, to] = squares(played);
        Arrow { from, to, kind }
    };
    let record = |san: &str, wins, draws, losses| MoveRecord {
        san: san.to_owned(),
        games: wins + draws + losses,
        wins,
        draws,
        losses,
    };
    let game = GameId("0123456789ab".to_owned());
    let example = |result, known: bool| Example {
        game: game.clone(),
        date: known.then(|| "2023-04-17".to_owned()),
        rating: known.then_some(1874),
        opponent_rating: known.then_some(1912),
        result,
        moves: 34,
        link: known.then(|| "https://example.org/game/1".to_owned()),
        viewer: "http://localhost:7472/?replay=0123456789ab&ply=9".to_owned(),
    };
    let kind = [Kind::Habit, Kind::Error, Kind::Pattern, Kind::Drift, Kind::Habit][index % 5];
    let shared =
        "a1 a2 b2 c2 c3 d2 d4 e1 e3 e4 f1 g1 h1 h2 a7 a8 b8 c8 d6 d8 e7 e8 f6 f7 g6 g7 h7 h8";
    let (line_sans, refutation_sans) = (sans(&start, &line), sans(&start, &refutation));
    Page {
        id: format!("p{index}"),
        kind,
        thread: if kind == Kind::Pattern { Thread::Missed } else { Thread::Position },
        scouting: None,
        title: title.to_owned(),
        fen: fen(&start),
        color,
        family: family.to_owned(),
        family_index: [0, 1, 0, 1, 3][index % 5],
        system: system.to_owned(),
        moves_to_here: numbered(&Chess::default(), &opening),
        last_move: opening.last().copied().map(squares),
        habitual: refutation_sans[0].clone(),
        usual: kind != Kind::Error,
        recommended: line_sans[0].clone(),
        also_good: (index == 0).then(|| "O-O".to_owned()),
        line_text: numbered(&start, &line),
        refutation_text: numbered(&start, &refutation),
        eval_best: best,
        eval_habitual: habitual,
        eval_line_end: Score::Centipawns(28),
        line_verdict: "level".to_owned(),
        refutation_verdict: format!("{} is clearly better", !color),
        wp_best: best.wp(color),
        wp_habitual: habitual.wp(color),
        wp_loss: best.loss_to(habitual, color),
        class: [Class::Mistake, Class::Blunder, Class::Inaccuracy][index % 3],
        games: 9,
        confident: true,
        members: Vec::new(),
        record: TrackRecord {
            reached: 14,
            results: results(14),
            here: if kind == Kind::Pattern { 5 } else { 9 },
            moves: vec![record(&refutation_sans[0], 2, 1, 6), record(&line_sans[0], 3, 1, 1)],
            positions: if kind == Kind::Pattern { 4 } else { 1 },
            punished: 6,
            harmless: 3,
            notes: vec!["You last played it in March 2024.".to_owned()],
        },
        trend: Trend {
            status: Status::Improving,
            older: Tally { chances: 24, wrong: 8 },
            recent: Tally { chances: 12, wrong: 1 },
            chances: (0..36)
                .map(|n| Chance { game: game.clone(), date: None, wrong: n % 3 == 0 && n < 25 })
                .collect(),
            ..Trend::default()
        },
        arrows: vec![
            arrow(refutation[0], ArrowKind::Habitual),
            arrow(line[0], ArrowKind::Recommended),
            arrow(refutation[1], ArrowKind::Threat),
        ],
        key_squares: vec![squares(refutation[1])[1].clone()],
        shared_squares: (shared.split(' ').map(str::to_owned))
            .filter(|_| kind == Kind::Pattern)
            .collect(),
        line: line_sans,
        refutation: refutation_sans,
        idea: prose([250, 180, 330, 420, 120][index % 5]),
        pattern: "White has pawns on d4, e4 and f4, and your knight on f6 needs a retreat.".into(),
        lesson: "Hit a broad centre at once, before it starts to move.".to_owned(),
        counted: Default::default(),
        rule: format!("Play {} before White is ready.", numbered(&start, &line[..1])),
        drafted: vec!["idea".to_owned()],
        drill: (index % 5 != 4).then(|| Drill {
            fen: fen(&drill),
            last_move: None,
            question: "Another of your games. What do you play here, and why?".to_owned(),
            answer: sans(&drill, &drill_line)[0].clone(),
            answer_text: format!("{} keeps the balance.", numbered(&drill, &drill_line[..3])),
            game: game.clone(),
        }),
        examples: vec![
            example(Outcome::Loss, true),
            example(Outcome::Win, index.is_multiple_of(2)),
        ],
        checks: Vec::new(),
    }
}

fn results(games: usize) -> Results {
    let (wins, losses) = (games / 3, games - games / 3);
    Results { games, wins, draws: 0, losses, score: Some(0.33), expected: Some(0.5) }
}

fn main_line(rank: usize, pages: usize) -> MainLine {
    let [family, system, _, moves, ..] = POSITIONS[rank % 5];
    let (fen, moves) = (
        fen(&after(moves)),
        numbered(&Chess::default(), &parse_line(&Chess::default(), moves).unwrap()),
    );
    let (played, better) = ("15...Nbd7".to_owned(), "15...Qxb2+".to_owned());
    let slip =
        FirstSlip { fen: fen.clone(), moves_to_here: moves.clone(), played, better, games: 12 };
    MainLine {
        color: if rank < 2 { Side::White } else { Side::Black },
        name: Some(format!("{family}: {system}")),
        branch: moves.clone(),
        moves,
        in_this_order: 4,
        level: rank % 3,
        fen,
        results: results(200 / (rank + 1)),
        poor: rank == 1,
        eval: Score::Centipawns(35),
        first_slip: Some(slip).filter(|_| rank % 4 != 3),
        first_error_move: Some(11),
        position: (rank < pages).then_some(rank),
    }
}

fn group(name: &str, games: usize) -> Group {
    let errors = games * (5 + name.len() % 9) / 10 + 1;
    Group {
        name: name.to_owned(),
        games,
        score: (games > 2).then_some(0.35 + (name.len() % 7) as f64 * 0.04),
        errors,
        errors_per_game: errors as f64 / games as f64,
        already_worse: (games > 2).then_some(0.1 + (games % 5) as f64 * 0.05),
    }
}

fn system(family: &str, family_index: usize, name: &str, rank: usize, pages: usize) -> SystemRow {
    let line = parse_line(&Chess::default(), POSITIONS[rank % 5][3]).unwrap();
    SystemRow {
        family: family.to_owned(),
        family_index,
        group: group(name, 70 / (rank + 1) + 1),
        usual_line: numbered(&Chess::default(), &line[..line.len().min(12)]),
        verdict: ["trouble", "sound", "shaky", "few games"][rank % 4].to_owned(),
        position: (rank < pages).then_some(rank),
    }
}

/// A brochure with text as short as the program's drafts.
pub fn facts(positions: usize) -> Facts {
    let counts = |rows: &[(&str, usize)]| {
        rows.iter().map(|&(label, count)| Count { label: label.to_owned(), count }).collect()
    };
    let note = |heading: &str| Note { heading: heading.to_owned(), text: prose(150) };
    Facts {
        repertoire: "pirc-kid".to_owned(),
        scout: false,
        cover: Cover {
            focus: None,
            title: "Your Pirc and King's Indian".to_owned(),
            subtitle: "The positions that keep costing you points".to_owned(),
            scope: "290 games · Jan 2023 → Mar 2024 · blitz · Stockfish 15.1".to_owned(),
            notice: (positions == 0).then(|| "No mistake came up often enough to print.".into()),
        },
        losses: None,
        weaknesses: Vec::new(),
        positions: (0..positions).map(page).collect(),
        tree: Outline {
            covered: 250,
            lines: (0..5).map(|rank| main_line(rank, positions)).collect(),
        },
        preparation: None,
        statistics: Statistics {
            worst_moves: Some([9, 13]),
            overall: group("All games", 290),
            families: vec![group("Pirc", 171), group("King's Indian", 96), group("Modern", 23)],
            systems: (POSITIONS.iter().zip([0, 1, 0, 1, 3]).enumerate())
                .map(|(rank, (row, family))| system(row[0], family, row[1], rank, positions))
                .collect(),
            opponents: vec![group("Lower rated", 71), group("Equal", 152), group("Higher", 67)],
            by_move: (1..=20u16)
                .map(|number| MoveNumber {
                    number,
                    errors_per_100_games: 14.0 / (1.0 + (f64::from(number) - 11.0).powi(2) / 14.0),
                })
                .collect(),
            by_depth: counts(&[("1–2", 96), ("3–4", 71), ("5–8", 58), ("9–12", 23), ("13+", 9)]),
            by_category: counts(&[
                ("plan", 88),
                ("tactic", 97),
                ("mixed", 60),
                ("engine-only", 12),
            ]),
        },
        method: Method {
            engine: "Stockfish 15.1".to_owned(),
            effort: "standard".to_owned(),
            worse_by_move: 12,
            summary: vec![prose(75); 6],
            notes: ["Engine", "Budgets", "Thresholds", "Openings", "Speeds", "Left out", "Text"]
                .map(note)
                .into(),
        },
        look: Appearance::default(),
    }
}

/// Every field at its longest, all at once.
pub fn longest(positions: usize, paper: Paper) -> Facts {
    let mut facts = facts(positions);
    let family = "Queen's Gambit Declined, Semi-Tarrasch";
    let name = "Classical Variation, Schlechter Defence with an early Bg5";
    facts.look.paper = paper;
    facts.cover.title = prose(limits::COVER_TITLE);
    facts.cover.subtitle = prose(limits::COVER_SUBTITLE);
    facts.cover.notice = Some(prose(220));
    facts.statistics.families = (1..=20).map(|rank| group(family, 300 / rank)).collect();
    facts.statistics.systems =
        (0..60).map(|rank| system(family, rank % 20, name, rank, positions)).collect();
    facts.method.summary = vec![prose(120); 6];
    facts.method.notes = vec![Note { heading: "What is left out".into(), text: prose(260) }; 9];
    let moves = |from: usize, plies: usize| {
        let moves: Vec<_> = (from..from + plies / 2).map(|n| format!("{n}.Nxd4 Qxb2+")).collect();
        moves.join(" ")
    };
    facts.tree.lines = (0..32).map(|rank| main_line(rank, positions)).collect();
    let (played, prepared) = ("16.Nxd4".to_owned(), vec!["16.Qxb7+".to_owned(); 3]);
    let gap = Gap {
        color: Side::White,
        moves_to_here: moves(1, 30),
        fen: String::new(),
        played,
        prepared,
        games: 12,
        reached: 120,
        last: None,
    };
    let (forgotten, missing) = (vec![gap.clone(); 4], vec![gap; 4]);
    facts.preparation = Some(Adherence {
        left_by_you: 1000,
        left_by_opponent: 1000,
        followed: 1000,
        unprepared: 0,
        forgotten,
        missing,
        games: Vec::new(),
    });
    for page in &mut facts.positions {
        (page.family, page.system) = (family.to_owned(), name.to_owned());
        page.title = prose(limits::TITLE);
        page.idea = prose(limits::IDEA);
        page.pattern = prose(limits::PATTERN);
        page.lesson = prose(limits::LESSON);
        page.rule = prose(limits::RULE);
        page.moves_to_here = moves(1, 40);
        page.line_text = moves(21, limits::LINE_PLIES);
        page.refutation_text = page.line_text.clone();
        page.also_good = Some("Nbd7".to_owned());
        page.record.moves = page.record.moves.iter().cycle().take(4).cloned().collect();
        page.record.notes = vec![prose(90); 3];
        page.drill = self::page(0).drill.map(|drill| Drill {
            question: prose(limits::QUESTION),
            answer_text: prose(140),
            ..drill
        });
    }
    facts
}
