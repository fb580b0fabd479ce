"""Reasons, reviews and grades. All the work is done in Rust; these are its results as objects."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from connect4 import _native
from connect4._native import Board, Solver
from connect4.agents import Agent, Mover, boards_of

if TYPE_CHECKING:
    from connect4._native import Position


@dataclass(frozen=True)
class Why:
    """A reason: after `moves`, each of `cells` completes a line for `side` (None in a draw)."""

    theme: str
    side: str | None
    moves: list[int]
    cells: list[str]
    forced: bool
    text: str
    shares: dict[str, Any] | None = None
    spoiled: str | None = None
    idea: str = ""
    short: str = ""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Move:
    """A reviewed move. Its `grade` and `score` are each None if not proved in time.

    A move with no `grade` has the last three fields in its place. They are estimates.
    """

    ply: int
    side: str
    column: int
    grade: str | None
    score: int | None
    best: list[int]
    why: Why | None
    chance: float | None = None
    estimated_grade: str | None = None
    estimated_best: list[int] | None = None


@dataclass(frozen=True)
class Review:
    """A reviewed game. `perfect` and `kept` give a share for each of "x" and "o"."""

    moves: list[Move]
    summary: str
    perfect: dict[str, float | None]
    kept: dict[str, float | None]


@dataclass(frozen=True)
class Marks:
    """The shares of best moves and of `critical` ones that kept the outcome, and 95% intervals."""

    positions: int
    perfect: float | None
    perfect_interval: list[float] | None
    critical: int
    kept: float | None
    kept_interval: list[float] | None


@dataclass(frozen=True)
class Report(Marks):
    """An agent's marks, also by phase and by theme, and its `worst` moves. It prints as a table."""

    unknown: int
    illegal: int
    phases: dict[str, Marks]
    themes: dict[str, Marks]
    worst: list[dict[str, Any]]
    text: str = field(repr=False)
    ungraded_phases: Sequence[str] = ()
    level: int | None = None
    level_interval: list[int] | None = None
    elo: int | None = None
    games: int = 0
    faults: dict[str, int] | None = None

    def __str__(self) -> str:
        return self.text


def _board(position: Position, layout: str | None, solver: Solver | None) -> Board:
    rows, cols, connect = solver.size if solver else (6, 7, 4)
    return Board(position, layout=layout, rows=rows, cols=cols, connect=connect)


def why(
    position: Position,
    column: int | None = None,
    *,
    layout: str | None = None,
    solver: Solver | None = None,
    time_limit: float | None = None,
) -> Why:
    """Why the position, or one of its columns, wins, draws or loses."""
    board = _board(position, layout, solver)
    return Why(**json.loads(_native.why_json(solver or Solver(), board, column, time_limit)))


def review(
    game: Board | str, *, solver: Solver | None = None, time_limit: float | None = 10
) -> Review:
    """Grades every move of a game, from the last one backward."""
    board = _board(game, None, solver)
    fields = json.loads(_native.review_json(solver or Solver(), board, time_limit))
    moves = [Move(**move | {"why": move["why"] and Why(**move["why"])}) for move in fields["moves"]]
    return Review(**fields | {"moves": moves})


def grade(
    agent: Agent,
    *,
    layout: str | None = None,
    count: int = 1000,
    seed: int = 0,
    positions: Iterable[Position] | None = None,
    exclude: Iterable[Position] = (),
    solver: Solver | None = None,
    time_limit: float | None = 10,
    games: int | None = None,
) -> Report:
    """Measures an agent against perfect play, in `count` seeded positions or in `positions`.

    The agent is given an array in `layout`, or with no layout a Board, and returns a column from 0.
    It is asked no position in `exclude`, such as a training set, nor a mirror image of one.
    Its `level` comes from `games` against the levels: 60 to 200, or none with `positions`.
    For another board size, pass a `solver` for it. `time_limit` is the solver's, for each position.
    """
    solver = solver or Solver()
    mover = Mover(agent, layout, solver.size, seed)
    if positions is not None:
        positions = [own for own in boards_of(positions, layout, solver.size) if not own.is_over]
    terms = {
        "layout": layout,
        "count": count,
        "games": games,
        "seed": seed,
        "positions": positions,
        "exclude": exclude,
        "time_limit": time_limit,
    }
    data, text = _native.grade_json(solver, mover, terms, mover.require_an_answer)
    fields = json.loads(data)
    for group in ("phases", "themes"):
        fields[group] = {name: Marks(**marks) for name, marks in fields[group].items()}
    return Report(**fields, text=text)
