"""Plain text, which is what a transcript is unless another format recognises it."""

from __future__ import annotations

import re
from pathlib import PurePath

from glyphalign.formats.source import NAME_THE_ENCODING, Source
from glyphalign.model.transcript import Break, Transcript

# Files that would pass for text, or get a misleading message about their encoding.
_SIGNATURES = {
    b"{\\rtf": "RTF",
    b"%PDF": "PDF",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"II*\0": "an image",
    b"MM\0*": "an image",
}


def read_transcript(source: Source) -> Transcript:
    """The text as it is, with a page break for each form feed."""
    for signature, kind in _SIGNATURES.items():
        if source.content.startswith(signature):
            raise source.error(f"is {kind}; give the transcript as plain text, .docx or TEI")
    suffix = PurePath(source.name).suffix.lower()
    # An edition may well begin with a word in angle brackets.
    if source.root and (
        re.search(rf"</(\w+:)?{re.escape(source.root)}>|<\?xml", source.head)
        or suffix == ".xml"
        or source.root.lower() == "html"
    ):
        raise source.error(f"is markup with the root <{source.root}>, not TEI, ALTO, PAGE or hOCR")
    if suffix in (".csv", ".tsv"):
        raise source.error(
            "is a table without the columns of a Cantus export: fulltext_ms or fulltext_standardized"
        )
    text = source.text(NAME_THE_ENCODING)
    return Transcript(
        text, source.name, breaks=tuple(Break(feed.end(), "page") for feed in re.finditer("\f", text))
    )
