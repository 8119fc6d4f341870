"""Our own JSON files, such as results, models and scorings. Each has a format name and a version."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import orjson

from glyphalign.formats.source import Source

_T = TypeVar("_T")


def encode_data(format: str, version: int, fields: Mapping[str, Any], *, indent: bool) -> bytes:
    """The content of a file of this format."""
    options = orjson.OPT_APPEND_NEWLINE | (orjson.OPT_INDENT_2 if indent else 0)
    return orjson.dumps({"format": format, "version": version, **fields}, option=options)


def read_data(source: Source, format: str, version: int, command: str, build: Callable[[Any], _T]) -> _T:
    """Read a file that `command` wrote. What `build` raises at damaged data becomes an `InputError`."""
    other_kind = f"is not a file from `glyphalign {command}`"
    if not source.head.lstrip().startswith("{"):
        raise source.error(f"{other_kind}: it does not begin as JSON does")
    try:
        data = orjson.loads(source.text())
    except orjson.JSONDecodeError as error:
        raise source.error(f"broken JSON: {error}") from error
    if data.get("format") != format:
        raise source.error(other_kind)
    if not isinstance(found := data.get("version"), int | float):
        raise source.error("is damaged: its version is no number")
    if found != version:
        raise source.error(f"has version {found} of its format, and this glyphalign reads {version}")
    try:
        return build(data)
    except KeyError as error:
        raise source.error(f"is damaged: {error} is missing") from error
    except (AttributeError, OverflowError, TypeError, ValueError) as error:
        raise source.error(f"is damaged: {error}") from error
