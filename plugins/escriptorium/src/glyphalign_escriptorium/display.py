"""Listings and reports as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator

from glyphalign_escriptorium.report import LineReport, PageReport, Report

# What is said of the rows of each action: after a run, and in a dry run.
_ACTIONS = {
    "create": ("created", "to create"),
    "update": ("updated", "to update"),
    "clear": ("cleared", "to clear"),
    "unchanged": ("unchanged", "unchanged"),
    "left": ("left alone", "left alone"),
    "failed": ("failed", "too long"),
}
_DOUBTS = {
    "missing": "without glyph positions",
    "stale": "with stale glyph positions, which spell another text",
    "moved": "with stale glyph positions, which lie off the line (was the page cropped or turned?)",
}


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _rows(counts: Counter[str], dry_run: bool) -> str:
    parts = [f"{counts[action]:,} {words[dry_run]}" for action, words in _ACTIONS.items() if counts[action]]
    return f"; {', '.join(parts)}" if parts else ""


def _change(change: LineReport) -> str:
    if change.reason:
        verdict = "left alone" if change.action == "left" else "failed"
        return f"{verdict}, {change.reason}: {change.before if change.action == 'left' else change.text}"
    if change.action == "update":
        same = change.before == change.text
        return f"update positions: {change.text}" if same else f"update: {change.before} -> {change.text}"
    return f"{change.action}: {change.text or change.before}"


def page_lines(page: PageReport, *, dry_run: bool = False) -> Iterator[str]:
    """A line for the page, and one for each row that needs attention, or in a dry run would change."""
    label = f"page {page.number} ({page.name})"
    if page.error:
        yield f"{label}: failed: {page.error}"
        return
    matched = f"{page.matched} of {_some(page.lines, 'line')} matched" if page.lines else "no text to align"
    yield f"{label}: {matched}{_rows(page.counts(), dry_run)}"
    for doubt, count in page.estimated.items():
        yield f"  {_some(count, 'line')} {_DOUBTS[doubt]}: regions are estimated from the line"
    for change in page.changes:
        if dry_run or change.reason:
            yield f"  line {change.line}: {_change(change)}"
    for text in page.unwritten:
        yield f"  not written, since the page has no line there: {text}"


def summary(report: Report) -> str:
    """The last line of a run."""
    lines, errors = sum(page.lines for page in report.pages), sum(bool(page.error) for page in report.pages)
    return (
        f"{_some(len(report.pages), 'page')}: {report.matched:,} of {_some(lines, 'line')} matched"
        + _rows(report.counts(), report.dry_run)
        + (f"; {_some(errors, 'page')} failed" if errors else "")
        + (". Dry run: nothing was written." if report.dry_run else "")
    )
