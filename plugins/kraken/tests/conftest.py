import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from shapely import Polygon, box

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with a copy of the example."""
    for name in "page.jpg", "ocr.xml", "transcript.txt", "model.safetensors":
        shutil.copy(EXAMPLES / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def kraken(folder):
    """Run the installed `kraken` and check its exit status. Gives what it printed."""

    def run(arguments, status=0):
        command = [shutil.which("kraken", path=Path(sys.executable).parent), *arguments.split()]
        environment = os.environ | {"OMP_NUM_THREADS": "1", "COLUMNS": "200"}
        done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=600)
        printed = done.stdout + done.stderr
        assert done.returncode == status, printed
        assert "Traceback" not in printed
        return printed

    return run


@pytest.fixture(scope="session")
def assert_example_is_aligned():
    """Check a result against the renderer's record of where it wrote each word."""
    truth = json.loads((EXAMPLES / "truth.json").read_text("utf-8"))

    def is_on(word, true):
        inks = [box(*piece["box"]) for piece in true["pieces"]]
        return len(inks) == len(word.regions) and all(
            Polygon(region.polygon).intersection(ink).area > 0.5 * ink.area
            and Polygon(region.polygon).area < 4 * ink.area
            for region, ink in zip(word.regions, inks, strict=True)
        )

    def check(result):
        assert [word.text for word in result.words] == [word["text"] for word in truth]
        missed = [word.text for word, true in zip(result.words, truth, strict=True) if not is_on(word, true)]
        assert len(missed) <= 0.05 * len(truth), missed
        assert result.pages[0].lines[0].status == "unmatched"  # the rubric

    return check
