import shutil

import pytest
from example import EXAMPLES
from PIL import Image
from playwright.sync_api import sync_playwright

import glyphalign as ga
from glyphalign.model.geometry import corners
from glyphalign.model.result import MatchedTranscript

# Pixels. A word is two cells long and one high, with one between words and between lines.
CELL = 40


def _add_page(result, path, lines, direction, offset):
    size = CELL * (3 * max(len(line.split()) for line in lines) + 1), CELL * (2 * len(lines) + 1)
    width, height = size[::-1] if direction == "ttb" else size
    Image.new("RGB", (width, height), (240, 230, 200)).save(path.with_suffix(".png"), compress_level=1)

    def outline(row, first, last):
        start, end, across = CELL * (3 * first + 1), CELL * (3 * last + 3), CELL * (2 * row + 1)
        if direction == "ttb":
            return corners((width - across - CELL, start, width - across, end))
        if direction == "rtl":
            start, end = width - end, width - start
        return corners((start, across, end, across + CELL))

    page = ga.AlignedPage(str(path), path.with_suffix(".png").name, width, height, [])
    for row, text in enumerate(lines):
        tokens, matched = text.removeprefix("#").split(), not text.startswith("#")
        status = "matched" if matched else "unmatched"
        whole = outline(row, 0, len(tokens) - 1)
        ocr = " ".join(tokens)
        page.lines.append(ga.AlignedLine(f"l{row}", ocr, ocr * matched, status, 1, [], whole, direction))
        for order, token in enumerate(tokens if matched else []):
            piece, _, note = token.partition("@")
            if piece.startswith("~"):
                piece, word = piece[1:], result.words[-1]
                word.text += piece
            else:
                offset += direction != "ttb"
                status = note if note in ("inferred", "variant", "absent") else "matched"
                confidence = (
                    {"": 0.99, "inferred": 0.5, "variant": 0.1, "absent": 0}[note]
                    if not note[:1].isdigit()
                    else float(note)
                )
                word = ga.Word(piece, 0, offset, offset, status, confidence, piece.upper(), [])
                result.words.append(word)
            word.end = offset = offset + len(piece)
            if word.status != "absent":
                polygon = outline(row, order, order)
                box, joined = (*polygon[0], *polygon[2]), direction == "ttb"
                word.regions.append(
                    ga.Region(len(result.pages), f"l{row}", polygon, box, piece, order, joined, "")
                )
    result.pages.append(page)
    return offset


@pytest.fixture
def make_result(tmp_path):
    """A result laid out on a grid. Each page is a list of lines of words.

    `word@0.4`, `word@inferred` and the like set confidence or status, `~rest` continues a broken
    word, and a line that starts with `#` is unmatched. The OCR read each word in capitals.
    """

    def make(*pages, direction="ltr", name="p{}.xml"):
        result = ga.Result([MatchedTranscript("edition.txt", [])], [], [])
        offset = 0
        for number, lines in enumerate(pages, 1):
            offset = _add_page(result, tmp_path / name.format(number), lines, direction, offset)
        return result

    return make


@pytest.fixture(scope="session")
def example_result():
    return ga.align_page(ga.read_page(EXAMPLES / "ocr.xml"), ga.read_transcript(EXAMPLES / "transcript.txt"))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def tab(browser):
    """A browser tab in which any script error, dialog or request beyond the disk fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, offline=True)
    tab, faults = context.new_page(), []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    tab.on(
        "request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url)
    )
    yield tab
    context.close()
    assert not faults


@pytest.fixture
def review(tab, tmp_path):
    """Write the review of a result and open it."""

    def open_review(result, address=""):
        tab.goto(ga.write_review(result, tmp_path / "review").as_uri() + address)
        tab.wait_for_selector("#legend span")
        return tab

    return open_review
