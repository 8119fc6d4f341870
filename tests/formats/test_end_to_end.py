"""The readers and writers together with the aligner."""

import json
import re
import unicodedata

import pytest
from example import EXAMPLES
from formats.comparing import assert_same_reading, assert_valid
from formats.made_up import read

import glyphalign as ga
from glyphalign.model.geometry import bounds

pytestmark = pytest.mark.filterwarnings("ignore::glyphalign.GlyphalignWarning")


def placed(result):
    return [(word.text, [region.polygon for region in word.regions]) for word in result.words if word.regions]


@pytest.fixture(scope="module")
def example():
    return ga.read_page(EXAMPLES / "ocr.xml"), ga.read_transcript(EXAMPLES / "transcript.txt")


@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json"])
def test_a_first_alignment_leaves_no_trace_in_a_second(example, format):
    page, transcript = example
    faulty = ga.Transcript.from_text(transcript.text[: len(transcript.text) // 2].replace("e", "o"))
    first = ga.align_page(page, faulty, use_image=False)
    assert placed(first)
    again = read(first.serialize(format))
    assert_same_reading(again, page, geometry=format in ("alto", "json"))
    if format != "hocr":  # whose baselines are straight
        direct, second = (ga.align_page(start, transcript, use_image=False) for start in (page, again))
        assert placed(second) == placed(direct)


@pytest.mark.parametrize("format", ["alto", "page", "hocr"])
@pytest.mark.parametrize("unit", ["word", "syllable"])
def test_the_words_of_a_real_alignment_read_back(example, format, unit):
    result = ga.align_page(*example, unit=unit)
    assert sorted(placed(ga.read_result("out", result.serialize(format)))) == sorted(placed(result))


@pytest.mark.parametrize("format", ["alto", "page"])
@pytest.mark.parametrize("unit", ["word", "syllable", "character"])
def test_a_real_alignment_is_valid(example, unit, format):
    assert_valid(ga.align_page(*example, unit=unit).serialize(format))


@pytest.mark.parametrize("format", ["alto", "page"])
@pytest.mark.parametrize("unit", ["word", "syllable", "character"])
@pytest.mark.parametrize("case", ["arabic-0.kraken.xml", "kz-1660.simulated.xml", "hebrew-0.tesseract.hocr"])
def test_alignments_in_other_scripts_are_valid(shared, case, unit, format):
    transcript = ga.read_transcript(shared / "cases" / "transcripts" / f"{case.split('.')[0]}.page.txt")
    result = ga.align_page(
        ga.read_page(shared / "cases" / "pages" / case), transcript, unit=unit, use_image=False
    )
    output = result.serialize(format)
    assert_valid(output)
    written = "".join(ga.read_transcript("out", output).text.split())
    assert written == "".join("".join((line.text + line.hyphen).split()) for line in result.pages[0].lines)


def test_a_transcript_as_a_word_processor_saves_it_gives_the_same_regions(example):
    page, transcript = example
    clean = transcript.text.replace("e", "é")
    typed = re.sub(r"(?<=\w{3})(?=\w{3})", "\xad", clean).replace(" ", "\xa0").replace("\n", "\r\n\r\n")
    saved = ga.read_transcript("a.txt", unicodedata.normalize("NFD", typed).encode("utf-16"))
    expected, found = (ga.align_page(page, text) for text in (ga.Transcript.from_text(clean), saved))
    assert [regions for _, regions in placed(found)] == [regions for _, regions in placed(expected)] != []


def test_a_tei_edition_with_abbreviations(example):
    page, transcript = example
    first, second, rest = transcript.text.split(maxsplit=2)
    body = f'<w xml:id="w1">{first}</w> <choice><abbr>{second}</abbr><expan>scilicet</expan></choice> {rest}'
    edition = ga.read_transcript(
        "edition.xml", f"<TEI><text><body><p>{body}</p></body></text></TEI>".encode()
    )
    plain, words = (ga.align_page(page, text, use_image=False).words for text in (transcript, edition))
    assert (words[0].location, words[1].text, words[1].status) == ("//*[@xml:id='w1']", "scilicet", "matched")
    assert words[1].regions[0].box == pytest.approx(plain[1].regions[0].box, abs=10)


def test_boxes_without_text_take_a_transcripts_lines(shared):
    page = ga.read_pages(shared / "files" / "ocr" / "ppocrlabel" / "luc-van-tien.cach")[1]
    lines = ["上" * 6 if bounds(line.polygon)[1] < 300 else "下" * 8 for line in page.lines]
    assert [line[0] for line in lines] == ["上", "下"] * (len(lines) // 2)
    output = ga.align_page(page, ga.Transcript.from_text("\n".join(lines))).serialize("ppocrlabel")
    for box in json.loads(output.split(b"\t")[1]):
        assert box["transcription"] == ("上" * 6 if box["points"][0][1] < 300 else "下" * 8)


@pytest.mark.parametrize("folio", ["002r", "011r"])
def test_salzinnes_aligns_from_the_whole_cantus_export(shared, folio):
    export = ga.read_transcript(shared / "chant" / "CantusDB_Salzinnes.csv")
    page = ga.read_page(shared / "cases" / "pages" / f"salzinnes-{folio}.kraken.xml")
    result = ga.align_page(page, export, unit="syllable")
    folios = [word.location.split(",")[0] for word in result.words if word.regions]
    before = f"folio {int(folio[:3]) - 1:03}v"
    assert set(folios) <= {f"folio {folio}", before}

    truth = json.loads((shared / "cases" / "truth" / f"salzinnes-{folio}.syllables.json").read_bytes())[
        "words"
    ]
    boxes = json.loads(result.serialize("rodan"))["syl_boxes"]

    def found(syllable):
        left, top, right, bottom = bounds(syllable["polygons"][0])
        middles = (((b["ul"][0] + b["lr"][0]) / 2, (b["ul"][1] + b["lr"][1]) / 2, b["syl"]) for b in boxes)
        return any(
            left <= x <= right and top <= y <= bottom and syl == syllable["text"] for x, y, syl in middles
        )

    assert sum(map(found, truth)) >= 0.9 * len(truth)
