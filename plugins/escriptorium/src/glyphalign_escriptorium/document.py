"""The round trip: read a layer, align the document as a whole, write another layer."""

import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from typing_extensions import Unpack

import glyphalign as ga
from glyphalign.plugin import StrPath, in_threads, write_output
from glyphalign_escriptorium import choices
from glyphalign_escriptorium.address import document_number, server_root
from glyphalign_escriptorium.connection import Connection
from glyphalign_escriptorium.defaults import DEFAULT_REQUESTS, DEFAULT_TARGET
from glyphalign_escriptorium.errors import AccessDenied, Unavailable
from glyphalign_escriptorium.pipeline import Transcripts, is_alignable, read_transcripts, take_unwritten
from glyphalign_escriptorium.reading import as_stored, read_part
from glyphalign_escriptorium.report import PageReport, Report
from glyphalign_escriptorium.rows import make_row
from glyphalign_escriptorium.server import Record, RemoteDocument
from glyphalign_escriptorium.target import Target, Wanted

# The server's limit.
LONGEST_LAYER_NAME = 512
# File systems allow 255 bytes, and a character may take four.
_LONGEST_SAVED_NAME = 60


def align_document(
    url: str,
    *,
    document: int | None = None,
    layer: str | int | None = None,
    transcripts: Transcripts = (),
    witnesses: Iterable[str | int] | str | int = (),
    to: str = DEFAULT_TARGET,
    pages: str | int | Iterable[int] | None = None,
    token: str | None = None,
    dry_run: bool = False,
    hyphens: bool = False,
    save: StrPath | None = None,
    requests: int = DEFAULT_REQUESTS,
    allow_http: bool = False,
    options: ga.Options | None = None,
    spelling: ga.Spelling | None = None,
    transcript_options: ga.TranscriptOptions | None = None,
    progress: Callable[[PageReport, int], None] | None = None,
    **keywords: Unpack[ga.OptionKeywords],
) -> Report:
    """Align a layer of a document with transcripts, and write the result into another layer.

    It never prompts, prints or starts a process, and calling it again is safe, so it suits a Celery task.

    Args:
        url: Of the server, or of any page of the document.
        document: Its number, unless `url` holds it.
        layer: The name or number of the layer with the OCR. May be left out if there is one or none.
        transcripts: Files, folders or `Transcript`s.
        witnesses: Names or numbers of texts that the user has stored on the server.
        to: The name of the layer to write.
        pages: Numbers from 1, or a string such as `1-10,15,f3r.jpg,40-`. By default all.
        token: By default that in the environment variable `ESCRIPTORIUM_TOKEN`.
        dry_run: Report the changes and make none.
        hyphens: End a line with the hyphen that the OCR read, where a word is broken.
        save: A folder for each page's result and image, as `glyphalign review` takes them.
        requests: How many may be in flight at once.
        allow_http: Send the token unencrypted to another machine.
        options: How to align.
        spelling: The user's equivalences and abbreviations.
        transcript_options: Keywords for `read_transcript`.
        progress: Called in the caller's thread with each page's report, in order, and the number of pages.
        keywords: The fields of `glyphalign.Options`.

    Raises:
        Unavailable: The server stopped answering. What was written stays.
        InputError: Nothing can be done. A fault of one page or row is in the report instead.
    """
    root, number = server_root(url, allow_http=allow_http), document_number(url, document)
    chosen, to = ga.Options.of(options, keywords), to.strip()
    if not 0 < len(to) <= LONGEST_LAYER_NAME or not to.isprintable():
        raise ga.InputError(
            f"the target layer needs a name of 1 to {LONGEST_LAYER_NAME} printable characters"
        )
    witnesses = [witnesses] if isinstance(witnesses, str | int) else list(witnesses)
    texts = read_transcripts(transcripts, transcript_options)
    if not texts and not witnesses:
        raise ga.InputError("give a transcript or a witness")

    with Connection(root, token, requests) as connection:
        remote = RemoteDocument(connection, number)
        source = choices.source_layer(remote.layers(), layer, to)
        choices.check_types(remote, chosen)
        parts = choices.chosen_pages(remote.parts(), pages)
        texts += _witnesses(connection, witnesses, transcript_options or {})
        source_pk = source["pk"] if source else None
        target = Target(remote, to, source_pk, _provenance(source, texts), dry_run)
        run = _Run(remote, source_pk, target, chosen, hyphens, save)
        report = Report(dry_run=dry_run)
        with closing(in_threads(run.fetch, parts, requests, ahead=requests)) as fetched:
            aligned = ga.Book[_Part](texts, options=chosen, spelling=spelling).align_all(fetched)
            with closing(in_threads(run.finish, aligned, requests, ahead=requests)) as finished:
                for page in finished:
                    report.pages.append(page)
                    if progress:
                        progress(page, len(parts))
        return report


