"""Serves the driver protocol for the functions of solve.py."""

import json
import sys
from collections.abc import Callable
from math import isqrt

import solve
from solve import Board

boards: dict[str, Board] = {}
paths: dict[str, list[Board] | None] = {}


def keep(board: Board) -> dict[str, int]:
    handle = len(boards) + len(paths)
    boards[f"#{handle}"] = board
    return {"id": handle}


METHODS: dict[str, Callable[[Board], object]] = {
    "toString": solve.text,
    "dimension": lambda board: isqrt(len(board)),
    "hamming": lambda board: sum(tile not in (0, home) for home, tile in enumerate(board, 1)),
    "manhattan": solve.manhattan,
    "isGoal": lambda board: solve.manhattan(board) == 0,
    "neighbors": lambda board: [keep(other) for other in solve.neighbors(board)],
    "twin": lambda board: keep(solve.twin(board)),
}


def serve(words: list[str]) -> object:
    match words:
        case ["new", "Board", rows]:
            return keep(tuple(map(int, rows.replace("/", ",").split(","))))
        case ["new", "Solver", "null"]:
            raise ValueError("no board")
        case ["new", "Solver", board]:
            handle = len(boards) + len(paths)
            paths[f"#{handle}"] = solve.solve(boards[board])
            return {"id": handle}
        case ["call", board, "equals", other]:
            return boards[board] == boards.get(other)
        case ["call", solver, "isSolvable"]:
            return paths[solver] is not None
        case ["call", solver, "moves"]:
            return len(paths[solver] or []) - 1
        case ["call", solver, "solution"]:
            return [keep(step) for step in paths[solver] or []] or None
        case ["call", board, method]:
            return METHODS[method](boards[board])
        case _:
            return None


for line in sys.stdin:
    try:
        reply = {"value": serve(line.split())}
    except ValueError as error:
        reply = {"threw": {"kinds": ["IllegalArgumentException"], "message": str(error)}}
    print(json.dumps(reply), flush=True)
