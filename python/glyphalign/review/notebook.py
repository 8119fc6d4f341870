"""A result in a notebook: the review page in a frame, with everything embedded."""

import base64
import html

from glyphalign.errors import InputError
from glyphalign.model.result import ResultData
from glyphalign.review.document import document, page_part
from glyphalign.review.layout import lay_out
from glyphalign.review.web_image import for_web
from glyphalign.storage.images import PageImage, find_page_images

# The output is saved in the notebook. These limits keep it to a few megabytes.
MAX_PAGES = 5
LONGEST_SIDE = 2000


def notebook_html(result: ResultData) -> str:
    """See `Result._repr_html_`."""
    scans, layouts = find_page_images(result.pages[:MAX_PAGES]), lay_out(result, MAX_PAGES)
    parts: dict[str, object] = {"search": [layout.text for layout in layouts]}
    for number, (scan, layout) in enumerate(zip(scans, layouts, strict=True), 1):
        parts[str(number)] = page_part(scan.page, layout, *_embedded_image(scan))
    note = "Ctrl and the wheel zoom."
    if len(result.pages) > MAX_PAGES:
        note += f" These are the first {MAX_PAGES} of {len(result.pages)} pages; write_review() shows all."
    summaries = [layout.summary for layout in layouts]
    return (
        '<iframe title="glyphalign result" sandbox="allow-scripts" '
        'style="width: 100%; height: 640px; border: 1px solid #d9dce1; box-sizing: border-box" '
        f'srcdoc="{html.escape(document(summaries, parts, note=note))}"></iframe>'
    )


def _embedded_image(scan: PageImage) -> tuple[str | None, tuple[int, int] | None]:
    try:
        image = for_web(scan, LONGEST_SIDE)
    except InputError:
        return None, None  # the review page then shows a notice
    return f"data:image/{image.type};base64,{base64.b64encode(image.content).decode()}", image.size
