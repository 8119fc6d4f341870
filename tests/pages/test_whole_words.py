"""Words stay whole, keep their initials and their cells, and an editor's additions get no region."""

import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from pages.drawn import CAESAR, GENESIS, LEADING, MARGIN, PITCH, Row, draw, texts
from pages.hard_pages import STYLES, hard_book
from PIL import ImageDraw
from shapely import Point, Polygon

pytestmark = pytest.mark.filterwarnings("ignore::glyphalign.GlyphalignWarning")

VERSES = [verse.strip() for verse in re.findall(r".{20,44}(?: |$)", CAESAR)]


def align(drawn, text, **options):
    return drawn.align(text, learn_hand="never", **options)


def spelling(word):
    return "".join(region.text for region in word.regions)


def damaged(rows, chance):
    """Rows whose first and last words are cut short, whose OCR is poor or is missing."""
    for row in rows:
        written = row[chance.choice([0, 0, 2]) : len(row) - chance.choice([0, 2, 3])].strip()
        errors = chance.choice([0, 0.1, 0.3, 0.9])
        read = "".join(chance.choice("aeimnru") if chance.random() < errors else x for x in written)
        yield Row(written, read, missed=chance.random() < 0.1)


@pytest.mark.parametrize("seed", range(30))
def test_pieces_spell_their_word_in_every_output(seed):
    chance = random.Random(seed)
    # The rows break anywhere, also inside words.
    rows = re.findall(r".{30,42}", GENESIS[:600]) if seed % 2 else VERSES
    first, *middle, last = rows
    drawn = draw([first, *damaged(middle, chance), last], chance.choice(["points", "boxes", "words"]))
    text = ("" if seed % 2 else "\n").join(rows)
    result = align(drawn, text, use_image=chance.random() < 0.5)
    placed = [word for word in result.words if word.regions]
    assert len(placed) > 20
    assert [spelling(word) for word in placed] == [word.text for word in placed]
    letters = sorted("".join(word.text for word in placed))
    assert sorted("".join(texts(result)).replace(" ", "")) == letters
    matched = {line.id for line in result.pages[0].lines if line.text}
    lines = ElementTree.fromstring(result.serialize("alto")).iterfind(".//{*}TextLine")
    strings = (x for line in lines if line.get("ID") in matched for x in line.iterfind("{*}String"))
    assert sorted("".join(string.get("CONTENT") for string in strings)) == letters
    for name in "tei", "page", "csv":
        written = result.serialize(name).decode()
        assert all(region.text in written for word in placed for region in word.regions)


def test_a_word_goes_on_to_a_page_that_was_not_given():
    rows = [*VERSES[:4], "appellantur. Hi omnes lingua, insti-"]
    result = align(draw(rows), " ".join(VERSES[:4]) + " appellantur. Hi omnes lingua, institutis, legibus")
    assert [spelling(word) for word in result.words if word.text == "institutis,"] == ["insti"]


@pytest.mark.parametrize("style", sorted(set(STYLES) - {"table"}))
def test_no_word_is_split_on_pages_that_split_none(style):
    result = hard_book(style, seed=3, errors=0.25).align(learn_hand="never")
    assert [word.text for word in result.words if len(word.regions) > 1] == []


def test_an_unread_verse_after_an_abbreviated_word_takes_none_of_its_letters():
    rows = [*VERSES[:3], VERSES[3][:-3], Row(VERSES[4], "mm nnuw rrx zzv kkw"), *VERSES[5:]]
    assert texts(align(draw(rows), "\n".join(VERSES))) == VERSES


@pytest.mark.parametrize("use_image", [True, False])
@pytest.mark.parametrize("geometry", ["points", "boxes", "words"])
def test_numbers_and_dashes_that_the_page_lacks_are_absent(geometry, use_image):
    edition = [f"{95 + 5 * n} {verse}" for n, verse in enumerate(VERSES)]
    edition[1] = edition[1].replace(" Belgae, ", " Belgae, — ").replace(" unam ", " unam [7] ")
    drawn = draw(VERSES, geometry)
    result = align(drawn, "\n".join(edition), use_image=use_image)
    assert texts(result) == VERSES
    assert drawn.all_held(result)


