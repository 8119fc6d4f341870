"""The options of every command that aligns pages."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

_OPTIONS = [
    click.option(
        "--unit",
        type=click.Choice(["word", "syllable", "character"]),
        default="word",
        show_default=True,
        help="What gets a region.",
    ),
    click.option(
        "--min-confidence",
        type=click.FloatRange(0, 1),
        default=0.0,
        help="Give no region to words below this confidence.",
    ),
    click.option("--spelling", metavar="FILE", help="Your own equivalences and abbreviations."),
    click.option("--scoring", metavar="FILE", help="Scores from `glyphalign tune`."),
    click.option(
        "--confusions", metavar="MODEL", help="Go easy on the confusions that `glyphalign learn` found."
    ),
    click.option(
        "--only-type",
        "only_types",
        metavar="TYPE",
        multiple=True,
        help="Align only lines or regions of this type.",
    ),
    click.option(
        "--skip-type",
        "skip_types",
        metavar="TYPE",
        multiple=True,
        help="Leave out lines or regions of this type.",
    ),
    click.option("--no-image", is_flag=True, help="Do not fit the regions to the ink."),
]


def align_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options. The command gets `spelling` for `Library` and `align_options` for `align_page`."""

    @wraps(command)
    def collect(
        *arguments: Any,
        spelling: str | None,
        scoring: str | None,
        confusions: str | None,
        no_image: bool,
        **values: Any,
    ) -> Any:
        import glyphalign as ga

        chosen = {name: values.pop(name) for name in ("unit", "min_confidence", "only_types", "skip_types")}
        chosen["use_image"] = not no_image
        if scoring:
            chosen["scoring"] = ga.read_scoring(scoring)
        if confusions:
            chosen["scoring"] = ga.read_model(confusions).scoring(chosen.get("scoring"))
        table = ga.read_spelling(spelling) if spelling else None
        return command(*arguments, spelling=table, align_options=chosen, **values)

    for option in reversed(_OPTIONS):
        collect = option(collect)
    return collect
