"""Writing a result in any format."""

from glyphalign import formats
from glyphalign.errors import InputError, note
from glyphalign.model.result import ResultData

# The formats that can say in which unit their coordinates are.
_WITH_UNITS = ("alto", "json")


def serialize(result: ResultData, format: str, canvas: str | None = None) -> bytes:
    """The content of a file, with the paths as they stand in the result and a blank checksum."""
    formats.check_output_format(format)
    if not result.pages and format != "json":
        raise InputError(f"a result without pages cannot be written as {format}")
    if len(result.pages) > 1 and formats.FORMATS[format].one_page:
        raise InputError(
            f"{result.pages[0].source}: a file in the format {format} holds one page, "
            f"not {len(result.pages)}; write each page by itself, or choose another format"
        )
    for page in result.pages:
        if page.origin and page.origin.unit != "pixel" and format not in _WITH_UNITS:
            note(f"{page.source}: the coordinates are in {page.origin.unit}; give the image to get pixels")
    options = {"canvas": canvas} if format == "iiif" else {}
    content: bytes = formats.implementation(format).serialize(result, **options)
    return content
