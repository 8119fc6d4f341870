"""An exported zip in, and a zip out that the server imports onto the same lines."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate, groupby
from pathlib import PurePosixPath

from lxml import etree
from typing_extensions import Unpack

import glyphalign as ga
from glyphalign.plugin import (
    Archive,
    Piece,
    ProtectedFiles,
    Source,
    StrPath,
    WrongCall,
    corners,
    enclosing,
    names_a_folder,
    natural_key,
    parse_xml,
    write_output,
)
from glyphalign_escriptorium.pipeline import Transcripts, is_alignable, read_transcripts, take_unwritten
from glyphalign_escriptorium.reading import as_stored
from glyphalign_escriptorium.report import PageReport, Report

_METS = "mets.xml"
_LINK = "{http://www.w3.org/1999/xlink}href"
_ID_ATTRIBUTES = {"alto": "ID", "page": "id"}
_TEXT_ELEMENTS = ("{*}String", "{*}SP", "{*}HYP", "{*}Word", "{*}TextEquiv")


def align_export(
    export: StrPath,
    output: StrPath,
    *,
    transcripts: Transcripts,
    keep_ocr: bool = False,
    options: ga.Options | None = None,
    spelling: ga.Spelling | None = None,
    transcript_options: ga.TranscriptOptions | None = None,
    progress: Callable[[PageReport, int], None] | None = None,
    **keywords: Unpack[ga.OptionKeywords],
) -> Report:
    """Align the ALTO or PAGE files of an export, and write a zip of them for importing as a new layer.

    The images are read and not passed on, since importing them would replace the document's own.

    Args:
        export: The zip that the server made.
        output: The zip to write. It is not written if no page could be aligned.
        transcripts: Files, folders or `Transcript`s.
        keep_ocr: Leave the OCR in lines that nothing matched. Once imported, it looks like the transcript.
        options: As for `align_document`, like the rest.
    """
    options = ga.Options.of(options, keywords)
    texts = read_transcripts(transcripts, transcript_options)
    if not texts:
        raise ga.InputError("give a transcript")
    if names_a_folder(os.fspath(output)):
        raise WrongCall(f"{output}: is a folder; name the zip to write, such as aligned.zip")
    ProtectedFiles([export], (text.source for text in texts)).check(output)
    report, packed = Report(), io.BytesIO()
    with Archive(export) as archive, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as written:
        names = _page_files(archive)
        book = ga.Book[PageReport](texts, options=options, spelling=spelling)
        for member in book.align_all(_members(archive, names, options)):
            if member.error:
                member.tag.error = str(member.error)
            if member.page and member.result:
                take_unwritten(member.result, member.page, member.tag)
                content = _for_import(member.result, member.page.format or "", keep_ocr=keep_ocr)
                written.writestr(member.tag.name, content)
            report.pages.append(member.tag)
            if progress:
                progress(member.tag, len(names))
    if written.filelist:
        write_output(output, packed.getvalue())
    return report


def _page_files(archive: Archive) -> list[str]:
    """The XML files in the order of the document, which only the METS file knows."""
    paths = [path for path in map(PurePosixPath, archive.names) if path.suffix.lower() == ".xml"]
    ranks: dict[PurePosixPath, int] = {}
    for mets in (path for path in paths if path.name.lower() == _METS):
        for link in parse_xml(
            Source(f"{archive.path}/{mets}", archive.read(str(mets))), long_texts=True
        ).iter("{*}FLocat"):
            ranks.setdefault(mets.parent / link.get(_LINK, ""), len(ranks))
    pages = [path for path in paths if path.name.lower() != _METS]
    if not pages:
        raise ga.InputError(f"{archive.path}: holds no ALTO or PAGE file; export in one of these formats")
    return [str(p) for p in sorted(pages, key=lambda p: (ranks.get(p, len(ranks)), natural_key(p)))]


def _members(
    archive: Archive, names: list[str], options: ga.Options
) -> Iterator[tuple[ga.Page | None, io.BytesIO | None, PageReport]]:
    present = set(archive.names)
    for number, name in enumerate(names, 1):
        report, content = PageReport(number, name), None
        try:
            page = _read_page(f"{archive.path}/{name}", archive.read(name))
            if page := page if page and is_alignable(page, options) else None:
                image = str(PurePosixPath(name).parent / (page.image or ""))
                if options.use_image and image in present:
                    content = io.BytesIO(as_stored(image, archive.read(image)))
                report.lines = len(page.lines)
        except ga.InputError as error:
            page, report.error = None, str(error)
        yield page, content, report


def _read_page(label: str, content: bytes) -> ga.Page | None:
    """None for a page without lines, which has nothing to import."""
    root = parse_xml(Source(label, content), long_texts=True)
    lines = list(root.iter("{*}TextLine"))
    if not lines and etree.QName(root).localname in ("alto", "PcGts"):
        return None
    page = ga.read_page(label, content)
    attribute = _ID_ATTRIBUTES.get(page.format or "")
    if attribute is None:
        raise ga.InputError(f"{label}: eScriptorium imports only ALTO and PAGE")
    # The import adds a line whose ID it does not know, and the reader replaces missing and repeated ones.
    if sorted(line.get(attribute, "") for line in lines) != sorted(line.id for line in page.lines):
        raise ga.InputError(f"{label}: a line has no ID of its own, so importing the page would double it")
    return page


def _whole(run: list[Piece], order: int) -> ga.Word:
    word, region = run[0]
    if len(run) == 1:
        # The word may have another piece, on another line.
        return replace(word, regions=[replace(region, order=order)])
    box = enclosing(piece.box for _, piece in run)
    text, ocr = "".join(piece.text for _, piece in run), "".join(piece.ocr for _, piece in run)
    joined = replace(region, polygon=corners(box), box=box, text=text, order=order, ocr=ocr)
    confidence = min(one.confidence for one, _ in run)
    return replace(word, text=text, end=run[-1][0].end, confidence=confidence, ocr=ocr, regions=[joined])


def _between_spaces(result: ga.Result) -> ga.Result:
    """The import puts a space between any two words, so syllables and Han characters are joined up."""
    words = []
    for placed in result.by_line().values():
        numbers = accumulate(not region.joined for _, region in placed)
        for order, run in groupby(zip(numbers, placed, strict=True), key=lambda one: one[0]):
            words.append(_whole([one for _, one in run], order - 1))
    return replace(result, words=words, unit="word")


def _for_import(result: ga.Result, format: str, *, keep_ocr: bool) -> bytes:
    content = _between_spaces(result).serialize(format)
    unmatched = {line.id for line in result.pages[0].lines if line.status == "unmatched"}
    if keep_ocr or not unmatched:
        return content
    root = parse_xml(Source(result.pages[0].source, content), long_texts=True)
    for line in root.iter("{*}TextLine"):
        if line.get(_ID_ATTRIBUTES[format]) in unmatched:
            etree.strip_elements(line, *_TEXT_ELEMENTS)
            if format == "alto":  # the schema and the import both need one
                box = {name: line.get(name, "0") for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT")}
                etree.SubElement(
                    line, etree.QName(etree.QName(line).namespace, "String"), {"CONTENT": "", **box}
                )
    return etree.tostring(root.getroottree(), encoding="utf-8", xml_declaration=True)
