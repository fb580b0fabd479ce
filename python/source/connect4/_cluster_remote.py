"""What `connect4.cluster` runs on Dask's workers and on its scheduler."""

from typing import Any

from connect4 import _native

_MEGABYTE = 1 << 20
_DEFAULT_MEMORY = 512
# A table of the default size takes at most this share of a worker's room. The rest is for reports.
_TABLE_SHARE = 0.75

# By address, since several of Dask's workers may share a process.
_workers: dict[str, _native.Worker] = {}


def work(job: bytes, memory: int | None) -> bytes:
    """Does a job, or raises `MemoryError` if this worker has no room for its table."""
    from distributed import get_worker

    dask_worker: Any = get_worker()
    worker = _workers.get(dask_worker.address)
    if worker is None:
        worker = _native.Worker(_table_size(dask_worker, memory), dask_worker.state.nthreads)
        _workers[dask_worker.address] = worker
    return worker.run(job)


def _table_size(dask_worker: Any, memory: int | None) -> int:
    manager = dask_worker.memory_manager
    if not manager.memory_limit:
        return memory or _DEFAULT_MEMORY
    pauses_at = manager.memory_limit * (manager.memory_pause_fraction or 1)
    room = max(1, int(pauses_at - dask_worker.monitor.get_process_memory()) // _MEGABYTE)
    if memory is None:
        return min(_DEFAULT_MEMORY, max(1, int(room * _TABLE_SHARE)))
    if memory > room:
        limit = manager.memory_limit // _MEGABYTE
        raise MemoryError(f"a worker's limit of {limit} MB leaves room for {room} MB")
    return memory


def stop(job: int, dask_worker: Any) -> None:
    """Ends a job's search. Dask itself cannot stop a task that has begun."""
    if worker := _workers.get(dask_worker.address):
        worker.cancel(job)


def free_table(dask_worker: Any) -> list[str]:
    """Gives the table back once no job uses it. Returns the keys of the tasks that have begun."""
    _workers.pop(dask_worker.address, None)
    return [key for key in dask_worker.active_keys if isinstance(key, str)]


def dismiss(jobs: dict[str, int], dask_worker: Any) -> None:
    if job := jobs.get(dask_worker.address):
        stop(job, dask_worker)
    free_table(dask_worker)


def list_workers(dask_scheduler: Any) -> dict[str, tuple[int, bool]]:
    """Each worker's threads, and whether it starts tasks: a paused or retiring one does not."""
    workers = dask_scheduler.workers.items()
    return {address: (one.nthreads, one.status.name == "running") for address, one in workers}


def expect_to_be_long(task_name: str) -> None:
    """Has the scheduler reckon a thread for each such task, and not one for many."""
    import dask.config

    dask.config.set({f"distributed.scheduler.default-task-durations.{task_name}": "1h"})
