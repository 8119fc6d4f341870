"""What `glyphalign align` reads, where it writes, and what it refuses."""

import os
import zipfile
from pathlib import Path

import pytest
from batch.made_up_book import alto, picture, prose

import glyphalign as ga
from glyphalign.files.paths import natural_key


def sources(book):
    rows = book.json("out/summary.json")["pages"]
    return [row["source"].removeprefix("../") for row in rows]


def test_natural_order():
    names = [
        "a/F1.xml",
        "a/f2.xml",
        "a/f2r.xml",
        "a/f2v.xml",
        "a/f010.xml",
        "a/f11.xml",
        "a2/f1.xml",
        "a10/f1.xml",
    ]
    assert sorted(names[3:] + names[2::-1], key=natural_key) == names


def test_one_file_gives_one_file_and_nothing_else(book):
    book.write(2).run("pages/f2.xml -t editions -o out/result.json")
    assert list(Path("out").iterdir()) == [Path("out/result.json")]
    assert book.lines("out/result.json") == book.pages[1]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ("pages -o out", ["f1.xml", "f2.xml"]),
        ("pages/f*.xml -o out --format hocr", ["f1.hocr", "f2.hocr"]),
        ("pages/f2.xml pages/f1.xml pages pages/../pages/f1.xml -o out --format csv", ["f1.csv", "f2.csv"]),
        ("pages/f2.xml -o out/", ["f2.xml"]),
    ],
)
def test_when_the_output_is_a_folder(book, arguments, names):
    book.write(2).run(f"{arguments} -t editions/*.txt")
    assert book.results() == names


def test_each_page_gets_its_text_as_it_would_alone(book):
    said = book.write().run()
    assert [book.lines(f"out/f{n}.json")[4:8] for n in range(1, 13)] == [lines[4:8] for lines in book.pages]
    book.run("pages/f5.xml -t editions -o one/alone.json")
    assert Path("one/alone.json").read_bytes() == Path("out/f5.json").read_bytes()
    assert said.count("no page image was found") == 1
    assert "12 aligned, 0 unmatched, 0 failed" in said


def test_files_are_taken_in_natural_order_however_a_shell_lists_them(book):
    book.write(rate=0).run([*sorted(map(str, Path("pages").iterdir())), "-t", "editions", "-o", "out"])
    assert sources(book) == [f"pages/f{n}.xml" for n in range(1, 13)]


def test_inputs_with_one_stem_do_not_overwrite_each_other(book):
    book.write(4, rate=0)
    for name, lines in zip(["a/p.xml", "b/p.xml", "b/P.alto", "b/summary.xml"], book.pages, strict=True):
        book.put(name, alto(lines))
    book.run("a b -t editions -o out --format json")
    names = ["a/p.json", "b/p.xml.json", "b/P.alto.json", "b/summary.json"]
    assert [book.lines(f"out/{name}") for name in names] == book.pages
    book.run("b/summary.xml -t editions -o flat/ --format json")
    assert book.lines("flat/summary.xml.json") == book.pages[3]


def test_pages_transcripts_and_results_may_share_a_folder(book):
    book.write(2).put("pages/main.txt", book.text)
    book.put("pages/METS.xml", "<mets/>")
    book.put("pages/._f1.xml", b"\0\5\26\7")
    for _ in range(2):
        assert "2 aligned, 0 unmatched, 0 failed" in book.run("pages -t pages -o pages --format json")
    assert [one["source"] for one in book.json("pages/f1.json")["transcripts"]] == ["main.txt"]


def test_results_below_the_input_folder_are_no_input(book):
    book.write(2)
    for output in ("pages/aligned", "pages/aligned", "out"):
        assert "2 aligned, 0 unmatched, 0 failed" in book.run(f"pages -t editions -o {output}")


def test_linked_folders_are_followed_once(book):
    book.write(2)
    Path("library").mkdir()
    Path("library/codex").symlink_to("../pages")
    Path("pages/up").symlink_to("../library")
    book.run("library -t editions -o out")
    assert book.results() == ["codex/f1.xml", "codex/f2.xml"]


def test_a_document_that_is_no_transcript_is_not_left_out_in_silence(book):
    book.write(1).put("editions/psalter.odt", "PK")
    assert "editions/psalter.odt: left out" in book.run()


