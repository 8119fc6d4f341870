"""`kraken ... align`. kraken imports this on every call, so it imports nothing that takes time."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from glyphalign.cli.options import align_options, canvas_option, transcript_options, transcripts_option
from glyphalign.cli.reporting import errors_in_one_line
from glyphalign.formats import OUTPUT_FORMATS

if TYPE_CHECKING:
    from glyphalign import Spelling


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
    spelling: Spelling | None,
    align_options: dict[str, Any],
    transcript_options: dict[str, Any],
) -> Callable[..., None]:
    """Gives each word of a transcript its region on the page."""
    from glyphalign_kraken.pipeline import Pipeline
    from glyphalign_kraken.stage import Stage

    pipeline = Pipeline(context.find_root(), format)
    return Stage(pipeline, transcripts, spelling, align_options, transcript_options, canvas)
