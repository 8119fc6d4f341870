"""Align 10,000 pages with 50 million characters from the command line, and a tenth of both.

    python benchmarks/library_scale.py [PAGES]

The texts are in a made-up language with the word frequencies of a real one. A page has 30 lines, and 15 % of
its characters are wrong. Memory is the peak of all processes together, shared pages counted once (Linux).
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from batch.made_up_book import alto, misread, paginate, prose  # type: ignore[import-not-found]

COMMAND = Path(sys.executable).with_name("glyphalign")
PAGES_OF_A_TEXT, CHARACTERS_OF_A_TEXT = 200, 1_000_000
LINES, ERROR_RATE = 30, 0.15
# Seconds between two looks at the memory. Each look walks the page tables, which slows the run.
SAMPLING = 0.25


def write_library(folder: Path, texts: int) -> dict[str, tuple[str, int]]:
    """Returns each page's transcript and the offset of its middle."""
    truth = {}
    (folder / "editions").mkdir()
    for number in range(texts):
        text = prose(CHARACTERS_OF_A_TEXT // 4, seed=number)[:CHARACTERS_OF_A_TEXT]
        assert len(text) == CHARACTERS_OF_A_TEXT
        (folder / f"editions/{number}.txt").write_text(text)
        (folder / f"pages/{number}").mkdir(parents=True)
        start = 0
        for page, lines in enumerate(paginate(text, LINES)[:PAGES_OF_A_TEXT]):
            name, length = f"pages/{number}/{page}.xml", len(" ".join(lines)) + 1
            (folder / name).write_bytes(alto(misread(lines, ERROR_RATE, len(truth))))
            truth[name] = f"editions/{number}.txt", start + length // 2
            start += length
    return truth


def memory(pid: int) -> int:
    """The proportional set size of a process and its children, in bytes."""
    with suppress(OSError, StopIteration):
        sizes = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        own = next(int(line.split()[1]) for line in sizes if line.startswith("Pss:"))
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return 1024 * own + sum(memory(int(child)) for child in children)
    return 0


def measure(texts: int) -> tuple[float, str]:
    """Seconds for each page, and the table's row."""
    with tempfile.TemporaryDirectory() as name:
        truth = write_library(Path(name), texts)
        before, start, peak = os.times(), time.perf_counter(), 0
        call = [str(COMMAND), "align", "pages", "-t", "editions", "-o", "out"]
        with subprocess.Popen(call, cwd=name, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None:
                peak = max(peak, memory(run.pid))
                with suppress(subprocess.TimeoutExpired):
                    run.wait(SAMPLING)
        seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
        assert run.returncode == 0
        summary = json.loads(Path(name, "out/summary.json").read_bytes())
    found = sum(
        any(
            one["transcript"] == truth[row["source"]][0]
            and one["start"] <= truth[row["source"]][1] < one["end"]
            for one in row["passages"]
        )
        for row in summary["pages"]
    )
    cells = [
        f"{len(truth):,}",
        f"{texts * CHARACTERS_OF_A_TEXT:,}",
        f"{seconds:.1f} s",
        f"{1000 * seconds / len(truth):.1f} ms",
        f"{1000 * cpu / len(truth):.1f} ms",
        f"{peak / 1e6:.0f} MB",
        f"{found:,}",
        f"{100 * summary['totals']['aligned_lines'] / summary['totals']['lines']:.1f} %",
    ]
    return seconds / len(truth), f"| {' | '.join(cells)} |"


def main() -> None:
    texts = (int(sys.argv[1]) if sys.argv[1:] else 10_000) // PAGES_OF_A_TEXT
    print(
        "| Pages | Characters | Time | For each page | Of CPU | Memory | In the right place | Lines aligned |"
    )
    print("|--:" * 8 + "|")
    times = []
    for count in (max(texts // 10, 1), texts):
        each, row = measure(count)
        times.append(each)
        print(row, flush=True)
    print(f"\nThe larger run takes {times[1] / times[0]:.2f} times as long for each page.")


if __name__ == "__main__":
    main()
