"""A file's name cannot steer the terminal."""

import unicodedata

import pytest
from command_line import run
from example import EXAMPLES
from tools.sheets import example_truth

import glyphalign as ga

# Resets the terminal, sets the window's title, and writes over the line. The last is the 8-bit `ESC [`.
NAME = "a\x1bc\x1b]0;title\x07\r\n\x9bz.xml"
SHOWN = "a c ]0;title    z.xml"
OCR, TEXT = EXAMPLES / "ocr.xml", EXAMPLES / "transcript.txt"

pytestmark = pytest.mark.usefixtures("folder")


def assert_named_harmlessly(said):
    assert SHOWN in said
    assert {character for character in said if unicodedata.category(character) == "Cc"} <= {"\n", "\t"}


@pytest.mark.parametrize("content", [None, "<alto><Layout>"], ids=["missing", "broken"])
@pytest.mark.parametrize(
    "arguments",
    [
        ("align", NAME, "-t", TEXT, "-o", "out.json"),
        ("align", NAME, OCR, "-t", TEXT, "-o", "out/"),
        ("align", OCR, "-t", NAME, "-o", "out.json"),
        ("correct", NAME, "--model", "model.json", "-o", "out.xml"),
        ("diff", NAME, TEXT),
        ("evaluate", "--truth", NAME, "--ocr", OCR),
        ("export", NAME, "-o", "out"),
        ("find", "lux", NAME),
        ("learn", "--truth", NAME, "--ocr", OCR, "-o", "out.json"),
        ("review", NAME, "-o", "out"),
        ("tune", "--truth", NAME, "--ocr", OCR, "-o", "out.json"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_in_an_error(folder, arguments, content):
    ga.learn([("red wine", "red wlne")]).write("model.json")
    if content:
        (folder / NAME).write_text(content)
    assert_named_harmlessly(run(*arguments, status=1))


def test_in_the_refusal_of_a_wrong_call(folder):
    (folder / NAME).write_bytes(OCR.read_bytes())
    assert_named_harmlessly(run("align", NAME, "-t", TEXT, "-o", NAME, status=2))


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("align", f"ocr/{NAME}", "-t", "other.txt", "-o", "out.json"), 3),
        (("find", "principio", "ocr"), 0),
        (("tune", "--truth", "truth", "--ocr", "ocr", "-o", "out.json", "--match=5", "--mismatch=-3"), 0),
    ],
    ids=["align", "find", "tune"],
)
def test_in_a_report(folder, arguments, status):
    for side, content in ("ocr", OCR.read_bytes()), ("truth", example_truth()):
        (folder / side).mkdir()
        for name in NAME, "b.xml":
            (folder / side / name).write_bytes(content)
    (folder / "other.txt").write_text("Gallia est omnis divisa in partes tres")
    assert_named_harmlessly(run(*arguments, status=status))
