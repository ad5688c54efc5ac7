"""A Slide board: how it is drawn, and which move a key or a click means."""

from collections.abc import Sequence

from rich.text import Text

from tilerace_engine.slide import Move

KEYS = {"up": "U", "down": "D", "left": "L", "right": "R", "w": "U", "s": "D", "a": "L", "d": "R"}
MAX_WIDTH = 42

_FRINGES = (
    "#ff8a80",
    "#ffe082",
    "#4dd0b1",
    "#9fa8ff",
    "#ffb74d",
    "#9ccc65",
    "#64c7f5",
    "#ce93d8",
    "#f48fb1",
)


def colour_of(tile: int, width: int) -> str:
    """Each layer of a goal row and column has its hue, which is how solvers see a board."""
    return _FRINGES[min(divmod(tile - 1, width)) % len(_FRINGES)]


def tile_size(width: int, height: int, lines: int) -> tuple[int, int]:
    """The largest tile, gaps included, with which the board fits. Its last gap need not."""
    tall = max(1, min(3, (lines + 1) // height))
    return min(7 if tall == 3 else 5, MAX_WIDTH // width), tall


def draw_board(board: Sequence[int], width: int, size: tuple[int, int]) -> list[Text]:
    wide, tall = size
    lines = []
    for start in range(0, len(board), width):
        top, face, bottom = Text(), Text(), Text()
        for tile in board[start : start + width]:
            if tile:
                colour = colour_of(tile, width)
                top.append("▄" * (wide - 1), colour)
                face.append(f"{tile:>2}".center(wide - 1), f"bold #101010 on {colour}")
                bottom.append("▀" * (wide - 1), colour)
            for line in (top, face, bottom):
                line.append(" " if tile else " " * wide)
        lines += {1: [face], 2: [face, bottom], 3: [top, face, bottom]}[tall]
    return lines


def draw_small(board: Sequence[int], width: int) -> list[Text]:
    return [
        Text.assemble(
            *(
                (f"{tile:>2} ", colour_of(tile, width)) if tile else "   "
                for tile in board[start : start + width]
            )
        )
        for start in range(0, len(board), width)
    ]


def share_in_place(board: Sequence[int]) -> float:
    return sum(tile == cell + 1 for cell, tile in enumerate(board)) / (len(board) - 1)


def push_from(board: Sequence[int], width: int, row: int, column: int) -> Move | None:
    """The move that pushes this tile toward the blank, if they share a row or a column."""
    if not (0 <= column < width and 0 <= row < len(board) // width):
        return None
    blank_row, blank_column = divmod(board.index(0), width)
    if row == blank_row and column != blank_column:
        return Move("L" if column > blank_column else "R", abs(column - blank_column))
    if column == blank_column and row != blank_row:
        return Move("U" if row > blank_row else "D", abs(row - blank_row))
    return None
