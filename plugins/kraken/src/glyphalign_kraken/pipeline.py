"""All that the stage knows about kraken's command line: its state, and how a page is handed over."""

import glob
import html
import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

import glyphalign as ga
from glyphalign.plugin import natural_key, open_image, read_bytes, seen_from, write_output

# kraken's names of the formats that we both read and write, and ours.
FORMATS = {"alto": "alto", "pagexml": "page", "hocr": "hocr"}


class Job(NamedTuple):
    """A page to align. `image` is None where it has to be looked for."""

    page: ga.Page
    image: Path | None
    output: Path


def expand_batch(pattern: str, suffix: str) -> list[tuple[Path, Path]]:
    """Each input with the output that kraken would give it, but in natural order."""
    found = glob.glob(str(Path(pattern).expanduser()), recursive=True)  # noqa: PTH207 (may be absolute)
    return [
        (path, Path(f"{path.with_suffix('')}{suffix}")) for path in map(Path, sorted(found, key=natural_key))
    ]


class Pipeline:
    """kraken's run, set up to hand pages to `align`. It is made before any page is processed.

    Attributes:
        root: kraken's context.
        format: What to write.
        pairs: Each input with its output. For a PDF the outputs are named later, page by page.
    """

    def __init__(self, root: click.Context, format: str | None) -> None:
        self.root, self._state = root, root.meta
        self._is_pdf = root.params["format_type"] == "pdf"
        self._after_ocr = "text_direction" in self._state  # only `ocr` sets it
        steps = self._state["steps"]
        self._after_segment = not self._after_ocr and bool(steps) and "text_direction" in steps[-1].settings
        self._first = not steps and self._state["input_format_type"] != "image"
        if not (self._after_ocr or self._after_segment or self._first):
            raise click.UsageError(
                "align needs `segment` or `ocr` before it, or else `-f xml` and no other stage"
            )
        mode = self._state["output_mode"]
        if not format and mode not in (*FORMATS, "native"):
            raise click.UsageError("align cannot write -y or a template; choose -a, -x, -h or align --format")
        self.format = format or FORMATS.get(mode, "json")
        # `ocr` serialises by these even when it is not last, and must give glyph positions.
        hand_over = next((theirs for theirs, ours in FORMATS.items() if ours == self.format), "alto")
        self._state.update(output_mode=hand_over, output_template=hand_over, subline_segmentation=True)
        self.pairs = self._order_inputs()

    def _order_inputs(self) -> list[tuple[Path, Path]]:
        """Expand `-I` as kraken would, but in natural order, since neighbouring pages help each other."""
        params = self.root.params
        pairs: list[tuple[Path, Path]] = list(params["input"])
        if params["batch_input"] and not params["suffix"]:
            raise click.UsageError("-I needs -o with the suffix of the output files")
        if params["batch_input"] and not params["suffix"].startswith("."):
            raise click.UsageError(f"-o {params['suffix']}: a suffix starts with a dot")
        for pattern in params["batch_input"]:
            if not (found := expand_batch(pattern, params["suffix"])):
                raise ga.InputError(f"{pattern}: no file matches")
            pairs += found
        if not pairs:
            raise click.UsageError("no input; give -i INPUT OUTPUT, or -I PATTERN -o SUFFIX")
        if not self._is_pdf:
            params.update(input=list(dict.fromkeys(pairs)), batch_input=())
        return list(dict.fromkeys(pairs))

    def inputs(self) -> list[Path]:
        """The files that kraken reads: the pages, and the recogniser if it was named by its path."""
        models = [step.settings["models"] for step in self._state["steps"] if "models" in step.settings]
        return [*(source for source, _ in self.pairs), *(Path(model).expanduser() for model in models)]

    def outputs(self) -> list[Path]:
        """The files to be written, as far as they are known beforehand."""
        return [] if self._is_pdf else [output for _, output in self.pairs]

    def page_count(self) -> int:
        """How many pages kraken is to process."""
        return sum(_pdf_pages(source) for source, _ in self.pairs) if self._is_pdf else len(self.pairs)

    def receive(self, handed: Path, output: Path) -> Job:
        """The page that kraken is at. `handed` is the file that the stage before has written."""
        if not self._state["last_process"]:
            raise ga.InputError(f"{self._state['orig_file']}: align has to be the last stage")
        source = Path(self._state["orig_file"])
        if self._first:
            return Job(ga.read_page(source), None, output)
        if self._is_pdf:
            source = image = _keep_image(source, output)
        elif self._state["input_format_type"] == "image":
            image = source
        else:
            from kraken.lib.xml import XMLPage

            image = Path(XMLPage(source).imagename)
        content = self._serialized(handed, image) if self._after_segment else read_bytes(handed)
        name = seen_from(output.parent, image)
        if Path(named := self._state["base_image"]).is_absolute():
            # After `binarize` or from a PDF, kraken names a temporary file.
            content = content.replace(html.escape(str(named)).encode(), html.escape(name).encode())
        return Job(replace(ga.read_page(source, content), image=name), image, output)

    def _serialized(self, handed: Path, image: Path) -> bytes:
        """What `segment` would have written as the last stage. To a later stage it always hands JSON."""
        from kraken.containers import Segmentation
        from kraken.serialization import serialize

        segmentation = Segmentation(**json.loads(read_bytes(handed)))
        size, template = open_image(image, grey=True).size, self._state["output_template"]
        text: str = serialize(segmentation, size, template=template, processing_steps=self._state["steps"])
        return text.encode()


def _pdf_pages(path: Path) -> int:
    import pyvips  # as kraken does, for PDF alone

    try:
        return int(pyvips.Image.new_from_file(path, access="sequential").get("n-pages"))
    except pyvips.Error:
        return 1  # kraken skips the file, which then counts as one failed page


def _keep_image(temporary: Path, output: Path) -> Path:
    """kraken deletes the image that it renders from a PDF, and the regions are of no use without it."""
    image, content = output.with_suffix(".png"), read_bytes(temporary)
    if not output.suffix.removeprefix(".").isalpha():
        image = output.with_name(f"{output.name}.png")  # without -o, `.pdf_000001` only looks like a suffix
    if image == output or (image.exists() and read_bytes(image) != content):
        raise ga.InputError(f"{image}: is in the way of this PDF page's image; choose other names with -p")
    write_output(image, content)
    return image
