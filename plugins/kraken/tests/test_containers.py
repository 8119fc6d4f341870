"""The functions for scripts, on records from the real recogniser."""

from dataclasses import replace

import pytest
from example import share_on_their_ink
from PIL import Image

import glyphalign as ga
from glyphalign_kraken import align_segmentation, page_from_segmentation


@pytest.fixture
def read(folder):
    from kraken.configs import RecognitionInferenceConfig
    from kraken.lib.xml import XMLPage
    from kraken.tasks import RecognitionTaskModel

    segmentation = XMLPage("ocr.xml").to_container()
    model = RecognitionTaskModel.load_model("model.safetensors")
    config = RecognitionInferenceConfig(num_line_workers=0)
    return segmentation, list(model.predict(Image.open("page.jpg"), segmentation, config))


def test_records_are_aligned_and_keep_their_ids(read, assert_example_is_aligned):
    segmentation, records = read
    transcript = ga.read_transcript("transcript.txt")
    result = align_segmentation(segmentation, iter(records), transcript)
    assert_example_is_aligned(result)
    assert [line.id for line in result.pages[0].lines] == [line.id for line in segmentation.lines]
    assert (result.pages[0].width, result.pages[0].height) == Image.open("page.jpg").size

    in_memory = replace(segmentation, lines=records, imagename=None)
    assert align_segmentation(in_memory, None, transcript, Image.open("page.jpg")).words == result.words

    result.write("out.xml")
    assert_example_is_aligned(ga.read_result("out.xml"))


def test_missing_records_are_named(read):
    segmentation, records = read
    with pytest.raises(ga.InputError, match="18 records for 19 lines"):
        page_from_segmentation(segmentation, records[1:])


def test_lines_that_no_recogniser_has_read_are_aligned_too(read):
    result = align_segmentation(read[0], None, ga.read_transcript("transcript.txt"))
    assert share_on_their_ink(result.serialize("json")) > 0.9
