import json
import os
import random
import subprocess
import sys

import connect4
import numpy as np
import pytest

CONNECT4 = os.environ.get("CONNECT4_PROGRAM")


def central(observation):
    has_room = observation[0].sum(axis=1) == 0
    return next(column for column in (3, 2, 4, 1, 5, 0, 6) if has_room[column])


def kaggler(observation, configuration):
    """Its choice depends on every field that agents commonly read."""
    legal = [c for c in range(configuration.columns) if observation["board"][c] == 0]
    weighted = sum(place * disc for place, disc in enumerate(observation.board))
    shift = observation.mark + observation.step + configuration.inarow * configuration["rows"]
    return legal[(weighted + shift) % len(legal)]


def test_one_function_is_graded_and_plays_matches_that_agree():
    report = connect4.grade(central, layout="pettingzoo", count=20)
    low, high = report.level_interval
    assert low <= report.level <= high and f"Plays like level {report.level}" in str(report)
    result = connect4.match(central, f"level:{report.level + 2}", layout="pettingzoo")
    assert result.verdict == "weaker" and len(result.games) == 100
    assert result.score == (result.wins + result.draws / 2) / 100
    assert connect4.match(central, f"level:{report.level + 2}", layout="pettingzoo") == result


def test_agents_with_no_chance_in_them_play_different_games():
    agents = (central, connect4.from_kaggle(kaggler))
    result = connect4.match(*agents, layout="pettingzoo")
    assert len({game.position for game in result.games}) == 100 and result.repeats == 0
    assert [game.opening for game in result.games] == [0] * 2 + [6] * 98
    assert result.wins + result.draws + result.losses == 100

    repeated = connect4.match(*agents, layout="pettingzoo", openings=0)
    assert (repeated.wins + repeated.draws + repeated.losses, repeated.repeats) == (2, 98)


def test_agents_with_chance_in_them_start_from_the_empty_board():
    dice = random.Random(1)
    result = connect4.match(lambda board: dice.choice(board.legal_moves()), "random")
    assert [game.opening for game in result.games] == [0] * 100


def test_adaptive_is_refused_since_it_would_be_told_no_result():
    with pytest.raises(ValueError, match="choose a level"):
        connect4.Player("adaptive")


def test_a_sequential_test_stops_by_itself():
    result = connect4.match("level:7", connect4.Player("level:3", seed=1), sprt=True)
    assert result.passed and len(result.games) < 200
    assert connect4.match("level:3", "level:7", sprt=(0, 50)).passed is False


def test_each_opening_is_played_from_both_sides():
    result = connect4.match("easy", "easy", openings=["121212", "343434"])
    assert [game.winner for game in result.games] == [0, 1, 0, 1]
    assert connect4.Board(result.games[1].position).is_over


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        (lambda board: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda board: None, "returned None"),
        (lambda board: 3.0, "returned 3.0"),
        (lambda board: True, "returned True"),
        (lambda board: 10**50, "not a column"),
        (lambda board: -1, "no column -1"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*never gave a move")
def test_an_agent_that_fails_forfeits_with_the_cause(agent, cause):
    result = connect4.match(agent, "random", games=3)
    assert result.score == 0 and len(result.forfeits) == 3 and cause in str(result)
    report = connect4.grade(
        lambda board: 0 if board.ply == 0 else agent(board), positions=["", "44"]
    )
    assert report.illegal == 1 and cause in next(iter(report.faults))


def test_an_agent_that_never_moves_is_warned_of():
    with pytest.warns(UserWarning, match="central never gave a move"):
        connect4.match("random", central, games=2)


def test_given_positions_are_a_list_and_can_be_excluded():
    assert connect4.grade("easy", positions=["4453", "44"], exclude=["4435"]).positions == 1
    with pytest.raises(ValueError, match="a list of positions"):
        connect4.grade("easy", positions="4453")


def test_an_interrupt_is_no_forfeit():
    def interrupted(board):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        connect4.match("easy", interrupted)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"games": 0}, "games cannot be 0"),
        ({"layout": "chess"}, "layout"),
        ({"openings": ["1212121"]}, "finished game"),
        ({"openings": []}, "no openings"),
        ({"sprt": (20, 0)}, "the lower first"),
    ],
)
def test_bad_terms_are_refused(terms, cause):
    with pytest.raises(ValueError, match=cause):
        connect4.match(central, "easy", **terms)


