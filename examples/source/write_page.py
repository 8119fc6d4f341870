"""Make `page.jpg` from `source/page.txt`, and `truth.json`: where each transcript word was written."""

from __future__ import annotations

import json
import re
from pathlib import Path

import numpy as np
from scribe import WrittenLine, write_page

EXAMPLES = Path(__file__).resolve().parents[1]


def word_truth(lines: list[WrittenLine], transcript: str) -> list[dict[str, object]]:
    """Pair the written words with the transcript's, one for one; a hyphen joins two pieces."""
    written: list[list[dict[str, object]]] = []
    broken = False
    for row, line in enumerate(lines):
        for text, box in [] if line.rubric else line.words:
            if not broken:
                written.append([])
            written[-1].append({"line": row, "written": text, "box": box})
            broken = text.endswith("-")
    return [
        {"text": word.group(), "start": word.start(), "end": word.end(), "pieces": pieces}
        for word, pieces in zip(re.finditer(r"\S+", transcript), written, strict=True)
    ]


def main() -> None:
    texts = (EXAMPLES / "source/page.txt").read_text("utf-8").splitlines()
    image, lines = write_page(texts, np.random.default_rng(1))
    image.save(EXAMPLES / "page.jpg", quality=85)
    words = word_truth(lines, (EXAMPLES / "transcript.txt").read_text("utf-8"))
    rows = ",\n".join(json.dumps(word, ensure_ascii=False) for word in words)
    (EXAMPLES / "truth.json").write_text(f"[\n{rows}\n]\n", "utf-8")


if __name__ == "__main__":
    main()
