"""Found, clean and stray may not get worse than `accuracy.json` says, in per cent.

After a gain, `pytest tests/pages/test_accuracy.py --record-accuracy` raises the floors.
"""

import json
import runpy
import warnings
from functools import cache
from pathlib import Path

import pytest
from benchmarks.cases import CASES, cases, figures, region_scores
from pages.hard_pages import STYLES, hard_book

import glyphalign as ga

pytestmark = pytest.mark.filterwarnings("ignore::glyphalign.GlyphalignWarning")

RECORD = Path(__file__).with_name("accuracy.json")
RECORDED = json.loads(RECORD.read_bytes())
# In points. Each generated book has enough words that a single one weighs less.
SLACK = 0.5
SHARED_ROWS = [row for row in RECORDED if not row.startswith("generated")]


@pytest.fixture
def hold(request):
    """Holds a row's figures against the record."""

    def check(row, measured):
        measured = {name: round(figure, 2) for name, figure in measured.items()}
        if request.config.getoption("--record-accuracy"):
            RECORDED[row] = measured
            lines = (f"{json.dumps(name)}: {json.dumps(own)}" for name, own in sorted(RECORDED.items()))
            RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        gains = [
            (measured[name] - old) * (-1 if name == "stray" else 1) for name, old in RECORDED[row].items()
        ]
        assert min(gains) >= -SLACK, f"{row}: {measured}, but recorded {RECORDED[row]}"
        if max(gains) >= SLACK:
            warnings.warn(f"{row} has gained: keep it with --record-accuracy", stacklevel=1)

    return check


@cache
def book_of(style):
    return hard_book(style, pages=4)


@pytest.mark.parametrize("use_image", [True, False])
@pytest.mark.parametrize("style", STYLES)
def test_generated_pages(hold, style, use_image):
    book = book_of(style)
    scores = book.score(book.align(use_image=use_image))
    assert len(scores) * SLACK > 100
    measured = {name: 100 * getattr(scores, name) for name in ("found", "clean", "stray")}
    hold(f"generated: {style}" + ("" if use_image else ", no image"), measured)


def test_generated_pages_are_the_same_without_their_text(tmp_path):
    book, unread = (hard_book("everything", pages=2, rows=6, read=read) for read in (True, False))
    unread.save(tmp_path)
    assert (tmp_path / "transcript.txt").read_text() == book.text
    for made, path in zip(book.pages, sorted(tmp_path.glob("pages/*.xml")), strict=True):
        page = ga.read_page(path)
        assert [(x.text, x.polygon) for x in page.lines] == [("", x.polygon) for x in made.page.lines]
    assert [(x.image, x.truth) for x in unread.pages] == [(x.image, x.truth) for x in book.pages]


def aligned(case, use_image=True):
    return ga.align_page(
        ga.read_page(CASES / case["ocr"]),
        ga.read_transcript(CASES / case["transcript"]),
        CASES / case["image"] if use_image else None,
        use_image=use_image,
        unit="syllable" if case["condition"] == "syllables" else "word",
    )


def cases_of(row):
    name, condition = row.split(": ")
    return [case for case in cases(condition.replace("no image", "page")) if case["set"] == name]


@pytest.mark.parametrize("row", SHARED_ROWS)
def test_real_pages(shared, hold, row):
    use_image = not row.endswith("no image")
    hold(row, figures((case, region_scores(case, aligned(case, use_image))) for case in cases_of(row)))


def test_every_set_and_condition_has_its_floors(shared):
    assert {f"{case['set']}: {case['condition']}" for case in cases()} <= set(SHARED_ROWS)


@pytest.mark.parametrize("row", [x for x in SHARED_ROWS if x.endswith(("edited", "syllables"))])
def test_the_scorer_agrees_with_that_of_the_cases(shared, row):
    case = cases_of(row)[0]
    result = aligned(case)
    theirs = runpy.run_path(shared / "tools/score.py")["tally"](CASES, case, json.loads(result.serialize()))
    ours = region_scores(case, result)
    assert (len(ours), ours.given) == (theirs["words"], theirs["placed"])
    counts = ours.found * len(ours), ours.clean * len(ours), ours.stray * ours.given
    assert counts == pytest.approx((theirs["found"], theirs["clean"], theirs["stray"]))
