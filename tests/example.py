"""The project's example page, and the renderer's record of where it wrote each word.

The checks of the wheels use this too, so it imports the standard library alone.
"""

import json
import shutil
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
TRUTH = json.loads((EXAMPLES / "truth.json").read_bytes())


def copy_example(folder):
    """The files that a user would have."""
    for name in "page.jpg", "ocr.xml", "transcript.txt", "model.safetensors":
        shutil.copy(EXAMPLES / name, folder)


def _overlap(a, b):
    """Intersection over union of two boxes."""
    both = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    return both / (sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)) - both)


def assert_words_are_on_their_ink(result):
    """Every piece of every word, in a result as JSON. A half is the usual bar for the overlap."""
    words = json.loads(result)["words"]
    found = [(word["text"], len(word["regions"])) for word in words]
    assert found == [(true["text"], len(true["pieces"])) for true in TRUTH]
    off = [
        (word["text"], region["box"], piece["box"])
        for word, true in zip(words, TRUTH, strict=True)
        for region, piece in zip(word["regions"], true["pieces"], strict=True)
        if _overlap(region["box"], piece["box"]) <= 0.5
    ]
    assert not off, off


def share_on_their_ink(result):
    """Of all pieces of words, those that have a region of the same word over them."""
    given = [
        (word["text"], region["box"]) for word in json.loads(result)["words"] for region in word["regions"]
    ]
    true = [(word["text"], piece["box"]) for word in TRUTH for piece in word["pieces"]]
    return sum(any(a == b and _overlap(x, y) > 0.5 for b, y in given) for a, x in true) / len(true)
