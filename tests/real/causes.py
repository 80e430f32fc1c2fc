"""Checks the causes of built projects' errors with python-chess and deeper searches of its own."""

import argparse
import json
import shutil
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import chess
import chess.engine

import sentences
from pages import Json
from sentences import material, played_out

LOSSES = ["unsafe-square", "ignored-threat", "removed-guard", "bad-capture", "allowed-tactic"]
MISSES = ["missed-capture", "missed-tactic"]
MATES = ["allowed-mate", "missed-mate"]
# The least that a pawn of material must show in the score.
PAWN_CP = 35
# So many half-moves of the engine's line are looked at for material.
HORIZON = 12
GRAVE_LOSS = 20
AIMS = {"causes": 0.97, "named": 0.85}


@dataclass
class Found:
    """A search: the boards along its line, and its score."""

    boards: list[chess.Board]
    score: chess.engine.PovScore

    def cp(self, color: chess.Color) -> int:
        return max(-1500, min(1500, self.score.pov(color).score(mate_score=100_000)))

    def mates(self, color: chess.Color) -> bool:
        return self.score.is_mate() and self.cp(color) > 0

    def gains(self, color: chess.Color, since: chess.Board) -> list[int]:
        """What `color` is up at each point of the line at which nothing is being taken."""
        pairs = zip(self.boards, [*self.boards[1 : HORIZON + 1], None], strict=False)
        calm = [it for it, then in pairs if then is None or not it.is_capture(then.peek())]
        return [material(board, color) - material(since, color) for board in calm]


class Judge:
    def __init__(self, engine: chess.engine.SimpleEngine, depth: int) -> None:
        self.engine, self.depth = engine, depth
        self.found: dict[str, Found] = {}

    def search(self, board: chess.Board) -> Found:
        if board.fen() not in self.found:
            board = board.copy(stack=False)
            # A new game each time, so that no search depends on the ones before it.
            info = self.engine.analyse(board, chess.engine.Limit(depth=self.depth), game=object())
            line = [move.uci() for move in info.get("pv", [])]
            self.found[board.fen()] = Found(played_out(board, line), info["score"])
        return self.found[board.fen()]

    def wins(self, board: chess.Board, winner: chess.Color, since: chess.Board, pawns: int) -> bool:
        """Whether the line from `board` keeps all but one of `pawns` for a move, or mates."""
        found = self.search(board)
        gains = found.gains(winner, since)
        kept = max(map(min, pairwise(gains)), default=gains[0])
        return found.mates(winner) or kept >= max(1, pawns - 1)

    def doubt(self, error: Json, start: chess.Board) -> str | None:
        """Why a material or mating cause is not confirmed."""
        cause, evidence, player = error["cause"], error["evidence"], start.turn
        played, better = (played_out(start, evidence[it]) for it in ("line", "better"))
        own, best = self.search(played[1]), self.search(better[1])
        most = max(best.cp(player), self.search(start).cp(player))
        if cause in MATES:
            winner, found, foil = (
                (not player, own, best) if cause == MATES[0] else (player, best, own)
            )
            is_decided = found.mates(winner) or found.cp(winner) >= 1500
            return None if is_decided and found.cp(winner) >= foil.cp(winner) else "no mate"
        # How much falls is the matter of `overstated`. Here a piece must be more than a pawn.
        pawns = min(evidence["material"] or 1, 3)
        if cause in MISSES:
            if best.cp(player) - own.cp(player) < PAWN_CP and not best.mates(player):
                return "the score does not bear it out"
            return None if self.wins(better[1], player, start, pawns) else "nothing is won"
        move, reply = played[1].peek(), played[2].peek()
        if most - self.search(played[2]).cp(player) < PAWN_CP * pawns:
            return "the score does not bear it out"
        is_retaken = reply.to_square == move.to_square or played[1].is_en_passant(reply)
        if not self.wins(played[2], not player, start if is_retaken else played[1], pawns):
            return "nothing is lost"
        if cause in ("unsafe-square", "bad-capture"):
            is_right = is_retaken and start.is_capture(move) == (cause == "bad-capture")
            return None if is_right else "the mover is not taken"
        if cause == "removed-guard":
            square = chess.parse_square(evidence["square"])
            sides = [
                [set(it.attackers(side, square)) for it in played[:2]] for side in chess.COLORS
            ]
            return None if any(old != new for old, new in sides) else "no guard or line changes"
        if cause == "ignored-threat" and not start.is_check():
            passed = start.copy()
            passed.push(chess.Move.null())
            if not passed.is_legal(reply):
                return "the reply is no threat"
            passed.push(reply)
            is_threat = most - self.search(passed).cp(player) >= PAWN_CP
            return None if is_threat else "the reply does not win after a pass"
        return None

    def overstated(self, error: Json, start: chess.Board) -> Iterator[bool]:
        """For each gain of the text, whether the search finds less."""
        for board, pawns in sentences.gains(error["text"], start):
            winner, origins = not board.turn, [board.copy()]
            while origins[-1].move_stack:
                origins.append(origins[-1].copy())
                origins[-1].pop()
            yield not any(self.wins(board, winner, since, pawns) for since in origins[1:])


