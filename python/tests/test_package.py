"""The installed package, against a breadth-first search and against the installed programs."""

import _thread
import csv
import doctest
import json
import multiprocessing
import pickle
import subprocess
import sys
import threading
from collections import deque
from pathlib import Path

import numpy as np
import pytest

import tileslide
from tileslide import Board

PROJECT = Path(__file__).resolve().parents[2]
HARD = tileslide.generate((7, 7), 2, seed=1)


def run(program: str, *words: object) -> subprocess.CompletedProcess[str]:
    command = [Path(sys.executable).with_name(program), *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True)


def true_distances(goal: Board) -> dict[Board, int]:
    found, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        for neighbor in board.neighbors():
            if neighbor not in found:
                found[neighbor] = found[board] + 1
                queue.append(neighbor)
    return found


def after(board: Board, move: str) -> Board | None:
    try:
        return board.apply(move)
    except ValueError:
        return None


def test_the_manual_shows_what_the_package_does() -> None:
    for page in ["docs/guides/programmers.md", "docs/python.md"]:
        assert doctest.testfile(str(PROJECT / page), module_relative=False).failed == 0
    assert doctest.testmod(tileslide).failed == 0


@pytest.mark.parametrize("goal", ["1 2 3/4 5 0", "0 1/2 3/4 5", "1 2 3 4/7 0 6 5"])
def test_batches_agree_with_breadth_first_search(goal: str) -> None:
    truth = true_distances(Board(goal))
    boards = np.array(list(truth))
    assert tileslide.distances(boards, goal).tolist() == list(truth.values())
    assert (tileslide.lower_bounds(boards, goal) <= list(truth.values())).all()
    assert (tileslide.lower_bounds(boards, goal) >= [it.manhattan(goal) for it in truth]).all()
    best = [[truth.get(after(it, move)) == truth[it] - 1 for move in "udlr"] for it in truth]
    assert tileslide.best_moves(boards, goal).tolist() == best
    assert set(tileslide.distances([it.twin() for it in truth], goal)) == {-1}


def test_the_bundled_puzzles_get_the_commands_answers() -> None:
    with open(PROJECT / "puzzles/boards/expected.tsv") as listing:
        rows = list(csv.DictReader(listing, delimiter="\t"))
    files = [PROJECT / "puzzles/boards" / row["file"] for row in rows]
    printed = run("solver", *files, "--format", "json").stdout.splitlines()
    assert len(printed) == len(rows) > 100
    for row, file, line in zip(rows, files, printed, strict=True):
        solution = tileslide.solve(file.read_text())
        assert (str(solution.length) if solution else "unsolvable") == row["shortest"]
        assert (solution and solution.moves) == json.loads(line).get("moves")
    made = run("solver", "generate", "--size", "3x4", "--count", 3, "--seed", 5).stdout
    assert tileslide.generate((3, 4), 3, seed=5).tolist() == [
        Board(line).tolist() for line in made.splitlines()
    ]


def test_every_form_of_a_board_is_the_same_board() -> None:
    rows = [[1, 2, 3], [4, 0, 5], [7, 8, 6]]
    array = np.array(rows)
    forms = [rows, tuple(array.flat[:].tolist()), "1234x5786", array, array.astype(float)]
    assert {Board(form) for form in forms} == {Board(Board(rows))}
    batch = np.array([rows, rows], dtype=np.uint8)
    for boards in (forms, batch, np.asfortranarray(batch), batch.reshape(2, 9), iter(forms)):
        assert set(tileslide.distances(boards)) == {2}
    assert Board([4, 1, 2, 5, 0, 3], size=(2, 3)).shape == (2, 3)
    assert tileslide.best_moves([]).shape == (0, 4)
    assert Board(rows)._repr_svg_().startswith("<svg")


def test_a_text_may_hold_its_goal() -> None:
    text = "Start:\n1 0\n3 2\nGoal:\n0 1\n3 2\n"
    assert tileslide.solve(text).moves == tileslide.hint(text).best[0].move == "l"
    assert tileslide.verify(text, "l").verdict == "correct"


