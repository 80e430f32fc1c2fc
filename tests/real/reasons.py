"""Measures `pirc explain` on real puzzles and errors. `scripts/measure-explain` starts this."""

import argparse
import csv
import json
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, zip_longest
from pathlib import Path

import chess

from pages import Json
from viewer import Api, serving

MOTIFS = [
    *["fork", "pin", "discoveredAttack", "hangingPiece"],
    *["backRankMate", "smotheredMate", "mate"],
]
CONCRETE = ["mate", "material", "position"]


def ask(api: Api, fen: str, move: str, last: str = "") -> tuple[Json, Json]:
    """The engine's best move, and the asked one."""
    answer = api.post("explain", {"fen": fen, "moves": last, "ask": [move], "brief": True})
    if "error" in answer:
        sys.exit(f"{fen}: {answer['error']['message']}")
    [asked] = [it for it in answer["candidates"] if "asked" in it["why"]]
    return answer["candidates"][0], asked


def share(part: int, whole: int) -> str:
    return f"{part / whole:.0%} ({part}/{whole})" if whole else "-"


def read_puzzles(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def puzzles(api: Api, file: Path, without: Path | None, bare: bool, verbose: bool) -> None:
    """pirc gets the position and the solution's first move, and finds the line itself."""
    known = {row["PuzzleId"] for row in read_puzzles(without)} if without else set()
    rows = [row for row in read_puzzles(file) if row["PuzzleId"] not in known]
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for row in rows:
        board, (last, first, *rest) = chess.Board(row["FEN"]), row["Moves"].split()
        board.push_uci(last)
        _, asked = ask(api, board.fen(), first) if bare else ask(api, row["FEN"], first, last)
        for motif in MOTIFS:
            said, tagged = motif in asked["motifs"], motif in row["Themes"].split()
            counts[motif, said, tagged] += 1
            if verbose and said != tagged:
                solution = board.variation_san(map(chess.Move.from_uci, [first, *rest]))
                fault = "invented" if said else "missed"
                print(f"{fault} {motif}: {board.fen()} | {solution} | {asked['line_text']}")
    print(f"{len(rows)} puzzles")
    for motif in MOTIFS:
        right, invented, missed = (
            counts[motif, *it] for it in [(True, True), (True, False), (False, True)]
        )
        print(
            f"{motif}: precision {share(right, right + invented)}, recall {share(right, right + missed)}"
        )


def read_errors(project: Path, half: int) -> list[Json]:
    """One of two halves that share no position, in an order that is as good as random."""
    lines = (project / "reports/errors.jsonl").read_text(encoding="utf-8").splitlines()
    keyed = {zlib.crc32(error["epd"].encode()): error for error in map(json.loads, lines)}
    return [keyed[key] for key in sorted(keyed) if key % 2 == half]


def confirmed(
    api: Api, errors: list[Json], tally: Counter[str]
) -> Iterator[tuple[Json, Json, Json]]:
    for error in errors:
        fen = f"{error['epd']} 0 {error['ply'] // 2 + 1}"
        best, played = ask(api, fen, error["played"])
        if played["as_good"]:
            tally["unconfirmed"] += 1
        else:
            yield {**error, "fen": fen}, best, played


def errors(apis: list[Api], projects: list[Path], wanted: int, half: int, verbose: bool) -> None:
    """The projects take turns, until so many errors have held at the depth of an explanation."""
    tally: Counter[str] = Counter()
    each = [
        confirmed(api, read_errors(it, half), tally) for api, it in zip(apis, projects, strict=True)
    ]
    total = 0
    for total, (error, best, played) in enumerate(
        filter(None, chain.from_iterable(zip_longest(*each))), 1
    ):
        agrees = not best["out"] and (bool(played["out"]) or best["sigma"] > played["sigma"])
        tally.update([played["reason"], *["agrees", f"agrees {played['reason']}"] * agrees])
        if verbose:
            print(json.dumps({"fen": error["fen"], "best": best, "played": played}))
        if total == wanted:
            break
    print(f"{total} errors; {tally['unconfirmed']} more were none at this depth")
    print(f"The rubric alone prefers the engine's move: {share(tally['agrees'], total)}")
    print(f"The text gives a concrete reason: {share(sum(tally[it] for it in CONCRETE), total)}")
    for reason in [*CONCRETE, "purpose", "none"]:
        agreed = share(tally[f"agrees {reason}"], tally[reason])
        print(f"  {reason}: {share(tally[reason], total)}, where the rubric agrees in {agreed}")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/measure-explain")
    parser.add_argument("binary", help=argparse.SUPPRESS)
    parser.add_argument(
        "projects", nargs="+", type=Path, help="built projects, which keep the searches"
    )
    parser.add_argument("--puzzles", type=Path, help="measure the motifs on this CSV from Lichess")
    parser.add_argument("--without", type=Path, help="leave out the puzzles of this CSV")
    parser.add_argument("--bare", action="store_true", help="keep back each puzzle's last move")
    parser.add_argument("--errors", type=int, default=500, help="how many errors to measure")
    parser.add_argument("--develop", action="store_true", help="take the other half of the errors")
    parser.add_argument("-v", action="store_true", help="print the single cases")
    args = parser.parse_args()
    with ExitStack() as stack:
        apis = [stack.enter_context(serving(args.binary, project)) for project in args.projects]
        if args.puzzles:
            puzzles(apis[0], args.puzzles, args.without, args.bare, args.v)
        else:
            errors(apis, args.projects, args.errors, int(args.develop), args.v)


if __name__ == "__main__":
    main()
