"""Plain ALTO 4 with a box for each word."""

from xml.sax.saxutils import quoteattr


def position(box):
    left, top, right, bottom = box
    return f'HPOS="{left}" VPOS="{top}" WIDTH="{right - left}" HEIGHT="{bottom - top}"'


def text_line(id, box, words):
    """`words` are `(text, box)`."""
    strings = (f"<String CONTENT={quoteattr(text)} {position(own)}/>" for text, own in words)
    return f'<TextLine ID="{id}" {position(box)}>{"<SP/>".join(strings)}</TextLine>\n'


def alto_file(pages, image):
    """Each page is its size and the markup of its lines."""
    layout = "".join(
        f'<Page ID="p{number}" PHYSICAL_IMG_NR="{number}" WIDTH="{width}" HEIGHT="{height}">'
        f'<PrintSpace><TextBlock ID="b{number}">\n{"".join(lines)}</TextBlock></PrintSpace></Page>'
        for number, ((width, height), lines) in enumerate(pages, 1)
    )
    return (
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><MeasurementUnit>pixel'
        f"</MeasurementUnit><sourceImageInformation><fileName>{image}</fileName></sourceImageInformation>"
        f"</Description><Layout>{layout}</Layout></alto>"
    ).encode()
