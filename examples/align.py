"""Align the example page, and leave the result and a picture of it in `out/`."""

from pathlib import Path

import glyphalign as ga

examples = Path(__file__).parent
out = Path("out")
out.mkdir(exist_ok=True)

result = ga.align_page(ga.read_page(examples / "ocr.xml"), ga.read_transcript(examples / "transcript.txt"))
result.write(out / "page.json")
result.write(out / "page.xml")
result.draw().save(out / "regions.png")

for word in result.words[:7]:
    print(f"{word.text:<10} read as {word.ocr:<10} at", *(region.box for region in word.regions))
print(f"... {len(result.words)} words in all. Look at {out / 'regions.png'}")
