"""Imports a student's module or notebook, and evaluates the instructor's call on each request.

Usage: call.py MODULE SECONDS. A request is a line of JSON. What the call prints goes to stdout.
It is followed by a marked line of JSON with the result, and a marked line with an exit status.
"""

from __future__ import annotations

import __future__

import ast
import builtins
import contextlib
import enum
import importlib.machinery
import importlib.util
import json
import linecache
import math
import os
import re
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

MARK = "\x1e"
MODULE, PATIENCE = sys.argv[1], float(sys.argv[2])
REQUESTS, REPLIES = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")

# The error of each statement that failed during the import, under each name that it was to define.
skipped: dict[str, BaseException] = {}
# Statements that could not open a file. They may have left a table empty that the call needs.
unopened: list[str] = []
is_importing = True


class Skip(BaseException):
    """Ends a statement that asks for input or runs too long. `except Exception` lets it pass."""


def refuse_input(_prompt: object = "") -> NoReturn:
    if is_importing:
        raise Skip("this statement asks for input, so it was skipped")
    raise EOFError("the call asks for input, and there is none")


def give_up(_signal: int, frame: Any) -> None:  # noqa: ANN401
    if frame.f_code.co_filename != __file__:
        raise Skip("this statement runs too long, so it was skipped")


def execute(source: str | bytes, file: str, names: dict[str, Any]) -> None:
    """Runs each statement on its own, so that a demonstration that fails costs no definition."""
    flags = 0
    for statement in ast.parse(source, file).body:
        code = compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        # After several slow statements, there is time only for definitions.
        patience = PATIENCE if time.process_time() < 6 * PATIENCE else 0.1
        try:
            # The signal repeats, since a bare `except` in a loop may catch it.
            signal.setitimer(signal.ITIMER_PROF, patience, 0.01)
            exec(code, names)
        except BaseException as error:
            if isinstance(error, OSError):
                unopened.append(f"{file}, line {statement.lineno}, was skipped: {error}\n")
            for name in defined_by(statement):
                skipped[name] = cause_of(error)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)


