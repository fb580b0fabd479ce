"""One proof, spread over a Dask cluster. This needs the extra `cluster`.

The module's Rust half decides what each worker does next. This half only carries the messages.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Any

from connect4 import _native

__all__ = ["Progress", "prove"]

# The seconds between looks at which workers there are.
_LOOK_EVERY = 1.0
# The seconds between reports of progress.
_REPORT_EVERY = 10.0
_FEWEST_NODES = 1000


@dataclass(frozen=True)
class Progress:
    """How far a proof has come. Printed, it is one line."""

    first_moves: dict[int, str]
    """For each column, counted from 0: "wins", "draws", "loses", "at least draws", "at best draws"
    or "open"."""
    jobs_open: int
    jobs_done: int
    nodes: int
    workers: int
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text if self.workers else f"waiting for workers; {self.text}"


def _print(progress: Progress) -> None:
    print(progress, file=sys.stderr, flush=True)


def _require_at_least(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if int(value) < least:
        raise ValueError(f"{name} must be at least {least}, not {value}")


def prove(
    board: Any,
    client: Any,
    output: str | os.PathLike[str],
    *,
    nodes: int = 1_000_000,
    memory: int = 512,
    progress: Callable[[Progress], None] | None = _print,
) -> int:
    """Writes a proof of a position's outcome, and returns 1, 0 or -1 for the side to move.

    `board` is a `Board` of any size, or a 6 by 7 position. `client` is a `dask.distributed.Client`.
    A job that takes more than `nodes`, which is 1000 or more, is split. Each worker keeps a table
    of `memory` megabytes. `progress` is called at the start, every ten seconds, and at the end.

    Results go into `output` + ".journal" as they come. If this call is stopped in any way, the same
    call carries on from there. The journal is removed once the proof is written.
    """
    from distributed import Client

    if not isinstance(client, Client) or client.status != "running":
        raise TypeError(f"client must be a running dask.distributed.Client, not {client!r}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function or None, not {progress!r}")
    _require_at_least("nodes", nodes, _FEWEST_NODES)
    _require_at_least("memory", memory, 1)
    if Path(output).is_dir():
        raise IsADirectoryError(f"output must name a file, not the folder {Path(output)}")
    journal = Path(f"{os.fspath(output)}.journal")
    with closing(_native.Coordinator(board, nodes, journal)) as coordinator:
        with closing(_Dispatcher(coordinator, client, memory)) as dispatcher:
            dispatcher.run(progress)
        outcome = coordinator.write(Path(output))
    journal.unlink()
    return outcome


@dataclass
class _Running:
    job: int
    future: Any
    is_cancelled: bool = False


class _Dispatcher:
    """Keeps each of the client's workers busy with one job."""

    def __init__(self, coordinator: _native.Coordinator, client: Any, memory: int) -> None:
        self._coordinator = coordinator
        self._client = client
        self._memory = memory
        self._threads: dict[str, int] = {}
        self._running: dict[str, _Running] = {}
        self._has_news = threading.Event()

    def run(self, progress: Callable[[Progress], None] | None) -> None:
        next_look = next_report = time.monotonic()
        while not self._coordinator.is_finished():
            if time.monotonic() >= next_look:
                self._look_at_workers()
                next_look = time.monotonic() + _LOOK_EVERY
            if progress and time.monotonic() >= next_report:
                progress(self._progress())
                next_report = time.monotonic() + _REPORT_EVERY
            self._hand_out()
            self._has_news.wait(_LOOK_EVERY)
            self._has_news.clear()
            self._collect()
            for address, _ in self._coordinator.unwanted():
                self._cancel(address)
        if progress:
            progress(self._progress())

    def close(self) -> None:
        """Stops the jobs in flight, and has the workers give their memory back."""
        for running in self._running.values():
            running.future.cancel()
        # If the cluster has gone, there is nothing to give back.
        with suppress(OSError, RuntimeError):
            jobs = {address: running.job for address, running in self._running.items()}
            self._client.run(_dismiss, jobs, on_error="ignore")

    def _progress(self) -> Progress:
        return Progress(workers=len(self._threads), **self._coordinator.standing())

    def _look_at_workers(self) -> None:
        self._threads = self._client.nthreads()
        for address in self._running.keys() - self._threads.keys():
            self._lose(address)

    def _lose(self, address: str) -> None:
        self._running.pop(address).future.cancel()
        self._coordinator.lose_job(address)

    def _hand_out(self) -> None:
        for address, threads in self._threads.items():
            if found := self._coordinator.job_for(address):
                job, message = found
                future = self._client.submit(
                    _work, message, self._memory, threads, workers=[address], key=f"connect4-{job}"
                )
                future.add_done_callback(lambda _: self._has_news.set())
                self._running[address] = _Running(job, future)

    def _collect(self) -> None:
        from distributed import CancelledError, KilledWorker

        for address, running in list(self._running.items()):
            if not running.future.done():
                continue
            try:
                report = running.future.result(timeout=_LOOK_EVERY)
            except TimeoutError:
                # Its worker may have died with the report, which the next look will show.
                continue
            except (CancelledError, KilledWorker):
                self._lose(address)
                continue
            del self._running[address]
            self._coordinator.take(address, report)

    def _cancel(self, address: str) -> None:
        # Dask cannot stop a task that has begun, so the search itself is told to. It still reports.
        running = self._running[address]
        if not running.is_cancelled:
            running.is_cancelled = True
            self._client.run(_stop, running.job, workers=[address], on_error="ignore")


# The rest runs on the workers, several of which may share a process.
_workers: dict[str, _native.Worker] = {}


def _work(job: bytes, memory: int, threads: int) -> bytes:
    from distributed import get_worker

    return _workers.setdefault(get_worker().address, _native.Worker(memory, threads)).run(job)


def _stop(job: int, dask_worker: Any) -> None:
    if worker := _workers.get(dask_worker.address):
        worker.cancel(job)


def _dismiss(jobs: dict[str, int], dask_worker: Any) -> None:
    if job := jobs.get(dask_worker.address):
        _stop(job, dask_worker)
    _workers.pop(dask_worker.address, None)
