"""Which of the results that lie in a folder are current."""

import os
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from glyphalign.errors import InputError, note
from glyphalign.files.disk import digest, read_bytes
from glyphalign.files.paths import and_more
from glyphalign.formats.reading import read_result_data
from glyphalign.storage.listing import Listing

_STALE = "stale, since a later run aligned the page otherwise, has yet to redo it, or found its input gone"


def _stale_among(paths: list[str]) -> list[str]:
    """Those that the list of their folder, or of one above it, calls stale. An edited one is the user's."""

    @cache
    def listed(folder: str) -> dict[str, str]:
        own = {os.path.join(folder, name): known for name, known in Listing.of(folder).stale.items()}
        above = listed(parent) if (parent := os.path.dirname(folder)) != folder else {}
        return above | own if own else above

    def is_stale(path: str) -> bool:
        known = listed(os.path.dirname(path)).get(path)
        return bool(known) and os.path.isfile(path) and known == digest(read_bytes(path))

    return [path for path in paths if is_stale(os.path.abspath(path))]


def without_stale(paths: list[str]) -> list[str]:
    """The files without stale results, unless the user has named nothing else."""
    stale = dict.fromkeys(_stale_among(paths))
    rest = [path for path in paths if path not in stale]
    if stale:
        note(f"left out as {_STALE}" if rest else _STALE, and_more(list(stale)))
    return rest or paths


def _alignment(path: str) -> object:
    with suppress(InputError):
        result = read_result_data(path)
        return sorted(
            (region.page, region.box, region.text) for word in result.words for region in word.regions
        )
    return path


def current(folder: str, paths: list[str], is_result: Callable[[str], bool]) -> list[str]:
    """Of the files of a folder, no stale result, and only one where a page has results in several formats."""
    if len(_stale_among(paths)) == len(paths):
        raise InputError(f"{folder}: its results are {_STALE}; align again in JSON, ALTO, PAGE or hOCR")
    paths = without_stale(paths)
    by_page = defaultdict(list)
    for path in paths:
        by_page[Path(path).with_suffix("")].append(path)
    spare, older = set(), []
    for several in (names for names in by_page.values() if names[1:]):
        if results := sorted(filter(is_result, several), key=os.path.getmtime):
            newest = _alignment(results[-1])
            agreeing = [name for name in results[:-1] if _alignment(name) == newest] + results[-1:]
            # JSON holds the most.
            spare |= set(results) - {next((name for name in agreeing if name.endswith(".json")), results[-1])}
            older += [name for name in results if name not in agreeing]
    if older:
        note("left out, since a newer result of the same name differs from it", and_more(older))
    return [path for path in paths if path not in spare]
