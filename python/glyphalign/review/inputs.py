"""Finding the results among the files that a user names."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from glyphalign.batch.paths import is_hidden, matches, natural_key, without_repeats
from glyphalign.errors import InputError
from glyphalign.formats.reading import ocr_format

HEAD_BYTES = 1 << 16  # every format names itself, and the program that wrote it, well before this


def result_files(arguments: Iterable[str]) -> list[str]:
    """The files that names and globs give, with each folder replaced by the results in it."""
    paths = []
    for path in (path for argument in arguments for path in matches(argument)):
        paths += _results_in(Path(path)) if Path(path).is_dir() else [path]
    return list(without_repeats(paths))


def _results_in(folder: Path) -> list[str]:
    visible = [file for file in folder.rglob("*") if not any(map(is_hidden, file.relative_to(folder).parts))]
    found = {file for file in visible if file.suffix.lower() in (".json", ".xml", ".hocr", ".html")}
    found = set(filter(_is_result, found))
    if not found:
        raise InputError(f"{folder}: the folder holds no result of `glyphalign align`")
    # A page that was written in several formats is shown once, from the one that holds the most.
    chosen = [file for file in found if file.suffix == ".json" or file.with_suffix(".json") not in found]
    return sorted(map(str, chosen), key=natural_key)


def _is_result(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return not path.is_dir()  # reading it will name the cause
    return b"glyphalign" in head and ocr_format(path, head) is not None
