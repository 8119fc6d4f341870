"""Rows that the segmenter cut up are matched whole, and come back as the user's own lines."""

import random
from dataclasses import replace
from textwrap import wrap

import numpy as np
import pytest
from pages.drawn import CAESAR, Row, draw, texts
from pages.hard_pages import hard_book

import glyphalign as ga
from glyphalign.model.geometry import bounds
from glyphalign.pipeline.ink import load_ink
from glyphalign.pipeline.rows import mend_rows
from glyphalign.tools.training.samples import confident_lines

LINES = wrap(CAESAR, 48)
HEBREW = CAESAR.lower().translate(str.maketrans("abcdefghilmnopqrstuvx", "אבגדהוזחטיכלמנסעפצקרש"))
HAN = "".join(chr(0x4E00 + 7 * n) for n in range(240))


def cut_up(lines, seed):
    """Each line as up to three fragments, with a few letters missed between them, all in a random order."""
    chance, rows = random.Random(seed), []
    for number, line in enumerate(lines):
        first = chance.randrange(8, 14)
        second = chance.randrange(first + 12, first + 20)
        edges = [0, first, first + 4, second, second + chance.choice([0, 5]), len(line)]
        for n in range(5):
            part = line[edges[n] : edges[n + 1]]
            if part.strip():
                column = edges[n] + len(part) - len(part.lstrip())
                rows.append(Row(part.strip(), at=(column, number), missed=bool(n % 2)))
    chance.shuffle(rows)
    return rows


def by_ocr(drawn, text, **options):
    return drawn.align(text, learn_hand="never", **options)


def rows_of(page, image, **options):
    return mend_rows(load_ink(page, image, wanted=True), [False] * len(page.lines), **options)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("direction", "lines"), [("ltr", LINES), ("rtl", wrap(HEBREW, 48)), ("ttb", wrap(HAN, 40))]
)
def test_words_of_shuffled_fragments_and_of_their_holes_are_placed(direction, lines, seed):
    lines = [line for line in lines if len(line) >= 40]
    broken, whole = draw(cut_up(lines, seed), direction=direction), draw(lines, direction=direction)
    assert broken.image == whole.image
    vertical = direction == "ttb"
    result = by_ocr(broken, ("" if vertical else " ").join(lines), unit="character" if vertical else "word")
    assert whole.all_held(result)

    (page,), by_line = result.pages, result.by_line()
    assert page.origin is broken.page
    for line, own in zip(page.lines, broken.page.lines, strict=True):
        assert (line.id, line.ocr, line.polygon, line.baseline) == (
            own.id,
            own.text,
            own.polygon,
            own.baseline,
        )
        regions = [region for _, region in by_line.get((0, line.id), [])]
        assert [region.order for region in regions] == list(range(len(regions)))
        assert [region.joined for region in regions] == [vertical and n > 0 for n in range(len(regions))]
        assert line.text == ("" if vertical else " ").join(region.text for region in regions)
        assert (line.status == "matched") == bool(regions)
        assert all(word in line.text for word in own.text.split()[1:-1])


def test_fragments_in_display_order_are_read_the_right_way():
    lines = wrap(HEBREW.replace(",", "").replace(".", ""), 48)[:6]
    rows = cut_up(lines, 0)
    for row in rows:
        row.read, row.order = row.written[::-1], list(range(len(row.written)))[::-1]
    result = by_ocr(draw(rows, direction="rtl"), " ".join(lines))
    assert draw(lines, direction="rtl").all_held(result)
    assert [line.ocr for line in result.pages[0].lines] == [row.written for row in rows if not row.missed]


BROKEN_WORD = [
    Row("Gallia est omnis divisa in partes tres, quarum"),
    Row("Aquitani, ter-", at=(28, 1)),
    Row("unam incolunt", at=(0, 1)),
    Row("Belgae,", at=(14, 1), missed=True),
    Row("aliam", at=(22, 1)),
    Row("tiam qui ipsorum lingua Celtae, nostra Galli", at=(0, 2)),
]
TEXT = CAESAR[: CAESAR.index(" appellantur")]


def test_the_last_fragment_keeps_the_hyphen_and_a_file_its_lines(tmp_path):
    result = by_ocr(draw(BROKEN_WORD), TEXT)
    lines = result.pages[0].lines
    assert (lines[1].text, lines[1].hyphen) == ("Aquitani, ter", "-")
    assert " ".join(line.text for line in lines[2:4]) == "unam incolunt Belgae, aliam"
    assert not lines[2].hyphen + lines[3].hyphen
    result.write(tmp_path / "page.xml", "alto")
    assert [line.id for line in ga.read_page(tmp_path / "page.xml").lines] == [line.id for line in lines]


def test_a_line_with_a_word_beyond_its_outline_is_not_trained_on():
    labels = [sample.text for sample in confident_lines(by_ocr(draw(BROKEN_WORD), TEXT), 0)[0]]
    assert "Aquitani, ter-" in labels
    assert not any("Belgae" in label for label in labels)


def test_an_excluded_fragment_stays_out():
    rows = [replace(row, type="Note" if row.written == "aliam" else None) for row in BROKEN_WORD]
    result = by_ocr(draw(rows), TEXT.replace(" aliam", ""), skip_types=["Note"])
    assert texts(result)[1:4] == ["Aquitani, ter", "unam incolunt Belgae,", ""]


def test_fragments_whose_words_have_no_positions_are_matched_singly():
    page = draw(BROKEN_WORD, geometry="lines")
    assert rows_of(page.page, page.image, for_ocr=True).page is page.page


def test_a_whole_page_comes_through_as_it_is():
    page = draw(LINES)
    assert rows_of(page.page, page.image).page is page.page


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("columns", [1, 2])
def test_unread_fragments_become_the_rows_of_the_text(columns, seed):
    (made,) = hard_book("broken rows", seed, read=False, columns=columns).pages
    lines = random.Random(seed).sample(made.page.lines, len(made.page.lines))
    rows = rows_of(replace(made.page, lines=tuple(lines)), made.image).page.lines
    assert len(rows) == 16 * columns < len(lines)
    boxes = np.array([bounds(row.polygon) for row in rows])
    middles = np.array([np.mean(word.polygons[0], axis=0) for word in made.truth])[:, None]
    holds = ((boxes[:, :2] < middles) & (middles < boxes[:, 2:])).all(axis=2)
    assert (holds.sum(axis=1) == 1).all()
    assert (np.diff(holds.argmax(axis=1)) >= 0).all()
