"""`glyphalign correct`."""

from __future__ import annotations

from collections import Counter
from typing import Any

import click

from glyphalign.cli.options import encoding_option
from glyphalign.cli.reporting import SOME_FAILED, report_error
from glyphalign.errors import InputError
from glyphalign.files.paths import names_a_folder
from glyphalign.formats import OUTPUT_FORMATS
from glyphalign.storage.guard import Guard
from glyphalign.storage.outputs import write_output


@click.command("correct")
@click.argument("ocr", nargs=-1, required=True)
@click.option("--model", metavar="MODEL", required=True, help="From `glyphalign learn`.")
@click.option("-o", "--output", metavar="OUT", required=True, help="A file, or a folder for several.")
@click.option(
    "--format",
    type=click.Choice(OUTPUT_FORMATS),
    help="For page files. Default: by OUT's ending, else the input's.",
)
@click.option(
    "--odds",
    type=click.FloatRange(1),
    help="Change a word only if that is this many times as likely as keeping it.  [default: 50]",
)
@click.option("--report", metavar="FILE", help="List every suspect word and its correction, as JSON.")
@encoding_option
def command(
    ocr: tuple[str, ...],
    model: str,
    output: str,
    format: str | None,
    odds: float | None,
    report: str | None,
    encoding: str | None,
) -> None:
    """Correct texts or page files that have no transcript."""
    from glyphalign.formats.data_files import write_data
    from glyphalign.storage.inputs import named_files
    from glyphalign.tools.correction.files import correct_file, output_paths
    from glyphalign.tools.correction.model import DEFAULT_ODDS, read_model

    paths, learnt = named_files(ocr), read_model(model)
    several = len(paths) > 1 or names_a_folder(output) or any(map(names_a_folder, ocr))
    targets = output_paths(paths, output, format) if several else [output]
    Guard([*paths, model]).check_all([*targets, report] if report else targets)

    listed: list[dict[str, Any]] = []
    counts: Counter[bool] = Counter()
    failed = False
    for path, target in zip(paths, targets, strict=True):
        try:
            corrected = correct_file(
                path,
                learnt,
                odds=odds or DEFAULT_ODDS,
                format=format,
                output="" if several else output,
                encoding=encoding,
            )
            write_output(target, corrected.content)
        except InputError as error:
            report_error(error)
            failed = True
            continue
        counts.update(suspect.correction is not None for suspect in corrected.suspects)
        if report:
            listed.append(
                {"source": click.format_filename(path), "suspects": [x._asdict() for x in corrected.suspects]}
            )
    if report:
        write_data(report, "glyphalign-suspects", 1, {"files": listed}, indent=True)
    click.echo(f"{counts[True]:,} words corrected, {counts[False]:,} more are suspect", err=True)
    raise SystemExit(SOME_FAILED if failed else 0)
