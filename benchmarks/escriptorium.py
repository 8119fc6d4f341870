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
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

from cases import CHECKOUT
from clock import timed
from programs import run
from table import print_head, print_row

from glyphalign_escriptorium import align_document

# Pages of a quire and of a codex, and the lines of a full page.
SIZES, LINES = (10, 100), 40
# Few, because a run on the codex takes many seconds.
RUNS = 2


def serve(pages: int, pipe: Connection) -> None:
    gc.disable()  # the stored rows are millions of lists, and collecting them would be most of the wall time
    sys.path.append(str(CHECKOUT / "plugins/escriptorium/tests"))
    sys.path.append(str(CHECKOUT / "tests"))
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
    options = "--document", 1, "--layer", layer, "-t", edition, "--to", to, "--json"
    return json.loads(run("glyphalign", "escriptorium", "align", url, *options))["counts"]


def measure(
    job: Callable[[str], object], name: str, pipe: Connection, pages: int, expected: str
) -> list[str]:
    """Each run writes to a layer of its own. The server has not ended, so its CPU time does not count."""
    timings = []
    for number in range(RUNS):
        timings.append(timed(partial(job, f"{name} {number}")))
        if timings[-1].outcome != {expected: pages * LINES}:
            sys.exit(f"expected {pages * LINES} rows as {expected}, not {timings[-1].outcome}")
        pipe.send(True)
        requests, writes = pipe.recv()
    wall, cpu = min(one.wall for one in timings), min(one.cpu for one in timings)
    return [f"{wall:.1f}", f"{cpu:.2f}", f"{1000 * cpu / pages:.0f}", str(requests), str(writes)]


def main() -> None:
    figures = "Wall, s", "Client CPU, s", "CPU per page, ms", "Requests", "Writes"
    print_head("Pages", "Through", "Run", *figures, labels=3)
    for pages in SIZES:
        pipe, theirs = multiprocessing.Pipe()
        server = multiprocessing.Process(target=serve, args=(pages, theirs), daemon=True)
        server.start()
        url, os.environ["ESCRIPTORIUM_TOKEN"], layer, text = pipe.recv()
        with tempfile.TemporaryDirectory() as folder:
            edition = Path(folder, "edition.txt")
            edition.write_text(text, encoding="utf-8")
            for name, way in (("command", by_command), ("function", by_function)):
                job = partial(way, url, layer, edition)
                for turn, expected in (("first", "create"), ("second", "unchanged")):
                    print_row(pages, name, turn, *measure(job, name, pipe, pages, expected))
        pipe.send(False)
        server.join()


if __name__ == "__main__":
    main()
