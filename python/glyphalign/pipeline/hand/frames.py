"""A page's strips as one sequence of frames, which is what the hidden Markov model explains."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from glyphalign.pipeline.hand.strips import ROW_EDGES, Flags, Floats, Integers, Strip

# The frames of a mean character, spaces and unwritten letters included.
FRAMES_PER_LETTER = 4.5
# Frames without ink before each line and after the last: into foreign writing, out of it, and a space.
SEPARATOR = 3
# A frame is described together with this many neighbours on each side, in this many dimensions.
CONTEXT, DIMENSIONS = 3, 24
WINDOW_VALUES = (2 * CONTEXT + 1) * (len(ROW_EDGES) - 1)
# Features with a mean square above this are scaled down to it, so that blots and stains decide nothing.
MOST_ENERGY = 0.5
# Ink in the small letters' rows makes a frame 1/e as blank for each such share of the usual amount.
BLANK_SCALE = 0.25

_DEPTHS = (ROW_EDGES[1:] + ROW_EDGES[:-1]) / 2


class Frames(NamedTuple):
    """Narrow columns of ink, line after line.

    Attributes:
        strips: The lines.
        lines: The frames of each strip.
        inked: For each frame, whether it lies in a strip rather than in a separator.
        usual: Whether it lies in a strip that is not odd.
        windows: `(frames, WINDOW_VALUES)`: each frame with its neighbours.
        blank: For each frame, from 0 if its small letters' rows are inked to 1 if they are bare.
        outside: `(frames, 2)`: the ink above and below the small letters, less the page's mean.
    """

    strips: Sequence[Strip]
    lines: list[slice]
    inked: Flags
    usual: Flags
    windows: Floats
    blank: Floats
    outside: Floats


def frames_of(strips: Sequence[Strip], step: float) -> Frames:
    """Cut the strips into frames of `step` columns."""
    lengths: Integers = np.array([max(round(strip.ink.shape[1] / step), 1) for strip in strips])
    ends = np.cumsum(lengths + SEPARATOR)
    lines = list(map(slice, (ends - lengths).tolist(), ends.tolist()))
    ink = np.zeros((ends[-1] + SEPARATOR, len(_DEPTHS)), np.float32)
    inked, usual = np.zeros((2, len(ink)), bool)
    for strip, line in zip(strips, lines, strict=True):
        size = (line.stop - line.start, len(_DEPTHS))
        ink[line] = np.asarray(Image.fromarray(strip.ink).resize(size, Image.Resampling.BILINEAR)).T
        inked[line], usual[line] = True, not strip.odd
    body = np.abs(_DEPTHS) < 0.5
    ink /= max(float(ink[inked][:, body].mean()), 1.0)
    soft = np.sqrt(ink)
    windows = np.hstack([np.roll(soft, offset, axis=0) for offset in range(-CONTEXT, CONTEXT + 1)])
    outside = np.stack([ink[:, np.abs(_DEPTHS - depth) < 0.3].mean(axis=1) for depth in (-1, 1)], axis=1)
    outside = np.max([np.roll(outside, offset, axis=0) for offset in (-1, 0, 1)], axis=0).clip(max=1)
    blank = np.exp(-ink[:, body].mean(axis=1) / BLANK_SCALE)
    return Frames(strips, lines, inked, usual, windows, blank, outside - outside[inked].mean(axis=0))


def principal_axes(frames: Frames) -> Floats:
    """`(WINDOW_VALUES + 1, DIMENSIONS)`: the whitening of the windows by PCA. The last row is the offset."""
    windows = frames.windows[frames.usual]
    mean = windows.mean(axis=0)
    centred = windows - mean
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64) / len(windows))
    kept = axes[:, -DIMENSIONS:] / np.sqrt(variances[-DIMENSIONS:].clip(0) + 1e-4)
    return np.vstack([kept, -mean @ kept]).astype(np.float32)


def features_of(frames: Frames, axes: Floats) -> Floats:
    """`(frames, DIMENSIONS + 1)`. The last is 1, so that sums of features count too. Separators are all 0."""
    whitened = frames.windows @ axes[:-1] + axes[-1]
    excess = np.maximum((whitened**2).mean(axis=1, keepdims=True) / MOST_ENERGY, 1)
    features: Floats = np.hstack([whitened / np.sqrt(excess), np.ones_like(excess)])
    features[~frames.inked] = 0
    return features
