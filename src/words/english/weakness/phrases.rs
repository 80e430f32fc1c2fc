//! What each cause, detail and situation is called, and the advice that goes with it.

use crate::analysis::cause::Kind;
use crate::analysis::survey::{Detail, Habit, Tactic, Victim};
use crate::analysis::weakness::Situation;

pub(super) struct Phrases {
    /// What the player does, after `You` or `They`.
    pub deed: &'static str,
    /// To ask at the board.
    pub question: &'static str,
    pub lesson: &'static str,
    /// For the player's opponent.
    pub plan: &'static str,
}

const fn phrases([deed, question, lesson, plan]: [&'static str; 4]) -> Phrases {
    Phrases { deed, question, lesson, plan }
}

/// One mistake of that cause.
pub(super) fn one(cause: Kind) -> &'static str {
    match cause {
        Kind::AllowedMate => "a mate allowed",
        Kind::MissedMate => "a missed mate",
        Kind::UnsafeSquare => "a move to an unsafe square",
        Kind::IgnoredThreat => "an overlooked threat",
        Kind::RemovedGuard => "a piece left unguarded",
        Kind::BadCapture => "a capture that loses",
        Kind::AllowedTactic => "a tactic allowed",
        Kind::MissedCapture => "a missed capture",
        Kind::MissedTactic => "a missed tactic",
        Kind::AllowedDraw => "a draw allowed",
        Kind::WrongTrade => "a wrong exchange",
        Kind::KingSafety => "king safety",
        Kind::Development => "slow development",
        Kind::Centre => "the centre",
        Kind::Structure => "pawn structure",
        Kind::PassivePiece => "a passive piece",
        Kind::Initiative => "a lost initiative",
        Kind::PassedPawn => "a passed pawn",
        Kind::KingActivity => "a passive king",
        Kind::Unknown => "a mistake with no proved cause",
    }
}

pub(super) fn of_cause(cause: Kind) -> Phrases {
    phrases(match cause {
        Kind::AllowedMate => [
            "allow mate",
            "What checks will my opponent have after this?",
            "When enemy pieces come near your king, count its free squares. Then follow each check to its end before you let go of your piece.",
            "Keep the queens on, and aim at the king.",
        ],
        Kind::MissedMate => [
            "miss mates",
            "Which checks do I have, and where can the king go?",
            "When the enemy king is short of squares, look at every check before you take anything.",
            "Play on when your king is in danger.",
        ],
        Kind::UnsafeSquare => [
            "move to unsafe squares",
            "Who can take it on its new square?",
            "Before you let go, look along every line to the new square, and count who attacks it and who defends it. Look backwards and far away too.",
            "After each move, see if you can take what has moved.",
        ],
        Kind::IgnoredThreat => [
            "overlook threats",
            "What would my opponent play if I passed?",
            "Begin every move with your opponent's last one: what does it attack, and what has it uncovered? Go back to your own plan only after that.",
            "Keep making threats, however plain.",
        ],
        Kind::RemovedGuard => [
            "leave pieces unguarded",
            "What job is this piece doing where it stands?",
            "Before you move a piece or pawn, see what it guards and which line it blocks. Then picture the board without it.",
            "After each move, see what it has stopped guarding.",
        ],
        Kind::BadCapture => [
            "make captures that lose",
            "Who is ahead when the captures are over?",
            "Follow an exchange to its last capture, add up what each side gets, and look one move further.",
            "Keep the tension, and let them start the exchanges.",
        ],
        Kind::AllowedTactic => [
            "walk into tactics",
            "What checks, captures and threats does this allow?",
            "Picture the board after your move, and look for your loose pieces and for two on one line. Then try each forcing reply.",
            "Keep pieces on, and look for two targets at once.",
        ],
        Kind::MissedCapture => [
            "pass up free material",
            "What can I take right now?",
            "Your opponents leave things hanging too. Look at each of your captures before any other move, most of all after a surprising one.",
            "If you drop something, play on: it may not be taken.",
        ],
        Kind::MissedTactic => [
            "miss tactics",
            "Which enemy pieces are loose, or on one line?",
            "Before a quiet move, follow each of your checks, captures and threats for two moves.",
            "Do not fear complications.",
        ],
        Kind::AllowedDraw => [
            "allow draws",
            "How could my opponent still draw this?",
            "When you are winning, leave the enemy king a move, keep your own from checks, and repeat no position twice.",
            "When you are lost, play for stalemate or for checks.",
        ],
        Kind::WrongTrade => [
            "make wrong exchanges",
            "Who is better placed after the recapture?",
            "Judge an exchange by what stays on the board. Where the recapture improves a piece or a pawn, keep the tension.",
            "Offer exchanges in which the recapture helps you.",
        ],
        Kind::KingSafety => [
            "misjudge king safety",
            "Which king is safer after this move?",
            "Count the attackers and defenders around both kings before you move a pawn or a piece away from there.",
            "Open lines towards the king.",
        ],
        Kind::Development => [
            "fall behind in development",
            "Does this move bring a new piece into play?",
            "Bring each piece out once and castle, before you move one twice or go after a pawn.",
            "Develop fast, and open the position early.",
        ],
        Kind::Centre => [
            "misplay the centre",
            "Which pawn moves in the centre do we both have?",
            "Before a quiet move, look at each central push and capture, for both sides.",
            "Take the centre, and strike there early.",
        ],
        Kind::Structure => [
            "misjudge pawn structures",
            "Which squares and pawns does this leave weak?",
            "Pawns do not move back. Before you push or take with one, see what it will no longer guard.",
            "Play for weak pawns and squares.",
        ],
        Kind::PassivePiece => [
            "place pieces passively",
            "Which of my pieces is worst, and does this help it?",
            "Choose the square from which a piece does most, and keep it out of the way of your own pawns and pieces.",
            "Take space, and avoid exchanges.",
        ],
        Kind::Initiative => [
            "hand over the initiative",
            "Who gets to make the next threat?",
            "Look for moves that gain time by attacking something, for both sides, before you settle on a quiet one.",
            "Gain time by attacking their pieces.",
        ],
        Kind::PassedPawn => [
            "misjudge passed pawns",
            "Whose pawn gets there first?",
            "Count the moves that each passed pawn needs, and see who can stop it, before you move anything else.",
            "Make a passed pawn, and push it.",
        ],
        Kind::KingActivity => [
            "misplace the king",
            "Where does my king belong?",
            "In an ending the king is a fighting piece. Bring it to the centre, or in front of the pawns that matter.",
            "Head for an ending, and bring your king up.",
        ],
        Kind::Unknown => [
            "go wrong",
            "What is my opponent's best reply?",
            "Find your opponent's best reply before you move.",
            "Keep the game going.",
        ],
    })
}

