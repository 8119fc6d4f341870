"""The leads over the fastest peers, as bars."""

from __future__ import annotations

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from tables import PERCENTS, WORK, Lead

# Darker for more errors.
COLOURS = ("#9ecae1", "#4292c6", "#08519c")
# The height of a bar: three of them leave a little room between the rows.
BAR = 0.27


def draw(leads: list[Lead], level: str, path: Path) -> None:
    figure = Figure(figsize=(8, 5.2), layout="constrained")
    axes = figure.subplots()
    names = list(WORK)
    for offset, (percent, colour) in enumerate(zip(PERCENTS, COLOURS, strict=True), -1):
        shown = [lead for lead in leads if lead.percent == percent]
        places = [names.index(lead.work) + offset * BAR for lead in shown]
        bars = axes.barh(
            places, [lead.ratio - 1 for lead in shown], BAR, 1, color=colour, label=f"{percent} % errors"
        )
        axes.bar_label(bars, [f"{lead.ratio:.1f}x" for lead in shown], padding=3, fontsize=8)
    axes.set_xscale("log")
    axes.set_xlim(1, 1.6 * max(lead.ratio for lead in leads))
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.set_xlabel(f"Times as fast as the fastest exact affine peer (with path, one thread, {level})")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper right")
    # Text as text, and no date or random IDs: the file is small and changes only with the figures.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "glyphalign"}):
        figure.savefig(path, metadata={"Date": None})
