"""Word beam search against the best path, with lexicons that lack the pages that are read.

python benchmarks/lexicon.py
"""

from __future__ import annotations

from typing import Any

from cases import CASES, SHARED, true_text, unbroken
from clock import timed
from kraken.configs import RecognitionInferenceConfig
from kraken.lib.ctc_decoder import greedy_decoder
from kraken.lib.xml import XMLPage
from kraken.tasks import RecognitionTaskModel
from PIL import Image
from table import print_head, print_row

import glyphalign as ga
from glyphalign_kraken.decoding import WordBeamSearch

WASHINGTON = ("gw-278", "gw-300", "gw-301", "gw-303")
SAINT_GALL = ("sg-004", "sg-005")
# The best of these counts.
RUNS = 3


def other_pages(book: str, pages: tuple[str, ...]) -> str:
    text = " ".join((CASES / f"transcripts/{book}.book.txt").read_text("utf-8").split())
    for own in (" ".join(true_text(page).split()) for page in pages):
        if text.count(own) != 1:
            raise ValueError("a page's text must be cut out of the lexicon")
        text = text.replace(own, "\n")
    return text


def read(model: Any, pages: tuple[str, ...], decoder: Any) -> tuple[ga.TextScores, float]:
    """The scores, and the least CPU time of recognition alone, without finding lines."""
    config = RecognitionInferenceConfig(decoder=decoder, num_line_workers=0, num_threads=1)
    inputs = [
        (
            Image.open(CASES / f"pages/{page}.jpg").copy(),
            XMLPage(CASES / f"pages/{page}.kraken.xml").to_container(),
        )
        for page in pages
    ]

    def recognise() -> list[str]:
        return ["\n".join(x.prediction for x in model.predict(*page, config)) for page in inputs]

    texts = timed(recognise, RUNS)
    return ga.evaluate_texts(zip(map(true_text, pages), map(unbroken, texts.outcome), strict=True)), texts.cpu


def main() -> None:
    novel = (SHARED / "texts/huck/truth.txt").read_text("utf-8")
    runs = [
        (
            "Washington",
            "washington",
            WASHINGTON,
            {"other letters": other_pages("washington", WASHINGTON), "a novel": novel},
        ),
        ("Saint Gall", "medieval-latin", SAINT_GALL, {"other pages": other_pages("saint-gall", SAINT_GALL)}),
    ]
    print_head("Pages", "Lexicon", "WER", "Cut", "CER", "Time", "Added", labels=2)
    for name, model_name, pages, texts in runs:
        model = RecognitionTaskModel.load_model(SHARED / f"models/{model_name}.safetensors")
        plain, plain_time = read(model, pages, greedy_decoder)
        print_row(
            name, "none (best path)", f"{plain.wer:.1%}", "", f"{plain.cer:.1%}", f"{plain_time:.2f} s", ""
        )
        for source, text in texts.items():
            decoder = WordBeamSearch(model.net.codec, ga.Lexicon.from_texts([text]))
            scores, seconds = read(model, pages, decoder)
            rates = f"{scores.wer:.1%}", f"{1 - scores.wer / plain.wer:.0%}", f"{scores.cer:.1%}"
            times = f"{seconds:.2f} s", f"{seconds / plain_time - 1:.0%}"
            print_row(name, f"{source}, {len(text.split()):,} words", *rates, *times)


if __name__ == "__main__":
    main()
