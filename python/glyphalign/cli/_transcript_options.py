"""The options of every command that reads transcripts."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import click

_R = TypeVar("_R")


def transcript_options(command: Callable[..., _R]) -> Callable[..., _R]:
    """Add the options, and pass them on as `transcript_options`: keyword arguments for `read_transcript`."""

    @click.option(
        "--encoding",
        metavar="NAME",
        help="Encoding of plain-text and CSV transcripts that are not Unicode, such as cp1252.",
    )
    @click.option(
        "--tei-reading",
        type=click.Choice(["edited", "original"]),
        default="edited",
        show_default=True,
        help="Which branch of a TEI choice to output: expan, corr and reg, or abbr, sic and orig.",
    )
    @click.option(
        "--editorial",
        is_flag=True,
        help="Brackets are the editor's: D(is) is short on the page, and [...] is absent from it.",
    )
    @functools.wraps(command)
    def collect(*args: Any, encoding: str | None, tei_reading: str, editorial: bool, **others: Any) -> _R:
        options = {"encoding": encoding, "tei_reading": tei_reading, "editorial": editorial}
        return command(*args, transcript_options=options, **others)

    return collect
