"""A* with the Manhattan distance, for the 8-puzzle."""

import heapq
import itertools
import sys

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


def manhattan(board: list[int]) -> int:
    homes = ((cell, tile - 1) for cell, tile in enumerate(board) if tile)
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)


def solve(start: list[int]) -> str:
    if sum(a > b for a, b in itertools.combinations(filter(None, start), 2)) % 2:
        return "No solution"
    queue = [(0, "", start)]
    expanded: set[tuple[int, ...]] = set()
    while True:
        _, moves, board = heapq.heappop(queue)
        if manhattan(board) == 0:
            print("nodes:", len(expanded), file=sys.stderr)
            return moves
        if tuple(board) in expanded:
            continue
        expanded.add(tuple(board))
        blank = board.index(0)
        for move, (down, right) in STEPS.items():
            row, col = blank // 3 + down, blank % 3 + right
            if 0 <= row < 3 and 0 <= col < 3:
                after = board.copy()
                after[blank], after[3 * row + col] = after[3 * row + col], 0
                heapq.heappush(queue, (len(moves) + 1 + manhattan(after), moves + move, after))


print(solve([int(word) for word in sys.stdin.read().split()[1:]]))