def test_numbers_on_the_page_stay_even_if_misread_or_unread():
    rows = [*VERSES[:3], "anno 1750 et anno 1761 venerunt Belgae", *VERSES[3:5]]
    drawn = draw([*rows[:3], Row(rows[3], "anno iyso et anno venerunt Belgae"), *rows[4:]])
    assert drawn.all_held(align(drawn, " ".join(rows)))


def test_a_short_first_word_gets_the_box_of_its_longer_spelling():
    drawn = draw([*VERSES[:2], "ab mosa flumine usque ad fines eorum", *VERSES[2:4]], "words")
    text = " ".join([*VERSES[:2], "a mosa flumine usque ad fines eorum", *VERSES[2:4]])
    assert drawn.all_held(align(drawn, text, use_image=False))


def test_incipits_are_placed_although_their_texts_lie_far_apart():
    texts_in_full = [verse + " " + GENESIS[90 * n : 90 * n + 90] for n, verse in enumerate(VERSES[:4])]
    incipits = [verse[: verse.index(" ", 14)] for verse in VERSES[:4]]
    rows = [f"ant {incipits[0]} ant {incipits[1]}", f"ant {incipits[2]} ant {VERSES[3]}"]
    result = align(draw(rows, "words"), "\n".join(texts_in_full), use_image=False)
    assert all(incipit in " ".join(texts(result)) for incipit in incipits)


@pytest.mark.parametrize("lines_tall", [1, 2])
def test_an_initial_outside_its_line_belongs_to_its_word(lines_tall):
    rows = [Row(verse, at=(3, n)) for n, verse in enumerate(VERSES)]
    rows[2] = Row(VERSES[2][1:], at=(3, 2))
    drawn = draw(rows)
    left, top = MARGIN - 2 * PITCH * lines_tall, MARGIN + 2 * LEADING - 28
    right, bottom = left + 2 * PITCH * lines_tall, top + 28 + LEADING * (lines_tall - 1)
    ImageDraw.Draw(drawn.image).rectangle((left, top, right, bottom), outline=30, width=4)
    result = align(drawn, "\n".join(VERSES))
    corners = [Point(left + 1, top + 1), Point(right - 1, bottom - 1)]
    holders = [w for w in result.words if all(map(Polygon(w.regions[0].polygon).covers, corners))]
    assert [word.start for word in holders] == [len("\n".join(VERSES[:2])) + 1]


@pytest.mark.parametrize("use_image", [True, False])
def test_cells_of_one_character_keep_their_own_boxes(use_image):
    names = "Marcus Aquila", "Gaius Rufus", "Titus Varro", "Lucius Crassus", "Quintus Naso"
    table = [[name, str(n + 2), f"{7919 * (n + 3)}", "abcde"[n], str(9 - n)] for n, name in enumerate(names)]
    columns = 0, 20, 27, 38, 45
    cells = [Row(x, at=(at, n)) for n, row in enumerate(table) for at, x in zip(columns, row, strict=True)]
    result = align(draw(cells, "words"), "\n".join(map("\t".join, table)), use_image=use_image)
    assert texts(result) == [cell.written for cell in cells]


@pytest.mark.parametrize("factor", [0.88, 1.1, 1.2])
def test_glyphs_that_drift_from_the_ink_are_distrusted(factor):
    drawn = draw(VERSES)
    ends = [max(x for x, _ in line.polygon) for line in drawn.page.lines for _ in line.text]
    boxes = drawn.page.glyph_boxes.copy()
    boxes[:, ::2] = np.minimum(MARGIN + (boxes[:, ::2] - MARGIN) * factor, np.array(ends)[:, None])
    drawn.page = replace(drawn.page, glyph_boxes=boxes)
    assert drawn.all_held(align(drawn, " ".join(VERSES)))
