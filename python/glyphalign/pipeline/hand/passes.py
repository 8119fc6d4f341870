"""The two hidden Markov models of a page: any letters in any order, and the letters of one text."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from glyphalign._core.hand import STATES, forward_backward
from glyphalign.pipeline.hand.letters import BLANK, GAP_CLASSES, Letters
from glyphalign.pipeline.hand.strips import Floats, Integers

# The fields of the core's `Transitions`.
ENTER, STAY, NEXT, SKIP, LEAVE, LAND = range(6)
# No posterior reaches this, so no visits are listed.
NO_VISITS = 2.0
LEAST_VISIT = 0.01
# The weight of a line's end inside a word, against one between words.
BROKEN_WORD = 0.02


class Pass(NamedTuple):
    """What the forward-backward algorithm found.

    Attributes:
        log_likelihoods: Of each frame given those before it, in nats.
        occupancy: `(frames, classes * STATES)`: the posterior of each state.
        written: For each link, how often it is written.
        visits: `(n, 2)`: the frame and link of each posterior that was to be listed.
        visit_states: `(n, STATES)`: those posteriors.
        cells: The work done.
    """

    log_likelihoods: Floats
    occupancy: Floats
    written: Floats
    visits: Integers
    visit_states: Floats
    cells: int


def transitions_of(letters: Letters, lengths: Floats) -> Floats:
    """`(classes, 6, STATES)`: transitions that give each class its mean length. Gaps are only blank."""
    each = lengths[:, None] / STATES
    visited = (0.8 * each).clip(0.4, 0.94)
    stay, skip = (1 - visited / each).clip(0.1, 0.8), 1 - visited
    table = np.zeros((len(lengths), LAND + 1, STATES), np.float32)
    table[:, ENTER, :2] = np.hstack([visited, skip])
    table[:, STAY], table[:, NEXT] = stay, 1 - stay
    table[:, NEXT, :2] *= visited
    table[:, SKIP, :2] = (1 - stay) * skip
    # A mark may be a single frame.
    table[letters.marks, ENTER] = 0.1, 0.1, 0.4, 0.4
    gaps, stay = table[GAP_CLASSES], (1 - 1 / lengths[GAP_CLASSES]).clip(0.3, 0.95)
    gaps[:] = 0
    gaps[:, ENTER, BLANK], gaps[:, STAY, BLANK], gaps[:, NEXT, BLANK] = 1, stay, 1 - stay
    return table


def restrict(letters: Letters, emissions: Floats, transitions: Floats) -> None:
    """Let only a gap, or the end of a letter in a broken word, span a separator. Bar foreign writing."""
    separators = ~letters.frames.inked
    weights = np.full(len(transitions), BROKEN_WORD ** (1 / 3)) / transitions[:, STAY, BLANK]
    weights[GAP_CLASSES] = 1 / transitions[GAP_CLASSES, STAY, BLANK]
    emissions[separators] = 0
    emissions[separators, :, BLANK] = weights
    emissions[:, GAP_CLASSES, :BLANK] = 0


def free_pass(
    letters: Letters, emissions: Floats, transitions: Floats, least_visit: float = NO_VISITS
) -> Pass:
    """Explain the frames by letters drawn at random. Each class is a link, and every move a jump."""
    loop, count = transitions.copy(), len(transitions)
    loop[:, LEAVE, -1], loop[:, LAND], loop[:, NEXT, -1] = loop[:, NEXT, -1], loop[:, ENTER], 0
    start = np.zeros((count, STATES), np.float32)
    start[0, BLANK] = 1
    found = forward_backward(
        transitions=loop,
        classes=np.arange(count, dtype=np.int64),
        links=np.column_stack([np.zeros((count, 2)), letters.frequencies, np.ones(count)]).astype(np.float32),
        start=start,
        emissions=emissions.reshape(len(emissions), -1),
        jumps=np.ones(len(emissions), np.float32),
        beam=0,
        least_jump=0,
        least_visit=least_visit,
    )
    return Pass(*found)


def free_reading(letters: Letters, power: float, shape_weight: float) -> list[str]:
    """The text of each strip as the hand reads it with no transcript."""
    emissions, transitions = (
        letters.emissions(power, shape_weight),
        transitions_of(letters, letters.lengths()),
    )
    restrict(letters, emissions, transitions)
    occupancy = free_pass(letters, emissions, transitions).occupancy
    best = occupancy.reshape(len(occupancy), -1, STATES).sum(axis=2).argmax(axis=1)
    texts = []
    for line in letters.frames.lines:
        runs = np.split(best[line], np.flatnonzero(np.diff(best[line])) + 1)
        # A letter that is likeliest for a single frame is a blur between two others.
        texts.append("".join(letters.names[run[0]][0] for run in runs if len(run) > 1))
    return texts
