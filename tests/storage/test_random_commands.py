"""Whatever a user runs, edits and kills in a folder, every input and every edit can still be found."""

import random
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from batch.made_up_book import alto, broken, misread, prose
from command_line import invoke

import glyphalign as ga
from glyphalign.formats import OUTPUT_FORMATS

TEXT = prose(900, seed=1)
FOLDERS = ["a", "b", "out"]
NAMES = ["f1.xml", "f2.xml", "f1.json"]

pytestmark = pytest.mark.filterwarnings("ignore::glyphalign.GlyphalignWarning")


class Killed(SystemExit):
    """Like `kill -9`, it lets nothing more reach a file of the user's."""


class User:
    def __init__(self, seed, monkeypatch):
        self.chance, self.marks, self.edits = random.Random(seed), count(), []
        self.writes_left = None
        pages = [misread(lines[:6] + lines[-1:], 0.05, n) for n, lines in enumerate(broken(TEXT, 4, "")[0])]
        self.pages = [[" ".join(line.split()) for line in lines] for lines in pages]
        for name, lines in zip(["a/f1.xml", "a/f2.xml", "b/f1.xml", "b/f2.xml"], pages, strict=True):
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(alto(lines))
        Path("text.txt").write_text(TEXT)
        Path("wrong.txt").write_text(prose(200, seed=9))
        ga.learn([("red wine", "red wlne")]).write("model.json")
        rename = Path.replace

        def mortal_rename(path, target):
            self._may_die()
            rename(path, target)
            self._may_die()

        monkeypatch.setattr(Path, "replace", mortal_rename)

    def _may_die(self):
        if self.writes_left == 0:
            raise Killed(137)
        self.writes_left = self.writes_left and self.writes_left - 1

    def command(self):
        choose = self.chance.choice
        source, target = choose(FOLDERS), choose(FOLDERS)
        name = choose(NAMES)
        files = choose(
            [[source, "-o", f"{target}/"], [f"{source}/{name}", "-o", f"{target}/{choose([name, *NAMES])}"]]
        )
        format = choose([[], [], ["--format", choose(OUTPUT_FORMATS)]])
        text = ["-t", choose(["text.txt"] * 4 + ["wrong.txt"])]
        align = ["align", *files, *text, *format, "-j1", "--no-image", *choose([[], ["--overwrite-input"]])]
        others = [
            ["review", source, "-o", choose(["site", target])],
            ["correct", *files, "--model", "model.json"],
        ]
        return choose([align] * 6 + others)

    def run(self):
        self.writes_left = self.chance.choice([None, None, self.chance.randrange(12)])
        done = invoke(*(call := self.command()))
        assert done.exit_code in (0, 1, 2, 3, 137) and "internal error" not in done.output, call

    def edit(self):
        """Changes a word, adds a note, or saves through an editor that drops our metadata."""
        path = self.chance.choice([p for p in visible_files() if p.parent != Path() and p.name[-1] != "~"])
        content, mark = path.read_bytes(), b"mine%04d" % next(self.marks)
        if self.chance.random() < 0.3 and b"mine" not in content and b"ALTERNATIVE" in content:
            content = re.sub(rb"<Processing .*</Processing>", b"", content, flags=re.DOTALL)
        edited = re.sub(rb'(CONTENT="|"text":"|<Unicode>|"transcription":")', rb"\1" + mark, content, count=1)
        if edited == content:
            edited = content + (b"<!-- %s -->" % mark)
        self.forget_ocr_in(path)
        path.write_bytes(edited)
        self.edits.append(mark)

    def forget_ocr_in(self, path):
        """What the user's own edit destroys is not lost by us. Its mark stands in for it."""
        elsewhere = [lines for other in visible_files() if other != path for lines in ocr_in(other)]
        self.pages = [lines for lines in self.pages if lines in elsewhere]

    def mend_transcript(self):
        words = Path("text.txt").read_text().split()
        words[self.chance.randrange(40)] += "x"
        Path("text.txt").write_text(" ".join(words))

    def assert_nothing_is_lost(self):
        files = visible_files()
        everything = b"".join(path.read_bytes() for path in files)
        assert [mark for mark in self.edits if mark not in everything] == []
        found = [lines for path in files for lines in ocr_in(path)]
        assert [lines for lines in self.pages if lines not in found] == []


def visible_files():
    return sorted(path for path in Path().rglob("*") if path.is_file() and "/." not in f"/{path.as_posix()}")


def ocr_in(path):
    with suppress(ga.InputError):
        return [[line.text for line in page.lines] for page in ga.read_pages(path)]
    return []


@pytest.mark.parametrize("seed", range(30))
def test_every_input_and_every_edit_can_still_be_found(folder, monkeypatch, seed):
    user = User(seed, monkeypatch)
    for _ in range(25):
        user.chance.choice([user.run] * 6 + [user.edit] * 2 + [user.mend_transcript])()
    user.assert_nothing_is_lost()
    assert len(visible_files()) > 7
