"""A* on a board and its twin in lockstep, with no closed set."""

import heapq
import sys
from collections.abc import Iterator
from math import isqrt

Board = tuple[int, ...]


def manhattan(board: Board) -> int:
    side = isqrt(len(board))
    return sum(
        abs(cell // side - (tile - 1) // side) + abs(cell % side - (tile - 1) % side)
        for cell, tile in enumerate(board)
        if tile != 0
    )


def swapped(board: Board, first: int, second: int) -> Board:
    tiles = list(board)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    return tuple(tiles)


def neighbors(board: Board) -> Iterator[Board]:
    side, blank = isqrt(len(board)), board.index(0)
    for cell in (blank - side, blank + side, blank - 1, blank + 1):
        in_line = cell // side == blank // side or cell % side == blank % side
        if 0 <= cell < len(board) and in_line:
            yield swapped(board, blank, cell)


def twin(board: Board) -> Board:
    first, second, *_ = (cell for cell, tile in enumerate(board) if tile != 0)
    return swapped(board, first, second)


def search(start: Board) -> Iterator[list[Board]]:
    """Yield the path to each board that A* takes from its queue."""
    queue = [(0, [start])]
    while True:
        _, path = heapq.heappop(queue)
        yield path
        for board in neighbors(path[-1]):
            if board not in path[-2:]:
                heapq.heappush(queue, (len(path) + manhattan(board), [*path, board]))


def solve(board: Board) -> list[Board] | None:
    for path, other in zip(search(board), search(twin(board)), strict=True):
        if manhattan(path[-1]) == 0:
            return path
        if manhattan(other[-1]) == 0:
            break
    return None


def text(board: Board) -> str:
    side = isqrt(len(board))
    rows = (board[first : first + side] for first in range(0, len(board), side))
    return f"{side}\n" + "".join("".join(f"{tile:2} " for tile in row) + "\n" for row in rows)


def main() -> None:
    _, *tiles = map(int, sys.stdin.read().split())
    path = solve(tuple(tiles))
    if path is None:
        print("No solution possible")
        return
    print(f"Minimum number of moves = {len(path) - 1}")
    for board in path:
        print(text(board))


if __name__ == "__main__":
    main()
