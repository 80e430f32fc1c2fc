"""Checks a built project's weaknesses: the exercises, the backtest, and Lichess's blunders."""

import argparse
import io
import json
import math
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine
import chess.pgn

from main import Pirc
from pages import Json

CUTS = (50, 60, 70, 80)
AS_GOOD = 3
ERROR = 8
AIMS = {"turned": 0.4, "hold": 0.8, "shuffles": 0.05, "flagged": 0.9}


def chances(score: chess.engine.Score) -> float:
    return 100 / (1 + math.exp(-0.00368208 * score.score(mate_score=10_000)))


def exercise(pirc: Pirc, engine: chess.engine.SimpleEngine, it: Json, depth: int) -> str | None:
    """What is wrong with it."""
    game = chess.pgn.read_game(io.StringIO(pirc("replay", it["game"])))
    node = list(game.mainline())[it["ply"]] if game else None
    if node is None or (node.parent.board().fen(), node.san()) != (it["fen"], it["played"]):
        return "it is not from its game"
    board = chess.Board(it["fen"])

    def score(moves: list[chess.Move]) -> chess.engine.Score:
        limit = chess.engine.Limit(depth=depth)
        return engine.analyse(board, limit, root_moves=moves, game=object())["score"].relative

    answer = board.parse_san(it["best"])
    own, played = score([answer]), score([node.move])
    if chances(own) - chances(played) < ERROR:
        return "the move played is no error"
    if it["reply"]:
        board.push(node.move)
        answer = board.parse_san(it["reply"])
        own = score([answer])
    other = score([move for move in board.legal_moves if move != answer])
    is_clear = own.is_mate() and own > other or chances(own) - chances(other) >= AS_GOOD
    return None if is_clear else "another move is as good"


def exercises(pirc: Pirc, facts: Json, depth: int) -> Iterator[str]:
    command = shutil.which("stockfish") or "/usr/games/stockfish"
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        every = [(page["id"], it) for page in facts["weaknesses"] for it in page["examples"]]
        faults = [(page, it, exercise(pirc, engine, it, depth)) for page, it in every]
    print(f"{sum(not fault for *_, fault in faults)} of {len(every)} exercises hold")
    yield from (f"{page}, {it['fen']}: {fault}" for page, it, fault in faults if fault)


def backtests(pirc: Pirc, cuts: list[int]) -> Iterator[str]:
    held: list[bool] = []
    for cut in cuts:
        result = json.loads(pirc("backtest", "--json", "--older", str(cut)))
        whole = result["whole_games"]
        turned = {picker["name"]: picker["turned"] or 0 for picker in result["pickers"]}
        turned["opening pages"] = whole["turned_by_openings"] or 0
        shares = ", ".join(f"{name} {share:.1%}" for name, share in turned.items())
        print(f"{cut}%: of {whole['later_lost_games']} later lost games, {shares}")
        for it in whole["weaknesses"]:
            claim = f"holds: {it['holds']}, z {it['later_z']:.1f}" if it["personal"] else ""
            print(f"  {it['id']}: {it['rate']:.2%}, later {it['later_rate']:.2%} {claim}")
        held += [it["holds"] for it in whole["weaknesses"] if it["personal"]]
        if cut == 70 and turned["pirc"] < AIMS["turned"]:
            yield "too few later lost games turn on a page"
        if cut == cuts[-1]:
            print(f"{whole['shuffles_with_a_claim']} of {whole['shuffles']} shuffles make a claim")
            if whole["shuffles_with_a_claim"] > AIMS["shuffles"] * whole["shuffles"]:
                yield "too many shuffles make a claim"
    print(f"{sum(held)} of {len(held)} personal claims hold")
    if sum(held) < AIMS["hold"] * len(held):
        yield "too few personal claims hold"


def blunders(export: Path) -> Iterator[tuple[str, str, str]]:
    """The phase, position and move of each that Lichess marks for whoever has the most games."""
    games = [json.loads(line) for line in export.read_text(encoding="utf-8").splitlines()]
    seats = [
        [game["players"][it].get("user", {}).get("id") for it in ("white", "black")]
        for game in games
    ]
    [(player, _)] = Counter(name for names in seats for name in names).most_common(1)
    for game, names in zip(games, seats, strict=True):
        board, starts = chess.Board(), game.get("division", {})
        pairs = zip(game["moves"].split(), game.get("analysis", []), strict=False)
        for ply, (san, note) in enumerate(pairs):
            if names[ply % 2] == player and note.get("judgment", {}).get("name") == "Blunder":
                begun = sum(ply >= starts.get(it, math.inf) for it in ("middle", "end"))
                yield ("opening", "middlegame", "endgame")[begun], board.epd(), san
            board.push_san(san)


def recall(project: Path, export: Path) -> Iterator[str]:
    lines = (project / "reports/errors.jsonl").read_text(encoding="utf-8").splitlines()
    listed = {(it["epd"], it["played"]) for it in map(json.loads, lines)}
    marked = Counter((phase, (epd, san) in listed) for phase, epd, san in blunders(export))
    for phase in sorted({phase for phase, _ in marked}):
        flagged, total = marked[phase, True], marked[phase, True] + marked[phase, False]
        print(f"{phase}: {flagged} of Lichess's {total} blunders are flagged")
        if flagged < AIMS["flagged"] * total:
            yield f"too few blunders are flagged in the {phase}"


def main() -> None:
    parser = argparse.ArgumentParser("scripts/check-weaknesses")
    parser.add_argument("project", type=Path, help="built, with whole games")
    parser.add_argument("--pirc", default="pirc", help="the program")
    parser.add_argument("--depth", type=int, default=20, help="of each exercise's searches")
    parser.add_argument("--cuts", type=int, nargs="*", default=CUTS, help="for the backtest")
    parser.add_argument("--lichess", type=Path, help="its games as NDJSON, with analysis")
    args = parser.parse_args()
    pirc = Pirc(args.pirc, args.project)
    [file] = (args.project / "results").glob("*-facts.json")
    facts = json.loads(file.read_text(encoding="utf-8"))
    faults = [*exercises(pirc, facts, args.depth), *backtests(pirc, args.cuts)]
    if args.lichess:
        faults += recall(args.project, args.lichess)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
