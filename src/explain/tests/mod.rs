//! Explanations with the real Stockfish: of positions made to show one thing, and of random ones.

mod truth;

use std::sync::Arc;

use super::pool::Why;
use super::weighed::Out;
use super::*;
use crate::chess::sheet;
use crate::pipeline::build::{EngineChoice, Engines, for_judging};
use crate::pipeline::graph::Graph;
use crate::pipeline::graph::input::Inputs;
use crate::pipeline::store::{Access, Location};
use crate::rules::budgets::Budgets;
use crate::rules::source::Source;
use crate::rules::thresholds::Thresholds;

const SHALLOW: &str = "[search]
glance = { nodes = 2_000, depth = 4 }
";

const BUDGETS: &str = "[standard]
confirm = { nodes = 20_000, depth = 8 }
publish = { nodes = 40_000, depth = 9 }
";

pub struct Fixture {
    engines: Engines,
    graph: Graph,
    rubric: Rubric,
    _folder: tempfile::TempDir,
}

impl Fixture {
    pub fn new(rules: &str) -> Self {
        Self::with(rules, BUDGETS)
    }

    /// With the built-in budgets.
    pub fn deep() -> Self {
        Self::with("", "")
    }

    fn with(rules: &str, budgets: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = Location { folder: folder.path().to_owned(), shared: None };
        let budgets = Budgets::read(Some(&Source::new("budgets", budgets))).unwrap();
        let inputs = Inputs::of_rules(Thresholds::read(None).unwrap(), budgets);
        Self {
            engines: Engines::new(&EngineChoice::plain(None), Arc::default()).unwrap(),
            graph: for_judging(&location, Access::Write, inputs, None).unwrap(),
            rubric: Rubric::read(Some(&Source::new("rules", &format!("{SHALLOW}{rules}"))))
                .unwrap(),
            _folder: folder,
        }
    }

    fn answer(&mut self, question: &Question) -> Explanation {
        let rubric = self.rubric.clone();
        self.consult(|judge| explain(question, &rubric, judge))
    }

    pub fn consult<T>(&mut self, ask: impl Fn(Judge) -> Result<T, Lacking>) -> T {
        self.engines.answer(&mut self.graph, ask).unwrap()
    }

    /// As the tutor asks.
    pub fn ask_briefly(&mut self, fen: &str, asked: &str) -> Explanation {
        let mut question = Question { is_brief: true, ..Question::after(&sheet(fen, "")).unwrap() };
        question.ask(asked).unwrap();
        self.answer(&question)
    }

    fn ask(&mut self, fen: &str, moves: &str, asked: &str) -> Explanation {
        let mut question = Question::after(&sheet(fen, moves)).unwrap();
        asked.split_whitespace().for_each(|text| question.ask(text).unwrap());
        self.answer(&question)
    }
}

#[track_caller]
fn of<'a>(explanation: &'a Explanation, san: &str) -> &'a Candidate {
    explanation.candidates.iter().find(|it| it.san == san).expect(san)
}

const SCHOLAR: &str = "e4 e5 Bc4 Nc6 Qh5";

#[test]
fn every_check_capture_threat_and_defence_is_a_candidate() {
    let mut fixture = Fixture::new("");
    let attack = fixture.ask("", "e4 e5 Bc4 Nc6 Qh5 g6", "a3");
    for (san, why) in
        [("Bxf7+", Why::Check), ("Qxh7", Why::Capture), ("Qf3", Why::Threat), ("a3", Why::Asked)]
    {
        assert!(of(&attack, san).why.contains(&why), "{san}");
    }
    assert!(attack.candidates.iter().all(|it| it.san != "a4"));
    assert!(attack.candidates.is_sorted_by_key(|it| -it.score.rank(attack.turn)));
    let defence = fixture.ask("", SCHOLAR, "");
    assert!(
        ["g6", "Qe7", "Qf6", "Nh6"].iter().all(|san| of(&defence, san).why.contains(&Why::Safety))
    );
    assert_eq!(defence.opening.unwrap().first, "king");
}

#[test]
fn the_guard_rules_out_mate_and_a_queen_for_nothing_but_not_a_sound_offer() {
    let mut fixture = Fixture::new("");
    let (scholar, early) = (fixture.ask("", SCHOLAR, "Nf6"), fixture.ask("", "e4 e5 Nf3", "Qg5"));
    assert_eq!(
        [of(&scholar, "Nf6").out, of(&early, "Qg5").out],
        [Some(Out::AllowsMate), Some(Out::LosesQueen)]
    );
    assert_eq!(of(&scholar, scholar.rubric_prefers.as_ref().unwrap()).out, None);
    let smothered = fixture.ask("5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - - 0 30", "", "Qg8+");
    assert_eq!((of(&smothered, "Qg8+").out, smothered.agrees), (None, true));
}