def defined_by(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            yield (node.asname or node.name).split(".")[0]
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def cause_of(error: BaseException) -> BaseException:
    """The earlier failure that left a name undefined, or else `error` itself."""
    quoted = re.search(r"'(\w+)'", str(error))
    if quoted and isinstance(error, (NameError, ImportError)):
        return skipped.get(quoted[1]) or skipped.get("*") or error
    return error


def execute_notebook(path: Path, names: dict[str, Any]) -> None:
    cells = json.loads(path.read_bytes())["cells"]
    code = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    for number, text in enumerate(code, 1):
        file = f"{path}, cell {number}"
        linecache.cache[file] = (len(text), None, text.splitlines(True), file)
        # Lines for IPython or the shell are not Python, but a line of Python may start with % too.
        for source in (text, re.sub(r"(?m)^([ \t]*)(!(?!=)|%+[a-z]).*", r"\1pass", text)):
            try:
                execute(source, file, names)
                break
            except SyntaxError as error:
                for name in re.findall(r"(?m)^(?:def|class) +(\w+)", text):
                    skipped[name] = error


def load() -> ModuleType:
    """Imports the module, and the student's other modules in the same forgiving way."""
    path = Path(f"{MODULE}.py")
    folder = str(Path.cwd())
    loader = importlib.machinery.SourceFileLoader
    as_usual = loader.exec_module

    def exec_module(self: importlib.machinery.SourceFileLoader, module: ModuleType) -> None:
        if is_importing and os.path.abspath(self.path).startswith(folder + os.sep):
            execute(Path(self.path).read_bytes(), os.path.relpath(self.path), vars(module))
        else:
            as_usual(self, module)

    loader.exec_module = exec_module  # type: ignore[assignment, method-assign]
    sys.path[0], sys.argv[:] = str(path.parent.resolve()), [str(path)]
    module = sys.modules[path.stem] = ModuleType(path.stem)
    module.__file__ = str(path.resolve())
    notebook = path.with_suffix(".ipynb")
    if notebook.exists() and not path.exists():
        vars(module)["display"] = print
        execute_notebook(notebook, vars(module))
    else:
        execute(path.read_bytes(), str(path), vars(module))
    return module


def plain(value: Any) -> object:  # noqa: ANN401
    """A value in Python's own types, whose printed forms the checker reads."""
    if isinstance(value, enum.Enum):
        return value.name
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, deque, Iterator)):
        items = [plain(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    return value


def text_of(value: object) -> str:
    if value is False:
        return "No solution"
    # A list shows its items by `repr`, but a student's boards print themselves by `str`.
    if isinstance(value, (list, tuple)) and any(map(prints_itself, value)):
        return "\n\n".join(map(text_of, value))
    return str(value)


def prints_itself(value: object) -> bool:
    if isinstance(value, (list, tuple)):
        return any(map(prints_itself, value))
    return type(value).__module__ != "builtins"


def answer(request: dict[str, Any], module: ModuleType, result: dict[str, Any]) -> None:
    function = compile(f"lambda tiles, rows, goal: ({request['call']}\n)", "<call>", "eval")
    call, cols, goal = eval(function, vars(module)), request["cols"], request["goal"]
    starts = range(0, len(goal), cols)

    def on(tiles: list[int]) -> object:
        return call(tiles, [tiles[start : start + cols] for start in starts], goal[:])

    if "boards" in request:
        estimate(on, request, result.setdefault("estimates", []))
    elif (value := on(request["tiles"])) is not None:
        result["value"] = text_of(plain(value))


def estimate(on: Callable[[list[int]], Any], request: dict[str, Any], values: list[float]) -> None:
    # A heuristic that prints would pass the limit on output long before the last board.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    with open(request["boards"]) as boards:
        before = time.process_time()
        for line in boards:
            value = on(list(map(int, line.split())))
            if not hasattr(value, "__float__") or not math.isfinite(value):
                raise TypeError(f"the estimate is {value!r:.80}, which is not a finite number")
            values.append(float(value))
            # The next call may take as long as this one did.
            now = time.process_time()
            if 2 * now - before > request["seconds"]:
                return
            before = now


def describe(error: BaseException) -> str:
    """The traceback, without the frames of this file."""
    if isinstance(error, SystemExit):
        return str(error.code) if isinstance(error.code, str) else ""
    error = cause_of(error)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename != __file__ and frame.filename[0] != "<"]
    heading = ["Traceback (most recent call last):\n"] if own else []
    last = traceback.format_exception_only(type(error), error)
    return "".join(unopened[:3] + heading + traceback.format_list(own) + last)


def flush() -> None:
    with contextlib.suppress(Exception):
        sys.stdout.flush()


def reply(value: object) -> None:
    REPLIES.write(f"\n{MARK}{json.dumps(value)}\n")
    REPLIES.flush()


def serve(request: dict[str, Any], module: ModuleType) -> NoReturn:
    """Answers one request, in a copy of the process."""
    result: dict[str, Any] = {}
    status = 0
    os.dup2(REPLIES.fileno(), 1)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, request["timer"])
    try:
        answer(request, module, result)
    except BaseException as error:
        result["error"] = describe(error)
        is_done = isinstance(error, SystemExit) and not error.code and "boards" not in request
        status = int(not is_done)
    flush()
    reply(result)
    os._exit(status)


def main() -> None:
    global is_importing
    stderr, nothing, sleep = os.dup(2), os.open(os.devnull, os.O_RDWR), time.sleep
    for stream in range(3):
        os.dup2(nothing, stream)
    builtins.input = refuse_input
    time.sleep = lambda seconds: None if is_importing else sleep(seconds)
    signal.signal(signal.SIGPROF, give_up)
    try:
        module = load()
    except Exception as error:
        os.write(stderr, describe(error).encode(errors="replace"))
        os._exit(1)
    is_importing = False
    flush()
    # The module may have closed its output, or sent it to a file.
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    reply(0)
    for line in REQUESTS:
        if (child := os.fork()) == 0:
            try:
                serve(json.loads(line), module)
            finally:
                os._exit(1)
        _, status = os.waitpid(child, 0)
        reply(-os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))


if __name__ == "__main__":
    main()
