"""What a hand costs, beside kraken reading the same lines: `python benchmarks/hand_speed.py`.

All times are CPU time in this process, so start-up is left out. Both sides decode the images.
"""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from cases import CASES, SHARED, cases
from clock import timed
from kraken.configs import RecognitionInferenceConfig
from kraken.lib.xml import XMLPage
from kraken.tasks import RecognitionTaskModel
from PIL import Image
from table import print_head, print_row

import glyphalign as ga

HANDS = SHARED / "hands"
GREEK = [case for case in cases("volume", HANDS) if case["set"] == "greek/lines"]
# The hand for the further pages is learnt from so many.
LEARNT = 4
UNMATCHED_PAGES = 400


def recognise(model: RecognitionTaskModel) -> None:
    config = RecognitionInferenceConfig(num_line_workers=0, num_threads=1)
    for case in GREEK:
        list(
            model.predict(
                Image.open(HANDS / case["image"]), XMLPage(HANDS / case["ocr"]).to_container(), config
            )
        )


def align(chosen: slice, options: ga.Options) -> None:
    pages = [ga.read_page(HANDS / case["ocr"]) for case in GREEK[chosen]]
    images = [HANDS / case["image"] for case in GREEK[chosen]]
    text = ga.read_transcript(HANDS / GREEK[0]["transcript"])
    for result in ga.align_each(pages, text, images, options=options, threads=1):
        assert result.words


def match_nothing(options: ga.Options) -> None:
    """Well-read German pages against an English novel."""
    german = [case for case in cases("page") if case["set"] == "fraktur/tesseract"]
    run = (german * UNMATCHED_PAGES)[:UNMATCHED_PAGES]
    pages, images = (
        (ga.read_page(CASES / case["ocr"]) for case in run),
        (CASES / case["image"] for case in run),
    )
    text = ga.read_transcript(SHARED / "texts/huck/truth.txt")
    for result in ga.align_each(pages, text, images, options=options, threads=1):
        assert not result.words


def main() -> None:
    warnings.simplefilter("ignore")
    model = RecognitionTaskModel.load_model(SHARED / "models/catmus-print-tiny.mlmodel")
    reading = timed(lambda: recognise(model), runs=2).cpu / len(GREEK)
    learning = timed(lambda: align(slice(None), ga.Options()), runs=2).cpu / len(GREEK)
    with TemporaryDirectory() as folder:
        align(slice(LEARNT), ga.Options(save_hand=(path := Path(folder, "hand.json"))))
        known = ga.Options(hands=ga.read_hands(path), learn_hand="never")
    further = timed(lambda: align(slice(LEARNT, None), known), runs=2).cpu / (len(GREEK) - LEARNT)
    print_head("Greek volume", "Seconds a page", "Of kraken's")
    for name, seconds in [
        ("kraken reads it with `catmus-print-tiny`", reading),
        ("Learning the hand and aligning", learning),
        ("Further pages of a learnt hand", further),
    ]:
        print_row(name, f"{seconds:.2f}", f"{seconds / reading:.2f}")
    added = (
        timed(lambda: match_nothing(ga.Options())).cpu
        - timed(lambda: match_nothing(ga.Options(learn_hand="never"))).cpu
    )
    print(f"\nTrying hands adds {added:.0f} s to {UNMATCHED_PAGES} well-read pages that match nothing.")


if __name__ == "__main__":
    main()
