import json
from dataclasses import replace

import jiwer
import pytest
from command_line import run
from example import copy_example
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from tools.sheets import alto, alto_of_words, example_truth

import glyphalign as ga
from glyphalign.tools.evaluation.boxes import BoxedWord
from glyphalign.tools.evaluation.cleval import cleval


@pytest.fixture
def write(folder):
    def write(name, content):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


texts = st.lists(st.text("abé漢", min_size=1, max_size=4), min_size=1, max_size=12).map(" ".join)


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_error_rates_agree_with_jiwer(pairs):
    truths, ocrs = map(list, zip(*pairs, strict=True))
    scores = ga.evaluate_texts(pairs)
    assert scores.cer == pytest.approx(jiwer.cer(truths, ocrs))
    assert scores.wer == pytest.approx(jiwer.wer(truths, ocrs))


def test_every_figure_of_a_small_case():
    scores = ga.evaluate_texts([("the modern age\nis here\n", "the rnodern age\nis here\nx")])
    assert scores.characters == (21, 1, 0, 3)
    assert scores.words == (4, 1, 0, 1)
    assert (scores.words.precision, scores.words.recall) == (4 / 6, 4 / 5)
    assert (scores.character_accuracy, scores.line_accuracy) == (1 - 4 / 22, 0.5)
    assert scores.confusions == [("m", "rn", 1), ("", " x", 1)]


def test_normalisation():
    pair = [("Café, au lait", "cafe\u0301  au\r\nlait")]
    assert ga.evaluate_texts(pair).characters.errors == 2
    assert ga.evaluate_texts(pair, ignore_case=True, ignore_punctuation=True).cer == 0


def test_folders_are_paired_by_stem_whatever_their_formats(write):
    write("truth/f1.gt.txt", "one two")
    write("truth/f2.gt.txt", "three four")
    write("truth/f3.gt.txt", "five")
    write("truth/f4.gt.txt", "no partner")
    write("ocr/f1.xml", alto("one tow"))
    write("ocr/f1.png", b"\x89PNG")
    write("ocr/mets.xml", "<mets/>")
    write("ocr/f2.txt", "three four")
    write("ocr/f3.txt", "")
    with pytest.warns(ga.GlyphalignWarning, match="f4.gt.txt"):
        found = ga.evaluate("truth", "ocr")
    assert found.text.words == (3, 1, 1, 0)
    assert found.regions is None
    write("ocr/f1.txt", "one")
    assert "same stem" in run("evaluate", "--truth", "truth", "--ocr", "ocr", status=1)


def test_by_line(write):
    truth = write("truth.txt", "天地\n玄黃\n宇宙\n")
    scores = ga.evaluate(truth, write("ocr.txt", "天地玄\n黃\n\n"), by_line=True).text
    assert scores.characters == (3, 0, 3, 1)
    with pytest.raises(ga.InputError, match="has 2 lines"):
        ga.evaluate(truth, write("ocr.txt", "天地\n玄黃\n"), by_line=True)


def test_an_empty_truth_is_refused(write):
    assert "t.txt: has no text" in run(
        "evaluate", "--truth", write("t.txt", "\n"), "--ocr", write("o.txt", "a"), status=1
    )


def test_boxes_and_ink(write):
    image = Image.new("L", (800, 600), 220)  # half the size of the page
    ImageDraw.Draw(image).rectangle((60, 60, 89, 70), fill=30)
    ImageDraw.Draw(image).rectangle((160, 60, 199, 70), fill=30)
    image.save("page.png")
    true = [("ab", (100, 100, 200, 150)), ("cd", (300, 100, 400, 150)), ("ef", (500, 100, 600, 150))]
    given = [("ab", (0, 100, 200, 150)), ("xx", (300, 100, 338, 150)), ("gh", (900, 100, 950, 150))]
    regions = ga.evaluate(
        write("t.xml", alto_of_words([true])), write("o.xml", alto_of_words([given]))
    ).regions
    assert regions.box == [0.5, 0.38, 0]
    assert regions.ink == [1, 0.25, 0]
    assert (regions.right, regions.box.given) == (1, 3)


def test_truth_without_word_positions_gives_no_region_scores(write):
    truth = write("t.xml", alto("one two", "three", words=False))
    assert ga.evaluate(truth, write("o.xml", alto("one two", "three"))).regions is None


