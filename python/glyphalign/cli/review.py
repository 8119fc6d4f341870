"""`glyphalign review`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from glyphalign.errors import InputError

if TYPE_CHECKING:
    from glyphalign.result import Result


@click.command()
@click.argument("results", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False), help="The folder to write to."
)
@click.option(
    "--images",
    type=click.Path(exists=True, file_okay=False),
    help="A folder with the page images, if they are not where the results say.",
)
@click.pass_context
def command(context: click.Context, results: tuple[str, ...], output: str, images: str | None) -> None:
    """Write a web page for checking results.

    RESULTS are aligned files (JSON, ALTO, PAGE, hOCR), folders or globs.
    The page opens from disk and needs no network.
    """
    import glyphalign as ga
    from glyphalign.review.inputs import result_files

    paths, failed = result_files(results), []

    def readable() -> Iterator[Result]:
        for path in paths:
            try:
                yield ga.read_result(path)
            except InputError as error:
                click.echo(f"Error: {error}", err=True)
                failed.append(path)
        if failed == paths:
            context.exit(1)

    click.echo(f"Open {ga.write_review(readable(), output, images=images)}")
    context.exit(1 if failed else 0)
