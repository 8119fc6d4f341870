"""`kraken ... ocr-lexicon`. kraken imports this on every call, so it imports nothing that takes time."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from glyphalign.plugin import encoding_option, errors_in_one_line


def _ocr(context: click.Context) -> click.Command:
    """kraken's own `ocr`. It cannot be imported while kraken is loading this module."""
    root = context.find_root().command
    assert isinstance(root, click.Group)
    return root.commands["ocr"]


def _outputs(root: click.Context) -> list[Path]:
    """What kraken will write, without asking: `-I '*.png' -o .txt` may well hit a text of the lexicon."""
    from glyphalign_kraken.pipeline import expand_batch

    batch = (expand_batch(pattern, root.params["suffix"]) for pattern in root.params["batch_input"])
    return [output for pairs in (root.params["input"], *batch) for _, output in pairs]


class _LikeOcr(click.Command):
    """Takes all options of `ocr`, with their defaults, besides its own."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        ctx.default_map = (ctx.find_root().default_map or {}).get("ocr")
        return [*_ocr(ctx).params, *super().get_params(ctx)]


@click.command("ocr-lexicon", cls=_LikeOcr)
@click.option(
    "--lexicon",
    "lexicons",
    metavar="PATH",
    multiple=True,
    required=True,
    help="A model from `glyphalign learn`, a word list or any text; also folders and globs.",
)
@click.option(
    "--lexicon-weight",
    type=click.FloatRange(0, 10),
    help="How much it counts against the network.  [default: 0.7]",
)
@click.option("--beam-width", type=click.IntRange(1, 1000), help="Readings kept at a time.  [default: 32]")
@encoding_option
@errors_in_one_line()
@click.pass_context
def ocr_lexicon(
    context: click.Context,
    /,
    lexicons: tuple[str, ...],
    lexicon_weight: float | None,
    beam_width: int | None,
    encoding: str | None,
    **ocr_options: object,
) -> Callable[..., None]:
    """Recognizes text like `ocr`, preferring the words of a lexicon."""
    from glyphalign import read_lexicon
    from glyphalign.plugin import ProtectedFiles, page_files
    from glyphalign_kraken.decoding import WordBeamSearch

    given: dict[str, Any] = {"weight": lexicon_weight, "beam_width": beam_width}
    paths = page_files(lexicons, texts=True)
    guard = ProtectedFiles(paths)
    for output in _outputs(context.find_root()):
        guard.check(output)
    lexicon = read_lexicon(paths, encoding=encoding)
    # `ocr` loads the network, and returns its page function with that and its settings bound.
    recognise: Any = context.invoke(_ocr(context), **ocr_options)
    recognise.keywords["config"].decoder = WordBeamSearch(
        recognise.keywords["model"].net.codec,
        lexicon,
        **{name: value for name, value in given.items() if value is not None},
    )
    context.meta["steps"][-1].settings["lexicon"] = " ".join(lexicons)
    stage: Callable[..., None] = recognise
    return stage
