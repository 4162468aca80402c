"""Shortest solutions and true distances of sliding puzzles.

A board is a `Board`, nested lists, an array, or text in any notation, with 0 for the blank. A move
names where the blank goes: "u", "d", "l" or "r". A goal is "standard", "blank-first", "snail" or a
board. Bad input raises `ValueError`.

>>> solve("1 2 3/4 0 5/7 8 6")
Solution(moves='rd', length=2, optimal=True, lower_bound=2)
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Board, LimitError

__all__ = [
    "BestMove",
    "Board",
    "Hint",
    "Judgement",
    "LimitError",
    "Solution",
    "best_moves",
    "distances",
    "generate",
    "hint",
    "lower_bounds",
    "solve",
    "verify",
]

BoardLike = Board | str | Sequence[int] | Sequence[Sequence[int]] | NDArray[Any]
Boards = Iterable[BoardLike] | NDArray[Any]
Progress = bool | Callable[[int, int], object]


class Solution(NamedTuple):
    """Moves that reach the goal. No solution has fewer than `lower_bound`."""

    moves: str
    length: int
    optimal: bool
    lower_bound: int


class BestMove(NamedTuple):
    """Where the blank goes, the tile that slides, and the moves that solve the board after that."""

    move: str
    tile: int
    rest: str


class Hint(NamedTuple):
    """The moves still needed, and those to start with. If `optimal` is false there is only one."""

    length: int
    optimal: bool
    best: tuple[BestMove, ...]


class Judgement(NamedTuple):
    """The checker's verdict on an answer.

    `remaining` is the fewest moves still needed from where its legal moves end. Like `length` and
    `shortest`, it is `None` where it is not known.
    """

    verdict: str
    message: str
    length: int | None
    shortest: int | None
    remaining: int | None


def solve(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    optimal: bool = False,
    fast: bool = False,
    time_limit: float | None = None,
    algorithm: Literal["auto", "astar", "bidirectional", "ida", "beam", "reduce"] = "auto",
    notation: Literal["blank", "tile", "number"] = "blank",
    threads: int | None = None,
) -> Solution | None:
    """Solves a board, or returns `None` if it is unsolvable.

    Up to 16 cells the solution is always a shortest one. On a larger board `optimal` searches until
    it is, and `fast` takes a longer one at once. `LimitError` is raised if `time_limit`, in
    seconds, passes before there is any.
    """
    found = _native.solve(board, (goal, algorithm, optimal, fast, time_limit, threads), notation)
    return None if found is None else Solution(*found)


def hint(
    board: BoardLike,
    goal: BoardLike | None = None,
    *,
    known: str | None = None,
    fast: bool = False,
    time_limit: float | None = None,
) -> Hint | None:
    """Gives every move that starts a shortest solution, or `None` if the board is unsolvable.

    On a board that is too large to prove, pass the `rest` of the move that you played as `known`.
    Following the hints then always reaches the goal.
    """
    found = _native.hint(board, (goal, "auto", False, fast, time_limit, None), known)
    if found is None:
        return None
    (_, length, optimal, _), best = found
    return Hint(length, optimal, tuple(BestMove(*move) for move in best))


def verify(
    board: BoardLike,
    text: str,
    goal: BoardLike | None = None,
    *,
    expect: Literal["shortest-path", "any-path", "count"] = "shortest-path",
    notation: Literal["blank", "tile"] = "blank",
    strict: bool = False,
) -> Judgement:
    """Judges `text` as an answer to `board`, as `checker verify` does."""
    settings = (goal, "auto", False, False, None, None)
    return Judgement(*_native.verify(board, text, settings, (expect, notation, strict)))


def distances(
    boards: Boards,
    goal: BoardLike | None = None,
    *,
    optimal: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> NDArray[np.int32]:
    """Gives the fewest moves for each board, or -1 if it is unsolvable.

    A length that is not proven raises `LimitError`. That can happen only past 16 cells, or under a
    `time_limit` for each board; `optimal` searches for as long as a proof takes. `progress` is
    `True` for a count on stderr, or a function of the boards done and their total.
    """
    settings = (goal, "auto", optimal, False, time_limit, threads)
    return _native.distances(_batch(boards), settings, _teller(progress))


def best_moves(
    boards: Boards,
    goal: BoardLike | None = None,
    *,
    optimal: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = False,
) -> NDArray[np.bool_]:
    """Gives a row for each board, which says whether u, d, l and r start a shortest solution.

    The row of a solved or unsolvable board is all false. The options are those of `distances`.
    """
    settings = (goal, "auto", optimal, False, time_limit, threads)
    return _native.best_moves(_batch(boards), settings, _teller(progress)).reshape(-1, 4)


def lower_bounds(
    boards: Boards,
    goal: BoardLike | None = None,
    *,
    threads: int | None = None,
    progress: Progress = False,
) -> NDArray[np.int32]:
    """Gives the pattern tables' estimate for each board, which is never more than its distance."""
    settings = (goal, "auto", False, False, None, threads)
    return _native.lower_bounds(_batch(boards), settings, _teller(progress))


def generate(
    size: tuple[int, int],
    count: int = 1,
    seed: int = 0,
    moves: int | None = None,
    *,
    goal: BoardLike | None = None,
    unsolvable: bool = False,
) -> NDArray[np.int32]:
    """Makes an array of `count` random boards, which are those of `solver generate`.

    With `moves`, the shortest solution of each has just that length.
    """
    if np.shape(size) != (2,):
        raise ValueError("the size is a pair of rows and columns, as in generate((3, 5))")
    if min(*size, count, seed, moves or 0) < 0:
        raise ValueError("a size, a count, a seed and a number of moves cannot be negative")
    tiles = _native.generate(tuple(size), (count, seed), (moves, unsolvable), goal)
    return tiles.reshape(count, *size)


def _batch(boards: Boards) -> Boards:
    if isinstance(boards, str | Board):
        raise ValueError("this call takes a list or an array of boards, and not one board")
    if hasattr(boards, "__array__"):
        boards = np.asarray(boards)
        if boards.dtype.kind in "iu":
            is_narrow = np.can_cast(boards.dtype, np.int32)
            return np.ascontiguousarray(boards, dtype=np.int32 if is_narrow else np.int64)
    return boards


def _teller(progress: Progress) -> Callable[[int, int], object] | None:
    def show(done: int, total: int) -> None:
        end = "\n" if done == total else ""
        print(f"\r{done} of {total} boards", end=end, file=sys.stderr, flush=True)

    return progress if callable(progress) else show if progress else None
