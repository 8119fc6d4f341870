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
CONTEXT, DIMENSIONS = 2, 48
# Features with a mean square above this are scaled down to it, so that blots and stains decide nothing.
MOST_ENERGY = 0.5
# Ink in the small letters' rows makes a frame 1/e as blank for each such share of the usual amount.
BLANK_SCALE = 0.25
# The mean of the edge values, where the ink in the small letters' rows has 1.
EDGE_WEIGHT = 2.0
# The PCA looks at no more frames than this.
_SAMPLED_FRAMES = 5000

_DEPTHS = (ROW_EDGES[1:] + ROW_EDGES[:-1]) / 2
# Edges are summed in so many directions, and in overlapping zones of so many rows.
_DIRECTIONS, _ZONE_ROWS = 8, 3
_ZONE_MIDDLES = np.arange(_ZONE_ROWS // 2, len(_DEPTHS), _ZONE_ROWS)[:, None]
_ZONE_WEIGHTS = (1 - np.abs(np.arange(len(_DEPTHS)) - _ZONE_MIDDLES) / _ZONE_ROWS).clip(0).astype(np.float32)
_FRAME_VALUES = len(_DEPTHS) + _DIRECTIONS * len(_ZONE_MIDDLES)
WINDOW_VALUES = (2 * CONTEXT + 1) * _FRAME_VALUES


class Frames(NamedTuple):
    """Narrow columns of ink, line after line.

    Attributes:
        strips: The lines.
        lines: The frames of each strip.
        inked: For each frame, whether it lies in a strip rather than in a separator.
        usual: Whether it lies in a strip that is not odd.
        values: For each frame, the square roots of its shades and of its edges.
        blank: For each frame, from 0 if its small letters' rows are inked to 1 if they are bare.
        outside: `(frames, 2)`: the ink above and below the small letters, less the page's mean.
    """

    strips: Sequence[Strip]
    lines: list[slice]
    inked: Flags
    usual: Flags
    values: Floats
    blank: Floats
    outside: Floats


def _edges(ink: Floats) -> Floats:
    """`(values, columns)`: the strength of the strokes' edges, by direction and zone, as in HOG features."""
    padded = np.pad(ink, 1)
    across, down = padded[1:-1, 2:] - padded[1:-1, :-2], padded[2:, 1:-1] - padded[:-2, 1:-1]
    # What a direction 45 degrees off would get is taken from all, so that an edge counts for two at most.
    overlap = np.hypot(across, down) * np.float32(np.cos(2 * np.pi / _DIRECTIONS))
    angles = np.linspace(0, 2 * np.pi, _DIRECTIONS, endpoint=False, dtype=np.float32)
    return np.vstack(
        [_ZONE_WEIGHTS @ (np.cos(a) * across + np.sin(a) * down - overlap).clip(0) for a in angles]
    )


def frames_of(strips: Sequence[Strip], step: float) -> Frames:
    """Cut the strips into frames of `step` columns."""
    lengths: Integers = np.array([max(round(strip.ink.shape[1] / step), 1) for strip in strips])
    ends = np.cumsum(lengths + SEPARATOR)
    lines = list(map(slice, (ends - lengths).tolist(), ends.tolist()))
    values = np.zeros((ends[-1] + SEPARATOR, _FRAME_VALUES), np.float32)
    inked, usual = np.zeros((2, len(values)), bool)
    for strip, line in zip(strips, lines, strict=True):
        shades = strip.ink.astype(np.float32)
        picture = Image.fromarray(np.vstack([shades, _edges(shades)]))
        values[line] = np.asarray(
            picture.resize((line.stop - line.start, _FRAME_VALUES), Image.Resampling.BILINEAR)
        ).T
        inked[line], usual[line] = True, not strip.odd
    ink, edges, body = values[:, : len(_DEPTHS)], values[:, len(_DEPTHS) :], np.abs(_DEPTHS) < 0.5
    ink /= max(float(ink[usual][:, body].mean()), 1.0)
    edges *= EDGE_WEIGHT / max(float(edges[usual].mean()), 1e-3)
    outside = np.stack([ink[:, np.abs(_DEPTHS - depth) < 0.3].mean(axis=1) for depth in (-1, 1)], axis=1)
    outside = np.max([np.roll(outside, offset, axis=0) for offset in (-1, 0, 1)], axis=0).clip(max=1)
    blank = np.exp(-ink[:, body].mean(axis=1) / BLANK_SCALE)
    return Frames(strips, lines, inked, usual, np.sqrt(values), blank, outside - outside[usual].mean(axis=0))


def _windows(frames: Frames, chosen: Integers) -> Floats:
    """`(chosen, WINDOW_VALUES)`: each of the chosen frames with its neighbours."""
    return np.asarray(
        frames.values[chosen[:, None] + np.arange(-CONTEXT, CONTEXT + 1)].reshape(len(chosen), -1)
    )


def principal_axes(frames: Frames) -> Floats:
    """`(WINDOW_VALUES + 1, DIMENSIONS)`: the whitening of the windows by PCA. The last row is the offset."""
    usual = np.flatnonzero(frames.usual)
    windows = _windows(frames, usual[:: len(usual) // _SAMPLED_FRAMES + 1])
    mean = windows.mean(axis=0)
    windows -= mean
    variances, axes = np.linalg.eigh(windows.T @ windows / len(windows))
    kept = axes[:, -DIMENSIONS:] / np.sqrt(variances[-DIMENSIONS:].clip(0) + 1e-4)
    return np.vstack([kept, -mean @ kept]).astype(np.float32)


def features_of(frames: Frames, axes: Floats) -> Floats:
    """`(frames, DIMENSIONS + 1)`. The last is 1, so that sums of features count too. Separators are all 0."""
    whitened = _windows(frames, np.flatnonzero(frames.inked)) @ axes[:-1] + axes[-1]
    excess = np.maximum((whitened**2).mean(axis=1, keepdims=True) / MOST_ENERGY, 1)
    features = np.zeros((len(frames.inked), DIMENSIONS + 1), np.float32)
    features[frames.inked] = np.hstack([whitened / np.sqrt(excess), np.ones_like(excess)])
    return features
