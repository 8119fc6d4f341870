"""The options of every command that compares OCR with its truth."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

encoding_option = click.option(
    "--encoding", metavar="NAME", help="Encoding of plain text that is not Unicode, such as cp1252."
)


def pair_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `truth` and `ocr`."""
    truth = click.option("--truth", metavar="PATH", required=True, help="The truth: a file, folder or glob.")
    ocr = click.option(
        "--ocr", metavar="PATH", required=True, help="The OCR. Files are paired by their stems."
    )
    return truth(ocr(command))
