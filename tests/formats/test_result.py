"""The views of a result."""

import gc
from dataclasses import replace

from formats.made_up import alto, read
from formats.results import result_of

import glyphalign as ga


def test_by_line_gives_each_lines_pieces_in_the_order_of_the_line():
    pages = ga.read_pages("book.xml", alto(pages=2).encode())
    result = result_of(pages, [["nova res", "", "et pro-"], ["ferre posset", "", ""]])
    result.words.append(ga.Word("absens", 0, 28, 34, "absent", 0.0, "", []))
    result.words.reverse()
    found = {key: [(w.text, r.text) for w, r in pieces] for key, pieces in result.by_line().items()}
    assert found == {
        (0, "l1"): [("nova", "nova"), ("res", "res")],
        (0, "l3"): [("et", "et"), ("proferre", "pro")],
        (1, "pl1"): [("proferre", "ferre"), ("posset", "posset")],
    }


def test_by_line_keeps_apart_pages_whose_lines_have_the_same_ids():
    page = ga.read_page("f1r.xml", alto().encode())
    lines = result_of([page, page], [["nova", "", ""], ["res", "", ""]]).by_line()
    assert {key: word.text for key, ((word, _),) in lines.items()} == {(0, "l1"): "nova", (1, "l1"): "res"}


def test_words_from_the_core_are_whole_dataclasses_that_the_collector_skips():
    result = ga.align_page(read(alto()), ga.Transcript.from_text("noua proferre possa"), use_image=False)
    for word in result.words[1], ga.read_result("out.json", result.serialize("json")).words[1]:
        assert word == replace(word, regions=list(map(replace, word.regions)))
        assert [region.text for region in word.regions] == ["profer", "re"]
        assert not any(map(gc.is_tracked, (word, word.regions, word.regions[0], word.regions[0].polygon)))
