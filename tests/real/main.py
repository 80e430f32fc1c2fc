"""Runs pirc on a real archive, and checks what it prints. `scripts/check-archive` starts this."""

import copy
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess

import archive
import causes
import pages
import tutor
import viewer
from pages import Games, Json

# Paths into a page, each with a value that no sound page has there.
FORGERIES: list[tuple[list[str | int], Any]] = [
    (["fen"], chess.STARTING_FEN),
    (["line", -1], "Ka4"),
    (["refutation_text"], "1.e4"),
    (["moves_to_here"], "1.e4 d6"),
    (["games"], 999),
    (["members", 0, "played"], "Ka4"),
    (["members", 0, "game"], "0123456789ab"),
    (["record", "reached"], 999),
    (["record", "moves", 0, "losses"], 999),
    (["record", "here"], 999),
    (["trend", "positions"], []),
    (["trend", "chances", 0, "wrong"], None),
    (["trend", "older", "wrong"], 999),
    (["examples", 0, "opponent_rating"], 1),
    (["drill", "fen"], "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"),
    (["drill", "answer"], "Ka4"),
    (["arrows"], []),
    (["checks", 0, "passed"], False),
]


class Pirc:
    """Runs commands in one project, and keeps all that they show."""

    def __init__(self, binary: str, project: Path) -> None:
        self.command = [binary, "-C", str(project)]
        self.shown = ""

    def __call__(self, *arguments: str) -> str:
        run = subprocess.run(
            [*self.command, *arguments], capture_output=True, text=True, check=False
        )
        self.shown += run.stdout + run.stderr
        if run.returncode != 0:
            sys.exit(f"pirc {arguments[0]} failed:\n{run.stderr}")
        return run.stdout


def identify(listed: list[Json], games: list[archive.Game]) -> Games:
    """The games by pirc's ids, which are told from their dates, ratings and lengths."""
    alike = defaultdict(list)
    for game in games:
        color = chess.COLOR_NAMES[game.side]
        alike[game.date, color, game.result, len(game.moves), *game.ratings].append(game)
    keys = ("date", "color", "result", "plies", "rating", "opponent_rating")
    return {row["id"]: alike[tuple(row[key] for key in keys)].pop(0) for row in listed}


def leaks(texts: dict[str, str], names: set[str]) -> Iterator[str]:
    private = {name.lower() for name in names}
    for place, text in texts.items():
        # A name is one word, or several that hyphens join.
        words = set(re.findall(r"\w+", text.lower())) | set(re.findall(r"[\w-]+", text.lower()))
        if words & private or str(Path.cwd()) in text:
            yield f"{place} shows a name or a private path"


def unnoticed(facts: Json, study: str, games: Games, every: Games) -> Iterator[str]:
    """Forges each kind of fact in turn, to show that the checks can fail."""
    number = next(number for number, page in enumerate(facts["positions"]) if page["drill"])
    for (*way, last), value in FORGERIES:
        forged = copy.deepcopy(facts)
        part = forged["positions"][number]
        for key in way:
            part = part[key]
        part[last] = value
        if not any(pages.check(forged, study, games, every)):
            yield f"a forged {[*way, last]} is not noticed"
    if not any(pages.check(facts, study.replace("[%cal ", "["), games, every)):
        yield "a study without its arrows is not noticed"
    if not any(pages.tree({**facts["tree"], "lines": facts["tree"]["lines"][:1]}, games)):
        yield "a tree without its lines is not noticed"


def faults(binary: str, project: Path, folder: Path, read: int, ruled: int) -> Iterator[str]:
    pirc = Pirc(binary, project)
    pirc("init", "--games", str(folder), "--repertoire", "pirc-kid")
    first = json.loads(pirc("build", "--effort", "quick", "--json"))
    second = json.loads(pirc("build", "--effort", "quick", "--json"))
    print(json.dumps({key: first[key] for key in ("games", "engine")}))
    if second["steps"]["ran"] or second["written"] or second["engine"]["searches"]:
        yield f"the second build did something: {second}"

    games, names = archive.read(folder)
    by_rule = [game for game in games if game.is_pirc_or_kings_indian()]
    counts = first["games"]
    if not counts["read"] == len(games) == read:
        yield f"pirc read {counts['read']} games and python-chess {len(games)}, not {read}"
    if not counts["selected"] - counts["rescued"] == len(by_rule) == ruled:
        yield f"the rules take {len(by_rule)} games and should take {ruled}; pirc has {counts}"
    listed = [json.loads(line) for line in pirc("games", "--json").splitlines()]
    every = identify(listed, games)
    selected = {row["id"]: every[row["id"]] for row in listed if row["family"] is not None}
    if not all(game in selected.values() for game in by_rule):
        yield "a game that the rules take is not in the repertoire"

    results = project / "results"
    facts = json.loads((results / "pirc-kid-facts.json").read_text(encoding="utf-8"))
    study = (results / "pirc-kid-key-positions.pgn").read_text(encoding="utf-8")
    print(f"{len(facts['positions'])} positions")
    if not 5 <= len(facts["positions"]) <= 10:
        yield "a brochure of so many games should have 5 to 10 positions"
    yield from pages.check(facts, study, selected, every)
    yield from unnoticed(facts, study, selected, every)

    # So few errors tell only a gross fault. `scripts/check-causes` takes the full measure.
    yield from causes.check([project], size=120, depth=14, aims={"causes": 0.9, "named": 0.7})

    for arguments in (["games"], ["why", "brochure"], ["why", facts["positions"][0]["id"]]):
        pirc("-v", *arguments)
    pdf = ["pdftotext", str(results / "pirc-kid-key-positions.pdf"), "-"]
    texts = {"the terminal": pirc.shown, "the PDF's text": subprocess.check_output(pdf, text=True)}
    for file in [*results.rglob("*.*"), *(project / "reports").rglob("*.*")]:
        texts[file.name] = f"{file.name} {file.read_text(encoding='utf-8', errors='replace')}"
    yield from leaks(texts, names)
    if not any(leaks({"a forgery": f"{min(names).upper()}.pgn"}, names)):
        yield "a forged leak is not noticed"
    yield from viewer.check(binary, project, games)
    if (folder.parent / "openings").is_dir():
        yield from tutor.check(pirc, binary, project, folder.parent)


def main() -> None:
    binary, project, folder, read, ruled = sys.argv[1:]
    found = list(faults(binary, Path(project), Path(folder), int(read), int(ruled)))
    if found:
        sys.exit("\n".join(found))
    print("Every line, diagram, drill, count and export agrees with the archive.")


if __name__ == "__main__":
    main()