@pytest.mark.parametrize(
    ("given", "detection", "end_to_end"),
    [
        ([("abcd", (0, 0, 80, 20)), ("efgh", (100, 0, 180, 20))], (1, 1), (1, 1)),
        ([("ab", (0, 0, 40, 20)), ("cx", (40, 0, 80, 20))], (1, 3 / 8), (3 / 4, 2 / 8)),
        ([("abcdefgh", (0, 0, 180, 20))], (7 / 8, 1), (7 / 8, 1)),
        ([("abcd", (0, 0, 80, 20))] * 2, (1 / 2, 3 / 8), (1 / 2, 3 / 8)),
        ([("abcd", (0, 0, 80, 20)), ("zz", (300, 0, 310, 28))], (4 / 7, 1 / 2), (4 / 6, 1 / 2)),
        ([("abcd", (0, 0, 80, 100))], (0, 0), (0, 0)),
    ],
    ids=["same", "split", "joined", "twice", "false", "loose"],
)
def test_cleval_precision_and_recall(given, detection, end_to_end):
    truth = [BoxedWord("abcd", (0, 0, 80, 20)), BoxedWord("efgh", (100, 0, 180, 20))]
    scores = cleval(truth, [BoxedWord(*word) for word in given])
    assert [(x.precision, x.recall) for x in scores] == [detection, end_to_end]


@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json"])
def test_an_alignment_is_measured_by_its_new_words(folder, write, format):
    copy_example(folder)
    truth = write("truth.xml", example_truth())
    run("align", "ocr.xml", "-t", "transcript.txt", "-o", "aligned", "--format", format)
    before, after = (
        json.loads(run("evaluate", "--truth", truth, "--ocr", x, "--json")) for x in ("ocr.xml", "aligned")
    )
    # The truth spells the pieces of a broken word as the scribe did, and lacks the rubrics' words.
    assert before["words"]["errors"] > 70
    assert [after["words"][kind] for kind in ("substitutions", "deletions", "insertions")] == [4, 0, 10]
    assert before["regions"]["ink"]["clean"] < 0.5 < 0.8 < after["regions"]["ink"]["clean"]
    assert before["regions"]["aligned"] is None
    # The rubrics keep their OCR, whose words are no part of the alignment.
    assert after["regions"]["ink"]["stray"] == pytest.approx(10 / after["regions"]["given"])
    assert (after["regions"]["aligned"]["found"], after["regions"]["aligned"]["stray"]) == (1, 0)
    printed = run("evaluate", "--truth", truth, "--ocr", "aligned")
    assert all(label in printed for label in ("By ink", "Aligned words", "stray"))


@pytest.mark.parametrize(
    ("placed", "own"),
    [
        ("In principio et Dominus caelum", [1, 1, 1, 1, 1]),
        ("principio et Dominus caelum creavit", [0, 0, 0, 0, 0]),
        ("In principio caelum terram quoque", [1, 1, 0, 0, 0]),
        ("Gallia est omnis divisa partes", [0, 0, 0, 0, 0]),
    ],
    ids=["abbreviated", "one word off", "astray at the end", "foreign"],
)
def test_an_aligned_word_counts_only_on_its_own_word(write, placed, own):
    true = write("true.xml", alto("in principio & dñs celum"))
    result = ga.align_page(
        ga.read_page(true), ga.Transcript.from_text("in principio & dñs celum"), use_image=False
    )
    for word, text in zip(result.words, placed.split(), strict=True):
        word.text = word.regions[0].text = text
    regions = ga.evaluate(true, write("result.json", result.serialize())).regions
    assert (regions.box.found, regions.box.stray) == (1, 0)
    assert [round(overlap) for overlap in regions.aligned] == own
    assert regions.aligned.stray == own.count(0) / 5


def test_truth_with_offsets():
    image = Image.new("L", (800, 600), 220)  # half the size of the page
    for left in range(0, 500, 100):
        ImageDraw.Draw(image).rectangle((left, 10, left + 49, 19), fill=30)

    def outline(left, right, scale=1):
        return [(scale * x, scale * y) for x, y in [(left, 0), (right, 0), (right, 30), (left, 30)]]

    def word(start, *extents, page=0):
        regions = [
            ga.Region(page, "l", outline(*x, scale=2), (0, 0, 0, 0), "", 0, False, "") for x in extents
        ]
        return ga.Word("ab", 0, start, start + 2, "matched", 1, "", regions)

    truth = [
        ga.TrueWord(0, 2, [outline(0, 60), outline(100, 160)]),
        ga.TrueWord(3, 5, [outline(200, 260)]),
        ga.TrueWord(6, 8, [outline(300, 360)]),
        ga.TrueWord(9, 11, [outline(400, 460)]),
        ga.TrueWord(12, 14, []),
    ]
    whole, partial, on_another = word(0, (0, 90), (95, 190)), word(3, (200, 229)), word(6, (400, 460))
    elsewhere, unscored, foreign = word(9, (400, 460), page=1), word(12, (0, 60)), word(15, (0, 60))
    words = [whole, partial, on_another, elsewhere, unscored, foreign, word(18)]
    result = ga.Result([], [ga.AlignedPage("", None, 1600, 1200, [])] * 2, words)
    scores = ga.evaluate_words(result, truth[::-1], image)
    assert scores == [1, 0.6, 0, 0]
    assert (scores.found, scores.clean, scores.stray) == (2 / 4, 1 / 4, 2 / 4)
    assert ga.evaluate_words(result, truth, image, page=1) == [0, 0, 0, 1]
    assert ga.evaluate_words(replace(result, words=[]), truth, image).stray == 0
