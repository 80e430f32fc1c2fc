//! Whole pages for well-known opening slips, to be read at a board.

use expect_test::{Expect, expect};
use shakmaty::{Chess, Position};

use crate::board::Mistake;
use crate::board::line::Line;
use crate::chess::Score;
use crate::chess::notation::{after, parse_line, parse_move};
use crate::facts::Kind;
use crate::words::{Case, DrillCase, draft};

/// An opening, the line from the played move on, and the better line.
type Slip = [&'static str; 3];

const AUSTRIAN: Slip =
    ["e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Nf3", "a6 e5 Nfd7 h4 c5 h5", "c5 dxc5 Qa5 Bd3 Qxc5"];
const FORK_TRICK: Slip =
    ["e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3", "Nd4 Nxe5 Qe7 Nf3", "Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4"];
const SCHOLAR: Slip = ["e4 e5 Qh5 Nc6 Bc4", "Nf6 Qxf7#", "g6 Qf3 Nf6 Ne2"];

/// What differs from a plain page for a strong player.
#[derive(Default)]
struct Setting {
    rating: Option<u16>,
    scout: bool,
    drift: bool,
    other_moves: usize,
    /// What the played move costs, if not 120 centipawns.
    cost: Option<i32>,
    also_good: Option<&'static str>,
    related: Vec<Chess>,
    harmless: Vec<Chess>,
}

fn check([opening, bad, good]: Slip, setting: Setting, expected: Expect) {
    let position = after(opening);
    let [bad, good] =
        [bad, good].map(|moves| Line::new(&position, parse_line(&position, moves).unwrap()));
    let (refutation, player) = (&bad.moves()[1..], position.turn());
    let played_score = match bad.end().is_checkmate() {
        true => Score::Mate { moves: 1, winner: (!player).into() },
        false => Score::Centipawns(player.fold_wb(-1, 1) * setting.cost.unwrap_or(120)),
    };
    let case = Case {
        mistake: Mistake {
            position: &position,
            last_move: None,
            played: bad.moves()[0],
            best_line: good.moves(),
            refutation,
            best_score: Score::Centipawns(0),
            played_score,
        },
        kind: if setting.drift { Kind::Drift } else { Kind::Habit },
        also_good: setting.also_good.map(|text| parse_move(&position, text).unwrap()),
        usual: true,
        games: 6,
        other_moves: setting.other_moves,
        scout: setting.scout,
        rating: setting.rating,
        system: "Austrian Attack",
        related: &setting.related,
        harmless: &setting.harmless,
        drill: Some(DrillCase { position: bad.at(1), line: refutation, punish: true }),
    };
    let page = draft(&[case]).remove(0);
    let drill = [page.question.unwrap(), page.answer_text.unwrap()].join(" ");
    let fields =
        [page.title, page.idea.replace(". ", ".\n  "), page.pattern, page.rule, page.lesson, drill];
    expected.assert_eq(&fields.join("\n"));
}

#[test]
fn a_slow_move_is_blamed_for_what_it_allows() {
    check(
        AUSTRIAN,
        Setting { also_good: Some("O-O"), ..Setting::default() },
        expect![[r#"
            6.e5 chases your knight from f6
            Your usual 5...a6 spends a move on the a-pawn while the pieces on b8 and c8 are still at home.
              White answers 6.e5, which drives your knight from f6 back to d7.
              After 6...Nfd7 7.h4 c5 comes 8.h5, which strikes at your pawn on g6 to open lines on the kingside.
              Better is 5...c5, which challenges White's pawn on d4.
              About as good is 5...O-O, which takes the king out of the centre.
            Look for White's pawns on d4, e4 and f4 against your knight on f6: ...a6 is met by e5, hitting the knight.
            ...a6 allows e5; play ...c5
            A knight is only well placed on f6 if it can stay there. Before ...a6, ask where it goes after e5. Here that means ...c5.
            You have just played ...a6. What is White's strongest reply? 6.e5 attacks your knight on f6; then 6...Nfd7 7.h4 c5 8.h5."#]],
    );
}

#[test]
fn a_scout_is_told_how_to_punish_it() {
    check(
        AUSTRIAN,
        Setting { scout: true, ..Setting::default() },
        expect![[r#"
            Meet 5...a6 with e5
            Black's usual 5...a6 spends a move on the a-pawn while the pieces on b8 and c8 are still at home.
              Answer 6.e5, which attacks Black's knight on f6 and makes it move.
              After 6...Nfd7 7.h4 c5 comes 8.h5, which strikes at Black's pawn on g6 to open lines on the kingside.
              Be ready for the better 5...c5, which challenges your pawn on d4.
            Aim for Black's knight on f6 against your pawns on d4, e4 and f4: ...a6 is met by e5, hitting the knight.
            Meet ...a6 with e5
            Steer for this position, and meet ...a6 with e5, which drives Black's knight from f6 back to d7.
            Black has just played ...a6. What is your strongest reply? 6.e5 attacks Black's knight on f6; then 6...Nfd7 7.h4 c5 8.h5."#]],
    );
    check(
        FORK_TRICK,
        Setting { scout: true, ..Setting::default() },
        expect![[r#"
            Meet 4...Nd4 with Nxe5
            Black's usual 4...Nd4 takes the knight away from guarding e5.
              Answer 5.Nxe5: it takes Black's pawn on e5, which has no defender.
              Be ready for the better 4...Nxe4, which gives up the knight only for a moment.
              After 5.Nxe4 comes 5...d5, which forks your knight on e4 and bishop on c4, and 6...dxe4 wins the material back.
            Aim for Black's pawn on e5 against your knight on f3: ...Nd4 is met by Nxe5.
            Meet ...Nd4 with Nxe5
            Steer for this position, and meet ...Nd4 with Nxe5, which takes Black's pawn on e5.
            Black has just played ...Nd4. What is your strongest reply? 5.Nxe5 takes Black's pawn on e5; then 5...Qe7."#]],
    );
}

#[test]
fn slips_that_share_only_the_better_move_make_a_page_about_it() {
    let setting = Setting {
        other_moves: 4,
        related: vec![after("e4 d6 d4 Nf6 Nc3 g6 f4 Bg7 Be2")],
        harmless: vec![after("e4 d6 d4 Nf6 Nc3 g6 Be2 Bg7 Nf3")],
        ..Setting::default()
    };
    check(
        AUSTRIAN,
        setting,
        expect![[r#"
            Strike at d4 with ...c5
            Your usual 5...a6 spends a move on the a-pawn while the pieces on b8 and c8 are still at home, and leaves White's pawn on d4 unchallenged.
              White answers 6.e5, which drives your knight from f6 back to d7.
              After 6...Nfd7 7.h4 c5 comes 8.h5, which strikes at your pawn on g6 to open lines on the kingside.
              Better is 5...c5, which strikes at d4 at once.
              In four of the six games you chose some other move, and still missed ...c5.
            Look for White's pawn on d4 against your pawn on c7: the break ...c5 is ready. The same holds with White's knight on g1 (not f3) and bishop on e2.
            Hit d4 with ...c5 before ...a6
            Look at the pawn break before a move like ...a6: ...c5 makes White decide about d4 now.
            You have just played ...a6. What is White's strongest reply? 6.e5 attacks your knight on f6; then 6...Nfd7 7.h4 c5 8.h5."#]],
    );
}

#[test]
fn a_drift_is_a_matter_of_plans() {
    check(
        AUSTRIAN,
        Setting { drift: true, ..Setting::default() },
        expect![[r#"
            Austrian Attack: a plan with ...c5
            No single move spoils your games in this line, but here they start to slide.
              Your usual 5...a6 spends a move on the a-pawn while the pieces on b8 and c8 are still at home, and leaves White's pawn on d4 unchallenged.
              White answers 6.e5, which drives your knight from f6 back to d7.
              After 6...Nfd7 7.h4 c5 comes 8.h5, which strikes at your pawn on g6 to open lines on the kingside.
              The better plan starts with 5...c5, which strikes at d4 at once.
            Look for White's pawn on d4 against your pawn on c7: the break ...c5 is ready.
            Hit d4 with ...c5 before ...a6
            Look at the pawn break before a move like ...a6: ...c5 makes White decide about d4 now.
            You have just played ...a6. What is White's strongest reply? 6.e5 attacks your knight on f6; then 6...Nfd7 7.h4 c5 8.h5."#]],
    );
}

#[test]
fn a_novice_has_the_terms_explained() {
    check(
        FORK_TRICK,
        Setting { rating: Some(900), ..Setting::default() },
        expect![[r#"
            Your knight is needed to guard e5
            Your usual 4...Nd4 takes the knight away from guarding e5.
              White answers 5.Nxe5: it takes your pawn on e5, which has no defender.
              Better is 4...Nxe4, which gives up the knight only for a moment.
              After 5.Nxe4 comes 5...d5, which attacks White's knight on e4 and bishop on c4 at once (a fork), and 6...dxe4 wins the material back.
            Look for White's knight on f3 against your pawn on e5: ...Nd4 is met by Nxe5.
            ...Nd4 allows Nxe5; play ...Nxe4
            Before you move a knight, ask what it is guarding. From c6 this one holds e5. Here that means ...Nxe4.
            You have just played ...Nd4. What is White's strongest reply? 5.Nxe5 takes your pawn on e5; then 5...Qe7."#]],
    );
}

#[test]
fn a_mate_is_explained_and_set_against_a_look_alike() {
    let harmless = vec![after("e4 e5 Nc3 Nc6 Bc4")];
    check(
        SCHOLAR,
        Setting { harmless, ..Setting::default() },
        expect![[r#"
            3...Nf6 allows mate
            Your usual 3...Nf6 does not stop the attack on f7, where mate is threatened.
              There follows 4.Qxf7#: your king cannot take the queen, which the bishop on c4 protects.
              Better is 3...g6, which stops the threatened mate.
              There is still time for ...Nf6 afterwards: it is the order that matters.
            Look for White's queen on h5 against your king on e8: ...Nf6 lets Qxf7# decide the game. But ...Nf6 was fine with White's queen on d1 (not h5) and knight on c3; there Qxf7# is not possible.
            Guard your king with ...g6, not ...Nf6
            Before every move, look at each check that White could give. After ...Nf6, Qxf7# decides the game. Here that means ...g6.
            White to move. Find the mate. 4.Qxf7# ends the game."#]],
    );
}

#[test]
fn pawn_structure_is_for_stronger_players() {
    let slip = ["e4 e5 Nf3 Nc6 Bb5 Bc5", "Bxc6 dxc6 d3 Qe7", "c3 Nf6 d4 exd4 e5 Ne4"];
    check(
        slip,
        Setting { rating: Some(1900), ..Setting::default() },
        expect![[r#"
        Keep the bishop: no need for Bxc6
        Your usual 4.Bxc6 gives up a bishop for the knight on c6 without being forced to.
          Black answers 4...dxc6, which leaves Black with the only pair of bishops.
          Better is 4.c3, which prepares d4.
          After 4...Nf6 5.d4 exd4 comes 6.e5, which drives Black's knight from f6 to e4.
        Look for Black's knight on c6 against your bishop on b5 and pawn on c2: think of c3 before Bxc6.
        Do not take on c6 yet: play c3
        Give a bishop for a knight only when you can name what you get for it on c6. Here that means c3.
        You have just played Bxc6. What is Black's strongest reply? 4...dxc6 takes your bishop on c6; then 5.d3 Qe7."#]],
    );
    check(
        slip,
        Setting { rating: Some(900), ..Setting::default() },
        expect![[r#"
        Keep the bishop: no need for Bxc6
        Your usual 4.Bxc6 gives up a bishop for the knight on c6 without being forced to.
          Better is 4.c3, which prepares d4.
          After 4...Nf6 5.d4 exd4 comes 6.e5, which drives Black's knight from f6 to e4.
          After c3 the game is level; after Bxc6 Black is clearly better.
        Look for Black's knight on c6 against your bishop on b5 and pawn on c2: think of c3 before Bxc6.
        Do not take on c6 yet: play c3
        Give a bishop for a knight only when you can name what you get for it on c6. Here that means c3.
        You have just played Bxc6. What is Black's strongest reply? 4...dxc6 takes your bishop on c6; then 5.d3 Qe7."#]],
    );
}

#[test]
fn a_lost_queen_is_the_lesson_even_if_most_games_only_missed_the_better_move() {
    let slip = ["d4 d5 c4 dxc4 e4 Nf6 Nc3", "Qxd4 Qxd4 Nc6 Qxc4", "e5 Nf3 exd4 Nxd4"];
    check(
        slip,
        Setting { other_moves: 4, cost: Some(600), ..Setting::default() },
        expect![[r#"
            Your queen is not safe on d4
            Your usual 4...Qxd4 takes a pawn that is protected.
              Now 5.Qxd4 takes your queen on d4.
              The line shows no way to get the queen back.
              Better is 4...e5, which challenges White's pawn on d4 and opens a diagonal for the bishop on f8.
              In the line shown 5...exd4 then removes White's d-pawn.
              In four of the six games you chose some other move, and still missed ...e5.
            Look for White's queen on d1 against your queen on d8: ...Qxd4 runs into Qxd4.
            ...Qxd4 allows Qxd4; play ...e5
            Before you put a queen on d4, count who attacks that square and who defends it. Here that means ...e5.
            You have just played ...Qxd4. How does White win material? 5.Qxd4 takes your queen on d4, which has no defender, and after 5...Nc6 6.Qxc4 White has won the queen."#]],
    );
}

#[test]
fn a_named_gambit_is_not_worded_as_an_oversight() {
    check(
        ["e4 e5", "f4 exf4 Bc4 Nc6", "Nf3 Nc6 Bb5"],
        Setting::default(),
        expect![[r#"
        The price of the King's Gambit
        2.f4 is the King's Gambit, so the material may be given on purpose.
          The engine finds too little for it, and after 2...exf4 3.Bc4 Nc6 Black is clearly better.
          Better is 2.Nf3, which develops the knight.
          After Nf3 the game is level; after f4 Black is clearly better.
        Look for Black's pawn on e5 against your pawn on f2: f4 runs into ...exf4.
        Nf3 is sounder than f4
        Offer a gambit only if you know what you get after ...exf4. If you do not, play Nf3.
        You have just played f4. How does Black win material? 2...exf4 takes your pawn on f4, which has no defender."#]],
    );
}

#[test]
fn a_capture_that_gives_a_piece_says_how_it_comes_back() {
    let opening = "e4 c5 c3 Nc6 d4 cxd4 cxd4 d6 Nc3 g6 f4 Nf6 Nf3 Bg7";
    check(
        [opening, "Bc4 Nxe4 Nxe4 d5 Nc3 dxc4", "d5 Nb8 Bb5+"],
        Setting::default(),
        expect![[r#"
        8.Bc4 costs the pawn on e4
        Your usual 8.Bc4 develops the bishop, but allows 8...Nxe4, which takes your pawn on e4.
          After 9.Nxe4 comes 9...d5, which forks your bishop on c4 and knight on e4, and 10...dxc4 wins the material back.
          The line shows no way to get the pawn back.
          Better is 8.d5, which gains time by attacking Black's knight on c6 and gains space in the centre.
        Look for Black's knight on f6 against your pawn on e4: Bc4 runs into ...Nxe4.
        Bc4 allows ...Nxe4; play d5
        Before Bc4, follow the reply ...Nxe4 to the end: it is your pawn on e4 that falls. Here that means d5.
        You have just played Bc4. How does Black win material? 8...Nxe4 takes your pawn on e4, and after 9.Nxe4 d5 10.Nc3 dxc4 Black has won a pawn."#]],
    );
}
