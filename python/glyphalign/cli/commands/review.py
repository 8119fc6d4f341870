"""`glyphalign review`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from glyphalign.cli.options import image_folder_option
from glyphalign.cli.reporting import SOME_FAILED, printable, report_error
from glyphalign.errors import InputError

if TYPE_CHECKING:
    from glyphalign.result import Result


@click.command()
@click.argument("results", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False), help="The folder to write to."
)
@image_folder_option
def command(results: tuple[str, ...], output: str, images: str | None) -> None:
    """Write a web page for checking results.

    RESULTS are aligned files (JSON, ALTO, PAGE, hOCR), folders or globs.
    The page opens from disk and needs no network.
    """
    import glyphalign as ga
    from glyphalign.storage.inputs import result_files

    paths, failed = result_files(results), []

    def readable() -> Iterator[Result]:
        for path in paths:
            try:
                yield ga.read_result(path)
            except InputError as error:
                report_error(error)
                failed.append(path)
        if failed == paths:
            raise SystemExit(SOME_FAILED)

    click.echo(f"Open {printable(ga.write_review(readable(), output, images=images))}")
    raise SystemExit(SOME_FAILED if failed else 0)
