"""Train `model.safetensors` from random weights, on rendered lines of other texts than the page's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from kraken.containers import BaselineLine, Segmentation
from kraken.lib.codec import PytorchCodec
from kraken.lib.dataset import ImageInputTransforms
from kraken.lib.segmentation import calculate_polygonal_environment, extract_polygons
from kraken.lib.vgsl import TorchVGSLModel
from kraken.models import write_safetensors
from scribe import RUBRIC, write_page

EXAMPLES = Path(__file__).resolve().parents[1]

# Low lines and no recurrent layer keep the model small and quick to train.
HEIGHT = 40
NETWORK = f"[1,{HEIGHT},0,1 Cr3,3,12 Gn4 Mp2,2 Cr3,3,24 Gn4 Mp2,2 S1(1x0)1,3 Cr1,5,64 O1c{{labels}}]"
PADDING = 16  # what `kraken ocr` puts at both ends of a line
# Little data and a short run, so that the model misreads as a real one does.
PAGES, LINES_PER_PAGE, STEPS = 6, 16, 2500
LINE_LENGTH = 36  # characters; one more word still fits between the margins


def scribal_words() -> list[str]:
    """The training text as a scribe would spell it: u for v, e for ae, and one kind of stop."""
    text = (EXAMPLES / "source/training.txt").read_text("utf-8")
    return re.sub(r"[,;:?!]", ".", text).replace("v", "u").replace("ae", "e").split()


def random_line(words: list[str], rng: np.random.Generator) -> str:
    line = ""
    while len(line) < LINE_LENGTH:
        word = words[rng.integers(len(words))]
        if rng.random() < 0.4:
            word = re.sub("^et$", "&", re.sub("um$", "ū", re.sub("am$", "ā", word)))
        line += f" {word.capitalize() if rng.random() < 0.1 else word}"
    line = line.strip()
    return line[:LINE_LENGTH].strip() + "-" if len(line) > LINE_LENGTH + 4 else line


def samples(rng: np.random.Generator) -> Iterator[tuple[torch.Tensor, str]]:
    """Each line as kraken cuts it out: along its baseline, and as a box of a bitonal page."""
    words = scribal_words()
    along_baseline = ImageInputTransforms(1, HEIGHT, 0, 1, (PADDING, 0), valid_norm=False)
    as_box = ImageInputTransforms(1, HEIGHT, 0, 1, (PADDING, 0), valid_norm=True)
    for _ in range(PAGES):
        texts = [random_line(words, rng) for _ in range(LINES_PER_PAGE)]
        image, lines = write_page([RUBRIC * (rng.random() < 0.1) + text for text in texts], rng)
        grey = image.convert("L")
        bitonal = grey.point(lambda value: 255 * (value > 140))
        outlines = calculate_polygonal_environment(grey, [line.baseline for line in lines])
        for text, line, outline in zip(texts, lines, outlines, strict=True):
            if outline is None:
                continue
            found = [BaselineLine(id="line", baseline=line.baseline, boundary=outline)]
            segmentation = Segmentation("baselines", "", "horizontal-lr", False, found)
            yield along_baseline(next(extract_polygons(image, segmentation))[0]), text
            boxes = np.array([box for _, box in line.words])
            yield as_box(bitonal.crop((*boxes[:, :2].min(0), *boxes[:, 2:].max(0)))), text


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rng = np.random.default_rng(0)
    lines = list(samples(rng))
    codec = PytorchCodec("".join(sorted({letter for _, text in lines for letter in text})))
    model = TorchVGSLModel(
        vgsl=NETWORK.format(labels=codec.max_label + 1),
        codec=codec.c2l,
        model_type=["recognition"],
        seg_type="baselines",
        one_channel_mode="L",
        legacy_polygons=False,
    )
    optimiser = torch.optim.AdamW(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)
    for step in range(STEPS):
        image, text = lines[rng.integers(len(lines))]
        scores = model.nn(image[None], None)[0][0, :, 0].T.log_softmax(1)
        labels = codec.encode(text)
        loss = torch.nn.functional.ctc_loss(scores, labels, (len(scores),), (len(labels),))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 250 == 0:
            print(f"step {step}: loss {loss.item():.2f}", flush=True)
    write_safetensors([model], EXAMPLES / "model.safetensors")


if __name__ == "__main__":
    main()
