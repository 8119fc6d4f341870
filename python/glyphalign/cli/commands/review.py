from __future__ import annotations

from collections.abc import Iterator

import click

import glyphalign as ga
from glyphalign.cli.options import image_folder_option
from glyphalign.cli.reporting import SOME_FAILED, going_on, printable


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
    from glyphalign.storage.inputs import result_files

    paths, failed = result_files(results), list[str]()

    def readable() -> Iterator[ga.Result]:
        yield from going_on(ga.read_result, paths, failed)
        if failed == paths:
            raise SystemExit(SOME_FAILED)

    click.echo(f"Open {printable(ga.write_review(readable(), output, images=images))}")
    raise SystemExit(SOME_FAILED if failed else 0)
