"""What becomes of results, and of the files in their way."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import command_line
import pytest
from batch.made_up_book import alto, picture, prose, wrap
from pages.drawn import GENESIS, Row, draw
from PIL import Image

import glyphalign as ga
from glyphalign.tools.training.samples import confident_lines

LINES = wrap(GENESIS)[:8]

pytestmark = pytest.mark.filterwarnings("ignore:some lines have no positions", "ignore:no page image")


def run(call, status=0):
    return command_line.run(*call.split(), status=status)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "project/ocr").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")
    Path("ocr/f1.xml").write_bytes(alto(LINES, image="scan.png"))
    Path("ocr/scan.png").write_bytes(picture(LINES))
    Path("text.txt").write_text(" ".join(LINES))
    Path("out").mkdir()


def backups():
    return {path.name: path.read_text() for path in Path().rglob("*~")}


def edit(name, old="creavit", new="fecit"):
    Path(name).write_text(edited := Path(name).read_text().replace(old, new))
    return edited


@pytest.mark.parametrize("output", ["out/f1.xml", "out/"])
def test_a_strangers_file_is_kept(output):
    for number in (1, 2):
        Path("out/f1.xml").write_text(f"ground truth {number}")
        assert f"kept as out/f1.xml.~{number}~" in run(
            f"align ocr/f1.xml -t text.txt -o {output} --min-confidence 0.{number}"
        )
    assert backups() == {"f1.xml.~1~": "ground truth 1", "f1.xml.~2~": "ground truth 2"}


@pytest.mark.parametrize("output", ["out/f1.xml", "out/"])
def test_the_wrong_transcript_costs_no_result(output):
    run(f"align ocr/f1.xml -t text.txt -o {output}")
    good = Path("out/f1.xml").read_text()
    for seed in (1, 2):
        Path("other.txt").write_text(prose(100, seed))
        run(f"align ocr/f1.xml -t other.txt -o {output}", status=3)
    assert backups() == {"f1.xml.~1~": good}


def test_a_strangers_summary_is_kept_once():
    Path("out/summary.csv").write_text("mine")
    for unit in ("word", "syllable"):
        run(f"align ocr -t text.txt -o out --unit {unit}")
    assert backups() == {"summary.csv.~1~": "mine"}


@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json"])
def test_an_unedited_result_is_replaced_without_a_copy(format):
    for unit in ("word", "syllable"):
        run(f"align ocr/f1.xml -t text.txt -o out/f1 --format {format} --unit {unit}")
    assert not backups()


@pytest.mark.parametrize(
    "again", ["ocr/f1.xml -o out/f1.xml", "ocr -o out", "out/f1.xml -o out/f1.xml --overwrite-input"]
)
def test_an_edited_result_is_kept_without_the_record_of_its_run(again):
    run("align ocr -t text.txt -o out")
    edited = edit("out/f1.xml")
    shutil.rmtree("out/.glyphalign")
    run(f"align {again} -t text.txt")
    assert backups()["f1.xml.~1~"] == edited


def test_an_edited_result_in_json_is_kept():
    run("align ocr/f1.xml -t text.txt -o f1.json")
    edited = edit("f1.json", '"status":"matched"', '"status":"inferred"')
    run("align ocr/f1.xml -t text.txt -o f1.json")
    assert backups() == {"f1.json.~1~": edited}


@pytest.mark.parametrize("output", ["ocr/f1.xml", "ocr/"])
def test_an_input_that_lives_on_in_its_result_needs_no_copy(output):
    for unit in ("word", "syllable"):
        run(f"align ocr/f1.xml -t text.txt -o {output} --overwrite-input --unit {unit}")
    assert not backups()


def test_learning_and_correcting_keep_what_is_in_the_way():
    Path("model.json").write_text("notes")
    Path("out/f1.xml").write_text("truth")
    run("learn --truth text.txt --ocr ocr/f1.xml -o model.json")
    run("correct ocr --model model.json -o out")
    assert backups() == {"model.json.~1~": "notes", "f1.xml.~1~": "truth"}


@pytest.mark.parametrize("name", ["x.png", "x.xlsx"])
def test_a_result_is_not_named_like_another_kind_of_file(name):
    assert "a result is no" in run(f"align ocr/f1.xml -t text.txt -o {name}", status=2)
    assert not Path(name).exists()


@pytest.mark.parametrize("format", ["alto", "json", "ppocrlabel"])
def test_correcting_does_not_undo_an_alignment(format):
    run("learn --truth text.txt --ocr ocr/f1.xml -o model.json")
    run(f"align ocr/f1.xml -t text.txt -o done --format {format}")
    assert "aligned or corrected already" in run("correct done --model model.json -o worse", status=1)


@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json"])
@pytest.mark.parametrize("call", ["ocr/f1.xml -o out/f1.{}", "ocr -o out", "book.zip -o out"])
def test_results_find_their_images_after_the_project_has_moved(monkeypatch, tmp_path, format, call):
    with zipfile.ZipFile("book.zip", "w") as packed:
        packed.write("ocr/f1.xml")
        packed.write("ocr/scan.png")
    run(f"align {call.format('json' if format == 'json' else 'xml')} -t text.txt --format {format}")
    assert not any(str(tmp_path) in path.read_text() for path in Path("out").glob("f1.*"))
    monkeypatch.chdir(tmp_path)
    Path("project").rename("moved")
    assert "no image" not in run("review moved/out -o review")
    run("export moved/out -o set")
    for copy in ("review/glyphalign-review/1.png", "set/data/scan.png"):
        assert Path(copy).read_bytes() == picture(LINES)


def test_each_page_of_a_tiff_is_exported_with_its_own_image():
    pages = LINES[:4], LINES[4:]
    first, second = (Image.open(io.BytesIO(picture(lines))) for lines in pages)
    first.save("book.tif", save_all=True, append_images=[second])
    Path("book.xml").write_bytes(alto(*pages))
    run("align book.xml -t text.txt -o out --format page")
    run("export out -o set")
    exported = [Image.open(path).tobytes() for path in sorted(Path("set/data").glob("*.png"))]
    assert exported == [first.tobytes(), second.tobytes()]


def test_a_folder_of_images_may_have_the_folders_of_the_ocr():
    for name, lines in (("a", LINES[:4]), ("b", LINES[4:])):
        for path, content in ((f"lib/{name}/f1.xml", alto(lines)), (f"scans/{name}/f1.png", picture(lines))):
            Path(path).parent.mkdir(parents=True)
            Path(path).write_bytes(content)
    run("align lib -t text.txt -o out --images scans --format json")
    assert json.loads(Path("out/b/f1.json").read_text())["pages"][0]["scan"] == ["../../scans/b/f1.png", 0]


def test_a_batch_names_a_page_without_an_image_and_a_mistyped_type():
    Path("ocr/f2.xml").write_bytes(alto(LINES))
    said = run("align ocr -t text.txt -o out --skip-type Mian")
    assert "f2.xml: no page image" in said and "the type 'Mian'" in said
    assert "the type 'Mian'" in run("align ocr/f1.xml -t text.txt -o one.json --skip-type Mian")


def test_a_line_that_was_edited_in_page_gives_its_words_their_text():
    run("align ocr/f1.xml -t text.txt -o out/f1.xml --format page")
    before = ga.read_result("out/f1.xml").words
    edit("out/f1.xml", "principio creavit Deus", "principio fecit Deus")
    after = ga.read_result("out/f1.xml").words
    assert [word.text for word in after] == " ".join(LINES).replace("creavit", "fecit").split()
    assert [word.regions[0].box for word in after] == [word.regions[0].box for word in before]


def test_results_are_searched_by_their_new_words():
    Path("ocr/f1.xml").write_bytes(alto([line.replace("creavit", "cxxxxit") for line in LINES]))
    result = ga.align_page(ga.read_page("ocr/f1.xml"), ga.read_transcript("text.txt"))
    result.write("Label.txt", "ppocrlabel")
    for pages in (result, [result], ga.read_shown("Label.txt")):
        assert [hit.reading for hit in ga.find("creavit", pages)] == ["creavit"]


@pytest.mark.parametrize("phrase", ["玄黃宇宙", "玄 黃宇 宙"])
@pytest.mark.parametrize("whole_words", [False, True])
def test_spaces_between_han_characters_hide_no_phrase(phrase, whole_words):
    page = ga.read_page("page.xml", alto(["天 地 玄 黃 宇 宙 洪 荒"]))
    hits = ga.find(phrase, page, whole_words=whole_words)
    assert [(hit.reading, hit.score) for hit in hits] == [("玄 黃 宇 宙", 1)]


def labels(rows, text):
    return [sample.text for sample in confident_lines(draw(rows).align(text), 0.8)[0]]


def test_no_label_has_a_word_that_the_page_reads_otherwise():
    assert labels(LINES, " ".join(LINES).replace("creavit", "formabo")) == LINES[1:]


def test_no_label_has_the_hyphen_of_an_editions_line():
    assert labels(LINES, " ".join(LINES).replace("principio", "princi-\npio")) == LINES[1:]


@pytest.mark.parametrize(("read", "kept"), [("cae", True), ("cax", False)])
def test_no_label_ends_in_a_break_that_was_misread(read, kept):
    rows = [
        Row("In principio creavit Deus cae", f"In principio creavit Deus {read}"),
        "lum et terram. Terra autem",
    ]
    found = labels(
        [*rows, "erat inanis et vacua"],
        "In principio creavit Deus caelum et terram. Terra autem erat inanis et vacua",
    )
    assert found == [rows[0].written, rows[1]] * kept + ["erat inanis et vacua"]


def test_line_breaks_in_han_text_are_no_errors():
    assert ga.evaluate_texts([("天地玄黃宇宙洪荒", "天地玄\n黃宇宙\n洪荒")]).cer == 0
    assert ga.evaluate_texts([("in principio", "inprin\ncipio")]).cer > 0


def test_a_transcript_without_spaces_gets_advice():
    Path("text.txt").write_text("".join(LINES).replace(" ", ""))
    assert "--unit character" in run("align ocr/f1.xml -t text.txt -o one.json")
    assert "--unit" not in run("align ocr/f1.xml -t text.txt -o one.json --unit syllable")


def test_a_spelling_table_may_have_quotes_and_comments():
    Path("s.csv").write_text(
        '[equivalences]\n"þ" = "th"  # thorn\n\' = \n[abbreviations]\ndñs = dominus # sacred', "utf-8"
    )
    assert ga.read_spelling("s.csv") == ga.Spelling({"þ": "th", "'": ""}, {"dñs": "dominus"})


def test_rodan_tells_of_boxes_that_are_likely_wrong():
    result = draw(LINES).align(" ".join(LINES), unit="syllable")
    result.words[3].confidence = 0.2
    with pytest.warns(ga.GlyphalignWarning, match="likely wrong"):
        result.serialize("rodan")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("align ocr/f1.xml -t packed.zip -o x.json", "Excel workbook"),
        ("find x packed.zip", "unpack it"),
        ("review packed.zip -o review", "unpack it"),
        ("review text.txt -o review", "formats that can be read back"),
    ],
)
def test_the_wrong_kind_of_file_is_named(call, cause):
    with zipfile.ZipFile("packed.zip", "w") as packed:
        packed.writestr("xl/workbook.xml", "<workbook/>")
    assert cause in run(call, status=1)
