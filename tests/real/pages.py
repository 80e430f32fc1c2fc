"""Checks a fact table and its study against the games. Each function yields what is wrong."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import chess
import chess.pgn

from archive import Game

Json = dict[str, Any]
# The repertoire's games, by pirc's ids.
Games = dict[str, Game]


def play(fen: str, sans: list[str]) -> chess.Board:
    """Raises ValueError unless each move is legal, and written as python-chess would write it."""
    board = chess.Board(fen)
    for san in sans:
        move = board.parse_san(san)
        if not move or board.san(move) != san:
            raise ValueError(f"{san} is not how to write {board.san(move)}")
        board.push(move)
    return board


def unnumbered(text: str) -> list[str]:
    return re.sub(r"\d+\.+", " ", text).split()


def numbered(fen: str, sans: list[str]) -> str:
    return chess.Board(fen).variation_san(play(fen, sans).move_stack).replace(". ", ".")


def lines(page: Json) -> Iterator[str]:
    fen = page["fen"]
    for line, first in (("line", "recommended"), ("refutation", "habitual")):
        if numbered(fen, page[line]) != page[f"{line}_text"]:
            yield f"`{line}_text` is not `{line}`"
        if page[line][0] != page[first]:
            yield f"`{line}` does not begin with the {first} move"
        move = chess.Board(fen).parse_san(page[first]).uci()
        if not any(a["kind"] == first and a["from"] + a["to"] == move[:4] for a in page["arrows"]):
            yield f"no arrow shows the {first} move"
    if page["habitual"] in (page["recommended"], page["also_good"]):
        yield "the habitual move is offered as its own correction"
    if page["also_good"]:
        play(fen, [page["also_good"]])


def diagram(page: Json, games: Games) -> Iterator[str]:
    way = unnumbered(page["moves_to_here"])
    if play(chess.STARTING_FEN, way).fen() != page["fen"]:
        yield "`moves_to_here` does not lead to the diagram"
    played = [[san for _, san in games[member["game"]].steps] for member in page["members"]]
    if not any(sans[: len(way) + 1] == [*way, page["habitual"]] for sans in played):
        yield "no member game reaches the diagram that way and goes on with the habitual move"


def drill(page: Json, games: Games) -> Iterator[str]:
    if not (drill := page["drill"]):
        return
    epd = chess.Board(drill["fen"]).epd()
    is_member = any(member["game"] == drill["game"] for member in page["members"])
    if not is_member or all(at != epd for at, _ in games[drill["game"]].steps):
        yield "no member game reaches the drill"
    # The answer is a numbered line, which a few words may follow.
    moves = re.match(
        r"(?:(?:\d+\.+)?(?:[KQRBN]?[a-h1-8x]{2,5}(?:=[QRBN])?|O-O(?:-O)?)[+#]?[!?]*(?: |\b|$))*",
        drill["answer_text"],
    )
    answer = unnumbered(re.sub("[!?]", "", moves.group() if moves else ""))
    play(drill["fen"], answer)
    if answer[:1] != [drill["answer"]]:
        yield "the drill's printed answer is not its answer"


def members(page: Json, games: Games) -> Iterator[str]:
    listed = page["members"]
    if not page["games"] == len(listed) == len({member["game"] for member in listed}):
        yield "`games` is not the number of member games"
    if page["record"]["positions"] != len({member["epd"] for member in listed}):
        yield "`record.positions` is not the number of the members' positions"
    for member in listed:
        ply = member["ply"]
        if games[member["game"]].steps[ply : ply + 1] != [(member["epd"], member["played"])]:
            yield f"game {member['game']} does not have its member's move"
    for example in page["examples"]:
        game = games[example["game"]]
        shown = [example[key] for key in ("date", "rating", "opponent_rating", "result", "moves")]
        true = [game.date, *game.ratings, game.result, (len(game.moves) + 1) // 2]
        if shown != true:
            yield f"the example {example['game']} is not as it was played"
        if example["link"] is not None or f"?replay={example['game']}&" not in example["viewer"]:
            yield f"the example {example['game']} does not point to the viewer alone"


def record(page: Json, games: Games) -> Iterator[str]:
    """Recounts "In your games"."""
    epd = chess.Board(page["fen"]).epd()
    visits = [(san, game.result) for game in games.values() if (san := game.move_in(epd))]
    times, results = Counter(san for san, _ in visits), Counter(visits)
    if page["record"]["reached"] != len(visits):
        yield f"the diagram was reached in {len(visits)} games"
    if len(page["record"]["moves"]) != min(len(times), 4):
        yield f"{len(times)} moves were played in the diagram"
    for move in page["record"]["moves"]:
        san = move["san"]
        true = [times[san], *(results[san, result] for result in ("win", "draw", "loss"))]
        if [move[key] for key in ("games", "wins", "draws", "losses")] != true:
            yield f"the games, wins, draws and losses of {san} are {true}"
    if page["usual"] != (times[page["habitual"]] >= max([2, *times.values()])):
        yield "`usual` is wrong"


def chapter(page: Json, game: chess.pgn.Game | None) -> Iterator[str]:
    if game is None or game.errors or game.board().fen() != page["fen"]:
        yield "the study has no sound chapter for it"
        return
    read = [[node.san(), *(later.san() for later in node.mainline())] for node in game.variations]
    end = game.end()
    told = re.match(r"(?:\[%eval \S+\])?\s*Then\s+\d+\.+(\S+?)\.\s", " ".join(end.comments))
    read[0] += [told[1]] if told else []
    # Lichess opens a chapter for White if it has a result, and else for the side to move at its end.
    opens_for_white = game.headers["Result"] != "*" or end.board().turn == chess.WHITE
    if opens_for_white != (page["color"] == "white"):
        yield "its chapter opens from the opponent's side"
    if read != [page["line"], page["refutation"]]:
        yield "the study's lines are not the page's"
    drawn = {chess.Move(a.tail, a.head).uci() for a in game.arrows() if a.tail != a.head}
    if drawn != {arrow["from"] + arrow["to"] for arrow in page["arrows"]}:
        yield "the study's arrows are not the page's"


def check(facts: Json, study: str, games: Games) -> Iterator[str]:
    if facts["statistics"]["overall"]["games"] != len(games):
        yield f"the repertoire has {len(games)} games"
    chapters = io.StringIO(study)
    for page in facts["positions"]:
        if not page["checks"] or not all(check["passed"] for check in page["checks"]):
            yield f"{page['id']}: it has not passed its checks"
        for faults in (
            lines(page),
            diagram(page, games),
            drill(page, games),
            members(page, games),
            record(page, games),
            chapter(page, chess.pgn.read_game(chapters)),
        ):
            try:
                yield from (f"{page['id']}: {fault}" for fault in faults)
            except (ValueError, KeyError) as error:
                yield f"{page['id']}: {error!r}"
    if chess.pgn.read_game(chapters) is not None:
        yield "the study has a chapter too many"
