import pytest
from command_line import run_program
from example import TRUTH, assert_words_are_on_their_ink, copy_example
from shapely import Polygon, box

# A polygon follows the ink, so it leaves out up to a third of the box of a long word with a tall letter.
LEAST_COVER = 0.6


@pytest.fixture
def folder(folder):
    copy_example(folder)
    return folder


@pytest.fixture
def kraken(folder):
    """Run the installed `kraken` and check its exit status. Gives what it printed."""
    return lambda arguments, status=0: run_program("kraken", *arguments.split(), status=status)


@pytest.fixture(scope="session")
def assert_example_is_aligned():
    """Every word lies on its ink, and only the two rubrics are left without text."""

    def check(result):
        assert_words_are_on_their_ink(result.serialize("json"))
        for word, true in zip(result.words, TRUTH, strict=True):
            for region, piece in zip(word.regions, true["pieces"], strict=True):
                ink = box(*piece["box"])
                assert Polygon(region.polygon).intersection(ink).area > LEAST_COVER * ink.area, word.text
        assert [n for n, line in enumerate(result.pages[0].lines) if line.status == "unmatched"] == [0, 10]

    return check
