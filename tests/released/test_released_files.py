"""The files of the first release open whole. README.md says how they were made."""

import csv
import json
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from command_line import run
from formats.comparing import assert_same_reading
from lxml import etree
from released.markup import Piece, embedded_ocr, lines_in

import glyphalign as ga

PROJECT = Path(__file__).with_name("project")
RESULTS = sorted(f"results/{path.name}" for path in (PROJECT / "results").iterdir())
MARKUP = [name for name in RESULTS if name.startswith(("results/alto", "results/page", "results/hocr"))]
JSON = [name for name in RESULTS if name.startswith("results/json")]
READABLE = [name for name in MARKUP + JSON if "corrected" not in name]
LABELS = "results/ppocrlabel-word.txt"
ALIGN = "align", "-t", "transcript.txt"


@pytest.fixture(autouse=True)
def project(folder):
    """The folder, as if the release had run here."""
    shutil.copytree(PROJECT, folder, dirs_exist_ok=True)
    for path in folder.glob("*/.glyphalign/state.sqlite"):
        with closing(sqlite3.connect(path)) as state, state:
            for table in "surveys", "results", "owners":
                moved = "CAST(replace(CAST(place AS TEXT), '/tmp/project', ?) AS BLOB)"
                state.execute(f"UPDATE {table} SET place = {moved}", [os.fspath(folder)])


def load(name):
    return json.loads(Path(name).read_bytes())


def copies():
    return sorted(Path().rglob("*.~*~"))


