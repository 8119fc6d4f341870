import json
from collections.abc import Iterator
from typing import Any

import click

import glyphalign as ga
from glyphalign.cli.options import encoding_option, pair_options


def _row(label: str, *cells: str | float) -> str:
    texts = (f"{x:.2%}" if isinstance(x, float) else f"{x:,}" if isinstance(x, int) else x for x in cells)
    return f"{label:<20}" + "".join(f"{text:>12}" for text in texts)


def _report(figures: dict[str, Any]) -> Iterator[str]:
    yield _row("", "in truth", "error rate", "precision", "recall")
    for name, rate in (("characters", "cer"), ("words", "wer")):
        own = figures[name]
        yield _row(name.capitalize(), own["truth"], figures[rate], own["precision"], own["recall"])
    yield ""
    yield _row("Character accuracy", figures["character_accuracy"])
    yield _row("Line accuracy", figures["line_accuracy"])
    if regions := figures["regions"]:
        yield ""
        yield _row("Word regions", "in truth", "overlap", "found", "clean", "stray")
        labels = {"box": "By box", "ink": "By ink", "aligned": "Aligned words"}
        yield from (_row(label, *regions[name].values()) for name, label in labels.items() if regions[name])
        yield _row("By box and text", regions["truth"], "", regions["found_with_text"])
        yield ""
        yield _row("CLEval", "precision", "recall", "H-mean")
        for name, own in regions["cleval"].items():
            yield _row(name.replace("_", " ").capitalize(), own["precision"], own["recall"], own["hmean"])
    if figures["confusions"]:
        yield ""
        yield "Commonest confusions, truth -> OCR"
        yield from (f"{x['count']:>8,}  {x['truth']!r} -> {x['ocr']!r}" for x in figures["confusions"])


@click.command("evaluate")
@pair_options
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option("--image", metavar="FILE", help="The page image, in place of the one that the files name.")
@click.option("--by-line", is_flag=True, help="Compare each line with the line of the same number only.")
@click.option("--ignore-case", is_flag=True, help="Capitals count as small letters.")
@click.option("--ignore-punctuation", is_flag=True, help="Leave punctuation out.")
@click.option("--confusions", type=click.IntRange(0), default=10, show_default=True, help="How many to list.")
@encoding_option
def command(
    truth: str,
    ocr: str,
    as_json: bool,
    confusions: int,
    image: str | None,
    encoding: str | None,
    **flags: bool,
) -> None:
    """Measure error rates, and word regions if the truth has them."""
    figures = ga.evaluate(truth, ocr, image=image, encoding=encoding, **flags).as_dict(confusions)
    click.echo(json.dumps(figures, indent=2) if as_json else "\n".join(_report(figures)))
