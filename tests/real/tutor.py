"""Gives the tutor the real list of openings and real puzzles, and checks it with python-chess."""

import csv
import json
from collections.abc import Callable, Iterator
from pathlib import Path

import chess

from viewer import serving

# Every so many lines are looked up.
STRIDE = 200


def check(pirc: Callable[..., str], binary: str, project: Path, data: Path) -> Iterator[str]:
    rows: list[dict[str, str]] = []
    for file in sorted((data / "openings").glob("*.tsv")):
        rows += csv.DictReader(file.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    if json.loads(pirc("fetch", "--openings", str(data / "openings"), "--json"))["openings"] != len(
        rows
    ):
        yield "some opening lines are missing"
    for row in rows[::STRIDE]:
        board = chess.Board()
        for word in row["pgn"].split():
            if not word.endswith("."):
                board.push_san(word)
        shown = json.loads(pirc("openings", "show", row["pgn"], "--json"))
        if (shown["name"], shown["eco"], shown["fen"]) != (row["name"], row["eco"], board.fen()):
            yield f"{row['name']} is shown as {shown['name']}"
        found = json.loads(pirc("openings", "search", row["name"], "--json"))["openings"]
        if found[0]["name"] != row["name"]:
            yield f"a search for {row['name']} gives {found[0]['name']}"

    ids: set[str] = set()
    for file in sorted((data / "puzzles").glob("*.csv")):
        new = {
            row["PuzzleId"] for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines())
        } - ids
        added = json.loads(pirc("puzzle", "--import", str(file), "--json"))
        if (added["added"], added["skipped"]) != (len(new), 0):
            yield f"{file.name} has {len(new)} new puzzles, and pirc says {added}"
        ids |= new
    with serving(binary, project) as api:
        for start in ["cards", "quiz", "puzzle", "spar"]:
            shown = api.post("tutor", {"start": start})["screen"]["board"]
            if sorted(shown["legal"]) != sorted(
                move.uci() for move in chess.Board(shown["fen"]).legal_moves
            ):
                yield f"the legal moves of `{start}` differ"
    print(f"{len(rows)} opening lines and {len(ids)} puzzles were taken in")
