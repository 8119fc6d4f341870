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
        self.writes_left, self.last = None, Path("a/f1.xml")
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
        """Mostly on the file that was touched last, or its folder: that is where work can be lost."""
        choose = self.chance.choice
        target = self.last = choose([self.last] * 3 + [Path(choose(FOLDERS), choose(NAMES))])
        source = choose([target, target, Path(choose(FOLDERS), target.name)])
        files = choose([[source.parent, "-o", f"{target.parent}/"], [source, "-o", target]])
        format = choose([[], ["--format", choose(OUTPUT_FORMATS)], []])
        text = ["-t", choose(["text.txt"] * 5 + ["wrong.txt"])]
        overwrite = choose([[]] + [["--overwrite-input"]] * 5)
        align = ["align", *files, *text, *format, *overwrite, "-j1", "--no-image"]
        review = ["review", source.parent, "-o", choose(["site", target.parent])]
        return choose([align] * 8 + [review, ["correct", *files, "--model", "model.json"]])

    def run(self):
        self.writes_left = self.chance.choice([None, None, None, self.chance.randrange(12)])
        done = invoke(*(call := self.command()))
        assert done.exit_code in (0, 1, 2, 3, 137) and "internal error" not in done.output, call

    def edit(self):
        """Changes a word or adds a note, perhaps in an editor that drops our metadata."""
        others = [path for path in visible_files() if path.parent != Path() and path.name[-1] != "~"]
        path = self.chance.choice(others + [self.last] * 2 * len(others) * self.last.is_file())
        content, mark, before = path.read_bytes(), b"mine%04d" % next(self.marks), all_ocr()
        if self.chance.random() < 0.5 and b"mine" not in content:
            content = re.sub(rb"<Processing .*</Processing>", b"", content, flags=re.DOTALL)
        edited = re.sub(rb'(CONTENT="|"text":"|<Unicode>|"transcription":")', rb"\1" + mark, content, count=1)
        path.write_bytes(edited if edited != content else content + b"<!-- %s -->" % mark)
        self.edits.append(mark)
        # What the user's own edit changes is not lost by us. Its mark stands in for it.
        after = all_ocr()
        self.pages = [lines for lines in self.pages if lines in after or lines not in before]

    def mend_transcript(self):
        words = Path("text.txt").read_text().split()
        words[self.chance.randrange(40)] += "x"
        Path("text.txt").write_text(" ".join(words))

    def assert_nothing_is_lost(self):
        everything, found = b"".join(path.read_bytes() for path in visible_files()), all_ocr()
        assert [mark for mark in self.edits if mark not in everything] == []
        assert [lines for lines in self.pages if lines not in found] == []


def visible_files():
    return sorted(path for path in Path().rglob("*") if path.is_file() and "/." not in f"/{path.as_posix()}")


def all_ocr():
    pages = []
    for path in visible_files():
        with suppress(ga.InputError):
            pages += ([line.text for line in page.lines] for page in ga.read_pages(path))
    return pages


@pytest.mark.parametrize("seed", range(60))
def test_every_input_and_every_edit_can_still_be_found(folder, monkeypatch, seed):
    user = User(seed, monkeypatch)
    for _ in range(12):
        user.chance.choice([user.run] * 6 + [user.edit] * 2 + [user.mend_transcript])()
    user.assert_nothing_is_lost()
