"""`glyphalign align`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from glyphalign.cli._align_options import align_options
from glyphalign.cli._transcript_options import transcript_options
from glyphalign.formats import OUTPUT_FORMATS

if TYPE_CHECKING:
    from glyphalign import Spelling

NOTHING_MATCHED = 3


@click.command("align")
@click.argument("ocr")
@click.option(
    "-t",
    "--transcript",
    "transcripts",
    metavar="FILE",
    multiple=True,
    required=True,
    help="The correct text.",
)
@click.option("-o", "--output", metavar="OUT", required=True, help="Where to write the result.")
@click.option("--image", metavar="FILE", help="The page image, in place of the one that the OCR names.")
@click.option(
    "--format",
    "format_",
    type=click.Choice(OUTPUT_FORMATS),
    help="Default: JSON for *.json, else the input's.",
)
@align_options
@transcript_options
def command(
    ocr: str,
    transcripts: tuple[str, ...],
    output: str,
    image: str | None,
    format_: str | None,
    spelling: Spelling | None,
    align_options: dict[str, Any],
    transcript_options: dict[str, Any],
) -> None:
    """Give each word of the transcripts its region on the OCR pages."""
    import glyphalign as ga

    library = ga.Library([ga.read_transcript(path, **transcript_options) for path in transcripts], spelling)
    result = ga.align_pages(ga.read_pages(ocr), library, [image] if image else None, **align_options)
    result.write(output, format_)
    if not result.words:
        click.echo(
            f"{ocr}: the transcript does not belong to this page: nothing matches beyond chance", err=True
        )
        raise SystemExit(NOTHING_MATCHED)
