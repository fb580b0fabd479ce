"""One agent for every use: a function from a position to a column, counted from 0."""

from __future__ import annotations

import contextlib
import json
import operator
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from connect4 import _native
from connect4._native import Board, Player
from connect4.kaggle import KaggleAgent, Submission

if TYPE_CHECKING:
    from connect4._native import Position

Agent: TypeAlias = Callable[[Any], Any] | Player | str
STANDARD = (6, 7, 4)
SIZE_VARIABLES = ("CONNECT4_ROWS", "CONNECT4_COLS", "CONNECT4_CONNECT")
# No board is this wide, and a larger number would not fit in Rust's.
FAR_COLUMN = 2**63


class Mover:
    """Asks an agent for its move. If it has none to give, the answer is the cause, in words."""

    def __init__(
        self, agent: Agent, layout: str | None, size: Sequence[int], seed: int | None
    ) -> None:
        rows, cols, connect = size
        self.name = agent if isinstance(agent, str) else getattr(agent, "__name__", repr(agent))
        if isinstance(agent, str):
            agent = Player(agent, seed=seed, rows=rows, cols=cols, connect=connect)
        self.choose = agent.choose if isinstance(agent, Player) else agent
        if not callable(self.choose):
            raise TypeError(f"{agent!r} is not a function, a Player or a player's name")
        self.layout = None if isinstance(agent, Player | KaggleAgent | Submission) else layout
        if self.layout:
            # A layout that does not exist is the caller's fault, and no forfeit.
            Board().to_array(self.layout)
        self.has_answered = False
        self.last_error: Exception | None = None

    def __call__(self, board: Board) -> int | str:
        try:
            answer = self.choose(board.to_array(self.layout) if self.layout else board)
        except Exception as error:
            self.last_error = error
            return f"it raised {type(error).__name__}: {error}"
        with contextlib.suppress(TypeError):
            if not isinstance(answer, bool) and abs(column := operator.index(answer)) < FAR_COLUMN:
                self.has_answered = True
                return column
        cause = f"the agent returned {answer!r:.80}, which is not a column"
        self.last_error = ValueError(cause)
        return cause

    def require_an_answer(self) -> None:
        """An agent that has never given a number is broken. Its error says more than a grade."""
        if self.last_error and not self.has_answered:
            raise self.last_error


@dataclass(frozen=True)
class Game:
    """A game of a match. `winner` is 0 for the first agent, 1 for the second, or None.

    The first `opening` moves of `position` were not the agents' own.
    """

    position: str
    winner: int | None
    forfeit: str | None
    opening: int = 0


@dataclass(frozen=True)
class Match:
    """A match, from the first agent's side. `passed` is None unless a sequential test has ended."""

    score: float
    wins: int
    draws: int
    losses: int
    elo: int
    elo_margin: int
    verdict: str
    passed: bool | None
    repeats: int
    games: list[Game] = field(repr=False)
    text: str = field(repr=False)

    @property
    def forfeits(self) -> list[str]:
        """The cause of each forfeit, by either agent."""
        return [game.forfeit for game in self.games if game.forfeit]

    def __str__(self) -> str:
        return self.text


def match(
    first: Agent,
    second: Agent,
    *,
    games: int | None = None,
    layout: str | tuple[str | None, str | None] | None = None,
    openings: int | Iterable[Position] | None = None,
    sprt: bool | tuple[float, float] | None = None,
    seed: int = 0,
    rows: int = 6,
    cols: int = 7,
    connect: int = 4,
) -> Match:
    """Plays two agents against each other, 100 times unless told otherwise, with starts in turn.

    A function is given an array in `layout`, or with no layout a Board. A pair gives each its own.
    `openings` is a number of random plies, or positions. Each is played from both sides.
    With none given, a game that repeats an earlier one is played again from a random opening.
    With `sprt`, it stops once it is clear whether `first` leads by 0 or 20 Elo, or as given.
    """
    size = (rows, cols, connect)
    layouts = layout if isinstance(layout, tuple | list) else (layout, layout)
    if len(layouts) != 2:
        raise ValueError("layout is one name, or a pair with one for each agent")
    if sprt and sprt is not True and not (isinstance(sprt, Sequence) and len(sprt) == 2):
        raise ValueError("sprt is True, or two leads in Elo such as (0, 20)")
    seed = operator.index(seed)
    # With the same seed, two built-in players would make the same choices.
    movers = [Mover(first, layouts[0], size, seed), Mover(second, layouts[1], size, ~seed)]
    if isinstance(openings, Iterable):
        openings = boards_of(openings, layouts[0], size)
    terms = {
        "names": [mover.name for mover in movers],
        "size": size,
        "games": games,
        "openings": openings,
        "sprt": (0, 20) if sprt is True else sprt or None,
        "seed": seed,
    }
    fields = json.loads(_native.match_json(movers, terms))
    for mover in movers:
        if mover.last_error and not mover.has_answered:
            warnings.warn(f"{mover.name} never gave a move: {mover.last_error!r}", stacklevel=2)
    return Match(**fields | {"games": [Game(**game) for game in fields["games"]]})


def boards_of(
    positions: Iterable[Position], layout: str | None, size: Sequence[int]
) -> list[Board]:
    if isinstance(positions, str):
        raise ValueError(f"give a list of positions, and not the one string {positions!r}")
    rows, cols, connect = size
    boards = []
    for index, position in enumerate(positions):
        try:
            boards.append(Board(position, layout=layout, rows=rows, cols=cols, connect=connect))
        except ValueError as error:
            raise ValueError(f"at index {index}: {error}") from None
    return boards


def serve_agent(agent: Agent, *, layout: str | None = None) -> None:
    """Answers the referee until stdin ends, as in `connect4 match "keep:python bot.py" level:5`.

    Whatever the agent prints goes to stderr. If it fails, the cause is its answer, and it forfeits.
    """
    size = [
        int(os.environ.get(name, usual))
        for name, usual in zip(SIZE_VARIABLES, STANDARD, strict=True)
    ]
    mover = Mover(agent, layout, size, None)
    answers = sys.stdout
    # A line for each column, and one for the side to move.
    lines = size[1] + 1
    with contextlib.redirect_stdout(sys.stderr):
        while (text := "".join(sys.stdin.readline() for _ in range(lines))).strip():
            mover.last_error = None
            answer = _native.answer_turn(mover, text, size)
            if mover.last_error:
                traceback.print_exception(mover.last_error)
            print(answer, file=answers, flush=True)
