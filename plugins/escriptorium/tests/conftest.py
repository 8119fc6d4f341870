from functools import partial

import pytest
from codex import SOURCE, add_book
from command_line import invoke
from stand_in import TOKEN, StandIn

import glyphalign as ga
from glyphalign_escriptorium import align_document, connection


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("ESCRIPTORIUM_TOKEN", TOKEN)
    monkeypatch.setattr(connection, "PAUSES", (0, 0, 0))
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def book(server):
    """Document 1: three pages of six lines."""
    return add_book(server)


@pytest.fixture
def align(server):
    def run(text, **options):
        options = {"document": 1, "layer": SOURCE} | options
        return align_document(server.url, transcripts=ga.Transcript.from_text(text), **options)

    return run


@pytest.fixture
def cli():
    return partial(invoke, "escriptorium")
