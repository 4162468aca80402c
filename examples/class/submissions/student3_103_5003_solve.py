"""This submission needs a module that was not handed in."""

import sys

from my_search import astar  # type: ignore[import-not-found]

print(astar(sys.stdin.read()))
