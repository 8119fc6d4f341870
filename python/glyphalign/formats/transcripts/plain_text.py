"""Plain text, which is what a transcript is unless another format recognises it."""

import re
from pathlib import PurePath

from glyphalign.formats.source import NAME_THE_ENCODING, Source
from glyphalign.model.transcript import Break, Transcript

# Files that would pass for text, or get a misleading message about their encoding.
_SIGNATURES = {
    "RTF": (b"{\\rtf",),
    "PDF": (b"%PDF",),
    "an old Word or Excel file": (b"\xd0\xcf\x11\xe0",),
    "an image": (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"),
}


def read_transcript(source: Source) -> Transcript:
    """The text as it is, with a page break for each form feed."""
    for kind, signatures in _SIGNATURES.items():
        if source.content.startswith(signatures):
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
