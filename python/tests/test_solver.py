import json
import multiprocessing
import os
import pathlib
import pickle
import signal
import subprocess
import sys
import threading
import types
import xml.etree.ElementTree
from concurrent.futures import ThreadPoolExecutor

import connect4
import numpy as np
import pytest
from connect4 import Board, Player, Solver

SOLVER = Solver()
LAYOUTS = ["kaggle", "signed", "pettingzoo", "pgx", "openspiel"]
HOPELESS = {"rows": 8, "cols": 10}


def positions(games, **size):
    player = Player("random", seed=1)
    for _ in range(games):
        board = Board(**size)
        while not board.is_over:
            board = board.play(player.choose(board))
            yield board


def test_estimates_are_round_only_where_they_are_proved():
    assert SOLVER.estimate("") == [0, 0, 0.5, 1, 0.5, 0, 0]
    assert SOLVER.estimate("444444")[3] is None
    large = Solver(rows=12, cols=12)
    chances = large.estimate("6,6", time_limit=0.05)
    assert len(chances) == 12 and all(0 < chance < 1 and chance != 0.5 for chance in chances)
    (move,) = connect4.review("a", solver=large, time_limit=2).moves
    assert move.grade is None and 0 < move.chance < 1
    assert move.estimated_grade != "best" and 0 not in move.estimated_best


def test_scores():
    assert SOLVER.solve("4453") == -2
    assert SOLVER.analyze("4453") == [-5, -5, -2, -3, -4, -2, -2]
    assert SOLVER.analyze("") == [-2, -1, 0, 1, 0, -1, -2]
    assert SOLVER.best_moves("") == [3]
    assert SOLVER.analyze("444444")[3] is None
    assert SOLVER.analyze_many(["444444"])[0, 3] == -1000
    assert SOLVER.analyze_many([]).shape == (0, 7)
    assert Solver(rows=4, cols=6).solve("") == -1


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [{}, {"rows": 4, "cols": 4, "connect": 3}])
def test_arrays_read_back_alone_and_in_batches(layout, size):
    solver = Solver(**size)
    boards = list(positions(10, **size))
    arrays = np.stack([board.to_array(layout) for board in boards])
    assert [Board(array, layout=layout, **size) for array in arrays] == boards
    expected = [solver.solve(board.moves) for board in boards]
    for batch in (arrays, arrays.astype(np.float32), np.asfortranarray(arrays), arrays.tolist()):
        assert solver.solve_many(batch, layout=layout).tolist() == expected


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: SOLVER.solve("4444444"), "column 4 is full"),
        (lambda: SOLVER.solve(None), "NoneType"),
        (lambda: SOLVER.solve(4453), "int"),
        (lambda: SOLVER.solve("\ud800"), "."),
        (lambda: SOLVER.solve([[1], [1, 2]]), "list"),
        (lambda: SOLVER.solve(np.zeros([1] * 32)), "1 to 3 axes"),
        (lambda: SOLVER.solve([0.5] * 42), "0.5"),
        (lambda: SOLVER.solve([float("nan")] * 42), "NaN"),
        (lambda: SOLVER.solve([0] * 41 + [-1], layout="kaggle"), "holds -1"),
        (lambda: SOLVER.solve([1] + [0] * 41, layout="kaggle"), "float"),
        (lambda: SOLVER.solve([0] * 42, layout="pettingzoo"), "shape"),
        (lambda: SOLVER.solve("", layout="gym"), "no layout"),
        (lambda: SOLVER.solve("", time_limit=-1), "time_limit"),
        (lambda: SOLVER.solve_many(["4", "44", "9"]), "index 2"),
        (lambda: SOLVER.solve_many(["4", None]), "index 1"),
        (lambda: SOLVER.solve_many([Board(rows=5)]), "index 0"),
        (lambda: SOLVER.solve_many("4453"), "a batch"),
        (lambda: Solver(rows=-1), "rows"),
        (lambda: Solver(threads=0), "threads"),
        (lambda: Solver(book="no such file"), "no such file"),
        (lambda: Board().play(7), "no column 7"),
        (lambda: Player("level:13"), "1 to 12"),
        (lambda: Player().choose("1212121"), "over"),
        (lambda: connect4.grade(lambda board: "a", count=1), "not a column"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_limits():
    with pytest.raises(TimeoutError, match="between"):
        Solver(**HOPELESS).solve("", time_limit=0.05)
    with pytest.raises(TimeoutError, match="index 0"):
        Solver(**HOPELESS).analyze_many([""], time_limit=0.05)
    with pytest.raises(MemoryError):
        Solver(memory=2**60)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("method", ["solve_many", "analyze_many"])
def test_hard_positions_cost_the_others_in_a_batch_nothing(method, threads):
    many = getattr(Solver(**HOPELESS, threads=threads), method)
    # Whatever is played in these, the game ends at the next move.
    easy = ["4 4 5 5 6", "5 5 6 6 7"]
    scores = many(easy).tolist()
    with pytest.raises(TimeoutError, match="3 of .*index 0") as caught:
        many(["", "1", *easy, "2", *easy], time_limit=3)
    assert caught.value.results == [None, None, *scores, None, *scores]
    assert pickle.loads(pickle.dumps(caught.value)).results == caught.value.results


def test_a_time_limit_that_is_not_reached_changes_no_score():
    boards = [board for board in positions(10) if board.ply >= 12]
    limited = Solver(book=False).analyze_many(boards, time_limit=3600)
    assert (limited == SOLVER.analyze_many(boards)).all()


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
@pytest.mark.parametrize("call", [lambda s: s.solve(""), lambda s: s.solve_many(["", "1", "2"])])
def test_ctrl_c_stops_a_search_while_other_threads_run(call):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call(Solver(**HOPELESS))


def test_threads_share_a_solver():
    boards = list(positions(10))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Solver().analyze, boards)) == [SOLVER.analyze(b) for b in boards]