def test_a_shell_star_may_name_images_and_mets(book):
    book.write(1).put("pages/METS.xml", "<mets/>")
    book.put("pages/f1.png", picture(book.pages[0]))
    book.run("pages/METS.xml pages/f1.png pages/f1.xml -t editions -o out")
    assert book.results() == ["f1.xml"]


def test_images_in_a_zip_or_a_folder_of_their_own_are_used(book):
    book.write(2)
    with zipfile.ZipFile("export.zip", "w", zipfile.ZIP_DEFLATED) as export:
        export.writestr("doc/METS.xml", "<mets/>")
        for n, lines in enumerate(book.pages, 1):
            export.writestr(f"doc/f{n}.xml", alto(lines, image=f"scan{n}.png"))
            export.writestr(f"doc/scan{n}.png", picture(lines))
            book.put(f"pages/f{n}.xml", alto(lines, image=f"scan{n}.png"))
            book.put(f"scans/scan{n}.png", picture(lines))
    assert "no page image" not in book.run("export.zip -t editions -o out --format json")
    assert "no page image" not in book.run("pages -t editions -o given --format json --images scans")
    assert "no page image" not in book.run("export.zip -t editions -o bare --format json --no-image")
    book.run("pages/f2.xml -t editions -o alone.json --image scans/scan2.png")
    zipped, given, bare = (book.json(f"{folder}/f2.json") for folder in ("out", "given", "bare"))
    assert zipped["words"] == given["words"] == book.json("alone.json")["words"] != bare["words"]
    assert (zipped["pages"][0]["source"], zipped["pages"][0]["image"]) == (
        "../export.zip/doc/f2.xml",
        "scan2.png",
    )
    assert given["pages"][0]["image"] == "../scans/scan2.png"


def test_a_page_never_takes_the_image_of_another_manuscript_in_the_zip(book):
    book.write(2)
    with zipfile.ZipFile("export.zip", "w") as export:
        export.writestr("a/1.xml", alto(book.pages[0]))
        export.writestr("a/1.png", picture(book.pages[0][:3]))
        export.writestr("b/1.xml", alto(book.pages[1]))
    said = book.run("export.zip -t editions -o out", status=1)
    assert "export.zip/a/1.xml: the image" in said
    assert book.results() == ["b/1.xml"]


def test_files_of_several_pages(book):
    book.write(3, rate=0).put("volume.xml", alto(book.pages[0], [], book.pages[1]))
    book.run("volume.xml -t editions -o one/whole.json")
    assert [len(page["lines"]) for page in book.json("one/whole.json")["pages"]] == [12, 0, 12]
    book.run("volume.xml -t editions -o joined/ --format json")
    assert Path("joined/volume.json").read_bytes() == Path("one/whole.json").read_bytes()
    assert "give a folder" in book.run("volume.xml -t editions -o one.xml --format page", status=2)
    book.run("volume.xml pages/f3.xml -t editions -o out --format page")
    assert book.results() == ["f3.xml", "volume-0001.xml", "volume-0002.xml", "volume-0003.xml"]
    assert [line.text for line in ga.read_result("out/volume-0003.xml").pages[0].lines] == book.pages[1]


def test_canvases_are_numbered_through_the_batch(book):
    book.write(10).run("pages -t editions -o out --format iiif --canvas https://example.org/c/{page}")
    assert book.json("out/f10.json")["items"][0]["target"]["source"] == "https://example.org/c/10"
    assert "{page}" in book.run(
        "pages -t editions -o o --format iiif --canvas https://example.org/c", status=2
    )


