"""Pages whose shape is hard on the matcher still get every word in its place."""

from dataclasses import replace
from itertools import pairwise

import pytest
from pages.hard_shapes import SHAPES, write_sample

import glyphalign as ga


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("unit", ["word", "syllable", "character"])
def test_letters_lie_in_their_own_regions(tmp_path, shape, unit):
    sample = write_sample(tmp_path / "page", shape, 6000)
    assert sample.share_in_place(sample.align(unit=unit)) > 0.99


def test_text_without_spaces_has_a_word_for_each_line(tmp_path):
    sample = write_sample(tmp_path / "page", "no spaces", 3000)
    text, result = sample.transcript.read_text(), sample.align()
    assert "".join(word.text for word in result.words) == text
    assert [word.text for word in result.words] == [line.text for line in result.pages[0].lines]
    assert len(result.serialize("csv")) < 15 * len(text)


def test_no_page_calls_absent_the_spaceless_text_of_the_next(tmp_path):
    sample = write_sample(tmp_path / "page", "no spaces", 1350)
    whole = ga.read_page(sample.ocr)
    kept = [{line.id for line in lines} for lines in (whole.lines[:14], whole.lines[16:])]
    pages = [
        replace(whole, lines=tuple(replace(line, type=str(line.id in ids)) for line in whole.lines))
        for ids in kept
    ]
    result = ga.align_pages(pages, ga.read_transcript(sample.transcript), only_types=["True"])
    assert sum(bool(word.regions) for word in result.words) == 28
    assert all(word.end <= following.start for word, following in pairwise(result.words))