pub(super) fn of_situation(situation: Situation) -> Phrases {
    use Situation as S;
    let ending = |deed, question, lesson| [deed, question, lesson, "Exchange into that ending."];
    phrases(match situation {
        S::Opening => [
            "go wrong in the opening",
            "Do I know this position, or does it only look familiar?",
            "Slow down at the first move that you do not know. From there on, check every reply as you would in a middlegame.",
            "Leave the usual lines early.",
        ],
        S::Middlegame => [
            "go wrong in the middlegame",
            "What is my opponent's best reply?",
            "Spend your time where the pieces touch. Before each move there, look at every check, capture and threat in reply.",
            "Keep the pieces on, and keep the tension.",
        ],
        S::Endgame => [
            "go wrong in the endgame",
            "What is attacked, and whose pawn is fastest?",
            "Few pieces still make threats, so keep time to check each reply. Then bring your king up, keep your pieces active, and count before each exchange or race.",
            "Exchange pieces, and play the ending out.",
        ],
        S::Better => [
            "let better positions slip",
            "I am better: what is my opponent's best chance?",
            "When you are ahead, the game is lost by one oversight, not by a slow move. Check each reply, keep your pieces guarded, and exchange where it is safe.",
            "When you are worse, play on and set problems.",
        ],
        S::Worse => [
            "go wrong when defending",
            "What is the worst threat, and how do I stop it?",
            "A worse position is not lost. Meet one threat at a time, and make your opponent find the win.",
            "Once you are better, keep up the pressure.",
        ],
        S::AfterOwnMistake => [
            "follow one mistake with another",
            "Forget the last move: what does the position need?",
            "When you see that you have gone wrong, take your hand off the mouse or the piece, and look at the board as if it were new.",
            "After one mistake, look out for the next.",
        ],
        S::AfterOpponentsMistake => [
            "let opponents' mistakes go unpunished",
            "What did that move leave unguarded?",
            "After each of your opponent's moves, see what it has given up before you go on with your plan.",
            "After a mistake of your own, play on calmly.",
        ],
        S::Fast => [
            "rush into mistakes with time in hand",
            "I have time: what have I not checked?",
            "Unless the move is prepared or forced, stop for one look at your opponent's checks and captures. The clock can afford it.",
            "Set traps behind natural moves.",
        ],
        S::ShortOfTime => [
            "go wrong in time trouble",
            "Is this move worth the time that it is taking?",
            "The cure comes earlier in the game. Play quiet moves sooner, and keep a third of your time for after move 25.",
            "Keep the game complicated, and stay ahead on the clock.",
        ],
        S::LostOnTime => [
            "lose on time",
            "Is this move worth the time that it is taking?",
            "Look at the clock every five moves. When you are behind on it, play the first safe move that you find.",
            "Keep the game going, and stay ahead on the clock.",
        ],
        S::PawnEnding => ending(
            "go wrong in pawn endings",
            "Who has the opposition, and who queens first?",
            "A pawn ending can be counted out. Do so before each move, and before you exchange into one.",
        ),
        S::MinorPieceEnding => ending(
            "go wrong in minor-piece endings",
            "What happens if the pieces come off?",
            "Bring your king up first, watch for knight forks, and count the pawn ending before each exchange.",
        ),
        S::RookEnding => ending(
            "go wrong in rook endings",
            "Is my rook active after this move?",
            "An active rook is worth a pawn. Put it behind passed pawns, and cut the enemy king off.",
        ),
        S::RookAndMinorEnding => ending(
            "go wrong in endings with rooks and minor pieces",
            "Is anything of mine loose, or open to a fork?",
            "Few pieces still make tactics. Keep yours guarded, and look at each check before you move.",
        ),
        S::QueenEnding => ending(
            "go wrong in endings with queens",
            "Which checks will the enemy queen have?",
            "Keep your king sheltered and your queen in the centre. One check can pick up anything that is loose.",
        ),
    })
}

