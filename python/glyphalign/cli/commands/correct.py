from collections import Counter
from pathlib import Path
from typing import Any

import click

from glyphalign.cli.options import encoding_option
from glyphalign.cli.reporting import SOME_FAILED, report_error
from glyphalign.errors import InputError
from glyphalign.files.paths import names_a_folder, seen_from
from glyphalign.formats import OUTPUT_FORMATS
from glyphalign.storage.outputs import ProtectedFiles, write_output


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
    from glyphalign.formats.data_files import encode_data
    from glyphalign.storage.inputs import page_files
    from glyphalign.tools.correction.files import correction_of, outputs_in
    from glyphalign.tools.correction.model import DEFAULT_ODDS, read_model

    paths, learnt = page_files(ocr, texts=True), read_model(model)
    several = len(paths) > 1 or names_a_folder(output) or any(map(names_a_folder, ocr))
    targets, formats = zip(
        *(outputs_in(output, paths, format) if several else [(output, format)]), strict=True
    )
    ProtectedFiles([*paths, model]).check_all([*targets, report] if report else targets)

    listed: list[dict[str, Any]] = []
    counts: Counter[bool] = Counter()
    failed = False
    for path, target, written in zip(paths, targets, formats, strict=True):
        try:
            made, _, suspects = correction_of(path, learnt, odds or DEFAULT_ODDS, written, target, encoding)
            write_output(target, made)
        except InputError as error:
            report_error(error)
            failed = True
            continue
        counts.update(suspect.correction is not None for suspect in suspects)
        if report:
            source = click.format_filename(seen_from(Path(report).parent, path))
            listed.append({"source": source, "suspects": [suspect._asdict() for suspect in suspects]})
    if report:
        write_output(report, encode_data("glyphalign-suspects", 1, {"files": listed}, indent=True))
    click.echo(f"{counts[True]:,} words corrected, {counts[False]:,} more are suspect", err=True)
    raise SystemExit(SOME_FAILED if failed else 0)
