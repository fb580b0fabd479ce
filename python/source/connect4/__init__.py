"""An exact Connect Four solver, with players, reviews and grades for agents.

Move strings count columns from 1. Columns as integers count from 0, as actions do.

>>> Solver().solve("4453")
-2
"""

from importlib.metadata import version as _version

from connect4 import cluster
from connect4._native import Board, Player, Solver
from connect4.agents import Match, match, serve_agent
from connect4.coach import Marks, Move, Report, Review, Why, grade, review, why
from connect4.kaggle import from_kaggle

__version__ = _version("connect4-solver")

__all__ = [
    "Board",
    "Marks",
    "Match",
    "Move",
    "Player",
    "Report",
    "Review",
    "Solver",
    "Why",
    "cluster",
    "from_kaggle",
    "grade",
    "match",
    "review",
    "serve_agent",
    "why",
]
