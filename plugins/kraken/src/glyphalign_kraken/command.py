"""`kraken ... align`. kraken imports this on every call, so it imports nothing that takes time."""

from __future__ import annotations

from collections.abc import Callable

import click

import glyphalign as ga
from glyphalign.plugin import (
    OUTPUT_FORMATS,
    align_options,
    canvas_option,
    errors_in_one_line,
    transcript_options,
    transcripts_option,
)


@click.command("align")
@transcripts_option(default="STEM.gt.txt beside the input")
@click.option(
    "--format",
    type=click.Choice(OUTPUT_FORMATS),
    help="Default: as chosen by kraken's -a, -x or -h, else glyphalign's JSON.",
)
@canvas_option
@errors_in_one_line()
@align_options
@transcript_options
@click.pass_context
def align(
    context: click.Context,
    transcripts: tuple[str, ...],
    format: str | None,
    canvas: str | None,
    spelling: ga.Spelling | None,
    options: ga.Options,
    transcript_options: ga.TranscriptOptions,
) -> Callable[..., None]:
    """Gives each word of a transcript its region on the page."""
    from glyphalign_kraken.pipeline import Pipeline
    from glyphalign_kraken.stage import Stage

    pipeline = Pipeline(context.find_root(), format)
    return Stage(pipeline, transcripts, spelling, options, transcript_options, canvas)
