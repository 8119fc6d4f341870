"""What a page or a file is held against."""

import numpy as np
from lxml import etree


def assert_same_reading(a, b, geometry=True):
    assert [line.text for line in a.lines] == [line.text for line in b.lines]
    for name in "glyph_boxes", "word_boxes", "confidences":
        np.testing.assert_array_equal(getattr(a, name), getattr(b, name))
    if geometry:
        assert (a.lines, a.image, a.width, a.height) == (b.lines, b.image, b.width, b.height)


def schema(shared, format):
    """The official schema of ALTO 4.3 or PAGE 2019, with its import taken from beside it."""

    class Beside(etree.Resolver):
        def resolve(self, url, _, context):
            return self.resolve_filename(str(shared / "schemas" / url.rpartition("/")[2]), context)

    parser = etree.XMLParser()
    parser.resolvers.add(Beside())
    name = {"alto": "alto-4-3.xsd", "page": "pagecontent.xsd"}[format]
    return etree.XMLSchema(etree.parse(shared / "schemas" / name, parser))
