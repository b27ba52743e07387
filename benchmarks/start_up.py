"""Seconds from starting `daifugo serve` until its page is up, and until it can deal.

Usage: python benchmarks/start_up.py [WARM_STARTS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import wire


def start(folder):
    port, began = wire.free_port(), time.monotonic()
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(Path(folder, "cache"))}
    database = Path(folder, "table.sqlite")
    process = wire.serve(port, database, env=environment, stderr=subprocess.DEVNULL)
    try:
        for path in "/", "/web/main.js", "/api/words", "/api/status":
            wire.await_answer(process, port, path)
        page = time.monotonic() - began
        wire.await_answer(process, port)
        wire.new_room(port, start=True)
        return page, time.monotonic() - began
    finally:
        process.terminate()
        process.wait()


def main(warm_starts=5):
    with tempfile.TemporaryDirectory() as folder:
        print("first start: page {:.2f} s, first deal {:.2f} s".format(*start(folder)))
        pages, deals = zip(*(start(folder) for _ in range(warm_starts)), strict=True)
    medians = f"page {statistics.median(pages):.2f} s, first deal {statistics.median(deals):.2f} s"
    print(f"warm, median of {warm_starts}: {medians} (slowest {max(deals):.2f} s)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
