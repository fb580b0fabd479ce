"""Games in the libraries themselves: their arrays must be ours, at every move."""

import numpy as np
import pytest
from connect4 import Board, Player

SEEDS = range(5)


def assert_same(board, observed, array, layout):
    assert np.array_equal(board.to_array(layout).ravel(), np.ravel(array))
    assert Board(observed, layout=layout) == board


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.filterwarnings("error:The old environment creation API")
def test_pettingzoo(seed):
    import pettingzoo

    env = pettingzoo.make("aec", "classic/connect_four_v3")
    env.reset()
    players = [Player("perfect", seed=seed), Player("level:5", seed=seed)]
    board = Board()
    while not board.is_over:
        observation = env.last()[0]
        assert_same(board, observation, observation["observation"], "pettingzoo")
        column = players[board.ply % 2].choose(observation, layout="pettingzoo")
        env.step(column)
        board = board.play(column)
    assert env.rewards["player_0"] == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_kaggle(seed):
    from kaggle_environments import make

    env = make("connectx")
    env.reset()
    players = [Player("perfect", seed=seed), Player("level:5", seed=seed)]
    board = Board()
    while not env.done:
        observation = env.state[0].observation
        assert_same(board, observation, observation.board, "kaggle")
        column = players[board.ply % 2].choose(observation, layout="kaggle")
        env.step([column, column])
        board = board.play(column)
    assert (env.state[0].reward, board.winner) == (1, "x")


@pytest.mark.parametrize("seed", SEEDS)
def test_openspiel(seed):
    import pyspiel

    state = pyspiel.load_game("connect_four").new_initial_state()
    players = [Player("perfect", seed=seed), Player("level:5", seed=seed)]
    board = Board()
    while not state.is_terminal():
        flat = state.observation_tensor()
        assert_same(board, flat, flat, "openspiel")
        first, second, empty = np.reshape(flat, (3, 6, 7))
        # Other versions order the planes otherwise. The counts settle only an odd ply.
        for planes in ([empty, first, second], [empty, second, first]):
            if board.ply % 2 == 1:
                read = Board(np.array(planes), layout="openspiel")
                assert np.array_equal(read.to_array("pgx"), board.to_array("pgx"))
            elif board.ply > 0:
                with pytest.raises(ValueError, match="both sides"):
                    Board(np.array(planes), layout="openspiel")
        column = players[board.ply % 2].choose(flat, layout="openspiel")
        state.apply_action(column)
        board = board.play(column)
    assert state.returns() == [1, -1]
