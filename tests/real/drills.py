"""Solves a built project's drills with python-chess, and checks pirc's verdict on each answer."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine

from pages import Json
from weaknesses import chances

AIM = 0.98
PLAUSIBLE = 5
GLANCE = chess.engine.Limit(depth=3)
# In points: what a move may lose that is accepted, and must lose that is refused. Two searches
# cannot agree on a loss that lies on pirc's own line, so these lie on either side of it.
BEST = (5, 3)
SOUND = (10, 6)
UNSAFE = 8


@dataclass
class Verdict:
    agrees: bool
    about: str


class Sitting:
    """`pirc drill` through a pipe."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.screen = self.read()

    def read(self) -> Json:
        assert self.process.stdout
        screen: Json = json.loads(self.process.stdout.readline() or '{"board": null}')
        return screen

    def say(self, text: str) -> str:
        print(text, file=self.process.stdin, flush=True)
        self.screen = self.read()
        return self.text

    @property
    def text(self) -> str:
        return " ".join(self.screen["paragraphs"])

    def offers(self, word: str) -> bool:
        return any(it["word"] == word for it in self.screen["choices"])


class Solver:
    def __init__(self, engine: chess.engine.SimpleEngine, depth: int) -> None:
        self.engine, self.limit = engine, chess.engine.Limit(depth=depth)

    def losses(self, board: chess.Board, moves: list[chess.Move]) -> dict[chess.Move, float]:
        """Those of `moves`, and of the best move."""
        best = self.engine.analyse(board, self.limit, game=object())["pv"][0]
        moves = list(dict.fromkeys([best, *moves]))[:PLAUSIBLE]
        lines = self.engine.analyse(board, self.limit, multipv=len(moves), root_moves=moves)
        found = {it["pv"][0]: chances(it["score"].relative) for it in lines}
        return {move: max(found.values()) - own for move, own in found.items()}

    def question(self, sitting: Sitting) -> Iterator[Verdict]:
        board, asked = chess.Board(sitting.screen["board"]["fen"]), sitting.text
        if shown := re.search(r"thinking of [\d.]+(\S+)\. Is it safe", asked):
            move = board.parse_san(shown[1])
            is_safe = self.losses(board, [move])[move] < UNSAFE
            told = sitting.say("yes" if is_safe else "no")
            yield Verdict(told.startswith("Right"), f"{board.fen()}: {told}")
            return
        glanced = self.engine.analyse(board, GLANCE, multipv=PLAUSIBLE, game=object())
        losses = self.losses(board, [it["pv"][0] for it in glanced])
        most, least = SOUND if re.search("without an error|What do you play", asked) else BEST
        for move, loss in sorted(losses.items(), key=lambda it: -it[1]):
            told = sitting.say(move.uci())
            about = f"{board.fen()}: {board.san(move)} loses {loss:.1f}: {told}"
            if "wins nothing" in told:
                yield Verdict(not self.wins(board, move), about)
            elif "Try again" in told:
                has_reason = "after it" in told
                yield Verdict(has_reason and (loss >= least or "mate" in told), about)
            elif "is close" in told:
                yield Verdict(loss < UNSAFE, about)
            else:
                yield Verdict(loss < most, about)
                return
        sitting.say("show")

    def wins(self, board: chess.Board, move: chess.Move) -> bool:
        """Whether the move gains much for a side that would otherwise not be on move."""
        own = self.engine.analyse(board, self.limit, root_moves=[move])["score"].relative
        passed = board.copy()
        passed.push(chess.Move.null())
        usual = self.engine.analyse(chess.Board(passed.fen()), self.limit)["score"].pov(board.turn)
        return chances(own) - chances(usual) >= UNSAFE

    def exercise(self, sitting: Sitting) -> Iterator[Verdict]:
        """Its first question, and a second one if it has one. Further moves are shown."""
        yield from self.question(sitting)
        if re.search("What do you play|punish it", sitting.text):
            yield from self.question(sitting)
        while sitting.offers("show"):
            sitting.say("show")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/check-drills")
    parser.add_argument("project", type=Path, help="built, with whole games; it is not changed")
    parser.add_argument("--pirc", default="pirc", help="the program")
    parser.add_argument("--depth", type=int, default=17, help="of the searches")
    parser.add_argument("--exercises", type=int, default=100)
    args = parser.parse_args()
    [file] = (args.project / "results").glob("*-facts.json")
    names = [it["id"] for it in json.loads(file.read_text(encoding="utf-8"))["weaknesses"]]
    verdicts: list[Verdict] = []
    exercises = 0
    command = shutil.which("stockfish") or "/usr/games/stockfish"
    with tempfile.TemporaryDirectory() as home, chess.engine.SimpleEngine.popen_uci(command) as it:
        copy = shutil.copytree(args.project, Path(home) / "project")
        while names and exercises < args.exercises:
            name, before = names.pop(0), exercises
            sitting = Sitting([args.pirc, "-C", str(copy), "drill", name, "--json"])
            while sitting.screen["board"] and exercises < args.exercises:
                verdicts += Solver(it, args.depth).exercise(sitting)
                exercises += 1
                sitting.say("next")
            sitting.process.communicate()
            names += [name] * (exercises > before)
    print("\n".join(it.about for it in verdicts if not it.agrees))
    agreed = sum(it.agrees for it in verdicts)
    print(f"{agreed} of {len(verdicts)} verdicts hold, on {exercises} exercises")
    sys.exit(None if verdicts and agreed >= AIM * len(verdicts) else "too few verdicts hold")


if __name__ == "__main__":
    main()
