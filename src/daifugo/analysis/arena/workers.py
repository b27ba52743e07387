"""The executors that the command offers: this machine's cores, or a Dask cluster."""

import contextlib
import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor

from daifugo.bots.registry import describe
from daifugo.text.errors import DaifugoError

_CONNECT_SECONDS = 10


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[Executor | None]:
    """None for one worker: the caller is that worker."""
    if count == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    # Not forked: the caller has threads, such as a progress bar's.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        workers = set(multiprocessing.active_children()) - others
        manager = getattr(pool, "_executor_manager_thread", None)
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:  # After a verdict or a failure, nobody needs their matches.
            worker.terminate()
        if manager:
            manager.join()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    sys.stdout = sys.stderr  # What a bot prints must not spoil the JSON.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextlib.contextmanager
def dask_workers(address: str) -> Iterator[Executor]:
    """Dask itself plays a lost worker's matches again elsewhere."""
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise DaifugoError("arena_no_dask") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # A bad address fails in many ways.
        raise DaifugoError("arena_no_cluster", text=address, cause=describe(error)) from None
    with client:
        yield client.get_executor(pure=False)
