"""Meant as A*. This submission's priority leaves out the moves made."""

import heapq
import itertools
import sys

start = tuple(int(word) for word in sys.stdin.read().split()[1:])
NAMES = {-3: "up", 3: "down", -1: "left", 1: "right"}


def apart(first: int, second: int) -> int:
    return abs(first // 3 - second // 3) + abs(first % 3 - second % 3)


def search() -> list[str]:
    queue: list[tuple[int, list[str], tuple[int, ...]]] = [(0, [], start)]
    seen = set()
    while True:
        _, path, board = heapq.heappop(queue)
        if board == (1, 2, 3, 4, 5, 6, 7, 8, 0):
            return path
        seen.add(board)
        blank = board.index(0)
        for cell in (cell for cell in range(9) if apart(cell, blank) == 1):
            after = tuple({0: board[cell], board[cell]: 0}.get(tile, tile) for tile in board)
            distance = sum(apart(at, tile - 1) for at, tile in enumerate(after) if tile)
            priority = distance
            if after not in seen:
                heapq.heappush(queue, (priority, [*path, NAMES[cell - blank]], after))


inversions = sum(a > b for a, b in itertools.combinations(filter(None, start), 2))
print("unsolvable" if inversions % 2 else search())
