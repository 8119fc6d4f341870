"""A hand that is learnt in a run: once, from pooled pages, and the same whoever does the work."""

import shutil
from pathlib import Path

import pytest
from batch.made_up_book import prose
from batch.test_workers import cluster  # noqa: F401
from command_line import run
from pages.hard_pages import hard_book
from PIL import ImageFilter

import glyphalign as ga
from glyphalign.pipeline import leaves, schedule

CALL = "pages -t transcript.txt -o out --format json"
PAGES = 5

pytestmark = pytest.mark.filterwarnings("ignore::glyphalign.GlyphalignWarning")


@pytest.fixture
def unread(folder, monkeypatch):
    """Pages with lines and no text, more than one sample takes."""
    monkeypatch.setattr(schedule, "SAMPLE_PAGES", 3)
    book = hard_book("plain", seed=3, pages=PAGES, read=False)
    book.save(folder)
    return book


@pytest.fixture
def samples(monkeypatch):
    """The size of each sample that is learnt from."""
    sizes, learn = [], leaves.LeafAligner.learn
    monkeypatch.setattr(
        leaves.LeafAligner, "learn", lambda self, own: sizes.append(len(own)) or learn(self, own)
    )
    return sizes


def pages():
    return [ga.read_page(path) for path in sorted(Path("pages").glob("*.xml"))]


def results(folder="out"):
    return [ga.read_result(path) for path in sorted(Path(folder).glob("*.json")) if path.stem != "summary"]


def test_a_batch_learns_once_says_so_once_and_gives_what_a_stream_gives(unread, book, samples):
    assert book.run(CALL).count("the hand is learnt") == 1 and samples == [3]
    text = ga.read_transcript("transcript.txt")
    assert [one.words for one in results()] == [one.words for one in ga.align_each(pages(), text)]
    assert unread.score(ga.align_pages(pages(), text, threads=1)).found > 0.95


def test_a_resumed_run_does_not_learn_again(unread, book, samples):
    book.run(CALL)
    before = book.files()
    assert book.rewritten(CALL) == []
    for name in book.results()[::4]:
        Path("out", name).unlink()
    book.run(CALL)
    book.run(CALL.replace("json", "alto"))
    assert samples == [3] and all(book.files()[name] == before[name] for name in before if name[0] != "s")


def test_results_do_not_depend_on_the_workers(unread, book, cluster):  # noqa: F811
    cluster()
    book.run(CALL)
    for folder, option in ("forks", "-j 2"), ("dask", f"--scheduler {cluster.address}"):
        book.run(f"{CALL.replace('out', folder)} {option}")
        assert book.files(folder) == book.files()


def test_a_saved_hand_finds_another_page_in_a_library(unread, book, samples):
    last = sorted(Path("pages").glob("*.xml"))[-1]
    Path("later").mkdir()
    for path in Path("pages").glob(f"{last.stem}.*"):
        shutil.move(path, "later")
    book.run(f"{CALL} --save-hand scribe.hand")
    book.put("other.txt", prose(30_000, seed=4))
    book.run(f"later/{last.name} -t other.txt -t transcript.txt -o one.json --hand scribe.hand")
    placed = [word for word in ga.read_result("one.json").words if word.regions]
    assert samples == [3] and {word.transcript for word in placed} == {1}
    assert len(placed) > 0.9 * len(unread.pages[-1].truth)


def test_an_option_forces_learning_on_or_off(folder, book, samples):
    hard_book("plain", seed=3, pages=1).save(folder)
    book.run(CALL)
    assert samples == []
    book.run(f"{CALL} --learn-hand always")
    assert samples == [1]
    shutil.rmtree("pages")
    hard_book("plain", seed=3, pages=1, errors=0.95).save(folder)
    book.run(f"{CALL} --learn-hand never")
    assert samples == [1]
    book.run(CALL)
    assert samples == [1, 1]


def test_a_refusal_tells_a_wrong_text_from_lines_that_cannot_be_read(unread, book):
    book.run(f"{CALL} --save-hand scribe.hand")
    book.put("wrong.txt", prose(150, seed=4))
    page = sorted(Path("pages").glob("*.xml"))[0]
    assert "is not on the page" in book.run(f"{page} -t wrong.txt -o one.json --hand scribe.hand", status=3)
    image = next(path for path in Path("pages").glob(f"{page.stem}.*") if path != page)
    unread.pages[0].image.filter(ImageFilter.MinFilter(9)).save(image)  # each word is one blot
    assert "cannot be read" in book.run(f"{page} -t transcript.txt -o one.json", status=3)


@pytest.mark.parametrize("name", ["transcript.txt", "out/summary.json"])
def test_a_saved_hand_replaces_no_file_of_the_run(unread, book, name):
    book.run(f"{CALL} --save-hand {name}", status=2)


def test_a_learnt_page_gives_training_lines(unread, book):
    book.run(CALL)
    run("export", "out", "-o", "set", "--as", "lines")
    labels = [path.read_text() for path in Path("set").rglob("*.gt.txt")]
    assert len(labels) > 8 * PAGES and all(label in unread.text for label in labels)


def test_ocr_that_matches_nothing_is_learnt_from_ever_more_seldom():
    tried = []
    hands = schedule.HandSchedule(
        ga.Options(), lambda pages, _: pages, lambda pages: tried.append(pages) or []
    )
    done = [one for page in range(4000) for one in hands.add(page, needs_hand=True, has_ocr=True)]
    assert done + list(hands.drain()) == list(range(4000)) and len(tried) <= 6
