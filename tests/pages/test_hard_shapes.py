"""Pages whose shape is hard on the matcher still get every word in its place."""

import pytest
from pages.hard_shapes import SHAPES, write_sample


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("unit", ["word", "syllable", "character"])
def test_letters_lie_in_their_own_regions(tmp_path, shape, unit):
    sample = write_sample(tmp_path / "page", shape, 6000)
    assert sample.share_in_place(sample.align(unit=unit)) > 0.99
