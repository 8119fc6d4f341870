import click

import glyphalign as ga
from glyphalign.cli.options import encoding_option, pair_options
from glyphalign.cli.reporting import printable
from glyphalign.storage.outputs import ProtectedFiles


@click.command("learn")
@pair_options
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@click.option(
    "--text",
    "texts",
    metavar="PATH",
    multiple=True,
    help="More correct text, or a word list, for the lexicon.",
)
@encoding_option
def command(truth: str, ocr: str, output: str, texts: tuple[str, ...], encoding: str | None) -> None:
    """Learn a recogniser's confusions and the words of a collection, for `correct`."""
    from glyphalign.storage.inputs import page_files
    from glyphalign.tools.pairs import paired_files, read_text_file

    def read(path: str, *, truth: bool) -> str:
        return read_text_file(path, truth=truth, encoding=encoding).text

    pairs, more = paired_files(truth, ocr), page_files(texts, texts=True)
    ProtectedFiles(page_files([truth, ocr, *texts], texts=True)).check(output)
    model = ga.learn(
        [(read(true, truth=True), read(reading, truth=False)) for true, reading in pairs],
        [read(path, truth=True) for path in more],
    )
    model.write(output)
    errors = [f"{read!r} for {true!r}" for true, read, _, _ in model.confusions if true != read]
    click.echo(f"{printable(output)}: {len(model.lexicon.words):,} words and {len(errors):,} confusions")
    if errors:
        click.echo(f"Commonest: {', '.join(errors[:5])}")
