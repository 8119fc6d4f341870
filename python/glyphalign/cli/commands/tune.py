from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import glyphalign as ga
from glyphalign.cli.options import (
    pair_options,
    spelling_option,
    transcript_options,
    transcripts_option,
    with_options,
    workers_option,
)
from glyphalign.cli.reporting import printable
from glyphalign.storage.outputs import ProtectedFiles

_SCORES = ("match", "mismatch", "ocr_open", "ocr_extend", "transcript_open", "transcript_extend")


def _numbers(_context: click.Context, _option: click.Parameter, value: str | None) -> list[int]:
    try:
        return [int(number) for number in (value or "").replace("−", "-").replace(",", " ").split()]
    except ValueError as error:
        raise click.BadParameter("give whole numbers between commas") from error


def _grid_options(command: Callable[..., Any]) -> Callable[..., Any]:
    text = "Values to try, between commas. Default: three round the usual one."
    flags = [f"--{name.replace('_', '-')}" for name in _SCORES]
    return with_options(
        command, [click.option(f, metavar="N,...", callback=_numbers, help=text) for f in flags]
    )


def _report(tuning: ga.Tuning, names: list[str]) -> None:
    held_out, width = tuning.held_out(), max(map(len, [*names, "All pages"]))
    click.echo(f"Tried {len(tuning.settings)} settings. Box overlap with the truth:")
    click.echo(f"{'':{width}}  {'default':>8}  tuned on the other pages")
    for name, (default, tuned) in zip(names, (held_out.overlaps / held_out.counts).T, strict=True):
        click.echo(f"{name:{width}}  {default:8.2%}  {tuned:8.2%}")
    click.echo(f"{'All pages':{width}}  {held_out.measure(0):8.2%}  {held_out.measure(1):8.2%}")
    if tuning.scoring == tuning.settings[0]:
        click.echo("Tuning does not help on pages left out of it, so the default is written.")
    click.echo(repr(tuning.scoring))


@click.command("tune")
@pair_options
@click.option(
    "-o", "--output", metavar="FILE", required=True, help="The scoring file, for `align --scoring`."
)
@transcripts_option(default="the truth's own")
@spelling_option
@workers_option
@_grid_options
@transcript_options
def command(
    truth: str,
    ocr: str,
    output: str,
    transcripts: tuple[str, ...],
    spelling: str | None,
    workers: int | None,
    transcript_options: ga.TranscriptOptions,
    **values: list[int],
) -> None:
    """Search the scores that place words best on your pages, given word truth in ALTO or PAGE."""
    from glyphalign.storage.inputs import page_files, transcript_files

    texts = transcript_files(transcripts)
    ProtectedFiles([*page_files([truth, ocr], texts=True), spelling or ""], texts).check(output)
    settings = ga.scoring_grid(*(values[name] for name in _SCORES))
    table = ga.read_spelling(spelling) if spelling else None
    given = [ga.read_transcript(path, **transcript_options) for path in texts]
    pages = ga.read_tuning_pages(truth, ocr, ga.Library(given, table) if given else None, table)
    tuning = ga.tune(pages, settings, threads=workers)
    ga.write_scoring(tuning.scoring, output)
    _report(tuning, [printable(Path(page.source).name) for page, _, _ in pages])
