"""What goes in and what comes out."""

import array
import copy
import pickle
import subprocess
import sys
from collections.abc import Sequence

import numpy as np
import pytest

import glyphalign as ga


def test_the_views_of_an_alignment():
    alignment = ga.align("in nomine domini amen", "noinine dmini", mode="infix")
    assert (alignment.score, alignment.cigar) == (70, "2=1I1X5=1D4=")
    assert (alignment.transcript_span, alignment.ocr_span) == ((3, 16), (0, 13))
    assert (alignment.matches, alignment.mismatches, alignment.insertions, alignment.deletions) == (
        11,
        1,
        1,
        1,
    )
    assert alignment.opcodes() == [
        ("equal", 3, 5, 0, 2),
        ("insert", 5, 5, 2, 3),
        ("replace", 5, 6, 3, 4),
        ("equal", 6, 11, 4, 9),
        ("delete", 11, 12, 9, 9),
        ("equal", 12, 16, 9, 13),
    ]
    assert alignment.pairs.T.tolist() == [
        [3, 4, -1, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
        [0, 1, 2, 3, 4, 5, 6, 7, 8, -1, 9, 10, 11, 12],
    ]
    assert "score=70" in repr(alignment)


@pytest.mark.parametrize(
    "convert",
    [
        str.encode,
        list,
        lambda text: bytearray(text.encode()),
        lambda text: array.array("H", text.encode("utf-16-le")),
        lambda text: np.array(list(text)),
        lambda text: np.array([ord(symbol) for symbol in text], ">i2"),
        lambda text: np.array([-ord(symbol) << 32 for symbol in text]),
        lambda text: np.array([2**63 + ord(symbol) for symbol in text], np.uint64),
        lambda text: np.array([2**31 + ord(symbol) for symbol in text[::-1]], np.uint32)[::-1],
        lambda text: [(symbol, None) for symbol in text],
        lambda text: "".join(chr(0xD800 + ord(symbol)) for symbol in text),
    ],
)
def test_every_kind_of_text_aligns_alike(convert):
    transcript, ocr = "nova proferre", "noua profere."
    expected = ga.align(transcript, ocr)
    alignment = ga.align(convert(transcript), convert(ocr))
    assert (alignment.score, alignment.cigar) == (expected.score, expected.cigar)
    assert pickle.loads(pickle.dumps(alignment)) == alignment
    mixed = ga.align_many([transcript, convert(transcript)], [ocr, convert(ocr)])
    assert [each.cigar for each in mixed] == [expected.cigar] * 2
    assert len(str(alignment).split("\n")) % 4 == 3


def test_tokens_are_equal_as_in_python():
    assert ga.align(["a", 97, 1.0], [97, "a", 1], ga.Scoring(gap=ga.Gap(-9, -9))).cigar == "2X1="
    assert ga.align("ab", ["a", "b"]).cigar == ga.align(np.arange(2), range(2)).cigar == "2="


def test_more_distinct_tokens_than_16_bits_hold():
    words = [f"w{number}" for number in range(70_000)]
    assert ga.align(words, [*words[:10], words[10 + 65_536], *words[11:-1]]).cigar == "10=1X69988=1D"


def test_a_result_keeps_the_texts_as_they_were():
    words, numbers = ["a", "b"], np.array([1, 2])
    alignments = ga.align(words, words), ga.align(numbers, numbers)
    words.clear()
    numbers[:] = 0
    assert [list(alignment.transcript) for alignment in alignments] == [["a", "b"], [1, 2]]


@pytest.mark.parametrize(
    ("transcript", "ocr", "key"),
    [
        ("una", "nna", ("u", "n")),
        (b"una", b"nna", (b"u", b"n")),
        (b"una", b"nna", (117, 110)),
        (np.array([7, 5, 6]), np.array([5, 5, 6]), (7, 5)),
        (["vt", "x", "y"], ["ut", "x", "y"], ("vt", "ut")),
    ],
)
def test_a_substitution_holds_in_one_direction(transcript, ocr, key):
    scoring = ga.Scoring(substitutions={key: 3})
    assert (ga.score(transcript, ocr, scoring), ga.score(ocr, transcript, scoring)) == (19, 12)


def test_a_matrix_has_the_transcript_in_its_rows():
    scoring = ga.Scoring.from_matrix("ab", np.array([[5.0, 2], [-1, 6]]), mismatch=-3, gap=ga.Gap(-9, -9))
    assert ga.score_many(list("aabbxx"), list("ababxa"), scoring).tolist() == [5, 2, -1, 6, 8, -3]


def test_a_scoring_is_a_value():
    table = {("u", "n"): 1}
    scoring = ga.Scoring(4, -4, ga.Gap(-4, -4), skip_ocr=ga.Gap(open=-4, extend=-1), substitutions=table)
    table.clear()
    assert (scoring.match, scoring.mismatch, scoring.skip_ocr.extend) == (4, -4, -1)
    assert (scoring.skip_transcript, scoring.substitutions) == (ga.Gap(-4, -4), {("u", "n"): 1})
    copies = [pickle.loads(pickle.dumps(scoring)), copy.deepcopy(scoring)]
    assert {scoring, *copies, eval(repr(scoring), {"Scoring": ga.Scoring, "Gap": ga.Gap})} == {scoring}
    assert scoring != ga.Scoring(
        4, -4, ga.Gap(-4, -4), skip_ocr=ga.Gap(-4, -1), substitutions={("u", "n"): 2}
    )
    assert ga.Scoring() == ga.Scoring(match=8, mismatch=-4, gap=ga.Gap(-7, -3)) != 8
    with pytest.raises(TypeError):
        scoring.substitutions["a", "b"] = 1


def test_many_alignments_are_a_sequence():
    many = ga.align_many(iter(["ab", "abc", ""]), np.array(["ab", "ac", "a"]))
    assert isinstance(many, Sequence)
    assert [each.cigar for each in many] == ["2=", "1=1D1=", "1I"]
    assert (len(many), many[-1].cigar, many[::-2], many.index(many[1])) == (3, "1I", [many[2], many[0]], 1)
    assert pickle.loads(pickle.dumps(many)) == many
    assert len(ga.align_many([], [])) == len(ga.score_many([], [])) == 0
    for index in (3, -4):
        with pytest.raises(IndexError):
            many[index]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ga.Gap(7, 3), ValueError, "0 or negative"),
        (lambda: ga.Gap(0, -3), ValueError, "at least as much as extending"),
        (lambda: ga.Scoring(match=-4, mismatch=8), ValueError, "must score more than mismatch"),
        (lambda: ga.Scoring(match=2**70), ValueError, "beyond the limit"),
        (lambda: ga.Scoring(mismatch=-0.5), ValueError, "whole numbers"),
        (lambda: ga.Scoring(mismatch=float("nan")), ValueError, "whole numbers"),
        (lambda: ga.Scoring(match="8"), TypeError, "whole numbers"),
        (lambda: ga.Scoring(gap=-3), TypeError, "Gap"),
        (lambda: ga.Scoring(substitutions={"un": 1}), TypeError, "transcript symbol, OCR symbol"),
        (lambda: ga.Scoring(substitutions=[[1]]), TypeError, "from_matrix"),
        (lambda: ga.Scoring.from_matrix("ab", [[1, 2]]), ValueError, "2 by 2"),
        (lambda: ga.Scoring.from_matrix("aa", [[1, 2], [3, 4]]), ValueError, "twice"),
        (lambda: ga.align("m", "rn", ga.Scoring(substitutions={("m", "rn"): 1})), ValueError, "'rn' is not"),
        (lambda: ga.align(b"u", b"n", ga.Scoring(substitutions={("u", "n"): 1})), ValueError, "'u' is not"),
        (lambda: ga.align("a", b"a"), TypeError, "cannot align str with bytes"),
        (lambda: ga.align("a", None), TypeError, "not NoneType"),
        (lambda: ga.align({"a"}, "a"), TypeError, "not set"),
        (lambda: ga.align({"a": 1}, "a"), TypeError, "not dict"),
        (lambda: ga.align([[1]], [[1]]), TypeError, "unhashable"),
        (lambda: ga.align(np.zeros((2, 2), int), "a"), ValueError, "one dimension"),
        (lambda: ga.align("a", "a", mode="semi"), ValueError, "mode must be"),
        (lambda: ga.align("a", "a", threads=0), ValueError, "threads must be"),
        (lambda: ga.align_many("ab", "ab"), TypeError, "not one text"),
        (lambda: ga.align_many({"a", "b"}, ["a", "b"]), TypeError, "not a set"),
        (lambda: ga.align_many(["a"], []), ValueError, "1 transcripts cannot be paired with 0"),
        (lambda: ga.align("a" * 50_000_001, "a"), ValueError, "beyond the limit of 50000000"),
        (lambda: ga.align("a" * 50_000_001, ["a"]), ValueError, "beyond the limit"),
        (lambda: ga.score_many([range(10**12)], [[1]]), ValueError, "beyond the limit"),
        (lambda: ga.Alignment("a", "a", 0, "4000000000=", (0, 0)), ValueError, "longer than the texts"),
    ],
)
def test_what_makes_no_sense_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_stubs_describe_the_extension(tmp_path):
    # PyO3 gives every module an `__all__`.
    (tmp_path / "allowed").write_text(r".*\.__all__")
    command = [sys.executable, "-m", "mypy.stubtest", "glyphalign._core", "--allowlist", "allowed"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
