"""The table of answers that every interface must give, and a player's moves in bulk."""

import json
from importlib.metadata import version
from pathlib import Path

import connect4
import numpy as np
import pytest

TABLE = json.loads((Path(__file__).parents[2] / "tests/cases.json").read_text())


@pytest.mark.parametrize("case", TABLE["cases"], ids=lambda case: case["moves"])
def test_it_gives_the_answers_of_the_table(case):
    size = dict(zip(["rows", "cols", "connect"], case["size"], strict=True))
    solver, moves = connect4.Solver(**size), case["moves"]
    assert solver.solve(moves) == case["score"]
    assert solver.analyze(moves) == case["columns"]
    assert connect4.why(moves, solver=solver).idea == case["idea"]
    grades = [move.grade for move in connect4.review(moves, solver=solver, time_limit=None).moves]
    assert "".join("." if grade == "best" else grade[0] for grade in grades) == case["grades"]
    for level, column in zip(TABLE["levels"], case["plays"], strict=True):
        player = connect4.Player(f"level:{level}", seed=TABLE["seed"], **size)
        assert player.choose_many([moves]).tolist() == [column]


def test_choose_many_gives_the_moves_of_choose():
    games = [f"{a}{b}{c}" for a in "1357" for b in "246" for c in "147"]
    boards = np.stack([connect4.Board(moves).to_array("pettingzoo") for moves in games])
    one, many = (connect4.Player("level:3", seed=1) for _ in range(2))
    for _ in range(2):
        columns = many.choose_many(boards, layout="pettingzoo")
        assert columns.dtype == np.int64
        assert columns.tolist() == [one.choose(moves) for moves in games]
    assert len(set(columns)) > 1
    assert many.choose_many([]).shape == (0,)


def test_choose_many_names_the_position_that_it_refuses():
    for bad, cause in [("1212121", "over"), ("8", "8")]:
        with pytest.raises(ValueError, match=f"index 1.*{cause}"):
            connect4.Player("level:3").choose_many(["4", bad])


def test_it_knows_its_version():
    assert connect4.__version__ == version("connect4-solver")
