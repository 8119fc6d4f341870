"""Paging, retries, the bound on requests, and where the token goes."""

import logging
import pickle
import traceback
from types import SimpleNamespace

import pytest
from codex import add_book
from stand_in import TOKEN, Answer, StandIn

import glyphalign as ga
from glyphalign_escriptorium import AccessDenied, ServerError, Unavailable, connection
from glyphalign_escriptorium.address import document_number, server_root


@pytest.mark.parametrize(
    ("typed", "root"),
    [
        ("example.org", "https://example.org/"),
        (" https://example.org:8443/api/ ", "https://example.org:8443/"),
        ("https://example.org/document/12/part/5/edit/?x=1#y", "https://example.org/"),
        ("https://example.org/htr/projects/", "https://example.org/htr/"),
        ("http://localhost:8080", "http://localhost:8080/"),
        ("http://[::1]:8080/", "http://[::1]:8080/"),
    ],
)
def test_addresses(typed, root):
    assert str(server_root(typed)) == root


@pytest.mark.parametrize(
    "typed", ["", "ftp://example.org", "https://me:secret@example.org", "me:secret", "http://example.org"]
)
def test_refused_addresses(typed):
    with pytest.raises(ga.InputError) as refusal:
        server_root(typed)
    assert "secret" not in str(refusal.value)


def test_plain_http_on_request():
    assert str(server_root("http://example.org", allow_http=True)) == "http://example.org/"


def test_the_document_in_the_address():
    assert document_number("https://example.org/document/12/images/", None) == 12
    with pytest.raises(ga.InputError, match="12, not 13"):
        document_number("https://example.org/document/12/images/", 13)


def test_paging_of_pages(server, align):
    book = add_book(server, 53, 2)
    assert align(book.text, use_image=False).counts() == {"create": 106}


def test_paging_of_rows(server, align):
    book = add_book(server, 1, 105)
    assert align(book.text, use_image=False).counts() == {"create": 105}
    assert align(book.text, use_image=False).counts() == {"unchanged": 105}


def test_paging_that_never_ends(server, book, align):
    circle = Answer(200, {"results": [], "next": f"{server.url}/?page=1"})
    server.interfere = lambda request, serve: circle if request.path.endswith("parts/") else serve()
    with pytest.raises(ServerError, match="circle"):
        align(book.text)


@pytest.mark.parametrize("requests", [1, 3])
def test_requests_in_flight_are_bounded(server, align, requests):
    book = add_book(server, 10, 3)
    server.latency = 0.02
    align(book.text, requests=requests)
    assert min(requests, 2) <= server.most_in_flight <= requests


@pytest.mark.parametrize("answer", [None, Answer(502), Answer(429)])
def test_reads_are_retried(server, book, align, answer):
    def fail_each_once(request, serve):
        return answer if request.method == "GET" and server.requests.count(request) == 1 else serve()

    server.interfere = fail_each_once
    assert align(book.text).counts() == {"create": 18}


def test_retry_after_is_honoured(server, book, align, monkeypatch):
    slept, times = [], []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept))
    monkeypatch.setattr(connection, "time", clock)

    def busy_at_first(request, serve):
        times.append(clock.monotonic())
        return Answer(429, headers=(("Retry-After", "7"),)) if len(times) == 1 else serve()

    server.interfere = busy_at_first
    align(book.text)
    assert (times[0], times[1], times[-1]) == (0, 7, 7)


def test_retries_end(server, book, align):
    server.interfere = lambda *_: Answer(503)
    with pytest.raises(Unavailable, match="503") as caught:
        align(book.text)
    assert len(server.requests) == 4
    assert type(pickle.loads(pickle.dumps(caught.value))) is Unavailable


def test_a_wrong_token_is_tried_once(server, book, align):
    with pytest.raises(AccessDenied):
        align(book.text, token="wrong")
    assert len(server.requests) == 1


def test_access_that_ends_stops_the_run(server, book, align):
    server.interfere = lambda request, serve: Answer(401) if request.path.endswith("parts/2/") else serve()
    with pytest.raises(AccessDenied):
        align(book.text)


def test_a_page_that_crashes_the_server_fails_alone(server, book, align):
    server.interfere = lambda request, serve: Answer(500) if request.path.endswith("parts/2/") else serve()
    assert [bool(page.error) for page in align(book.text).pages] == [False, True, False]


@pytest.mark.parametrize("body", [b"<html>Log in</html>", {"hello": "world"}, []])
def test_another_kind_of_server(server, align, body):
    server.interfere = lambda *_: Answer(200, body)
    with pytest.raises(ServerError, match="not eScriptorium's"):
        align("text")


def test_no_link_redirect_or_proxy_leads_elsewhere(server, align, monkeypatch):
    book = add_book(server, 1, 101)
    server.add_witness("edition", book.text)
    with StandIn() as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        server.link_root = other.url
        image = server.parts[1][1]["image"]
        image["uri"] = other.url + image["uri"]
        assert align("nothing", witnesses=["edition"]).counts() == {"create": 101}

        server.interfere = lambda *_: Answer(302, headers=(("Location", other.url),))
        with pytest.raises(ServerError, match="redirects"):
            align(book.text)
        assert other.requests == []


@pytest.mark.parametrize("token", [f" {TOKEN}\n", f"Token {TOKEN}"])
def test_tokens_as_they_are_pasted(book, align, token):
    assert align(book.text, token=token).matched == 18


def test_the_token_is_in_no_log_file_or_message(server, book, align, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    told = str(align(book.text, save=tmp_path).as_dict()) + str(server.layers)
    server.interfere = lambda request, _: Answer(400, {"headers": request.authorization})
    for token in (TOKEN, f"{TOKEN}\nx", f"{TOKEN}é"):
        with pytest.raises(ga.InputError) as caught:
            align(book.text, token=token)
        told += "".join(traceback.format_exception(caught.value))
    assert "HTTP Request" in caplog.text
    assert TOKEN not in told + caplog.text
    assert not any(TOKEN.encode() in path.read_bytes() for path in tmp_path.iterdir())