def test_bad_input_names_the_board_and_the_cause() -> None:
    boards = tileslide.generate((2, 2), 3)
    boards[2] = [[1, 2], [2, 0]]
    for batch in (boards, boards.tolist()):
        with pytest.raises(ValueError, match="^board 2: tile 2 appears twice"):
            tileslide.distances(batch)
    for call in (
        lambda: tileslide.distances(boards[:1], goal="1 2 3/4 5 0"),
        lambda: tileslide.distances("1 2/3 0"),
        lambda: tileslide.solve(None),
        lambda: tileslide.solve([[1, 2], [3, 2**32]]),
        lambda: tileslide.solve("1 2/3 0", goal="spiral"),
        lambda: tileslide.solve("1 2/3 0", algorithm="beam", optimal=True),
        lambda: tileslide.solve("1 2/3 0", time_limit=float("nan")),
        lambda: tileslide.generate((3, 3), 1, moves=32),
        lambda: tileslide.generate((3, 3), -1),
        lambda: tileslide.generate(3, 5),
        lambda: Board("Start: 1 0/3 2\nGoal: 0 1/3 2"),
    ):
        with pytest.raises(ValueError):
            call()


def test_an_unproven_length_is_no_distance() -> None:
    for call in (tileslide.distances, tileslide.best_moves):
        with pytest.raises(tileslide.LimitError, match="board 1"):
            call(["1 2/3 0", HARD[0]], time_limit=0.2)
    solution = tileslide.solve(HARD[0], fast=True)
    assert not solution.optimal and Board(HARD[0]).apply(solution.moves).is_goal()


def test_following_hints_reaches_the_goal() -> None:
    board, known = Board(tileslide.generate((5, 5), seed=2)[0]), None
    for _ in range(tileslide.solve(board, fast=True).length):
        if not board.is_goal():
            move, _, known = tileslide.hint(board, known=known, fast=True).best[0]
            board = board.apply(move)
    assert board.is_goal()


def test_other_threads_run_and_ctrl_c_stops_a_batch() -> None:
    # The timer's thread needs the interpreter's lock, and the proof would never end.
    threading.Timer(0.3, _thread.interrupt_main).start()
    told = []
    with pytest.raises(KeyboardInterrupt):
        tileslide.distances(HARD, optimal=True, progress=lambda *counts: told.append(counts))
    assert set(told) <= {(0, 2)}
    tileslide.distances(["1 2/0 3"], optimal=True, progress=lambda *counts: told.append(counts))
    assert told[-1] == (1, 1)


def test_values_pickle_and_a_forked_process_can_work() -> None:
    board = Board("0 1 3/4 2 5/7 8 6")
    values = [board, tileslide.solve(board), tileslide.hint(board), tileslide.verify(board, "r")]
    assert pickle.loads(pickle.dumps(values)) == values
    assert type(pickle.loads(pickle.dumps(tileslide.LimitError("")))) is tileslide.LimitError
    boards = tileslide.generate((3, 3), 5000)
    expected = tileslide.distances(boards)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert (pool.apply_async(tileslide.distances, [boards]).get(600) == expected).all()


def test_the_wheel_grades_and_a_submission_cannot_use_it(tmp_path: Path) -> None:
    uses = "import numpy\nprint('Unsolvable' if numpy.zeros(1)[0] else 'r')"
    imports = "import sys, tileslide\nprint(tileslide.solve(sys.stdin.read()).moves)"
    starts = f"import os\nos.execv('{Path(sys.executable).with_name('solver')}', ['solver'])"
    for name, source in {"uses": uses, "imports": imports, "starts": starts}.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "solve.py").write_text(source)
    (tmp_path / "puzzles").mkdir()
    (tmp_path / "puzzles/one.txt").write_text("1 2/0 3")

    def scores(*options: str) -> list[float]:
        class_ = sorted((tmp_path / "class").iterdir())
        words = ["--run", "python3 solve.py", "--puzzles", tmp_path / "puzzles", "--format", "json"]
        said = run("checker", "grade", *class_, *words, *options)
        return [it["score"] for it in json.loads(said.stdout)["submissions"]]

    assert scores() == [0, 0, 100]
    assert scores("--no-sandbox") == [100, 100, 100]