def assert_holds(read, stored):
    """Everything in `stored` is in `read`, which may have gained keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_holds(read[key], value)
    elif isinstance(stored, list):
        for own, value in zip(read, stored, strict=True):
            assert_holds(own, value)
    else:
        assert read == stored


@pytest.mark.parametrize("name", JSON)
def test_json_gives_every_field(name):
    stored, result = load(name), ga.read_result(name)
    assert result.unit == stored["unit"]
    assert_holds([asdict(word) for word in result.words], stored["words"])
    assert_holds([asdict(x.passages[0]) for x in result.transcripts], stored["transcripts"][0]["passages"])
    (page,), (stored_page,) = result.pages, stored["pages"]
    assert_holds([asdict(line) for line in page.lines], stored_page["lines"])
    assert (page.width, page.height) == (stored_page["width"], stored_page["height"])
    assert {word.status for word in result.words} == {"matched", "inferred", "absent"}


@pytest.mark.parametrize("name", [*MARKUP, "run-alto/f2.xml", "run-alto/f3.xml"])
def test_markup_gives_every_line_and_word(name):
    stored, result = lines_in(name), ga.read_result(name)
    lines = result.pages[0].lines
    assert [(x.id, x.polygon, x.status) for x in lines] == [
        (id, outline, "matched" if pieces else "unmatched") for id, outline, pieces in stored
    ]
    assert [line.id for line in lines if line.added] == embedded_ocr(name).get("added", [])
    read = [
        Piece(r.line, r.text, word.text, r.polygon, word.confidence, word.status, r.ocr)
        for word in result.words
        for r in word.regions
    ]
    assert read == [piece for _, _, pieces in stored for piece in pieces]
    assert len(read) > 5


@pytest.mark.parametrize("name", MARKUP + JSON)
def test_the_embedded_ocr_is_the_original(name):
    page, original = ga.read_page(name), ga.read_page("pages/f1.xml")
    assert_same_reading(page, original, geometry=False)
    assert [(x.id, x.polygon) for x in page.lines] == [(id, x) for id, x, _ in lines_in("pages/f1.xml")]
    stored = load(name)["pages"][0]["ocr"] if name in JSON else embedded_ocr(name)
    text, kept = ("".join(texts) for texts in ((line.text for line in page.lines), stored["texts"]))
    start = text.index(kept)
    boxes = np.array(stored["glyph_boxes"], float).reshape(-1, 4)
    np.testing.assert_array_equal(page.glyph_boxes[start : start + len(kept)], boxes)


def test_ppocrlabel_gives_its_text_and_its_ocr():
    boxes = json.loads(Path(LABELS).read_text("utf-8").split("\t")[1])
    boxes = [box for box in boxes if not box.get("glyphalign_added")]
    (shown,) = ga.read_shown(LABELS)
    assert [line.text for line in shown.lines][: len(boxes)] == [box["transcription"] for box in boxes]
    assert [(line.text, line.polygon) for line in ga.read_page(LABELS).lines] == [
        (box.get("glyphalign_ocr", box["transcription"]), list(map(tuple, box["points"]))) for box in boxes
    ]


@pytest.mark.parametrize("name", ["csv-word.csv", "iiif-word.json", "rodan-syllable.json", "tei-word.xml"])
def test_formats_that_are_only_written_keep_what_they_held(name):
    """Other programs read these. The stored JSON result holds the same alignment."""
    format, unit = Path(name).stem.split("-")
    stored = Path("results", name)
    written = Path("results", f"again{stored.suffix}")
    canvas = "https://example.org/{stem}" if format == "iiif" else None
    ga.read_result(f"results/json-{unit}.json").write(written, format, canvas=canvas)
    assert_holds(*(_contents(path) for path in (written, stored)))


def _contents(path):
    """Without the paths of other files, which depend on where the file lies."""
    if path.suffix == ".json":
        return load(path)
    if path.suffix == ".xml":
        elements = etree.parse(path).iter("{*}zone", "{*}w", "{*}lb")
        return [{"name": x.tag, "text": "".join(x.itertext()), **x.attrib} for x in elements]
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return [{key: row[key] for key in row.keys() - {"source", "image", "transcript"}} for row in rows]


def test_tei_serves_as_a_transcript():
    placed = [word.text for word in ga.read_result("results/json-word.json").words if word.regions]
    assert " ".join(placed) in " ".join(ga.read_transcript("results/tei-word.xml").text.split())


@pytest.mark.parametrize("name", READABLE)
def test_review_export_and_find_take_a_result(name):
    pieces = [region.text for word in ga.read_result(name).words for region in word.regions]
    run("review", name, "-o", "review")
    assert list(Path("review").rglob("*.png")), "the page image was not found"
    shown = "".join(path.read_text("utf-8") for path in Path("review").rglob("*.js"))
    assert all(json.dumps(piece) in shown for piece in pieces if piece.isalpha())
    run("export", name, "-o", "set", "--as", "words")
    texts = [path.read_text("utf-8").strip() for path in Path("set").rglob("*.gt.txt")]
    assert len(texts) > len(pieces) / 2 and set(texts) <= set(pieces)
    # The OCR has no such line.
    assert run("find", "ferebatur super aquas", name).startswith("1.00")


@pytest.mark.parametrize("name", [*MARKUP, *JSON])
def test_aligning_again_gives_what_the_ocr_gives(name):
    for ocr, output in (name, "again.json"), ("pages/f1.xml", "direct.json"):
        run(*ALIGN, ocr, "--image", "pages/f1.png", "-o", output)
    again, direct = (ga.read_result(output).words for output in ("again.json", "direct.json"))
    assert [(x.text, len(x.regions)) for x in again] == [(x.text, len(x.regions)) for x in direct]
    # hOCR has straightened the baselines.
    assert again == direct or "hocr" in name


def test_ppocrlabel_is_aligned_again():
    run(*ALIGN, LABELS, "--image", "pages/f1.png", "-o", "again.json")
    assert (
        ga.read_result("again.json").pages[0].lines[1].text == "In principio creavit Deus caelum et terram."
    )


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("name", [name for name in READABLE if "word" in name])
def test_the_checksum_tells_an_edit(name, edited):
    content = Path(name).read_bytes().replace(b"vacua,", b"VACUA," if edited else b"vacua,")
    Path(name).write_bytes(content)
    run(*ALIGN, "pages/f1.xml", "-o", name, "--format", Path(name).stem.split("-")[0], "--unit", "character")
    assert [path.read_bytes() for path in copies()] == [content] * edited


def test_the_model_opens_whole_and_corrects():
    ga.read_model("model.json").write("again.json")
    assert_holds(load("again.json"), load("model.json"))
    run("correct", "pages/f1.xml", "--model", "model.json", "-o", "corrected.xml")
    assert lines_in("corrected.xml") == lines_in("results/alto-corrected.xml")


def test_the_scoring_file_opens_whole():
    scoring, stored = ga.read_scoring("scoring.json"), load("scoring.json")
    assert (scoring.match, scoring.mismatch) == (stored["match"], stored["mismatch"])
    for name in "skip_ocr", "skip_transcript":
        assert getattr(scoring, name) == ga.Gap(**stored[name])
    assert scoring.substitutions == {(x["transcript"], x["ocr"]): x["score"] for x in stored["substitutions"]}
    run(*ALIGN, "pages/f1.xml", "-o", "out.json", "--scoring", "scoring.json", "--confusions", "model.json")


@pytest.mark.parametrize("unit", ["word", "syllable"], ids=["as before", "with another option"])
@pytest.mark.parametrize("format", ["alto", "csv"])
def test_a_run_is_resumed(format, unit):
    folder = Path(f"run-{format}")
    (page,) = folder.glob("f2.*")
    edited = page.read_bytes().replace(b"divisit", b"DIVISIT")
    assert edited != page.read_bytes()
    page.write_bytes(edited)
    options = "--format", format, "--unit", unit

    assert "damaged" not in run(*ALIGN, "pages", "-o", folder, *options)

    # The release kept no digest of its summary, so an edit of that cannot be ruled out.
    kept = [path.read_bytes() for path in copies() if not path.name.startswith("summary")]
    assert kept == ([] if page.read_bytes() == edited else [edited])
    once = copies()
    run(*ALIGN, "pages", "-o", folder, *options)
    assert copies() == once
    run(*ALIGN, "pages", "-o", "clean", *options)
    for clean in Path("clean").glob("f[13].*"):
        read = lines_in if format == "alto" else Path.read_bytes  # ALTO has the time of its writing
        assert read(folder / clean.name) == read(clean)
    assert load(folder / "summary.json")["totals"]["aligned"] == 3


def test_the_summary_keeps_its_keys_and_columns():
    run(*ALIGN, "pages", "-o", "run-alto")
    stored, written = (load(folder / "run-alto/summary.json") for folder in (PROJECT, Path()))
    assert stored.keys() <= written.keys() and stored["totals"].keys() <= written["totals"].keys()
    for table in "pages", "differences", "unplaced":
        assert stored[table][0].keys() <= written[table][0].keys()
    for name in "summary.csv", "summary-differences.csv", "summary-unplaced.csv":
        old, new = (
            next(csv.reader((folder / "run-alto" / name).read_text("utf-8-sig").splitlines()))
            for folder in (PROJECT, Path())
        )
        assert set(old) <= set(new)


def test_a_run_folder_is_reviewed_and_searched():
    run("review", "run-alto", "-o", "review")
    assert "f3.xml" in run("find", "vespere et mane", "run-alto")
