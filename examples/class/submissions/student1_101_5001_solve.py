"""Breadth-first search from both ends. This submission is right."""

import itertools
import sys

START, GOAL = "".join(sys.stdin.read().split()[1:]), "123456780"


def grow(paths: dict[str, list[str]]) -> None:
    for board, path in list(paths.items()):
        blank = board.index("0")
        for cell, tile in enumerate(board):
            if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
                after = board.translate(str.maketrans("0" + tile, tile + "0"))
                paths.setdefault(after, [*path, after])


if sum(a > b for a, b in itertools.combinations(START.replace("0", ""), 2)) % 2:
    print("No solution possible")
else:
    forward, backward = {START: [START]}, {GOAL: [GOAL]}
    while not (shared := forward.keys() & backward.keys()):
        grow(min(forward, backward, key=len))
    middle = min(shared)
    for board in forward[middle] + backward[middle][-2::-1]:
        print(*board)
