import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from batch.made_up_book import alto, misread, paginate, prose
from command_line import installed, run


class Book:
    """In the working directory: `pages/f1.xml` and so on, and their text in `editions/`."""

    call = "pages -t editions -o out --format json"

    def write(self, count=12, rate=0.1):
        self.text = prose(80 * count + 2000, seed=1)
        self.pages = paginate(self.text)[:count]
        self.put("editions/main.txt", self.text)
        self.put("editions/other.txt", prose(3000, seed=2))
        for number, lines in enumerate(self.pages, 1):
            self.put(f"pages/f{number}.xml", alto(misread(lines, rate, number)))
        return self

    def put(self, name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def run(self, arguments=call, status=0):
        """Returns what it said."""
        words = arguments.split() if isinstance(arguments, str) else arguments
        return run("align", "-j", "1", *words, status=status)

    def start(self, *options, **how):
        """The usual call, in a process of its own."""
        return subprocess.Popen([installed("glyphalign"), "align", *self.call.split(), *options], **how)

    def json(self, name):
        return json.loads(Path(name).read_bytes())

    def lines(self, name):
        return [line["text"] for line in self.json(name)["pages"][0]["lines"]]

    def files(self, folder="out"):
        """The content of each visible file."""
        found = [path.relative_to(folder) for path in Path(folder).rglob("*") if path.is_file()]
        return {
            path.as_posix(): (folder / path).read_bytes() for path in found if path.parts[0] != ".glyphalign"
        }

    def results(self, folder="out"):
        return sorted(name for name in self.files(folder) if not name.startswith("summary"))

    def rewritten(self, call=call):
        """The results that a run writes."""
        before = {name: Path("out", name).stat().st_ino for name in self.results()}
        # Held open, so that no inode is used twice.
        with ExitStack() as held:
            for name in before:
                held.enter_context(Path("out", name).open())
            self.run(call)
            return [name for name in self.results() if Path("out", name).stat().st_ino != before.get(name)]

    def assert_as_if_fresh(self, call=call):
        self.run(call.replace("-o out", "-o fresh"))
        assert self.files("out") == self.files("fresh")


@pytest.fixture
def book(folder):
    return Book()