@pytest.mark.parametrize("size", [(6, 7, 4), (5, 8, 3)])
def test_a_kaggle_agent_plays_the_same_game_here_as_in_kaggles_environment(size):
    from kaggle_environments import make

    rows, cols, connect = size
    env = make("connectx", {"rows": rows, "columns": cols, "inarow": connect})
    steps = env.run([kaggler, kaggler])
    moves = "".join(str(step[ply % 2].action + 1) for ply, step in enumerate(steps[1:]))
    agent = connect4.from_kaggle(kaggler)
    result = connect4.match(
        agent, agent, games=2, layout="pgx", rows=rows, cols=cols, connect=connect
    )
    assert result.games[0].position == moves and result.games[1].position.endswith(moves)


def test_a_submission_file_is_an_agent(tmp_path):
    (tmp_path / "main.py").write_text(
        "from beside import helper\ndef act(obs):\n    return helper()\n"
    )
    (tmp_path / "beside.py").write_text("def helper():\n    return 2\n")
    assert connect4.from_kaggle(tmp_path / "main.py")(connect4.Board()) == 2


REMEMBERING = """
steps = []
def act(observation):
    assert not steps or observation.step == steps[-1] + 2, "another game's memory"
    steps.append(observation.step)
    with open(LOG, "a") as log:
        print(len(steps), file=log)
    return next(c for c in range(7) if observation.board[c] == 0)
"""


def test_a_submission_remembers_its_own_game_and_no_other(tmp_path):
    log = tmp_path / "log"
    (tmp_path / "main.py").write_text(f"LOG = {str(log)!r}{REMEMBERING}")
    agent = connect4.from_kaggle(tmp_path / "main.py")
    result = connect4.match(agent, agent, games=4, openings=2)
    assert result.forfeits == []
    own_moves = [connect4.Board(game.position).ply - 2 for game in result.games]
    turns = [str(1 + move // 2) for moves in own_moves for move in range(moves)]
    assert log.read_text().split() == turns

    log.unlink()
    # The second is two moves on from the first, but by a move that the agent did not make.
    connect4.grade(agent, positions=["44", "4455", "4455", "4"])
    assert log.read_text().split() == ["1"] * 4


def test_a_numpy_integer_is_invalid_here_as_on_kaggle():
    from kaggle_environments import make

    def agent(observation):
        return np.argmin(observation.board[:7])

    assert make("connectx").run([agent, "random"])[1][0].status == "INVALID"
    with pytest.raises(TypeError, match=r"Kaggle refuses a numpy\.int64.*int\(column\)"):
        connect4.grade(connect4.from_kaggle(agent), count=5)


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("print('thinking'); return board.legal_moves()[0]", "line"),
        ("raise KeyError('weights')", "KeyError: 'weights'"),
    ],
)
def test_an_agent_is_served_to_the_referee(tmp_path, body, outcome):
    bot = tmp_path / "bot.py"
    bot.write_text(f"import connect4\ndef agent(board):\n    {body}\nconnect4.serve_agent(agent)\n")
    command = [CONNECT4, "match", f"keep:'{sys.executable}' '{bot}'", "hard", "--json", "--cols=5"]
    done = subprocess.run([*command, "--time-limit=30"], capture_output=True, text=True, check=True)
    games = json.loads(done.stdout)["games"]
    assert len(games) == 2
    for game in games:
        if outcome == "line":
            assert (game["reason"], game["stderr"]) == ("line", None)
        else:
            assert game["reason"] == "illegal" and outcome in game["detail"]
            assert game["stderr"].startswith("Traceback") and game["stderr"].endswith(outcome)