def start_of(error: Json) -> chess.Board:
    return chess.Board(f"{error['epd']} 0 {error['ply'] // 2 + 1}")


def read(project: Path) -> list[Json]:
    lines = (project / "reports/errors.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def sample(projects: list[Path], size: int, seed: int) -> list[Json]:
    """Distinct errors, in an order that is as good as random."""
    errors = {
        f"{seed} {it['epd']} {it['played']}": it for project in projects for it in read(project)
    }
    return [errors[key] for key in sorted(errors, key=lambda it: zlib.crc32(it.encode()))[:size]]


def forgeries(judge: Judge) -> Iterator[str]:
    """Shows that the checks can fail."""
    start = chess.Board()
    for text in [
        "1.e4 attacks Black's pawn on e7.",
        "1.e4 guards the knight on f3.",
        "2.Nf3 is good.",
        "1.e4 d5 2.exd5, which takes the pawn on d5.",
        "The pawn on e2 is attacked twice and defended only once.",
    ]:
        if not any(sentences.faults(text, start)):
            yield f"a forged `{text}` is not noticed"
    evidence = {"line": ["e4", "e5"], "better": ["d4"], "material": 3, "square": "e4"}
    for cause in [*LOSSES, *MISSES, *MATES]:
        if judge.doubt({"cause": cause, "evidence": evidence}, start) is None:
            yield f"a forged {cause} is not noticed"
    if not any(judge.overstated({"text": "1.e4 wins a rook."}, start)):
        yield "a forged gain is not noticed"


def check(
    projects: list[Path], size: int, depth: int, aims: dict[str, float], seed: int = 0
) -> Iterator[str]:
    """Prints the figures and each doubt. It yields what is false, and each aim that is missed."""
    for facts in (file for project in projects for file in project.glob("results/*-facts.json")):
        for page in json.loads(facts.read_text(encoding="utf-8"))["positions"]:
            yield from sentences.headline_faults(page)
    errors, tally = sample(projects, size, seed), Counter[str]()
    command = shutil.which("stockfish") or "/usr/games/stockfish"
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        judge = Judge(engine, depth)
        yield from forgeries(judge)
        for error in errors:
            start, text = start_of(error), error["text"] or ""
            yield from (f"{start.fen()}: {it}: {text}" for it in sentences.faults(text, start))
            if error["loss_wp"] >= GRAVE_LOSS:
                tally.update(["grave", *["named"] * (error["cause"] != "unknown")])
            if error["cause"] not in [*LOSSES, *MISSES, *MATES]:
                continue
            doubt, short = judge.doubt(error, start), list(judge.overstated(error, start))
            tally.update(
                {
                    "concrete": 1,
                    "causes": not doubt,
                    "gains": len(short),
                    "kept": short.count(False),
                }
            )
            if doubt or any(short):
                print(f"{error['cause']}, {doubt or 'less is won'}: {start.fen()} {text}")
    print(f"{len(errors)} errors, searched to depth {depth}")
    for label, part, whole, aim in [
        ("Material and mating causes confirmed", "causes", "concrete", aims["causes"]),
        ("Gains in their texts that the deeper lines show too", "kept", "gains", 0.0),
        (f"Errors that lose {GRAVE_LOSS} points and have a cause", "named", "grave", aims["named"]),
    ]:
        share = tally[part] / max(1, tally[whole])
        print(f"{label}: {share:.1%} ({tally[part]} of {tally[whole]})")
        if share < aim:
            yield f"{label}: under {aim:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser("scripts/check-causes")
    parser.add_argument("projects", nargs="+", type=Path, help="built projects")
    parser.add_argument("--errors", type=int, default=1000, help="how many errors to check")
    parser.add_argument("--depth", type=int, default=15, help="of each search")
    parser.add_argument("--seed", type=int, default=0, help="another number draws other errors")
    args = parser.parse_args()
    sys.exit("\n".join(check(args.projects, args.errors, args.depth, AIMS, args.seed)) or None)


if __name__ == "__main__":
    main()
