"""An image that is not the lines' own is named and left out."""

import pytest
from benchmarks.cases import CASES, cases
from pages.hard_pages import STYLES, hard_book
from PIL import Image

import glyphalign as ga
from glyphalign.pipeline.ink import load_ink


def is_kept(page, image):
    return load_ink(page, image, wanted=True).pixels is not None


@pytest.mark.parametrize("errors", [0.1, 0.5])
@pytest.mark.parametrize("fault", ["another page", "upside down", "blank"])
def test_a_foreign_image_gives_what_no_image_gives(fault, errors):
    book = hard_book("plain", pages=2, errors=errors)
    own, other = book.pages
    image = {
        "another page": other.image,
        "upside down": own.image.rotate(180),
        "blank": Image.new("L", own.image.size, 220),
    }[fault]
    transcript = ga.Transcript.from_text(book.text)
    with pytest.warns(ga.GlyphalignWarning, match="p1.xml: the image does not show the page's lines"):
        result = ga.align_page(own.page, transcript, image, learn_hand="always")
    assert result.words == ga.align_page(own.page, transcript, use_image=False).words != []


@pytest.mark.parametrize("read", [True, False])
@pytest.mark.parametrize("style", STYLES)
def test_the_own_image_is_kept(style, read):
    (made,) = hard_book(style, seed=1, read=read, errors=0.6).pages
    assert is_kept(made.page, made.image)


@pytest.mark.parametrize("folder", [CASES, CASES.with_name("hands")], ids=lambda folder: folder.name)
def test_no_real_page_has_its_image_doubted(shared, folder):
    pairs = [(ga.read_page(folder / x["ocr"]), folder / x["image"]) for x in cases("page", folder)]
    assert pairs and [page.source for page, image in pairs if not is_kept(page, image)] == []
