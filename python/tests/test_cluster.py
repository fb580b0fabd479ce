"""Proofs on real local clusters, where things are killed, paused, slow or short of memory."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import dask.config
import pytest
from connect4 import Board, _cluster_remote, cluster
from distributed import Client, LocalCluster, WorkerPlugin

# It takes some hundreds of jobs, so there is time to kill something.
SIX_BY_SIX = Board(rows=6, cols=6)
SMALL_JOBS = {"nodes": 20_000, "memory": 16}
FIVE_BY_FIVE = Board(rows=5, cols=5)
LOCAL = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
MEGABYTE = 1 << 20
# Only a test that is failing waits this many seconds.
PATIENCE = 300
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")


@pytest.fixture(scope="module", autouse=True)
def dead_workers_come_back():
    """A local cluster would give up on a worker that is away 15 seconds after it died."""
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}):
        yield


@pytest.fixture(scope="module")
def shared_client():
    with LocalCluster(n_workers=2, memory_limit="2GiB", **LOCAL) as local, Client(local) as client:
        yield client


@pytest.fixture
def client(shared_client):
    """Two workers that are running, whatever the last test did to them."""
    wait_until(lambda: len(shared_client.nthreads()) == 2)
    shared_client.run(set_limit, 2048)
    wait_until(lambda: statuses(shared_client) == ["running"] * 2)
    return shared_client


@pytest.fixture
def prove(tmp_path, monkeypatch):
    """Proves and checks a board, and fails where that would hang. `watch` sees every step."""
    monkeypatch.setattr(cluster, "_REPORT_EVERY", 0)
    deadline = time.monotonic() + PATIENCE

    def prove(board, client, watch=lambda _: None, **settings):
        def progress(report):
            assert time.monotonic() < deadline, report
            watch(report)

        cluster.prove(board, client, tmp_path / "out.proof", progress=progress, **settings)
        return checked(tmp_path / "out.proof")["outcome"]

    return prove


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def statuses(client):
    return sorted(worker["status"] for worker in client.scheduler_info()["workers"].values())


def set_limit(megabytes, dask_worker):
    """Dask's own monitor then pauses or resumes the worker."""
    dask_worker.memory_manager.memory_limit = megabytes * MEGABYTE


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


def test_the_job_of_a_paused_worker_goes_to_another(client, prove):
    victim = min(client.nthreads())
    workers = []

    def pause_once_it_is_listed(report):
        if not workers:
            client.run(set_limit, 1, workers=[victim])
            wait_until(lambda: statuses(client) == ["paused", "running"])
        workers.append(report.workers)

    # The worker that is listed first gets the first job, which the proof cannot do without.
    assert prove(FIVE_BY_FIVE, client, pause_once_it_is_listed, nodes=2000) == "draw"
    assert (workers[0], workers[-1]) == (2, 1)


def test_workers_that_their_tables_have_paused_carry_on_with_smaller_ones(client, prove):
    def outgrow_the_limit(dask_worker):
        pauses_at = dask_worker.monitor.get_process_memory() // MEGABYTE + 100
        set_limit(pauses_at / dask_worker.memory_manager.memory_pause_fraction, dask_worker)
        # A real table takes its pages only as it fills, which needs a long search.
        _cluster_remote._workers[dask_worker.address] = b"x" * (200 * MEGABYTE)

    client.run(outgrow_the_limit)
    wait_until(lambda: statuses(client) == ["paused"] * 2)
    assert prove(FIVE_BY_FIVE, client, nodes=2000) == "draw"
    assert all(size < 200 for size in client.run(_cluster_remote._table_size, memory=None).values())


def test_a_table_above_the_limit_is_an_error_only_if_no_worker_has_room(client, prove):
    processes = client.run(os.getpid)
    with pytest.raises(MemoryError, match="memory=3000: a worker's limit of 2048 MB leaves room"):
        prove(FIVE_BY_FIVE, client, memory=3000)
    client.run(set_limit, 650, workers=[min(processes)])
    reports = []
    assert prove(FIVE_BY_FIVE, client, reports.append, nodes=2000, memory=512) == "draw"
    assert reports[-1].workers == 1
    assert client.run(os.getpid) == processes


class DiesAtEachTask(WorkerPlugin):
    def __init__(self, while_exists):
        self.while_exists = while_exists

    def transition(self, key, start, finish, **_):
        if finish == "executing" and self.while_exists.exists():
            os._exit(1)


def test_jobs_that_kill_their_workers_end_in_an_error_and_the_call_can_carry_on(prove, tmp_path):
    switch = tmp_path / "switch"
    switch.touch()
    with LocalCluster(n_workers=1, **LOCAL) as local, Client(local, set_as_default=False) as client:
        client.register_plugin(DiesAtEachTask(while_exists=switch))
        with pytest.raises(RuntimeError, match="4 workers in turn have died.*lower `memory`"):
            prove(FIVE_BY_FIVE, client)
        switch.unlink()
        assert prove(FIVE_BY_FIVE, client) == "draw"


def test_a_report_may_take_seconds_to_arrive(client, prove):
    bytes_a_second = 10_000
    longest_burst = 0

    async def carry(reader, writer, is_slow):
        nonlocal longest_burst
        with suppress(OSError):
            while chunk := await reader.read(1 << 16):
                if is_slow:
                    longest_burst = max(longest_burst, len(chunk))
                    await asyncio.sleep(len(chunk) / bytes_a_second)
                writer.write(chunk)
        writer.close()

    async def relay(from_client, to_client):
        port = int(client.scheduler.address.rpartition(":")[2])
        from_scheduler, to_scheduler = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(
            carry(from_client, to_scheduler, False), carry(from_scheduler, to_client, True)
        )

    link = client.sync(asyncio.start_server, relay, "127.0.0.1", 0)
    address = f"tcp://127.0.0.1:{link.sockets[0].getsockname()[1]}"
    with Client(address, set_as_default=False) as distant:
        assert prove(Board(rows=5, cols=6), distant) == "draw"
    client.loop.add_callback(link.close)
    assert longest_burst > 1.5 * bytes_a_second


def test_an_adaptive_cluster_starts_from_no_workers_grows_and_ends_with_none(prove):
    with LocalCluster(n_workers=0, processes=False, protocol="tcp", **LOCAL) as local:
        local.adapt(minimum=0, maximum=3, interval="50ms")
        workers = []

        def wait_for_more(report):
            workers.append(report.workers)
            # Otherwise one worker could finish before the cluster has had time to grow.
            if max(workers) < 3:
                time.sleep(0.2)

        with Client(local, set_as_default=False) as client:
            assert prove(FIVE_BY_FIVE, client, wait_for_more, nodes=1000, memory=8) == "draw"
            assert (workers[0], max(workers)) == (0, 3)
            wait_until(lambda: not client.nthreads())


@pytest.mark.parametrize(
    ("name", "error", "cause"),
    [
        ("keep", FileExistsError, "keep: it exists and is not a proof"),
        ("keep.journal", ValueError, "keep.journal: this is not the journal"),
    ],
)
def test_a_file_of_another_kind_is_refused_before_any_work(client, tmp_path, name, error, cause):
    checkpoint = (Path(__file__).parents[2] / "solver/tests/samples/v2.checkpoint").read_bytes()
    (tmp_path / name).write_bytes(checkpoint)
    with pytest.raises(error, match=cause):
        cluster.prove("4455", client, tmp_path / "keep", progress=pytest.fail)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: checkpoint}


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
