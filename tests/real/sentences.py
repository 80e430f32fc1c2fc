"""Reads pirc's English as a reader at a board would, and says what is not so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from pages import Json

VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9}
NUMBERS = {
    "a": 1,
    "the": 1,
    "once": 1,
    "twice": 2,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
}
ROLE = "pawn|knight|bishop|rook|queen|king"
SAN = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
RUN = re.compile(rf"\d+\.(?:\.\.)?{SAN}(?: (?:\d+\.)?{SAN})*")
PIECE = re.compile(rf"(?:(White|Black)'s )?(?:pinned )?({ROLE})s? on ([a-h][1-8])")
AMOUNT = r"(?:a|the|two|three|four|five) (?:pawn|knight|bishop|rook|queen|piece)s?"
AMOUNTS = rf"{AMOUNT}(?:(?:,| and) {AMOUNT})*"
GAIN = re.compile(rf"wins ({AMOUNTS})(?: for ({AMOUNTS}))?")
HITS = re.compile(
    rf"(?:forks|attacks|pins|skewers|strikes at|challenges|puts pressure on) "
    rf"(?:White|Black)'s (?:pinned )?(?:king|(?:{ROLE})s? on ([a-h][1-8]))"
    rf"(?: and (?:(?:{ROLE}) on )?([a-h][1-8]))?"
)
COUNT = re.compile(r"attacked (\w+)(?: times)? and defended only (\w+)")


@dataclass
class Quote:
    """A run of numbered moves in a text, and the boards before each of them and after the last."""

    start: int
    boards: list[chess.Board]


def played_out(start: chess.Board, moves: list[str]) -> list[chess.Board]:
    boards = [start]
    for move in moves:
        boards.append(boards[-1].copy())
        boards[-1].push_san(move)
    return boards


def quotes(text: str, start: chess.Board) -> Iterator[Quote | str]:
    """Each run goes on from the diagram, or from the latest board that the text has reached."""
    reached = [start]
    for run in RUN.finditer(text):
        number, is_black = int(run[0].split(".")[0]), "..." in run[0]
        moves = [word.split(".")[-1] for word in run[0].split()]
        for board in reversed(reached):
            if (board.fullmove_number, board.turn) == (number, not is_black):
                try:
                    boards = played_out(board, moves)
                except ValueError:
                    continue
                reached += boards
                yield Quote(run.start(), boards)
                break
        else:
            yield f"`{run[0]}` cannot be played"


def material(board: chess.Board, color: chess.Color) -> int:
    def worth(piece: chess.Piece) -> int:
        return VALUES.get(chess.piece_name(piece.piece_type), 0) * (
            1 if piece.color == color else -1
        )

    return sum(map(worth, board.piece_map().values()))


def points(amounts: str | None) -> int:
    found = re.findall(
        r"(a|the|two|three|four|five) (pawn|knight|bishop|rook|queen|piece)", amounts or ""
    )
    return sum(NUMBERS[count] * VALUES.get(role, 3) for count, role in found)


def bearing(board: chess.Board, square: chess.Square, color: chess.Color) -> int:
    """How many pieces bear on a square, with those that stand behind one another."""
    board, count = board.copy(stack=False), 0
    while front := board.attackers(color, square):
        count += len(front)
        for piece in front:
            board.remove_piece_at(piece)
    return count


def stands(board: chess.Board, owner: str | None, role: str, square: str) -> bool:
    piece = board.piece_at(chess.parse_square(square))
    return (
        piece is not None
        and chess.piece_name(piece.piece_type) == role
        and owner in (None, "", chess.COLOR_NAMES[piece.color].capitalize())
    )


def gains(text: str, start: chess.Board) -> Iterator[tuple[chess.Board, int]]:
    """Each gain that is named, in pawns, with the board after the moves that are said to win it."""
    said = [it for it in quotes(text, start) if isinstance(it, Quote)]
    for gain in GAIN.finditer(text):
        before = [it for it in said if it.start < gain.start()]
        if before:
            yield before[-1].boards[-1], points(gain[1]) - points(gain[2])


def faults(text: str, start: chess.Board) -> Iterator[str]:
    found = list(quotes(text, start))
    yield from (it for it in found if isinstance(it, str))
    said = [it for it in found if isinstance(it, Quote)]

    def near(at: int) -> list[chess.Board]:
        """The boards around the move that was last quoted, or the diagram."""
        before = [it for it in said if it.start < at]
        return before[-1].boards[-2:] if before else [start]

    for named in PIECE.finditer(text):
        if not any(stands(board, *named.groups()) for board in [start, *near(named.start())]):
            yield f"there is no {named[0]}"
    for hit in HITS.finditer(text):
        # A sentence that begins with a piece is about the diagram.
        is_at_start = re.search(rf"\. (?:White|Black)'s (?:{ROLE}) $", text[: hit.start()])
        board = start if is_at_start else near(hit.start())[-1]
        squares = [chess.parse_square(it) for it in hit.groups() if it]
        is_skewer = hit[0].startswith("skewers")
        for square in squares[: 1 - hit[0].count("king")] if is_skewer else squares:
            # Before any move is quoted, it is the opponent who attacks.
            attackers = board.attackers(not board.turn, square)
            if not (board.peek().to_square in attackers if board.move_stack else attackers):
                yield f"nothing {hit[0]}"
    for count in COUNT.finditer(text):
        claimed = [NUMBERS[word] for word in count.groups()]
        if not any(
            [bearing(board, at, not piece.color), bearing(board, at, piece.color)] == claimed
            for board in [start, *near(count.start())]
            for at, piece in board.piece_map().items()
            if chess.square_name(at) in text[: count.start()]
        ):
            yield f"nothing is {count[0]}"
    for loose in re.finditer(r"on ([a-h][1-8]) attacked by the \w+ and undefended", text):
        board, square = near(loose.start())[-1], chess.parse_square(loose[1])
        if board.attackers(board.color_at(square) or False, square):
            yield f"{loose[1]} is defended"
    for mate in re.finditer("ends the game|is Scholar's Mate", text):
        if not near(mate.start())[-1].is_checkmate():
            yield "there is no mate"
    if again := re.search(r"x([a-h][1-8])\S*(?:, which)? (?:takes|captures) [^.,]*\b\1\b", text):
        yield f"`{again[0]}` restates its notation"


def headline_faults(page: Json) -> Iterator[str]:
    """A title, rule or lesson names only pieces of the diagram."""
    board = chess.Board(page["fen"])
    roles = {chess.piece_name(piece.piece_type) for piece in board.piece_map().values()}
    files = {chess.FILE_NAMES[chess.square_file(at)] for at in chess.SquareSet(board.pawns)}
    for field in ("title", "rule", "lesson"):
        text = page[field]
        absent = [it[0] for it in PIECE.finditer(text) if not stands(board, *it.groups())]
        absent += [it for it in re.findall(rf"\b({ROLE})\b", text) if it not in roles]
        absent += [f"{it}-pawn" for it in re.findall(r"\b([a-h])-pawn", text) if it not in files]
        yield from (f"{page['id']}: the diagram lacks the {it} of its {field}" for it in absent)
