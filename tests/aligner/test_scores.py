"""Scores against Biopython, and paths against their own scores."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest
from Bio.Align import PairwiseAligner, substitution_matrices
from hypothesis import given
from hypothesis import strategies as st

import glyphalign as ga

MODES = ["global", "infix", "overlap", "local"]
ALPHABET = "abcſ漢𠀀"

gaps = st.builds(
    lambda opening, extend: ga.Gap(-opening - extend, -extend), st.integers(0, 9), st.integers(0, 5)
)
symbols = st.sampled_from(ALPHABET)
scorings = st.builds(
    ga.Scoring,
    st.integers(1, 300),
    st.integers(-9, 0),
    skip_ocr=gaps,
    skip_transcript=gaps,
    substitutions=st.dictionaries(st.tuples(symbols, symbols), st.integers(-9, 9), max_size=5),
)


def pair_score(scoring, a, b):
    return scoring.substitutions.get((a, b), scoring.match if a == b else scoring.mismatch)


def biopython(transcript, ocr, scoring, mode):
    aligner = PairwiseAligner(mode="local" if mode == "local" else "global")
    # Its matrices take only one-byte letters.
    letters = "ABCDEF"
    matrix = [[pair_score(scoring, a, b) for b in ALPHABET] for a in ALPHABET]
    aligner.substitution_matrix = substitution_matrices.Array(letters, 2, np.array(matrix, float))
    aligner.open_insertion_score, aligner.extend_insertion_score = (
        scoring.skip_ocr.open,
        scoring.skip_ocr.extend,
    )
    aligner.open_deletion_score = scoring.skip_transcript.open
    aligner.extend_deletion_score = scoring.skip_transcript.extend
    if mode == "infix":
        aligner.end_deletion_score = 0
    if mode == "overlap":
        aligner.end_gap_score = 0
    return aligner.score(*(text.translate(str.maketrans(ALPHABET, letters)) for text in (transcript, ocr)))


def rescore(alignment, scoring):
    total = 0
    for tag, i1, i2, j1, j2 in alignment.opcodes():
        if gap := {"insert": scoring.skip_ocr, "delete": scoring.skip_transcript}.get(tag):
            total += gap.open + (i2 - i1 + j2 - j1 - 1) * gap.extend
        else:
            pairs = list(zip(alignment.transcript[i1:i2], alignment.ocr[j1:j2], strict=True))
            assert all((a == b) == (tag == "equal") for a, b in pairs)
            total += sum(pair_score(scoring, a, b) for a, b in pairs)
    return total


def misread_pair(length, alphabet, seed=0):
    chance = random.Random(seed)
    text = "".join(chance.choices(alphabet, k=length))
    errors = (["", chance.choice(alphabet), symbol + chance.choice(alphabet)] for symbol in text)
    return text, "".join(
        chance.choice([*wrong, *[symbol] * 17]) for symbol, wrong in zip(text, errors, strict=True)
    )


@pytest.mark.parametrize("mode", MODES)
@given(st.text(ALPHABET, min_size=1, max_size=80), st.text(ALPHABET, min_size=1, max_size=80), scorings)
def test_short_texts_score_as_in_biopython(mode, transcript, ocr, scoring):
    alignment = ga.align(transcript, ocr, scoring, mode)
    assert alignment.score == biopython(transcript, ocr, scoring, mode) == rescore(alignment, scoring)
    assert ga.score(transcript, ocr, scoring, mode) == alignment.score


@pytest.mark.parametrize("mode", MODES)
def test_scores_past_16_bits_and_long_unmatched_stretches(mode):
    transcript, ocr = misread_pair(7000, ALPHABET)
    stretch = misread_pair(900, ALPHABET, seed=1)[0]
    transcript, ocr = transcript[:1000] + stretch + transcript[1000:], ocr[:5000] + stretch[::-1] + ocr[5000:]
    scoring = ga.Scoring()
    alignment = ga.align(transcript, ocr, scoring, mode)
    assert alignment.score == biopython(transcript, ocr, scoring, mode) == rescore(alignment, scoring) > 2**15


@pytest.mark.parametrize("mode", MODES)
def test_many_give_what_each_gives(mode):
    transcripts, ocrs = zip(*(misread_pair(seed % 70, ALPHABET, seed) for seed in range(1200)), strict=True)
    expected = [ga.align(*pair, mode=mode) for pair in zip(transcripts, ocrs, strict=True)]
    for threads in (1, None):
        assert list(ga.align_many(transcripts, ocrs, mode=mode, threads=threads)) == expected
        scores = ga.score_many(transcripts, ocrs, mode=mode, threads=threads)
        assert scores.dtype == np.int64
        assert scores.tolist() == [alignment.score for alignment in expected]


def test_a_page_is_found_in_a_book():
    book, read = misread_pair(300_000, "abcdefghijklmnopqrstuvwxyz ")
    page = read[200_000:202_000]
    alignment = ga.align(book, page, mode="infix")
    start, end = alignment.transcript_span
    assert abs(start - 200_000) < 1000
    assert alignment.ocr_span == (0, 2000)
    assert alignment.score == ga.score(book[start:end], page) == rescore(alignment, ga.Scoring())


def test_twenty_thousand_distinct_symbols_stay_distinct():
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 20_000)))
    # Each is equal in its low byte to the one that it replaces.
    ocr = "".join(
        chr(ord(symbol) + 0x10000) if index % 4 == 1 else symbol for index, symbol in enumerate(text)
    )
    alignment = ga.align(text, ocr)
    assert (alignment.matches, alignment.mismatches, alignment.score) == (15_000, 5000, 15_000 * 8 - 5000 * 4)


def test_the_largest_scores_do_not_overflow():
    transcript, ocr = misread_pair(3000, ALPHABET)
    large = ga.Scoring(1_000_000, -500_000, ga.Gap(-875_000, -375_000))
    for mode in MODES:
        small, scaled = ga.align(transcript, ocr, mode=mode), ga.align(transcript, ocr, large, mode)
        assert (scaled.score, scaled.cigar) == (small.score * 125_000, small.cigar)


def test_case_counts():
    assert ga.align("Ab", "ab").cigar == "1X1="


@pytest.mark.parametrize(
    ("transcript", "ocr", "mode", "score", "cigar"),
    [
        ("", "", "global", 0, ""),
        ("abc", "", "global", -13, "3D"),
        ("", "ab", "global", -10, "2I"),
        ("abc", "", "infix", 0, ""),
        ("", "ab", "infix", -10, "2I"),
        ("", "ab", "overlap", 0, ""),
        ("abc", "xyz", "local", 0, ""),
    ],
)
def test_nothing_to_pair(transcript, ocr, mode, score, cigar):
    alignment = ga.align(transcript, ocr, mode=mode)
    assert (alignment.score, alignment.cigar) == (score, cigar)
    assert alignment.pairs.shape == (len(alignment), 2)


def run_capped(cap):
    code = "import glyphalign as ga; print(ga.simd_level(), ga.align('abcab' * 90, 'acbb' * 90).cigar)"
    environment = {**os.environ, "GLYPHALIGN_SIMD": cap}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("cap", "allowed"), [("scalar", {"scalar"}), ("sse", {"sse", "neon"}), ("AVX2", {"avx2", "sse", "neon"})]
)
def test_the_environment_caps_the_instruction_set(cap, allowed):
    level, cigar = run_capped(cap).stdout.split()
    assert level in allowed
    assert cigar == ga.align("abcab" * 90, "acbb" * 90).cigar


def test_an_unknown_instruction_set_is_named():
    assert 'ValueError: GLYPHALIGN_SIMD is "avx3", but must be one of' in run_capped("avx3").stderr


def test_a_real_book(shared):
    truth, ocr = (
        (shared / "texts/huck" / name).read_text(encoding="utf-8") for name in ("truth.txt", "ocr.txt")
    )
    alignment = ga.align(truth, ocr)
    assert (alignment.transcript_span, alignment.ocr_span) == ((0, len(truth)), (0, len(ocr)))
    # The reverse takes another corridor and another band to the same optimum.
    assert rescore(alignment, ga.Scoring()) == alignment.score == ga.score(ocr[::-1], truth[::-1])