#[test]
fn the_weights_shift_with_the_position_and_come_from_the_rules() {
    let mut fixture = Fixture::new("");
    let mut shifts =
        |fen, moves| Vec::from_iter(fixture.ask(fen, moves, "").shifts.iter().map(|it| it.term));
    assert_eq!(shifts("", ""), []);
    assert_eq!(shifts("", "e4 e6 d4 d5 e5"), [Term::Coordination]);
    assert_eq!(
        shifts("", "e4 e5 d4 exd4 Qxd4 d5 exd5 Nf6 Qd1 a6"),
        [Term::Forcing, Term::KingSafety]
    );
    assert_eq!(shifts("", "Nf3 a6 Nc3 h6 a3"), [Term::Tempo]);

    let takes = |rules| {
        let explanation = Fixture::new(rules).ask("", "e4 d5 a3", "dxe4");
        let it = of(&explanation, "dxe4");
        let sum: f64 =
            explanation.weights.iter().map(|(term, weight)| weight * it.terms[term].value).sum();
        assert!((sum - it.sigma).abs() < 1e-3);
        [Term::Forcing, Term::Material]
            .map(|term| (it.terms[&term].value, explanation.weights[&term]))
    };
    let ([inside, material], [apart, own]) = (takes(""), takes("[weights]\nmaterial = 0.10"));
    assert_eq!((material, own), ((1.0, 0.0), (1.0, 0.1)));
    assert!((inside.0 - apart.0 - 1.0).abs() < 1e-9);
}

#[test]
fn where_the_rubric_errs_the_engine_has_the_last_word() {
    let only_tempo = "[weights]\nforcing = 0\nking_safety = 0\ncoordination = 0\ntempo = 1\n[shifts]\nking_safety = 0\nforcing = 0\n";
    let mut question = Question::after(&sheet("", "e4 e5 Nf3 Qg5")).unwrap();
    question.ask("Nc3").unwrap();
    question.is_brief = true;
    let explanation = Fixture::new(only_tempo).answer(&question);
    let (best, asked) = (&explanation.candidates[0], of(&explanation, "Nc3"));
    assert_eq!(
        (&*best.san, explanation.rubric_prefers.as_deref(), explanation.agrees),
        ("Nxg5", Some("Nc3"), false)
    );
    assert!(!explanation.summary.concat().contains("rubric"));
    let last = explanation.disagreements.last().unwrap();
    assert!(
        last.contains("would put 3.Nc3 above 3.Nxg5") && last.contains(&asked.line_text),
        "{last}"
    );
}

#[test]
fn each_motif_has_its_name_and_its_words() {
    let mut fixture = Fixture::new("");
    for (board, san, motifs, words) in [
        (
            "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1",
            "Ne7+",
            "fork",
            "forks Black's king and rook on c8, and wins a rook",
        ),
        ("4k3/pp6/8/4n3/8/8/PP3P1P/4R1K1", "f4", "pin", "attacks Black's pinned knight on e5"),
        ("6r1/p7/8/3k4/8/8/P6P/3B3K", "Bb3+", "", "skewers Black's king and rook on g8"),
        (
            "3q2k1/5ppp/8/8/8/3B4/5PPP/3R2K1",
            "Bxh7+",
            "discoveredAttack",
            "uncovers an attack on Black's queen on d8 from the rook on d1",
        ),
        (
            "6k1/5ppp/8/8/1b6/8/5PPP/1R4K1",
            "Rxb4",
            "hangingPiece",
            "wins a bishop that has no defender",
        ),
        (
            "6k1/5ppp/8/8/8/8/5PPP/3R2K1",
            "Rd8#",
            "backRankMate mate mateIn1",
            "shut in on the back rank",
        ),
        ("4k3/5pp1/5p2/7n/5P2/4P3/6PP/6K1", "g4", "", "traps Black's knight on h5"),
        (
            "5r1k/6pp/7N/3Q4/8/8/6PP/6K1",
            "Qg8+",
            "mate mateIn2 smotheredMate",
            "Rxg8 31.Nf7# ends the game, with Black's king smothered",
        ),
        ("8/1P6/7k/8/8/8/8/6K1", "b8=Q", "", "for a new queen"),
        ("7k/8/6K1/8/8/8/8/5Q2", "Qf7", "", "drawn by stalemate"),
    ] {
        let explanation = fixture.ask(&format!("{board} w - - 0 30"), "", san);
        let it = of(&explanation, san);
        assert!(
            it.motifs.join(" ") == motifs && it.text.contains(words),
            "{:?} {}",
            it.motifs,
            it.text
        );
    }
}
