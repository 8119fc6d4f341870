"""The three rows, from Python and from `glyphalign diff`."""

import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter
from wcwidth import wcwidth

import glyphalign as ga
from glyphalign.cli import main


def rows(transcript, ocr, width=80):
    return ga.align(transcript, ocr).format(width).split("\n")


def test_print_shows_three_rows():
    assert str(ga.align("nova proferre", "noua profere.")) == "nova proferre_\nnoua profe_re.\nOOXOOOOOOO OO "


def test_rows_wrap_in_blocks():
    assert rows("abcde", "abxde", width=3) == ["abc", "abx", "OOX", "", "de", "de", "OO"]


def test_wide_and_combining_characters_keep_their_columns():
    assert rows("漢字a", "漢la") == ["漢字a", "漢l a", "O X O"]
    assert rows("漢字", "字") == ["漢字", "__字", "  O "]
    assert rows("e\u0301t", "et") == ["e◌\u0301t", "e_t", "O O"]


def test_controls_are_shown_and_not_obeyed():
    assert rows("a\n\x1b\u202e", "a \x9b\ud800")[:2] == ["a␊␛·", "a ··"]


def test_right_to_left_rows_are_held_in_order():
    assert rows("אב", "אג") == ["\u202dאב\u202c", "\u202dאג\u202c", "OX"]


def test_tokens_stand_apart():
    assert rows(["in", "nomine", "dei"], ["iu", "nomine"]) == [
        "in nomine dei",
        "iu nomine ___",
        "X  O         ",
    ]


# Unicode has changed the width of some symbols and numbers, and terminals disagree on the Hangul fillers.
SETTLED = st.characters(exclude_categories=["Cn", "So", "No"], exclude_characters="\u3164\uffa0")


@example("\u1112\u1161\u11ab", "\u0915\u093e", 3)
@given(st.text(SETTLED, min_size=1), st.text(SETTLED), st.integers(3, 20))
def test_the_rows_of_a_block_are_equally_wide(transcript, ocr, width):
    for block in ga.align(transcript, ocr).format(width).split("\n\n"):
        widths = [sum(map(wcwidth, row)) for row in block.split("\n")]
        assert widths == [widths[0]] * 3
        assert widths[0] <= width


def test_a_notebook_shows_the_rows_as_plain_text():
    alignment = ga.align("<b>nova</b>\x1b", "<b>noua</b>\x1b")
    shown, _ = DisplayFormatter().format(alignment)
    assert shown == {"text/plain": f"{alignment!r}\n\n<b>nova</b>␛\n<b>noua</b>␛\nOOOOOXOOOOOO"}


def test_a_notebook_shows_only_the_start_of_a_book():
    lines = DisplayFormatter().format(ga.align("ab" * 100_000, "ab" * 100_000))[0]["text/plain"].split("\n")
    assert len(lines) == 43
    assert lines[-1] == "... and 199,210 more of 200,000 columns; print() shows them all"


def test_a_notebook_shows_only_summaries_in_a_list():
    alignment = ga.align("nova", "noua")
    assert DisplayFormatter().format([alignment])[0]["text/plain"] == repr([alignment])


@pytest.fixture
def diff(tmp_path):
    def run(transcript, ocr, *options):
        paths = [tmp_path / "truth.txt", tmp_path / "ocr.txt"]
        for path, content in zip(paths, (transcript, ocr), strict=True):
            if content is not None:
                path.write_bytes(content)
        return CliRunner().invoke(main, ["diff", *map(str, paths), *options])

    return run


def test_diff_ignores_how_a_file_was_saved(diff):
    result = diff("\ufeffnova\r\nres".encode(), b"noua\nres")
    assert result.stdout == "nova␊res\nnoua␊res\nOOXOOOOO\n"
    assert "7 equal, 1 different" in result.stderr


def test_diff_takes_a_mode_and_a_width(diff):
    result = diff(b"in nomine domini", b"nomme", "--mode", "local", "--width", "2")
    assert result.stdout.startswith("no\nno\nOO\n\n")
    assert "transcript[3:6] and OCR[0:3]" in result.stderr


@pytest.mark.parametrize("ocr", [None, b""])
def test_diff_names_a_bad_file(diff, ocr):
    result = diff(b"nova", ocr)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "ocr.txt" in result.stderr
