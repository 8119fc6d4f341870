import shutil

import pytest
from command_line import run
from PIL import ExifTags, Image

import glyphalign as ga

pytestmark = pytest.mark.usefixtures("folder")


def run_review(*arguments, status=0):
    return run("review", *arguments, "-o", "site", status=status)


def parts(tmp_path):
    return sorted(path.name for path in (tmp_path / "site/glyphalign-review").iterdir())


def test_a_folder_is_read_in_natural_order_without_its_other_files(make_result, tmp_path):
    for number in 10, 9:
        make_result([f"word{number}"], name=f"f{number}.xml").write(tmp_path / f"results/f{number}.json")
    (tmp_path / "results/settings.json").write_text('{"format": "other"}')
    run_review("results")
    assert "word9" in (tmp_path / "site/glyphalign-review/1.js").read_text()
    assert parts(tmp_path) == ["1.js", "1.png", "2.js", "2.png", "search.js"]


def test_a_bad_result_is_named_and_the_rest_are_written(make_result, tmp_path):
    make_result(["a"]).write(tmp_path / "good.json")
    (tmp_path / "cut.json").write_bytes((tmp_path / "good.json").read_bytes()[:200])
    assert run_review("cut.json", "good.json", status=1).startswith("Error: cut.json: ")
    assert parts(tmp_path) == ["1.js", "1.png", "search.js"]


@pytest.mark.parametrize("name", ["missing.json", "empty"])
def test_nothing_to_review_is_one_line_and_no_output(tmp_path, name):
    (tmp_path / "empty").mkdir()
    assert [line.split(": ")[:2] for line in run_review(name, status=1).splitlines()] == [["Error", name]]
    assert not (tmp_path / "site").exists()


def test_only_an_earlier_review_is_replaced(make_result, tmp_path):
    ga.write_review(make_result(["a"], ["b"]), tmp_path / "site")
    (tmp_path / "site/glyphalign-review/notes.txt").write_text("mine")
    make_result(["c"]).write(tmp_path / "one.json")
    run_review("one.json")
    assert parts(tmp_path) == ["1.js", "1.png", "notes.txt", "search.js"]

    (tmp_path / "site/index.html").write_text("my home page")
    assert "is not a review page" in run_review("one.json", status=1)
    assert (tmp_path / "site/index.html").read_text() == "my home page"


def test_images_are_taken_from_the_folder_given(make_result, tmp_path):
    make_result(["a"]).write(tmp_path / "one.json")
    (tmp_path / "scans").mkdir()
    (tmp_path / "p1.png").rename(tmp_path / "scans/p1.png")
    assert "p1.png was not found" in run_review("one.json")
    assert "Note" not in run_review("one.json", "--images", "scans")
    assert "1.png" in parts(tmp_path)


def test_the_review_names_no_folder_of_this_machine(make_result, tmp_path):
    result = make_result(["a"])
    result.transcripts[0].source = str(tmp_path / "edition.txt")
    index = ga.write_review(result, tmp_path / "site")
    assert "edition.txt" in index.read_text("utf-8")
    assert not any(tmp_path.name.encode() in path.read_bytes() for path in index.parent.rglob("[!.]*.*"))


def test_pages_that_share_a_tiff_each_get_their_own_frame(make_result, tmp_path):
    result = make_result(["a"], ["b"], ["c"], name="book.hocr")
    first, second = (Image.new("L", (160, 120), grey) for grey in (50, 200))
    first.save(tmp_path / "book.tif", save_all=True, append_images=[second])
    for page in result.pages:
        page.image = "book.tif"
    with pytest.warns(ga.GlyphalignWarning, match="page 3: no more images"):
        ga.write_review(result, tmp_path / "site")
    assert [Image.open(tmp_path / f"site/glyphalign-review/{n}.png").getpixel((0, 0)) for n in (1, 2)] == [
        50,
        200,
    ]
    assert result.draw(1).getpixel((0, 0)) == (200, 200, 200)


def test_a_photograph_is_turned_upright_and_loses_its_metadata(make_result, tmp_path):
    result, exif = make_result(["a"]), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.linear_gradient("L").resize((120, 160)).save(tmp_path / "photo.jpg", exif=exif)
    result.pages[0].image = "photo.jpg"
    ga.write_review(result, tmp_path / "site")
    copy = Image.open(tmp_path / "site/glyphalign-review/1.jpeg")
    assert (copy.size, dict(copy.getexif())) == ((160, 120), {})


@pytest.mark.parametrize("format", ["alto", "page", "hocr"])
def test_aligned_markup_is_reviewed_once_and_plain_ocr_is_passed_over(example_result, tmp_path, format):
    example_result.write(tmp_path / "a.xml", format)
    example_result.write(tmp_path / "b.xml", format)
    example_result.write(tmp_path / "b.json")
    shutil.copy(example_result.pages[0].source, tmp_path / "raw.xml")
    for _ in "the first run", "one that meets the first review":
        run_review(".")
        assert [name for name in parts(tmp_path) if name.endswith(".js")] == ["1.js", "2.js", "search.js"]
    assert '"text":"tenebrae"' in (tmp_path / "site/glyphalign-review/1.js").read_text("utf-8")