def _witnesses(
    connection: Connection, wanted: list[str | int], options: ga.TranscriptOptions
) -> list[ga.Transcript]:
    stored = list(connection.items("textual-witnesses")) if wanted else []
    found = [choices.named(stored, name, "witness") for name in wanted]
    return [ga.read_transcript(one["name"], connection.download(one["file"]), **options) for one in found]


def _provenance(source: Record | None, texts: list[ga.Transcript]) -> str:
    # Others can read the layer's comments, so they hold no folder of the user's.
    names = ", ".join(Path(text.source).name or "a text" for text in texts[:5]) + ", ..." * (len(texts) > 5)
    basis = f"the layer {source['name']}" if source else "the images"
    return f"Made by glyphalign {version('glyphalign')}: {names} aligned with {basis}"


class _Part(NamedTuple):
    report: PageReport
    pk: int
    image: io.BytesIO | None = None


@dataclass(frozen=True)
class _Run:
    """What is done for each page before and after it is aligned."""

    document: RemoteDocument
    source: int | None
    target: Target
    options: ga.Options
    hyphens: bool
    save: StrPath | None

    def fetch(self, numbered: tuple[int, Record]) -> tuple[ga.Page | None, io.BytesIO | None, _Part]:
        number, listed = numbered
        report, pk = PageReport(number, listed["filename"]), listed["pk"]
        try:
            part = self.document.part(pk)
            rows = self.document.rows(pk, self.source) if part["lines"] and self.source else {}
            page, doubts = read_part(self.document, part, rows)
            if not is_alignable(page, self.options):
                return None, None, _Part(report, pk)
            used = [line.id for line in page.lines if not self.options.excludes(line)]
            report.lines = len(page.lines)
            report.estimated = dict(Counter(doubts[line] for line in used if line in doubts))
            wanted = self.options.use_image or self.save
            image = self._image(part) if wanted else None
            return page, image, _Part(report, pk, image)
        except (AccessDenied, Unavailable):
            raise
        except ga.InputError as error:
            report.error = str(error)
            return None, None, _Part(report, pk)

    def _image(self, part: Record) -> io.BytesIO:
        # Going on without the image would overwrite good regions with worse ones.
        try:
            if not part["image"]:
                raise ga.InputError("the page has no image")
            content = self.document.connection.download(part["image"]["uri"])
            image = io.BytesIO(as_stored(part["filename"], content))
        except Unavailable:
            raise
        except ga.InputError as error:
            raise ga.InputError(f"{error}; --no-image aligns without it") from error
        image.name = part["filename"]
        return image

    def finish(self, aligned: ga.BookPage[_Part]) -> PageReport:
        (report, part, image), page, result = aligned.tag, aligned.page, aligned.result
        if aligned.error:
            report.error = str(aligned.error)
        if not (page and result):
            return report
        try:
            if self.save:
                _save(result, image, Path(self.save), report)
            take_unwritten(result, page, report)
            placed = result.by_line()
            rows = {
                line.id: make_row(line, placed[0, line.id], hyphens=self.hyphens)
                for line in result.pages[0].lines
                if (0, line.id) in placed
            }
            wanted = {
                int(line.id): Wanted(number, rows.get(line.id))
                for number, line in enumerate(page.lines, 1)
                if not self.options.excludes(line)
            }
            report.changes = self.target.bring_about(part, wanted)
            report.unchanged = len(placed) - sum(bool(change.text) for change in report.changes)
        except (AccessDenied, Unavailable):
            raise
        except ga.InputError as error:
            report.error = str(error)
        return report


def _save(result: ga.Result, image: io.BytesIO | None, folder: Path, report: PageReport) -> None:
    # The name comes from the server, and must not lead out of the folder.
    name = f"{report.number:04}-" + re.sub(r"[^\w.-]", "_", report.name)[-_LONGEST_SAVED_NAME:]
    path = folder / f"{name}.json"
    if image:
        write_output(folder / name, image.getvalue())
    scan = ga.Scan(os.fspath(folder / name)) if image else None
    replace(result, pages=[replace(result.pages[0], image=name, scan=scan)]).write(path)
