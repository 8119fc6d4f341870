"""A user's new environment, and the example's job in it."""

import os
import shutil
import subprocess
from pathlib import Path

from example import assert_words_are_on_their_ink, copy_example

CHECKOUT = Path(__file__).parents[2]
DIST = CHECKOUT / "dist"
ALIGN = "align", "ocr.xml", "-t", "transcript.txt", "-o", "page.json"


def built(pattern):
    files = list(DIST.glob(pattern))
    assert len(files) == 1, f"dist/ should hold one {pattern}: run `make wheels`"
    return files[0]


def wheel(name):
    return built(f"{name}-*.whl")


class Installation:
    def __init__(self, folder, python, *venv_options):
        self.folder = folder
        self.prefix = folder / "environment"
        self.scripts = self.prefix / ("Scripts" if os.name == "nt" else "bin")
        subprocess.run([python, "-m", "venv", *venv_options, self.prefix], check=True)
        copy_example(folder)

    def program(self, name):
        path = shutil.which(name, path=self.scripts)
        assert path, f"{name} was not installed"
        return path

    def run(self, name, *arguments, under=(), **variables):
        """Run one of the environment's programs, which must succeed. Gives what it printed."""
        inherited = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "GLYPHALIGN_SIMD")}
        done = subprocess.run(
            [*under, self.program(name), *arguments],
            cwd=self.folder,
            env=inherited | {"PYTHONUTF8": "1"} | variables,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def install_wheels(self, *wheels):
        """With nothing compiled, and no compiler on the PATH."""
        self.run("pip", "install", "--no-compile", "--only-binary=:all:", *wheels, PATH=str(self.scripts))

    def packages(self):
        return set(self.run("pip", "list", "--format=freeze").split())

    def assert_aligns_the_example(self):
        self.run("glyphalign", *ALIGN)
        assert_words_are_on_their_ink((self.folder / "page.json").read_bytes())
        self.run("glyphalign", "review", "page.json", "-o", "review")
        assert (self.folder / "review/index.html").is_file()
        assert any(b"principio" in script.read_bytes() for script in self.folder.glob("review/**/*.js"))
