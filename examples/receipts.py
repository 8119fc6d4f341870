"""Find fields on receipts with `glyphalign.find`.

    python examples/receipts.py FOLDER [OUT]

FOLDER holds images, each with a JSON file of its true fields, such as {"company": ..., "total": "9.00"}.
Tesseract reads an image unless an .hocr file lies beside it. OUT gets the images with the fields framed.
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from PIL import ImageDraw

import glyphalign as ga
from glyphalign.files.image import open_image
from glyphalign.formats import IMAGE_SUFFIXES

COMPANY_LABELS = ("sdn bhd", "ltd", "gmbh", "company", "enterprise", "restaurant")
OTHER_TOTALS = ("subtotal", "sub total", "excluding", "quantity", "qty", "tax total", "total tax")
AMOUNT = re.compile(r"(\d+) ?[., ] ?(\d\d)(?!\d)")
HEAD_LINES = 6  # the shop's name is among these


def recognise(image: Path) -> ga.Page:
    if image.with_suffix(".hocr").exists():
        return ga.read_page(image.with_suffix(".hocr"))
    if not shutil.which("tesseract"):
        sys.exit("Tesseract is not installed; on Debian: apt-get install tesseract-ocr")
    call = ["tesseract", str(image.absolute()), "-", "--psm", "4", "hocr"]  # 4: one column
    return ga.read_page(image, subprocess.run(call, capture_output=True, check=True).stdout)


def lines_with(labels: tuple[str, ...], page: ga.Page) -> set[str]:
    """The IDs of the lines that hold one of the labels, misread or not."""
    hits = [hit for label in labels for hit in ga.find(label, page, whole_words=True)]
    return {hit.regions[0][0] for hit in hits if len(hit.regions) == 1}


def shop_name(page: ga.Page) -> str:
    """The first line with a firm's label, or else the first that is mostly letters."""
    head = [line for line in page.lines if line.text][:HEAD_LINES]
    labelled = lines_with(COMPANY_LABELS, page)
    named = [line for line in head if line.id in labelled]
    wordy = [line for line in head if sum(map(str.isalpha, line.text)) > max(7, 0.7 * len(line.text))]
    return next((line.text for line in named + wordy), "")


def total(page: ga.Page) -> str:
    """The largest amount on a line that says `total`, and not `subtotal` or the like."""
    labelled = lines_with(("total",), page) - lines_with(OTHER_TOTALS, page)
    amounts = [
        ".".join(parts) for x in page.lines if x.id in labelled for parts in AMOUNT.findall(x.text)[-1:]
    ]
    return max(amounts, key=float, default="")


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    folder, out = Path(sys.argv[1]), Path(sys.argv[2] if len(sys.argv) > 2 else "out/receipts")
    out.mkdir(parents=True, exist_ok=True)
    readings = defaultdict(list)
    for path in sorted(x for x in folder.iterdir() if x.suffix.lower() in IMAGE_SUFFIXES):
        fields = json.loads(path.with_suffix(".json").read_bytes())
        page, image = recognise(path), open_image(path).convert("RGB")
        for name, value in fields.items():
            # The value is known to be there, so the best hit will do even if it is a poor one.
            best = ga.find(value, page, min_score=0.5)[:1]
            readings[name, "placed by its value"].append((value, best[0].reading if best else ""))
            for _, box in best[0].regions if best else ():
                ImageDraw.Draw(image).rectangle(box, outline="red", width=2)
        image.save(out / f"{path.stem}.fields.png")
        readings["company", "read by its label"].append((fields["company"], shop_name(page)))
        readings["total", "read by its label"].append((re.sub(r"[^\d.]", "", fields["total"]), total(page)))

    print("| Field | How | Found | Exactly right | CER |\n|---|---|--:|--:|--:|")
    for (name, how), pairs in readings.items():
        scores = ga.evaluate_texts(pairs, ignore_case=True)
        found = sum(bool(reading) for _, reading in pairs)
        print(f"| {name} | {how} | {found} of {len(pairs)} | {scores.right_lines} | {scores.cer:.1%} |")


if __name__ == "__main__":
    main()
