"""Abbreviated and badly read pages, by their OCR alone and with no spelling file."""

import pytest
from batch.made_up_book import misread, prose, wrap
from pages.drawn import CAESAR, GENESIS, Row, draw, texts

import glyphalign as ga

TILDE = "\u0303"
SIGLA = {"et": "⁊", "est": "÷", "quod": "ꝙ", "super": "suꝑ", "deus": "deꝰ", "inter": "it\u033e"}
TEXT = f"{GENESIS} {CAESAR}"


def contracted(word):
    return word[0] + TILDE + word[-2:] if len(word) > 4 else word


def suspended(word):
    return word[:2] + TILDE if len(word) > 3 else word


def raised(word):
    """The last vowel stands above the second letter."""
    letter = {"a": "\u0363", "i": "\u0365", "o": "\u0366"}.get(word[-1])
    return word[:2] + letter if letter and len(word) > 3 else contracted(word)


def unmarked(word):
    return word[0] + word[2::2]


def written_short(lines, shorten):
    return [" ".join(SIGLA.get(word) or shorten(word) for word in line.split()) for line in lines]


def plain(text):
    return text.lower().translate(str.maketrans("", "", ".,;:"))


@pytest.mark.parametrize("shorten", [contracted, suspended, raised, unmarked])
def test_every_expansion_stands_on_its_abbreviation(shorten):
    lines = wrap(plain(TEXT))
    short = written_short(lines, shorten)
    drawn = draw(short)
    result = drawn.align(plain(TEXT), learn_hand="never")
    assert texts(result) == lines
    assert [word.ocr for word in result.words] == " ".join(short).split()
    assert drawn.all_held(result)
    assert sum(word.confidence >= 0.9 for word in result.words) >= 0.8 * len(result.words)


@pytest.mark.parametrize("shorten", [contracted, suspended, unmarked])
def test_abbreviations_do_not_make_another_text_fit(shorten):
    drawn = draw(written_short(wrap(plain(GENESIS)), shorten))
    assert not drawn.align(plain(CAESAR), learn_hand="never").words


def test_an_abbreviated_page_may_lack_text_and_have_it_in_another_order():
    lines = wrap(plain(TEXT))
    shown = [*lines[12:], "", *lines[:7]]
    short = [line or "incipit liber secundus feliciter" for line in written_short(shown, suspended)]
    assert texts(draw(short).align(plain(TEXT), learn_hand="never")) == shown


def enciphered(lines):
    """A recogniser that always misreads nine common letters, and errs at random besides."""
    return misread([line.translate(str.maketrans("aeimnorsu", "oaluimtfn")) for line in lines], 0.1, 0)


def test_a_recogniser_whose_errors_leave_no_seeds_is_learnt():
    lines = wrap(plain(TEXT))
    drawn = draw([Row(line, read) for line, read in zip(lines, enciphered(lines), strict=True)])
    right = sum(
        found == line
        for found, line in zip(texts(drawn.align(plain(TEXT), learn_hand="never")), lines, strict=True)
    )
    assert right >= 0.8 * len(lines)
    assert not drawn.align(prose(200, 1), learn_hand="never").words


def test_the_scholars_transcription_of_wodeham(shared):
    folder = shared / "manuscripts/wodeham"
    page, edition = ga.read_page(folder / "diplomatic.xml"), ga.read_transcript(folder / "wodeham-sorb.xml")
    with pytest.warns(ga.GlyphalignWarning, match="estimates"):
        words = ga.align_page(page, edition, folder / "w222v.jpg", learn_hand="never").words
    placed = [index for index, word in enumerate(words) if word.regions]
    assert len(placed) >= 0.97 * (placed[-1] + 1 - placed[0]) > 1400
