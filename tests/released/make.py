"""Write the files of this folder. See README.md."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from lxml import etree
from PIL import Image

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent), str(HERE.parents[1] / "plugins/escriptorium/tests")]
EXAMPLES = HERE.parents[1] / "examples"
PROJECT = Path("/tmp/project")
MARGIN, LEADING = 130, 72
# The example's lines on each page. The first has a rubric, a broken word, and one more line in its image.
# A word is broken between the second and the third.
PAGES = {"f1": slice(0, 4), "f2": slice(6, 8), "f3": slice(8, 10)}
SUFFIXES = {"alto": "xml", "page": "xml", "tei": "xml", "iiif": "json", "rodan": "json", "ppocrlabel": "txt"}


def glyphalign(command):
    subprocess.run(["glyphalign", *command.split()], check=True)


def cut_ocr(lines):
    root = etree.parse(EXAMPLES / "ocr.xml", etree.XMLParser(remove_blank_text=True)).getroot()
    others = root.findall(".//{*}TextLine")
    del others[lines]
    for element in others + root.findall(".//{*}Glyph/{*}Shape"):
        element.getparent().remove(element)
    return etree.tostring(root, encoding="utf-8")


def cut_image(first, end):
    """The example in black and white, blank except for these lines."""
    whole = Image.open(EXAMPLES / "page.jpg").convert("L").point(lambda grey: 255 * (grey > 130), "1")
    box = 0, MARGIN + LEADING * first, whole.width, MARGIN + LEADING * end
    image = Image.new("1", whole.size, 1)
    image.paste(whole.crop(box), box)
    return image


def align(format, unit="word"):
    name = f"results/{format}-{unit}.{SUFFIXES.get(format, format)}"
    canvas = "--canvas https://example.org/{stem}" if format == "iiif" else ""
    glyphalign(f"align pages/f1.xml -t transcript.txt -o {name} --format {format} --unit {unit} {canvas}")


def escriptorium_rows():
    from codex import SOURCE, add_example
    from stand_in import TOKEN, StandIn

    from glyphalign_escriptorium import align_document

    with StandIn() as server:
        add_example(server)
        text = Path("opening.txt")
        text.write_text(" ".join(Path("transcript.txt").read_text("utf-8").split()[:19]), "utf-8")
        align_document(server.url, token=TOKEN, document=1, layer=SOURCE, transcripts=text)
        text.unlink()
        keys = "line", "content", "graphs", "avg_confidence"
        return [{key: row[key] for key in keys} for row in server.rows_of("aligned")]


def write_project():
    import glyphalign as ga

    shutil.copy(EXAMPLES / "transcript.txt", ".")
    for name, lines in PAGES.items():
        Path(f"pages/{name}.xml").write_bytes(cut_ocr(lines).replace(b"page.jpg", f"{name}.png".encode()))
        cut_image(lines.start, lines.stop + (name == "f1")).save(f"pages/{name}.png")
    for format in "alto", "page", "hocr":
        for unit in "word", "syllable", "character":
            align(format, unit)
    for format in "json", "csv", "iiif", "tei", "ppocrlabel":
        align(format)
    for format in "json", "rodan":
        align(format, "syllable")
    for format in "alto", "csv":
        glyphalign(f"align pages -t transcript.txt -o run-{format} --format {format}")
    glyphalign(f"learn --truth {EXAMPLES}/source/page.txt --ocr {EXAMPLES}/ocr.xml -o model.json")
    gaps = {"skip_ocr": ga.Gap(-7, -3), "skip_transcript": ga.Gap(-5, -1)}
    scoring = ga.Scoring(match=7, mismatch=-5, substitutions={("u", "n"): 1, ("e", "c"): 2}, **gaps)
    ga.write_scoring(scoring, "scoring.json")
    glyphalign("correct pages/f1.xml --model model.json -o results/alto-corrected.xml")
    Path("escriptorium-rows.json").write_text(json.dumps(escriptorium_rows(), separators=",:") + "\n")


if __name__ == "__main__":
    (PROJECT / "pages").mkdir(parents=True)
    os.chdir(PROJECT)
    write_project()
    shutil.move(PROJECT, HERE / "project")
