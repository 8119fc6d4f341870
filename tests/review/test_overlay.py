import numpy as np
import pytest
from PIL import Image, ImageColor

import glyphalign as ga
from glyphalign.review.palette import COLOURS


def share_of_top_edge(picture, box, kind, scale=1):
    left, top, right, _ = (scale * value for value in box)
    return (np.asarray(picture)[top, left:right] == ImageColor.getrgb(COLOURS[kind])).all(1).mean()


def test_each_kind_has_its_colour_and_its_dashes(make_result):
    result = make_result(["a b@0.3 c@inferred d@variant e@absent"])
    picture = result.draw()
    sure, doubtful, inferred, variant = (word.regions[0].box for word in result.words[:4])
    assert share_of_top_edge(picture, sure, "sure") == 1
    assert share_of_top_edge(picture, doubtful, "doubtful") == 1
    assert 0.4 < share_of_top_edge(picture, inferred, "inferred") < 0.9
    assert (
        share_of_top_edge(picture, inferred, "inferred") < share_of_top_edge(picture, variant, "variant") < 1
    )
    assert picture.getpixel((5, 5)) == (240, 230, 200)


def test_only_the_chosen_page_is_drawn(make_result):
    result = make_result(["a b"], ["#rubric here"])
    box = result.words[0].regions[0].box
    assert share_of_top_edge(result.draw(1), box, "sure") == 0
    assert share_of_top_edge(result.draw(-1), box, "unmatched") > 0.3
    with pytest.raises(ga.InputError, match="no page 2"):
        result.draw(2)


def test_regions_scale_to_a_given_image_which_stays_untouched(make_result):
    result = make_result(["a b"])
    given = Image.new("RGB", (2 * result.pages[0].width, 2 * result.pages[0].height), "white")
    assert share_of_top_edge(result.draw(image=given), result.words[1].regions[0].box, "sure", scale=2) == 1
    assert np.asarray(given).min() == 255


def test_a_missing_image_gives_a_warning_and_white(make_result, tmp_path):
    result = make_result(["a b"])
    (tmp_path / "p1.png").unlink()
    with pytest.warns(ga.GlyphalignWarning, match=r"p1\.png was not found"):
        assert result.draw().getpixel((5, 5)) == (255, 255, 255)
    with pytest.raises(ga.InputError, match=r"p1\.png"):
        result.draw(image=tmp_path / "p1.png")
