"""What the user's file held comes back when its lines no longer match, and our own output always opens."""

import re

import numpy as np
import pytest
from formats.made_up import SAMPLES, alto, hocr, page_xml, read
from formats.results import aligned, result_of, with_added_line
from lxml import etree
from PIL import Image

import glyphalign as ga

pytestmark = pytest.mark.filterwarnings("ignore::glyphalign.GlyphalignWarning")

ALTO = alto().replace(
    "<alto ",
    '<alto xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="x alto-4-3.xsd" ',
)
SPAN = 'custom="person {offset:1;length:7;}"'
SECOND_TEXT = '</TextEquiv><TextEquiv index="4"><Unicode>other</Unicode></TextEquiv></Word>'
ANNOTATED = {
    "alto": ALTO.replace("<TextLine ", '<TextLine CS="true" BASEDIRECTION="ltr" ').replace(
        'STYLE="bold"', 'CS="true" CC="1 2" SUBS_TYPE="Abbreviation" SUBS_CONTENT="long"'
    ),
    "alto without attributes": ALTO,
    "alto 2": alto(2).replace("<TextLine ", '<TextLine CS="false" '),
    "page": page_xml()
    .replace("<TextLine ", f'<TextLine readingDirection="left-to-right" {SPAN} ')
    .replace("</TextEquiv></Word>", SECOND_TEXT),
    "page 2013": page_xml("2013-07-15")
    .replace("<TextLine ", f"<TextLine {SPAN} ")
    .replace("<Word ", '<Word language="Latin" '),
    "page 2010": page_xml("2010-03-19").replace("<PlainText/>", "<PlainText>plain</PlainText>"),
    "hocr": hocr()
    .replace("class='ocr_line'", "class='ocr_line' dir='ltr' data-ocr='mine'")
    .replace("; baseline 0 -10", ";cuts 3 4;baseline 0 -10")
    .replace("\n </span>", "<del>other</del></span>"),
}


def layout(content):
    """The pages of a file, without the metadata."""
    root = etree.fromstring(content.encode() if isinstance(content, str) else content)
    return etree.canonicalize(etree.tostring(root[-1], encoding="unicode"), strip_text=True)


def realigned(content, texts=("", "", "")):
    page = read(content)
    result = result_of([page], [texts])
    for line in result.pages[0].lines:
        line.direction = "rtl"
    return result.serialize(page.format)


@pytest.mark.parametrize("name", ANNOTATED)
def test_unaligning_gives_the_users_markup_back(name):
    content = ANNOTATED[name]
    for texts in ("n profer-", "re posset", ""), ("x", "", "y z"), ("nova", "a b c", ""):
        content = realigned(content, texts)
        assert layout(content) != layout(ANNOTATED[name])
        assert all(read(content).lines[n].text == x.text for n, x in enumerate(read(ANNOTATED[name]).lines))
    content = realigned(content)
    assert layout(content) == layout(realigned(content)) == layout(ANNOTATED[name])


def test_a_value_that_the_user_set_after_aligning_stays():
    content = realigned(ANNOTATED["alto"], ("nova", "", "")).replace(b'ION="rtl"', b'ION="btt" LANG="la"')
    line = etree.fromstring(realigned(content)).find(".//{*}TextLine")
    assert [line.get(name) for name in ("BASEDIRECTION", "LANG", "CS")] == ["btt", "la", "true"]


def test_the_cs_that_earlier_versions_set_on_matched_lines_goes():
    content = realigned(alto(), ("nova", "posset", "")).replace(b"<TextLine ", b'<TextLine CS="true" ')
    earlier, count = re.subn(rb',"originals":.*\}\]\}<', b"}]}<", content)
    assert count == 1
    for source, left in (earlier, [None, None, "true"]), (content, ["true"] * 3):
        root = etree.fromstring(realigned(source, ("nova", "", "")))
        assert [line.get("CS") for line in root.iter("{*}TextLine")] == left


