"""Complete eight queens by table lookup, solve queens on any board, and cross-check a solver.

A cell is a `(row, column)` tuple, from the top left and from 0.

>>> import chessqueens as cq
>>> len(cq.completions("b4 d5"))
2
>>> cq.Problem("12x12", given=[(0, 0)]).count()
500
"""

from ._arrays import count_each
from ._check import cross_check
from ._native import (
    Board,
    Completions,
    Hint,
    Maximum,
    Problem,
    Puzzle,
    QueensWarning,
    Table,
    completions,
    nearest,
    read_position,
    read_solutions,
)
from ._native import __version__ as __version__

__all__ = [
    "Board",
    "Completions",
    "Hint",
    "Maximum",
    "Problem",
    "Puzzle",
    "QueensWarning",
    "Table",
    "completions",
    "count_each",
    "cross_check",
    "nearest",
    "read_position",
    "read_solutions",
]