def score_in_child(moves):
    return SOLVER.solve_many([moves]).tolist()


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_used_solver_survives_a_fork():
    expected = score_in_child("4444433333222")
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(score_in_child, ["4444433333222"] * 2) == [expected] * 2


FORK_DURING_A_BATCH = """
import itertools, os, signal, threading, connect4
solver = connect4.Solver()
rows = ["".join(moves) for moves in itertools.product("1234567", repeat=5)]
rows = [moves + "71" for moves in rows if moves[0] != moves[2]]
batch = threading.Thread(target=solver.analyze_many, args=[rows])
batch.start()
while batch.is_alive():
    if (child := os.fork()) == 0:
        signal.alarm(60)
        solver.analyze_many(rows[::20])
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_fork_while_the_book_is_being_decoded_does_not_hang_the_child():
    subprocess.run([sys.executable, "-c", FORK_DURING_A_BATCH], check=True)


def test_ctrl_c_is_passed_on_while_a_batch_is_copied():
    class Interrupting:
        def __array__(self, *args, **kwargs):
            raise KeyboardInterrupt

    class Inspected:
        @property
        def __class__(self):
            raise KeyboardInterrupt

    for item in (Interrupting(), Inspected()):
        with pytest.raises(KeyboardInterrupt):
            SOLVER.solve_many(["44", item])


def test_a_dict_is_read_as_the_same_json_is():
    board = Board("4453").to_array()
    for position in ({"board": board, "to_move": 2}, {"moves": "O: 4453", "id": np.int64(7)}):
        text = json.dumps(position, default=lambda value: value.tolist())
        assert Board(position) == Board(text)
        assert Board(position).to_move == "o"
    assert SOLVER.solve(types.MappingProxyType({"board": board, "to_move": "o"})) == 5
    with pytest.raises(ValueError, match="use connect=5"):
        SOLVER.solve({"board": board, "inarow": 5})
    waiting = {"observation": Board("4453").to_array("pgx"), "action_mask": np.zeros(7, np.int8)}
    with pytest.raises(ValueError, match="waiting agent"):
        SOLVER.solve(waiting)


def test_a_field_of_a_packed_record_array_is_read():
    cells = np.zeros(42, dtype=[("flag", "i1"), ("disc", "f8")])
    cells["disc"] = Board("4453").to_array()
    assert SOLVER.solve(cells["disc"]) == -2


def test_a_grade_can_exclude_positions():
    def asked(**more):
        boards = []
        connect4.grade(lambda board: boards.append(board) or 3, count=20, **more)
        return set(boards)

    assert asked().isdisjoint(asked(exclude=asked()))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_objects_pickle(protocol):
    def copy(value):
        return pickle.loads(pickle.dumps(value, protocol))

    board = Board("12,3", rows=5, cols=12)
    assert (copy(board), copy(board).moves) == (board, "12,3")
    assert copy(Solver(rows=4, cols=6, book=False)).solve("") == -1
    player = Player("random", seed=3)
    player.choose("")
    twin = copy(player)
    assert [twin.choose("") for _ in range(20)] == [player.choose("") for _ in range(20)]
    assert copy(connect4.review("1414141")) == connect4.review("1414141")


def test_version_1_pickles_open_whole():
    old = pickle.loads((pathlib.Path(__file__).parent / "samples/v1.pickle").read_bytes())
    assert (old["board"], old["board"].moves) == (Board("12,3", rows=5, cols=12), "12,3")
    assert (old["set_up"].to_array() == Board("4453").to_array()).all()
    assert (old["solver"].size, old["solver"].solve("")) == ((4, 6, 4), -1)
    twin = Player("level:2", seed=3, rows=5, cols=6)
    assert [old["player"].choose("3") for _ in range(9)] == [twin.choose("3") for _ in range(9)]
    assert (old["why"].theme, old["why"].shares, old["why"].spoiled) == (
        "double-threat",
        None,
        None,
    )
    assert old["review"].moves[5].why.theme == "missed-block"
    assert (old["report"].positions, old["report"].illegal) == (3, 1)


def test_a_version_1_pickle_of_adaptive_plays_as_it_did():
    old = pickle.dumps(Player("level:10", seed=3)).replace(b"level:10", b"adaptive")
    player, twin = pickle.loads(old), Player("level:4", seed=3)
    assert [player.choose("4") for _ in range(20)] == [twin.choose("4") for _ in range(20)]


def test_a_board_shows_as_a_picture():
    picture = xml.etree.ElementTree.fromstring(Board("445")._repr_svg_())
    assert sum(shape.get("fill") == "#e5443c" for shape in picture) == 2


def test_the_coach():
    assert connect4.why("445", 0).theme == "double-threat"
    blunder = connect4.review("1414141").moves[5]
    assert (blunder.column, blunder.best, blunder.why.theme) == (3, [0], "missed-block")
    assert connect4.grade(lambda board: SOLVER.best_moves(board)[0], count=40).perfect == 1
    report = connect4.grade(lambda array: 3, layout="kaggle", positions=["444444", "", "121212"])
    assert (report.positions, report.illegal, report.worst[0]["theme"]) == (3, 1, "missed-win")
    assert report.ungraded_phases == ["middle", "ending"]


def test_weak_answers_are_the_signs_of_the_scores():
    positions = ["4453", "444444", "1212121", "3"]
    rows = SOLVER.analyze_many(positions)
    signs = np.where(rows == -1000, rows, np.sign(rows))
    assert (SOLVER.analyze_many(positions, weak=True) == signs).all()
    assert SOLVER.solve_many(positions, weak=True).tolist() == [-1, 1, -1, 0]
    assert SOLVER.solve("4453", weak=True) == -1
    assert SOLVER.analyze("", weak=True) == [-1, -1, 0, 1, 0, -1, -1]
