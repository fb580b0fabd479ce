"""Proofs on a real local cluster, whose workers and coordinator are killed."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from connect4 import Board, cluster
from distributed import Client, LocalCluster

# It takes some hundreds of jobs, so there is time to kill something.
SIX_BY_SIX = Board(rows=6, cols=6)
SMALL_JOBS = {"nodes": 20_000, "memory": 16}
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as local, Client(local) as client:
        yield client


def checked(path):
    command = [os.environ["CONNECT4_PROGRAM"], "check", "--json", path]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def wait_for_reports(journal, is_running):
    """Waits until a good many jobs have been reported."""
    while not journal.exists() or journal.stat().st_size < 100_000:
        assert is_running()
        time.sleep(0.005)


@pytest.mark.parametrize(
    ("board", "value", "outcome"),
    [(Board("2", rows=5, cols=5), 0, "draw"), ("4455", 1, "win"), ("1212121", -1, "loss")],
)
def test_a_cluster_proves_each_outcome(client, tmp_path, board, value, outcome):
    reports = []
    path = tmp_path / "out.proof"
    assert cluster.prove(board, client, path, nodes=2000, progress=reports.append) == value
    assert checked(path)["outcome"] == outcome
    assert os.listdir(tmp_path) == ["out.proof"]
    assert (reports[-1].jobs_open, str(reports[-1]).count(" done")) == (0, 1)


@unix_only
def test_a_killed_worker_loses_only_its_job(client, tmp_path):
    path = tmp_path / "out.proof"
    victim = next(iter(client.run(os.getpid).values()))
    reports = []
    with ThreadPoolExecutor() as pool:
        call = pool.submit(
            cluster.prove, SIX_BY_SIX, client, path, progress=reports.append, **SMALL_JOBS
        )
        wait_for_reports(tmp_path / "out.proof.journal", lambda: not call.done())
        os.kill(victim, signal.SIGKILL)
        assert call.result() == -1
    assert checked(path)["outcome"] == "loss"
    assert reports[-1].first_moves == dict.fromkeys(range(6), "loses")


@unix_only
def test_the_same_call_carries_on_after_the_coordinator_is_killed(client, tmp_path):
    path = tmp_path / "out.proof"
    journal = tmp_path / "out.proof.journal"
    script = f"""
import connect4, distributed
client = distributed.Client({client.scheduler.address!r})
connect4.cluster.prove(connect4.Board(rows=6, cols=6), client, {str(path)!r}, **{SMALL_JOBS})
"""
    with subprocess.Popen([sys.executable, "-c", script]) as first:
        wait_for_reports(journal, lambda: first.poll() is None)
        first.kill()
    with pytest.raises(ValueError, match="another position"):
        cluster.prove("44", client, path)
    reports = []
    assert cluster.prove(SIX_BY_SIX, client, path, progress=reports.append, **SMALL_JOBS) == -1
    assert reports[0].jobs_done > 5, "the first report comes before any new job"
    assert checked(path)["outcome"] == "loss"


def test_bad_arguments_are_refused_before_any_work(client, tmp_path):
    with pytest.raises(ValueError, match="nodes must be"):
        cluster.prove("", client, tmp_path / "a", nodes=0)
    for name, value in [("client", None), ("progress", True), ("memory", "8"), ("nodes", 1e6)]:
        with pytest.raises(TypeError, match=f"{name} must be"):
            cluster.prove("", **{"client": client, "output": tmp_path / "a", name: value})
    with pytest.raises(ValueError, match="at most 128"):
        cluster.prove(Board(rows=20, cols=20), client, tmp_path / "a")
    with pytest.raises(FileNotFoundError):
        cluster.prove("", client, tmp_path / "missing/a")
    with pytest.raises(IsADirectoryError):
        cluster.prove("", client, tmp_path)
    assert os.listdir(tmp_path) == []
