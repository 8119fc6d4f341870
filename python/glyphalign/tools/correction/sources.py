"""A lexicon from files: models, word lists and texts."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from glyphalign.errors import InputError
from glyphalign.files.disk import StrPath, read_head
from glyphalign.formats.source import Source
from glyphalign.storage.inputs import page_files
from glyphalign.tools.correction.lexicon import Lexicon
from glyphalign.tools.correction.model import FORMAT, read_model
from glyphalign.tools.pairs import read_text_file


def _is_model(path: str) -> bool:
    head = Source(path, read_head(path)).head.lstrip()
    return head.startswith("{") and f'"{FORMAT}"' in head


def _summed(tables: Iterable[list[Any]]) -> list[Any]:
    counts: Counter[tuple[str, ...]] = Counter()
    for table in tables:
        for row in table:
            counts[row[:-1]] += row[-1]
    return [(*key, count) for key, count in counts.most_common()]


def read_lexicon(paths: StrPath | Iterable[StrPath], *, encoding: str | None = None) -> Lexicon:
    """The words of models from `learn`, word lists, texts and page files, in files, folders or globs."""
    names = page_files(paths, texts=True)
    parts = {name: read_model(name).lexicon for name in names if _is_model(name)}
    texts = (read_text_file(name, truth=True, encoding=encoding).text for name in names if name not in parts)
    lexicons = [one for one in (*parts.values(), Lexicon.from_texts(texts)) if one.words]
    if not lexicons:
        raise InputError(f"{', '.join(names)}: has no words")
    if len(lexicons) == 1:
        return lexicons[0]
    return Lexicon(
        *(_summed(getattr(one, name) for one in lexicons) for name in ("words", "pairs", "line_ends"))
    )
