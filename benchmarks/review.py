"""Time the review page in headless Chromium: `python benchmarks/review.py`."""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

import glyphalign as ga

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
RUNS = 5
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def tiled(result: ga.Result, folder: Path, columns: int = 10, rows: int = 5) -> ga.Result:
    """One page made of many copies of the example, at half its size."""
    page = result.pages[0]
    width, height = page.width // 2, page.height // 2
    tile, image = (
        Image.open(EXAMPLES / "page.jpg").reduce(2),
        Image.new("RGB", (columns * width, rows * height)),
    )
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
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        action()
        if tab:
            tab.evaluate(PAINTED)
        times.append(time.perf_counter() - start)
    print(f"| {label} | {1000 * sorted(times)[RUNS // 2]:,.0f} |", flush=True)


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

    print("| Step | Median, ms |\n|---|---|")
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
