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
# By pirc's ids, oldest first.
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


def bare(san: str) -> str:
    """Without a check, and without saying which of two pieces moves."""
    return re.sub(r"^([NBRQ])[a-h1-8]{1,2}?(x?[a-h][1-8])$", r"\1\2", san.rstrip("+#"))


def tally(games: list[Game]) -> list[int]:
    results = Counter(game.result for game in games)
    return [len(games), results["win"], results["draw"], results["loss"]]


def printed_tally(results: Json) -> list[int]:
    return [results[key] for key in ("games", "wins", "draws", "losses")]


def lines(page: Json) -> Iterator[str]:
    fen = page["fen"]
    for line, first in (("line", "recommended"), ("refutation", "habitual")):
        if numbered(fen, page[line]) != page[f"{line}_text"]:
            yield f"`{line}_text` is not `{line}`"
        if not page[line] and not page[first] and page["kind"] in ("line", "position"):
            continue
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
    if not page["members"]:
        return
    if page["kind"] == "pattern" and page["record"]["reached"] < 2:
        yield "the diagram is no position that the player keeps reaching"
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
    if page["record"]["here"] != sum(it["epd"] == chess.Board(page["fen"]).epd() for it in listed):
        yield "`record.here` is not the number of members in the diagram"
    if page["thread"] == "played" and len({bare(it["played"]) for it in listed}) > 1:
        yield "the members do not share their move"
    if listed and page["record"]["positions"] != len({member["epd"] for member in listed}):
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
    is_finding = page["kind"] not in ("line", "position")
    visits = [
        (san, game)
        for game in games.values()
        if chess.COLOR_NAMES[game.side] == page["color"]
        and (san := game.move_in(epd) if is_finding else dict(game.steps[::-1]).get(epd))
    ]
    played = [san for san, _ in visits]
    if is_finding and page["record"]["reached"] != len(visits):
        yield f"the diagram was reached in {len(visits)} games"
    reached = [it for _, it in visits]
    if not is_finding:
        reached = [it for it in games.values() if epd in it.opening and it.side == reached[0].side]
    if printed_tally(page["record"]["results"]) != tally(reached):
        yield f"the diagram's results are {tally(reached)}"
    if len(page["record"]["moves"]) != min(len(set(played)), 4):
        yield f"{len(set(played))} moves were played in the diagram"
    for move in page["record"]["moves"]:
        true = tally([game for san, game in visits if san == move["san"]])
        if printed_tally(move) != true:
            yield f"the games, wins, draws and losses of {move['san']} are {true}"
    is_most = [2 * some.count(page["habitual"]) > len(some) for some in (played, played[-5:])]
    if page["usual"] != (len(played) > 1 and all(is_most)):
        yield "`usual` is wrong"


def chances(page: Json, archive: Games) -> Iterator[str]:
    """Recounts the trend, from the games in the repertoire and out of it."""
    trend = page["trend"]
    for epd in trend["positions"]:
        board = chess.Board(f"{epd} 0 1")
        if bare(page["recommended"]) not in (bare(board.san(it)) for it in board.legal_moves):
            yield f"the page's move cannot be played in {epd}"
    met = {id: moves for id, it in archive.items() if (moves := it.moves_in(trend["positions"]))}
    if sorted(met) != sorted([*(it["game"] for it in trend["chances"]), *trend["aside"]]):
        yield f"{len(met)} games had the chance"
        return
    slips = {(it["epd"], it["played"]) for it in page["members"]}
    # A member's position has its own slips: the diagram's bad move may be sound there.
    look_alikes = set(trend["positions"]) - {epd for epd, _ in slips}
    for it in trend["chances"]:
        fell = any(
            (epd, san) in slips or (epd in look_alikes and bare(san) == bare(page["habitual"]))
            for epd, san in met[it["game"]]
        )
        if it["wrong"] != fell:
            yield f"game {it['game']} has the wrong mark"
    for game in trend["aside"]:
        if all(bare(san) == bare(page["recommended"]) for _, san in met[game]):
            yield f"game {game} has the page's move, and gets no credit"
    older = trend["older"]["chances"]
    for name, some in (("older", trend["chances"][:older]), ("recent", trend["chances"][older:])):
        if trend[name] != {"chances": len(some), "wrong": sum(it["wrong"] for it in some)}:
            yield f"the {name} chances do not add up"


def tree(outline: Json, games: Games) -> Iterator[str]:
    covered: set[str] = set()
    for line in outline["lines"]:
        way, epd = unnumbered(line["moves"]), chess.Board(line["fen"]).epd()
        own = {
            id: game
            for id, game in games.items()
            if chess.COLOR_NAMES[game.side] == line["color"] and epd in game.opening
        }
        covered.update(own)
        in_order = sum([san for _, san in it.steps[: len(way)]] == way for it in own.values())
        true = [play(chess.STARTING_FEN, way).fen(), tally([*own.values()]), in_order]
        if [line["fen"], printed_tally(line["results"]), line["in_this_order"]] != true:
            yield f"the line {line['moves']} has {true}"
        if slip := line["first_slip"]:
            step = (chess.Board(slip["fen"]).epd(), unnumbered(slip["played"])[0])
            if slip["games"] != sum(step in game.steps for game in own.values()):
                yield f"the line {line['moves']} has its first slip in other games"
    if outline["covered"] != len(covered):
        yield f"{len(covered)} games reach a main line"


def chapter(page: Json, game: chess.pgn.Game | None) -> Iterator[str]:
    if game is None or game.errors:
        yield "the study has no sound chapter for it"
        return
    way = [game, *game.mainline()][: len(unnumbered(page["moves_to_here"])) + 1]
    if way[-1].board().fen() != page["fen"]:
        yield "its chapter does not lead to the diagram from the start"
        return
    if any(node.arrows() or page["recommended"] in " ".join(node.comments) for node in way):
        yield "its chapter gives the answer away"
    forks = way[-1].variations
    read = [[node.san(), *(later.san() for later in node.mainline())] for node in forks]
    end = game.end()
    told = re.match(r"(?:\[%eval \S+\])?\s*Then\s+\d+\.+(\S+?)\.\s", " ".join(end.comments))
    read[0] += [told[1]] if told else []
    # Lichess opens a chapter for White if it has a result, and else for the side to move at its end.
    opens_for_white = game.headers["Result"] != "*" or end.board().turn == chess.WHITE
    if opens_for_white != (page["color"] == "white"):
        yield "its chapter opens from the opponent's side"
    if read != [line for line in (page["line"], page["refutation"]) if line]:
        yield "the study's lines are not the page's"
    drawn = {chess.Move(a.tail, a.head).uci() for a in forks[0].arrows() if a.tail != a.head}
    if drawn != {arrow["from"] + arrow["to"] for arrow in page["arrows"]}:
        yield "the study's arrows are not the page's"


def check(facts: Json, study: str, games: Games, archive: Games) -> Iterator[str]:
    """`games` are the repertoire's, and `archive` has all."""
    yield from tree(facts["tree"], games)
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
            chances(page, archive),
            chapter(page, chess.pgn.read_game(chapters)),
        ):
            try:
                yield from (f"{page['id']}: {fault}" for fault in faults)
            except (ValueError, KeyError) as error:
                yield f"{page['id']}: {error!r}"
    left = sum(1 for _ in iter(lambda: chess.pgn.read_game(chapters), None))
    if left != sum(len(it["examples"]) for it in facts["weaknesses"]):
        yield "the study has a chapter too many or too few"
