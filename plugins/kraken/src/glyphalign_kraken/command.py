"""`kraken ... align`. kraken imports this on every call, so it imports nothing that takes time."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from glyphalign.cli._align_options import align_options
from glyphalign.cli._transcript_options import transcript_options
from glyphalign.errors import InputError
from glyphalign.formats import OUTPUT_FORMATS

if TYPE_CHECKING:
    from glyphalign import Spelling


class _Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from error


@click.command("align", cls=_Command)
@click.option(
    "-t",
    "--transcript",
    "transcripts",
    metavar="PATH",
    multiple=True,
    help="The correct text: files, folders or globs, one for each -t. Default: STEM.gt.txt beside the input.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice(OUTPUT_FORMATS),
    help="Default: as chosen by kraken's -a, -x or -h, else glyphalign's JSON.",
)
@click.option(
    "--canvas", metavar="URL", help="For IIIF: each page's canvas, with {stem} for its image's stem."
)
@align_options
@transcript_options
@click.pass_context
def align(
    context: click.Context,
    transcripts: tuple[str, ...],
    format_: str | None,
    canvas: str | None,
    spelling: Spelling | None,
    align_options: dict[str, Any],
    transcript_options: dict[str, Any],
) -> Callable[..., None]:
    """Gives each word of a transcript its region on the page."""
    from glyphalign_kraken.pipeline import Pipeline
    from glyphalign_kraken.stage import Stage

    if format_ == "rodan" and context.get_parameter_source("unit") is not ParameterSource.COMMANDLINE:
        align_options["unit"] = "syllable"  # what Rodan takes
    pipeline = Pipeline(context.find_root(), format_)
    return Stage(pipeline, transcripts, spelling, align_options, transcript_options, canvas)