/// After a verb: `in the opening`.
pub(super) fn when(situation: Situation) -> &'static str {
    use Situation as S;
    match situation {
        S::Opening => "in the opening",
        S::Middlegame => "in the middlegame",
        S::Endgame => "in the endgame",
        S::Better => "in better positions",
        S::Worse => "in worse positions",
        S::AfterOwnMistake => "straight after another mistake",
        S::AfterOpponentsMistake => "after the other side's mistake",
        S::Fast => "by moving fast with time in hand",
        S::ShortOfTime => "in time trouble",
        S::PawnEnding => "in pawn endings",
        S::MinorPieceEnding => "in minor-piece endings",
        S::RookEnding => "in rook endings",
        S::RookAndMinorEnding => "in endings with rooks and minor pieces",
        S::QueenEnding => "in endings with queens",
        S::LostOnTime => "on time",
    }
}

/// `a fork`, `a knight`.
pub(super) fn one_detail(detail: Detail) -> &'static str {
    match detail {
        Detail::Victim(Victim::Pawn) => "a pawn",
        Detail::Victim(Victim::Knight) => "a knight",
        Detail::Victim(Victim::Bishop) => "a bishop",
        Detail::Victim(Victim::Rook) => "a rook",
        Detail::Victim(Victim::Queen) => "the queen",
        Detail::Tactic(Tactic::Fork) => "a fork",
        Detail::Tactic(Tactic::Pin) => "a pin",
        Detail::Tactic(Tactic::Skewer) => "a skewer",
        Detail::Tactic(Tactic::Discovered) => "a discovered attack",
        Detail::Tactic(Tactic::Trap) => "a trapped piece",
        Detail::Tactic(Tactic::Defender) => "a blow at a defender",
        Detail::Habit(Habit::BlockedPawn) => "a piece in front of a centre pawn",
        Detail::Habit(Habit::EarlyQueen) => "an early queen move",
        Detail::Habit(Habit::SamePiece) => "a second move with one piece",
        Detail::Habit(Habit::SlowPawn) => "a slow pawn move",
        Detail::Habit(Habit::LoosenedKing) => "a pawn move that opens the king",
        Detail::Habit(Habit::LostCastling) => "a move that gives up castling",
        Detail::Habit(Habit::IdleCheck) => "a check that helps the other side",
        Detail::Habit(Habit::HelpfulTrade) => "an exchange whose recapture helps",
    }
}

/// What the player does, where the cause has this detail.
pub(super) fn detailed_deed(cause: Kind, detail: Detail) -> String {
    let one = one_detail(detail);
    match cause {
        Kind::UnsafeSquare => format!("put {one} on an unsafe square"),
        Kind::IgnoredThreat => format!("overlook a threat to {one}"),
        Kind::RemovedGuard => format!("leave {one} unguarded"),
        Kind::BadCapture => format!("lose {one} through a capture"),
        Kind::AllowedTactic => format!("allow {one}"),
        Kind::MissedCapture => format!("fail to take {one}"),
        Kind::MissedTactic => format!("miss {one}"),
        _ => format!("go wrong with {one}"),
    }
}
