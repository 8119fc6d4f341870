"""Time the review page in headless Chromium: `python benchmarks/review.py`."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

from cases import EXAMPLES
from clock import timed
from PIL import Image
from playwright.sync_api import Page, sync_playwright
from table import print_head, print_row

import glyphalign as ga

# The median of these counts, because a frame may come early as well as late.
RUNS = 5
# A timer that is set in a frame fires once that frame is painted.
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def tiled(result: ga.Result, folder: Path, columns: int = 10, rows: int = 5) -> ga.Result:
    """One page made of many copies of the example, at half its size."""
    page = result.pages[0]
    width, height = page.width // 2, page.height // 2
    tile = Image.open(EXAMPLES / "page.jpg").reduce(2)
    image = Image.new("RGB", (columns * width, rows * height))
    lines, words = [], []
    for copy in range(columns * rows):
        left, top = width * (copy // rows), height * (copy % rows)
        image.paste(tile, (left, top))

        def moved(polygon: list[tuple[int, int]], left: int = left, top: int = top) -> list[tuple[int, int]]:
            return [(x // 2 + left, y // 2 + top) for x, y in polygon]

        lines += [replace(line, id=f"{copy}{line.id}", polygon=moved(line.polygon)) for line in page.lines]
        for word in result.words:
            regions = [replace(r, line=f"{copy}{r.line}", polygon=moved(r.polygon)) for r in word.regions]
            words.append(replace(word, regions=regions))
    image.save(folder / "tiled.jpg")
    whole = ga.AlignedPage(str(folder / "tiled.xml"), "tiled.jpg", *image.size, lines)
    return ga.Result(result.transcripts, [whole], words)


def report(label: str, action: Callable[[], object], tab: Page | None = None) -> None:
    def until_painted() -> None:
        action()
        if tab:
            tab.evaluate(PAINTED)

    print_row(label, f"{1000 * median(timed(until_painted).wall for _ in range(RUNS)):,.0f}")


def main(folder: Path, tab: Page) -> None:
    result = ga.align_page(
        ga.read_page(EXAMPLES / "ocr.xml"), ga.read_transcript(EXAMPLES / "transcript.txt")
    )
    large = tiled(result, folder)
    settings = iter([100, 0] * RUNS)

    def load(name: str, selector: str) -> None:
        tab.goto((folder / name / "index.html").as_uri())
        tab.wait_for_selector(selector, state="attached")

    def slide() -> None:
        tab.locator("#slider").fill(str(next(settings)))

    print_head("Step", "Median, ms")
    report(f"Page of {len(large.words):,} words: write", lambda: ga.write_review(large, folder / "large"))
    report("open", lambda: load("large", "#regions path"), tab)
    report("recolour every word", slide, tab)
    report("zoom a step", lambda: tab.keyboard.press("+"), tab)
    report("go to the next doubtful word", lambda: tab.keyboard.press("n"), tab)
    report("1,000 pages: write", lambda: ga.write_review([result] * 1000, folder / "many"))
    report("open the index", lambda: load("many", "#rows tr"), tab)
    report("move the slider", slide, tab)
    queries = iter(["lux", "deus", "aquas", "et", "dies unus"])
    report("search", lambda: tab.locator("#query").fill(next(queries)), tab)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        main(Path(temporary), browser.new_page(viewport={"width": 1440, "height": 900}))
