"""One proof, spread over a Dask cluster. This needs the extra `cluster`.

The module's Rust half decides what each worker does next. This half only carries the messages.
"""

import asyncio
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Any

from connect4 import _cluster_remote as remote
from connect4 import _native

__all__ = ["Progress", "prove"]

# The seconds between looks at which workers there are.
_LOOK_EVERY = 1.0
# The seconds between reports of progress.
_REPORT_EVERY = 10.0
_FEWEST_NODES = 1000
# When this many workers in turn go away with a job, and none reports, the jobs are to blame.
_MOST_DEATHS = 4
# The name of a task that only asks for a thread, and of the resource that keeps it from running.
_PLACEHOLDER = "connect4-placeholder"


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
    memory: int | None = None,
    progress: Callable[[Progress], None] | None = _print,
) -> int:
    """Writes a proof of a position's outcome, and returns 1, 0 or -1 for the side to move.

    `board` is a `Board` of any size, or a 6 by 7 position. `client` is a `dask.distributed.Client`.
    A job that takes more than `nodes`, which is 1000 or more, is split. Each worker keeps a table
    of `memory` megabytes: by default 512, or less if its limit leaves no room for that. `progress`
    is called at the start, every ten seconds, and at the end.

    Results go into `output` + ".journal" as they come. If this call is stopped in any way, the same
    call carries on from there. The journal is removed once the proof is written.
    """
    from distributed import Client

    if not isinstance(client, Client) or client.status != "running":
        raise TypeError(f"client must be a running dask.distributed.Client, not {client!r}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function or None, not {progress!r}")
    _require_at_least("nodes", nodes, _FEWEST_NODES)
    if memory is not None:
        _require_at_least("memory", memory, 1)
    with closing(_native.Coordinator(board, nodes, Path(output))) as coordinator:
        with closing(_Dispatcher(coordinator, client, memory)) as dispatcher:
            dispatcher.run(progress)
        return coordinator.finish()


@dataclass
class _Running:
    job: int
    task: Any
    """Dask's future, which is done when the worker is."""
    report: Future[bytes | None]
    """This is done when the report has arrived too."""
    deaths_before: int
    is_stopped: bool = False


