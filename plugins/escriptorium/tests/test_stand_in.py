"""The stand-in answers as a real server was recorded to."""

import json

import httpx
import pytest
from lxml import etree
from stand_in import TOKEN, exported_words

RECORDED_HOST = "http://127.0.0.1:58000"
# These differ from run to run.
VOLATILE = {"created_at", "updated_at", "version_updated_at", "revision", "project"}


@pytest.fixture
def recordings(shared):
    return shared / "escriptorium" / "recordings"


def recorded(folder, number):
    (path,) = folder.glob(f"{number:02}-*.json")
    return json.loads(path.read_text(encoding="utf-8"))


def assert_within(ours, real, where):
    """The stand-in may leave out a field, which the plugin then cannot use. It may not alter or add one."""
    if isinstance(ours, dict):
        assert set(ours) <= set(real), where
        for key in set(ours) - VOLATILE:
            assert_within(ours[key], real[key], f"{where}.{key}")
    elif isinstance(ours, list):
        assert len(ours) == len(real), where
        for index, pair in enumerate(zip(ours, real, strict=True)):
            assert_within(*pair, f"{where}[{index}]")
    else:
        assert ours == real, where


@pytest.fixture
def replay(server, recordings):
    """The recorded document, and a function that repeats recorded requests and compares the answers."""
    server.link_root = RECORDED_HOST
    document = server.add_document("Invented codex")
    part = server.add_part(document, "f001r.png", (1000, 300))
    server.add_part(document, "f001v.png", (1000, 300))
    server.add_region(part, recorded(recordings, 9)["request"]["json"]["box"])
    for line in recorded(recordings, 10)["request"]["json"]["lines"]:
        server.add_line(part, line["baseline"], line["mask"], line["region"])

    def run(*numbers):
        for number in numbers:
            request, real = (recorded(recordings, number)[side] for side in ("request", "response"))
            headers = {"Authorization": f"Token {TOKEN}"} if request["authorization"] else {}
            url = server.url + request["path"]
            ours = httpx.request(
                request["method"], url, json=request.get("json"), headers=headers, trust_env=False
            )
            assert ours.status_code == real["status"], number
            if ours.headers["Content-Type"] == "application/json":
                assert_within(ours.json(), real["body"], str(number))
            else:
                assert not isinstance(real["body"], dict | list), number

    return run


def test_documents_and_pages(replay):
    replay(1, 6, 7, 8, 11)


def test_layers(replay, server):
    replay(14, 15, 16)
    server.add_layer(server.add_document("Another"), "aligned")
    replay(61)


def test_bulk_requests(replay, server):
    replay(14, 17, 18, 19, 32, 34)
    assert server.rows[1]["content"] == "saved anyway"
    replay(54, 55)


def test_what_a_row_may_hold(replay, server):
    for line in range(100, 108):  # the recorded row was the ninth
        server.add_row(line, 1)
    replay(35, 36, 37, 38, 39, 40)
    with pytest.raises(KeyError):
        exported_words(server.rows[9])


def test_witnesses(replay, server):
    replay(44)
    server.add_witness("without an owner", "")  # the recorded one took a key, and was not listed
    server.witnesses.clear()
    server.add_witness("edition2", "")
    replay(46)


@pytest.mark.parametrize(("numbers", "file"), [((14, 17), "chars"), ((14, 17, 32), "stale-graphs")])
def test_words_of_the_export(replay, server, recordings, numbers, file):
    replay(*numbers)
    real = []
    for string in etree.parse(recordings / f"export-alto-{file}.xml").iterfind(".//{*}String[{*}Glyph]"):
        x, y, width, height = (float(string.get(name)) for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
        real.append((string.get("CONTENT"), (x, y, x + width, y + height)))
    assert len(real) == 9
    assert [word for row in server.rows.values() for word in exported_words(row)] == real
