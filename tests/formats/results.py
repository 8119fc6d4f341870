"""Results made without the aligner."""

from dataclasses import replace

import glyphalign as ga
from glyphalign.model.geometry import bounds
from glyphalign.model.result import MatchedTranscript, Passage


def result_of(pages, texts, unit="word"):
    """A result with `texts[page][line]` spread evenly over each line. A final `-` breaks a word."""
    words, aligned, transcript, broken = [], [], "", False
    for number, (page, page_texts) in enumerate(zip(pages, texts, strict=True)):
        lines = []
        for line, text in zip(page.lines, page_texts, strict=True):
            left, top, right, bottom = bounds(line.polygon)
            step, at, order = max(1, (right - left) // max(1, len(text))), 0, 0
            hyphen = "-" if text.endswith("-") else ""
            for token in text.removesuffix("-").split(" ") if text else ():
                for index, piece in enumerate(token if unit == "character" else [token]):
                    x0, x1 = left + at * step, left + (at + len(piece)) * step
                    polygon = [
                        (x0, top),
                        ((x0 + x1) // 2, top - 2),
                        (x1, top),
                        (x1, bottom + 1),
                        (x0, bottom + 1),
                    ]
                    region = ga.Region(
                        number, line.id, polygon, bounds(polygon), piece, order, index > 0, "ocr"
                    )
                    if broken and unit == "word":
                        words[-1].regions.append(region)
                        words[-1].text += piece
                        words[-1].end += len(piece)
                    else:
                        transcript += "" if index or broken or not words else " "
                        start = len(transcript)
                        words.append(
                            ga.Word(piece, 0, start, start + len(piece), "matched", 0.75, "ocr", [region])
                        )
                    transcript += piece
                    at, order, broken = at + len(piece), order + 1, False
                at += 1
            broken = bool(hyphen) if text else broken
            status = "matched" if text else "unmatched"
            outline = line.baseline, line.polygon
            lines.append(
                ga.AlignedLine(
                    line.id, line.text, text.removesuffix("-"), status, 0.75, *outline, hyphen=hyphen
                )
            )
        aligned.append(ga.AlignedPage(page.source, page.image, page.width, page.height, lines, page))
    passages = [Passage(0, len(transcript), transcript)]
    return ga.Result([MatchedTranscript("edition.txt", passages)], aligned, words, unit)


def aligned(page, unit="word"):
    """The sample page with two lines matched, one word broken, and the last line unmatched."""
    return result_of([page], [["nova profer-", "re posset", ""]], unit)


def with_added_line(page):
    """Like `aligned`, with a line between the second and the third that the OCR lacks."""
    line = ga.Line("added_1", "", [(100, 255), (300, 255), (300, 290), (100, 290)], [(100, 285), (300, 285)])
    result = result_of([replace(page, lines=(*page.lines, line))], [["nova", "posset", "", "in ink"]])
    result.pages[0].origin, result.pages[0].lines[-1].added = page, True
    return result