class _Dispatcher:
    """Keeps each of the client's workers busy with one job."""

    def __init__(self, coordinator: _native.Coordinator, client: Any, memory: int | None) -> None:
        self._coordinator = coordinator
        self._client = client
        self._memory = memory
        # The threads of each worker that can take a job.
        self._ready: dict[str, int] = {}
        # Why each of these workers has no room for a table.
        self._too_small: dict[str, str] = {}
        self._running: dict[str, _Running] = {}
        self._placeholders: list[Any] = []
        self._deaths = 0
        self._deaths_at_last_report = 0
        self._has_news = threading.Event()

    def run(self, progress: Callable[[Progress], None] | None) -> None:
        self._client.run_on_scheduler(remote.expect_to_be_long, _PLACEHOLDER)
        next_look = next_report = time.monotonic()
        while not self._coordinator.is_finished():
            is_time_to_look = time.monotonic() >= next_look
            if is_time_to_look:
                self._look_at_workers()
                next_look = time.monotonic() + _LOOK_EVERY
            if progress and time.monotonic() >= next_report:
                progress(self._progress())
                next_report = time.monotonic() + _REPORT_EVERY
            self._hand_out()
            if is_time_to_look:
                self._ask_for_workers()
            self._has_news.wait(_LOOK_EVERY)
            self._has_news.clear()
            self._collect()
            for address, _ in self._coordinator.unwanted():
                self._stop(address)
        if progress:
            progress(self._progress())

    def close(self) -> None:
        """Stops the jobs in flight, and has the workers give their memory back."""
        tasks = [running.task for running in self._running.values()]
        jobs = {address: running.job for address, running in self._running.items()}
        # If the cluster has gone, there is nothing to give back.
        with suppress(OSError, RuntimeError):
            self._client.cancel(tasks + self._placeholders)
            self._client.run(remote.dismiss, jobs, on_error="ignore")

    def _progress(self) -> Progress:
        return Progress(workers=len(self._ready), **self._coordinator.standing())

    def _look_at_workers(self) -> None:
        listed = self._client.run_on_scheduler(remote.list_workers)
        for address in self._running.keys() - listed.keys():
            self._count_death(address)
            self._take_back(address)
        if listed and listed.keys() <= self._too_small.keys():
            cause = self._too_small[min(listed)]
            raise MemoryError(f"no worker can hold a table of memory={self._memory}: {cause}")
        self._ready = {
            address: threads
            for address, (threads, starts_tasks) in listed.items()
            if starts_tasks and address not in self._too_small
        }
        if paused := [address for address, (_, starts_tasks) in listed.items() if not starts_tasks]:
            self._relieve(paused)

    def _count_death(self, address: str) -> None:
        # Workers that go together, as when their time is up, count once.
        if self._running[address].deaths_before == self._deaths:
            self._deaths += 1
        if self._deaths - self._deaths_at_last_report >= _MOST_DEATHS:
            raise RuntimeError(
                f"{_MOST_DEATHS} workers in turn have died during a job. If they ran out of "
                "memory, lower `memory`. The same call then carries on."
            )

    def _relieve(self, paused: list[str]) -> None:
        """Dask pauses a worker that is short of memory, and only giving some back resumes it."""
        begun = self._client.run(remote.free_table, workers=paused, on_error="ignore")
        for address in begun.keys() & self._running.keys():
            task = self._running[address].task
            if not task.done() and task.key not in begun[address]:
                self._take_back(address)

    def _take_back(self, address: str) -> None:
        self._running.pop(address).task.cancel()
        self._coordinator.lose_job(address)

    def _hand_out(self) -> None:
        for address in self._ready:
            if found := self._coordinator.job_for(address):
                job, message = found
                task = self._client.submit(
                    remote.work, message, self._memory, workers=[address], key=f"connect4-{job}"
                )
                # A transfer may take any time, so it runs beside this loop, and has no time limit.
                report = asyncio.run_coroutine_threadsafe(
                    self._fetch(task), self._client.loop.asyncio_loop
                )
                report.add_done_callback(lambda _: self._has_news.set())
                self._running[address] = _Running(job, task, report, self._deaths)

    async def _fetch(self, task: Any) -> bytes | None:
        """A task's report, or `None` if it was cancelled."""
        from distributed import CancelledError

        try:
            report: bytes = await self._client.gather(task, asynchronous=True)
        except CancelledError:
            return None
        return report

    def _ask_for_workers(self) -> None:
        """An adaptive cluster grows with its queue of tasks, but our jobs wait in the coordinator.

        So tasks that never run stand in for them: enough for twice the workers that are busy. The
        busy ones count too, or the cluster would retire them between two jobs.
        """
        busy = len(self._running)
        workers = max(1, busy, min(2 * busy, self._progress().jobs_open))
        wanted = workers * max(self._ready.values(), default=1)
        # Dask drops a task whose future is dropped. It may also give up on one that cannot run.
        self._placeholders = [task for task in self._placeholders if not task.done()][:wanted]
        if missing := wanted - len(self._placeholders):
            self._placeholders += self._client.map(
                int, range(missing), key=_PLACEHOLDER, pure=False, resources={_PLACEHOLDER: 1}
            )

    def _collect(self) -> None:
        from distributed import KilledWorker

        for address, running in list(self._running.items()):
            if not running.report.done():
                continue
            report = None
            try:
                report = running.report.result()
            except KilledWorker:
                self._count_death(address)
            except MemoryError as error:
                self._too_small[address] = str(error)
                self._ready.pop(address, None)
            if report is None:
                self._take_back(address)
            else:
                del self._running[address]
                self._deaths_at_last_report = self._deaths
                self._coordinator.take(address, report)

    def _stop(self, address: str) -> None:
        """Ends a job that no longer matters. It still reports."""
        running = self._running[address]
        if not running.is_stopped:
            running.is_stopped = True
            self._client.run(remote.stop, running.job, workers=[address], on_error="ignore")
