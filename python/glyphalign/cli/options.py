"""The options that several commands share, the plugins' among them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from glyphalign.storage.guard import Guard

_Command = Callable[..., Any]
_Decorator = Callable[[_Command], _Command]

encoding_option = click.option(
    "--encoding", metavar="NAME", help="Encoding of plain text and CSV that is not Unicode, such as cp1252."
)
spelling_option = click.option("--spelling", metavar="FILE", help="Your own equivalences and abbreviations.")
workers_option = click.option(
    "-j", "--workers", type=click.IntRange(1), metavar="N", help="Cores to use. Default: all."
)
canvas_option = click.option(
    "--canvas", metavar="URL", help="For IIIF, each page's canvas, with {stem} or {page} in it."
)
image_folder_option = click.option(
    "--images",
    type=click.Path(exists=True, file_okay=False),
    help="A folder with the page images, if they are not where the results say.",
)


def transcripts_option(*, required: bool = False, default: str = "") -> _Decorator:
    """Add `transcripts`. `default` tells the user what is taken without any."""
    text = "The correct text: a file, a folder or a glob. May be repeated."
    text += f" Default: {default}." if default else ""
    return click.option(
        "-t", "--transcript", "transcripts", metavar="PATH", multiple=True, required=required, help=text
    )


def with_options(command: _Command, options: Sequence[_Decorator]) -> _Command:
    """Add options, which `--help` then lists in this order."""
    for option in reversed(options):
        command = option(command)
    return command


def pair_options(command: _Command) -> _Command:
    """Add `truth` and `ocr`."""
    truth = click.option("--truth", metavar="PATH", required=True, help="The truth: a file, folder or glob.")
    ocr = click.option(
        "--ocr", metavar="PATH", required=True, help="The OCR. Files are paired by their stems."
    )
    return with_options(command, [truth, ocr])


_TRANSCRIPT_OPTIONS = [
    encoding_option,
    click.option(
        "--tei-reading",
        type=click.Choice(["edited", "original"]),
        default="edited",
        show_default=True,
        help="Which branch of a TEI choice to output: expan, corr and reg, or abbr, sic and orig.",
    ),
    click.option(
        "--editorial",
        is_flag=True,
        help="Brackets are the editor's: D(is) is short on the page, and [...] is absent from it.",
    ),
]


def transcript_options(command: _Command) -> _Command:
    """Add the options for reading transcripts, as `transcript_options`: keywords for `read_transcript`."""

    @wraps(command)
    def collect(*arguments: Any, **values: Any) -> Any:
        chosen = {name: values.pop(name) for name in ("encoding", "tei_reading", "editorial")}
        return command(*arguments, transcript_options=chosen, **values)

    return with_options(collect, _TRANSCRIPT_OPTIONS)


_ALIGN_OPTIONS = [
    click.option(
        "--unit",
        type=click.Choice(["word", "syllable", "character"]),
        default="word",
        show_default=True,
        help="What gets a region.",
    ),
    click.option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        default=0.0,
        help="Give no region to words below this confidence.",
    ),
    spelling_option,
    click.option("--scoring", metavar="FILE", help="Scores from `glyphalign tune`."),
    click.option(
        "--confusions", metavar="MODEL", help="Go easy on the confusions that `glyphalign learn` found."
    ),
    click.option(
        "--only-type",
        "only_types",
        metavar="TYPE",
        multiple=True,
        help="Align only lines or regions of this type.",
    ),
    click.option(
        "--skip-type",
        "skip_types",
        metavar="TYPE",
        multiple=True,
        help="Leave out lines or regions of this type.",
    ),
    click.option("--no-image", is_flag=True, help="Do not fit the regions to the ink."),
]


def align_options(command: _Command) -> _Command:
    """Add the options. The command gets `spelling` for `Library` and `align_options` for `align_page`."""

    @wraps(command)
    def collect(
        *arguments: Any,
        spelling: str | None,
        scoring: str | None,
        confusions: str | None,
        no_image: bool,
        **values: Any,
    ) -> Any:
        import glyphalign as ga

        chosen = {name: values.pop(name) for name in ("unit", "min_confidence", "only_types", "skip_types")}
        chosen["use_image"] = not no_image
        unit_is_default = click.get_current_context().get_parameter_source("unit") is ParameterSource.DEFAULT
        if values.get("format") == "rodan" and unit_is_default:
            chosen["unit"] = "syllable"  # what Rodan takes
        if output := values.get("output"):
            Guard(filter(None, (spelling, scoring, confusions))).check(output)
        if scoring:
            chosen["scoring"] = ga.read_scoring(scoring)
        if confusions:
            chosen["scoring"] = ga.read_model(confusions).scoring(chosen.get("scoring"))
        table = ga.read_spelling(spelling) if spelling else None
        return command(*arguments, spelling=table, align_options=chosen, **values)

    return with_options(collect, _ALIGN_OPTIONS)
