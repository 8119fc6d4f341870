import json
import sys
from pathlib import Path

import pytest
from batch.made_up_book import alto, misread, paginate, prose
from click.testing import CliRunner

from glyphalign.cli import main


class Book:
    """In the working directory: `pages/f1.xml` and so on, and their text in `editions/`."""

    command = (sys.executable, "-c", "from glyphalign.cli import main; main()", "align")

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

    def run(self, arguments="pages -t editions -o out --format json", status=0):
        """Returns what it said."""
        words = arguments.split() if isinstance(arguments, str) else arguments
        done = CliRunner().invoke(main, ["align", "-j", "1", *words], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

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


@pytest.fixture
def book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Book()