def test_rodan_means_syllables_unless_told_otherwise(book):
    book.write(1).run("pages/f1.xml -t editions -o a.json --format rodan")
    book.run("pages/f1.xml -t editions -o b.json --format rodan --unit word")
    assert len(book.json("a.json")["syl_boxes"]) > len(book.json("b.json")["syl_boxes"])


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ("pages/f1.xml -o pages/f1.xml", "an input"),
        ("pages/f1.xml -o link.xml", "an input"),
        ("pages/f1.xml -o editions/main.txt --overwrite-input", "a transcript"),
        ("pages/f1.xml -o pages/f1.png --overwrite-input", "a page image"),
        ("pages/f1.xml -o spelling.txt --spelling spelling.txt", "is an input"),
        ("pages -o pages", "an input"),
        ("pages -o editions --format ppocrlabel --overwrite-input", "a transcript"),
        ("pages -o editions/main.txt", "not a folder"),
        ("pages -o out --image pages/f1.png", "--image"),
        ("pages -o out --canvas https://example.org/{page}", "--format iiif"),
    ],
)
def test_a_wrong_call_changes_nothing(book, arguments, kind):
    book.write(2).put("editions/f2.txt", "some other text")
    book.put("pages/f1.png", picture(book.pages[0]))
    book.put("spelling.txt", "[equivalences]\nk = c")
    Path("link.xml").symlink_to("pages/f1.xml")
    before = book.files(".")
    said = book.run(f"{arguments} -t editions", status=2)
    assert kind in said and said.count("\n") == 1
    assert book.files(".") == before and not Path("out").exists()


def test_inputs_are_replaced_if_asked_and_only_once(book):
    book.write(2).run("pages/f1.xml -t editions -o pages/f1.xml --overwrite-input")
    book.run("pages -t editions -o pages --overwrite-input")
    assert [line.text for line in ga.read_result("pages/f2.xml").pages[0].lines] == book.pages[1]
    assert "2 up to date" in book.run("pages -t editions -o pages --overwrite-input")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("gone.xml -t editions -o out.json", "gone.xml"),
        ("empty.xml -t editions -o out.json", "empty.xml"),
        ("broken.xml -t editions -o out.json", "broken.xml"),
        ("blank.xml -t editions -o out.json", "blank.xml"),
        ("broken.zip -t editions -o out", "broken.zip"),
        ("nothing -t editions -o out", "nothing"),
        ("editions -t editions -o out", "editions"),
        ("pages/*.hocr -t editions -o out", "pages/*.hocr"),
        ("pages -t gone.txt -o out", "gone.txt"),
        ("pages -t empty.xml -o out", "empty.xml"),
        ("pages -t nothing -o out", "nothing"),
        ("pages -t editions -o out --images gone", "gone"),
        ("pages -t editions -o empty.xml/out", "empty.xml/out"),
        ("pages/f1.xml -t editions -o out.json --image broken.xml", "broken.xml"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(book, arguments, named):
    book.write(1).put("empty.xml", "")
    book.put("broken.xml", alto(book.pages[0])[:900])
    book.put("broken.zip", "PK\3\4 and no more")
    book.put("blank.xml", alto([]))
    Path("nothing").mkdir()
    said = book.run(arguments, status=1)
    assert said.startswith(f"Error: {named}") and said.count("\n") == 1
    assert not list(Path().glob("out*"))


def test_bad_pages_are_reported_and_the_rest_go_on(book):
    book.write(5).put("pages/f2.xml", alto(book.pages[1])[:900])
    book.put("pages/f3.xml", "")
    book.put("pages/f4.png", "no image")
    said = book.run("pages gone.xml -t editions -o out -j 2", status=1)
    errors = sorted(line.split(": ")[1] for line in said.splitlines() if line.startswith("Error"))
    assert errors == ["gone.xml", "pages/f2.xml", "pages/f3.xml", "pages/f4.xml"]
    assert book.results() == ["f1.xml", "f5.xml"]
    assert sources(book)[:4] == errors


def test_a_transcript_that_does_not_belong_is_refused(book):
    book.write(2).put("wrong.txt", prose(2000, seed=3))
    assert "nothing in wrong.txt matches" in book.run("pages/f1.xml -t wrong.txt -o out.json", status=3)
    assert book.json("out.json")["words"] == []
    assert "nothing in wrong.txt matches" in book.run("pages -t wrong.txt -o out", status=3)
    assert book.results() == ["f1.xml", "f2.xml"]


def test_names_that_are_no_text(book):
    book.write(1).put(os.fsdecode(b"pages/caf\xe9\x1b[2J.xml"), alto(book.pages[0]))
    assert "\x1b" not in book.run()
    assert "2 up to date" in book.run()
