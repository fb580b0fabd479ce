import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

Position: TypeAlias = Board | str | ArrayLike | Mapping[str, Any]
Mover: TypeAlias = Callable[[Board], int | str]
Side: TypeAlias = Literal["x", "o"]

@final
class Board:
    """A position, with the moves that led to it if they are known. It never changes."""

    def __new__(
        cls,
        position: Position | None = None,
        *,
        layout: str | None = None,
        rows: int = 6,
        cols: int = 7,
        connect: int = 4,
    ) -> Board: ...
    @property
    def moves(self) -> str | None:
        """The move string, or None for a board that was given without its moves."""
    @property
    def size(self) -> tuple[int, int, int]:
        """Rows, columns, and the length of line that wins."""
    @property
    def ply(self) -> int: ...
    @property
    def to_move(self) -> Side: ...
    @property
    def winner(self) -> Side | None: ...
    @property
    def is_over(self) -> bool: ...
    def legal_moves(self) -> list[int]: ...
    def play(self, column: int) -> Board:
        """The board after a disc is dropped in `column`, counted from 0."""
    def to_array(self, layout: str = "kaggle") -> NDArray[np.int8]:
        """The board as "kaggle", "signed", "pettingzoo", "pgx" or "openspiel" has it."""

@final
class Solver:
    """The exact solver. A score is for the side to move: above 0 wins, the higher the sooner."""

    def __new__(
        cls,
        *,
        rows: int = 6,
        cols: int = 7,
        connect: int = 4,
        memory: int = 256,
        threads: int | None = None,
        book: bool | str | os.PathLike[str] = True,
    ) -> Solver: ...
    @property
    def size(self) -> tuple[int, int, int]: ...
    def solve(
        self,
        position: Position,
        *,
        layout: str | None = None,
        time_limit: float | None = None,
        weak: bool = False,
    ) -> int:
        """The score, or if `weak` its sign. Raises TimeoutError after `time_limit` seconds."""
    def analyze(
        self,
        position: Position,
        *,
        layout: str | None = None,
        time_limit: float | None = None,
        weak: bool = False,
    ) -> list[int | None]:
        """The score of each column, or None for one that cannot be played."""
    def estimate(
        self, position: Position, *, layout: str | None = None, time_limit: float = 0.1
    ) -> list[float | None]:
        """Each column's chance, from 0 to 1. Only one of exactly 0, 0.5 or 1 is proved."""
    def best_moves(
        self, position: Position, *, layout: str | None = None, time_limit: float | None = None
    ) -> list[int]:
        """The columns with the best score."""
    def solve_many(
        self,
        positions: Iterable[Position],
        *,
        layout: str | None = None,
        time_limit: float | None = None,
        weak: bool = False,
    ) -> NDArray[np.int16]:
        """A score for each position, found on all threads.

        A TimeoutError has `results`: a list of the scores, with None for the unsolved.
        """
    def analyze_many(
        self,
        positions: Iterable[Position],
        *,
        layout: str | None = None,
        time_limit: float | None = None,
        weak: bool = False,
    ) -> NDArray[np.int16]:
        """A row of column scores for each position; -1000 for a full column.

        A TimeoutError has `results`: a list of the rows, with None for the unsolved.
        """

@final
class Player:
    """A built-in player, such as "random", "hard", "perfect" or "level:7"."""

    def __new__(
        cls,
        name: str = "perfect",
        *,
        seed: int | None = None,
        rows: int = 6,
        cols: int = 7,
        connect: int = 4,
    ) -> Player: ...
    def choose(
        self, position: Position, *, layout: str | None = None, time_limit: float | None = None
    ) -> int:
        """Its column, counted from 0."""
    def choose_many(
        self,
        positions: Iterable[Position],
        *,
        layout: str | None = None,
        time_limit: float | None = None,
    ) -> NDArray[np.int64]:
        """Its column for each position, found on all cores. `time_limit` is for each."""

def why_json(solver: Solver, board: Board, column: int | None, time_limit: float | None) -> str: ...
def review_json(solver: Solver, game: Board, time_limit: float | None) -> str: ...
def grade_json(
    solver: Solver, mover: Mover, terms: dict[str, Any], after_positions: Callable[[], None]
) -> tuple[str, str]: ...
def match_json(movers: Sequence[Mover], terms: dict[str, Any]) -> str: ...
def answer_turn(mover: Mover, text: str, size: Sequence[int]) -> str: ...

class Coordinator:
    def __init__(self, position: Any, nodes: int, output: os.PathLike[str]) -> None: ...
    def job_for(self, worker: str) -> tuple[int, bytes] | None: ...
    def take(self, worker: str, report: bytes) -> None: ...
    def lose_job(self, worker: str) -> None: ...
    def unwanted(self) -> list[tuple[str, int]]: ...
    def is_finished(self) -> bool: ...
    def standing(self) -> dict[str, Any]: ...
    def finish(self) -> int: ...
    def close(self) -> None: ...

class Worker:
    def __init__(self, megabytes: int, threads: int) -> None: ...
    def run(self, job: bytes) -> bytes: ...
    def cancel(self, job: int) -> None: ...
