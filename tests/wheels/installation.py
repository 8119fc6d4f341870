"""A user's new environment, and the example's job in it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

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
        for name in "page.jpg", "ocr.xml", "transcript.txt", "model.safetensors":
            shutil.copy(CHECKOUT / "examples" / name, folder)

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
        self.assert_words_are_on_their_ink("page.json")
        self.run("glyphalign", "review", "page.json", "-o", "review")
        assert (self.folder / "review/index.html").is_file()
        assert any(b"principio" in script.read_bytes() for script in self.folder.glob("review/**/*.js"))

    def assert_words_are_on_their_ink(self, name):
        words = json.loads((self.folder / name).read_bytes())["words"]
        truth = json.loads((CHECKOUT / "examples/truth.json").read_bytes())
        assert [word["text"] for word in words] == [true["text"] for true in truth]
        missed = [
            word["text"]
            for word, true in zip(words, truth, strict=True)
            if not any(_overlap(region["box"], true["pieces"][0]["box"]) > 0.5 for region in word["regions"])
        ]
        assert len(missed) <= 0.05 * len(truth), missed


def _overlap(a, b):
    """Intersection over union of two boxes."""
    both = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    return both / (sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)) - both)
