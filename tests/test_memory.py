"""Work that does not fit in memory raises MemoryError. Rust would abort the process."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pages.hard_pages import hard_book

import glyphalign as ga
from glyphalign import _core

MB = 1 << 20
DONE, REFUSED = 0, 3


def calls():
    """Each takes at least several megabytes."""
    rng = random.Random(0)
    words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(20_000)]
    text = " ".join(words)
    long_text = text * 10
    transcript, numbers = ga.Transcript.from_text(long_text), np.arange(1_000_000)
    lexicon = type("Counts", (), {"words": [(word, 2) for word in words], "pairs": [], "line_ends": []})
    corrector = _core.lexicon.Corrector(lexicon, [], [])
    xml = ("<alto>" + f'<TextLine><String CONTENT="{text[:600]}"/></TextLine>' * 500 + "</alto>").encode()
    book = hard_book("plain", seed=0, pages=1)
    page, library = book.pages[0], ga.Library(ga.Transcript.from_text(book.text))
    image = page.image.resize([4 * side for side in page.image.size])
    wide = ga.Scoring(match=100_000, mismatch=-100_000)
    return {
        "library": lambda: ga.Library(transcript),
        "spelling": lambda: ga.Library(transcript, ga.Spelling(equivalences={"y": "i"})),
        "align": lambda: ga.align(long_text, "x" + text[:50] + "x", threads=1),
        "wide lanes": lambda: ga.align(text * 3, text[300:600], wide, "local", threads=1),
        "numbers": lambda: ga.align(numbers, numbers[5:50], threads=1),
        "many": lambda: ga.align_many(words * 10, words[::-1] * 10, threads=1),
        "words": lambda: _core.text.word_spans(long_text),
        "scan": lambda: _core.formats.scan(xml, "alto"),
        "lexicon": lambda: _core.lexicon.Corrector(lexicon, [], []),
        "correct": lambda: corrector.correct(text, 3.0),
        "page": lambda: ga.align_page(page.page, library, image),
    }


def exit_status(call, room):
    """Run `call` in a child process whose address space may grow by `room` bytes."""
    import resource  # Windows lacks it

    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    status = 1
    try:
        limit = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + room
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        call()
        status = DONE
    except MemoryError:
        status = REFUSED
    finally:
        os._exit(status)


def check_every_call():
    """Give each call more and more room: it must be refused until it succeeds."""
    for name, call in calls().items():
        room = MB
        while (status := exit_status(call, room)) == REFUSED and room < 1024 * MB:
            room += room // 2
        assert status == DONE, f"{name} ended with {status} in {room // MB} MB"
        assert room > MB, f"{name} was never refused"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on the address space")
def test_under_any_memory_limit_a_call_is_refused_or_succeeds():
    # A fresh process has no threads to fork with, and no freed memory that would hide the limit.
    run = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr


if __name__ == "__main__":
    check_every_call()
