"""Agents that were written for Kaggle's ConnectX, under the rules that they meet there."""

from __future__ import annotations

import inspect
import os
import runpy
import sys
from collections.abc import Callable
from typing import Any

from connect4._native import Board

# Kaggle's own limits, in seconds. An agent may plan by them, but nothing here enforces them.
KAGGLE_TIMES = {"actTimeout": 2, "timeout": 2, "agentTimeout": 60, "runTimeout": 1200}
KAGGLE_OVERAGE = 60
KAGGLE_STEPS = 1000


class Struct(dict[str, Any]):
    """Kaggle's agents read a field either as `observation.board` or as `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class KaggleAgent:
    """Kaggle's kind of function, as one from a Board to a column."""

    def __init__(self, agent: Callable[..., Any]) -> None:
        self.agent = agent
        self.__name__ = getattr(agent, "__name__", type(agent).__name__)
        # Kaggle leaves the configuration out if the agent has no place for it.
        try:
            inspect.signature(agent).bind(None, None)
            self.arguments = 2
        except TypeError:
            self.arguments = min(1, len(inspect.signature(agent).parameters))

    def __call__(self, board: Board) -> Any:
        rows, cols, connect = board.size
        observation = Struct(
            board=board.to_array("kaggle").ravel().tolist(),
            mark=1 + board.ply % 2,
            step=board.ply,
            remainingOverageTime=KAGGLE_OVERAGE,
        )
        configuration = Struct(
            KAGGLE_TIMES, rows=rows, columns=cols, inarow=connect, episodeSteps=KAGGLE_STEPS
        )
        answer = self.agent(*[observation, configuration][: self.arguments])
        if hasattr(answer, "__index__") and not isinstance(answer, int):
            kind = f"{type(answer).__module__}.{type(answer).__name__}"
            raise TypeError(f"Kaggle refuses a {kind} as an invalid action; return int(column)")
        return answer


class Submission:
    """A file's agent. Kaggle runs the file afresh for each side of each game, and so does this."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.path.abspath(path)
        # On Kaggle, a submission can import the files beside it.
        sys.path.append(os.path.dirname(self.path))
        # A file that cannot run is the caller's error, and no forfeit.
        first = self.load()
        self.__name__ = first.__name__
        self.unused: KaggleAgent | None = first
        # For each side: the copy that is playing it, and the board after that copy's last move.
        self.playing: dict[str, tuple[KaggleAgent, Board]] = {}

    def load(self) -> KaggleAgent:
        functions = [value for value in runpy.run_path(self.path).values() if callable(value)]
        if not functions:
            raise ValueError(f"{self.path} defines no function")
        return KaggleAgent(functions[-1])

    def copy_for(self, board: Board) -> KaggleAgent:
        """The copy whose game `board` carries on, by one reply to its move, or else a fresh one."""
        if board.to_move in self.playing:
            agent, left = self.playing.pop(board.to_move)
            if any(left.play(reply) == board for reply in left.legal_moves()):
                return agent
        fresh = self.unused or self.load()
        self.unused = None
        return fresh

    def __call__(self, board: Board) -> Any:
        agent = self.copy_for(board)
        answer = agent(board)
        if isinstance(answer, int) and answer in board.legal_moves():
            self.playing[board.to_move] = (agent, board.play(answer))
        return answer


def from_kaggle(agent: Callable[..., Any] | str | os.PathLike[str]) -> KaggleAgent | Submission:
    """Adapts `agent(observation, configuration)`, or a submission file, for every use here.

    As on Kaggle, a file's agent is the last function that it defines, the file is run afresh for
    each game, and a NumPy integer is no move.
    """
    return KaggleAgent(agent) if callable(agent) else Submission(agent)
