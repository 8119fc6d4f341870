"""`glyphalign correct`."""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path
from typing import Any

import click

from glyphalign.cli._guard import refuse_inputs
from glyphalign.cli._pair_options import encoding_option
from glyphalign.errors import InputError
from glyphalign.formats import OUTPUT_FORMATS, default_format, suffix


def _targets(paths: list[str], folder: str, format: str | None) -> list[str]:
    """Each file's place below `folder`: as below the inputs' common folder, with the suffix of its format."""
    from glyphalign.formats.reading import ocr_format
    from glyphalign.pairs import head_of

    whole = [Path(os.path.abspath(path)) for path in paths]  # noqa: PTH100 (links stay as they are)
    root, targets = os.path.commonpath([path.parent for path in whole]), []
    for path in whole:
        place, own = Path(folder, path.relative_to(root)), ocr_format(path, head_of(path))
        written = own and (format or default_format(own))
        targets.append(str(place.with_suffix(suffix(written)) if written and written != own else place))
    return targets


@click.command("correct")
@click.argument("ocr", nargs=-1, required=True)
@click.option("--model", metavar="MODEL", required=True, help="From `glyphalign learn`.")
@click.option("-o", "--output", metavar="OUT", required=True, help="A file, or a folder for several.")
@click.option(
    "--format",
    "format_",
    type=click.Choice(OUTPUT_FORMATS),
    help="For page files. Default: JSON for *.json, else the input's.",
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
    format_: str | None,
    odds: float | None,
    report: str | None,
    encoding: str | None,
) -> None:
    """Correct texts or page files that have no transcript."""
    from glyphalign.correction.files import correct_file
    from glyphalign.correction.model import DEFAULT_ODDS, read_model
    from glyphalign.data_files import write_data
    from glyphalign.files import write_atomically
    from glyphalign.pairs import named_files

    paths, learnt = named_files(ocr), read_model(model)
    if len(paths) > 1 or output.endswith(("/", os.sep)) or any(map(os.path.isdir, (output, *ocr))):
        targets = _targets(paths, output, format_)
    else:
        targets, format_ = [output], format_ or ("json" if output.lower().endswith(".json") else None)
    outputs = [*targets, *([report] if report else [])]
    refuse_inputs(outputs, [*paths, model])
    if twice := [path for path, count in Counter(map(os.path.realpath, outputs)).items() if count > 1]:
        raise InputError(f"{twice[0]}: two outputs would have this name")

    listed: list[dict[str, Any]] = []
    counts: Counter[bool] = Counter()
    failed = False
    for path, target in zip(paths, targets, strict=True):
        try:
            corrected = correct_file(
                path, learnt, odds=odds or DEFAULT_ODDS, format=format_, encoding=encoding
            )
            write_atomically(target, corrected.content)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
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
    raise SystemExit(1 if failed else 0)
