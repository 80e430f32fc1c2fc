"""Asks a running `pirc serve` for every game, and checks each answer with python-chess."""

import io
import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import chess
import chess.pgn

import archive
from pages import Json

ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
KEPT_TAGS = ["White", "Black", "Result", "WhiteElo", "BlackElo", "TimeControl", "UTCDate"]


class Api:
    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc, timeout=300)

    def text(self, path: str) -> str:
        self.connection.request("GET", f"/api/v1/{path}")
        return self.connection.getresponse().read().decode()

    def post(self, path: str, body: Json) -> Json:
        headers = {"content-type": "application/json"}
        self.connection.request("POST", f"/api/v1/{path}", json.dumps(body), headers)
        answer: Json = json.load(self.connection.getresponse())
        return answer

    def rows(self) -> Iterator[Json]:
        cursor = ""
        while cursor is not None:
            page = json.loads(self.text(f"users/me/games?limit=200&cursor={cursor}"))
            yield from page["games"]
            cursor = page["next"]


@contextmanager
def serving(binary: str, project: Path) -> Iterator[Api]:
    command = [binary, "-C", str(project), "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield Api(json.loads(server.stdout.readline())["url"])
        finally:
            server.kill()


def compare(source: archive.Game, row: Json, history: Json, pgn: str) -> Iterator[str]:
    board, steps = chess.Board(), []
    for move in source.moves:
        san = board.san_and_push(move)
        steps.append([move.uci(), san, board.fen()])
    if steps != [[move["uci"], move["san"], move["fen"]] for move in history["moves"]]:
        yield "its moves or positions differ"
    if (row["final_fen"], history["result"]) != (board.fen(), source.headers["Result"]):
        yield "its end differs"
    if (history["termination"] == "checkmate") != board.is_checkmate():
        yield "it is wrong about a mate"
    back = chess.pgn.read_game(io.StringIO(pgn))
    if back is None or back.errors or list(back.mainline_moves()) != source.moves:
        yield "its export has other moves"
    elif any(back.headers[tag] != source.headers[tag] for tag in KEPT_TAGS):
        yield "its export has other tags"
    lines = pgn.splitlines()
    if [line[1:].split()[0] for line in lines[:7]] != ROSTER:
        yield "its export does not begin with the seven tags"
    if any(len(line) >= 80 for line in lines[lines.index("") :]):
        yield "its export is too wide"


def check(binary: str, project: Path, games: list[archive.Game]) -> Iterator[str]:
    sources = {game.headers["Link"].rsplit("/")[-1]: game for game in games}
    exports = []
    with serving(binary, project) as api:
        rows = list(api.rows())
        for row in rows:
            source = sources.pop(row["link"].rsplit("/")[-1])
            history = json.loads(api.text(f"games/{row['id']}/history"))
            exports.append(api.text(f"games/{row['id']}/pgn"))
            for fault in compare(source, row, history, exports[-1]):
                yield f"game {row['id']}: {fault}"
    if sources:
        yield f"{len(sources)} games are not listed"
    if not any(compare(source, row, {**history, "moves": history["moves"][:-1]}, exports[-1])):
        yield "a forged history is not noticed"

    file, again = project / "exported.pgn", project / "again"
    file.write_text("".join(exports), encoding="utf-8")
    subprocess.run([binary, "init", str(again), "--games", str(file), "--quiet"], check=True)
    with serving(binary, again) as api:
        if list(api.rows()) != rows:
            yield "the exported games are listed otherwise"
        if [api.text(f"games/{row['id']}/pgn") for row in rows] != exports:
            yield "the exported games are exported otherwise"
    print(f"{len(rows)} games, with {sum(row['plies'] for row in rows)} positions, were exported")
