"""W3C Web Annotations, as an annotation page of IIIF Presentation 3."""

import re
from typing import Any
from urllib.parse import quote

import orjson

from glyphalign.errors import InputError, note
from glyphalign.files.image import stem_of
from glyphalign.formats.coordinates import on_page, point_list
from glyphalign.formats.xml.markup import legal
from glyphalign.model.geometry import bounds
from glyphalign.model.result import Region, ResultData

_CONTEXT = [
    "http://iiif.io/api/extension/text-granularity/context.json",
    "http://iiif.io/api/presentation/3/context.json",
]
_PLACEHOLDER = "https://example.org/iiif/{stem}/canvas/{page}"
# The extension has no term for a syllable.
_GRANULARITY = {"word": "word", "character": "glyph"}


def _canvases(result: ResultData, template: str | None) -> list[str]:
    if template is None:
        note("the IIIF annotations point at canvases under example.org; name the real ones with --canvas")
        template = _PLACEHOLDER
    if not re.fullmatch(r"https?://[^\s#]+", template):
        raise InputError(f"--canvas {template}: a canvas has an http(s) address without a fragment")
    stems = [stem_of(page.image or page.source) for page in result.pages]
    canvases = [
        template.replace("{stem}", quote(stem, errors="replace")).replace("{page}", str(number))
        for number, stem in enumerate(stems, 1)
    ]
    if len(set(canvases)) < len(canvases):
        raise InputError(
            f"--canvas {template}: gives several pages one canvas; put {{page}} or {{stem}} in it"
        )
    return canvases


def _target(region: Region, canvas: str) -> dict[str, Any]:
    polygon = on_page(region.polygon)
    left, top, right, bottom = bounds(polygon)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg"><polygon points="{point_list(polygon)}"/></svg>'
    box = f"xywh={left},{top},{right - left},{bottom - top}"
    selectors = [
        {"type": "FragmentSelector", "conformsTo": "http://www.w3.org/TR/media-frags/", "value": box},
        {"type": "SvgSelector", "value": svg},
    ]
    return {"type": "SpecificResource", "source": canvas, "selector": selectors}


def serialize(result: ResultData, canvas: str | None = None) -> bytes:
    canvases = _canvases(result, canvas)
    id = f"{canvases[0]}/annotations"
    granularity = {"textGranularity": _GRANULARITY[result.unit]} if result.unit in _GRANULARITY else {}
    annotations = []
    for number, word in enumerate(result.words, 1):
        if targets := [_target(region, canvases[region.page]) for region in word.regions]:
            annotation = {
                "id": f"{id}/{number}",
                "type": "Annotation",
                "motivation": "supplementing",
                **granularity,
                "body": {"type": "TextualBody", "format": "text/plain", "value": legal(word.text)},
                "target": targets if len(targets) > 1 else targets[0],
            }
            annotations.append(annotation)
    page = {"@context": _CONTEXT, "id": id, "type": "AnnotationPage", "items": annotations}
    return orjson.dumps(page, option=orjson.OPT_APPEND_NEWLINE)
