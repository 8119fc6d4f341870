"""Carrying on, redoing only what changed, and workers here and on a cluster."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from batch.made_up_book import alto, broken, misread, paginate, picture, prose

import glyphalign as ga
from glyphalign.batch import tasks
from glyphalign.batch.state import State

TEXT = prose(6000, seed=1)
CALL = "pages -t editions -o out --format json"


def rewritten(book, call=CALL):
    """The results that a run writes."""
    before = {name: Path("out", name).stat().st_ino for name in book.results()}
    # Held open, so that no inode is used twice.
    with ExitStack() as held:
        for name in before:
            held.enter_context(Path("out", name).open())
        book.run(call)
        return [name for name in book.results() if Path("out", name).stat().st_ino != before.get(name)]


def assert_as_if_fresh(book, call=CALL):
    book.run(call.replace("-o out", "-o fresh"))
    assert book.files("out") == book.files("fresh")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_nothing_is_redone_and_no_index_built_if_nothing_changed(book, monkeypatch):
    book.write().run()
    summary = Path("out/summary.json").read_bytes()
    os.utime("pages/f3.xml")
    os.utime("editions/main.txt")
    assert rewritten(book) == []
    monkeypatch.delattr(tasks, "Library")
    assert rewritten(book) == []
    assert Path("out/summary.json").read_bytes() == summary


def test_only_a_changed_page_image_or_lost_result_is_redone(book):
    book.write().run()
    book.put("pages/f3.xml", alto(misread(book.pages[2], 0.2)))
    book.put("pages/f5.png", picture(book.pages[4]))
    Path("out/f7.json").unlink()
    book.put("out/f8.json", "")
    assert rewritten(book) == ["f3.json", "f5.json", "f7.json", "f8.json"]
    Path("pages/f5.png").unlink()
    assert rewritten(book) == ["f5.json"]
    assert_as_if_fresh(book)


def test_a_changed_transcript_redoes_the_pages_that_draw_on_it(book):
    book.write(4)
    other = Path("editions/other.txt").read_text()
    book.put("pages/g1.xml", alto(paginate(other)[3]))
    book.put("pages/g2.xml", alto(paginate(TEXT[::-1])[0]))
    book.run()
    book.put("editions/other.txt", f"{TEXT[::-1][:600]} {other}")
    assert rewritten(book) == ["g1.json", "g2.json"]
    assert any(book.lines("out/g2.json"))
    assert_as_if_fresh(book)


@pytest.mark.parametrize(
    "option", ["--unit syllable", "--min-confidence 0.9", "--spelling s.txt", "--skip-type x"]
)
def test_a_changed_option_redoes_all(book, option):
    book.write(3).put("s.txt", "[equivalences]\nx = z")
    book.run()
    assert len(rewritten(book, f"{CALL} {option}")) == 3
    assert rewritten(book, f"{CALL} {option}") == []
    assert_as_if_fresh(book, f"{CALL} {option}")


def test_a_changed_scoring_redoes_all(book):
    book.write(2)
    scorings = [ga.Scoring(match=m, substitutions={("u", "n"): 1, ("c", "e"): 2}) for m in (8, 8, 9)]
    redone = [ga.align_files("pages", "editions", "out", scoring=s, use_image=False).redone for s in scorings]
    assert redone == [2, 0, 2]


def test_a_result_that_another_input_replaced_is_redone(book):
    book.write(2).put("more/f1.xml", alto(book.pages[1]))
    book.run()
    book.run("more -t editions -o out --format json")
    assert rewritten(book) == ["f1.json"]


def test_broken_words_follow_their_neighbours(book):
    book.put("editions/main.txt", TEXT)
    for number, lines in enumerate(broken(TEXT, 12, "")[0]):
        book.put(f"pages/{number}.xml", alto(misread(lines, 0.1, number)))
    book.run()
    assert rewritten(book) == []
    for number in (2, 5, 8):
        Path(f"pages/{number}.xml").unlink()
        Path(f"out/{number}.json").unlink()
    book.run()
    assert_as_if_fresh(book)


def test_damaged_state_is_replaced(book):
    book.write(2).run()
    book.put("out/.glyphalign/state.sqlite", "not a database " * 100)
    book.put("out/.glyphalign-0123.tmp", "half a file")
    assert "damaged" in book.run()
    assert_as_if_fresh(book)


def test_two_runs_do_not_share_a_folder(book):
    book.write(2).run()
    state = State("out")
    assert "another glyphalign" in book.run(status=1)
    state.close()


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_results_do_not_depend_on_the_workers(book, monkeypatch, platform):
    book.put("editions/main.txt", f"{TEXT} {TEXT[4000:9000]}")
    for number, lines in enumerate(broken(TEXT, 30, "")[0]):
        book.put(f"pages/{number}.xml", alto(misread(lines, 0.3, number)))
    monkeypatch.setattr("glyphalign.batch.workers._CAN_FORK", platform == sys.platform == "linux")
    book.run(f"{CALL} -j 3")
    assert_as_if_fresh(book)


@pytest.mark.skipif(sys.platform != "linux", reason="the workers are threads")
def test_a_page_that_kills_its_worker_fails_alone(book, monkeypatch):
    def read(name, content):
        if name == "pages/f40.xml":
            os.kill(os.getpid(), signal.SIGKILL)
        return [ga.read_page(name, content)] if name != "pages/f7.xml" else 1 / 0

    monkeypatch.setattr(tasks, "read_pages", read)
    said = book.write(60).run(f"{CALL} -j 2", status=1)
    assert (
        "pages/f40.xml: its worker died" in said and "pages/f7.xml: internal error, ZeroDivisionError" in said
    )
    assert len(book.results()) == 58


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_carries_on(book, number):
    book.write(300)
    run = subprocess.Popen(
        [*book.command, *CALL.split(), "-j", "2"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # As in a terminal, even if these tests run in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: len(list(Path("out").glob("f*"))) > 20)
    (os.killpg if number == signal.SIGINT else os.kill)(run.pid, number)
    # The pipe closes only when the workers are gone too.
    said = run.communicate(timeout=60)[1]
    assert "Traceback" not in said
    assert run.returncode == (-number if number == signal.SIGKILL else 128 + number)
    written = [json.loads(path.read_bytes()) for path in Path("out").glob("f*")]
    assert 20 < len(written) < 300
    assert len([name for name in rewritten(book) if name.startswith("f")]) <= 300 - len(written) + 1
    assert_as_if_fresh(book)


def test_a_terminal_shows_a_bar_with_the_time_left(book):
    book.write(40)
    ours, theirs = os.openpty()
    run = subprocess.Popen([*book.command, *CALL.split()], stderr=theirs, env={**os.environ, "TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with pytest.raises((OSError, EOFError)), open(ours, "rb", buffering=0) as terminal:  # noqa: PTH123
        while part := terminal.read(4096):
            shown += part
        raise EOFError
    assert run.wait() == 0
    assert all(part in shown for part in (b"Aligning", b"/40", b"left", b"Worst pages"))


@pytest.fixture
def cluster(tmp_path_factory):
    """Starts a scheduler on loopback. `cluster(*arguments)` adds a worker, in a directory of its own."""
    home, started = tmp_path_factory.mktemp("cluster"), []

    def start(module, *arguments):
        common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.{module}", *common, *arguments]
        started.append(subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL))
        return started[-1]

    def add_worker(*arguments):
        worker = start("dask_worker", add_worker.address, "--nthreads", "1", "--no-nanny", *arguments)
        wait_until(lambda: len(client.nthreads()) == len(started) - 1)
        return worker

    distributed = pytest.importorskip("distributed")
    try:
        add_worker.scheduler = start("dask_scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        with distributed.Client(scheduler_file=str(home / "scheduler.json"), timeout=120) as client:
            add_worker.address, add_worker.client = client.scheduler.address, client
            yield add_worker
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_on_dask_with_a_worker_killed_in_mid_run(book, cluster):
    book.write(400).put("pages/f9.png", picture(book.pages[8]))
    book.put("pages/f11.xml", "")
    doomed, _ = cluster(), cluster()
    run = subprocess.Popen(
        [*book.command, *CALL.split(), "--scheduler", cluster.address], stderr=subprocess.PIPE
    )
    wait_until(lambda: len(list(Path("out").glob("f*"))) > 40)
    doomed.kill()
    assert len(list(Path("out").glob("f*"))) < 300
    said = run.communicate(timeout=240)[1].decode()
    assert run.returncode == 1 and said.count("Error") == 1, said
    book.run("pages -t editions -o fresh --format json", status=1)
    assert book.files("out") == book.files("fresh") and len(book.results()) == 399
    plugins = cluster.client.run(lambda dask_worker: list(dask_worker.plugins))
    assert "glyphalign" not in str(plugins)


def test_workers_that_cannot_see_the_files_are_sent_them(book, cluster):
    book.write(6).put("pages/f2.png", picture(book.pages[1]))
    blind = (
        "from glyphalign.batch import cluster, stored; cluster.stamp = lambda _: ''; stored.read_bytes = None"
    )
    book.put("blind.py", blind)
    cluster("--preload", str(Path("blind.py").resolve()))
    book.run(f"{CALL} --scheduler {cluster.address}")
    assert_as_if_fresh(book)


def test_a_lost_scheduler_is_one_line(book, cluster):
    book.write(400)
    cluster()
    call = [*book.command, *CALL.split(), "--scheduler", cluster.address]
    quick = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}
    run = subprocess.Popen(call, stderr=subprocess.PIPE, text=True, env=quick)
    wait_until(lambda: any(Path("out").glob("f*")))
    cluster.client.close()
    cluster.scheduler.kill()
    said = run.communicate(timeout=120)[1]
    assert run.returncode == 1 and said.startswith("Error: --scheduler") and said.count("\n") == 1, said
    assert "up to date" in book.run()


def test_an_edited_result_is_kept_when_its_page_is_redone(book):
    book.write(3)
    book.run()
    edited = Path("out/f2.json").read_bytes().replace(b'"matched"', b'"checked"')
    Path("out/f2.json").write_bytes(edited)
    assert "your edited version is kept" in book.run(f"{CALL} --unit character")
    assert [path.read_bytes() for path in Path("out").glob(".*/edited/*")] == [edited]