def test_a_new_word_never_takes_the_id_of_one_that_may_come_back():
    content = realigned(alto().replace('ID="w20"', 'ID="word_1_3"'), ("", "x", ""))
    content = content.replace(b'String ID="word_1_3"', b'String ID="other"')
    content = realigned(realigned(content, ("a b c d", "x", "")), ("a b c d", "", ""))
    ids = etree.fromstring(content).xpath("//@ID")
    assert "word_1_3" in ids
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("damage", ['"words":3', '"attributes":{"CS":[1,2]}', '"attributes":[]', '"x":1'])
def test_damaged_originals_are_refused(damage):
    content = realigned(alto(), ("nova", "", "")).replace(b'"texts":null', damage.encode())
    with pytest.raises(ga.InputError, match="damaged"):
        read(content)


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("alto4", "Description"),
        ("alto2", "Description"),
        ("page2019", "Metadata"),
        ("page2013", "Metadata"),
        ("hocr", "head"),
    ],
)
@pytest.mark.parametrize("first", ["empty", "copy"])
def test_repeated_metadata_holds_one_record(name, tag, first):
    once = aligned(read(SAMPLES[name].replace(">pixel<", ">mm10<"))).serialize(read(SAMPLES[name]).format)
    metadata = re.search(f"<{tag}>.*</{tag}>", once.decode(), re.DOTALL)[0]
    twice = once.decode().replace(metadata, (metadata if first == "copy" else f"<{tag}/>") + metadata)
    assert np.array_equal(read(twice).glyph_boxes, read(SAMPLES[name]).glyph_boxes, equal_nan=True)
    again = realigned(twice, ("", "", "rubricella"))
    assert again.count(b"crc32-") == 1
    assert read(again).unit == read(once).unit
    assert [word.text for word in ga.read_result("out", again).words] == ["rubricella"]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json", "ppocrlabel"])
def test_a_document_knows_that_it_is_aligned(name, format):
    page = read(SAMPLES[name])
    assert not page.document.aligned
    assert read(aligned(page).serialize(format)).document.aligned


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("alto4", ["Description"]),
        ("page2019", ["Metadata"]),
        ("page2019", ["Metadata", "Word"]),
        ("page2013", ["Metadata", "Word"]),
        ("hocr", ["head"]),
    ],
)
def test_marks_show_that_a_file_is_aligned_without_the_metadata(name, dropped):
    page = read(SAMPLES[name])
    root = etree.fromstring(aligned(page).serialize(page.format))
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in dropped))
    assert read(etree.tostring(root)).document.aligned


def test_every_page_of_an_aligned_label_file_is_aligned():
    content = SAMPLES["ppocrlabel"].encode() + with_added_line(read(SAMPLES["ppocrlabel"])).serialize(
        "ppocrlabel"
    )
    assert [page.document.aligned for page in ga.read_pages("Label.txt", content)] == [True, True]


def test_a_text_about_glyphalign_is_not_aligned():
    assert not read(alto().replace("rubrica", "glyphalign").replace("f1r", "glyphalign")).document.aligned


FAR = {
    "glyph": alto().replace('"n" HPOS="100"', '"n" HPOS="999990"'),
    "word": alto().replace('"noua" HPOS="100" VPOS="100"', '"noua" HPOS="100" VPOS="999990"'),
    "line": alto().replace('"l1" HPOS="100"', '"l1" HPOS="999990"'),
    "at the limit": re.sub(
        r'HPOS="(\d+)"',
        lambda x: f'HPOS="{int(x[1]) + 999_660}"',
        alto().replace(' WIDTH="800" HEIGHT="600"', ""),
    ),
}


@pytest.mark.parametrize("name", FAR)
@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json"])
def test_a_sum_past_the_limit_is_unknown_and_the_output_opens(name, format):
    assert FAR[name] != alto()
    page = read(FAR[name])
    assert np.nanmax([page.glyph_boxes, page.word_boxes]) <= 1e6
    assert max(x for line in page.lines for x, _ in line.polygon) <= 1e6
    result = ga.align_page(page, ga.Transcript.from_text("noua proferre possa rubrica"), use_image=False)
    assert len(ga.read_result("out", result.serialize(format)).words) == len(result.words) == 4


@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json"])
def test_output_opens_where_scaling_took_a_coordinate_past_the_limit(format):
    content = alto(unit="mm10").replace('"n" HPOS="100"', '"n" HPOS="900000"')
    page = read(content.replace('"l3" HPOS="100"', '"l3" HPOS="900000"'))
    text = ga.Transcript.from_text("noua proferre possa rubrica")
    result = ga.align_page(page, text, Image.new("L", (1600, 1200), 255))
    again = read(result.serialize(format))
    assert [line.text for line in again.lines] == [line.text for line in page.lines]
    assert np.nanmax(again.glyph_boxes) <= 1e6
