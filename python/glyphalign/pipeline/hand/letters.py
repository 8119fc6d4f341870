"""The model of the letters on one page: a Gaussian for each state, with one covariance for all.

Each line is scored with the means of all other lines and pages (leave-one-out), so that no line can vouch
for the text that it was given.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from glyphalign._core.hand import STATES
from glyphalign.pipeline.hand.chain import GAPS, RARE, alphabet_of
from glyphalign.pipeline.hand.frames import FRAMES_PER_LETTER, Frames, features_of
from glyphalign.pipeline.hand.hints import are_marks, ocr_hints, shape_hints
from glyphalign.pipeline.hand.model import Statistics, pooled
from glyphalign.pipeline.hand.strips import Floats, Integers

# A gap's last state is its blank paper. The others lead into writing that the text lacks, through it and out.
INTO_FOREIGN, FOREIGN, OUT_OF_FOREIGN, BLANK = range(STATES)
GAP_CLASSES = slice(len(GAPS))

# Each mean is drawn to the page's mean by this many frames, and the covariance to the identity by `RIDGE`.
PRIOR_FRAMES, RIDGE = 5.0, 0.02
# The share of a state's frames that may be anything: `OUTLIERS`, or more for a state seen in few frames.
OUTLIERS, TRUSTED_FRAMES = 0.02, 2.0
# A length is drawn to the usual one by this many letters. Marks and gaps are shorter by these factors.
PRIOR_LETTERS, MARK_LENGTH, GAP_LENGTH = 5.0, 0.5, 0.7


class Letters:
    """The letters of a hand, as `others` and the page itself show them.

    Attributes:
        frames: The page.
        names: The alphabet. A letter's index in it is its class.
        others: What other pages show.
        marks: Which classes are punctuation.
        frequencies: The share of each class in the text.
    """

    def __init__(
        self, frames: Frames, axes: Floats, text: Iterable[str], others: Sequence[Statistics]
    ) -> None:
        counts = Counter(text)
        for part in others:
            counts.update(dict(zip(part.letters, np.rint(part.counts).astype(int).tolist(), strict=True)))
        self.frames, self.names, self.marks = frames, (names := alphabet_of(counts)), are_marks(names)
        self._features = features_of(frames, axes)
        self.use(others)
        counts[RARE] += counts.total() - sum(counts[name] for name in names)
        frequencies = np.array([counts[name] + 0.01 for name in names], np.float32)
        self.frequencies = frequencies / frequencies.sum()
        self._shapes, self._ocr = shape_hints(frames, names), ocr_hints(frames, names)
        # The page's own statistics. The sums are by line.
        self._sums = np.zeros((len(frames.lines), len(names) * STATES, self._features.shape[1]), np.float32)
        self._scatter, self._counts = np.zeros_like(self.others.scatter), np.zeros_like(self.others.counts)

    def use(self, others: Sequence[Statistics]) -> None:
        """Replace what other pages show."""
        self.others = pooled(others, self.names, self._features.shape[1])

    def classes_of(self, letters: Iterable[str]) -> Integers:
        """The class of each letter."""
        index = {name: at for at, name in enumerate(self.names)}
        return np.array([index.get(letter, index[RARE]) for letter in letters])

    def _all_sums(self) -> Floats:
        return np.asarray(self._sums.sum(axis=0) + self.others.sums.reshape(self._sums.shape[1:]))

    def emissions(self, power: float, shape_weight: float) -> Floats:
        """`(frames, classes, STATES)`: likelihood ratios against a mean frame.

        Neighbouring frames share most of their features, so the Gaussians are raised to `power`.
        """
        log = np.repeat(self._shapes * np.float32(shape_weight) + self._ocr, STATES, axis=1)
        sums, scatter = self._all_sums(), (self._scatter + self.others.scatter).astype(np.float64)
        outliers = np.full(len(sums), OUTLIERS, np.float32)
        if scatter[-1, -1] > 0:
            between = (sums[:, :-1] / (sums[:, -1:] + PRIOR_FRAMES)).T @ sums[:, :-1]
            within = (scatter[:-1, :-1] - between) / scatter[-1, -1]
            precision = np.linalg.inv(within + RIDGE * np.eye(len(within))).astype(np.float32)
            weights = sums - self._sums
            means = weights[..., :-1] / (weights[..., -1:].clip(0) + PRIOR_FRAMES)
            weights[..., :-1] = means @ (precision * power)
            weights[..., -1] = -0.5 * np.einsum("lsd,lsd->ls", weights[..., :-1], means)
            for line, own in zip(self.frames.lines, weights, strict=True):
                log[line] += self._features[line] @ own.T
            outliers = np.maximum(outliers, TRUSTED_FRAMES / (TRUSTED_FRAMES + sums[:, -1]))
            outliers[: len(GAPS) * STATES] = OUTLIERS
        ratios = np.exp(log.clip(-30, 30, out=log), out=log)
        shares = np.repeat(self.frequencies[:, None] / STATES, STATES, axis=1)
        shares[GAP_CLASSES] = np.outer(self.frequencies[GAP_CLASSES], np.arange(STATES) == BLANK)
        ratios /= (ratios @ shares.ravel())[:, None]
        ratios *= 1 - outliers
        ratios += outliers
        return np.asarray(ratios.reshape(len(ratios), -1, STATES))

    def lengths(self) -> Floats:
        """The mean frames of each class."""
        usual = np.where(self.marks, MARK_LENGTH, 1.0) * FRAMES_PER_LETTER
        usual[GAP_CLASSES] *= GAP_LENGTH
        frames = self._all_sums()[:, -1].reshape(-1, STATES).sum(axis=1)
        return np.asarray(
            (frames + PRIOR_LETTERS * usual) / (self._counts + self.others.counts + PRIOR_LETTERS)
        )

    def learn(self, occupancy: Floats, counts: Floats) -> None:
        """Take the page's own statistics from the posteriors of its states and its letters' counts."""
        occupancy.reshape(len(occupancy), -1, STATES)[:, GAP_CLASSES, :BLANK] = 0
        for sums, line in zip(self._sums, self.frames.lines, strict=True):
            np.matmul(occupancy[line].T, self._features[line], out=sums)
        self._scatter = (self._features * occupancy.sum(axis=1, keepdims=True)).T @ self._features
        self._counts = counts

    def statistics(self, lines: slice, drops: dict[str, tuple[float, float]]) -> Statistics:
        """What some of the page's lines show. Sums that are not kept by line are shared out."""
        sums = self._sums[lines].sum(axis=0)
        share = sums[:, -1].sum() / max(self._scatter[-1, -1], 1)
        between = (sums / (sums[:, -1:] + PRIOR_FRAMES)).T @ sums
        everywhere = self._sums.sum(axis=0)
        scatter = between + share * (
            self._scatter - (everywhere / (everywhere[:, -1:] + PRIOR_FRAMES)).T @ everywhere
        )
        return Statistics(
            self.names, sums.reshape(len(self.names), STATES, -1), scatter, share * self._counts, drops
        )
