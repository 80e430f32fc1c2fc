"""A folder of chess.com PGN as python-chess reads it. It shares no code with pirc."""

import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import chess
import chess.pgn

# The plies of `pirc-kid` whose moves are studied.
WINDOW = range(8, 40)


@dataclass
class Game:
    headers: chess.pgn.Headers
    moves: list[chess.Move]
    side: chess.Color

    @property
    def result(self) -> str:
        won = "1-0" if self.side == chess.WHITE else "0-1"
        others = {won: "win", "1/2-1/2": "draw", "*": "unfinished"}
        return others.get(self.headers["Result"], "loss")

    @property
    def date(self) -> str:
        return self.headers["UTCDate"].replace(".", "-")

    @property
    def ratings(self) -> tuple[int, int]:
        """The player's, then the opponent's."""
        white, black = int(self.headers["WhiteElo"]), int(self.headers["BlackElo"])
        return (white, black) if self.side == chess.WHITE else (black, white)

    @cached_property
    def steps(self) -> list[tuple[str, str]]:
        """For each ply, the position as EPD and the move played there in SAN."""
        board, steps = chess.Board(), []
        for move in self.moves:
            steps.append((board.epd(), board.san(move)))
            board.push(move)
        return steps

    def move_in(self, epd: str) -> str | None:
        """What was played on the first visit to a position within the window."""
        return next((san for at, san in self.steps[WINDOW.start : WINDOW.stop] if at == epd), None)

    def moves_in(self, epds: list[str]) -> list[tuple[str, str]]:
        """The player's moves within the window in any of these positions."""
        own = self.steps[WINDOW.start + (self.side == chess.BLACK) : WINDOW.stop : 2]
        return [(at, san) for at, san in own if at in epds]

    @cached_property
    def opening(self) -> set[str]:
        """The positions of its first 15 moves."""
        board, seen = chess.Board(), {chess.Board().epd()}
        for move in self.moves[:30]:
            board.push(move)
            seen.add(board.epd())
        return seen

    def is_pirc_or_kings_indian(self) -> bool:
        base, _, increment = self.headers["TimeControl"].partition("+")
        is_blitz = base.isdigit() and 180 <= int(base) + 40 * int(increment or 0) < 600
        if self.side == chess.WHITE or not is_blitz:
            return False
        own = [san.rstrip("+#") for _, san in self.steps[1:24:2]]
        return (
            own[:1] in (["d6"], ["g6"], ["Nf6"])
            and {"d6", "g6"} <= set(own)
            and "d5" not in own
            and "c5" not in own[:5]
        )


def _records(folder: Path) -> Iterator[chess.pgn.Game]:
    for file in sorted(folder.glob("*.pgn")):
        # python-chess takes an indented tag for movetext.
        lines = file.read_text(encoding="utf-8").splitlines()
        text = io.StringIO("\n".join(line.strip() for line in lines))
        while (record := chess.pgn.read_game(text)) is not None:
            yield record


def read(folder: Path) -> tuple[list[Game], set[str]]:
    """The games of whoever has the most, oldest first, and everybody's names."""
    records = list(_records(folder))
    names = Counter(record.headers[side] for record in records for side in ("White", "Black"))
    [(player, _)] = names.most_common(1)
    games = [
        Game(record.headers, list(record.mainline_moves()), record.headers["White"] == player)
        for record in records
    ]
    return sorted(games, key=lambda game: (game.date, game.headers["UTCTime"])), set(names)
