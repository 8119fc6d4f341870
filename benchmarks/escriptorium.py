"""Time the eScriptorium client on a small document and on one ten times its size.

    python benchmarks/escriptorium.py

The server is the tests' stand-in, in a process of its own, so the CPU time is the client's alone. Pages have
40 lines of 60 characters and an image. Each figure is the better of two runs.
"""

from __future__ import annotations

import gc
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

from glyphalign_escriptorium import align_document

SIZES = (10, 100)
LINES = 40
RUNS = 2
COMMAND = Path(sys.executable).with_name("glyphalign")


def serve(pages: int, pipe: Connection) -> None:
    gc.disable()  # the stored rows are millions of lists, and collecting them would be most of the wall time
    sys.path.append(str(Path(__file__).resolve().parents[1] / "plugins" / "escriptorium" / "tests"))
    stand_in, codex = import_module("stand_in"), import_module("codex")
    with stand_in.StandIn() as server:
        book = codex.add_book(server, pages, LINES)
        pipe.send((server.url, stand_in.TOKEN, codex.SOURCE, book.text))
        while pipe.recv():
            pipe.send((len(server.requests), len(server.writes)))
            server.requests.clear()


def by_function(url: str, layer: str, edition: Path, to: str) -> object:
    return align_document(url, document=1, layer=layer, transcripts=edition, to=to).counts()


def by_command(url: str, layer: str, edition: Path, to: str) -> object:
    arguments = ["align", url, "--document", "1", "--layer", layer, "-t", str(edition), "--to", to, "--json"]
    done = subprocess.run([COMMAND, "escriptorium", *arguments], capture_output=True, check=True)
    return json.loads(done.stdout)["counts"]


def cpu_time() -> float:
    """Of this process and of those that have ended, which the server has not."""
    return sum(os.times()[:4])


def measure(job: Callable[[str], object], name: str, pipe: Connection, pages: int, expected: str) -> str:
    walls, cpus = [], []
    for run in range(RUNS):
        wall, cpu = time.perf_counter(), cpu_time()
        counts = job(f"{name} {run}")
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu_time() - cpu)
        if counts != {expected: pages * LINES}:
            raise SystemExit(f"expected {pages * LINES} rows as {expected}, not {counts}")
        pipe.send(True)
        requests, writes = pipe.recv()
    return f"{min(walls):.1f} | {min(cpus):.2f} | {1000 * min(cpus) / pages:.0f} | {requests} | {writes}"


def main() -> None:
    print("| Pages | Through | Run | Wall, s | Client CPU, s | CPU per page, ms | Requests | Writes |")
    print("|---:|---|---|---:|---:|---:|---:|---:|")
    for pages in SIZES:
        pipe, theirs = multiprocessing.Pipe()
        server = multiprocessing.Process(target=serve, args=(pages, theirs), daemon=True)
        server.start()
        url, os.environ["ESCRIPTORIUM_TOKEN"], layer, text = pipe.recv()
        with tempfile.TemporaryDirectory() as folder:
            edition = Path(folder, "edition.txt")
            edition.write_text(text, encoding="utf-8")
            for name, way in (("command", by_command), ("function", by_function)):
                for run, expected in (("first", "create"), ("second", "unchanged")):
                    figures = measure(partial(way, url, layer, edition), name, pipe, pages, expected)
                    print(f"| {pages} | {name} | {run} | {figures} |", flush=True)
        pipe.send(False)
        server.join()


if __name__ == "__main__":
    main()
